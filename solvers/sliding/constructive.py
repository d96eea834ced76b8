"""`constructive`: solves a board as a person would, by finishing one line after another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ...models.problem import Task, Unfinished
from ...models.sliding import Sliding
from ..protocol import Solver
from ..run import Run
from .parity import can_reach, ruled_out
from .reduction import Reduction

_BYTES_PER_MOVE = 120


class Constructive(Solver[Sliding]):
    """Solves a board of any size a line at a time. Its plans are valid but seldom shortest."""

    kind = "sliding"
    rules = frozenset({"max_moves", "multi_tile", "torus", "weights"})
    relies_on = frozenset({"verify"})
    tasks = ("one", "best")

    def refusal(self, puzzle: Sliding, task: Task) -> str | None:
        if refusal := super().refusal(puzzle, task):
            return refusal
        if puzzle.has_open_goal:
            return "it needs a goal with no ?"
        is_ring = puzzle.settings.torus and _is_line(puzzle)
        return "it does not take a torus of a single line" if is_ring else None

    def impractical(self, puzzle: Sliding, task: Task) -> str | None:
        if puzzle.start == puzzle.target or ruled_out(puzzle):
            return None
        if task == "best" and not _is_line(puzzle):
            return "it cannot prove that a plan is the cheapest"
        return None if puzzle.settings.max_moves is None else "its plan may be over max_moves"

    def solve(self, puzzle: Sliding, run: Run) -> None:
        trail = _along_the_line(puzzle) if _is_line(puzzle) else _line_by_line(puzzle, run)
        if trail is None:
            return
        solution = {"moves": _letters(_up_to_the_goal(puzzle, trail, run), puzzle.width)}
        moves = run.stats["moves"] = len(solution["moves"])
        if puzzle.settings.max_moves is not None and puzzle.violation(solution):
            raise Unfinished("its plan is over max_moves, and a shorter one may exist")
        run.found(solution)
        if run.task == "best" and moves and not _is_line(puzzle) and not _is_direct(puzzle, moves):
            raise Unfinished("the plan is valid, but a cheaper one may exist")


def _is_line(puzzle: Sliding) -> bool:
    return min(puzzle.height, puzzle.width) == 1


def _along_the_line(puzzle: Sliding) -> list[int] | None:
    if not can_reach(puzzle.start, puzzle.target, puzzle.height, puzzle.width):
        return None
    start, home = puzzle.start.index(0), puzzle.target.index(0)
    step = 1 if start < home else -1
    return list(range(start, home + step, step))


def _line_by_line(puzzle: Sliding, run: Run) -> list[int] | None:
    """The blank's cells from the start to the goal, or None if the board cannot be solved."""
    height, width = puzzle.height, puzzle.width
    run.reserve(_BYTES_PER_MOVE * 2 * height * width * (height + width))
    board, target = list(puzzle.start), list(puzzle.target)
    # Aim for the goal with its blank moved to the last cell, and move it back at the end.
    way_out = _way_to_corner(target.index(0), height, width)
    _slide(target, way_out)
    way_in = _parity_changing_trip(puzzle)
    _slide(board, way_in)
    homes = _homes(board, target)
    if puzzle.has_equal_tiles:
        _make_solvable(homes, board, height, width)

    reduction = Reduction(homes, width, run.tick)
    reduction.run()
    reduction.walk(reversed(way_out[:-1]))
    reached = [target[home] for home in reduction.board]
    if tuple(reached) == puzzle.target:
        return way_in + reduction.trail
    run.stats["almost_standard"] = [reached[i : i + width] for i in range(0, len(reached), width)]
    return None


def _way_to_corner(cell: int, height: int, width: int) -> list[int]:
    down = range(cell, height * width, width)
    return [*down, *range(down[-1] + 1, height * width)]


def _parity_changing_trip(puzzle: Sliding) -> list[int]:
    """Where a board needs it and a torus allows it, a trip over the edge of an odd side."""
    height, width, blank = puzzle.height, puzzle.width, puzzle.start.index(0)
    if ruled_out(puzzle) or can_reach(puzzle.start, puzzle.target, height, width):
        return [blank]
    return [*_way_to_corner(blank, height, width), (height - 1) * width if width % 2 else width - 1]


def _slide(board: list[int], trail: Sequence[int]) -> None:
    for here, there in pairwise(trail):
        board[here], board[there] = board[there], board[here]


def _homes(board: Sequence[int], target: Sequence[int]) -> list[int]:
    """The board with each tile named by its home. Equal tiles keep their order."""
    homes: dict[int, list[int]] = defaultdict(list)
    for cell in reversed(range(len(target))):
        homes[target[cell]].append(cell)
    return [homes[tile].pop() for tile in board]


def _make_solvable(homes: list[int], board: Sequence[int], height: int, width: int) -> None:
    """Exchange the homes of two equal tiles, if the parity needs it."""
    size = len(homes)
    if not can_reach([(home + 1) % size for home in homes], [*range(1, size), 0], height, width):
        last = {tile: cell for cell, tile in enumerate(board)}
        _slide(homes, next((c, last[tile]) for c, tile in enumerate(board) if last[tile] != c))


def _up_to_the_goal(puzzle: Sliding, trail: list[int], run: Run) -> list[int]:
    """The trail without the steps that the next one undoes, cut where it first meets the goal."""
    board, target = list(puzzle.start), puzzle.target
    misplaced = sum(tile != wanted for tile, wanted in zip(board, target, strict=True))
    kept = trail[:1]
    for count, (here, there) in enumerate(pairwise(trail)):
        if not misplaced:
            break
        if count % 10_000 == 0:
            run.tick()
        tile = board[here] = board[there]
        board[there] = 0
        misplaced += (target[there] == tile) + (target[here] == 0)
        misplaced -= (target[here] == tile) + (target[there] == 0)
        if len(kept) > 1 and kept[-2] == there:
            kept.pop()
        else:
            kept.append(there)
    return kept


def _letters(trail: list[int], width: int) -> str:
    # A step over the edge looks like a long one the other way, and only ever goes right or down.
    letters = {1 - width: "R", -1: "L", 1: "R", -width: "U", width: "D"}
    return "".join([letters.get(there - here, "D") for here, there in pairwise(trail)])


def _is_direct(puzzle: Sliding, moves: int) -> bool:
    """Whether every move takes a tile towards the one home that it has."""
    if puzzle.settings.torus or puzzle.settings.multi_tile or puzzle.has_equal_tiles:
        return False
    width, homes = puzzle.width, _homes(puzzle.start, puzzle.target)
    trips = ((cell, home) for cell, home in enumerate(homes) if puzzle.start[cell])
    return moves == sum(abs(a // width - b // width) + abs(a % width - b % width) for a, b in trips)
