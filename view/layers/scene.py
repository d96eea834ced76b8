"""Works a puzzle's layers out into marks on a board, which any format can then show."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Any

from ...models.declared.variables import Extent
from ...models.errors import InputError, brief
from ...models.language.evaluate.evaluator import argument, evaluate
from ...models.language.parse.definitions import Definition, Names
from ...models.language.parse.mentions import Mentions
from ...models.layers import CELL_NAME, EACH, MARKS, Layer, is_colour
from ...models.puzzle import Puzzle
from ..pictures.cells import Spot, connected_parts
from ..shapes import shortened
from .places import Board, Entry, holds_places, is_grid

_LONGEST_SIDE = 2_000
_HUES = ("blue", "orange", "green", "pink", "yellow", "purple", "red", "brown")
_OF_GROUPS = ("regions", "cages", "pieces")
_LABELLED = ("text", "pieces", "cages", "dots", "slashes")


@dataclass(frozen=True)
class Mark:
    """One thing to draw. `weight` is the number of strokes in an edge or a link."""

    layer: Layer
    spots: tuple[Spot, ...]
    text: str = ""
    colour: str | None = None
    is_answer: bool = False
    weight: int = 1

    @property
    def middle(self) -> Spot:
        return sum(self.spots) / len(self.spots)


@dataclass
class Scene:
    """A board and its marks, from back to front.

    `read` has the names that the layers show. `entries` has each entry, blank or not, of those
    that a layer names directly.
    """

    board: Board
    style: str = "grid"
    marks: list[Mark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    read: set[str] = field(default_factory=set)
    entries: list[tuple[Layer, Entry]] = field(default_factory=list)

    def of(self, *marks: str) -> list[Mark]:
        return [each for each in self.marks if each.layer.mark in marks]


def scene(
    puzzle: Puzzle,
    layers: Sequence[Layer],
    names: Names,
    answer: Collection[str] = (),
    *,
    is_solved: bool = True,
    board: Board | None = None,
) -> Scene:
    """The layers on this board, or else on the one that they give.

    `answer` lists the names that solving finds. Until then any values will do for them: a layer
    that reads one lends the board its size, and is not drawn.
    """
    reader = _Reader(puzzle, names, set(answer), is_solved)
    made = Scene(board or reader.board(layers))
    for layer in layers:
        with _blamed(puzzle, layer):
            reader.add(layer, made)
    order = list(MARKS)
    made.marks.sort(key=lambda mark: order.index(mark.layer.mark))
    made.marks = _with_no_text_hidden(made.marks)
    return made


def reads(puzzle: Puzzle, layers: Sequence[Layer]) -> set[str]:
    mentions = Mentions(puzzle.declared.definitions)
    formulas = (formula for layer in layers for formula in layer.formulas)
    return set[str]().union(*(mentions.of(formula.body.tree) for formula in formulas))


def stand_ins(extents: Mapping[str, Extent]) -> dict[str, Any]:
    """Values of the right shapes for variables that are not solved yet."""
    values: dict[str, Any] = {name: each.low for name, each in extents.items()}
    for name, extent in extents.items():
        for length in reversed(extent.shape):
            values[name] = (values[name],) * length
    return values


def written(value: Any) -> str:
    if isinstance(value, tuple | list):
        return " ".join(
            f"({written(x)})" if isinstance(x, tuple | list) else written(x) for x in value
        )
    return "." if value is None else str(int(value) if isinstance(value, bool) else value)


@contextmanager
def _blamed(puzzle: Puzzle, layer: Layer) -> Iterator[None]:
    """Some faults show only on one puzzle's values, so the error names that puzzle."""
    try:
        yield
    except InputError as error:
        placed = InputError(error.cause, error.path or layer.value.path)
        raise InputError(f"{puzzle.name or puzzle.kind_name}: {placed}") from None


