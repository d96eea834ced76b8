"""A sliding board beside its goal, or a plan step by step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from ...models.problem import Solution
from ...models.sliding import Sliding
from ...models.sliding.boards import ANY, BLANK, written
from ...models.sliding.verify import exits_of
from ...models.words import counted
from ..palette import FAINT, INK, MUTED, ORANGE, PAPER, SHADE
from ..pictures.layout import stacked, tiled
from ..pictures.sketch import Sketch, listed_rules
from ..shapes import Box, Picture, Point, Shape, Style, Text, shortened, text_width

_MOST_TILES = 2400  # in all the boards together; a longer plan shows every so many steps
_WIDTH = 840
TILE = 48  # on a board that is shown beside its goal
_GAP, _RIM, _HEADING = 28, 3, 18

Board = Sequence[int]


def sketch(puzzle: Sliding, solution: Solution | None) -> Sketch:
    if solution is None:
        ends = [("Start", puzzle.start), ("Goal", puzzle.target)]
        frames = [_frame(puzzle, board, board, label, TILE) for label, board in ends]
        return Sketch(tiled(frames, 2, gap=_GAP), listed_rules(puzzle))
    letters = solution["moves"]
    is_by_run = puzzle.settings.multi_tile
    moves = ["".join(run) for _, run in groupby(letters)] if is_by_run else list(letters)
    stride = max(1, -(-len(moves) // max(1, _MOST_TILES // len(puzzle.start))))
    frames = list(_frames(puzzle, moves, stride))
    if ANY in puzzle.target:  # otherwise the last board is the goal
        frames.append(_frame(puzzle, puzzle.target, puzzle.target, "Goal", 28))
    captions = [f"{counted(len(moves), 'move')} of the blank: {shortened(letters, 400) or 'none'}"]
    if stride > 1:
        captions.append(f"One board in {stride:,} is shown.")
    most_columns = max(1, int(_WIDTH // (frames[0].width + 14)))
    rows = -(-len(frames) // most_columns)
    return Sketch(tiled(frames, -(-len(frames) // rows), gap=14), captions + listed_rules(puzzle))


def cell_centres(puzzle: Sliding) -> tuple[list[Point], list[Point]]:
    """Where the cells of the start and of the goal are, in the sketch with no solution."""
    start = [_centre(puzzle, cell, TILE) + _HEADING * 1j for cell in range(len(puzzle.start))]
    return start, [at + puzzle.width * TILE + 2 * _RIM + _GAP for at in start]


def _centre(puzzle: Sliding, cell: int, side: float) -> Point:
    row, column = divmod(cell, puzzle.width)
    return complex(column + 0.5, row + 0.5) * side + _RIM * (1 + 1j)


def _frames(puzzle: Sliding, moves: Sequence[str], stride: int) -> Iterator[Picture]:
    board, shown = list(puzzle.start), puzzle.start
    blank, exits = board.index(BLANK), exits_of(puzzle)
    yield _frame(puzzle, board, shown, "Start", 28)
    for number, move in enumerate(moves, 1):
        for letter in move:
            cell = exits[letter][blank]
            if cell is None:
                yield _frame(puzzle, board, shown, f"{number}: {letter} fails", 28)
                return
            board[blank], board[cell], blank = board[cell], BLANK, cell
        if number % stride == 0 or number == len(moves):
            label = f"{number}: {shortened(move, 6)}" if stride == 1 else f"{number:,}"
            yield _frame(puzzle, board, shown if stride == 1 else board, label, 28)
            shown = tuple(board)


def _frame(puzzle: Sliding, board: Board, before: Board, label: str, side: float) -> Picture:
    """A labelled board, on which the tiles that have just moved stand out."""
    width, height = puzzle.width * side + 2 * _RIM, puzzle.height * side + 2 * _RIM
    rim = Style(MUTED, 1, SHADE, dash=(3, 4)) if puzzle.settings.torus else Style(fill=SHADE)
    shapes: list[Shape] = [Box(complex(width, height) / 2, width, height, rim, 6)]
    size = side * min(0.5, 0.74 / text_width(str(max(board)), 1))
    for cell, tile in enumerate(board):
        if tile != BLANK:
            centre = _centre(puzzle, cell, side)
            is_fixed, has_moved = tile in puzzle.settings.fixed, tile != before[cell]
            fill = MUTED if is_fixed else ORANGE if has_moved else PAPER
            shapes.append(Box(centre, side - 3, side - 3, Style(FAINT, 1, fill), 4))
            shapes.append(
                Text(centre, str(written(tile)), size, PAPER if is_fixed else INK, bold=has_moved)
            )
    heading = Picture(width, _HEADING, [Text(width / 2 + 8j, label, 12, MUTED)])
    return stacked([heading, Picture(width, height, shapes)])
