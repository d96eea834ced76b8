"""Mazes that expose faults, as graphs. Solvers that read grids get those of `grids` instead."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from itertools import combinations, pairwise, product
from random import Random
from typing import Any

from ...models.core.dfa import DEAD
from ...models.core.graph import Edge
from ...models.errors import InputError
from ...models.fields import as_text
from ...models.maze import Maze
from ...models.maze.rules import terms_of
from ...models.problem import Solution
from ...models.words import counted
from ..families import Family, Scope, Shrinker, Supplier, chunks, dimensions
from .grids import Grids

Road = tuple[int, int, str | None]

# Beyond Python's default limit on recursion.
_CORRIDORS = (12, 30, 70, 150, 300, 1200)
_WEIGHTS = (0, 1, 1, 2, 3, 5, 9, 20, 100_000)  # the last is beyond a makeshift infinity
_FRACTIONS = tuple(map(Decimal, ("0.25", "0.5", "0.75", "1", "1.5", "1.75", "2.5")))
_FORKS = 11


class Graphs(Supplier[Maze]):
    """Makers number their nodes, with 0 for the start and 1 for the goal."""

    screens = ("dijkstra", "dfs", "cpsat")

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        sizes = (h * w if "x" in s.lower() else h for s in scope.sizes for h, w in [dimensions(s)])
        self._most_nodes = max(sizes, default=_CORRIDORS[-1] + 1)
        if self._most_nodes < 2:
            raise InputError("a maze's size is its most nodes, from 2 up")
        self.example = self._example()
        self._order = terms_of(self.example).automaton
        named = [name for name in self._order.columns if name is not None]
        is_open = any(row[-1] != DEAD for row in self._order.table)
        spare = self._mentioned("uses") + (["A", "B"] if is_open and named else [])
        self._types: list[str | None] = [*dict.fromkeys([*named, *spare])] or [None]
        self._strangers = [] if is_open else [name for name in ("X", None) if name not in named]

    def _example(self) -> Maze:
        names, types = ["start", *self._landmarks, "goal"], self._mentioned("uses") or [None]
        edges = tuple(Edge(*ends, label) for ends in pairwise(names) for label in types)
        return Maze(start="start", goal=("goal",), edges=edges, rules=self.scope.rules)

    def families(self) -> Iterator[Family]:
        for nodes in range(2, min(self._most_nodes, 5 if self._types == [None] else 3) + 1):
            if not self._landmarks and len(self._types) < 6:
                yield Family(f"graphs of {nodes} nodes", self._every_graph(nodes), True, nodes - 2)
        makers = {
            "start equal to goal": self._going_nowhere,
            "unreachable goals": self._cut_off,
            "loops": self._with_loops,
            "winding routes with decoys": self._winding,
            "sparse graphs": self._sparse,
            "dense graphs": self._dense,
            "blocked nodes": self._with_wolves,
            "lattices": self._lattice,
        }
        if self._types != [None]:
            makers["routes with one wrong type"] = self._nearly
        yield from (self.sampled(name, make) for name, make in makers.items())
        yield Family("long corridors", self._corridors(), first_round=4)
        if self.scope.is_counting:
            yield Family("thousands of paths", self._forks(), first_round=10)

    def admits(self, puzzle: Maze) -> bool:
        features, pairs = self.scope.features, list(puzzle.edges or ())
        has = {
            "directed": puzzle.directed,
            "weights": any(edge.weight != 1 for edge in pairs),
            "parallel": len(self._without_twins(pairs, puzzle.directed)) < len(pairs),
        }
        fits = len(puzzle.graph.names) <= self._most_nodes and puzzle.grid is None
        is_known = all(name in features for name, applies in has.items() if applies)
        return fits and is_known and super().admits(puzzle)

    def excuses(self, puzzle: Maze) -> Iterable[str]:
        return ["whole"] if puzzle.graph.scale > 1 else []

    def shrinkers(self) -> Sequence[Shrinker[Maze]]:
        return [_smaller]

    def size(self, puzzle: Maze) -> tuple[int, ...]:
        return len(puzzle.graph.tails), len(puzzle.graph.names)

    def describe(self, puzzle: Maze) -> str:
        edges, nodes = self.size(puzzle)
        return f"{counted(nodes, 'node')}, {counted(edges, 'edge')}"

    def mirror(self, puzzle: Maze) -> tuple[Maze, Callable[[Solution], Solution]]:
        if not puzzle.edges:
            return super().mirror(puzzle)
        last = len(puzzle.edges) - 1
        image = puzzle.replace(edges=puzzle.edges[::-1])
        return image, lambda path: path | {"edges": [last - edge for edge in path["edges"]]}

    def _every_graph(self, nodes: int) -> Iterator[Maze]:
        pairs, absent = list(combinations(range(nodes), 2)), object()
        choices = product([absent, *self._types], repeat=len(pairs))
        for labels in sorted(choices, key=lambda labels: -labels.count(absent)):
            roads = [(*p, t) for p, t in zip(pairs, labels, strict=True) if t is not absent]
            if maze := self._maze(None, roads):  # pyright: ignore[reportArgumentType]
                yield maze

    def _going_nowhere(self, rng: Random, turn: int) -> Maze | None:
        return self._maze(rng, self._roads(rng, rng.randint(2, 4), min(turn, 4)), goal=0)

    def _cut_off(self, rng: Random, turn: int) -> Maze | None:
        nodes = self._nodes(rng, turn, 8)
        roads = self._roads(rng, nodes, 2 * nodes)
        return self._maze(rng, [road for road in roads if road[0] % 2 == road[1] % 2])

    def _with_loops(self, rng: Random, turn: int) -> Maze | None:
        nodes = self._nodes(rng, turn, 6)
        loops = [(node, node, self._type(rng)) for node in range(nodes) if rng.random() < 0.6]
        return self._maze(rng, loops + self._roads(rng, nodes, nodes + 1))

    def _winding(self, rng: Random, turn: int) -> Maze | None:
        """A walk that keeps the order but may cross itself, so that its past matters."""
        nodes, roads = self._nodes(rng, turn, 9), []
        for _ in range(rng.randint(1, 3)):
            stops = rng.choices([0, *range(2, nodes)], k=rng.randint(1, nodes + 1))
            roads += self._in_order(rng, [0, *stops, 1])
        return self._maze(rng, roads + self._roads(rng, nodes, rng.randint(0, 2)))

    def _nearly(self, rng: Random, turn: int) -> Maze | None:
        roads = self._in_order(rng, [0, *range(2, self._nodes(rng, turn, 10)), 1])
        at = rng.choice([0, -1, rng.randrange(len(roads))])
        roads[at] = (*roads[at][:2], rng.choice([*self._types, *self._strangers]))
        return self._maze(rng, roads)

    def _sparse(self, rng: Random, turn: int) -> Maze | None:
        nodes = self._nodes(rng, turn, 14 if self.scope.is_counting else 24)
        return self._maze(rng, self._roads(rng, nodes, nodes + nodes * len(self._types) // 2))

    def _dense(self, rng: Random, turn: int) -> Maze | None:
        nodes = self._nodes(rng, turn, 7)
        return self._maze(rng, self._roads(rng, nodes, rng.randint(nodes, nodes * nodes)))

    def _with_wolves(self, rng: Random, turn: int) -> Maze | None:
        nodes = self._nodes(rng, turn + 4, 8)
        first = 0 if "blocked_ends" in self.scope.features else 2
        wolves = [node for node in range(first, nodes) if rng.random() < 0.25]
        return self._maze(rng, self._roads(rng, nodes, 2 * nodes), blocked=wolves)

    def _lattice(self, rng: Random, turn: int) -> Maze | None:
        most = min(2 + turn // 4, 4 if self.scope.is_counting else 6)
        height, width = rng.randint(2, most), rng.randint(2, most)
        cells = [0, *range(2, height * width), 1]
        across = [pair for at, pair in enumerate(pairwise(cells), 1) if at % width]
        pairs = [*across, *zip(cells, cells[width:], strict=False)] * min(len(self._types), 2)
        return self._maze(rng, [(*pair, self._type(rng)) for pair in pairs if rng.random() < 0.9])

    def _corridors(self) -> Iterator[Maze]:
        rng = Random(self.scope.seed)
        for length in sorted({min(length, self._most_nodes - 1) for length in _CORRIDORS}):
            if maze := self._maze(None, self._in_order(rng, [0, *range(2, length + 1), 1])):
                yield maze

    def _forks(self) -> Iterator[Maze]:
        """Two ways round each of a row of diamonds."""
        joints, rng, roads = [0, *range(2, _FORKS + 1), 1], Random(self.scope.seed), []
        for side in (1, 2):
            bends = (side * _FORKS + 1 + fork for fork in range(_FORKS))
            stops = [stop for pair in zip(joints, bends, strict=False) for stop in pair]
            roads += self._in_order(rng, [*stops, 1])
        if maze := self._maze(None, roads):
            yield maze

    def _nodes(self, rng: Random, turn: int, most: int) -> int:
        least = 2 + len(self._landmarks)
        most = max(min(3 + turn // 2, most, self._most_nodes), least)
        return rng.randint(max(most // 2, least), most)

    def _type(self, rng: Random) -> str | None:
        return rng.choice(
            self._strangers if self._strangers and rng.random() < 0.05 else self._types
        )

    def _roads(self, rng: Random, nodes: int, number: int) -> list[Road]:
        ends = (rng.sample(range(nodes), 2) for _ in range(number))
        return [(tail, head, self._type(rng)) for tail, head in ends]

    def _in_order(self, rng: Random, stops: Sequence[int]) -> list[Road]:
        roads, state = [], 0
        for tail, head in pairwise(stops):
            fits = [label for label in self._types if self._order.step(state, label) != DEAD]
            roads.append((tail, head, rng.choice(fits or self._types)))
            state = max(self._order.step(state, roads[-1][2]), 0)
        return roads

    def _maze(
        self, rng: Random | None, roads: list[Road], goal: int = 1, blocked: Sequence[int] = ()
    ) -> Maze | None:
        """With `rng`, names and edges come in any order, and the solver's features get used."""
        used = {node for road in roads for node in road[:2]}
        if (nodes := max(used | {1}) + 1) > self._most_nodes:
            return None
        others = [str(n) for n in range(1, nodes + 1) if str(n) not in self._landmarks]
        names = [others[0], others[-1], *self._landmarks, *others[1:-1]] if others else []
        if len(others) < 2:
            names = ["start", "goal", *self._landmarks]
        if rng and rng.random() < 0.5:
            names[:nodes] = rng.sample(names[:nodes], nodes)
        edges = [Edge(names[tail], names[head], label) for tail, head, label in roads]
        keys = {"start": names[0], "goal": names[goal], "rules": self.scope.rules}
        keys |= self._varied(rng, edges, names[goal]) if rng else {"edges": edges}
        if "parallel" not in self.scope.features:
            keys["edges"] = self._without_twins(keys["edges"], keys.get("directed", False))
        with suppress(InputError):  # a rule may name a node or a type that is not here
            return Maze(blocked=tuple(names[node] for node in blocked if node in used), **keys)
        return None

    def _varied(self, rng: Random, edges: list[Edge], goal: str) -> dict[str, Any]:
        chosen = {name for name in sorted(self.scope.features) if rng.random() < 0.4}
        keys: dict[str, Any] = {"directed": True} if "directed" in chosen else {}
        if "weights" in chosen:
            is_whole = "whole" in self.scope.conventions.assumptions or rng.random() < 0.6
            weights = _WEIGHTS if is_whole else _FRACTIONS
            edges = [edge._replace(weight=rng.choice(weights)) for edge in edges]
        if "goals" in chosen and edges:
            keys["goal"] = list(dict.fromkeys([goal, rng.choice(edges).head]))
        return keys | {"edges": rng.sample(edges, len(edges))}

    def _without_twins(self, edges: list[Edge], is_directed: bool) -> list[Edge]:
        """Less any edge that a path could take in the same step as an earlier, parallel one."""
        kept, taken = [], dict[object, set[int]]()
        for edge in edges:
            states = range(len(self._order.table))
            usable = {state for state in states if self._order.step(state, edge.type) != DEAD}
            ends = edge[:2] if is_directed else frozenset(edge[:2])
            if ends not in taken or (usable and taken[ends] and not usable & taken[ends]):
                taken.setdefault(ends, set()).update(usable)
                kept.append(edge)
        return kept

    @cached_property
    def _landmarks(self) -> list[str]:
        """The nodes that the rules name."""
        values = [rule.value for rule in self.scope.rules if rule.name in ("visit", "before")]
        listed = [n for value in values for n in (value if isinstance(value, list) else [value])]
        names = [as_text(name) for name in listed if isinstance(name, str | int)]
        return list(dict.fromkeys(names + self._mentioned("visits")))

    def _mentioned(self, function: str) -> list[str]:
        text = " ".join(map(str, self.scope.rules))
        return re.findall(rf"\b{function}\(\s*['\"]?(\w+)", text)


