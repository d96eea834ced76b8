"""Remarks for the user whose answer is right, but perhaps not to the question that they meant."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ..models.maze import Maze
from ..models.puzzle import Puzzle
from ..models.sliding import Sliding
from ..models.sliding.sign import SignTest, sign_test
from ..solvers import Result
from .output import complain


def advise(puzzle: Puzzle, result: Result) -> None:
    if result.solutions and (alphabet := puzzle.meta.get("alphabet")):
        complain(f"hint: {puzzle.name}: the answer counts from 1, where the file has {alphabet}")
    if result.status == "unsolvable" and puzzle.kind in _WHEN_UNSOLVABLE:
        for remark in _WHEN_UNSOLVABLE[puzzle.kind](puzzle):
            complain(f"hint: {puzzle.name}: {remark}")


def _other_goal(puzzle: Sliding) -> Iterator[str]:
    if puzzle.goal != "standard" or puzzle.variant.fixed:
        return
    own, other = sign_test(puzzle), sign_test(puzzle.replace(goal="blank_first"))
    if isinstance(own, SignTest) and isinstance(other, SignTest) and own.passes < other.passes:
        yield "this board can reach the goal that has the blank first; try --goal blank_first"


def _likely_slips(maze: Maze) -> Iterator[str]:
    linked = {*maze.graph.tails, *maze.graph.heads}
    for node in sorted({maze.start_node, *maze.goal_nodes} - linked)[:10]:
        yield f"the node {maze.graph.names[node]!r} is on no edge"
    named = {name for name in maze.terms.automaton.columns if name is not None}
    found = {name for name in maze.graph.types if name is not None}
    if named and found and named.isdisjoint(found):
        types = ", ".join(sorted(found)[:10])
        yield f"no edge has a type that the rules name; the edges' types are {types}"


_WHEN_UNSOLVABLE: dict[str, Callable[[Any], Iterator[str]]] = {
    "sliding": _other_goal,
    "maze": _likely_slips,
}
