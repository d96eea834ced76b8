"""Seeded families of puzzles that expose faults in solvers. A kind is one module here."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from .source import Family, Scope, Source

__all__ = ["Family", "Scope", "Source", "source_for"]


def source_for(kind: str, scope: Scope) -> Source[Any]:
    return import_module(f"..{kind}.families", __name__).source(scope)
