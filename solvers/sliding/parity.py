"""Which boards can be solved, worked out from cycles.

The model and `ida` each have a test of their own, so that a shared "no solution" means something.
Boards are flat, row by row, with 0 for the blank.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...models.sliding import Sliding


def can_reach(start: Sequence[int], target: Sequence[int], height: int, width: int) -> bool:
    """Whether ordinary moves lead from one board to the other.

    This decides every board that has no `torus` and no `fixed`: any shape, single rows, any goal
    and equal tiles.
    """
    if min(height, width) == 1:
        return _without_blank(start) == _without_blank(target)
    if len(set(start)) < len(start):
        return True  # exchanging two equal tiles changes the parity, and nobody can tell
    # Each move is one swap, and takes the blank to the other colour of a chessboard.
    colours = sum(sum(divmod(board.index(0), width)) for board in (start, target))
    return _swaps_between(start, target) % 2 == colours % 2


def ruled_out(puzzle: Sliding) -> bool:
    """Whether the goal is out of reach for certain. Sound under the rules that `bfs` lists.

    False promises a plan, unless the puzzle has `fixed`, `max_moves`, `?` or the user's own rules.
    """
    start, target, settings = puzzle.start, puzzle.target, puzzle.settings
    sides = (puzzle.height, puzzle.width)
    if puzzle.has_open_goal:
        return False
    if any(a != b and a in settings.fixed for a, b in zip(start, target, strict=True)):
        return True
    if settings.torus and min(sides) == 1:
        return not _is_rotation(_without_blank(start), _without_blank(target))
    if settings.torus and any(side % 2 for side in sides):
        return False  # a step over the edge of an odd side keeps the blank's colour
    return not can_reach(start, target, *sides)


def _swaps_between(start: Sequence[int], target: Sequence[int]) -> int:
    home = {tile: cell for cell, tile in enumerate(target)}
    homes = [home[tile] for tile in start]
    swaps = 0
    for cell in range(len(homes)):
        while (other := homes[cell]) != cell:
            homes[cell], homes[other] = homes[other], other
            swaps += 1
    return swaps


def _without_blank(board: Sequence[int]) -> list[int]:
    return [tile for tile in board if tile]


def _is_rotation(tiles: list[int], others: list[int]) -> bool:
    return tiles == others or any(tiles[i:] + tiles[:i] == others for i in range(len(tiles)))
