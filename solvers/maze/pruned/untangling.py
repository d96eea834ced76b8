"""Finds a simple path by untangling cheapest walks.

A cheapest walk through the product never has a stop twice, but it may have a node twice, as two
stops. A simple path either avoids the first of those stops, or avoids all the node's others. So the
search branches on that and looks again, and spends no choice on the parts that give no trouble.

Each choice is a *level*, counted from 1; `banned[stop]` is the level that closed the stop, or 0.
When no walk is left, the bans that stood in its way name the levels to blame, and the search jumps
back to the deepest of those. Nodes that are often blamed are untangled first.
"""

from __future__ import annotations

from typing import NamedTuple

from ...compiled.jit import kernel, subroutine
from .descent import FINISHED, FOUND, PAUSED
from .heap import pop, push
from .product import FAR, Arcs, Array

TOO_DEEP = 3

# The entries of `Tangle.numbers`. A solution costs at most CEILING, and ends at the stop END.
LEVEL, CEILING, END, STAMP, NODES, FAILURES = range(6)

_NO_STOP = -1


class Tangle(NamedTuple):
    arcs: Arcs
    entries: Arcs
    finals: Array
    weights: Array  # by edge
    states: int
    start: int
    numbers: Array
    to_go: Array  # by stop
    banned: Array
    cost: Array  # these two hold for stops with the latest walk's `stamp`
    entered_by: Array
    stamp: Array
    walked_stop: Array  # by node; holds for nodes with the latest `walked_stamp`
    walked_stamp: Array
    trouble: Array
    chosen: Array  # by level: the stop that it bans or keeps
    is_kept: Array
    blame: Array  # by level, a flag for each earlier level; row 0 is for the latest failure
    heap: Array
    obstacles: Array  # the banned stops that the latest walk ran into
    pending: Array


@kernel
def untangle(at: Tangle, work: int) -> int:
    """Search on. After FOUND, `entered_by` leads back from END."""
    numbers = at.numbers
    while work > 0:
        numbers[NODES] += 1
        numbers[STAMP] += 2
        end, obstacles, spent = _cheapest_walk(at)
        work -= spent
        if end == _NO_STOP:
            numbers[FAILURES] += 1
            _find_blame(at, obstacles)
            if not _jump_back(at):
                return FINISHED
            continue
        stop, level = _worst_repeat(at, end), numbers[LEVEL] + 1
        if stop == _NO_STOP:
            numbers[END] = end
            return FOUND
        if level == len(at.chosen):
            return TOO_DEEP
        numbers[LEVEL] = level
        at.chosen[level], at.is_kept[level], at.banned[stop] = stop, False, level
    return PAUSED


@subroutine
def _cheapest_walk(at: Tangle) -> tuple[int, int, int]:
    """A*. Gives the walk's last stop, how many obstacles it met, and the work done."""
    stamp, arcs, heap = at.numbers[STAMP], at.arcs, at.heap
    obstacles, work = 0, 1
    at.stamp[at.start], at.cost[at.start] = stamp, 0
    size = push(heap, obstacles, at.to_go[at.start], at.to_go[at.start], at.start)
    while size and heap[0, 0] <= at.numbers[CEILING]:
        estimate, here = heap[0, 0], heap[0, 2]
        size = pop(heap, size)
        if estimate > at.cost[here] + at.to_go[here]:
            continue
        if at.banned[here]:
            at.obstacles[obstacles] = here
            obstacles += 1
            continue
        if arcs.first[here] == arcs.first[here + 1]:  # only goals have no arcs
            return here, obstacles, work
        for arc in range(arcs.first[here], arcs.first[here + 1]):
            work += 1
            stop, cost = arcs.head[arc], at.cost[here] + at.weights[arcs.edge[arc]]
            if at.stamp[stop] != stamp or cost < at.cost[stop]:
                at.stamp[stop], at.cost[stop], at.entered_by[stop] = stamp, cost, arc
                size = push(heap, size, cost + at.to_go[stop], at.to_go[stop], stop)
    return _NO_STOP, obstacles, work


@subroutine
def _worst_repeat(at: Tangle, stop: int) -> int:
    """A stop at the most troublesome node that the walk has twice."""
    stamp, worst, most = at.numbers[STAMP], _NO_STOP, -1.0
    while stop != at.start:
        node = stop // at.states
        if at.walked_stamp[node] == stamp and at.trouble[node] >= most:
            worst, most = at.walked_stop[node], at.trouble[node]
        at.walked_stamp[node], at.walked_stop[node] = stamp, stop
        stop = at.arcs.tail[at.entered_by[stop]]
    return worst


@subroutine
def _find_blame(at: Tangle, obstacles: int) -> None:
    """Blame the obstacles' levels. With no ceiling, only those that lie on a way to a goal."""
    for level in range(at.numbers[LEVEL] + 1):
        at.blame[0, level] = False
    if at.numbers[CEILING] < FAR - 1:
        for index in range(obstacles):
            at.blame[0, at.banned[at.obstacles[index]]] = True
        return
    reached, size = at.numbers[STAMP], 0
    for stop in at.finals:
        at.pending[size] = stop
        size += 1
    while size:
        size -= 1
        stop = at.pending[size]
        if at.stamp[stop] == reached:  # coming from a goal, the first of these is an obstacle
            at.blame[0, at.banned[stop]] = True
        elif at.stamp[stop] != reached + 1:
            at.stamp[stop] = reached + 1
            for arc in range(at.entries.first[stop], at.entries.first[stop + 1]):
                at.pending[size] = at.entries.head[arc]
                size += 1


@subroutine
def _jump_back(at: Tangle) -> bool:
    """Take the other branch of the deepest level to blame that has one. False if none has."""
    for level in range(at.numbers[LEVEL], 0, -1):
        chosen = at.chosen[level]
        node = chosen // at.states
        copies = range(node * at.states, (node + 1) * at.states)
        for stop in copies:
            if at.banned[stop] == level:
                at.banned[stop] = 0
        if not at.blame[0, level]:
            continue
        at.trouble[node] += 1
        if at.is_kept[level]:
            for earlier in range(1, level):
                at.blame[0, earlier] |= at.blame[level, earlier]
            continue
        for earlier in range(1, level):
            at.blame[level, earlier] = at.blame[0, earlier]
        for stop in copies:
            if stop != chosen and not at.banned[stop]:
                at.banned[stop] = level
        at.is_kept[level], at.numbers[LEVEL] = True, level
        return True
    return False
