"""Makes puzzles to order. Each kind's orders are in its own folder."""

from .bank import generate
from .order import Order

__all__ = ["Order", "generate"]