class _Reader:
    def __init__(self, puzzle: Puzzle, names: Names, answer: set[str], is_solved: bool) -> None:
        self._puzzle, self._names = puzzle, names
        self._answer, self._is_solved = answer, is_solved
        self._definitions = puzzle.declared.definitions
        self._mentions = Mentions(self._definitions)
        self._values: dict[int, Any] = {}

    def board(self, layers: Sequence[Layer]) -> Board:
        """The one that is stated, or else the size of the first grid that fills cells."""
        stated = [each for each in layers if each.mark == "board"]
        for layer in stated or filter(self._fills_cells, layers):
            with _blamed(self._puzzle, layer):
                if size := _size(self._value(layer.value), is_stated=bool(stated)):
                    return Board(*size)
        with _blamed(self._puzzle, layers[0]):
            raise InputError("no layer is a grid of cells; add one like `board: [h, w]`", ("draw",))

    def add(self, layer: Layer, made: Scene) -> None:
        if layer.mark == "board":
            made.style = layer.style
            return
        read = self._read(layer)
        is_answer = not read.isdisjoint(self._answer)
        if is_answer and not self._is_solved:
            with suppress(InputError):  # the values that stand in for an answer may not suit it
                self._place(layer, made)
            return
        made.read |= read
        if layer.mark == "note":
            words = shortened(written(self._value(layer.value)), 400)
            made.notes.append(f"{layer.says}: {words}" if layer.says else words)
        else:
            made.marks += _marks(layer, self._place(layer, made), is_answer)

    def _place(self, layer: Layer, made: Scene) -> list[Entry]:
        board = made.board
        if self._is_rule(layer):
            entries = list(self._uses(layer, board))
        elif layer.at:
            entries = list(board.entries_at(self._value(layer.value), self._value(layer.at)))
        else:
            value = self._value(layer.value)
            entries = [] if value is None else list(board.entries(layer, value))
        if layer.name in self._names:
            made.entries += [(layer, each) for each in entries if each.index]
        return [_outside(each) for each in entries] if layer.side == "outside" else entries

    def _fills_cells(self, layer: Layer) -> bool:
        is_placed = layer.at or layer.side or self._is_rule(layer)
        return not is_placed and layer.mark not in ("edges", "links", "lines", "dots", "note")

    def _is_rule(self, layer: Layer) -> bool:
        definition = self._definitions.get(layer.name or "")
        return bool(definition and definition.parameters)

    def _uses(self, layer: Layer, board: Board) -> Iterator[Entry]:
        """The cells of each use of a defined rule, labelled with its other arguments."""
        for rule in (each for each in self._puzzle.rules if each.name == layer.name):
            arguments = rule.value.values() if isinstance(rule.value, dict) else [rule.value]
            values = [argument(each, self._puzzle.declared.data) for each in arguments]
            groups = [each for each in values if isinstance(each, tuple) and holds_places(each)]
            single = tuple(each for each in values if isinstance(each, str) and holds_places(each))
            if not (groups or single):
                raise InputError(f"{brief(str(rule))} names no cells to draw it on")
            label = " ".join(written(each) for each in values if not holds_places(each))
            for group in filter(None, [*groups, single]):
                yield from board.entries_at(label or True, group if is_grid(group) else (group,))

    def _read(self, layer: Layer) -> set[str]:
        return set() if self._is_rule(layer) else reads(self._puzzle, [layer])

    def _value(self, formula: Definition) -> Any:
        if id(formula) not in self._values:
            read = self._mentions.of(formula.body.tree)
            cells = {name: name for name in read if CELL_NAME.fullmatch(name)}
            value = evaluate(formula, cells | dict(self._names), self._definitions)
            is_blank = formula.body.text.strip() in self._names
            is_stand_in = not self._is_solved and not read.isdisjoint(self._answer)
            if value is None and not (is_blank or is_stand_in):
                cause = "has no value; look for an index out of range, or a sum with a blank in it"
                raise InputError(cause, formula.path)
            self._values[id(formula)] = value
        return self._values[id(formula)]


