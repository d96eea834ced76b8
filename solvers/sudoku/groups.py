"""What `backtrack` and `dlx` share: they see a sudoku as groups of cells whose digits differ."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ...models.problem import Solution, Task
from ...models.sudoku import Sudoku
from ..protocol import Solver

Group = tuple[int, ...]

# Untyped, because type checkers do not see that a frozen pydantic model can be hashed.
_remember_last: Any = lru_cache(maxsize=1)


class GroupSolver(Solver[Sudoku]):
    """A solver for any size and any regions, with the rules that only add more groups."""

    kind = "sudoku"
    rules = None

    def refusal(self, puzzle: Sudoku, task: Task) -> str | None:
        if refusal := super().refusal(puzzle, task):
            return refusal
        known = len(_rule_groups(puzzle))
        if known < len(puzzle.rules):
            return f"the rule {puzzle.rules[known].name!r} says more than that some cells differ"
        return None


def groups_of(puzzle: Sudoku) -> list[Group]:
    """The houses and the rules' groups, largest first."""
    added = [group for groups in _rule_groups(puzzle) for group in groups]
    groups = dict.fromkeys(tuple(sorted(group)) for group in (*puzzle.houses, *added))
    return sorted(groups, key=len, reverse=True)


@_remember_last
def _rule_groups(puzzle: Sudoku) -> list[tuple[Group, ...]]:
    """Each rule's groups, up to the first rule that says more. Working them out is slow."""
    found = []
    for rule in puzzle.rules:
        if (groups := puzzle.distinct_groups(rule)) is None:
            break
        found.append(groups)
    return found


def is_overfull(group: Group, size: int) -> bool:
    """Whether the group names a cell twice or has more cells than there are digits."""
    return len(group) > min(len(set(group)), size)


def as_solution(digits: Sequence[int], size: int) -> Solution:
    return {"grid": [list(digits[start : start + size]) for start in range(0, len(digits), size)]}
