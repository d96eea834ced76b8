"""A maze's places are its nodes and edges, each 1 if the path uses it and 0 if not.

Its clues are its rules and its blocked nodes.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from ...models.maze import Maze
from ...models.maze.rules import terms_of
from ...models.problem import Solution
from ...models.rules import Rule
from ...solvers.run import Run
from ..analyse.analysis import Change
from ..analyse.candidates import Tally
from ..analyse.clues import Clue, rule_change, rule_clues
from ..analyse.space import Space
from ..explain import Explanation
from ..explain.conflicts import among_rules
from .detours import Detours

# These say what a path is, and which is best.
_SETTINGS = ("path", "longest")


def marks(maze: Maze, solution: Solution) -> dict[str, Any]:
    nodes, edges = set(solution["nodes"]), set(solution["edges"])
    return {
        "nodes": {name: int(name in nodes) for name in maze.graph.names},
        "edges": [int(edge in edges) for edge in range(len(maze.graph.tails))],
    }


def spaces(maze: Maze, run: Run) -> Iterator[Space]:
    """The walks that settle `unique` are long enough to take in any one more node or edge."""
    for draft in maze._drafts("unique", maze.encodings[0]):
        model, path = draft.model, draft.model["path"]
        nodes = {name: model.variable_for(path.visits(name)).index for name in maze.graph.names}
        crossings = map(path.crosses, range(len(maze.graph.tails)))
        edges = [model.variable_for(times >= 1).index for times in crossings]
        layout = {"nodes": nodes, "edges": edges}
        yield Space(model.freeze(), draft.decode, layout, is_last=draft.beyond is None)


def shortcuts(maze: Maze, tally: Tally) -> Iterator[None]:
    """Plain graph search settles a maze with no rules, and much of any other."""
    detours, graph, nodes = Detours(maze), maze.graph, len(maze.graph.names)
    is_simple = terms_of(maze).path == "simple"

    def note(place: int, value: int, edges: list[int] | None) -> None:
        if edges is not None:
            tally.offer(maze.solution(edges))
        elif is_simple or value == 0:  # a walk may go where no simple path can
            tally.refute(place, value)

    entered = {maze.start_node}
    for edge, ends in enumerate(zip(graph.tails, graph.heads, strict=True)):
        if tally.is_open(nodes + edge, 1):
            note(nodes + edge, 1, detours.through(edge))
        if tally.is_possible(nodes + edge, 1):
            entered.update(ends)
        if tally.is_open(nodes + edge, 0):
            note(nodes + edge, 0, detours.avoiding(edge=edge))
        yield
    for node in range(nodes):
        if node not in entered:
            tally.refute(node, 1)
        if tally.is_open(node, 0):
            note(node, 0, detours.avoiding(node=node))
        yield


def conflict(maze: Maze, told: Explanation, run: Run) -> None:
    told.narrow(among_rules(maze, _SETTINGS, run))


def clues(maze: Maze) -> Iterator[Clue]:
    for node in dict.fromkeys(maze.blocked):
        without = partial(maze.replace, blocked=[each for each in maze.blocked if each != node])
        entered = partial(without, rules=[*maze.rules, Rule("visit", [node])])
        yield Clue(f"blocked: {node}", without, only_restricts=True, broken=entered)
    for rule, clue in zip(maze.rules, rule_clues(maze), strict=True):
        if rule.name not in _SETTINGS:
            yield replace(clue, only_restricts=True, broken=_too_long(maze, rule))


def _too_long(maze: Maze, limit: Rule) -> partial[Maze] | None:
    """Without its `max_length`, a maze may have endless walks, which cannot be counted."""
    if limit.name != "max_length" or sum(rule.name == limit.name for rule in maze.rules) > 1:
        return None
    least = [int(rule.value) for rule in maze.rules if rule.name == "min_length"]
    others = [rule for rule in maze.rules if rule.name not in ("min_length", "max_length")]
    longer = Rule("min_length", max([int(limit.value) + 1, *least]))
    return partial(maze.replace, rules=[*others, longer])


def additions(maze: Maze, kept: Solution, rival: Solution) -> Iterator[Change]:
    ours = dict.fromkeys(kept["nodes"])
    theirs = {node: index for index, node in enumerate(dict.fromkeys(rival["nodes"]))}
    yield from (Change(f"blocked: {n}", ("blocked",), n) for n in theirs if n not in ours)
    yield from (rule_change(Rule("visit", [node])) for node in ours if node not in theirs)
    for key, door in pairwise(node for node in ours if node in theirs):
        if theirs[key] > theirs[door]:
            yield rule_change(Rule("before", [key, door]))
    yield rule_change(Rule("max_length", len(kept["edges"])))
    types = [maze.graph.types[edge] for edge in kept["edges"]]
    yield rule_change(Rule("require", f"types == {types!r}"))
