"""Says when the model may leave out plans that cannot be the cheapest."""

from collections.abc import Hashable

from .action import Move
from .puzzle import Sliding

# The invariants, the distance bounds and the tuned encoding are proved for these rules. Under any
# other the declarative model runs without them.
_KNOWN_RULES = frozenset({"max_moves", "multi_tile", "torus", "fixed", "weights"})


def shortcuts_hold(puzzle: Sliding) -> bool:
    return has_known_rules(puzzle) and not puzzle.has_open_goal


def has_known_rules(puzzle: Sliding) -> bool:
    listed = {rule.name for rule in puzzle.rules if rule.function is None}
    return listed.intersection(puzzle.built_in_rules()) <= _KNOWN_RULES


def needs_idle_moves(puzzle: Sliding) -> bool:
    """Whether a rule may tell apart two ways to one board, and so call for the longer."""
    # Without `max_moves`, the user's rules can know a plan by its lists alone.
    is_seen = bool(puzzle.lists_read) or puzzle.settings.max_moves is not None
    return (is_seen and bool(puzzle.declared.rules)) or not has_known_rules(puzzle)


def undoing_family(puzzle: Sliding, move: Move) -> Hashable:
    """A key that is equal for moves that undo each other, wholly or in part."""
    if puzzle.settings.multi_tile:
        return move.letters[0] in "UD"
    return frozenset((move.start, move.end))
