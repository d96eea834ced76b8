"""The sudoku part of `exhaustive`: backtracking that asks only `verify`'s side about the rules.

It fills a cell that has few digits left, and checks each rule as soon as the cells that the
rule reads are filled. The puzzle's own variables are searched once the grid is full.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from ...models.declared.search import Search
from ...models.problem import Solution, Task, Unfinished
from ...models.sudoku import Sudoku
from ...models.sudoku.rules.checked_calls import placed
from ...models.sudoku.rules.checks import Check, checks
from ...models.sudoku.rules.geometry import Positions, geometry_of
from ...models.sudoku.verify import functions, plain_names
from ..run import Run

_BLANK = -1
_MOST_BLANKS = 36
_MOST_STEPS = 8000
# Only a slow rule of the user's makes those steps take this long.
_MOST_SECONDS = 0.5
# Rules on variables are all of that sort, and no other solver could give a second opinion on them.
_MOST_SECONDS_WITH_VARIABLES = 3
_ENOUGH = {"one": 1, "best": 1, "unique": 2}

# The digits that each blank cell may still hold.
Options = dict[int, list[int]]
# The user's own rules that are still open, by number, each with the blank cell that it waits for.
Waiting = dict[int, int | None]


def candidates(puzzle: Sudoku, run: Run) -> Iterator[Solution]:
    return _Search(puzzle, run.tick).solutions()


def impractical(puzzle: Sudoku, task: Task) -> str | None:
    """Rules can make an empty grid easy, so this tries a few steps rather than guess."""
    if puzzle.size == 4 and not puzzle.extensions and puzzle.has_boxes:
        return None
    if (blanks := puzzle.size**2 - len(puzzle.givens)) > _MOST_BLANKS:
        return f"it can get lost among {blanks} blank cells"
    seconds = _MOST_SECONDS_WITH_VARIABLES if puzzle.variables else _MOST_SECONDS
    steps, trial = iter(range(_MOST_STEPS)), Run(puzzle, task, seconds)

    def step() -> None:
        if next(steps, None) is None or trial.seconds_left < 0:
            raise Unfinished

    try:
        list(islice(_Search(puzzle, step).solutions(), _ENOUGH.get(task)))
    except Unfinished:
        return "a short trial did not get through the possible grids"
    return None


class _Search:
    def __init__(self, puzzle: Sudoku, tick: Callable[[], None]) -> None:
        self.puzzle, self.tick, board = puzzle, tick, geometry_of(puzzle)
        self.digits = [_BLANK] * len(board.places)
        self.names = _NamesSoFar(puzzle, self.digits)
        self.own_rules = [puzzle.replace(rules=[rule]).declared for rule in puzzle.declared.rules]
        self.peers: list[set[int]] = [set() for _ in self.digits]
        self.checks: list[list[Check]] = [[] for _ in self.digits]
        for group in (*board.houses.values(), *(c.cells for c in checks(puzzle) if c.differ)):
            for cell in group:
                self.peers[cell].update(group)
        for check in checks(puzzle):
            for cell in set(check.cells):
                self.checks[cell].append(check)
        # Cells in many rules, or at many dead ends, are worth filling early.
        self.trouble = [1 + len(each) for each in self.checks]

    def solutions(self) -> Iterator[Solution]:
        ends = self.puzzle.digits
        every_digit = list(
            range(ends.min, ends.max + 1) if ends else range(1, self.puzzle.size + 1)
        )
        givens = (given for row in self.puzzle.grid for given in row)
        options = {
            cell: [digit for digit in every_digit if digit == given] or every_digit
            for cell, given in enumerate(givens)
        }
        return self._extend(options, dict.fromkeys(range(len(self.own_rules))))

    def _extend(self, options: Options, waiting: Waiting) -> Iterator[Solution]:
        if not options:
            yield from self._with_variables()
            return
        cell = min(options, key=lambda cell: (len(options[cell]) - 1) / self.trouble[cell])
        for digit in options[cell]:
            self.tick()
            self.digits[cell] = digit
            rest = self._narrowed(options, cell)
            if rest is not None and (still := self._still_waiting(waiting, cell)) is not None:
                yield from self._extend(rest, still)
            else:
                self.trouble[cell] += 1
        self.digits[cell] = _BLANK

    def _with_variables(self) -> Iterator[Solution]:
        """The full grid, with each set of values that its answer variables can take."""
        puzzle, size = self.puzzle, self.puzzle.size
        grid = [self.digits[at : at + size] for at in range(0, size * size, size)]
        if not puzzle.variables:
            yield {"grid": grid}
            return
        search = Search(puzzle.declared, plain_names(puzzle, self.digits), puzzle.extents)
        seen: set[tuple[Any, ...]] = set()
        for values in search.assignments(self.tick):
            if (answer := tuple(values[name] for name in puzzle.answer)) not in seen:
                seen.add(answer)
                yield {"grid": grid, "values": {n: _as_lists(values[n]) for n in puzzle.answer}}
            if not answer:
                return

    def _narrowed(self, options: Options, filled: int) -> Options | None:
        """What the other blanks may hold now that this cell is filled; None at a dead end."""
        digits, rest = self.digits, dict(options)
        del rest[filled]
        for peer in self.peers[filled] & rest.keys():
            rest[peer] = [digit for digit in rest[peer] if digit != digits[filled]]
        for check in self.checks[filled]:
            blanks = rest.keys() & check.cells
            if not blanks and not check.holds(digits):
                return None
            if len(blanks) == 1:
                last = blanks.pop()
                rest[last] = [digit for digit in rest[last] if self._allows(check, last, digit)]
        return rest if all(rest.values()) else None

    def _allows(self, check: Check, cell: int, digit: int) -> bool:
        self.digits[cell] = digit
        holds = check.holds(self.digits)
        self.digits[cell] = _BLANK
        return holds

    def _still_waiting(self, waiting: Waiting, filled: int) -> Waiting | None:
        """Try the user's rules that waited for this cell; None if one of them is broken."""
        still: Waiting = {rule: at for rule, at in waiting.items() if at not in (None, filled)}
        for rule in waiting.keys() - still.keys():
            self.tick()
            try:
                if self.own_rules[rule].violation(self.names):
                    return None
            except _Blank as blank:
                still[rule] = blank.cell
        return still


