"""Works a puzzle's layers out into marks on a board, which any format can then show."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ...models.declared.variables import Extent
from ...models.errors import InputError, brief
from ...models.language.evaluate.evaluator import argument, evaluate
from ...models.language.parse.definitions import Definition, Names
from ...models.language.parse.mentions import Mentions
from ...models.layers import CELL_NAME, MARKS, Layer
from ...models.puzzle import Puzzle
from ..shapes import shortened
from .marks import Mark, hues_of, legend, marks_of, with_no_text_hidden, written
from .places import Board, Entry, holds_places, is_grid

LONGEST_SIDE = 300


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
    longest: int = LONGEST_SIDE,
) -> Scene | None:
    """The layers on the board that they give, unless there are none or its side is too long.

    `answer` lists the names that solving finds. Until then any values will do for them: a layer
    that reads one lends the board its size, and is not drawn.
    """
    if not layers:
        return None
    reader = _Reader(puzzle, names, set(answer), is_solved)
    board = reader.board(layers)
    return reader.scene(board, layers) if max(board.height, board.width) <= longest else None


def scene_on(
    board: Board,
    puzzle: Puzzle,
    layers: Sequence[Layer],
    names: Names,
    answer: Collection[str] = (),
    *,
    is_solved: bool = True,
) -> Scene:
    """The same, for a kind of puzzle that has a board already."""
    return _Reader(puzzle, names, set(answer), is_solved).scene(board, layers)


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


def blamed(puzzle: Puzzle, error: InputError) -> InputError:
    """Some faults show only on one puzzle's values, so the error names that puzzle."""
    return InputError(f"{puzzle.name or puzzle.kind_name}: {error}")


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
            with self._working_on(layer):
                if size := _size(self._value(layer.value), is_stated=bool(stated)):
                    return Board(*size)
        cause = "no layer is a grid of cells; add one like `board: [h, w]`"
        raise blamed(self._puzzle, InputError(cause, ("draw",)))

    def scene(self, board: Board, layers: Sequence[Layer]) -> Scene:
        made = Scene(board)
        for layer in layers:
            if layer.mark == "board":
                made.style = layer.style
                continue
            with self._working_on(layer):
                self._add(layer, made)
        order = list(MARKS)
        marks = sorted(made.marks, key=lambda mark: order.index(mark.layer.mark))
        made.marks = list(with_no_text_hidden(marks))
        return made

    def _add(self, layer: Layer, made: Scene) -> None:
        read = self._read(layer)
        entries = [] if layer.mark == "note" else self._place(layer, made)
        is_answer = not read.isdisjoint(self._answer)
        if is_answer and not self._is_solved:
            return
        made.read |= read
        texts = (each for each in self._puzzle.layers if each.mark == "text")
        is_written = any(each.value.body.text == layer.value.body.text for each in texts)
        hues = hues_of(layer, entries, is_written)
        made.marks += marks_of(layer, entries, hues, is_answer)
        made.notes += [] if is_written else legend(layer, hues)
        if layer.mark == "note":
            words = shortened(written(self._value(layer.value)), 400)
            made.notes.append(f"{layer.says}: {words}" if layer.says else words)

    @contextmanager
    def _working_on(self, layer: Layer) -> Iterator[None]:
        """A layer is left out if it fails on an answer that is missing or has blanks."""
        try:
            yield
        except InputError as error:
            answers = (self._names[name] for name in self._read(layer) & self._answer)
            if all(self._is_solved and not _has_blank(each) for each in answers):
                placed = InputError(error.cause, error.path or layer.value.path)
                raise blamed(self._puzzle, placed) from None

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
            made.entries += [(layer, each) for each in entries if each.indices]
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
            if value is None and not is_blank:
                cause = "has no value; look for an index out of range, or a sum with a blank in it"
                raise InputError(cause, formula.path)
            self._values[id(formula)] = value
        return self._values[id(formula)]


def _has_blank(value: Any) -> bool:
    return any(map(_has_blank, value)) if isinstance(value, tuple) else value is None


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
    return size


def _outside(entry: Entry) -> Entry:
    if len(entry.spots) < 2:
        raise InputError("`side: outside` needs lines of cells, which start beside their clues")
    return entry._replace(spots=(2 * entry.spots[0] - entry.spots[1],))
