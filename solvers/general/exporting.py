"""Writes a puzzle's model in another solver's language."""

from __future__ import annotations

from collections.abc import Sequence

from ...models.errors import InputError
from ...models.problem import Problem

LANGUAGES = ("minizinc", "cpsat", "cnf")
SUFFIXES = {"mzn": "minizinc", "pbtxt": "cpsat", "cnf": "cnf"}


def exported(puzzles: Sequence[Problem], language: str) -> str:
    """The model of the one puzzle, for its own task."""
    from ...models.export.minizinc import to_minizinc
    from .cpsat.exporting import to_cpsat
    from .horizon import whole_model
    from .sat.dimacs import to_cnf

    if len(puzzles) != 1:
        raise InputError(f"a {language} file holds one puzzle's model, not {len(puzzles):,}")
    writers = {"minizinc": to_minizinc, "cpsat": to_cpsat, "cnf": to_cnf}
    return writers[language](whole_model(puzzles[0]))
