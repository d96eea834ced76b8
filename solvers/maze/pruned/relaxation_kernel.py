"""Finds a simple path by branch and bound, with cheapest walks as the relaxation.

A cheapest walk that never turns straight back may still have a node twice, as two vertices. A
simple path either avoids one of those vertices, or avoids all the node's others. So the search
branches on that and looks again, and spends no choice on the parts of the maze that give no
trouble.

Each choice is a *level*, counted from 1; `banned[vertex]` is the level that closed the vertex, or
0. A vertex that is closed for good has the level after the last. When no walk is left, the bans
that stood in its way name the levels to blame, and the search jumps back to the deepest of those.
Nodes that are often blamed are branched on first.

To save clearing arrays, each walk has a new STAMP, and marks what it has met with that.
"""

from __future__ import annotations

from typing import NamedTuple

from ...compiled.jit import kernel, subroutine
from .depth_first_kernel import FINISHED, FOUND, PAUSED
from .heap import int64, pop, push
from .product import FAR, Arcs, Array

TOO_DEEP = 3

# The entries of `BranchingState.numbers`. A solution leads from the vertex START to the arc END,
# costs at most CEILING, and does not cross the edge SHUT.
LEVEL, START, END, CEILING, SHUT, STAMP, NODES, FAILURES = range(8)

_NONE = -1


class BranchingState(NamedTuple):
    """The product, and where the search has got to."""

    arcs: Arcs
    entries: Arcs  # the arcs reversed, each with its number in place of its edge
    finals: Array
    weights: Array  # by arc
    node_behind: Array
    node_ahead: Array
    cost: Array
    earlier_arc: Array
    arc_stamp: Array
    states: int
    numbers: Array
    to_go: Array  # by vertex
    banned: Array
    spent_stamp: Array
    blame_stamp: Array
    walked_vertex: Array  # by node
    walked_stamp: Array
    trouble: Array
    chosen: Array  # by level: the vertex that it bans or keeps
    is_kept: Array
    blame: Array  # by level, a flag for each earlier level; row 0 is for the latest failure
    heap: Array  # scratch space
    obstacles: Array  # the banned vertices that the latest walk ran into
    pending: Array


@kernel
def branch_and_bound(at: BranchingState, work: int) -> int:
    """Search on. After FOUND, `earlier_arc` leads back from END."""
    numbers = at.numbers
    while work > 0:
        numbers[NODES] += 1
        numbers[STAMP] += 1
        end, obstacles, spent = _cheapest_walk(at)
        work -= spent
        if end == _NONE:
            numbers[FAILURES] += 1
            _find_blame(at, obstacles)
            if not _jump_back(at):
                return FINISHED
            continue
        if numbers[LEVEL] + 1 == len(at.chosen):
            return TOO_DEEP
        if not _branch(at, end):
            numbers[END] = end
            return FOUND
    return PAUSED


@subroutine
def _cheapest_walk(at: BranchingState) -> tuple[int, int, int]:
    """A* over arcs. Gives the walk's last arc, how many obstacles it met, and the work done.

    The first walk to reach a vertex leaves it in every way but straight back. That way is left to
    the first walk that comes from another node, and then the vertex is spent.
    """
    stamp, arcs, heap = at.numbers[STAMP], at.arcs, at.heap
    obstacles, work, size = 0, 1, int64(0)
    here, entry, behind, cost = at.numbers[START], int64(_NONE), int64(_NONE), int64(0)
    while True:
        at.spent_stamp[here] = stamp
        for arc in range(arcs.first[here], arcs.first[here + 1]):
            work += 1
            if at.arc_stamp[arc] == stamp or arcs.edge[arc] == at.numbers[SHUT]:
                continue
            if at.node_ahead[arc] == behind:
                at.spent_stamp[here] = 0
                continue
            at.arc_stamp[arc], at.earlier_arc[arc] = stamp, entry
            at.cost[arc], to_go = cost + at.weights[arc], at.to_go[arcs.head[arc]]
            size = push(heap, size, at.cost[arc] + to_go, to_go, arc)
        while True:
            if size == 0 or heap[0, 0] > at.numbers[CEILING]:
                return _NONE, obstacles, work
            entry = heap[0, 2]
            size = pop(heap, size)
            here, cost = arcs.head[entry], at.cost[entry]
            if at.banned[here]:
                at.obstacles[obstacles] = here
                obstacles += 1
            elif at.spent_stamp[here] != stamp:
                break
        if arcs.first[here] == arcs.first[here + 1]:  # only goals have no arcs
            return entry, obstacles, work
        behind = at.node_behind[entry]


@subroutine
def _branch(at: BranchingState, arc: int) -> bool:
    """Ban a vertex at the most troublesome node that the walk has twice. False if it has none.

    A walk comes to one vertex twice only to go back the way it came, so it repeats an earlier node
    too, and the earliest such is two different vertices.
    """
    stamp, worst, most = at.numbers[STAMP], _NONE, -1.0
    while arc != _NONE:
        node, vertex = at.node_ahead[arc], at.arcs.head[arc]
        is_repeat = at.walked_stamp[node] == stamp and at.walked_vertex[node] != vertex
        if is_repeat and at.trouble[node] >= most:
            worst, most = at.walked_vertex[node], at.trouble[node]
        at.walked_stamp[node], at.walked_vertex[node] = stamp, vertex
        arc = at.earlier_arc[arc]
    if worst == _NONE:
        return False
    at.numbers[LEVEL] += 1
    level = at.numbers[LEVEL]
    at.chosen[level], at.is_kept[level], at.banned[worst] = worst, False, level
    return True


@subroutine
def _find_blame(at: BranchingState, obstacles: int) -> None:
    """Blame the obstacles' levels. With no ceiling, only those that lie on a way to a goal."""
    for level in range(at.numbers[LEVEL] + 1):
        at.blame[0, level] = False
    if at.numbers[CEILING] < FAR - 1:
        for index in range(obstacles):
            at.blame[0, at.banned[at.obstacles[index]]] = True
        return
    stamp, size = at.numbers[STAMP], 0
    for vertex in at.finals:
        at.pending[size] = vertex
        size += 1
    while size:
        size -= 1
        vertex = at.pending[size]
        for entry in range(at.entries.first[vertex], at.entries.first[vertex + 1]):
            earlier = at.entries.head[entry]
            if at.arc_stamp[at.entries.edge[entry]] == stamp:
                at.blame[0, at.banned[vertex]] = True
            elif at.blame_stamp[earlier] != stamp:
                at.blame_stamp[earlier] = stamp
                at.pending[size] = earlier
                size += 1


@subroutine
def _jump_back(at: BranchingState) -> bool:
    """Take the other branch of the deepest level to blame that has one. False if none has."""
    for level in range(at.numbers[LEVEL], 0, -1):
        chosen = at.chosen[level]
        node = chosen // at.states
        copies = range(node * at.states, (node + 1) * at.states)
        for vertex in copies:
            if at.banned[vertex] == level:
                at.banned[vertex] = 0
        if not at.blame[0, level]:
            continue
        at.trouble[node] += 1
        if at.is_kept[level]:
            for earlier in range(1, level):
                at.blame[0, earlier] |= at.blame[level, earlier]
            continue
        for earlier in range(1, level):
            at.blame[level, earlier] = at.blame[0, earlier]
        for vertex in copies:
            if vertex != chosen and not at.banned[vertex]:
                at.banned[vertex] = level
        at.is_kept[level], at.numbers[LEVEL] = True, level
        return True
    return False
