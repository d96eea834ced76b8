"""The sliding puzzle: a board, a goal and rules."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from typing import ClassVar, Literal

from ..errors import InputError
from ..puzzle import Puzzle
from .boards import ANY, BLANK, BoardField, GoalField, spiral
from .settings import Settings, read_settings

# The rule language's names that depend on the plan.
LISTS = ("moves", "tiles", "boards")
MEASURES = ("length", "moved")


class Sliding(Puzzle):
    """Slide tiles into the blank until the board is the goal.

    A solution is `{"moves": "ULDR"}`, a letter for each step of the blank. Cells are numbered row
    by row from 0, and the blank is tile 0.
    """

    kind: Literal["sliding"] = "sliding"  # pyright: ignore[reportIncompatibleVariableOverride]
    board: BoardField
    goal: GoalField = "standard"

    counts_cheapest: ClassVar[bool] = True

    @property
    def height(self) -> int:
        return len(self.board)

    @property
    def width(self) -> int:
        return len(self.board[0])

    @cached_property
    def start(self) -> tuple[int, ...]:
        """The tile in each cell of the board."""
        return tuple(tile for row in self.board for tile in row)

    @cached_property
    def target(self) -> tuple[int, ...]:
        """The tile in each cell of the goal, or `ANY` where it leaves a choice."""
        if not isinstance(self.goal, str):
            placed = [tile for row in self.goal for tile in row]
            spare = Counter(self.start) - Counter(placed)
            filling = next(iter(spare)) if len(spare) == 1 else ANY
            return tuple(filling if tile == ANY else tile for tile in placed)
        blank, *tiles = sorted(self.start)
        if self.goal == "snail":
            placed = zip(spiral(self.height, self.width), (*tiles, blank), strict=True)
            return tuple(tile for _, tile in sorted(placed))
        return (blank, *tiles) if self.goal == "blank_first" else (*tiles, blank)

    @cached_property
    def has_open_goal(self) -> bool:
        """Whether more than one board is a goal."""
        return ANY in self.target

    @cached_property
    def lists_read(self) -> tuple[str, ...]:
        """Those of a plan's lists that the user's rules read."""
        return tuple(name for name in LISTS if name in self.declared.reads)

    @cached_property
    def tiles(self) -> frozenset[int]:
        """The numbers on the tiles, without the blank."""
        return frozenset(self.start) - {BLANK}

    @property
    def has_equal_tiles(self) -> bool:
        return len(self.tiles) < len(self.start) - 1

    @cached_property
    def ranks(self) -> dict[int, int]:
        """Each tile's place in rising order, from the blank at 0."""
        return {tile: rank for rank, tile in enumerate(sorted(set(self.start)))}

    @cached_property
    def settings(self) -> Settings:
        """The value of each built-in rule, such as `settings.max_moves`."""
        return read_settings(self.rules, self.built_in_rules(), self.tiles)

    def summary(self) -> str:
        return f"{self.height}x{self.width}"

    def check(self) -> None:
        if isinstance(self.goal, str):
            return
        if (shape := f"{len(self.goal)}x{len(self.goal[0])}") != self.summary():
            raise InputError(f"is {shape}, but the board is {self.summary()}", ("goal",))
        here, there = Counter(self.start), Counter(tile for tile in self.target if tile != ANY)
        if extra := there - here:
            tile = min(extra)
            cause = f"has {there[tile]} of tile {tile}, but the board has {here[tile] or 'none'}"
            raise InputError(cause, ("goal",))