def _smaller(maze: Maze) -> Iterator[Maze]:
    for changes in _simplifications(maze):
        edges = changes.get("edges", maze.edges)
        present = {name for edge in edges for name in edge[:2]}
        blocked = [name for name in maze.blocked if name in present]
        with suppress(InputError):
            yield maze.replace(**({"blocked": blocked} | changes))


def _simplifications(maze: Maze) -> Iterator[dict[str, Any]]:
    edges, ends = list(maze.edges or ()), {maze.start, *maze.goal}
    for chunk in chunks(range(len(edges))):
        rest = [*edges[: chunk[0]], *edges[chunk[-1] + 1 :]]
        yield {"edges": rest}
        # Contracting shortens a route, where deleting would cut it.
        merged = {name for index in chunk for name in edges[index][:2]}
        if len(merged & ends) < 2:
            into = min(merged & ends or merged)  # pyright: ignore[reportArgumentType]
            renamed = ([into if name in merged else name for name in e[:2]] for e in rest)
            yield {"edges": [(*pair, *e[2:]) for pair, e in zip(renamed, rest, strict=True)]}
    for goal in maze.goal if len(maze.goal) > 1 else ():
        yield {"goal": goal}
    for index, edge in enumerate(edges):
        if edge.weight != 1:
            yield {"edges": [*edges[:index], edge._replace(weight=1), *edges[index + 1 :]]}


def supplier(scope: Scope) -> Supplier[Maze]:
    return Grids(scope) if "grid" in scope.features else Graphs(scope)
