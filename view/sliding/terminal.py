"""A sliding board as text, beside its goal and above its plan."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from ...models.directions import OPPOSITES
from ...models.problem import Solution
from ...models.sliding import Sliding
from ...models.sliding.boards import written
from ..terminal.text import plain

_WIDEST = 12
_MOST_MOVES = 2000


def picture(puzzle: Sliding, solution: Solution | None, *, by_tile: bool = False) -> Text:
    lines = []
    if max(puzzle.width, puzzle.height) <= _WIDEST:
        sides = zip(
            rows(puzzle.start, puzzle.width), rows(puzzle.target, puzzle.width), strict=True
        )
        for index, (start, goal) in enumerate(sides):
            arrow = "  ->  " if index == (puzzle.height - 1) // 2 else " " * 6
            lines.append(Text.assemble((start, "bold"), (arrow + goal, "dim")))
    if solution is not None:
        moves = solution["moves"].translate(OPPOSITES) if by_tile else solution["moves"]
        who = "the tiles go" if by_tile else "the blank goes"
        rest = f"... ({len(moves):,} in all; --json has them)" if len(moves) > _MOST_MOVES else ""
        words = f"{who} {moves[:_MOST_MOVES]}{rest}" if moves else "no moves"
        lines.append(plain(words, "cyan"))
    return Text("\n").join(lines)


def rows(board: Sequence[int], width: int) -> list[str]:
    digits = len(str(max(board)))
    tiles = [str(written(tile) or ".").rjust(digits) for tile in board]
    return [" ".join(tiles[start : start + width]) for start in range(0, len(tiles), width)]


picture_by_tile = partial(picture, by_tile=True)
