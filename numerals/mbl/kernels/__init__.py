"""The learner's inner loops: plain Python over preallocated arrays, which `native` compiles.

A kernel allocates nothing and raises nothing, so its machine code needs no runtime.
"""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Ids = NDArray[np.uint32]
Floats = NDArray[np.float64]

EPSILON = 2.0**-52
