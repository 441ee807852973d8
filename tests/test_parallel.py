import os
import signal
import subprocess
import sys

import pytest

from numerals import parallel
from numerals.cli.main import exit_status
from numerals.errors import InputError
from numerals.parallel import parallel_map

INTERRUPTED = """
import signal, sys, time
from numerals.cli.main import exit_status
from numerals.parallel import parallel_map

def work():
    for _ in parallel_map(time.sleep, [0] + [600] * 5, jobs=2):
        print("running", flush=True)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.exit(exit_status("test", work))
"""


@pytest.mark.parametrize("jobs", [None, 1, 2])
def test_results_keep_their_order(jobs):
    assert list(parallel_map(abs, range(0, -20, -1), jobs=jobs)) == list(range(20))


def test_a_job_that_proves_long_moves_to_workers(monkeypatch):
    monkeypatch.setattr(parallel, "_TRIAL_SECONDS", -1)
    monkeypatch.setattr(parallel, "_WORTH_WORKERS_SECONDS", -1)
    monkeypatch.setattr(parallel, "_default_jobs", lambda: 2)
    done = parallel_map(lambda item: (item, os.getpid()), range(4), jobs=None)
    assert [item for item, process in done if process != os.getpid()] == [1, 2, 3]


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_the_first_error_is_that_of_the_first_item(tmp_path):
    """The first item waits for the third, which the other worker takes after failing the second."""
    os.mkfifo(pipe := tmp_path / "pipe")

    def fail(mode):
        if mode:
            pipe.open(mode).close()
        raise InputError(f"mode {mode}", "list.tsv", 2)

    with pytest.raises(InputError, match=r"^list.tsv:2: mode r$"):
        list(parallel_map(fail, ["r", "", "w"], jobs=2))


@pytest.mark.parametrize(
    ("work", "item", "message"),
    [(os._exit, 1, "a worker process died"), (bytearray, 2**62, "out of memory")],
)
def test_a_dead_worker_or_a_lack_of_memory_is_named(capsys, work, item, message):
    assert exit_status("test", lambda: len(list(parallel_map(work, [item] * 2, jobs=2)))) == 2
    assert f"test: {message}" in capsys.readouterr().err


@pytest.fixture
def process():
    if os.name != "posix":
        pytest.skip("needs process groups")
    process = subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    assert process.stdout.readline() == "running\n"
    yield process
    process.kill()


@pytest.mark.slow
def test_the_workers_end_when_their_parent_is_killed(process):
    process.kill()
    # The pipes close only once every worker, which inherited them, has gone.
    assert process.communicate(timeout=120)[0] == ""


@pytest.mark.slow
def test_ctrl_c_stops_the_workers_without_a_traceback(process):
    os.killpg(process.pid, signal.SIGINT)
    messages = process.communicate(timeout=120)[1]
    assert process.returncode == 130
    assert "test: interrupted" in messages
    assert "Traceback" not in messages
