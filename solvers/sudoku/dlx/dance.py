"""Algorithm X on dancing links, as a loop that can stop after any option and carry on later.

The matrix is a set of *nodes*, one wherever an option covers an item, and each array of
`DancingLinks` is indexed by node. The first nodes are the items' headers; node 0 is the root. `up`
and `down` join an item's header and nodes in a ring. `left` and `right` join an option's nodes, and
also the root and the headers of the primary items that are still uncovered. A node that is taken
out of a ring keeps its own links, so it can be put back.

`path[level]` is the node of the option being tried at that level, or at first its item's header.
"""

from typing import Any, NamedTuple

from ...compiled.jit import kernel, subroutine

Array = Any  # Of integers.


class DancingLinks(NamedTuple):
    left: Array
    right: Array
    up: Array
    down: Array
    item: Array
    option: Array
    size: Array  # How many options an item has left.
    failures: Array  # One more than how often it has had none.


# The places in `state`: the level, whether its item is chosen yet, and the options tried so far.
LEVEL, CHOSEN, NODES = range(3)
FINISHED = -1
_ROOT = 0


@kernel
def dance(
    links: DancingLinks, path: Array, state: Array, found: Array, wanted: int, work: int
) -> int:
    """Search until `wanted` solutions or `work` is done, and return how many solutions there were.

    Their options go in the rows of `found`, as far as those last.
    """
    level, chosen, count = state[LEVEL], state[CHOSEN] != 0, 0
    while level != FINISHED and count < wanted and work > 0:
        if chosen:
            work -= _leave(links, path[level])
        elif links.right[_ROOT] != _ROOT:
            path[level], looked_at = _tightest_item(links)
            work -= looked_at + _cover(links, path[level])
        else:
            if count < len(found):
                for depth in range(level):
                    found[count, depth] = links.option[path[depth]]
            count += 1
            level, chosen = level - 1, True
            continue
        node = path[level] = links.down[path[level]]
        if node == links.item[node]:
            _uncover(links, node)
            level, chosen = level - 1, True
        else:
            work -= _enter(links, node)
            state[NODES] += 1
            level, chosen = level + 1, False
    state[LEVEL], state[CHOSEN] = level, chosen
    return count


@subroutine
def _tightest_item(links: DancingLinks) -> tuple[int, int]:
    """The item to branch on, and how many were looked at.

    That is a forced one, or else the one with the fewest options for each time that it has failed.
    Without that memory, large grids get stuck refuting the same corner again and again.
    """
    best = item = links.right[_ROOT]
    looked_at = 0
    while item != _ROOT:
        looked_at += 1
        if links.size[item] <= 1:
            if links.size[item] == 0:
                links.failures[item] += links.failures[item] < 2**31
            return item, looked_at
        if links.size[item] * links.failures[best] < links.size[best] * links.failures[item]:
            best = item
        item = links.right[item]
    return best, looked_at


@subroutine
def _enter(links: DancingLinks, node: int) -> int:
    """Take the node's option: cover its other items. Returns the work done."""
    work, other = 0, links.right[node]
    while other != node:
        work += _cover(links, links.item[other])
        other = links.right[other]
    return work


@subroutine
def _leave(links: DancingLinks, node: int) -> int:
    """Undo `_enter`."""
    work, other = 0, links.left[node]
    while other != node:
        work += _uncover(links, links.item[other])
        other = links.left[other]
    return work


@subroutine
def _cover(links: DancingLinks, item: int) -> int:
    """Take an item out of the problem, and with it all its options. Returns the work done."""
    left, right, up, down = links.left, links.right, links.up, links.down
    right[left[item]], left[right[item]] = right[item], left[item]
    work, option = 1, down[item]
    while option != item:
        node = right[option]
        while node != option:
            down[up[node]], up[down[node]] = down[node], up[node]
            links.size[links.item[node]] -= 1
            work += 1
            node = right[node]
        option = down[option]
    return work


@subroutine
def _uncover(links: DancingLinks, item: int) -> int:
    """Undo `_cover`, in the opposite order."""
    left, right, up, down = links.left, links.right, links.up, links.down
    work, option = 1, up[item]
    while option != item:
        node = left[option]
        while node != option:
            down[up[node]] = up[down[node]] = node
            links.size[links.item[node]] += 1
            work += 1
            node = left[node]
        option = up[option]
    right[left[item]] = left[right[item]] = item
    return work
