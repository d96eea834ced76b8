"""Makes sliding puzzles to order."""

from .generator import solved_board
from .order import SlidingOrder

__all__ = ["SlidingOrder", "solved_board"]
