"""The sliding puzzle: a board, a goal and rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar, Literal

from ..core.expressions import Expr, Value
from ..core.model import Model
from ..errors import InputError
from ..language.declared import Names
from ..problem import Solution, Stage, Task
from ..puzzle import Puzzle
from ..rules import RuleInfo
from .boards import BLANK, BoardField, GoalField
from .rules import BUILT_IN, Variant, known_tile
from .stages import stages
from .verify import BrokenRule, letters_of, replay


class Sliding(Puzzle):
    """Slide tiles into the blank until the board is the goal.

    A solution is `{"moves": "ULDR"}`, a letter for each step of the blank. Cells are numbered row
    by row from 0, and the blank is tile 0.
    """

    kind: Literal["sliding"] = "sliding"  # pyright: ignore[reportIncompatibleVariableOverride]
    board: BoardField
    goal: GoalField = "standard"

    counts_cheapest: ClassVar[bool] = True
    encodings: ClassVar[tuple[str, ...]] = ("tuned", "textbook")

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
        """The tile in each cell of the goal."""
        if not isinstance(self.goal, str):
            return tuple(tile for row in self.goal for tile in row)
        blank, *tiles = sorted(self.start)
        return (blank, *tiles) if self.goal == "blank_first" else (*tiles, blank)

    @cached_property
    def tiles(self) -> frozenset[int]:
        """The numbers on the tiles, without the blank."""
        return frozenset(self.start) - {BLANK}

    @property
    def has_equal_tiles(self) -> bool:
        return len(self.tiles) < len(self.start) - 1

    @cached_property
    def variant(self) -> Variant:
        """The built-in rules: `max_moves`, `multi_tile`, `torus`, `fixed` and `weights`."""
        return Variant.read(self.rules, self.tiles)

    @property
    def judges_history(self) -> bool:
        """Whether the user's rules may tell apart two plans that lead to the same board."""
        return bool(self.declared.rules) and self.variant.max_moves is not None

    @cached_property
    def watched_tiles(self) -> tuple[int, ...]:
        """The tiles whose moves the user's rules ask about."""
        scratch, asked = Model(), set[int]()
        most = self.variant.max_moves or 0

        def moved(tile: int) -> Value:
            asked.add(tile)
            return scratch.int_var(0, most)

        self.declared.post(scratch, self.names(scratch.int_var(0, most), moved))
        return tuple(sorted(asked))

    @classmethod
    def built_in_rules(cls) -> Mapping[str, RuleInfo]:
        return BUILT_IN

    def check(self) -> None:
        if not isinstance(self.goal, str):
            self._check_goal(len(self.goal), len(self.goal[0]))
        if self.variant.max_moves is None:
            if any(rule.function for rule in self.rules):
                raise InputError("a rule written in Python needs max_moves too", ("rules",))
            for name in ("length", "moved"):
                if self.declared.mentions(name):
                    raise InputError(f"a rule that uses {name} needs max_moves too", ("rules",))

    def summary(self) -> str:
        return f"{self.height}x{self.width}"

    def names(self, length: Value, moved: Callable[[int], Value]) -> Names:
        """The rule language's names, for a plan with this length that moves tiles this often."""

        def times_moved(tile: Any) -> Value:
            if isinstance(tile, Expr):
                raise InputError("moved() takes a tile's number, which cannot depend on the plan")
            return moved(known_tile(tile, self.tiles))

        return {"length": length, "moved": times_moved}

    def blank_names(self, model: Model) -> Names:
        most = self.variant.max_moves or 0
        return self.names(model.int_var(0, most), lambda tile: model.int_var(0, most))

    def ill_posed(self, task: Task) -> str | None:
        if not (self.variant.torus and self.variant.multi_tile) or self.start == self.target:
            return None
        endless = "with multi_tile, one move can go round a torus any number of times"
        if self.watched_tiles:
            return f"{endless}, so moved() has no bound"
        return f"{endless}, so plans cannot be counted" if task in ("count", "all") else None

    def stages(self, task: Task, encoding: str) -> Iterator[Stage]:
        return stages(self, encoding)

    def violation(self, solution: Solution) -> str | None:
        try:
            tally = replay(self, letters_of(solution))
        except BrokenRule as broken:
            return str(broken)
        if (limit := self.variant.max_moves) is not None and tally.length > limit:
            return f"the plan has {tally.length} moves, but max_moves is {limit}"
        return self.declared.violation(self.names(tally.length, tally.moved.__getitem__))

    def cost(self, solution: Solution) -> int:
        letters, weights = solution["moves"], self.variant.weights
        if not weights and not self.variant.multi_tile:
            return len(letters)
        tally = replay(self, letters)
        return tally.length + sum((w - 1) * tally.moved[tile] for tile, w in weights.items())

    def _check_goal(self, height: int, width: int) -> None:
        if (height, width) != (self.height, self.width):
            cause = f"is {height}x{width}, but the board is {self.height}x{self.width}"
            raise InputError(cause, ("goal",))
        here, there = Counter(self.start), Counter(self.target)
        if extra := there - here:
            tile = min(extra)
            cause = f"has {there[tile]} of tile {tile}, but the board has {here[tile] or 'none'}"
            raise InputError(cause, ("goal",))
