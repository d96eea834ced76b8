"""Makes puzzles of a declared kind."""

from .order import DeclaredOrder

__all__ = ["DeclaredOrder"]
