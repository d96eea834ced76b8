"""What a built-in sliding rule may do."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, ClassVar

from ...core.plan import Plan
from ...problem import Task
from ...rules import RuleInfo
from ..action import Move
from ..puzzle import Sliding
from ..replay import Exits, Replay
from ..settings import Settings

LARGEST = 10**9


class SlidingRule(RuleInfo):
    """A rule overrides the methods that concern it, and says what it means once for each side.

    The methods for the model and those for `verify` never call each other, so that a mistake in
    either shows as a disagreement.
    """

    default: ClassVar[Any] = False

    def read(self, value: Any, tiles: Collection[int], earlier: Settings) -> Any:
        """The rule's value in `puzzle.settings`, given what the earlier rules have set."""
        return True

    def ill_posed(self, puzzle: Sliding, task: Task) -> str | None:
        """Why the rule leaves the task with no answer that a solver could give."""
        return None

    # For the model.

    def wrap(self, puzzle: Sliding, row: int, column: int) -> tuple[int, int]:
        """Where the blank lands when it aims for this place, which may be off the board."""
        return row, column

    def blocks(self, puzzle: Sliding, cell: int) -> bool:
        """Whether the blank can never enter this cell."""
        return False

    def longest_run(self, puzzle: Sliding, letter: str) -> int:
        """The most steps in this direction that one move may take."""
        return 1

    def post(self, puzzle: Sliding, plan: Plan[Move]) -> None:
        """Add constraints to `plan.model`, or an objective under which no move costs below 1."""

    # For `verify`.

    def reroute(self, puzzle: Sliding, exits: Exits) -> None:
        """Change where a letter takes the blank."""

    def forbidden_step(self, puzzle: Sliding, replay: Replay) -> str | None:
        """Why no plan may begin with these steps."""
        return None

    def score(self, puzzle: Sliding, replay: Replay) -> None:
        """Correct the replay's length and cost. A further step must never lower either."""

    def violation(self, puzzle: Sliding, replay: Replay) -> str | None:
        """Why this plan, which ends at the goal, breaks the rule."""
        return None
