"""Shannon entropy, for the few counts at a time where NumPy costs more than it saves."""

import math
from collections.abc import Collection


def entropy(counts: Collection[float]) -> float:
    """In bits. The exact sum makes equal distributions tie, in whatever order they come."""
    total = math.fsum(counts)
    return math.fsum(count / total * math.log2(total / count) for count in counts)
