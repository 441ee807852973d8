"""Work over many languages or settings, side by side."""

import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Workers take about a second to start, which a short job never earns back.
_TRIAL_SECONDS = 0.5
_WORTH_WORKERS_SECONDS = 4.0


def parallel_map(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    *,
    jobs: int | None = 1,
    progress: str | None = None,
    surely_long: bool = False,
) -> Iterable[Result]:
    """Yield `function(item)` in the order of the items.

    `jobs=None` uses all cores once the job proves long enough, or at once if it is `surely_long`.
    `progress` names a progress bar, which shows on a terminal only.
    """
    if jobs is None and surely_long:
        from joblib import cpu_count

        jobs = cpu_count()
    results = _results(function, items, jobs)
    if progress and sys.stderr.isatty():
        from tqdm import tqdm

        results = iter(tqdm(results, desc=progress, total=len(items), leave=False, delay=0.5))
    return results


def _results(
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int | None
) -> Iterator[Result]:
    done = 0
    if jobs is None:
        spent = 0.0
        for done, item in enumerate(items, 1):
            start = time.perf_counter()
            result = function(item)
            # The first item pays for imports, so it says little about the rest.
            spent += time.perf_counter() - start if done > 1 else 0.0
            yield result
            remaining = spent / max(done - 1, 1) * (len(items) - done)
            if spent > _TRIAL_SECONDS and remaining > _WORTH_WORKERS_SECONDS:
                break
    rest = items[done:]
    if jobs == 1 or len(rest) < 2:
        yield from map(function, rest)
    else:
        yield from _in_workers(function, rest, min(jobs, len(rest)) if jobs else -1)


def _in_workers(
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int
) -> Iterator[Result]:
    from joblib import Parallel, delayed

    # joblib replaces a worker that has grown, loses no work, and warns from a thread of its own.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
    with _deaf_to_interrupts():
        results = Parallel(jobs, return_as="generator")(delayed(function)(item) for item in items)
    try:
        for result in results:  # noqa: UP028 (`yield from` would close it before the block below)
            yield result
    finally:
        # joblib warns of the tasks that it cancels when its reader stops early.
        with warnings.catch_warnings(action="ignore"):
            results.close()


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Workers that start now ignore Ctrl-C, so the parent alone stops them, without tracebacks."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
