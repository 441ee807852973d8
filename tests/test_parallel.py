import os
import signal
import subprocess
import sys

import pytest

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


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_stops_the_workers_without_a_traceback():
    process = subprocess.Popen(
        [sys.executable, "-c", INTERRUPTED],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert process.stdout.readline() == "running\n"
    os.killpg(process.pid, signal.SIGINT)
    # The pipes close only once every worker, which inherited them, has gone.
    messages = process.communicate(timeout=120)[1]
    assert process.returncode == 130
    assert "test: interrupted" in messages
    assert "Traceback" not in messages
