"""The cost of a whole process, with its workers."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

NUMERALS = Path(sys.executable).with_name("numerals")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int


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
