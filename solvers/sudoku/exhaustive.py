"""The sudoku part of `exhaustive`: backtracking that asks only `verify`'s side about the rules.

It fills a cell that has few digits left, and checks each rule as soon as the cells that the
rule reads are filled.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from ...models.problem import Solution, Task, Unfinished
from ...models.sudoku import Sudoku
from ...models.sudoku.rules.checks import Check, checks
from ...models.sudoku.rules.geometry import geometry_of
from ...models.sudoku.verify import plain_names
from ..run import Run

_MOST_BLANKS = 36
_MOST_STEPS = 8000
# Only a slow rule of the user's makes those steps take this long.
_MOST_SECONDS = 0.5
_ENOUGH = {"one": 1, "best": 1, "unique": 2}

# The digits that each blank cell may still hold.
Options = dict[int, list[int]]
# The user's own rules that are still open, by number, each with the blank cell that it waits for.
Waiting = dict[int, int | None]


def candidates(puzzle: Sudoku, run: Run) -> Iterator[Solution]:
    return _Search(puzzle, run.tick).solutions()


def impractical(puzzle: Sudoku, task: Task) -> str | None:
    """Rules can make an empty grid easy, so this tries a few steps rather than guess."""
    if puzzle.size == 4:
        return None
    if (blanks := puzzle.cells.count(0)) > _MOST_BLANKS:
        return f"it can get lost among {blanks} blank cells"
    steps, trial = iter(range(_MOST_STEPS)), Run(puzzle, task, _MOST_SECONDS)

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
        self.digits = [0] * len(board.places)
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
        every_digit = list(range(1, self.puzzle.size + 1))
        givens = (given for row in self.puzzle.grid for given in row)
        options = {cell: [given] if given else every_digit for cell, given in enumerate(givens)}
        return self._extend(options, dict.fromkeys(range(len(self.own_rules))))

    def _extend(self, options: Options, waiting: Waiting) -> Iterator[Solution]:
        if not options:
            size = self.puzzle.size
            yield {"grid": [self.digits[at : at + size] for at in range(0, size * size, size)]}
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
        self.digits[cell] = 0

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
        self.digits[cell] = 0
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


class _Blank(Exception):
    """A rule has read a cell that is not filled yet."""

    def __init__(self, cell: int) -> None:
        self.cell = cell


class _DigitsSoFar(Sequence[int]):
    def __init__(self, digits: list[int]) -> None:
        self._digits = digits

    def __getitem__(self, cell: Any) -> Any:
        if not self._digits[cell]:
            raise _Blank(cell)
        return self._digits[cell]

    def __iter__(self) -> Iterator[int]:
        return iter(self._digits)

    def __len__(self) -> int:
        return len(self._digits)


class _NamesSoFar(Mapping[str, Any]):
    """The rule language's names on a grid that is being filled. A blank cell raises `_Blank`."""

    def __init__(self, puzzle: Sudoku, digits: list[int]) -> None:
        board = geometry_of(puzzle)
        self._digits = _DigitsSoFar(digits)
        self._cells = {name: cell for cell, name in enumerate(board.names)}
        self._names = plain_names(board, self._digits)

    def __getitem__(self, name: str) -> Any:
        return self._digits[self._cells[name]] if name in self._cells else self._names[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
