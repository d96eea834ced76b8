"""Turns a maze and its rules into the graph whose paths are counted."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from ....models.core.checkpoints import watching
from ....models.core.dfa import DEAD
from ....models.maze.rules import terms_of
from .graph import GOAL, PLAIN, START, Link, ReducedGraph, Tick, arriving, leaving, ticking

if TYPE_CHECKING:
    from ....models.maze import Maze

# A node of the maze, and the state that the order's automaton is in there.
Vertex = tuple[int, int]


def standing_still_solves(maze: Maze) -> bool:
    """Whether the path with no edges is allowed, which is the only one if the start is a goal."""
    terms = terms_of(maze)
    return (
        maze.start_node in maze.goal_nodes - maze.blocked_nodes
        and 0 in terms.automaton.accepting
        and terms.min_length == 0
        and terms.waypoints <= {maze.start_node}
    )


def graph_of(maze: Maze, tick: Tick) -> ReducedGraph:
    """The reduced graph of the paths that have edges. All the goals become one node."""
    terms, edges = terms_of(maze), maze.graph
    if maze.start_node in maze.goal_nodes | maze.blocked_nodes:
        return ReducedGraph(())
    # A path ends at the first goal that it reaches, so it visits just one.
    goals = terms.waypoints & maze.goal_nodes
    if len(goals) > 1:
        return ReducedGraph(())
    renamed = {maze.start_node: START} | dict.fromkeys(maze.goal_nodes, GOAL)
    numbers = [renamed.get(node, node + 2) for node in range(len(edges.names))]
    is_plain = not edges.directed and len(terms.automaton.table) == 1

    ways: dict[int, set[tuple[int, int]]] = defaultdict(set)
    for edge, (tail, before), (head, after) in _useful_moves(maze, goals or maze.goal_nodes, tick):
        at_tail = PLAIN if is_plain or numbers[tail] == START else leaving(before)
        at_head = PLAIN if is_plain or numbers[head] == GOAL else arriving(after)
        ways[edge].add((at_tail, at_head) if tail == edges.tails[edge] else (at_head, at_tail))
    links = tuple(
        Link((numbers[edges.tails[edge]], numbers[edges.heads[edge]]), tuple(sorted(ways[edge])))
        for edge in ticking(sorted(ways), tick)
    )
    required = frozenset(numbers[node] for node in terms.waypoints)
    return ReducedGraph(links, required, terms.min_length, terms.max_length).reduced(tick)


def _useful_moves(
    maze: Maze, goals: Iterable[int], tick: Tick
) -> Iterator[tuple[int, Vertex, Vertex]]:
    """The crossings of edges that some walk to these goals, within the length limit, makes."""
    terms = terms_of(maze)
    limit = math.inf if terms.max_length is None else terms.max_length
    sources: dict[Vertex, list[tuple[int, Vertex]]] = defaultdict(list)

    def onward(here: Vertex) -> Iterator[Vertex]:
        for edge, there in _moves(maze, here):
            sources[there].append((edge, here))
            yield there

    def backward(there: Vertex) -> Iterator[Vertex]:
        return (here for _, here in sources[there])

    with watching(tick):  # the first move builds the graph's lists of exits
        behind = _hops([(maze.start_node, 0)], onward, limit, tick)
    accepted = [(goal, state) for goal in goals for state in terms.automaton.accepting]
    for there, ahead in ticking(_hops(accepted, backward, limit, tick).items(), tick):
        for edge, here in sources[there]:
            if behind[here] + 1 + ahead <= limit:
                yield edge, here, there


def _moves(maze: Maze, here: Vertex) -> Iterator[tuple[int, Vertex]]:
    (node, state), graph, order = here, maze.graph, terms_of(maze).automaton
    if node in maze.goal_nodes:
        return
    for edge in graph.exits[node]:
        other = graph.across(edge, node)
        after = order.step(state, graph.types[edge])
        if (
            after != DEAD
            and other not in (node, maze.start_node)
            and other not in maze.blocked_nodes
        ):
            yield edge, (other, after)


def _hops(
    firsts: list[Vertex],
    nexts: Callable[[Vertex], Iterable[Vertex]],
    limit: float,
    tick: Tick,
) -> dict[Vertex, int]:
    hops, pending = dict.fromkeys(firsts, 0), deque(firsts)
    while pending and hops[here := pending.popleft()] < limit:
        tick()
        for there in nexts(here):
            if there not in hops:
                hops[there] = hops[here] + 1
                pending.append(there)
    return hops