def _as_lists(value: object) -> object:
    return list(map(_as_lists, value)) if isinstance(value, tuple) else value


class _Blank(Exception):
    """A rule has read a cell that is not filled yet."""

    def __init__(self, cell: int) -> None:
        self.cell = cell


class _DigitsSoFar(Sequence[int]):
    def __init__(self, digits: list[int], places: Positions) -> None:
        self._digits, self._places = digits, places

    def __getitem__(self, cell: Any) -> Any:
        if self._digits[cell] == _BLANK:
            raise _Blank(cell)
        return placed(self._digits[cell], self._places[cell])

    def __len__(self) -> int:
        return len(self._digits)


class _NamesSoFar(Mapping[str, Any]):
    """The rule language's names on a grid that is being filled.

    A blank cell raises `_Blank`. So does a variable, as if it were one more cell that stays blank.
    """

    def __init__(self, puzzle: Sudoku, digits: list[int]) -> None:
        board = geometry_of(puzzle)
        self._digits = _DigitsSoFar(digits, board.places)
        self._variables = puzzle.variables
        self._cells = {name: cell for cell, name in enumerate(board.names)}
        self._names = functions(puzzle, self._digits)
        self._grid = [] if "grid" in puzzle.declared.definitions else ["grid"]

    def __getitem__(self, name: str) -> Any:
        if name in self._variables:
            raise _Blank(len(self._digits))
        if name in self._grid:
            return tuple(map(self._names["row"], range(1, self._names["size"] + 1)))
        return self._digits[self._cells[name]] if name in self._cells else self._names[name]

    def __iter__(self) -> Iterator[str]:
        return iter([*self._cells, *self._names, *self._grid, *self._variables])

    def __len__(self) -> int:
        return len(list(self.__iter__()))
