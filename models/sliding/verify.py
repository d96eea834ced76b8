"""Judges a plan by playing it on the board, with no model and no solver.

The model works out where a step leads in `moves.py`. This side does so again on purpose: shared
code would let one mistake pass both.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ..errors import brief
from ..problem import Solution
from .boards import ANY, BLANK, Rows
from .puzzle import Sliding
from .replay import Exits, Replay
from .rules import in_force
from .settings import known_tile


def verify(puzzle: Sliding, solution: object) -> str | None:
    """The first way in which a solution fails the board or a built-in rule."""
    if not isinstance(solution, dict) or list(solution) != ["moves"]:
        return f'a solution looks like {{"moves": "ULDR"}}, not {brief(solution)}'
    if not isinstance(letters := solution["moves"], str):
        return f"the moves should be text, not {brief(letters)}"
    if stray := re.search("[^UDLR]", letters):
        return f"step {stray.end()} is {stray[0]!r}, not one of U, D, L and R"
    replay = play(puzzle, letters, exits_of(puzzle))
    if replay.fault:
        return replay.fault
    if misplaced := _misplaced(replay.board, puzzle.target):
        return f"the plan ends short of the goal, with {misplaced} cells wrong"
    return next(filter(None, (rule.violation(puzzle, replay) for rule in in_force(puzzle))), None)


def cost(puzzle: Sliding, solution: Solution) -> int:
    letters = solution["moves"]
    return play(puzzle, letters, exits_of(puzzle)).cost if puzzle.rules else len(letters)


def values(puzzle: Sliding, solution: Solution) -> dict[str, Any]:
    """The rule language's names, for a plan that `verify` accepts."""
    replay = play(puzzle, solution["moves"], exits_of(puzzle))
    moved = Counter(replay.tiles)
    lists: dict[str, Any] = {"moves": tuple(replay.letters), "tiles": tuple(replay.tiles)}
    if "boards" in puzzle.lists_read:
        lists["boards"] = tuple(_boards(puzzle, replay.letters))
    return {name: lists[name] for name in puzzle.lists_read} | {
        "length": replay.length,
        "moved": lambda tile: moved[known_tile(tile, puzzle.tiles)],
    }


def is_goal(puzzle: Sliding, board: tuple[int, ...]) -> bool:
    return not _misplaced(board, puzzle.target) if puzzle.has_open_goal else board == puzzle.target


def in_rows(board: Sequence[int], width: int) -> Rows:
    return tuple(tuple(board[left : left + width]) for left in range(0, len(board), width))


def _boards(puzzle: Sliding, letters: str) -> Iterator[Rows]:
    board, exits = list(puzzle.start), exits_of(puzzle)
    yield puzzle.board
    for letter in letters:
        cell = exits[letter][blank := board.index(BLANK)]
        assert cell is not None
        board[blank], board[cell] = board[cell], BLANK
        yield in_rows(board, puzzle.width)


def exits_of(puzzle: Sliding) -> Exits:
    width, cells = puzzle.width, range(len(puzzle.start))
    exits: Exits = {
        "U": [cell - width if cell >= width else None for cell in cells],
        "D": [cell + width if cell + width in cells else None for cell in cells],
        "L": [cell - 1 if cell % width else None for cell in cells],
        "R": [cell + 1 if (cell + 1) % width else None for cell in cells],
    }
    for rule in in_force(puzzle):
        rule.reroute(puzzle, exits)
    return exits


def play(puzzle: Sliding, letters: str, exits: Exits) -> Replay:
    """Play a plan, or the beginning of one, in time linear in its letters."""
    board, target, tiles, fault = list(puzzle.start), puzzle.target, list[int](), None
    blank, misplaced = board.index(BLANK), _misplaced(puzzle.start, target)
    for letter in letters:
        if not misplaced:
            fault = f"the plan goes on after it reaches the goal, at step {len(tiles) + 1}"
            break
        if (cell := exits[letter][blank]) is None:
            fault = f"step {len(tiles) + 1} ({letter}) takes the blank off the board"
            break
        tile, entered, left = board[cell], target[blank], target[cell]
        misplaced += (entered == BLANK) + (left == tile) - (entered == tile) - (left == BLANK)
        board[blank], board[cell], blank = tile, BLANK, cell
        tiles.append(tile)
    replay = Replay(letters[: len(tiles)], tiles, tuple(board), len(tiles), len(tiles), fault)
    for rule in in_force(puzzle):
        rule.score(puzzle, replay)
        replay.fault = rule.forbidden_step(puzzle, replay) or replay.fault
    return replay


def _misplaced(board: tuple[int, ...], target: tuple[int, ...]) -> int:
    return sum(wanted not in (tile, ANY) for tile, wanted in zip(board, target, strict=True))
