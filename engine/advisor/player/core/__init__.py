"""The part of the computer player that numba compiles. Only `evaluator.py` loads it, at its first use."""
