"""Fish: n rows whose places for a digit lie in n columns use up those columns, and the reverse."""

from collections.abc import Iterator
from functools import lru_cache

from .board import Board
from .layout import Layout
from .placements import may_lose_a_spot
from .sets import confined, members
from .step import Deduction
from .words import listed

_FISH = {2: ("x_wing", 32), 3: ("swordfish", 38), 4: ("jellyfish", 52)}


def fish(board: Board, size: int) -> Iterator[Deduction]:
    for digit, spots in enumerate(board.spots):
        board.run.tick()
        for premise, body, victims in _fish(board.layout, spots, size):
            lost = board.candidates(victims, 1 << digit)
            text = f"Look at {digit}. {premise}, so {board.cannot(lost)}."
            yield Deduction(*_FISH[size], body, text, lost)


@lru_cache(maxsize=1 << 10)
def _fish(layout: Layout, spots: int, size: int) -> list[tuple[str, int, int]]:
    """The fish of one digit. Most steps leave most digits alone, hence the cache."""
    if not may_lose_a_spot(layout, spots):
        return []
    in_row, in_column = [0] * layout.size, [0] * layout.size
    for cell in members(spots):
        row, column = divmod(cell, layout.size)
        in_row[row] |= 1 << column
        in_column[column] |= 1 << row
    found = []
    for places, bases, covers in (
        (in_column, layout.columns, layout.rows),
        (in_row, layout.rows, layout.columns),
    ):
        for chosen, crossed in confined(tuple(places), size, size):
            body = spots & sum(bases[line].bits for line in members(chosen))
            if victims := spots & sum(covers[line].bits for line in members(crossed)) & ~body:
                premise = (
                    f"In {bases[0].shape}s {_numbers(chosen)} it fits only in "
                    f"{covers[0].shape}s {_numbers(crossed)}, and takes one of those each time"
                )
                found.append((premise, body, victims))
    return found


def _numbers(lines: int) -> str:
    return listed(line + 1 for line in members(lines))
