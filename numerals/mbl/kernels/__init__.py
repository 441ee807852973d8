"""The learner's inner loops: plain Python over preallocated arrays, which `native` compiles.

A kernel allocates nothing and raises nothing, so its machine code needs no runtime.
"""

EPSILON = 2.0**-52
