import os
import signal
import subprocess
import sys
import time

import pytest

from numerals.cli.main import exit_status
from numerals.errors import InputError
from numerals.parallel import parallel_map

INTERRUPTED = """
import sys, time
from numerals.cli.main import exit_status
from numerals.parallel import parallel_map

def work():
    for _ in parallel_map(time.sleep, [0] + [600] * 5, jobs=2):
        print("running", flush=True)

sys.exit(exit_status("test", work))
"""


@pytest.mark.parametrize("jobs", [None, 1, 2])
def test_results_keep_their_order(jobs):
    assert list(parallel_map(abs, range(0, -20, -1), jobs=jobs)) == list(range(20))


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_first_error_is_that_of_the_first_item(jobs):
    def fail(seconds):
        time.sleep(seconds)
        raise InputError(f"after {seconds}", "list.tsv", 2)

    with pytest.raises(InputError, match=r"^list.tsv:2: after 0.3$"):
        list(parallel_map(fail, [0.3, 0, 0], jobs=jobs))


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
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert process.stdout.readline() == "running\n"
    return process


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
