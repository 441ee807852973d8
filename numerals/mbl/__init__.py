"""Memory-based learning: classification by analogy with stored examples, as in TiMBL."""

from numerals.mbl.answers import Decision, Neighbour
from numerals.mbl.learner import MemoryLearner
from numerals.mbl.storage import load, save
from numerals.mbl.timbl.formats import read_instances

__all__ = ["Decision", "MemoryLearner", "Neighbour", "load", "read_instances", "save"]
