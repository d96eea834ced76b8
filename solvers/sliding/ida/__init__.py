"""IDA* for sliding puzzles. `solver`, `position`, `plain` and `patterns` load without Numba."""

from .solver import Ida

__all__ = ["Ida"]
