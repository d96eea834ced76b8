"""The moves that a sliding puzzle's model may make. `verify` works them out separately."""

from __future__ import annotations

from collections.abc import Iterator

from ..directions import DIRECTIONS
from .action import Move
from .boards import ANY, BLANK
from .puzzle import Sliding
from .rules import in_force


def step(puzzle: Sliding, cell: int, letter: str) -> int | None:
    """Where a letter takes the blank from a cell, if the edges and the rules allow."""
    down, right = DIRECTIONS[letter]
    row, column = cell // puzzle.width + down, cell % puzzle.width + right
    for rule in (rules := in_force(puzzle)):
        row, column = rule.wrap(puzzle, row, column)
    other = row * puzzle.width + column
    if other == cell or not (0 <= row < puzzle.height and 0 <= column < puzzle.width):
        return None
    return None if rules and any(rule.blocks(puzzle, other) for rule in rules) else other


def all_moves(puzzle: Sliding) -> Iterator[Move]:
    for start in range(len(puzzle.start)):
        if not any(rule.blocks(puzzle, start) for rule in in_force(puzzle)):
            for letter in DIRECTIONS:
                yield from runs_from(puzzle, start, letter)


def runs_from(puzzle: Sliding, start: int, letter: str) -> Iterator[Move]:
    """The moves in one direction from a cell, shortest first."""
    blank, origins, near_misses = start, {}, ()
    longest = max((rule.longest_run(puzzle, letter) for rule in in_force(puzzle)), default=1)
    for count in range(1, longest + 1):
        if (cell := step(puzzle, blank, letter)) is None:
            break
        if puzzle.target[blank] in (BLANK, ANY):
            near_misses += (origins,)
        origins = origins | {blank: origins.get(cell, cell), cell: start}
        origins = {there: here for there, here in origins.items() if there != here}
        blank = cell
        yield Move(letter * count, start, blank, origins, near_misses)
