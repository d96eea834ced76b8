"""Declared models as outside solvers take and answer them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, ClassVar, get_args

from ...models.declared.parameters import entries
from ...models.declared.puzzle import CustomPuzzle
from ...models.declared.variables import Extent, misfit
from ...models.errors import brief
from ...models.problem import Solution, Task
from ..outside.conventions import Conventions, Values
from ..outside.dialects.dialect import Unreadable
from ..references import reference_result
from ..result import Result
from .calling import ParameterDialect

_SET = ("1", "True", "Q", "q", "#", "*", "X", "x")
_NUMBERS = re.compile(r"(?:[\s,\[\]()]*-?[0-9]{1,30}(?![0-9]))*[\s,\[\]()]*")


class ModelDialect(ParameterDialect[CustomPuzzle]):
    flags = ("values",)
    wordings: ClassVar = {"values": get_args(Values)}

    def truth(self, puzzle: CustomPuzzle, task: Task) -> Result:
        return reference_result(puzzle, task, ["cpsat"])

    def read(self, puzzle: CustomPuzzle, answer: Any, conventions: Conventions) -> Solution:
        extents, wording = puzzle.answer, conventions.values or "plain"
        if isinstance(answer, dict):
            answer = answer if extents.keys() <= answer.keys() else answer.get("values", answer)
        if isinstance(answer, dict) and not extents.keys().isdisjoint(answer):
            named = {name: answer[name] for name in extents if name in answer}
        elif len(extents) == 1:
            named = dict.fromkeys(extents, answer)
        elif isinstance(answer, list) and len(answer) == len(extents):
            named = dict(zip(extents, answer, strict=True))
        else:
            raise Unreadable(f"expected values for {', '.join(extents)}, not {brief(answer)}")
        return {"values": {n: _value(said, extents[n], wording) for n, said in named.items()}}

    def shows_understanding(self, puzzle: CustomPuzzle, solution: Solution) -> bool:
        """Its values have the declared shapes and ranges."""
        return misfit(puzzle.answer, solution["values"]) is None


def _value(said: Any, extent: Extent, wording: str) -> Any:
    if wording == "board":
        return _from_board(said, extent)
    if isinstance(said, str) and _NUMBERS.fullmatch(said):
        numbers = [int(word) for word in re.findall(r"-?[0-9]+", said)]
        is_whole = len(numbers) == extent.size and wording != "indices"
        said = _shaped(numbers, extent.shape) if is_whole else numbers
    items = [item for _, item in entries(said)]
    if isinstance(said, list) != bool(extent.shape) or not all(isinstance(i, int) for i in items):
        raise Unreadable(
            f"expected {'lists of numbers' if extent.shape else 'a number'}, not {brief(said)}"
        )
    if wording == "indices":
        return _from_indices(said, extent)
    if wording == "tour":
        return _from_tour(said, extent)
    shift = {"from_0": extent.low, "from_1": extent.low - 1}.get(wording, 0)
    if wording != "plain" and (
        not shift or (extent.low, extent.high) == (0, 1) != (0, extent.size - 1)
    ):
        raise Unreadable(f"this variable's values cannot be counted {wording.replace('_', ' ')}")
    return _shifted(said, shift)


def _shifted(said: Any, shift: int) -> Any:
    return [_shifted(item, shift) for item in said] if isinstance(said, list) else said + shift


def _shaped(items: Sequence[Any], shape: Sequence[int]) -> Any:
    if not shape:
        return items[0]
    step = len(items) // max(shape[0], 1)
    return [_shaped(items[at * step : (at + 1) * step], shape[1:]) for at in range(shape[0])]


def _from_indices(said: Any, extent: Extent) -> Any:
    """The places that hold a 1, in an array of zeros and ones."""
    places = [list(path) for path, _ in entries(_shaped([0] * extent.size, extent.shape))]
    chosen = [item if isinstance(item, list) else [item] for item in said] if extent.shape else [[]]
    if (extent.low, extent.high) != (0, 1) or any(each not in places for each in chosen):
        raise Unreadable(f"expected the indices of the ones, from 0, not {brief(said)}")
    return _shaped([chosen.count(place) for place in places], extent.shape)


def _from_tour(said: Any, extent: Extent) -> list[int]:
    """Each stop's successor, from the stops in order. The first may come again at the end."""
    if len(extent.shape) != 1 or not all(isinstance(stop, int) for stop in said):
        raise Unreadable(f"expected the stops of a tour, not {brief(said)}")
    stops = said[:-1] if len(said) > 1 and said[0] == said[-1] else said
    first = min(stops, default=0)
    if first not in (0, 1) or sorted(stops) != list(range(first, first + extent.size)):
        raise Unreadable(f"expected each of {extent.size} stops once, not {brief(said)}")
    following = dict(zip(stops, [*stops[1:], *stops[:1]], strict=True))
    return [following[stop] - first + extent.low for stop in sorted(stops)]


def _from_board(said: Any, extent: Extent) -> list[Any]:
    """A drawn grid: its marked cells, or for a list, the one marked cell in each row."""
    rows = said.strip().splitlines() if isinstance(said, str) else said
    if not (isinstance(rows, list) and all(isinstance(row, str | list) for row in rows)):
        raise Unreadable(f"expected a board, not {brief(said)}")
    cells = [row.replace(" ", "") if isinstance(row, str) else row for row in rows]
    marks = [[int(str(cell) in _SET) for cell in row] for row in cells]
    is_drawn = all(isinstance(cell, str) for row in cells for cell in row)
    if len(extent.shape) == 2 and (extent.low, extent.high) == (0, 1) and is_drawn:
        return marks
    if len(extent.shape) != 1 or any(sum(row) != 1 or len(row) != len(rows) for row in marks):
        raise Unreadable(f"expected a square board with one mark in each row, not {brief(said)}")
    return [row.index(1) + extent.low for row in marks]


DIALECT = ModelDialect()
