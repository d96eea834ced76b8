"""The limits on the work that one rule may ask for."""

from __future__ import annotations

from ...errors import InputError

MOST_STEPS = 2_000_000
HEAVY_STEP = 16  # for work that can double with each definition, so that refusing it is quick
MOST_BITS = 256
# Of one `reduce` or `accumulate` over variables: the states after any one item, and the different
# pairs of a state and an item.
MOST_STATES = 5_000
MOST_TRANSITIONS = 50_000
MOST_WATCHED = 100_000  # states of the rules that a search follows along a path or a plan


class TooLarge(InputError):
    """A rule passes a limit of size."""


class StepCounter:
    """Counts the steps that one rule takes, and refuses the rule when they pass the limit."""

    def __init__(self) -> None:
        self._steps = 0

    def spend(self, steps: int, *, foreseen: int = 0) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS or foreseen > 2 * MOST_STEPS:
            raise TooLarge(f"this expands to more than {MOST_STEPS:,} steps")
