"""TRIBL: the heaviest features must match, as in IGTree, and IB1 searches what is left."""

import numpy as np

from numerals.mbl.answers import Answers
from numerals.mbl.ib1 import IB1
from numerals.mbl.igtree import IGTree
from numerals.mbl.kernels.vote import NEIGHBOURS, Rules
from numerals.mbl.vectors import Vectors


def answer(tree: IGTree, memory: IB1, vectors: Vectors, rules: Rules, detail: int) -> Answers:
    """The unpruned tree answers for the items that leave it early; it has no neighbours."""
    depths, early = tree.descend(vectors)
    matched = depths == tree.depth
    late = memory.answer(vectors[matched], rules, detail)
    n_late, case = len(late.distance), early.case + len(late.distance)
    case[matched] = late.case
    rows = slice(0 if detail == NEIGHBOURS else None)
    return Answers(
        case,
        np.hstack([late.winner, early.winner.repeat(len(rules.k), axis=0)]),
        np.append(late.distance, early.distance),
        np.append(late.query, early.query[rows] + n_late),
        np.append(late.item, early.item[rows]),
        np.append(late.amount, early.amount[rows]),
    )
