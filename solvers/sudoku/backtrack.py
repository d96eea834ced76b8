"""`backtrack`: the textbook sudoku solver.

A *group* is some cells whose digits differ; a *house* is a group that holds every digit, such as a
row. A cell's *peers* share a group with it. Its *candidates* are the digits that it may still hold,
kept as the bits of an integer: 0b101 is 1 or 3.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from ...models.problem import Task
from ...models.sudoku import Sudoku
from ...models.sudoku.rules.checks import checks
from ...models.sudoku.rules.geometry import geometry_of
from ..protocol import Solver
from ..run import Run
from .practical import too_large, too_many_solutions

Group = tuple[int, ...]
Move = tuple[int, int]  # A cell, and the bit of the digit to put in it.


class Backtrack(Solver[Sudoku]):
    """Textbook search in plain Python: fill in the singles, then try each digit of a cell."""

    kind = "sudoku"
    rules = frozenset(
        {"diagonals", "windoku", "disjoint_groups", "anti_knight", "anti_king", "distinct", "cage"}
    )
    relies_on = frozenset({"verify"})

    def refusal(self, puzzle: Sudoku, task: Task) -> str | None:
        if refusal := super().refusal(puzzle, task):
            return refusal
        if any(rule.name == "cage" and rule.value.get("sum") is not None for rule in puzzle.rules):
            return "the rule 'cage' says more than that some cells differ"
        return None

    def impractical(self, puzzle: Sudoku, task: Task) -> str | None:
        return too_large(puzzle, most_blanks=150) or too_many_solutions(puzzle, task)

    def solve(self, puzzle: Sudoku, run: Run) -> None:
        for digits in _solutions(puzzle, run):
            rows = [digits[at : at + puzzle.size] for at in range(0, len(digits), puzzle.size)]
            if not run.found({"grid": rows}) or run.task == "best":
                return


def _solutions(puzzle: Sudoku, run: Run) -> Iterator[list[int]]:
    groups = [*geometry_of(puzzle).houses.values(), *(check.cells for check in checks(puzzle))]
    if any(len(group) > min(len(set(group)), puzzle.size) for group in groups):
        return  # A group names a cell twice, or has more cells than there are digits.
    houses = [group for group in groups if len(group) == puzzle.size]
    peers = _peers(tuple(groups), len(puzzle.cells))
    givens = [(cell, 1 << digit - 1) for cell, digit in enumerate(puzzle.cells) if digit]
    stack = [([2**puzzle.size - 1] * len(puzzle.cells), givens)]
    run.stats["nodes"] = 0
    while stack:
        run.tick()
        run.stats["nodes"] += 1
        before, moves = stack.pop()
        candidates = before.copy()
        if not _deduce(moves, candidates, peers, houses):
            continue
        undecided = [cell for cell, bits in enumerate(candidates) if bits.bit_count() > 1]
        if not undecided:
            yield [bits.bit_length() for bits in candidates]
            continue
        cell = min(undecided, key=lambda cell: candidates[cell].bit_count())
        bits = (1 << digit for digit in reversed(range(puzzle.size)))
        stack += [(candidates, [(cell, bit)]) for bit in bits if candidates[cell] & bit]


def _deduce(
    moves: list[Move], candidates: list[int], peers: list[set[int]], houses: list[Group]
) -> bool:
    """Play the moves and all that they force. False if that leads to a contradiction."""
    while moves:
        if not _play(moves, candidates, peers):
            return False
        for house in houses:
            once = twice = 0
            for cell in house:
                twice |= once & candidates[cell]
                once |= candidates[cell]
            if once.bit_count() < len(house):
                return False
            # A hidden single: a digit that has only one place left in the house.
            for cell in house:
                if (hidden := candidates[cell] & ~twice) and candidates[cell].bit_count() > 1:
                    moves.append((cell, hidden & -hidden))
    return True


def _play(moves: list[Move], candidates: list[int], peers: list[set[int]]) -> bool:
    """Use up the moves, taking each digit from its peers. False if a cell is left with none."""
    while moves:
        cell, bit = moves.pop()
        if not candidates[cell] & bit:
            return False
        candidates[cell] = bit
        for peer in peers[cell]:
            if candidates[peer] & bit:
                candidates[peer] ^= bit
                # A naked single, or else an empty cell, which fails when its turn comes.
                if candidates[peer].bit_count() <= 1:
                    moves.append((peer, candidates[peer]))
    return True


@lru_cache(maxsize=4)
def _peers(groups: tuple[Group, ...], cells: int) -> list[set[int]]:
    peers: list[set[int]] = [set() for _ in range(cells)]
    for group in groups:
        for cell in group:
            peers[cell].update(other for other in group if other != cell)
    return peers
