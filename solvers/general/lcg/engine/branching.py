"""Chooses the next decision."""

from .atoms import take_most_active
from .integers import at_least, get_max, get_min
from .literals import is_open
from .state import BY_TURNS, IN_ORDER, NONE, Engine


def choose(s: Engine) -> int:
    """An open literal, or NONE when every atom and every integer has its value."""
    if s.branching == IN_ORDER or (s.branching == BY_TURNS and s.restart_count % 2 == 0):
        literal = _next_in_order(s)
        if literal != NONE:
            s.ordered_levels = len(s.decisions) + 1
            return literal
    while len(s.heap):
        atom = take_most_active(s)
        if is_open(s, 2 * atom):
            has_target = (s.is_stable or s.follows_solution) and s.target[atom] != NONE
            return s.target[atom] if has_target else s.phase[atom]
    # An integer may still lie between two of its literals.
    while s.view_cursor < len(s.lower):
        literal = _upper_half(s, s.view_cursor)
        if literal != NONE:
            return literal ^ 1
        s.view_cursor += 2
    return NONE


def aim_at_trail(s: Engine, length: int) -> None:
    """Let later decisions follow the first literals of the trail."""
    s.target_length = length
    for position in range(length):
        s.target[s.trail[position] >> 1] = s.trail[position]


def _next_in_order(s: Engine) -> int:
    while s.order_cursor < len(s.order):
        entry = s.order[s.order_cursor]
        literal = entry if entry >= 0 else _upper_half(s, ~entry)
        if literal != NONE and is_open(s, literal):
            return literal
        s.order_cursor += 1
    return NONE


def _upper_half(s: Engine, view: int) -> int:
    low, high = get_min(s, view), get_max(s, view)
    return NONE if low == high else at_least(s, view, low + (high - low) // 2 + 1)
