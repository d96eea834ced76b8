"""Sudokus that expose faults. Ordinary ones, with one solution, seldom do."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from random import Random

from ...models.errors import InputError
from ...models.problem import Solution
from ...models.rules import Rule
from ...models.sudoku import Sudoku
from ...models.sudoku.grids import LARGEST, SMALLEST, default_box
from ...models.words import counted
from ...solvers import Result, solve
from ...solvers.references import reference_result
from ...solvers.registry import get_solver
from ..families import Family, Scope, Shrinker, Supplier, chunks, dimensions
from .clues import clued_makers, draw_clues, is_to_be_drawn

Cells = list[int]

_SECONDS_TO_SOLVE = 3
_MANY, _WIDE_OPEN_GRIDS = 1024, 2


class Sudokus(Supplier[Sudoku]):
    screens = ("backtrack", "cpsat")

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        boxes = sorted(
            {_box(size) for size in scope.sizes or ["9"]}, key=lambda b: (b[0] * b[1], b)
        )
        self._drawn = [rule.name for rule in scope.rules if is_to_be_drawn(rule)]
        self._fixed = tuple(rule for rule in scope.rules if not is_to_be_drawn(rule))
        self._empties = [Sudoku(size=h * w, box=(h, w), rules=self._fixed) for h, w in boxes]
        self.example = self._empties[0]
        if self._drawn:
            full = _Setter(self.example, False).full_grid(rng := Random(0))
            self.example = self.example.with_rules(*draw_clues(full, self._drawn, 3, rng))

    def families(self) -> Iterator[Family]:
        for empty in self._empties:
            setter = _Setter(empty, self.scope.is_counting)
            suffix = f", {empty.size}x{empty.size}" if self.scope.sizes else ""
            if self._drawn:
                for name, make in clued_makers(setter.full_grid, self._drawn).items():
                    yield self.sampled(name + suffix, make)
                continue
            for name, (make, wait) in setter.makers().items():
                yield self.sampled(name + suffix, partial(setter.puzzle, make), wait)

    def admits(self, puzzle: Sudoku) -> bool:
        is_plain = not (puzzle.regions or puzzle.extensions)
        fits = is_plain and any(puzzle.box == empty.box for empty in self._empties)
        return fits and tuple(r for r in puzzle.rules if not self._is_drawn(r)) == self._fixed

    def _is_drawn(self, rule: Rule) -> bool:
        return rule.name in self._drawn and rule not in self._fixed

    def is_legal(self, puzzle: Sudoku) -> bool:
        return not _has_clash(puzzle, puzzle.cells)

    def excuses(self, puzzle: Sudoku) -> Iterable[str]:
        return ["proper"]

    def untold(self) -> str | None:
        if self._drawn and "clues" not in self.scope.features:
            return "it is not told the clues; see the forms clues, cages and puzzle of --takes"
        return None

    def shrinkers(self) -> Sequence[Shrinker[Sudoku]]:
        def sparser(puzzle: Sudoku) -> Iterator[Sudoku]:
            # Taking givens from a grid that has solutions would leave too many to count.
            if not (self.scope.is_counting and _solved(puzzle).solutions):
                yield from _with_fewer_givens(puzzle)

        def plainer(puzzle: Sudoku) -> Iterator[Sudoku]:
            yield from _with_fewer_blanks(puzzle)
            for chunk in chunks([rule for rule in puzzle.rules if self._is_drawn(rule)]):
                yield puzzle.replace(rules=[rule for rule in puzzle.rules if rule not in chunk])

        return [plainer] if self._drawn else [plainer, sparser]

    def size(self, puzzle: Sudoku) -> tuple[int, ...]:
        """A grid is easy to read when it is nearly full, or nearly empty."""
        blanks = puzzle.cells.count(0)
        return (min(blanks, len(puzzle.cells) - blanks), len(puzzle.rules))

    def describe(self, puzzle: Sudoku) -> str:
        blanks = puzzle.cells.count(0)
        count, noun = min((blanks, "blank"), (len(puzzle.cells) - blanks, "given"))
        return f"{puzzle.size}x{puzzle.size}, {counted(count, noun)}"

    def mirror(self, puzzle: Sudoku) -> tuple[Sudoku, Callable[[Solution], Solution]]:
        if puzzle.rules or puzzle.regions:
            return super().mirror(puzzle)

        def turned(rows: Sequence[Sequence[int | None]]) -> list[list[int | None]]:
            return [[digit and puzzle.size + 1 - digit for digit in r[::-1]] for r in rows[::-1]]

        return puzzle.replace(grid=turned(puzzle.grid)), lambda s: {"grid": turned(s["grid"])}


class _Setter:
    """Makes the givens of each family for one size, out of full grids."""

    def __init__(self, empty: Sudoku, is_counting: bool) -> None:
        self._empty, self._size, self._area = empty, empty.size, len(empty.cells)
        self._is_counting = is_counting
        self._grids: dict[bool, list[Cells]] = {False: [], True: []}
        self._minimal: list[Cells] = []
        # With more holes than this, a grid has too many solutions to list, or is too hard.
        self._most_holes = int(self._area * (0.56 if self._size <= 9 else 0.4))

    def makers(self) -> dict[str, tuple[Callable[[Random, int], Cells | None], int]]:
        makers = {
            "full grids": (self._full, 0),
            "a few blanks": (self._few_blanks, 0),
            "full grids with a clash": (self._full_with_clash, 0),
            "clashing givens": (self._clashing, 0),
            "a cell with no candidate": (self._dead_cell, 0),
            "a wrong given that clashes with none": (self._wrong_given, 0),
            "blank rows, columns, boxes or digits": (self._blank_houses, 0),
            "one solution or several": (self._dug, 0),
        }
        if self._size <= 9 and not get_solver("backtrack").refusal(self._empty, "unique"):
            makers["one solution and no given to spare"] = (self._hard, 5)
        if not self._is_counting or self._size == SMALLEST:
            makers["empty and nearly empty grids"] = (self._sparse, 2)
        if self._is_counting and self._size > SMALLEST:
            makers["over a thousand solutions"] = (self._wide_open, 4)
        if self._empty.rules:
            makers["grids that keep all but the added rules"] = (self._unruly, 0)
        return makers

    def puzzle(
        self, make: Callable[[Random, int], Cells | None], rng: Random, turn: int
    ) -> Sudoku | None:
        cells = make(rng, turn)
        return _with_cells(self._empty, cells) if cells else None

    def full_grid(self, rng: Random, turn: int = 0) -> Sudoku:
        return _with_cells(self._empty, self._full(rng, turn))

    def _full(self, rng: Random, turn: int, keeps_rules: bool = True) -> Cells:
        keeps_rules = keeps_rules and bool(self._empty.rules)
        grids = self._grids[keeps_rules]
        if len(grids) ** 2 <= turn // 4:
            grids.append(self._new_grid(rng, keeps_rules))
        return rng.choice(grids).copy() if keeps_rules else self._disguised(rng, rng.choice(grids))

    def _few_blanks(self, rng: Random, turn: int) -> Cells:
        cells = self._full(rng, turn)
        cells[(-1, 0, self._size - 1, -self._size)[turn] if turn < 4 else turn % self._area] = 0
        return _with_holes(rng, cells, rng.randint(0, min(turn // 4, self._size)))

    def _full_with_clash(self, rng: Random, turn: int) -> Cells | None:
        """Some clashes show in one sort of house only, and leave every sum as it should be."""
        cells, size = self._full(rng, turn), self._size
        if turn % 3 == 0:
            cell = rng.randrange(self._area)
            cells[cell] = (cells[cell] + rng.randrange(size - 1)) % size + 1
        else:
            axis, line = rng.randrange(2), rng.randrange(size)
            band = self._empty.box[axis]
            apart = line + band * rng.randrange(1, max(size // band, 2))  # in another band
            one, other = (self._empty.houses[axis * size + each % size] for each in (line, apart))
            swaps = list(zip(one, other, strict=True)) if turn % 3 == 1 else [rng.sample(one, 2)]
            for here, there in swaps:
                cells[here], cells[there] = cells[there], cells[here]
        return cells if _has_clash(self._empty, cells) else None

    def _clashing(self, rng: Random, turn: int) -> Cells | None:
        if not (cells := self._full_with_clash(rng, turn)):
            return None
        cells = _with_holes(rng, cells, rng.randint(1, min(1 + turn, self._most_holes // 2)))
        return cells if _has_clash(self._empty, cells) else None

    def _dead_cell(self, rng: Random, turn: int) -> Cells:
        cells, dead = self._full(rng, turn), rng.randrange(self._area)
        digit, peers = cells[dead], self._peers(dead)
        cells = _with_holes(rng, cells, rng.randint(0, min(turn, self._most_holes)), spared=peers)
        thief = rng.choice(sorted(peers))
        for cell in self._peers(thief):
            cells[cell] = 0 if cells[cell] == digit else cells[cell]
        cells[thief] = digit
        return cells

    def _wrong_given(self, rng: Random, turn: int) -> Cells | None:
        full = self._full(rng, turn)
        cells = _with_holes(rng, full, rng.randint(self._most_holes // 2, self._most_holes))
        cell = rng.choice([cell for cell, digit in enumerate(cells) if not digit])
        taken = {full[cell], *(cells[peer] for peer in self._peers(cell))}
        if not (free := [digit for digit in range(1, self._size + 1) if digit not in taken]):
            return None
        cells[cell] = rng.choice(free)
        return cells

    def _blank_houses(self, rng: Random, turn: int) -> Cells:
        cells, size = self._full(rng, turn), self._size
        digits = [[cell for cell, held in enumerate(cells) if held == d + 1] for d in range(size)]
        groups = [*self._empty.houses, *digits]
        first, number = rng.randrange(4) * size, rng.randint(1, 2 if self._is_counting else 3)
        first += rng.randrange(size - number + 1)
        blank = {cell for group in groups[first : first + number] for cell in group}
        return [0 if cell in blank else digit for cell, digit in enumerate(cells)]

    def _dug(self, rng: Random, turn: int) -> Cells:
        most = min(self._most_holes // 2 + 4 * turn, self._most_holes)
        return _with_holes(rng, self._full(rng, turn), rng.randint(most * 2 // 3, most))

    def _hard(self, rng: Random, turn: int) -> Cells:
        if len(self._minimal) ** 2 <= turn:
            cells = self._full(rng, turn)
            for cell in rng.sample(range(self._area), self._area):
                fewer = [*cells[:cell], 0, *cells[cell + 1 :]]
                result = _solved(_with_cells(self._empty, fewer), is_unique=True)
                cells = fewer if result.complete and result.count == 1 else cells
            self._minimal.append(cells)
        cells = rng.choice(self._minimal)
        return cells if self._empty.rules else self._disguised(rng, cells)

    def _wide_open(self, rng: Random, turn: int) -> Cells | None:
        """Few enough solutions to count, and more than a careless cap. A few such are plenty."""
        if turn >= _WIDE_OPEN_GRIDS:
            return None
        cells = self._full(rng, turn)
        # Emptying the grid digit by digit opens it up while most cells are still given.
        order = sorted(rng.sample(range(self._area), self._area), key=cells.__getitem__)
        for holes in range(4 * self._size, self._area, 2):
            opened = [0 if cell in order[:holes] else digit for cell, digit in enumerate(cells)]
            puzzle = _with_cells(self._empty, opened)
            result = reference_result(puzzle, "count", Sudokus.screens, _SECONDS_TO_SOLVE)
            if (result.count or 0) > _MANY or not result.complete:
                return opened
        return None

    def _sparse(self, rng: Random, turn: int) -> Cells:
        givens = rng.randint(0, min(turn, self._area - self._most_holes))
        return _with_holes(rng, self._full(rng, turn), self._area - givens)

    def _unruly(self, rng: Random, turn: int) -> Cells:
        cells = self._full(rng, turn, keeps_rules=False)
        return _with_holes(rng, cells, rng.randint(0, min(turn, self._most_holes)))

    def _new_grid(self, rng: Random, keeps_rules: bool) -> Cells:
        """A full grid, grown from a few random givens. Rules that allow none are dropped."""
        empty = self._empty if keeps_rules else self._empty.replace(rules=())
        for givens in (self._size // 2, 2, 0) if keeps_rules or self._size <= 12 else ():
            digits = rng.sample(range(1, self._size + 1), givens)
            cells = rng.sample([*digits, *[0] * (self._area - givens)], self._area)
            for solution in _solved(_with_cells(empty, cells)).solutions:
                return [digit for row in solution["grid"] for digit in row]
        (height, width), size = empty.box, self._size
        places = (divmod(cell, size) for cell in range(self._area))
        return [(r % height * width + r // height + c) % size + 1 for r, c in places]

    def _disguised(self, rng: Random, cells: Cells) -> Cells:
        """The same grid with its digits renamed, and its bands, stacks and lines shuffled."""
        size = self._size

        def order(band: int) -> list[int]:
            bands = rng.sample(range(0, size, band), size // band)
            return [first + line for first in bands for line in rng.sample(range(band), band)]

        names = [0, *rng.sample(range(1, size + 1), size)]
        rows, columns = map(order, self._empty.box)
        return [names[cells[row * size + column]] for row in rows for column in columns]

    def _peers(self, cell: int) -> set[int]:
        return {peer for house in self._empty.houses if cell in house for peer in house} - {cell}


def _box(size: str) -> tuple[int, int]:
    """The boxes of "6" or "6x6". Other pairs, such as "3x2", are themselves the boxes."""
    height, width = dimensions(size)
    is_box = "x" in size.lower() and (height != width or height < SMALLEST)
    if not SMALLEST <= (height * width if is_box else height) <= LARGEST:
        raise InputError(f"sudoku sizes go from {SMALLEST} to {LARGEST}, and {size} is not one")
    return (height, width) if is_box else default_box(height)


def _has_clash(like: Sudoku, cells: Sequence[int]) -> bool:
    givens = ([cells[cell] for cell in house if cells[cell]] for house in like.houses)
    return any(len(set(digits)) < len(digits) for digits in givens)


def _with_cells(like: Sudoku, cells: Sequence[int]) -> Sudoku:
    return Sudoku.from_cells(cells, box=like.box, rules=like.rules, define=like.define)


def _with_holes(rng: Random, cells: Cells, holes: int, spared: set[int] | None = None) -> Cells:
    chosen = set(rng.sample(range(len(cells)), holes)) - (spared or set())
    return [0 if cell in chosen else digit for cell, digit in enumerate(cells)]


def _solved(puzzle: Sudoku, is_unique: bool = False) -> Result:
    solver = "cpsat" if get_solver("backtrack").refusal(puzzle, "one") else "backtrack"
    return solve(puzzle, solver, "unique" if is_unique else "one", timeout=_SECONDS_TO_SOLVE)


def _with_fewer_blanks(puzzle: Sudoku) -> Iterator[Sudoku]:
    for solution in _solved(puzzle).solutions:
        full = [digit for row in solution["grid"] for digit in row]
        for chunk in chunks([cell for cell, digit in enumerate(puzzle.cells) if not digit]):
            cells = [full[c] if c in chunk else digit for c, digit in enumerate(puzzle.cells)]
            yield _with_cells(puzzle, cells)


def _with_fewer_givens(puzzle: Sudoku) -> Iterator[Sudoku]:
    for chunk in chunks([cell for cell, digit in enumerate(puzzle.cells) if digit]):
        yield _with_cells(puzzle, [0 if c in chunk else d for c, d in enumerate(puzzle.cells)])


supplier = Sudokus
