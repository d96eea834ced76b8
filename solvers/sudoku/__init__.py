"""Solvers that read a sudoku itself, and `rate`, which grades one by the techniques it needs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .logic import Rating, Step, rate

__all__ = ["Rating", "Step", "rate"]


def __getattr__(name: str) -> Any:
    """The techniques load only when they are asked for, so that other solvers start quickly."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".logic", __name__), name)
