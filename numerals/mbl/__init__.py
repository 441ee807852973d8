"""Memory-based learning: classification by analogy with stored examples, as in TiMBL."""

from typing import TYPE_CHECKING, Any

from numerals.mbl.answers import Decision, Neighbour
from numerals.mbl.timbl.formats import read_instances

if TYPE_CHECKING:
    from numerals.mbl.estimator import MemoryLearner
    from numerals.mbl.storage import load, save

__all__ = ["Decision", "MemoryLearner", "Neighbour", "load", "read_instances", "save"]


def __getattr__(name: str) -> Any:
    """These need scikit-learn, which the commands do without."""
    if name not in ("MemoryLearner", "load", "save"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from numerals.mbl import storage

    return getattr(storage, name)
