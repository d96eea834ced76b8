"""IDA* for sliding puzzles. Only `solver`, `board`, `plain` and `patterns` load without Numba."""

from .solver import Ida

__all__ = ["Ida"]
