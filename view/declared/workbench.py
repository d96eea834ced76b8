"""A puzzle of a declared kind on the workbench: set the clues that its layers put on the board."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce
from operator import getitem
from typing import Any

from ...models.declared.parameters import ANY_LENGTH, entries, label, limits
from ...models.declared.puzzle import CustomPuzzle
from ...models.errors import InputError, KeyPath
from ...models.kind import frozen
from ..layers.painting import Painting, Target, painted
from ..palette import ANSWER, GREY
from ..shapes import Box, Lines, Point, Shape, Style, Text
from ..workbench.board import MOST_SPOTS, Board, Click, Data, Tool
from ..workbench.grids import GridText
from ..workbench.plain import PlainBoard, in_words
from ..workbench.rules import needed, rule_tools, typed_list
from . import picture
from .contents import contents_of

_ENTRY = re.compile(r"\w+(?:\[\d+\])+")
_BLANKS = (".", "-", "_", "?", "·")
_MOST_BUTTONS = 18
_MOST_PENCILLED = 9
_KEY = "What is drawn holds in every solution, and so does a cross: nothing goes there."


def board(puzzle: CustomPuzzle) -> Board:
    painting = picture.board(puzzle)
    if not 0 < len(painting.targets) <= MOST_SPOTS:
        return PlainBoard(puzzle)
    return _DeclaredBoard(puzzle, painting)


class _DeclaredBoard(Board):
    """A spot is a place, which several entries may share.

    It is named after a variable if it has one, so that a rule can be laid on it.
    """

    def __init__(self, puzzle: CustomPuzzle, painting: Painting) -> None:
        self._puzzle = puzzle
        self._unknowns = [each for each in painting.targets if each.name in puzzle.answer]
        clues = [each for each in painting.targets if each.name in puzzle.parameters]
        # Edges would get in the way of a drag from cell to cell.
        in_cells = [each for each in self._unknowns if each.mark not in ("edges", "links")]
        places = defaultdict[Point, list[Target]](list)
        for target in (*in_cells, *clues):
            places[target.centre].append(target)
        self._targets = {label(_path(here[0])): here for here in places.values()}
        self._spot_of = {label(_path(t)): n for n, here in self._targets.items() for t in here}
        self._values = {name: self._usual_values(name) for name in {each.name for each in clues}}
        super().__init__(
            painting.picture,
            picture.sketch(puzzle, None).captions,
            {n: Box(t.centre, t.width, t.height, Style()) for n, (t, *_) in self._targets.items()},
            [*self._clue_tools(), *rule_tools(puzzle)],
            _KEY,
        )

    def marks(self, candidates: Data, undecided: Data | None) -> list[Shape]:
        found, doubts = candidates["values"], undecided["values"] if undecided else {}
        certain = {name: _certain(each, doubts.get(name)) for name, each in found.items()}
        shapes = self._drawn(certain)
        for target in self._unknowns:
            extent, value = self._puzzle.answer[target.name], _at(certain, _path(target))
            if (extent.low, extent.high) == (0, 1):
                shapes += [self._cross(target)] * (value == 0 and target.mark != "circles")
            elif value is None and not (doubts and _at(doubts, _path(target))):
                shapes += _pencilled(target, _at(found, _path(target)))
        return shapes

    def listing(self, candidates: Data, undecided: Data | None) -> list[str]:
        return in_words(candidates, undecided, but={each.name for each in self._unknowns})

    def spots_in(self, label: str) -> list[str]:
        return [self._spot_of[each] for each in _ENTRY.findall(label) if each in self._spot_of]

    def add_clues(self, click: Click, clues: Mapping[KeyPath, Any]) -> None:
        for name in dict.fromkeys(str(path[0]) for path in clues):
            own = {path[1:]: value for path, value in clues.items() if path[0] == name}
            click.set(name, self._rewritten(name, click.data.get(name), own))

    def _drawn(self, certain: Data) -> list[Shape]:
        """The board with these values, some of which may be None."""
        scene = contents_of(self._puzzle, {k: frozen(v) for k, v in certain.items()}).scene
        assert scene
        if any(value is None for _, value in entries(list(certain.values()))):
            # A border or an expression reads several entries, so it might show what is not so.
            plain = {id(each) for each, _ in scene.entries if each.mark not in ("regions", "cages")}
            scene.marks = [m for m in scene.marks if id(m.layer) in plain or not m.is_answer]
        solved = painted(scene).picture
        fits = (solved.width, solved.height) == (self.picture.width, self.picture.height)
        return list(solved.shapes) if fits else []

    def _cross(self, target: Target) -> Shape:
        """It stands aside from a clue in the same cell."""
        here = self._targets.get(self._spot_of.get(label(_path(target)), ""), ())
        is_taken = any(self._value(each) is not None and each.mark == "text" for each in here)
        at = target.centre + is_taken * 0.34 * complex(target.width, target.height)
        return Lines([[at - 3 - 3j, at + 3 + 3j], [at + 3 - 3j, at - 3 + 3j]], Style(GREY, 1.4))

    def _value(self, target: Target) -> Any:
        values = self._puzzle.parameter_values
        return _at(values, _path(target)) if target.name in values else None

    def _usual_values(self, name: str) -> list[Any]:
        """Those that get a button. With no range or choices, they are the labels in use."""
        parameter = self._puzzle.parameters[name]
        if ANY_LENGTH in parameter.shape:
            return []
        low, high = limits(name, parameter, self._puzzle.givens)
        if parameter.has_range:
            is_few = high is not None and high - (low or 0) < _MOST_BUTTONS
            numbers = range(low or 0, (high or 0) + 1 if is_few else 10)
            return [*parameter.choices, *numbers[:_MOST_BUTTONS]]
        in_use = {value for _, value in entries(self._puzzle.parameter_values[name])} - {None}
        return list(parameter.choices) or sorted(in_use, key=str)[:_MOST_BUTTONS]

    def _clue_tools(self) -> Iterator[Tool]:
        parameters = [self._puzzle.parameters[name] for name in self._values]
        if parameters and all(each.choices and not each.has_range for each in parameters):
            yield Tool("Next clue", self._cycle, "brush", "Click a cell to change its clue.")
        values = {str(value): value for each in self._values.values() for value in each}
        for name, value in values.items():
            yield Tool(name, partial(self._give, value), "button", keys=[name[:1].lower()])
        if any(each.blank for each in parameters):
            keys = ["backspace", "delete", "."]
            yield Tool("Erase", partial(self._give, None), "button", keys=keys)
        for name in sorted(self._values):
            how, fields = "Select its places, and type the value.", {"value": ""}
            yield Tool(f"Set {name}…", partial(self._type, name), "menu", how, "Clues", fields)

    def _selected(self, click: Click, names: Sequence[str]) -> list[Target]:
        targets = (each for spot in click.selection("a cell") for each in self._targets[spot])
        if not (chosen := [each for each in targets if each.name in names]):
            raise InputError("that clue cannot go there")
        return chosen

    def _give(self, value: Any, click: Click) -> None:
        blankable = [name for name in self._values if self._puzzle.parameters[name].blank]
        takers = [name for name, values in self._values.items() if value in values]
        targets = self._selected(click, blankable if value is None else takers)
        self.add_clues(click, {_path(each): value for each in targets})

    def _cycle(self, click: Click) -> None:
        first, *others = self._selected(click, list(self._values))
        order = self._values[first.name] + [None] * self._puzzle.parameters[first.name].blank
        value = order[(order.index(self._value(first)) + 1) % len(order)]
        self.add_clues(click, {_path(t): value for t in (first, *others) if t.name == first.name})

    def _type(self, name: str, click: Click) -> None:
        targets = self._selected(click, [name])
        read = typed_list if isinstance(self._value(targets[0]), tuple) else needed
        self.add_clues(click, {_path(each): read(click, "value") for each in targets})

    def _rewritten(self, name: str, written: Any, changes: Mapping[Any, Any]) -> Any:
        parameter, old = self._puzzle.parameters[name], self._puzzle.parameter_values[name]
        if len(parameter.shape) == 2 and ANY_LENGTH not in parameter.shape:
            letter = partial(_letter, parameter.choices)
            return GridText(blanks=_BLANKS, letter=letter).changed(written, old, changes)
        new = _as_lists(old)
        for (*outer, last), value in changes.items():
            _at(new, outer)[last] = value
        return new


def _path(target: Target) -> KeyPath:
    return (target.name, *target.index)


def _at(values: Any, path: Sequence[Any]) -> Any:
    return reduce(getitem, path, values)


def _as_lists(value: Any) -> Any:
    return list(map(_as_lists, value)) if isinstance(value, tuple) else value


def _certain(found: list[Any], doubts: list[Any] | None) -> Any:
    """The value that each entry has in every solution, or None."""
    if found and isinstance(found[0], list):
        return [_certain(each, doubts[i] if doubts else None) for i, each in enumerate(found)]
    return found[0] if len(found) == 1 and not doubts else None


def _letter(choices: Sequence[int | str], value: int | str) -> str:
    """A choice may be cut short to its first letter, if no other has the same."""
    initials = [str(each)[:1].lower() for each in choices]
    is_clear = isinstance(value, str) and value[:1].isalpha() and value in choices
    return str(value)[0] if is_clear and initials.count(str(value)[0].lower()) == 1 else str(value)


def _pencilled(target: Target, values: Sequence[int]) -> Iterator[Text]:
    words = list(map(str, values))
    if len(words) > _MOST_PENCILLED:
        words[_MOST_PENCILLED - 1 :] = ["…"]
    step = min(target.width, target.height) / 4
    for number, word in enumerate(words):
        row, column = divmod(number, 3)
        across, down = min(3, len(words) - 3 * row), math.ceil(len(words) / 3)
        at = target.centre + step * complex(column - (across - 1) / 2, row - (down - 1) / 2)
        yield Text(at, word, step * (0.95 if len(word) == 1 else 0.7), ANSWER)
