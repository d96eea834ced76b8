"""Whether the goal can be reached at all, which no bounded model can tell.

On a whole board the sign decides. Fixed tiles and single lines leave the blank a graph of another
shape, and R. M. Wilson's theorem on graph puzzles takes over. A trip of the blank round a loop
rotates the tiles on it, and loops that overlap form a block, which its tiles never leave. A block
with one loop can only rotate. A block with more can reach every even arrangement, and with a loop
of odd length the odd ones too. The one exception has six tiles, few enough to try out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

from ..core.partition import Partition
from ..directions import DIRECTIONS
from .boards import ANY, BLANK
from .moves import step
from .puzzle import Sliding
from .shortcuts import shortcuts_hold
from .sign import SignTest, inversions, sign_test

Loop = list[int]  # the cells whose tiles it rotates, in order
_LARGEST_EXCEPTION = 6
_MOST_OPEN_CELLS = 5


def goal_is_reachable(puzzle: Sliding) -> bool:
    """Whether any number of moves would do. Exact where `shortcuts_hold`; in doubt, True."""
    if puzzle.has_open_goal and puzzle.target.count(ANY) <= _MOST_OPEN_CELLS:
        return any(map(goal_is_reachable, _with_each_goal(puzzle)))
    if not shortcuts_hold(puzzle):
        return True
    if not puzzle.settings.fixed and min(puzzle.height, puzzle.width) > 1:
        test = sign_test(puzzle)
        return test.passes if isinstance(test, SignTest) else True
    board, target = list(puzzle.start), list(puzzle.target)
    parents, chords = _spanning_tree(puzzle)
    # Moves can be undone, so the goal's blank may as well walk to where the board has its own.
    if (cell := target.index(BLANK)) not in parents:
        return False
    while (parent := parents[cell]) != cell:
        target[cell], target[parent], cell = target[parent], target[cell], parent
    for block in _blocks([_loop(parents, *ends) for ends in chords]):
        cells = sorted({cell for loop in block for cell in loop})
        if not _can_arrange(block, cells, board, target):
            return False
        for cell in cells:
            board[cell] = target[cell]
    return board == target


def _with_each_goal(puzzle: Sliding) -> Iterator[Sliding]:
    rules = [rule for rule in puzzle.rules if rule not in puzzle.declared.rules]
    for order in permutations((Counter(puzzle.start) - Counter(puzzle.target)).elements()):
        spare = iter(order)
        tiles = [next(spare) if tile == ANY else tile for tile in puzzle.target]
        rows = [tiles[left : left + puzzle.width] for left in range(0, len(tiles), puzzle.width)]
        yield Sliding(board=puzzle.board, goal=rows, rules=rules)  # pyright: ignore[reportArgumentType]


def _spanning_tree(puzzle: Sliding) -> tuple[dict[int, int], set[tuple[int, int]]]:
    """Each cell's parent, breadth first from the blank, and the edges that the tree leaves out."""
    queue = [puzzle.start.index(BLANK)]
    parents = {queue[0]: queue[0]}
    chords = set()
    for cell in queue:
        for letter in DIRECTIONS:
            if (other := step(puzzle, cell, letter)) is None:
                continue
            if other not in parents:
                parents[other] = cell
                queue.append(other)
            elif cell < other and parents[cell] != other and parents[other] != cell:
                chords.add((cell, other))
    return parents, chords


def _loop(parents: dict[int, int], one: int, other: int) -> Loop:
    """The loop that an edge closes, without the cell where the blank joins it."""
    down, up = _path_to_root(parents, one), _path_to_root(parents, other)
    while down and up and down[-1] == up[-1]:
        del down[-1], up[-1]
    return down[::-1] + up


def _path_to_root(parents: dict[int, int], cell: int) -> list[int]:
    path = [cell]
    while parents[path[-1]] != path[-1]:
        path.append(parents[path[-1]])
    return path


def _blocks(loops: list[Loop]) -> list[list[Loop]]:
    cells = Partition()
    for loop in loops:
        cells.join(loop)
    blocks: dict[int, list[Loop]] = {}
    for loop in loops:
        blocks.setdefault(cells.leader(loop[0]), []).append(loop)
    return list(blocks.values())


def _can_arrange(
    block: list[Loop], cells: list[int], board: Sequence[int], target: Sequence[int]
) -> bool:
    if len(block) == 1:
        have, want = ([tiles[cell] for cell in block[0]] for tiles in (board, target))
        return any(have[i:] + have[:i] == want for i, tile in enumerate(have) if tile == want[0])
    have, want = (tuple(tiles[cell] for cell in cells) for tiles in (board, target))
    if len(cells) <= _LARGEST_EXCEPTION:
        return want in _arrangements(have, [[cells.index(c) for c in loop] for loop in block])
    if sorted(have) != sorted(want):
        return False
    any_parity = len(set(have)) < len(have) or any(len(loop) % 2 == 0 for loop in block)
    return any_parity or inversions(have) % 2 == inversions(want) % 2


def _arrangements(first: tuple[int, ...], loops: list[Loop]) -> set[tuple[int, ...]]:
    found, queue = {first}, [first]
    for tiles in queue:
        for loop in loops:
            origin = dict(zip(loop, loop[1:] + loop[:1], strict=True))
            rotated = tuple(tiles[origin.get(place, place)] for place in range(len(tiles)))
            if rotated not in found:
                found.add(rotated)
                queue.append(rotated)
    return found
