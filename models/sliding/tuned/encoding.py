"""The tuned encoding: the same plan in Booleans, with a count of the steps that tiles waste.

    taken[step][move]       this is the move at that step; these are the answer
    at[time][tile][cell]    the tile is in the cell after that many moves

Each holds a literal only where the tile or the blank can get there from the start and still get
home in time; a missing one is false. The clauses work both forwards and backwards in time.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from ...core.constraints import is_true
from ...core.expressions import Value, total, weighted_sum
from ...core.model import Model
from ..action import Move
from ..boards import BLANK
from ..distances import Distances
from ..shortcuts import needs_idle_moves, undoing_family
from .clauses import Clauses

K = TypeVar("K", bound=Hashable)
Literals = dict[int, int]


class Tuned:
    """Adds the plans of exactly `length` moves to a model, for a puzzle where `shortcuts_hold`."""

    def __init__(self, model: Model, distances: Distances, length: int) -> None:
        self._distances, self._puzzle, self._length = distances, distances.puzzle, length
        self._out = out = Clauses(model)
        self._single = not self._puzzle.settings.multi_tile
        # A plan's steps are the tiles' distances from home plus its waste.
        self._slack = length - distances.distance if self._single else math.inf

        self._taken = [{move: out.choice() for move in moves} for moves in self._possible_moves()]
        self._at = [self._new_board(time) for time in range(length + 1)]
        self._leaves = [self._add_step(step) for step in range(length)]
        self._forbid_repeats()
        if self._single:
            self._count_waste()
        model.minimize(self._cost() if self._puzzle.settings.weights else length)

    def _cost(self) -> Value:
        distances = self._distances
        extras = (
            self._classify(
                step, lambda tile, *slide: distances.weight(tile) * distances.waste(tile, *slide)
            )
            for step in range(self._length)
        )
        terms = (
            (extra, self._out.variables[flag]) for step in extras for extra, flag in step.items()
        )
        return distances.least_cost(distances.distance) + weighted_sum(terms)

    def moved(self, tile: int) -> Value:
        return total(
            self._out.variables[self._out.both(there, leaves[cell])]
            for at, leaves in zip(self._at, self._leaves, strict=False)
            for cell, there in at[tile].items()
            if cell in leaves
        )

    def flags(self) -> list[dict[Move, Value]]:
        """For each step, whether each move is the one taken."""
        return [{m: self._out.variables[flag] for m, flag in step.items()} for step in self._taken]

    def boards(self) -> list[list[Value]]:
        """For each time, the rank of the tile in each cell."""
        ranks, variables = self._puzzle.ranks, self._out.variables

        def rank(at: dict[int, Literals], cell: int) -> Value:
            held = [(ranks[tile], cells[cell]) for tile, cells in at.items() if cell in cells]
            return weighted_sum((number, variables[flag]) for number, flag in held)

        return [[rank(at, cell) for cell in range(len(self._puzzle.start))] for at in self._at]

    def moves_in(self, values: Sequence[int]) -> list[Move]:
        return [m for step in self._taken for m, flag in step.items() if is_true(flag, values)]

    def _possible_moves(self) -> list[list[Move]]:
        """For each step, the moves on some walk of the blank from its start to its home."""
        steps, cells = [], {self._puzzle.start.index(BLANK)}
        for _ in range(self._length):
            steps.append([move for move in self._distances.moves if move.start in cells])
            cells = {move.end for move in steps[-1]}
        cells = {self._puzzle.target.index(BLANK)}
        for moves in reversed(steps):
            moves[:] = [move for move in moves if move.end in cells]
            cells = {move.start for move in moves}
        return steps

    def _new_board(self, time: int) -> dict[int, Literals]:
        puzzle = self._puzzle
        at: dict[int, Literals] = {tile: {} for tile in (BLANK, *sorted(puzzle.tiles))}
        if time in (0, self._length):
            for cell, tile in enumerate(puzzle.target if time else puzzle.start):
                at[tile][cell] = self._out.true
            return at
        starts = sorted({move.start for move in self._taken[time]})
        at[BLANK] = {cell: self._out.new() for cell in starts}
        for tile in sorted(puzzle.tiles):
            at[tile] = {cell: self._out.new() for cell in self._places(tile, time)}
        for cell in range(len(puzzle.start)):
            self._out.exactly_one(cells[cell] for cells in at.values() if cell in cells)
        for tile, cells in at.items():
            if puzzle.start.count(tile) == 1:
                self._out.exactly_one(cells.values())
        return at

    def _places(self, tile: int, time: int) -> list[int]:
        come, go = self._distances.from_start[tile], self._distances.to_home[tile]
        direct = max(go[cell] for cell, steps in come.items() if not steps)
        return [
            cell
            for cell, steps in sorted(come.items())
            if steps <= time
            and go[cell] <= self._length - time
            and steps + go[cell] - direct <= self._slack
        ]

    def _add_step(self, step: int) -> Literals:
        """Tie a move to the boards on either side. Returns whether each cell's tile leaves it."""
        taken, before, after = self._taken[step], self._at[step], self._at[step + 1]
        self._out.exactly_one(taken.values())
        self._group(taken, lambda move: [move.start], before[BLANK])
        self._group(taken, lambda move: [move.end], after[BLANK])
        slides = self._group(taken, lambda move: move.slides)
        if self._single:
            leaves, enters = after[BLANK], before[BLANK]
        else:
            leaves = self._group(taken, lambda move: [origin for origin, _ in move.slides])
            enters = self._group(taken, lambda move: [cell for _, cell in move.slides])

        false, clause = self._out.false, self._out.add
        for tile in self._puzzle.tiles:
            was, now = before[tile], after[tile]
            for cell, there in was.items():
                clause(~there, leaves.get(cell, false), now.get(cell, false))
            for cell, there in now.items():
                clause(~there, enters.get(cell, false), was.get(cell, false))
            for (origin, cell), slide in slides.items():
                if origin in was:
                    clause(~slide, ~was[origin], now.get(cell, false))
                if cell in now:
                    clause(~slide, ~now[cell], was.get(origin, false))
        self._forbid_early_goal(step)
        return leaves

    def _forbid_early_goal(self, step: int) -> None:
        at, target = self._at[step], list(enumerate(self._puzzle.target))
        for move, flag in self._taken[step].items():
            for point in move.near_misses:
                home = (
                    at[tile].get(point.get(cell, cell), self._out.false) for cell, tile in target
                )
                self._out.add(~flag, *(~there for there in home))

    def _forbid_repeats(self) -> None:
        puzzle, is_idle = self._puzzle, needs_idle_moves(self._puzzle)
        if is_idle and self._single:
            return

        def keys(move: Move) -> list[Hashable]:
            # Even where a move may be undone, two runs of one letter would be one move.
            return [move.letters[0] if is_idle else undoing_family(puzzle, move)]

        families = (self._group(taken, keys) for taken in self._taken)
        for first, second in pairwise(families):
            for family, flag in first.items():
                self._out.add(~flag, ~second.get(family, self._out.false))

    def _count_waste(self) -> None:
        """A unary counter. It turns every dead end that the distances can see into a conflict."""
        wastes = [self._classify(step, self._distances.waste) for step in range(self._length)]
        unit = math.gcd(int(self._slack), *(waste for step in wastes for waste in step)) or 1
        levels = int(self._slack) // unit
        out = self._out
        reached = {0: out.true}  # for each n, whether the waste so far is at least n units
        for time, flags in enumerate(wastes, 1):
            if time == self._length:
                following = dict.fromkeys(range(levels + 1), out.true)
            else:
                most = min(max(reached) + max(flags, default=0) // unit, levels)
                following = {level: out.new() if level else out.true for level in range(most + 1)}
            self._add_up(reached, {waste // unit: flag for waste, flag in flags.items()}, following)
            reached = following

    def _add_up(self, before: Literals, rises: Literals, after: Literals) -> None:
        """One step of the counter. It rises by whichever of `rises` is true."""
        out, steepest = self._out, max(rises, default=0)
        for level in range(1, max(max(after), max(before) + steepest) + 1):
            new = after.get(level, out.false)
            old = [before.get(max(level - rise, 0), out.false) for rise in range(steepest + 1)]
            for rise, flag in rises.items():
                out.add(~flag, ~old[rise], new)
                out.add(~flag, old[rise], ~new)
            # Implied, but these hold before the move is known.
            out.add(~old[0], new)
            out.add(old[-1], ~new)

    def _classify(self, step: int, value_of: Callable[[int, int, int], int]) -> Literals:
        """A literal for each value that a step's tile, origin cell and new cell may come to."""
        flags: Literals = defaultdict(self._out.new)
        before, after = self._at[step], self._at[step + 1]
        for move, taken in self._taken[step].items():
            for tile in self._puzzle.tiles:
                if move.end in before[tile] and move.start in after[tile]:
                    flag = flags[value_of(tile, move.end, move.start)]
                    self._out.add(~taken, ~before[tile][move.end], flag)
        self._out.exactly_one(flags.values())
        return dict(flags)

    def _group(
        self,
        taken: dict[Move, int],
        keys_of: Callable[[Move], Iterable[K]],
        literals: dict[K, int] | None = None,
    ) -> dict[K, int]:
        """For each key, whether a move with that key is taken; in `literals`, if they exist."""
        groups: dict[K, list[int]] = {key: [] for key in literals or ()}
        for move, flag in taken.items():
            for key in keys_of(move):
                groups.setdefault(key, []).append(flag)
        known = literals or {}
        return {key: self._out.either(flags, known.get(key)) for key, flags in groups.items()}
