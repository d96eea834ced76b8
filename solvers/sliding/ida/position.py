"""A board and its goal, renumbered for the searches."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self


@dataclass(frozen=True)
class Position:
    """Cells are numbered row by row, and each tile is named after its home, its cell in the goal.

    So all goals with the blank in one place look alike, and share their tables.
    """

    height: int
    width: int
    tiles: tuple[int, ...]
    blank_home: int

    @classmethod
    def relabelled(
        cls, height: int, width: int, start: Sequence[int], target: Sequence[int]
    ) -> Self:
        home = {tile: cell for cell, tile in enumerate(target)}
        return cls(height, width, tuple(home[tile] for tile in start), home[0])

    @cached_property
    def blank(self) -> int:
        return self.tiles.index(self.blank_home)

    @cached_property
    def manhattan(self) -> int:
        placed = enumerate(self.tiles)
        return sum(self.apart(cell, tile) for cell, tile in placed if tile != self.blank_home)

    @cached_property
    def is_solvable(self) -> bool:
        """The parity test, kept apart from the model's and from that of `bfs` on purpose."""
        if min(self.height, self.width) == 1:
            others = [tile for tile in self.tiles if tile != self.blank_home]
            return others == sorted(others)
        unseen, cycles = set(self.tiles), 0
        while unseen:
            cell, cycles = unseen.pop(), cycles + 1
            while (cell := self.tiles[cell]) in unseen:
                unseen.remove(cell)
        # A permutation takes as many swaps as it has items less cycles, and each move is a swap.
        return (len(self.tiles) - cycles) % 2 == self.apart(self.blank, self.blank_home) % 2

    def apart(self, cell: int, other: int) -> int:
        width = self.width
        return abs(cell // width - other // width) + abs(cell % width - other % width)

    def neighbours(self, cell: int) -> list[int]:
        row, column = divmod(cell, self.width)
        inside = (row > 0, column > 0, column < self.width - 1, row < self.height - 1)
        steps = (-self.width, -1, 1, self.width)
        return [cell + step for step, allowed in zip(steps, inside, strict=True) if allowed]

    def letters(self, path: Sequence[int]) -> str:
        """The plan that takes the blank through these cells."""
        # In a single column a step of 1 is vertical, so those keys come last.
        letter = {-1: "L", 1: "R", -self.width: "U", self.width: "D"}
        return "".join(letter[after - before] for before, after in pairwise(path))
