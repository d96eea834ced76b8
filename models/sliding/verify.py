"""Judges a plan by playing it on the board, with no model and no solver."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from ..errors import brief
from .boards import BLANK

if TYPE_CHECKING:
    from .puzzle import Sliding

_STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


class BrokenRule(Exception):
    """Says which rule a plan breaks, and where."""


@dataclass(frozen=True)
class Tally:
    """How many moves a plan makes, and how often it moves each tile."""

    length: int
    moved: Counter[int]


def letters_of(solution: object) -> str:
    if not isinstance(solution, dict) or list(solution) != ["moves"]:
        raise BrokenRule(f'a solution looks like {{"moves": "ULDR"}}, not {brief(solution)}')
    if not isinstance(letters := solution["moves"], str):
        raise BrokenRule(f"the moves should be text, not {brief(letters)}")
    if stray := re.search("[^UDLR]", letters):
        raise BrokenRule(f"step {stray.end()} is {stray[0]!r}, not one of U, D, L and R")
    return letters


def replay(puzzle: Sliding, letters: str) -> Tally:
    """Play a plan to the goal, in time linear in its letters."""
    board, target, fixed = list(puzzle.start), puzzle.target, puzzle.variant.fixed
    exits = {letter: _exits(puzzle, *step) for letter, step in _STEPS.items()}
    blank = board.index(BLANK)
    misplaced = sum(tile != wanted for tile, wanted in zip(board, target, strict=True))
    moved = dict.fromkeys(board, 0)
    for step, letter in enumerate(letters, 1):
        if not misplaced:
            raise BrokenRule(f"the plan goes on after it reaches the goal, at step {step}")
        if (cell := exits[letter][blank]) is None:
            raise BrokenRule(f"step {step} ({letter}) takes the blank off the board")
        if (tile := board[cell]) in fixed:
            raise BrokenRule(f"step {step} ({letter}) moves the fixed tile {tile}")
        entered, left = target[blank], target[cell]
        misplaced += (entered == BLANK) + (left == tile) - (entered == tile) - (left == BLANK)
        board[blank], board[cell], blank = tile, BLANK, cell
        moved[tile] += 1
    if misplaced:
        raise BrokenRule(f"the plan ends short of the goal, with {misplaced} cells wrong")
    length = sum(1 for _ in groupby(letters)) if puzzle.variant.multi_tile else len(letters)
    return Tally(length, Counter(moved))


def _exits(puzzle: Sliding, down: int, right: int) -> list[int | None]:
    """Where one step takes the blank from each cell."""
    height, width = puzzle.height, puzzle.width
    exits: list[int | None] = []
    for cell in range(height * width):
        row, column = cell // width + down, cell % width + right
        if puzzle.variant.torus:
            row, column = row % height, column % width
        reached = row * width + column
        inside = 0 <= row < height and 0 <= column < width
        exits.append(reached if inside and reached != cell else None)
    return exits
