"""The forms in which solvers take and answer each kind of puzzle. A kind is one module here."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from .dialect import Dialect, Illegal, Probe, Unreadable

__all__ = ["KINDS", "Dialect", "Illegal", "Probe", "Unreadable", "dialect_for"]

KINDS = ("maze", "sliding", "sudoku")


def dialect_for(kind: str) -> Dialect[Any]:
    return import_module(f"...{kind}.dialect", __name__).DIALECT
