"""The kernels as plain Python sees them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from .....models.problem import Unfinished
from .....models.sudoku import Sudoku
from ....run import Run
from ..board import Board
from ..layout import Layout
from ..sets import members
from ..step import Candidate
from . import kernels
from .links import Links, Numbers, link
from .trail import BY_CELL, BY_HOUSE, CLASH, Trail, empty_trail

# The tables grow with the square of this; a 9x9 grid never has more than 729.
_MOST_CANDIDATES = 4000
# Roughly how many facts a kernel may visit before it returns to look at the clock.
_FACTS_A_CALL = 500_000


class Reason(NamedTuple):
    """One fact of a proof, as the trail held it."""

    fact: int
    how: int
    why: int
    also: int


class ChainSearch:
    """Where assumptions lead on one board, in one mode."""

    def __init__(self, board: Board, mode: int, inner_mode: int = 0) -> None:
        self.board, self.mode, self.inner_mode = board, mode, inner_mode
        self.links, self._trail = _linked(board)
        board.run.tick()
        facts = 2 * len(self.links.cell)
        self.weights = np.full((facts, facts), kernels.UNREACHED, np.uint16)
        self.outcomes = np.zeros((facts, 4), np.int32)

    def follow(self, assumptions: Numbers) -> None:
        """Fill in their rows of `weights` and `outcomes`."""
        batch = 1 if self.inner_mode else max(_FACTS_A_CALL // max(len(self.weights), 1), 1)
        for first in range(0, len(assumptions), batch):
            self.board.run.tick()
            self._follow(assumptions[first : first + batch])

    def _follow(self, assumptions: Numbers) -> Trail:
        trail = self._trail if len(assumptions) > 1 else empty_trail(self.links)
        tables = self.weights, self.outcomes
        kernels.follow(self.links, trail, assumptions, self.mode, self.inner_mode, *tables)
        return trail

    def agreements(self, cases: Numbers, cases_at: Numbers) -> Numbers:
        """For each list of followed cases, a weight (0 for none) and a fact that all force."""
        best = np.zeros((len(cases_at) - 1, 2), np.int32)
        kernels.agree(self.weights, cases, cases_at, np.empty(len(self.weights), np.int32), best)
        return best

    def proof(self, assumption: int, fact: int) -> list[Reason]:
        """The facts that lead from the assumption to this one, in order."""
        trail = self._follow(np.array([assumption], np.int32))
        return list(_reasons(trail, fact))

    def refutation(self, assumption: int) -> tuple[list[Reason], int]:
        """The facts that lead to the assumption's clash, and the fact that clashes."""
        trail = self._follow(np.array([assumption], np.int32))
        fact = int(trail.fact[trail.ends[CLASH]])
        return list(_reasons(trail, fact, fact ^ 1)), fact

    def candidate(self, fact: int) -> Candidate:
        return int(self.links.cell[fact >> 1]), int(self.links.digit[fact >> 1])


def static_search(board: Board) -> ChainSearch:
    """Every assumption followed through cells and houses; simple and forcing chains share it."""
    if "static" not in board.views:
        search = ChainSearch(board, BY_CELL | BY_HOUSE)
        search.follow(np.arange(len(search.weights), dtype=np.int32))
        board.views["static"] = search
    return board.views["static"]


def lightest_first(weights: Numbers) -> list[int]:
    """The indices of the weights that are not 0."""
    found = np.flatnonzero(weights)
    return found[weights[found].argsort(kind="stable")].tolist()


def length_tenths(weight: int) -> int:
    """A chain adds a tenth for each length that it passes: 4, 6, 8, 12, 16, 24 and so on."""
    tenths = 0
    while weight - 2 > (4 + 2 * (tenths % 2)) << (tenths // 2):
        tenths += 1
    return tenths


def _reasons(trail: Trail, *facts: int) -> Iterator[Reason]:
    positions = 0
    for fact in facts:
        at = trail.position[fact]
        words = trail.ancestry[at, : at // 64 + 1].astype("<i8")
        positions |= int.from_bytes(words.tobytes(), "little")
    chosen = list(members(positions))
    columns = (trail.fact, trail.how, trail.why, trail.also)
    return map(Reason, *(column[chosen].tolist() for column in columns))


def _linked(board: Board) -> tuple[Links, Trail]:
    if "links" not in board.views:
        count = sum(spots.bit_count() for spots in board.spots)
        if count > _MOST_CANDIDATES:
            raise Unfinished(f"chains take up to {_MOST_CANDIDATES} pencil marks, not {count}")
        if count > _MOST_CANDIDATES // 4:
            board.run.reserve(32 * count * count)
        links = link(board.layout, board.marks)
        board.views["links"] = links, empty_trail(links)
    return board.views["links"]


@cache
def compile_kernels() -> None:
    puzzle = Sudoku(size=4)
    search = ChainSearch(Board(Layout.of(puzzle), puzzle.cells, Run(puzzle, "one")), 0)
    search.proof(0, 0)
    search.agreements(search.links.members, search.links.members_at[:1])
