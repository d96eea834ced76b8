"""A sliding puzzle's places are the steps of its cheapest plans."""

from __future__ import annotations

from typing import Any

from ...models.problem import Solution
from ...models.sliding import Sliding


def marks(puzzle: Sliding, solution: Solution) -> dict[str, Any]:
    return {"moves": list(solution["moves"])}
