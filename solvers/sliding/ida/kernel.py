"""One pass of IDA*: a depth-first search for plans of exactly `bound` moves, when none is shorter.

- `tiles` is the board now, and `states` its patterns' states (see `heuristic`).
- `trail` has a `STEP` for each depth, from the start to the board now.
- `options[depth]` holds a `MOVE` for each child that is within the bound. All children are looked
  up together, so that their cache misses overlap. They are tried from the last to the first.
- Indices in the hot path are made unsigned, which spares Numba's test for negative ones.
- `dead_ends` is a hash table of boards below which this pass found no plan. To meet one again, no
  nearer to the start, is to be on no shortest plan; so skipping it loses none, even for counting.
  A row holds the whole board, never just a hash: the low half of its key, then the high half
  with the depth in its last `DEPTH_BITS`.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ...compiled.jit import kernel, subroutine
from .heuristic import LEVEL, moved
from .pointers import prefetch

PAUSED, FOUND, EXHAUSTED = range(3)
DEPTH_BITS = 10
_SCATTER = 0x2545F4914F6CDD1D

Records = Any  # an array of records, whose fields Numba offers as attributes
STEP = np.dtype(
    [
        ("blank", np.int64),
        ("estimates", np.int64, 2),  # one for each view
        ("key", np.int64, 2),
        ("untried", np.int64),  # how many of its options are left
        ("plans", np.int64),  # how many had been found on arriving here
    ]
)
MOVE = np.dtype(
    [
        ("blank", np.int64),
        ("estimates", np.int64, 2),
        # Those of the moving tile's two patterns. Making the move swaps them with the board's.
        ("states", np.int64, 2),
    ]
)
PROGRESS = np.dtype([(name, np.int64) for name in ("depth", "nodes", "plans")])


class Pass(NamedTuple):
    bound: int
    exits: np.ndarray  # [cell]: its neighbours, then -1
    places: np.ndarray  # [cell]: its row and column
    weights: np.ndarray  # [tile]: the key is the sum of each tile's weights times its cell
    lookups: Records
    pattern_of: np.ndarray
    tiles: np.ndarray
    states: np.ndarray
    trail: Records
    options: Records
    dead_ends: np.ndarray
    progress: Records


@kernel
def resume(search: Pass, work: int) -> int:
    """Go on for about `work` more nodes. After FOUND, the trail holds a plan."""
    progress, trail = search.progress[0], search.trail
    depth, nodes, outcome = progress.depth, 0, PAUSED
    while nodes < work:
        step = trail[depth]
        if step.untried < 0:
            if depth == search.bound:
                step.untried = 0
                progress.plans += 1
                outcome = FOUND
                break
            nodes += _expand(search, depth)
        if step.untried:
            step.untried -= 1
            if _advance(search, depth):
                depth += 1
        elif depth:
            if step.plans == progress.plans:
                _remember(search.dead_ends, step, depth)
            depth -= 1
            _slide(search, depth, trail[depth + 1].blank, trail[depth].blank)
        else:
            outcome = EXHAUSTED
            break
    progress.depth = depth
    progress.nodes += nodes
    return outcome


@subroutine
def _expand(search: Pass, depth: int) -> int:
    """List the children that are within the bound, and say how many were generated."""
    step = search.trail[depth]
    blank = step.blank
    previous = search.trail[depth - 1].blank if depth else -1
    generated = kept = 0
    for way in range(4):
        cell = search.exits[np.uint64(blank), way]
        if cell < 0:
            break
        if cell == previous:
            continue
        move = search.options[np.uint64(depth), np.uint64(kept)]
        move.blank = cell
        tile = search.tiles[np.uint64(cell)]
        if len(search.lookups):
            first = _look_up(search, step, move, tile, 0)
            second = _look_up(search, step, move, tile, 1)
        else:
            change = _apart(search.places, blank, tile) - _apart(search.places, cell, tile)
            first = second = step.estimates[0] + change
        move.estimates[0], move.estimates[1] = first, second
        generated += 1
        kept += depth + max(first, second) < search.bound
    if len(search.dead_ends):
        for option in range(kept):
            low, high = _key_after(search, step, search.options[depth, option].blank)
            prefetch(search.dead_ends.ctypes.data + 16 * _slot(search.dead_ends, low, high))
    step.untried = kept
    return generated


@subroutine
def _look_up(search: Pass, step: Any, move: Any, tile: int, view: int) -> int:
    """The view's estimate after the move."""
    pattern = search.pattern_of[np.uint64(tile), view]
    lookup, state = search.lookups[pattern], search.states[pattern]
    source, target = lookup.frame[np.uint64(move.blank)], lookup.frame[np.uint64(step.blank)]
    after = moved(lookup, int(state), source, target)
    move.states[view] = after
    return step.estimates[view] + (after >> LEVEL) - (state >> LEVEL)


@subroutine
def _apart(places: np.ndarray, cell: int, other: int) -> int:
    return abs(places[cell, 0] - places[other, 0]) + abs(places[cell, 1] - places[other, 1])


@subroutine
def _advance(search: Pass, depth: int) -> bool:
    """Make the next move, unless it leads to a known dead end."""
    step, child = search.trail[depth], search.trail[depth + 1]
    move = search.options[np.uint64(depth), np.uint64(step.untried)]
    if len(search.dead_ends):
        low, high = _key_after(search, step, move.blank)
        known = search.dead_ends[_slot(search.dead_ends, low, high)]
        if known[0] == low and high <= known[1] <= high + depth + 1:
            return False
        child.key[0], child.key[1] = low, high
    child.blank, child.untried, child.plans = move.blank, -1, search.progress[0].plans
    child.estimates[0], child.estimates[1] = move.estimates[0], move.estimates[1]
    _slide(search, depth, step.blank, move.blank)
    return True


@subroutine
def _slide(search: Pass, depth: int, blank: int, cell: int) -> None:
    """Make the current move of this depth, or take it back."""
    tile = search.tiles[np.uint64(cell)]
    search.tiles[np.uint64(blank)] = tile
    if len(search.lookups):
        move = search.options[np.uint64(depth), np.uint64(search.trail[depth].untried)]
        for view in range(2):
            pattern = search.pattern_of[np.uint64(tile), view]
            search.states[pattern], move.states[view] = move.states[view], search.states[pattern]


@subroutine
def _key_after(search: Pass, step: Any, cell: int) -> tuple[int, int]:
    tile, shift = np.uint64(search.tiles[np.uint64(cell)]), step.blank - cell
    return (
        step.key[0] + shift * search.weights[tile, 0],
        step.key[1] + shift * search.weights[tile, 1],
    )


@subroutine
def _slot(dead_ends: np.ndarray, low: int, high: int) -> int:
    return (low * _SCATTER + high) * _SCATTER >> 36 & len(dead_ends) - 1


@subroutine
def _remember(dead_ends: np.ndarray, step: Any, depth: int) -> None:
    if len(dead_ends):
        row = dead_ends[_slot(dead_ends, step.key[0], step.key[1])]
        row[0], row[1] = step.key[0], step.key[1] + depth
