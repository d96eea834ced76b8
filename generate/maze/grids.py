"""Mazes that expose faults, for solvers that read grids of walls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, permutations, product
from random import Random
from typing import Any

from ...models.errors import InputError
from ...models.maze import Maze
from ...solvers.maze.forms import marks_ends
from ...solvers.maze.lattice import ends_of, grid_maze, name_of, rows_of
from ..families import Family, Scope, Shrinker, Supplier, chunks, dimensions

_TINY = ((1, 2), (2, 1), (1, 3), (2, 2), (2, 3), (3, 2))
_SMALL_ROOMS, _MOST_WALLS = ((3, 5), (3, 4)), 3
_DRAWS_FOR_A_DETOUR = 30


class Grids(Supplier[Maze]):
    screens = ("dijkstra", "dfs", "cpsat")

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self._sizes = [dimensions(size) for size in scope.sizes]
        if (1, 1) in self._sizes:
            raise InputError("a grid needs two cells or more")
        height, width = self._sizes[0] if self._sizes else (9, 9)
        marks = "S" + "." * (height * width - 2) + "G"
        self.example = grid_maze(_rows(marks, width), scope.conventions, rules=scope.rules)
        self._assumed = scope.conventions.assumptions

    def families(self) -> Iterator[Family]:
        if not self._sizes:
            yield Family("grids of up to six cells", self._tiny())
            yield Family("long corridors", self._corridors(), first_round=4)
        for name, walls in {"open rooms": 0.05, "some walls": 0.25, "many walls": 0.45}.items():
            yield self.sampled(name, partial(self._random, walls))
        yield self.sampled("walls in the way", self._with_detour)
        may_coincide = "corners" not in self._assumed and not marks_ends(self.scope.conventions)
        if "ends" in self.scope.features and may_coincide:
            yield self.sampled("start equal to goal", self._going_nowhere)

    def admits(self, puzzle: Maze) -> bool:
        rows = rows_of(puzzle)
        fits = bool(rows) and (not self._sizes or (len(rows), len(rows[0])) in self._sizes)
        return fits and super().admits(puzzle)

    def excuses(self, puzzle: Maze) -> Iterable[str]:
        rows = rows_of(puzzle)
        return ["square"] if rows and len(rows) != len(rows[0]) else []

    def pictured(self, puzzle: Maze) -> Maze:
        if puzzle.grid or not (rows := rows_of(puzzle)):
            return puzzle
        ends = {} if "S" in "".join(rows) else {"start": puzzle.start, "goal": puzzle.goal}
        return Maze.from_data({"grid": rows} | ends)

    def shrinkers(self) -> Sequence[Shrinker[Maze]]:
        return [self._smaller]

    def size(self, puzzle: Maze) -> tuple[int, ...]:
        marks = "".join(rows_of(puzzle))
        return len(marks), marks.count("#")

    def describe(self, puzzle: Maze) -> str:
        rows = rows_of(puzzle)
        return f"{len(rows)}x{len(rows[0])}" if rows else puzzle.summary()

    def _tiny(self) -> Iterator[Maze]:
        for height, width in _TINY:
            for start, goal in permutations(range(height * width), 2):
                for rest in map(list, product(".#", repeat=height * width - 2)):
                    for at, mark in sorted([(start, "S"), (goal, "G")]):
                        rest.insert(at, mark)
                    yield from self._mazes(_rows("".join(rest), width))

    def _corridors(self) -> Iterator[Maze]:
        for side in (5, 11, 25, 49):
            bends = ["#" * (side - 1) + ".", "." + "#" * (side - 1)]
            marks = "".join(bends[row // 2 % 2] if row % 2 else "." * side for row in range(side))
            yield from self._mazes(_rows(f"S{marks[1:-1]}G", side))

    def _random(self, walls: float, rng: Random, turn: int) -> Maze | None:
        is_diagonal = self.scope.conventions.steps in ("eight", "eight_clear")
        few = 3 if is_diagonal else 5 + int(3 * walls)
        most = min(3 + turn // 3, few if self.scope.is_counting else 10)
        height, width = rng.choice(self._sizes or [(rng.randint(2, most), rng.randint(2, most))])
        width = height if "square" in self._assumed and not self._sizes else width
        return next(self._drawn(rng, height, width, walls, is_across=turn % 2 == 0), None)

    def _drawn(
        self, rng: Random, height: int, width: int, walls: float, is_across: bool
    ) -> Iterator[Maze]:
        marks = ["#" if rng.random() < walls else "." for _ in range(height * width)]
        is_across |= "corners" in self._assumed
        start, goal = (0, -1) if is_across else rng.sample(range(len(marks)), 2)
        marks[start], marks[goal] = "S", "G"
        return self._mazes(_rows("".join(marks), width))

    def _with_detour(self, rng: Random, turn: int) -> Maze | None:
        most = min(5 + turn // 10, 5 if self.scope.is_counting else 9)
        height, width = rng.choice(self._sizes or [(rng.randint(3, most), rng.randint(4, most))])
        width = height if "square" in self._assumed and not self._sizes else width
        return next(self._detours(rng, height, width), None)

    def _detours(self, rng: Random, height: int, width: int) -> Iterator[Maze]:
        """A grid that punishes heading straight for the goal, if a few draws give one."""
        for _ in range(_DRAWS_FOR_A_DETOUR):
            marks = ["#" if rng.random() < 0.22 else "." for _ in range(height * width)]
            start, goal = rng.randrange(height) * width, rng.randrange(height) * width + width - 1
            start, goal = (0, len(marks) - 1) if "corners" in self._assumed else (start, goal)
            marks[start], marks[goal] = "S", "G"
            if start != goal and _is_roundabout(marks, width, start, goal):
                return self._mazes(_rows("".join(marks), width))
        return iter(())

    def _going_nowhere(self, rng: Random, turn: int) -> Maze | None:
        if not (maze := self._random(0.2, rng, 1)):
            return None
        here, rows = name_of(ends_of(maze)[0]), rows_of(maze)
        bare = [row.replace("S", ".").replace("G", ".") for row in rows]
        return next(self._mazes(bare, start=here, goal=here), None)

    def _smaller(self, maze: Maze) -> Iterator[Maze]:
        rows, (start, goal) = rows_of(maze), ends_of(maze)
        if start == goal:
            return
        for cropped in _cropped(rows):
            yield from self._mazes(cropped)
        marks, width = "".join(rows), len(rows[0])
        for chunk in chunks([at for at, mark in enumerate(marks) if mark == "#"]):
            opened = set(chunk)
            fewer = "".join("." if at in opened else mark for at, mark in enumerate(marks))
            yield from self._mazes(_rows(fewer, width))
        yield from self._small_detours(len(marks))

    def _small_detours(self, area: int) -> Iterator[Maze]:
        """Every small grid with a few walls in the way. Cutting down a large one misses these."""
        for walls, (height, width) in product(range(1, _MOST_WALLS + 1), _SMALL_ROOMS):
            cells = range(height * width if height * width < area and not self._sizes else 0)
            for start, goal in product(cells[::width], cells[width - 1 :: width]):
                for walled in combinations(set(cells) - {start, goal}, walls):
                    marks = ["#" if cell in walled else "." for cell in cells]
                    marks[start], marks[goal] = "S", "G"
                    if _is_roundabout(marks, width, start, goal):
                        yield from self._mazes(_rows("".join(marks), width))

    def _mazes(self, rows: list[str], **ends: Any) -> Iterator[Maze]:
        """The maze with these rows, unless it lacks an end or a cell that a rule names."""
        if not rows or ("square" in self._assumed and len(rows) != len(rows[0])):
            return
        if "corners" not in self._assumed or rows[0][:1] + rows[-1][-1:] == "SG":
            with suppress(InputError):
                yield grid_maze(rows, self.scope.conventions, rules=self.scope.rules, **ends)


def _is_roundabout(marks: list[str], width: int, start: int, goal: int) -> bool:
    """Whether the goal can be reached, but only by stepping away from it."""
    steps, reached = {start: 0}, [start]
    for cell in reached:
        beside = [cell - 1] * (cell % width > 0) + [cell + 1] * (cell % width < width - 1)
        for other in (*beside, cell - width, cell + width):
            if 0 <= other < len(marks) and marks[other] != "#" and other not in steps:
                steps[other] = steps[cell] + 1
                reached.append(other)
    direct = abs(start // width - goal // width) + abs(start % width - goal % width)
    return steps.get(goal, 0) > direct


def _cropped(rows: list[str]) -> Iterator[list[str]]:
    """The grid with some rows or columns taken out, and then with one of each."""
    for chunk in chunks(range(len(rows))):
        yield rows[: chunk[0]] + rows[chunk[-1] + 1 :]
    for chunk in chunks(range(len(rows[0]))):
        yield [row[: chunk[0]] + row[chunk[-1] + 1 :] for row in rows]
    for r, c in product(range(len(rows)), range(len(rows[0]))):
        yield [row[:c] + row[c + 1 :] for row in rows[:r] + rows[r + 1 :]]


def _rows(marks: str, width: int) -> list[str]:
    return [marks[at : at + width] for at in range(0, len(marks), width)]
