"""The forms in which outside solvers take and answer puzzles.

A kind's `dialect` module gives its `DIALECT`.
"""

from __future__ import annotations

from typing import Any

from ....models.errors import InputError
from ....models.kind import part, parts
from .dialect import Dialect, Illegal, Probe, Unreadable

__all__ = ["Dialect", "Illegal", "Probe", "Unreadable", "dialect_for", "kind_refusal"]


def dialect_for(kind: str) -> Dialect[Any]:
    if (own := part(kind, "solvers", "dialect")) is None:
        raise InputError(kind_refusal())
    return own.DIALECT


def kind_refusal() -> str:
    return f"outside solvers take these kinds only: {', '.join(parts('solvers', 'dialect'))}"