def _size(value: Any, is_stated: bool) -> tuple[int, int] | None:
    if not isinstance(value, tuple) or holds_places(value):
        size = None
    elif is_grid(value):
        size = len(value), max(map(len, value), default=0)
    elif is_stated:
        size = value if len(value) == 2 and all(type(n) is int and n >= 0 for n in value) else None
    else:
        size = 1, len(value)
    if is_stated and size is None:
        raise InputError(f"should be [rows, columns] or a grid, not {brief(value)}")
    if size and max(size) > _LONGEST_SIDE:
        raise InputError(f"a board may have {_LONGEST_SIDE:,} cells a side, not {max(size):,}")
    return size


def _outside(entry: Entry) -> Entry:
    if len(entry.spots) < 2:
        raise InputError("`side: outside` needs lines of cells, which start beside their clues")
    return entry._replace(spots=(2 * entry.spots[0] - entry.spots[1],))


def _marks(layer: Layer, entries: list[Entry], is_answer: bool) -> Iterator[Mark]:
    entries = [each for each in entries if _is_shown(layer, each.value)]
    values = dict.fromkeys(written(each.value) for each in entries)
    colours = dict(zip(values, cycle(_HUES))) if layer.colour == EACH else layer.colour
    if layer.mark in _OF_GROUPS:
        entries = _joined(entries)
    for value, spots, index in entries:
        own = value if is_colour(value) else None
        colour = (
            colours.get(written(value), own) if isinstance(colours, Mapping) else colours or own
        )
        weight = 1
        if layer.mark in ("edges", "links"):
            if (2 * spots[0].real + 2 * spots[0].imag) % 2 != 1:
                cause = "should have one row or column more or fewer than the board, to lie on"
                raise InputError(f"{cause} the borders between its cells")
            weight = 2 if value == 2 else 1
        has_label = layer.mark in _LABELLED and not (layer.mark == "cages" and index)
        text = _label(layer, value) if has_label else ""
        if text or layer.mark != "text":
            yield Mark(layer, spots, text, colour, is_answer, weight)


def _is_shown(layer: Layer, value: Any) -> bool:
    """A blank never is. A 0 is a number or a label like any other, but it is no shading."""
    if value is None:
        return False
    if any(isinstance(m, Mapping) and written(value) in m for m in (layer.colour, layer.shown_as)):
        return True
    takes_zero = layer.mark in ("text", "regions") or layer.colour == EACH
    if isinstance(layer.shown_as, str) and not layer.at:
        takes_zero = False
    return bool(value) or (value is not False and (takes_zero or _labels_places(layer)))


def _labels_places(layer: Layer) -> bool:
    return layer.at is not None and layer.mark in _OF_GROUPS


def _label(layer: Layer, value: Any) -> str:
    if isinstance(layer.shown_as, str):
        return layer.shown_as
    is_bare = layer.mark != "text" and (value is True or is_colour(value))
    is_bare |= layer.mark == "dots" and value == 1
    usual = "" if is_bare else shortened(written(value), 24)
    return (layer.shown_as or {}).get(written(value), usual)


def _joined(entries: list[Entry]) -> list[Entry]:
    """In a grid, cells that are side by side and equal make one group."""
    joined, equal = [], defaultdict[str, list[Entry]](list)
    for entry in entries:
        (equal[written(entry.value)] if entry.index else joined).append(entry)
    for same in equal.values():
        parts = connected_parts(each.spots[0] for each in same)
        joined += (same[0]._replace(spots=tuple(part)) for part in parts)
    return joined


def _with_no_text_hidden(marks: list[Mark]) -> list[Mark]:
    """Where an answer and a clue share a cell, one text serves, or the clue goes in the corner."""
    central = [each for each in marks if each.layer.mark == "text" and not each.layer.corner]
    clues = {each.middle: each.text for each in central if not each.is_answer}
    answers = {each.middle: each.text for each in central if each.is_answer}
    kept = []
    for mark in marks:
        if mark.layer.mark == "text" and not mark.layer.corner:
            if mark.is_answer and clues.get(mark.middle) == mark.text:
                continue
            if not mark.is_answer and answers.get(mark.middle, mark.text) != mark.text:
                kept.append(replace(mark, layer=replace(mark.layer, corner="top left")))
                continue
        kept.append(mark)
    return kept
