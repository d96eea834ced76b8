"""Makes mazes. The same seed gives the same maze."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, count, groupby, pairwise
from typing import Any

from ...models.core.checkpoints import checkpoint, paced
from ...models.core.dfa import DEAD
from ...models.errors import InputError
from ...models.maze import Maze
from ...models.maze.rules import terms_of
from ...models.problem import Solution, Task, Unfinished
from ...models.rules import Rule
from ...solvers import Run, solve
from ...solvers.maze.pruned.choice import suits_relaxation

Cell = tuple[int, int]
Road = tuple[Cell, Cell]

TYPES = ("A", "B", "C")
CRITICAL_DENSITY = 0.48

_ATTEMPTS = 200
_ROUTES = 10
_LARGE = 600  # cells; beyond this, telling which false trails reach the goal can take long
_SHUT = "(shut)"
_CLEARING = 3  # how many steps from the start and the goal a hard maze has every type


def open_grid(rng: random.Random, rows: int, columns: int, walls: float = 0.0) -> Maze:
    """A grid to cross from corner to corner. Each other cell is a wall with this probability."""
    _check_shape(rows, columns)
    marks = ["#" if walls and rng.random() < walls else "." for _ in range(rows * columns)]
    marks[0], marks[-1] = "S", "G"
    lines = ("".join(marks[at : at + columns]) for at in range(0, len(marks), columns))
    return Maze(grid="\n".join(lines))


def hard_maze(rng: random.Random, size: int, p: float = CRITICAL_DENSITY) -> Maze:
    """A square grid where each road has each of the types A, B and C with probability `p`.

    Near the start and the goal it has all three. Around p = 0.48, a walk that follows the cycle
    nearly always exists, and a simple path only sometimes.
    """
    _check_shape(size, size)
    if not 0 <= p <= 1:
        raise InputError(f"a density is a probability from 0 to 1, not {p}")
    edges = []
    for road in _roads(size, size):
        is_clear = sum(road[0]) < _CLEARING or sum(road[1]) > 2 * (size - 1) - _CLEARING
        edges += [(road, each) for each in TYPES if is_clear or rng.random() < p]
    return _placed(_maze(size, size, edges, [{"cycle": list(TYPES)}]), size, size)


def typed_maze(
    rng: random.Random,
    rows: int,
    columns: int,
    rules: Sequence[Any] = (),
    timeout: float | None = None,
) -> Maze:
    """A grid of typed roads with exactly one solution, and many false trails that keep the order.

    The types cycle A, B, C unless `rules` has an order of its own. Nodes are numbered row by row
    from 1. Raises `Unfinished` if no maze that keeps the rules turns up within `timeout` seconds.
    """
    _check_shape(rows, columns)
    rules = [Rule.parse(rule) for rule in rules]
    if not any(rule.name in ("cycle", "order") for rule in rules):
        rules.insert(0, Rule("cycle", list(TYPES)))
    setter = _MazeSetter(rng, rows, columns, rules, timeout)
    for _ in range(_ATTEMPTS):
        setter.plant_a_solution()
        setter.add_decoys()
        if setter.cut_other_solutions():
            return _placed(setter.maze(), rows, columns)
    raise Unfinished(f"{_ATTEMPTS} tries gave no maze of this size that keeps the rules")


class _MazeSetter:
    """Lays out a solution, grows false trails from it, and cuts those that reach the goal."""

    def __init__(
        self, rng: random.Random, rows: int, columns: int, rules: list[Rule], timeout: float | None
    ) -> None:
        self._rng, self._shape, self._rules = rng, (rows, columns), rules
        self._steps = count()
        self._roads = list(_roads(rows, columns))
        self._near: dict[Cell, list[Cell]] = {}
        for one, other in paced(self._roads):
            self._near.setdefault(one, []).append(other)
            self._near.setdefault(other, []).append(one)
        plain = [rule for rule in rules if rule.name in Maze.built_in_rules()]
        untyped = _maze(rows, columns, [(road, None) for road in self._roads], plain)
        self._order = terms_of(untyped).automaton
        named = [name for name in self._order.columns if name is not None]
        self._palette = named + [name for name in TYPES if len(named) < 2 and name not in named]
        self._types: dict[Road, str] = {}
        self._solution: list[Road] = []
        self._changed: set[Road] = set()
        self._on_track: set[tuple[Cell, int]] = set()  # its cells, with the order's state at each
        self._clock = Run(self._offering([], rules), "one", timeout)

    def maze(self) -> Maze:
        return _maze(*self._shape, sorted(self._types.items()), self._rules)

    def plant_a_solution(self) -> None:
        """Type a winding route in any way that keeps the rules, or else let a solver choose one."""
        for maze in self._offers():
            if found := self._solutions(maze, "one"):
                edges = list(maze.edges or ())
                crossed = [edges[edge] for edge in found[0]["edges"]]
                self._types = {self._road(edge.tail, edge.head): str(edge.type) for edge in crossed}
                self._solution = list(self._types)
                cells = map(self._cell, found[0]["nodes"])
                states = accumulate((edge.type for edge in crossed), self._order.step, initial=0)
                self._on_track = set(zip(cells, states, strict=True))
                return
        raise Unfinished("no maze of this size keeps the rules")

    def add_decoys(self) -> None:
        """Type each other road so that, where it can, it continues a walk that keeps the order.

        It never leads back to the solution in step with it, since that would make a second.
        """
        reached, seen = [((0, 0), 0)], {((0, 0), 0)}
        while reached:
            checkpoint(next(self._steps))
            here, state = reached[-1]
            fits = [each for each in self._palette if self._order.step(state, each) != DEAD]
            ways = []
            for there in self._near[here]:
                laid = self._types.get(_between(here, there))
                for each in fits if laid is None else {laid}.intersection(fits):
                    after = (there, self._order.step(state, each))
                    if after not in (self._on_track if laid is None else seen):
                        ways.append((after, each))
            if not ways or here == (self._shape[0] - 1, self._shape[1] - 1):
                reached.pop()
                continue
            after, each = self._rng.choice(ways)
            self._types[_between(here, after[0])] = each
            seen.add(after)
            reached.insert(self._rng.choice([len(reached)] * 5 + [0]), after)
        for road in paced(self._roads):
            self._types.setdefault(road, self._rng.choice(self._palette))

    def cut_other_solutions(self) -> bool:
        self._changed.clear()
        while len(self._near) > _LARGE and (shortcut := self._shortcut()):
            if not self._cut_detours([shortcut]):
                return False
        while len(found := self._solutions(self.maze(), "unique")) > 1:
            if not self._cut_detours(found):
                return False
        return bool(found)

    def _shortcut(self) -> Solution | None:
        """A walk in order that skips part of the solution. Unlike a path, it is quick to find."""
        planted, roads = set(self._solution), sorted(self._types)
        orders = [rule for rule in self._rules if rule.name in ("cycle", "order", "avoid")]
        maze = self.maze()
        weights = (int(road in planted) for road in roads)
        edges = [(*edge[:3], w) for edge, w in zip(maze.edges or [], weights, strict=True)]
        walks = maze.replace(edges=edges, rules=[*orders, Rule("path", "walk")])
        found = self._solutions(walks, "best")
        return found[0] if found and (walks.cost(found[0]) or 0) < len(planted) else None

    def _cut_detours(self, paths: list[Solution]) -> bool:
        """Change the last road of each, so that it leads far astray before it fails."""
        planted, last_roads = set(self._solution), set[Road]()
        for path in paths:
            roads = [self._road(*step) for step in pairwise(path["nodes"])]
            stretches = groupby(roads, key=planted.__contains__)
            last_roads.update([*some][-1] for is_planted, some in stretches if not is_planted)
        for road in sorted(last_roads - self._changed):
            others = [each for each in self._palette if each != self._types[road]]
            self._types[road] = self._rng.choice(others)
        for road in last_roads & self._changed:
            del self._types[road]
        self._changed |= last_roads
        return bool(last_roads) and not any(self._is_cut_off(c) for r in last_roads for c in r)

    def _is_cut_off(self, cell: Cell) -> bool:
        return not any(_between(cell, other) in self._types for other in self._near[cell])

    def _winding_route(self) -> list[Road]:
        """The way to the goal of a random depth-first walk."""
        goal = (self._shape[0] - 1, self._shape[1] - 1)
        route, seen = [(0, 0)], {(0, 0)}
        while route[-1] != goal:
            checkpoint(next(self._steps))
            if fresh := [cell for cell in self._near[route[-1]] if cell not in seen]:
                route.append(self._rng.choice(fresh))
                seen.add(route[-1])
            else:
                route.pop()
        return [_between(*step) for step in pairwise(route)]

    def _offers(self) -> Iterator[Maze]:
        """Ever looser mazes to find a solution in.

        Simple paths come first, since a trail or a walk may cross one road as two types.
        """
        simple = [rule for rule in self._rules if rule.name != "path"]
        for _ in range(_ROUTES):
            yield self._offering(self._winding_route(), simple)
        yield self._offering([road for road in self._roads if self._rng.random() < 0.9], simple)
        yield self._offering(self._roads, simple)
        yield self._offering(self._roads, self._rules)

    def _offering(self, roads: Sequence[Road], rules: Sequence[Rule]) -> Maze:
        """A maze with these roads in every type. The rest are shut, but their nodes still count."""
        edges = [(road, each) for road in paced(roads) for each in self._palette]
        self._rng.shuffle(edges)
        edges += [(road, _SHUT) for road in self._roads]
        return _maze(*self._shape, edges, [*rules, Rule("avoid", [_SHUT])])

    def _solutions(self, maze: Maze, task: Task) -> list[Solution]:
        self._clock.tick()
        # Not `auto`: which of its solvers wins a race depends on more than the seed.
        is_walk = terms_of(maze).path == "walk" and not maze.declared.rules
        solver = "pruned" if suits_relaxation(maze, task) else "dijkstra" if is_walk else "cpsat"
        result = solve(maze, solver, task, timeout=max(self._clock.seconds_left, 0))
        if not result.complete:
            self._clock.tick()
            raise Unfinished(result.reason)
        return result.solutions

    def _road(self, *names: str) -> Road:
        return _between(*map(self._cell, names))

    def _cell(self, name: str) -> Cell:
        return divmod(int(name) - 1, self._shape[1])


def _between(one: Cell, other: Cell) -> Road:
    return min(one, other), max(one, other)


def _roads(rows: int, columns: int) -> Iterator[Road]:
    for row in range(rows):
        for column in paced(range(columns)):
            if column + 1 < columns:
                yield (row, column), (row, column + 1)
            if row + 1 < rows:
                yield (row, column), (row + 1, column)


def _maze(
    rows: int, columns: int, edges: Sequence[tuple[Road, str | None]], rules: Sequence[Any]
) -> Maze:
    def name(cell: Cell) -> str:
        return str(cell[0] * columns + cell[1] + 1)

    named = [(name(one), name(other), each) for (one, other), each in paced(edges)]
    ends = {"start": 1, "goal": rows * columns}
    return Maze.from_data(ends | {"edges": named, "rules": rules})


def _placed(maze: Maze, rows: int, columns: int) -> Maze:
    places = {str(index + 1): divmod(index, columns) for index in paced(range(rows * columns))}
    return maze.replace(positions={n: at for n, at in places.items() if n in maze.graph.numbers})


def _check_shape(rows: int, columns: int) -> None:
    if min(rows, columns) < 1 or not 2 <= rows * columns <= 4_000_000:
        raise InputError(f"a maze has from 2 to 4,000,000 cells, so it cannot be {rows}x{columns}")
