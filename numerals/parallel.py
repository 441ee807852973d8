"""Work over many languages or settings, side by side."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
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
) -> Iterable[Result]:
    """Yield `function(item)` in the order of the items.

    `jobs=None` uses all cores if the job proves long enough. `progress` names a progress bar,
    which shows on a terminal only.
    """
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
        from joblib import Parallel, delayed

        workers = Parallel(n_jobs=min(jobs, len(rest)) if jobs else -1, return_as="generator")
        yield from workers(delayed(function)(item) for item in rest)
