"""Depth-first search over the product, for every rule and task.

Crossing an arc takes a *token*, which no later arc may take: the node ahead on a simple path, the
edge on a trail. On a walk tokens are never used up. The path is a stack: at each depth, `vertices`
has the vertex reached, `costs` the cost so far, and `next_arc` the arc to try next. The arc before
that one leads to the next depth.

Distances from the empty maze cut off what cannot end within the limits. Whether the path has walled
itself in costs more to ask than most steps do, so it is asked only while no solutions turn up.
"""

from __future__ import annotations

from typing import NamedTuple

from ...compiled.jit import kernel, subroutine
from .product import FAR, Array

FINISHED, FOUND, PAUSED = range(3)
SLICE = 1_000_000  # the work, in arcs, between two looks at the clock

# The entries of `SearchStack.numbers`. A solution costs from FLOOR to CEILING, and OVERFLOW is the
# least bound that CEILING has cut off. BARREN counts the steps since the last solution.
DEPTH, FLOOR, CEILING, OVERFLOW, MISSING, BARREN, COUNT, NODES, STAMP = range(9)

_PATIENCE = 48


class SearchSpace(NamedTuple):
    """What stays the same during a search."""

    first: Array  # by vertex
    node: Array
    steps_to_go: Array
    cost_to_go: Array
    head: Array  # by arc
    token: Array
    weight: Array
    heaviest: Array  # by token: the most that taking it can add to the cost
    is_waypoint: Array  # by node
    first_key: Array  # by node, into `keys`
    keys: Array
    guides: Array  # some of the waypoints, and for each the cost to go by way of it
    cost_via_guide: Array
    has_marks: bool
    uses_tokens: bool
    min_length: int
    max_length: int
    heaviest_edge: int


class SearchStack(NamedTuple):
    """Where a search has got to."""

    numbers: Array
    vertices: Array  # by depth
    costs: Array
    next_arc: Array
    taken: Array  # by token
    visits: Array  # by node
    pending: Array  # the flood's stack, and the stamp of the last flood to meet each thing
    vertex_stamp: Array
    node_stamp: Array
    token_stamp: Array


@kernel
def search_depth_first(space: SearchSpace, at: SearchStack, work: int, only_count: bool) -> int:
    """Search on. After FOUND, the path is the stack up to DEPTH."""
    return _search_depth_first(space, at, work, only_count)  # a subroutine counts no references


@subroutine
def _search_depth_first(space: SearchSpace, at: SearchStack, work: int, only_count: bool) -> int:
    numbers = at.numbers
    depth, barren, nodes, outcome = numbers[DEPTH], numbers[BARREN], 0, PAUSED
    while work > 0:
        work -= 1
        arc = at.next_arc[depth]
        if arc == space.first[at.vertices[depth] + 1]:
            if depth == 0:
                outcome = FINISHED
                break
            depth -= 1
            _undo(space, at, at.next_arc[depth] - 1)
            end = space.first[at.vertices[depth] + 1]
            if barren > _PATIENCE and _has_free_arc(space, at, at.next_arc[depth], end):
                is_open, flooded = _flood(space, at, depth)
                work -= flooded
                if not is_open:
                    at.next_arc[depth] = end
            continue
        at.next_arc[depth] = arc + 1
        if at.taken[space.token[arc]] or not _is_promising(space, at, depth, arc):
            continue
        vertex = space.head[arc]
        _do(space, at, arc)
        at.costs[depth + 1] = at.costs[depth] + space.weight[arc]
        depth, barren, nodes = depth + 1, barren + 1, nodes + 1
        at.vertices[depth], at.next_arc[depth] = vertex, space.first[vertex]
        if space.steps_to_go[vertex] == 0 and depth >= space.min_length:
            if numbers[MISSING] or at.costs[depth] < numbers[FLOOR]:
                continue
            barren = 0
            numbers[COUNT] += 1
            if not only_count:
                outcome = FOUND
                break
    numbers[DEPTH], numbers[BARREN] = depth, barren
    numbers[NODES] += nodes
    return outcome


@subroutine
def _is_promising(space: SearchSpace, at: SearchStack, depth: int, arc: int) -> bool:
    vertex, cost = space.head[arc], at.costs[depth] + space.weight[arc]
    if depth + 1 + space.steps_to_go[vertex] > space.max_length:
        return False
    if cost + (space.max_length - depth - 1) * space.heaviest_edge < at.numbers[FLOOR]:
        return False
    to_go = space.cost_to_go[vertex]
    if space.has_marks:
        node = space.node[vertex]
        for key in range(space.first_key[node], space.first_key[node + 1]):
            if not at.visits[space.keys[key]]:
                return False
        for guide in range(len(space.guides)):
            if not at.visits[space.guides[guide]]:
                to_go = max(to_go, space.cost_via_guide[guide, vertex])
    if cost + to_go <= at.numbers[CEILING]:
        return True
    if to_go < FAR:
        at.numbers[OVERFLOW] = min(at.numbers[OVERFLOW], cost + to_go)
    return False


@subroutine
def _do(space: SearchSpace, at: SearchStack, arc: int) -> None:
    at.taken[space.token[arc]] = space.uses_tokens
    if space.has_marks:
        node = space.node[space.head[arc]]
        at.visits[node] += 1
        at.numbers[MISSING] -= space.is_waypoint[node] and at.visits[node] == 1


@subroutine
def _undo(space: SearchSpace, at: SearchStack, arc: int) -> None:
    at.taken[space.token[arc]] = False
    if space.has_marks:
        node = space.node[space.head[arc]]
        at.visits[node] -= 1
        at.numbers[MISSING] += space.is_waypoint[node] and at.visits[node] == 0


@subroutine
def _has_free_arc(space: SearchSpace, at: SearchStack, arc: int, end: int) -> bool:
    while arc < end and at.taken[space.token[arc]]:
        arc += 1
    return arc < end and space.uses_tokens


@subroutine
def _flood(space: SearchSpace, at: SearchStack, depth: int) -> tuple[bool, int]:
    """Whether free arcs lead to a goal, every missing waypoint, and enough length and cost.

    Also gives the work done. It follows the arcs in the search's order, and ends when satisfied.
    """
    at.numbers[STAMP] += 1
    stamp, missing = at.numbers[STAMP], at.numbers[MISSING]
    length, cost, has_goal = depth, at.costs[depth], False
    at.pending[0] = at.vertices[depth]
    at.vertex_stamp[at.vertices[depth]] = stamp
    size, work = 1, 0
    while size:
        size -= 1
        here = at.pending[size]
        for arc in range(space.first[here + 1] - 1, space.first[here] - 1, -1):
            work += 1
            vertex, token = space.head[arc], space.token[arc]
            if at.taken[token]:
                continue
            if at.token_stamp[token] != stamp:
                at.token_stamp[token] = stamp
                length, cost = length + 1, cost + space.heaviest[token]
            if at.vertex_stamp[vertex] != stamp:
                at.vertex_stamp[vertex] = stamp
                at.pending[size] = vertex
                size += 1
                has_goal |= space.steps_to_go[vertex] == 0
                node = space.node[vertex]
                if space.is_waypoint[node] and at.node_stamp[node] != stamp:
                    at.node_stamp[node] = stamp
                    missing -= at.visits[node] == 0
        if has_goal and missing == 0 and length >= space.min_length and cost >= at.numbers[FLOOR]:
            return True, work
    return False, work
