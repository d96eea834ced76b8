"""The choices that a user has over how `search` branches and restarts."""

from dataclasses import dataclass
from typing import Literal

Branching = Literal["dom_wdeg", "first_fail", "input_order", "random"]
Restarts = Literal["geometric", "luby", "none"]


@dataclass(frozen=True)
class Strategy:
    """With `restarts` left open, they are geometric wherever conflicts steer the branching."""

    branching: Branching = "dom_wdeg"
    restarts: Restarts | None = None
    seed: int = 0
