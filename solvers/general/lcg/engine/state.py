"""All that the engine knows, and the words that it uses.

An *atom* is a Boolean unknown. Its two *literals* are `2 * atom`, which says that it is true, and
the negation of that. An integer unknown has two *views*, itself and its negative, so that an upper
bound on one is a lower bound on the other. `x ^ 1` negates a literal or a view.
"""

# ruff: noqa: RUF009

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from .native.layout import Int8, Int32

# Atom 0 is always true.
TRUE, FALSE = 0, 1
NONE = -1

# What a slice of the search can end with.
PAUSED, SOLVED, REFUTED = range(3)
# Cheap propagators all run before a dearer one does.
CHEAP, MEDIUM, DEAR = range(3)
PRIORITIES = 3
BY_ACTIVITY, IN_ORDER, BY_TURNS = range(3)
NEVER, GEOMETRIC, LUBY, ADAPTIVE = range(4)


class Propagator(ABC):
    """Narrows domains on behalf of one constraint, and gives a reason for each step.

    A subclass is a dataclass of whole numbers and of lists of them that keep their length.
    """

    # Whether `changes` should say what has woken it, so that it need not look at all the rest.
    tracks_changes = False

    def priority(self) -> int:
        return CHEAP

    def literals_watched(self) -> Iterable[int]:
        """It runs again when one of these becomes true."""
        return ()

    def views_watched(self) -> Iterable[int]:
        """It runs again when the lower bound of one of these rises."""
        return ()

    @abstractmethod
    def propagate(self, s: Engine) -> bool:
        """Infer what follows, and return False as soon as an inference does.

        Once its variables are all fixed, it must fail unless the constraint holds.
        """

    def explain(self, s: Engine) -> None:  # noqa: B027
        """Give a reason that was `deferred`: `blame` literals that `held`, and cannot all hold."""


def _list(*items: int) -> Any:
    return field(default_factory=lambda: list(items))


@dataclass
class Engine:
    # For each literal.
    truth: list[Int8] = _list()  # 1, -1, or 0 while it is open
    watches: list[list[int]] = _list()  # the clauses to visit when it becomes false
    literal_subscribers: list[list[int]] = _list()
    view_of: list[Int32] = _list()  # a bound literal says that this view ...
    bound_of: list[int] = _list()  # ... is at least this
    weaker: list[Int32] = _list()  # the next bound literal down on the same view, or TRUE

    # For each atom.
    level_of: list[Int32] = _list()
    position_of: list[Int32] = _list()  # on the trail
    reason_of: list[int] = _list()
    phase: list[Int32] = _list()  # the literal that it last was
    target: list[Int32] = _list()  # the literal that it is in the best assignment so far, or NONE
    activity: list[float] = _list()
    place_in_heap: list[Int32] = _list()
    mark: list[Int32] = _list()

    # For each view.
    lower: list[int] = _list()
    lower_literal: list[int] = _list()  # the true literal that gives that bound
    root_lower: list[int] = _list()  # the bound that holds before any decision
    weakest: list[int] = _list()  # its lowest bound literal, or FALSE
    view_subscribers: list[list[int]] = _list()

    # The bound literals that the search has made for itself.
    lazy_atoms: list[int] = _list()
    spare_atoms: list[int] = _list()
    most_lazy_atoms: int = 50_000

    # The true literals in order, of which `propagated` have been acted on.
    trail: list[Int32] = _list()
    propagated: int = 0
    bound_trail: list[int] = _list()  # a view, and the `lower` and `lower_literal` that it had
    reasons: list[int] = _list()
    # For each decision, the lengths that those three lists had before it.
    trail_marks: list[int] = _list()
    bound_marks: list[int] = _list()
    reason_marks: list[int] = _list()
    decisions: list[int] = _list()

    clauses: list[Int32] = _list()

    # For each propagator.
    propagators: list[Propagator] = _list()
    priority_of: list[int] = _list()
    changes: list[list[int]] = _list()
    rest: list[int] = _list()  # how many calls a redundant one lets pass, or else NONE
    rested: list[int] = _list()
    next_in_queue: list[int] = _list()

    queue_heads: list[int] = _list(*[NONE] * PRIORITIES)
    queue_tails: list[int] = _list(*[NONE] * PRIORITIES)
    running: int = NONE

    # A conflict is a false literal with a reason to be true.
    failed_literal: int = FALSE
    failed_reason: int = NONE
    causes: list[int] = _list()
    supposed: int = TRUE  # while a literal is explained: its negation, and its position
    horizon: int = 0
    learnt: list[Int32] = _list()
    marked: list[int] = _list()
    stack: list[Int32] = _list()
    level_stamps: list[int] = _list(0)
    stamp: int = 0

    branching: int = BY_ACTIVITY
    order: list[int] = _list()  # literals to make true, and ~view for views to make high
    order_cursor: int = 0
    ordered_levels: int = 0  # the last level that an assumption or `order` opened
    view_cursor: int = 0
    heap: list[Int32] = _list()
    bump: float = 1.0
    random: int = 0  # stays 0 without a seed
    target_length: int = 0
    follows_solution: bool = False

    restarts: int = ADAPTIVE
    restart_count: int = 0
    last_restart: int = 0
    restart_interval: float = 100.0
    recent_glue: float = 0.0
    usual_glue: float = 0.0
    is_stable: bool = False
    next_mode_switch: int = 1000
    next_tidy: int = 2000
    tidy_interval: int = 2000

    # What the caller asks, and what it is told.
    program: list[int] = _list()
    assumptions: list[int] = _list()
    levels_kept: int = 0  # how many assumptions are the same as in the last call
    core: list[int] = _list()
    is_refuted: bool = False  # whatever the assumptions
    work: int = 0
    decision_count: int = 0
    conflict_count: int = 0
