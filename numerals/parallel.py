"""Work over many languages or settings, side by side."""

import os
import signal
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Workers take about a second to start, which a short job never earns back.
_TRIAL_SECONDS = 0.5
_WORTH_WORKERS_SECONDS = 4.0
# Each worker has its own memory; with these, the largest published corpus stays under 1 GB.
MOST_DEFAULT_JOBS = 4
_WATCH_SECONDS = 0.5


def parallel_map(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    *,
    jobs: int | None = 1,
    progress: str | None = None,
    surely_long: bool = False,
) -> Iterable[Result]:
    """Yield `function(item)` in the order of the items, and raise the first error in that order.

    `jobs=None` uses several cores once the job proves long, or at once if it is `surely_long`.
    `progress` names a progress bar, which shows on a terminal only.
    """
    if jobs is None and surely_long:
        jobs = _default_jobs()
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
        yield from _in_workers(function, rest, min(jobs or _default_jobs(), len(rest)))


def _default_jobs() -> int:
    from joblib import cpu_count

    return min(int(cpu_count()), MOST_DEFAULT_JOBS)


def _in_workers(
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int
) -> Iterator[Result]:
    from concurrent.futures import BrokenExecutor

    from joblib import Parallel, delayed

    # joblib replaces a worker that has grown, loses no work, and warns from a thread of its own.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
    parallel = Parallel(jobs, return_as="generator", initializer=_end_with, initargs=(os.getpid(),))
    try:
        with _deaf_to_interrupts():
            outcomes = parallel(delayed(_outcome)(function, item) for item in items)
        try:
            for outcome in outcomes:
                if isinstance(outcome, _Failure):
                    raise outcome.error from RuntimeError(f"in a worker:\n{outcome.trace}")
                yield outcome
        finally:
            # joblib warns of the tasks that it cancels when its reader stops early.
            with warnings.catch_warnings(action="ignore"):
                outcomes.close()
    except BrokenExecutor as error:
        problem = "a worker process died, perhaps for lack of memory; try again with --jobs 1"
        raise ChildProcessError(problem) from error


@dataclass(frozen=True)
class _Failure:
    error: Exception
    trace: str


def _outcome(function: Callable[[Item], Result], item: Item) -> Result | _Failure:
    """joblib would raise whichever error comes first in time, so each waits for its turn."""
    try:
        return function(item)
    except Exception as error:
        return _Failure(error, traceback.format_exc())


def _end_with(parent: int) -> None:
    """Start a watch in a worker, which would else outlive a parent that is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_WATCH_SECONDS)
        os._exit(1)

    # On Windows a launcher may stand between the two, and an orphan keeps its parent's ID.
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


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
