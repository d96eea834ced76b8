"""Mazes as outside solvers take and answer them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice, pairwise, product
from typing import Any, ClassVar, get_args

from ...models.core.dfa import DEAD
from ...models.directions import DIRECTIONS
from ...models.errors import brief
from ...models.maze import Maze
from ...models.maze.rules import terms_of
from ...models.problem import Solution, Task
from ..outside.callers import Caller
from ..outside.conventions import Conventions, PathForm
from ..outside.dialects.dialect import Dialect, Illegal, Probe, Unreadable
from ..outside.dialects.directions import as_letters
from ..references import reference_result
from ..result import Result
from .forms import (
    GRAPH_FORMS,
    GRID_FORMS,
    TEXT_FORMS,
    is_grid,
    marks_ends,
    names_ends,
    plain_weight,
)
from .lattice import cell_of, ends_of, grid_maze, has_steps, name_of, rows_of
from .probes import graph_fork, graph_probes, grid_probes
from .trails import marked_cells, marked_path

_MOST_CHOICES = 512
_ENDS = ("start,goal", "start_row,start_column,goal_row,goal_column")
_MARKS = (None, "01", "10", "#.AB", "#.", "# AB", "#.SE", "# SE", "# SG", "# ", "#.ST", "#.SF")
_MARKS += ("10SE", "10SG", "X.SE", "# OX", "% P.")
_TRAILS = "102*oO+xXP.@3"
_PAIR = re.compile(r"[(\[] *([0-9]{1,9}) *, *([0-9]{1,9}) *[)\]]")


class MazeDialect(Dialect[Maze]):
    forms: ClassVar = GRAPH_FORMS | GRID_FORMS
    signatures = (
        *(f"{form},start,goal" for form in ("arcs", "graph", "weighted", "pairs", "grid", "lines")),
        *("puzzle", "lines", "chars", "text", "grid", "mask", "file", "array"),
        *(f"{form},start,goal" for form in ("adjacency", "mask", "chars", "array", "mask_array")),
        *(f"start,goal,{form}" for form in ("graph", "weighted", "grid", "mask", "chars")),
        *(
            f"{form},{more}"
            for more in (_ENDS[1], "size", "height,width")
            for form in ("grid", "mask")
        ),
        *("height,width,grid", "height,width,mask", "chars,start", "lines,start"),
    )
    inputs = ("puzzle", "text", "shape,text", "shape,spaced", "size,text", "size,spaced", "spaced")
    inputs += ("shape,spaced,ends", "width_height,text", "1,shape,text")
    flags = ("marks", "axes", "steps", "diagonal", "path", "trail", "length")
    wordings: ClassVar = {"path": [each for each in get_args(PathForm) if each != "marked"]}

    def truth(self, puzzle: Maze, task: Task) -> Result:
        return reference_result(puzzle, task, ("dijkstra", "dfs", "cpsat"))

    def form(self, name: str, puzzle: Maze, conventions: Conventions) -> Any:
        is_cell = name in ("start", "goal") and is_grid(conventions)
        return super().form(f"{name}_cell" if is_cell else name, puzzle, conventions)

    def likely_takes(self, like: Maze, caller: Caller, declared: Conventions) -> Sequence[str]:
        takes = super().likely_takes(like, caller, declared)
        if declared.returns == "bound" and not caller.is_program:
            takes = ["start_cell,goal_cell", _ENDS[1], *takes]
        wants_grid = (
            declared.marks or declared.steps or declared.assumptions & {"corners", "square"}
        )
        return [each for each in takes if not wants_grid or is_grid(Conventions(takes=each))]

    def questions(self, conventions: Conventions) -> Mapping[str, Sequence[Any]]:
        if not is_grid(conventions):
            return {}
        is_text = not TEXT_FORMS.keys().isdisjoint(conventions.forms)
        questions = {"marks": _MARKS if is_text else [None], "axes": (None, "x_y")}
        if conventions.returns == "bound":  # which says nothing of the steps that it has in mind
            return questions
        return questions | {"steps": (None, "eight_clear", "eight"), "diagonal": (None, 1.414214)}

    def completed(self, conventions: Conventions) -> Conventions | None:
        if not is_grid(conventions):
            return conventions
        if conventions.diagonal and conventions.steps not in ("eight", "eight_clear"):
            return None
        if "size" in conventions.forms:
            conventions = conventions.assuming("square")
        is_told = names_ends(conventions) or marks_ends(conventions)
        return conventions if is_told else conventions.assuming("corners")

    def readings(self, conventions: Conventions) -> Iterable[Conventions]:
        if conventions.returns == "cost":
            return conventions.variations({"length": (None, "nodes")})
        plain = [] if conventions.path == "marked" else list(super().readings(conventions))
        may_mark = conventions.path in (None, "marked") and conventions.returns in (
            None,
            "solution",
        )
        if not (may_mark and is_grid(conventions)):
            return plain or [conventions]
        return [*plain, *replace(conventions, path="marked").variations({"trail": _TRAILS})]

    def probe_key(self, conventions: Conventions) -> object:
        facts = ("steps", "diagonal", "assume", "returns")
        return is_grid(conventions), *(getattr(conventions, name) for name in facts)

    def spelt_out(self, puzzle: Maze) -> dict[str, Any]:
        graph, names, data = puzzle.graph, puzzle.graph.names, super().spelt_out(puzzle)
        edges = zip(graph.tails, graph.heads, graph.types, graph.weights, strict=True)
        return {key: value for key, value in data.items() if key != "grid"} | {
            "start": names[puzzle.start_node],
            "goal": [names[node] for node in sorted(puzzle.goal_nodes)],
            "directed": puzzle.directed,
            "blocked": list(puzzle.blocked),
            "edges": [
                [names[tail], names[head], label, plain_weight(weight, graph.scale)]
                for tail, head, label, weight in edges
            ],
        }

    def read(self, puzzle: Maze, answer: Any, conventions: Conventions) -> Solution:
        wording, on_grid, names = conventions.path, is_grid(conventions), puzzle.graph.names
        start, goal = names[puzzle.start_node], names[min(puzzle.goal_nodes)]
        if isinstance(answer, dict):
            answer = answer.get("edges" if wording == "edges" else "nodes", answer)
        if wording == "marked" and on_grid:
            return _through(puzzle, marked_path(puzzle, answer, conventions))
        if wording == "moves" and on_grid and isinstance(answer, str | list):
            return _through(puzzle, _cells_passed(start, as_letters(answer)))
        if isinstance(answer, str):
            answer = _words(answer, puzzle, on_grid, wording == "edges")
        if not isinstance(answer, list):
            raise Unreadable(f"expected a path, not {brief(answer)}")
        if wording == "edges":
            return _along_edges(puzzle, answer)
        if wording == "arcs":
            return _through(puzzle, _ends_of_arcs(answer, start, conventions))
        names = [_name(item, conventions) for item in answer]
        if start == goal and wording in ("no_start", "no_goal", "inner") and names in ([], [start]):
            return _through(puzzle, [start])
        before = [start] if wording in ("no_start", "inner") else []
        after = [goal] if wording in ("no_goal", "inner") else []
        return _through(puzzle, names[::-1] if wording == "reversed" else before + names + after)

    def is_sentinel(self, puzzle: Maze, answer: Any, conventions: Conventions) -> bool:
        if conventions.path != "marked" or conventions.unsolvable_as not in ("blank", "unchanged"):
            return super().is_sentinel(puzzle, answer, conventions)
        try:
            return len(marked_cells(puzzle, answer, conventions)) < 2 or any(
                answer == self.form(name, puzzle, conventions) for name in conventions.forms
            )
        except Unreadable:
            return False

    def probes(self, like: Maze, conventions: Conventions) -> list[Probe]:
        return grid_probes(conventions) if is_grid(conventions) else graph_probes(like)

    def fork(self, like: Maze, conventions: Conventions) -> Maze:
        return grid_maze(["S.", ".G"], conventions) if is_grid(conventions) else graph_fork(like)

    def refusal(self, puzzle: Maze, task: Task, conventions: Conventions) -> str | None:
        forms, has = set(conventions.forms), self.features(conventions)
        is_counting = task in ("unique", "count", "all")
        ends = {puzzle.start_node, *puzzle.goal_nodes}
        if is_grid(conventions) and (cause := _grid_refusal(puzzle, conventions)):
            return cause
        gaps = {
            "it is not told the edges' types": "types" not in has
            and (terms_of(puzzle).orders or terms_of(puzzle).avoided),
            "it is not told the weights": "weights" not in has
            and task == "best"
            and "grid" not in has
            and set(puzzle.graph.weights) - {puzzle.graph.scale},
            "it takes whole weights only": "whole" in conventions.assumptions
            and puzzle.graph.scale > 1,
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
            "grid": is_grid(conventions),
            "ends": names_ends(conventions),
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


def _grid_refusal(maze: Maze, conventions: Conventions) -> str | None:
    if not has_steps(maze, conventions):
        return f"it takes only grids, with --steps {conventions.steps or 'four'}"
    rows, assumed = rows_of(maze), conventions.assumptions
    if "square" in assumed and len(rows) != len(rows[0]):
        return "it takes square grids only"
    if "corners" in assumed:
        is_across = ends_of(maze) == ((0, 0), (len(rows) - 1, len(rows[0]) - 1))
        return None if is_across else "it goes from the top left to the bottom right only"
    is_marked = {"S", "G"} <= set("".join(rows))
    return None if is_marked or not marks_ends(conventions) else "it needs an S and a G"


def _words(text: str, maze: Maze, is_grid: bool, are_edges: bool) -> list[Any]:
    if is_grid and (pairs := _PAIR.findall(text)):
        return [[int(number) for number in pair] for pair in pairs]
    words = [word for word in re.split(r"(?:->|[\s,()\[\]])+", text) if word]
    if not (is_grid or are_edges):
        if words and not maze.graph.numbers.keys() & words:
            raise Unreadable(f"expected a path, not {brief(text)}")
        return words
    if not all(re.fullmatch(r"[0-9]{1,9}", word) for word in words):
        raise Unreadable(f"expected a path, not {brief(text)}")
    numbers = [int(word) for word in words]
    return numbers if are_edges else [numbers[at : at + 2] for at in range(0, len(numbers), 2)]


def _name(item: Any, conventions: Conventions) -> str:
    on_grid = is_grid(conventions)
    match item:
        case [int(), int()] if on_grid:
            return name_of(item[::-1] if conventions.axes == "x_y" else item)
        case str() | int() if not on_grid:
            return str(item)
    raise Unreadable(f"expected {'a row and a column' if on_grid else 'a node'}, not {brief(item)}")


def _cells_passed(start: str, letters: str) -> list[str]:
    (row, column), names = cell_of(start), [start]
    for down, right in map(DIRECTIONS.__getitem__, letters):
        row, column = row + down, column + right
        names.append(name_of((row, column)))
    return names


def _ends_of_arcs(arcs: list[Any], start: str, conventions: Conventions) -> list[str]:
    names = [start]
    for arc in arcs:
        if not isinstance(arc, list) or len(arc) < 2:
            raise Unreadable(f"expected an arc, not {brief(arc)}")
        if _name(arc[0], conventions) != names[-1]:
            raise Illegal(f"the arc {brief(arc)} does not start at {names[-1]}")
        names.append(_name(arc[1], conventions))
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


DIALECT = MazeDialect()
