"""A declared puzzle's candidates: what is certain on its board, with a ? wherever more is open."""

from __future__ import annotations

import operator
from functools import reduce
from typing import Any

from rich.text import Text

from ...models.declared.puzzle import CustomPuzzle
from ...models.layers import read_layers
from ...models.problem import Problem
from ..layers.characters import characters
from ..layers.marks import marks_of
from ..terminal.candidates import Shaped, legend, listed
from .contents import contents_of


def picture(puzzle: Problem, candidates: Shaped, undecided: Shaped | None) -> Text:
    """A ? says all that there is to say of a place with two values. Other variables are listed."""
    found, still_open = candidates["values"], undecided and undecided["values"]
    board, drawn = [], set[str]()
    if isinstance(puzzle, CustomPuzzle):
        board, drawn = _board(puzzle, found, still_open)
        drawn &= {name for name, each in puzzle.answer.items() if each.high - each.low == 1}
    rest = {name: values for name, values in found.items() if still_open or name not in drawn}
    return Text("\n").join([*board, *listed(rest, still_open), *legend(undecided)])


def _board(
    puzzle: CustomPuzzle, found: Shaped, undecided: Shaped | None
) -> tuple[list[Text], set[str]]:
    """Its lines, and the variables that are on it."""
    certain = {
        name: _certain(found[name], (undecided or {}).get(name), len(extent.shape))
        for name, extent in puzzle.answer.items()
    }
    if (scene := contents_of(puzzle, certain).scene) is None:
        return [], set()
    entries = [(layer.name, entry) for layer, entry in scene.entries if layer.name in certain]
    unknown = {
        entry.spots: entry._replace(value="?")
        for name, entry in entries
        if reduce(operator.getitem, entry.indices or (), certain[str(name)]) is None
    }
    [layer] = read_layers([{"text": "unknown", "colour": "yellow"}])
    scene.marks += marks_of(layer, list(unknown.values()), {}, is_answer=True)
    if not (unknown and (lines := characters(scene))):
        return [], set()
    key = Text("? may take more than one value; the rest is the same in every solution.", "dim")
    return [*lines, key], {str(name) for name, _ in entries}


def _certain(found: list[Any], undecided: list[Any] | None, depth: int) -> Any:
    if depth == 0:
        return found[0] if len(found) == 1 and not undecided else None
    pairs = zip(found, undecided or [None] * len(found), strict=True)
    return tuple(_certain(each, still_open, depth - 1) for each, still_open in pairs)
