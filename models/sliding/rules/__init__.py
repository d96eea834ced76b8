"""The built-in sliding rules. A new one is a file in this folder and an entry in `BUILT_IN`."""

from ...puzzle import per_puzzle
from ..puzzle import Sliding
from . import fixed, max_moves, multi_tile, torus, weights
from .base import SlidingRule

BUILT_IN: dict[str, SlidingRule] = {
    module.RULE.name: module.RULE for module in (max_moves, multi_tile, torus, fixed, weights)
}


@per_puzzle
def in_force(puzzle: Sliding) -> list[SlidingRule]:
    """The built-in rules that the puzzle lists, each once."""
    listed = {rule.name for rule in puzzle.rules if rule.function is None}
    return [rule for name, rule in BUILT_IN.items() if name in listed]
