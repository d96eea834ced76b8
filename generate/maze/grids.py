"""Mazes that expose faults, for solvers that read grids of walls."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import permutations, product
from random import Random

from ...models.errors import InputError
from ...models.maze import Maze
from ..families import Family, Scope, Shrinker, Supplier, chunks, dimensions

_TINY = ((1, 2), (2, 1), (1, 3), (2, 2), (2, 3), (3, 2))


class Grids(Supplier[Maze]):
    screens = ("dijkstra", "dfs", "cpsat")

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self._sizes = [dimensions(size) for size in scope.sizes]
        if (1, 1) in self._sizes:
            raise InputError("a grid needs two cells or more")
        height, width = self._sizes[0] if self._sizes else (9, 9)
        marks = "S" + "." * (height * width - 2) + "G"
        self.example = Maze(grid="\n".join(_rows(marks, width)), rules=scope.rules)

    def families(self) -> Iterator[Family]:
        if not self._sizes:
            yield Family("grids of up to six cells", self._tiny())
            yield Family("long corridors", self._corridors(), first_round=4)
        for name, walls in {"open rooms": 0.05, "some walls": 0.25, "many walls": 0.45}.items():
            yield self.sampled(name, partial(self._random, walls))
        if "ends" in self.scope.features:
            yield self.sampled("start equal to goal", self._going_nowhere)

    def admits(self, puzzle: Maze) -> bool:
        rows = (puzzle.grid or "").split()
        fits = bool(rows) and (not self._sizes or (len(rows), len(rows[0])) in self._sizes)
        return fits and super().admits(puzzle)

    def shrinkers(self) -> Sequence[Shrinker[Maze]]:
        return [self._smaller]

    def size(self, puzzle: Maze) -> tuple[int, ...]:
        return len(puzzle.grid or ""), len(puzzle.graph.names)

    def describe(self, puzzle: Maze) -> str:
        rows = (puzzle.grid or "").split()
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
        most = min(3 + turn // 3, 4 + int(5 * walls) if self.scope.is_counting else 10)
        height, width = rng.choice(self._sizes or [(rng.randint(2, most), rng.randint(2, most))])
        marks = ["#" if rng.random() < walls else "." for _ in range(height * width)]
        start, goal = rng.sample(range(len(marks)), 2) if turn % 2 else (0, -1)
        marks[start], marks[goal] = "S", "G"
        return next(self._mazes(_rows("".join(marks), width)), None)

    def _going_nowhere(self, rng: Random, turn: int) -> Maze | None:
        if not (maze := self._random(0.2, rng, 1)):
            return None
        here, grid = maze.graph.names[maze.start_node], maze.grid or ""
        return maze.replace(grid=grid.replace("S", ".").replace("G", "."), start=here, goal=here)

    def _smaller(self, maze: Maze) -> Iterator[Maze]:
        if maze.start:
            return
        rows = (maze.grid or "").split()
        for chunk in chunks(range(len(rows))):
            yield from self._mazes(rows[: chunk[0]] + rows[chunk[-1] + 1 :])
        for chunk in chunks(range(len(rows[0]))):
            yield from self._mazes([row[: chunk[0]] + row[chunk[-1] + 1 :] for row in rows])
        marks = "".join(rows)
        for chunk in chunks([at for at, mark in enumerate(marks) if mark == "."]):
            walled = set(chunk)
            fewer = "".join("#" if at in walled else mark for at, mark in enumerate(marks))
            yield from self._mazes(_rows(fewer, len(rows[0])))

    def _mazes(self, rows: list[str]) -> Iterator[Maze]:
        """The maze with these rows, unless it lacks an end or a cell that a rule names."""
        with suppress(InputError):
            yield Maze(grid="\n".join(rows), rules=self.scope.rules)


def _rows(marks: str, width: int) -> list[str]:
    return [marks[at : at + width] for at in range(0, len(marks), width)]
