"""Mazes as outside solvers take and answer them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product
from typing import Any, ClassVar, get_args

from ...models.core.dfa import DEAD
from ...models.directions import DIRECTIONS
from ...models.errors import brief
from ...models.maze import Maze
from ...models.maze.rules import terms_of
from ...models.problem import Solution, Task
from ..outside.conventions import Conventions, PathForm
from ..outside.dialects.dialect import Dialect, Illegal, Probe, Unreadable
from ..outside.dialects.directions import as_letters

_GRID_FORMS = {"grid", "mask", "lines", "chars", "text"}
_ORDER_RULES = ("cycle", "order", "avoid")
_MOST_CHOICES = 512
_GRIDS = {"S.#/#../#.G": True, "#..G/S.##": True, "G#./.#S/...": True}
_GRIDS |= {"S.#G/..#.": False, "..#/S#G": False}


def _arcs(maze: Maze) -> Iterator[tuple[str, str, str | None, int | float]]:
    graph, names = maze.graph, maze.graph.names
    for tail, head, label, scaled in zip(
        graph.tails, graph.heads, graph.types, graph.weights, strict=True
    ):
        if not maze.blocked_nodes & {tail, head}:
            weight = _number(scaled, graph.scale)
            yield names[tail], names[head], label, weight
            if not graph.directed and head != tail:
                yield names[head], names[tail], label, weight


def _nodes(maze: Maze) -> list[str]:
    return [name for node, name in enumerate(maze.graph.names) if node not in maze.blocked_nodes]


def _weighted(maze: Maze) -> dict[str, dict[str, float]]:
    exits: dict[str, dict[str, float]] = {name: {} for name in _nodes(maze)}
    for tail, head, _, weight in _arcs(maze):
        exits[tail][head] = min(weight, exits[tail].get(head, weight))
    return exits


def _lines(maze: Maze) -> list[str]:
    return (maze.grid or "").split()


class MazeDialect(Dialect[Maze]):
    forms: ClassVar = {
        "arcs": lambda maze: [arc[:3] for arc in _arcs(maze)],
        "pairs": lambda maze: [arc[:2] for arc in _arcs(maze)],
        "graph": lambda maze: {name: list(exits) for name, exits in _weighted(maze).items()},
        "weighted": _weighted,
        "adjacency": lambda maze: {name: list(to.items()) for name, to in _weighted(maze).items()},
        "nodes": _nodes,
        "start": lambda maze: maze.graph.names[maze.start_node],
        "goal": lambda maze: maze.graph.names[min(maze.goal_nodes)],
        "grid": lambda maze: [[int(mark == "#") for mark in line] for line in _lines(maze)],
        "mask": lambda maze: [[int(mark != "#") for mark in line] for line in _lines(maze)],
        "lines": _lines,
        "chars": lambda maze: [list(line) for line in _lines(maze)],
        "text": lambda maze: "\n".join(_lines(maze)),
    }
    signatures = (
        *(f"{form},start,goal" for form in ("arcs", "graph", "weighted", "pairs", "grid", "lines")),
        *("puzzle", "lines", "chars", "text", "adjacency,start,goal", "mask,start,goal"),
    )
    inputs = ("puzzle", "text")
    wordings: ClassVar = {"path": get_args(PathForm)}

    def offer(self, puzzle: Maze, task: Task, names: Sequence[str]) -> dict[str, Any]:
        values = super().offer(puzzle, task, names)
        if _GRID_FORMS.intersection(names):
            for end in {"start", "goal"}.intersection(names):
                values[end] = _cell(values[end])
        return values

    def spelt_out(self, puzzle: Maze) -> dict[str, Any]:
        graph, names, data = puzzle.graph, puzzle.graph.names, super().spelt_out(puzzle)
        edges = zip(graph.tails, graph.heads, graph.types, graph.weights, strict=True)
        return {key: value for key, value in data.items() if key != "grid"} | {
            "start": names[puzzle.start_node],
            "goal": [names[node] for node in sorted(puzzle.goal_nodes)],
            "directed": puzzle.directed,
            "blocked": list(puzzle.blocked),
            "edges": [
                [names[tail], names[head], label, _number(weight, graph.scale)]
                for tail, head, label, weight in edges
            ],
        }

    def read(self, puzzle: Maze, answer: Any, conventions: Conventions) -> Solution:
        wording, is_grid = conventions.path, bool(_GRID_FORMS.intersection(conventions.forms))
        if isinstance(answer, dict):
            answer = answer.get("edges" if wording == "edges" else "nodes", answer)
        if wording == "moves" and is_grid and isinstance(answer, str | list):
            return _through(puzzle, _cells_passed(self.forms["start"](puzzle), as_letters(answer)))
        if isinstance(answer, str):
            answer = _words(answer, puzzle, is_grid, wording == "edges")
        if not isinstance(answer, list):
            raise Unreadable(f"expected a path, not {brief(answer)}")
        if wording == "edges":
            return _along_edges(puzzle, answer)
        start, goal = self.forms["start"](puzzle), self.forms["goal"](puzzle)
        if wording == "arcs":
            return _through(puzzle, _ends_of_arcs(answer, start, is_grid))
        names = [_name(item, is_grid) for item in answer]
        if start == goal and wording in ("no_start", "no_goal", "inner") and names in ([], [start]):
            return _through(puzzle, [start])
        before = [start] if wording in ("no_start", "inner") else []
        after = [goal] if wording in ("no_goal", "inner") else []
        return _through(puzzle, names[::-1] if wording == "reversed" else before + names + after)

    def probes(self, like: Maze, conventions: Conventions) -> list[Probe]:
        if _GRID_FORMS.intersection(conventions.forms):
            return [Probe(Maze(grid=rows.replace("/", "\n")), ok) for rows, ok in _GRIDS.items()]
        probes = []
        for least in (2, 3, 4):
            edges = _chain(like, least)
            end = len(edges) + 1
            probes.append(Probe(_probe(like, edges, end), True))
            probes.append(Probe(_probe(like, [*edges, (end + 1, end + 2, "A")], end + 2), False))
        return probes

    def fork(self, like: Maze, conventions: Conventions) -> Maze:
        if _GRID_FORMS.intersection(conventions.forms):
            return Maze(grid="S.\n.G")
        edges = _chain(like, 2)
        detour = [(1, 0, edges[0][2]), *((0, 3, label) for _, _, label in edges[1:2])]
        return _probe(like, edges + detour, len(edges) + 1)

    def refusal(self, puzzle: Maze, task: Task, conventions: Conventions) -> str | None:
        forms, has = set(conventions.forms), self.features(conventions)
        is_counting = task in ("unique", "count", "all")
        ends = {puzzle.start_node, *puzzle.goal_nodes}
        is_plain_grid = puzzle.grid and not (puzzle.blocked or puzzle.directed)
        gaps = {
            "it takes grids only": "grid" in has and not is_plain_grid,
            "it needs an S and a G": "grid" in has and "ends" not in has and puzzle.start,
            "it is not told the edges' types": "types" not in has
            and (terms_of(puzzle).orders or terms_of(puzzle).avoided),
            "it is not told the weights": "weights" not in has
            and task == "best"
            and set(puzzle.graph.weights) - {puzzle.graph.scale},
            "it takes one goal": "goals" not in has and len(puzzle.goal_nodes) > 1,
            "it takes an open start and goal": "puzzle" not in forms
            and ends & puzzle.blocked_nodes,
            "its paths do not tell parallel edges apart": "parallel" not in has
            and is_counting
            and has_twin_edges(puzzle),
        }
        return next((reason for reason, applies in gaps.items() if applies), None)

    def features(self, conventions: Conventions) -> frozenset[str]:
        forms = set(conventions.forms)
        is_whole = "puzzle" in forms
        offered = {
            "grid": forms & _GRID_FORMS,
            "ends": is_whole or {"start", "goal"} <= forms,
            "types": is_whole or "arcs" in forms,
            "weights": is_whole or forms & {"weighted", "adjacency"},
            "directed": is_whole,
            "blocked_ends": is_whole,
            "goals": is_whole and conventions.path not in ("no_goal", "inner"),
            "parallel": is_whole and conventions.path == "edges",
        }
        return frozenset(name for name, is_offered in offered.items() if is_offered)


def has_twin_edges(maze: Maze) -> bool:
    """Whether a path could take either of two parallel edges in the same step."""
    graph, order = maze.graph, terms_of(maze).automaton
    for node, exits in enumerate(graph.exits):
        if len({graph.across(edge, node) for edge in exits}) == len(exits):
            continue
        for state in range(len(order.table)):
            usable = [edge for edge in exits if order.step(state, graph.types[edge]) != DEAD]
            if len({graph.across(edge, node) for edge in usable}) < len(usable):
                return True
    return False


def _number(weight: int, scale: int) -> int | float:
    return weight / scale if weight % scale else weight // scale


def _words(text: str, maze: Maze, is_grid: bool, are_edges: bool) -> list[Any]:
    words = [word for word in re.split(r"(?:->|[\s,()\[\]])+", text) if word]
    if not (is_grid or are_edges):
        if words and not maze.graph.numbers.keys() & words:
            raise Unreadable(f"expected a path, not {brief(text)}")
        return words
    if not all(re.fullmatch(r"[0-9]{1,9}", word) for word in words):
        raise Unreadable(f"expected a path, not {brief(text)}")
    numbers = [int(word) for word in words]
    return numbers if are_edges else [numbers[at : at + 2] for at in range(0, len(numbers), 2)]


def _name(item: Any, is_grid: bool) -> str:
    match item:
        case [int(row), int(column)] if is_grid:
            return f"r{row + 1}c{column + 1}"
        case str() | int() if not is_grid:
            return str(item)
    raise Unreadable(f"expected {'a row and a column' if is_grid else 'a node'}, not {brief(item)}")


def _cell(name: str) -> tuple[int, ...]:
    return tuple(int(number) - 1 for number in re.findall(r"\d+", name))


def _cells_passed(start: str, letters: str) -> list[str]:
    (row, column), names = _cell(start), [start]
    for down, right in map(DIRECTIONS.__getitem__, letters):
        row, column = row + down, column + right
        names.append(_name([row, column], is_grid=True))
    return names


def _ends_of_arcs(arcs: list[Any], start: str, is_grid: bool) -> list[str]:
    names = [start]
    for arc in arcs:
        if not isinstance(arc, list) or len(arc) < 2:
            raise Unreadable(f"expected an arc, not {brief(arc)}")
        if _name(arc[0], is_grid) != names[-1]:
            raise Illegal(f"the arc {brief(arc)} does not start at {names[-1]}")
        names.append(_name(arc[1], is_grid))
    return names


def _along_edges(maze: Maze, edges: list[Any]) -> Solution:
    graph, node = maze.graph, maze.start_node
    if not all(type(edge) is int for edge in edges):
        raise Unreadable(f"expected the numbers of edges, not {brief(edges)}")
    for edge in edges:
        if edge not in graph.exits[node]:
            raise Illegal(f"edge {edge} does not lead away from {graph.names[node]}")
        node = graph.across(edge, node)
    return maze.solution(edges)


def _through(maze: Maze, names: list[str]) -> Solution:
    """The path through these nodes. Of parallel edges, it takes those that make it best."""
    graph = maze.graph
    if not names:
        raise Illegal("the path is empty; even one that goes nowhere has its start")
    if strangers := [name for name in names if name not in graph.numbers]:
        raise Illegal(f"the path visits {brief(strangers[0])}, which is no open place in the maze")
    choices = []
    for here, there in pairwise(graph.numbers[name] for name in names):
        if not (edges := [e for e in graph.exits[here] if graph.across(e, here) == there]):
            raise Illegal(f"no edge leads from {graph.names[here]} to {graph.names[there]}")
        choices.append(sorted(edges, key=graph.weights.__getitem__, reverse=maze.maximizes))
    if any(len(edges) > 1 for edges in choices):
        ways = islice(product(*_in_order(maze, choices)), _MOST_CHOICES)
        paths = ({"nodes": names, "edges": list(edges)} for edges in ways)
        if valid := [path for path in paths if not maze.violation(path)]:
            return (max if maze.maximizes else min)(valid, key=lambda p: maze.cost(p) or 0)
    return {"nodes": names, "edges": [edges[0] for edges in choices]}


def _in_order(maze: Maze, choices: list[list[int]]) -> list[list[int]]:
    """Each step's edges, less those whose type the order rules out at that step."""
    order, states, kept = terms_of(maze).automaton, {0}, []
    for edges in choices:
        after = {e: {order.step(s, maze.graph.types[e]) for s in states} - {DEAD} for e in edges}
        kept.append([edge for edge in edges if after[edge]])
        states = set().union(*after.values())
    return kept


def _probe(like: Maze, edges: list[tuple[int, int, str]], goal: int) -> Maze:
    rules = [rule for rule in like.rules if rule.name in _ORDER_RULES]
    return Maze.from_data({"start": 1, "goal": goal, "edges": edges, "rules": rules})


def _chain(like: Maze, least: int) -> list[tuple[int, int, str]]:
    """The edges of a corridor from node 1, whose types keep the maze's order."""
    types = _types_in_order(like, max(least, min(terms_of(like).min_length, 50)))
    return [(step + 1, step + 2, label) for step, label in enumerate(types)]


def _types_in_order(maze: Maze, least: int) -> list[str]:
    """The types of a path that keeps the maze's order, with at least this many edges if it can."""
    order = terms_of(maze).automaton
    palette = [*(name for name in order.columns if name is not None), "A"]
    words: dict[int, list[str]] = {0: []}
    best = ["A"] * least
    for length in range(1, least + len(order.table) + 1):
        steps = ((order.step(s, t), [*word, t]) for s, word in words.items() for t in palette)
        words = {state: word for state, word in steps if state != DEAD}
        if accepted := [word for state, word in words.items() if state in order.accepting]:
            best = accepted[0]
            if length >= least:
                break
    return best


DIALECT = MazeDialect()
