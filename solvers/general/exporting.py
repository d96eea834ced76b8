"""Writes a puzzle's model in another solver's language."""

from __future__ import annotations

from collections.abc import Sequence

from ...models.errors import InputError
from ...models.problem import Problem

LANGUAGES = ("minizinc", "cpsat")
SUFFIXES = {"mzn": "minizinc", "pbtxt": "cpsat"}


def exported(puzzles: Sequence[Problem], language: str) -> str:
    """The model of the one puzzle, for its own task."""
    from ...models.export.minizinc import to_minizinc
    from .cpsat.exporting import to_cpsat
    from .horizon import whole_model

    if len(puzzles) != 1:
        raise InputError(f"a {language} file holds one puzzle's model, not {len(puzzles):,}")
    return {"minizinc": to_minizinc, "cpsat": to_cpsat}[language](whole_model(puzzles[0]))
