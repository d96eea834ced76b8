"""A move as an action of the model."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from ..core.expressions import total
from ..core.plan import Plan

# For each cell that changes, the cell that its new content comes from.
Origins = dict[int, int]


@dataclass(frozen=True, eq=False)
class Move:
    """One move from one cell: a single step or, where a rule allows it, a run of one letter."""

    letters: str
    start: int  # the blank's cell before
    end: int  # and after
    origins: Origins
    # The earlier points of the move, its start included, at which the blank is in its goal cell.
    near_misses: tuple[Origins, ...]

    @property
    def slides(self) -> list[tuple[int, int]]:
        """Where each tile that it moves comes from, and where it goes."""
        return [(origin, cell) for cell, origin in self.origins.items() if cell != self.end]

    def __str__(self) -> str:
        return f"{self.letters} from cell {self.start}"


def forbid_repeats(plan: Plan[Move], family_of: Callable[[Move], Hashable]) -> None:
    """Forbid any move to follow another of its family."""
    families: dict[Hashable, list[Move]] = {}
    for move in plan.actions:
        families.setdefault(family_of(move), []).append(move)
    for family in families.values():
        for step in range(plan.horizon - 1):
            pair = (plan.taken(each, move) for each in (step, step + 1) for move in family)
            plan.model.add(total(pair) <= 1)
