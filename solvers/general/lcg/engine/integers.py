"""The bounds of integers, and the literals that stand for them.

A view's bound literals form a chain from the weakest to the strongest. A literal is made only when
a bound is first set, so a wide domain costs nothing. New bounds show once the propagator returns.
"""

from .atoms import reuse_atom
from .literals import because, infer
from .state import FALSE, TRUE, Engine


def get_min(s: Engine, view: int) -> int:
    return s.lower[view]


def get_max(s: Engine, view: int) -> int:
    return -s.lower[view ^ 1]


def set_min(s: Engine, view: int, value: int, reason: int) -> bool:
    """Make the view at least `value`. If it cannot be, note the conflict and return False."""
    return infer(s, at_least(s, view, value), reason)


def set_max(s: Engine, view: int, value: int, reason: int) -> bool:
    return set_min(s, view ^ 1, -value, reason)


def because_min(s: Engine, reason: int, view: int, value: int) -> int:
    """Add to the reason that the view is at least `value`, which must be so.

    The weakest literal that says so gives the most general nogood. This returns its bound.
    """
    if value <= s.root_lower[view]:
        return s.root_lower[view]
    literal = s.lower_literal[view]
    while s.weaker[literal] != TRUE and s.bound_of[s.weaker[literal]] >= value:
        literal = s.weaker[literal]
    because(s, reason, literal)
    return s.bound_of[literal]


def because_max(s: Engine, reason: int, view: int, value: int) -> int:
    return -because_min(s, reason, view ^ 1, -value)


def at_least(s: Engine, view: int, value: int) -> int:
    """The literal for `view >= value`; or, if the bounds decide that, the one that decides it."""
    below = s.lower_literal[view]
    if value <= get_min(s, view):
        return below
    if value > get_max(s, view):
        return s.lower_literal[view ^ 1] ^ 1
    above = stronger(s, view, below)
    while above != FALSE and s.bound_of[above] < value:
        below, above = above, stronger(s, view, above)
        s.work -= 1
    if above != FALSE and -s.bound_of[above ^ 1] < value:
        return above
    atom = reuse_atom(s)
    s.lazy_atoms.append(atom)
    literal = 2 * atom
    s.phase[atom] = literal
    describe(s, literal, view, value - 1, value)
    link(s, view, below, literal)
    link(s, view, literal, above)
    return literal


def describe(s: Engine, literal: int, view: int, below: int, value: int) -> None:
    """Let the literal say that the view is at least `value`, and otherwise at most `below`."""
    s.view_of[literal], s.bound_of[literal] = view, value
    s.view_of[literal ^ 1], s.bound_of[literal ^ 1] = view ^ 1, -below


def stronger(s: Engine, view: int, literal: int) -> int:
    """The next literal up the view's chain, which runs from TRUE to FALSE."""
    return s.weakest[view] if literal == TRUE else s.weaker[literal ^ 1] ^ 1


def link(s: Engine, view: int, below: int, above: int) -> None:
    """Make two literals neighbours in the view's chain, and their negations in its negative's."""
    if below == TRUE:
        s.weakest[view] = above
    else:
        s.weaker[below ^ 1] = above ^ 1
    if above == FALSE:
        s.weakest[view ^ 1] = below ^ 1
    else:
        s.weaker[above] = below
