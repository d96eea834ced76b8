"""The model's summary of a maze's built-in rules. Nothing on the side of `verify` reads it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from ..core.dfa import Dfa
from ..core.path import PathKind
from ..core.pattern import Order


@dataclass
class Terms:
    """What shapes the path variable, and what tuned solvers read. Nodes are given by number."""

    path: PathKind = "simple"
    orders: list[Order] = field(default_factory=list)
    avoided: set[str] = field(default_factory=set)
    automaton: Dfa = field(default_factory=cache(Dfa.of))  # of `orders` and `avoided` together
    min_length: int = 0
    max_length: int | None = None
    waypoints: set[int] = field(default_factory=set)  # `visit_all` lists every open node here
    locks: list[tuple[int, int]] = field(default_factory=list)  # each a key and its door
    longest: bool = False
    is_complete: bool = True  # false if some built-in rule asks for more than this

    def restrict_types(self, *orders: Order, avoided: Iterable[str] = ()) -> None:
        """Make these part of the order automaton."""
        self.orders += orders
        self.avoided.update(avoided)
        self.automaton = Dfa.of(self.orders, self.avoided)

    @property
    def endless(self) -> bool:
        """Whether nothing bounds the length of a path."""
        return self.path == "walk" and self.max_length is None

    @property
    def marks(self) -> set[int]:
        """The waypoints and keys: the nodes that a path must remember having visited."""
        return self.waypoints.union(key for key, _ in self.locks)

    @property
    def forgetful(self) -> bool:
        """Whether a solution stays one when a detour is cut out of it."""
        is_ordered = len(self.automaton.table) > 1
        return not (is_ordered or self.min_length or self.waypoints or self.locks)
