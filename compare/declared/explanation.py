"""Finds a conflict among a declared puzzle's clues, one by one, and its other rules."""

from __future__ import annotations

from collections.abc import Iterator

from ...models.declared.built import BuiltModel
from ...models.declared.labelling import labelled_model
from ...models.declared.puzzle import CustomPuzzle
from ...solvers.run import Run
from ..explain.conflicts import among_labels


def conflicts(puzzle: CustomPuzzle, run: Run) -> Iterator[list[str]]:
    model = labelled_model(puzzle)
    rules = set(map(str, puzzle.rules))
    labels = sorted(filter(None, model.labels), key=rules.__contains__)  # the clues come first
    return among_labels(BuiltModel("", model), labels, run)
