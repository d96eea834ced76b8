"""The built-in maze rules: what the manual says of each, and what a list of them comes to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import ConfigDict, Field
from pydantic.dataclasses import dataclass as checked_dataclass

from ..core.dfa import Dfa
from ..core.graph import Graph
from ..core.path import PathKind
from ..core.pattern import MOST_WORDS, Cycle, Order, parse_pattern
from ..errors import InputError, brief, validated
from ..fields import Text, Whole
from ..rules import Rule, RuleInfo

_Length = Annotated[Whole, Field(ge=0)]
_Types = Annotated[tuple[Text, ...], Field(max_length=MOST_WORDS)]


@dataclass
class Terms:
    """What all of a maze's built-in rules ask together. Nodes are given by number."""

    path: PathKind = "simple"
    orders: list[Order] = field(default_factory=list)
    avoided: set[str] = field(default_factory=set)
    automaton: Dfa = field(default_factory=Dfa.of)  # of `orders` and `avoided` together
    min_length: int = 0
    max_length: int | None = None
    waypoints: set[int] = field(default_factory=set)  # `visit_all` lists every open node here
    locks: list[tuple[int, int]] = field(default_factory=list)  # each a key and its door
    longest: bool = False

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


BUILT_IN: dict[str, RuleInfo] = {}
_READERS: dict[str, Callable[[_Reading, Any], None]] = {}


def read_terms(rules: Sequence[Rule], graph: Graph, blocked: frozenset[int]) -> Terms:
    reading = _Reading(Terms(), graph, blocked)
    for index, rule in enumerate(rules):
        if rule.function is None and rule.name in BUILT_IN:
            try:
                if BUILT_IN[rule.name].takes == "nothing" and rule.value is not None:
                    raise InputError("takes no value; write the bare name")
                if BUILT_IN[rule.name].takes != "nothing" and rule.value is None:
                    raise InputError(f"needs a value: {BUILT_IN[rule.name].takes}")
                _READERS[rule.name](reading, rule.value)
            except InputError as error:
                raise error.under("rules", index, rule.name) from None
    return reading.terms


@dataclass
class _Reading:
    terms: Terms
    graph: Graph
    blocked: frozenset[int]
    settled: set[str] = field(default_factory=set)

    def settle(self, name: str, value: object) -> None:
        """Set a term that can have only one value."""
        if name in self.settled and value != getattr(self.terms, name):
            raise InputError(f"an earlier rule sets {name} to {getattr(self.terms, name)}")
        self.settled.add(name)
        setattr(self.terms, name, value)

    def nodes(self, value: object) -> list[int]:
        nodes = []
        for index, name in enumerate(_listed(value)):
            try:
                nodes.append(self.graph.node(name))
            except InputError as error:
                raise error.under(index) from None
        return nodes

    def restrict_types(self, *orders: Order, avoided: Sequence[str] = ()) -> None:
        self.terms.orders += orders
        self.terms.avoided.update(avoided)
        self.terms.automaton = Dfa.of(self.terms.orders, self.terms.avoided)


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _rule(name: str, takes: str, meaning: str) -> Callable[[Callable[[_Reading, Any], None]], None]:
    def register(reader: Callable[[_Reading, Any], None]) -> None:
        BUILT_IN[name], _READERS[name] = RuleInfo(name, takes, meaning), reader

    return register


@checked_dataclass(config=ConfigDict(extra="forbid", defer_build=True))
class _CycleKeys:
    types: _Types
    first: Text | None = None


@_rule(
    "cycle",
    "a list of types, or `types` and `first: any`",
    "Types repeat in this order, from the first or from any, and the path may stop anywhere in "
    "the cycle. Other and untyped edges cannot be crossed",
)
def _cycle(reading: _Reading, value: object) -> None:
    if isinstance(value, dict):
        keys = validated(_CycleKeys, value)
        types, first = keys.types, keys.first
    else:
        types, first = validated(_Types, value), None
    if not types:
        raise InputError("needs at least one type")
    if first not in (None, "any"):
        if types.count(first) != 1:
            cause = f"should be 'any' or a type that the cycle has once, not {brief(first)}"
            raise InputError(cause, ("first",))
        types = types[types.index(first) :] + types[: types.index(first)]
    reading.restrict_types(Cycle(types, starts_anywhere=first == "any"))


@_rule(
    "order",
    "a pattern",
    "The types, as words, match this regular expression in full: `| * + ? ( ) {m,n} .`",
)
def _order(reading: _Reading, value: object) -> None:
    reading.restrict_types(parse_pattern(validated(Text, value)))


@_rule("avoid", "a list of types", "Edges of these types cannot be crossed")
def _avoid(reading: _Reading, value: object) -> None:
    reading.restrict_types(avoided=validated(_Types, _listed(value)))


@_rule(
    "path",
    "`simple`, `trail` or `walk`",
    "No node twice (the default), no edge twice, or neither; counting walks needs `max_length`",
)
def _path(reading: _Reading, value: object) -> None:
    reading.settle("path", validated(PathKind, value))


@_rule("min_length", "a number", "The path has at least this many edges")
def _min_length(reading: _Reading, value: object) -> None:
    reading.settle("min_length", validated(_Length, value))


@_rule("max_length", "a number", "The path has at most this many edges")
def _max_length(reading: _Reading, value: object) -> None:
    reading.settle("max_length", validated(_Length, value))


@_rule("visit", "a list of nodes", "The path visits each of these waypoints, in any order")
def _visit(reading: _Reading, value: object) -> None:
    reading.terms.waypoints.update(reading.nodes(value))


@_rule("visit_all", "nothing", "The path visits every node that is not blocked")
def _visit_all(reading: _Reading, _: object) -> None:
    reading.terms.waypoints.update(set(range(len(reading.graph.names))) - reading.blocked)


@_rule(
    "before",
    "two nodes",
    "A key and its door: the second need not be entered, and may be only after the first",
)
def _before(reading: _Reading, value: object) -> None:
    nodes = reading.nodes(value)
    if len(nodes) != 2 or nodes[0] == nodes[1]:
        raise InputError(f"takes two different nodes, a key and its door, not {brief(value)}")
    reading.terms.locks.append((nodes[0], nodes[1]))


@_rule("longest", "nothing", "`best` maximises the cost")
def _longest(reading: _Reading, _: object) -> None:
    reading.terms.longest = True
