"""Timing a call, a single process, or a process with its workers."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

NUMERALS = Path(sys.executable).with_name("numerals")
NUMERALS_BENCH = NUMERALS.with_name("numerals-bench")
# A job starts with its parent's peak memory, so the parent must be small.
LAUNCHER = """import os, subprocess, sys
job = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(job.pid, 0)
print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)"""

# An installed package has its bytecode, so the timed commands keep theirs.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int


def fastest(work, repeats=3, clock=time.process_time):
    """The least seconds of some calls, and the result of the last."""
    times = []
    for _ in range(repeats):
        start = clock()
        result = work()
        times.append(clock() - start)
    return min(times), result


def wall_seconds(work):
    return fastest(work, 1, time.perf_counter)[0]


def single_process(*command, repeats=3, status=0):
    """The least CPU seconds of some runs, and the peak memory in MB, as the system counts them."""
    launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
    runs = [tuple(map(float, subprocess.check_output(launch).split())) for _ in range(repeats)]
    if any(run[0] != status for run in runs):
        raise SystemExit(f"failed: {' '.join(launch[4:])}")
    _, seconds, megabytes = min(runs)
    return seconds, round(megabytes)


def footprint(process):
    memory = process.memory_full_info()
    return getattr(memory, "pss", memory.rss)


def measure(*command, **options):
    """Memory is the peak of a process and its workers together, shared pages counted once."""
    start, peak, cpu = time.perf_counter(), 0, {}
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(map(footprint, family)))
            cpu |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
        # Looking often is exact for a short run, and would slow a long one.
        time.sleep(min(0.25, 0.005 + (time.perf_counter() - start) / 50))
    if process.returncode:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - start, sum(cpu.values()), round(peak / 1e6))


def first_run(*command):
    with tempfile.TemporaryDirectory() as empty:
        caches = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME"], empty)
        return measure(*command, env=os.environ | caches)
