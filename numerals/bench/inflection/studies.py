"""Running the studies by name."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from numerals.bench.inflection.study import Result
from numerals.errors import InputError
from numerals.parallel import parallel_map

STUDIES = ("accuracy", "english", "german", "dutch", "forgetting")


def run_studies(
    folder: Path, names: Sequence[str] = STUDIES, *, seed: int = 0, jobs: int | None = 1
) -> list[Result]:
    if unknown := [name for name in names if name not in STUDIES]:
        raise InputError(f"unknown study '{unknown[0]}'; choose from {', '.join(STUDIES)}")
    work = partial(_run, folder, seed)
    studies = parallel_map(work, names, jobs=jobs, progress="studies", surely_long=True)
    return [result for results in studies for result in results]


def _run(folder: Path, seed: int, name: str) -> list[Result]:
    return list(import_module(f"{__package__}.{name}").run(folder, seed))
