"""`search`: propagation and backtracking over any model."""

from .solver import Search

__all__ = ["Search"]
