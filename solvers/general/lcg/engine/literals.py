"""Makes literals true, each for a reason. With `integers`, it is all that a propagator uses.

A reason stands for some true literals that together imply another. It is one number, whose low
bits say where to find them.
"""

from .state import FALSE, TRUE, Engine

BY_CLAUSE, BY_LITERAL, LISTED, DEFERRED = range(4)
KIND_BITS = 2
KIND_MASK = 3


def is_true(s: Engine, literal: int) -> bool:
    return s.truth[literal] > 0


def is_false(s: Engine, literal: int) -> bool:
    return s.truth[literal] < 0


def is_open(s: Engine, literal: int) -> bool:
    return s.truth[literal] == 0


def position(s: Engine, literal: int) -> int:
    """Where a true literal is on the trail. An earlier one makes for a more general nogood."""
    return s.position_of[literal >> 1]


def infer(s: Engine, literal: int, reason: int) -> bool:
    """Make the literal true. If it is false already, note the conflict and return False."""
    truth = s.truth[literal]
    if truth == 0:
        assign(s, literal, reason)
    elif truth < 0:
        s.failed_literal, s.failed_reason = literal, reason
    return truth >= 0


def fail(s: Engine, reason: int) -> bool:
    """Note that the reason's literals cannot all hold, and return False."""
    return infer(s, FALSE, reason)


def assign(s: Engine, literal: int, reason: int) -> None:
    atom = literal >> 1
    s.truth[literal] = 1
    s.truth[literal ^ 1] = -1
    s.level_of[atom] = len(s.decisions)
    s.position_of[atom] = len(s.trail)
    s.reason_of[atom] = reason
    s.trail.append(literal)


def only(literal: int) -> int:
    """The reason that consists of one true literal."""
    return literal << KIND_BITS | BY_LITERAL


def new_reason(s: Engine) -> int:
    """An empty reason, for `because` to fill. Several inferences may share it."""
    s.reasons.append(0)
    return (len(s.reasons) - 1) << KIND_BITS | LISTED


def because(s: Engine, reason: int, literal: int) -> None:
    """Add a true literal to the newest reason."""
    if s.level_of[literal >> 1] > 0:
        s.reasons.append(literal)
        s.reasons[reason >> KIND_BITS] += 1


def deferred(s: Engine) -> int:
    """A reason that the running propagator's `explain` will give, if it is ever needed."""
    return s.running << KIND_BITS | DEFERRED


def held(s: Engine, literal: int) -> bool:
    """In `explain`: whether the literal was true before the inference, or is its negation."""
    if s.truth[literal] <= 0:
        return literal == s.supposed
    return s.position_of[literal >> 1] < s.horizon


def blame(s: Engine, literal: int) -> None:
    """In `explain`: add a literal that `held` to the reason."""
    if literal != s.supposed and literal != TRUE:
        s.causes.append(literal)
