"""One deterministic automaton for any number of orders on edge types.

Being deterministic, it follows each path in one way only, so that no path is counted twice.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ..errors import InputError
from .graph import Graph
from .pattern import Chain, Choice, Cycle, Order, Pattern, Repeat, Word

DEAD = -1
MOST_STATES = 2048
_MOST_WORK = 2_000_000


@dataclass(frozen=True)
class Dfa:
    """It starts in state 0. `table[state][column]` is the next state, or DEAD.

    Each type that the orders name has a column, and all other edges share the last. An automaton
    that is made for one graph has `crossings` instead: the column of each `Graph.crossing`.
    """

    columns: dict[str | None, int]
    table: tuple[tuple[int, ...], ...]
    accepting: frozenset[int]
    crossings: tuple[int, ...] | None = None

    @classmethod
    def of(cls, orders: Sequence[Order] = (), avoided: Collection[str] = ()) -> Dfa:
        """Accepts the sequences of types that keep all the orders and hold no avoided type."""
        return _minimised(_determinised([_Nfa(order) for order in orders], avoided))

    def column(self, edge_type: str | None) -> int:
        return self.columns.get(edge_type, len(self.columns))

    def step(self, state: int, edge_type: str | None) -> int:
        return self.table[state][self.columns.get(edge_type, -1)]

    def cross(self, state: int, graph: Graph, edge: int, node: int) -> int:
        """The state after leaving the node by the edge."""
        if self.crossings is None:
            return self.step(state, graph.types[edge])
        return self.table[state][self.crossings[graph.crossing(edge, node)]]


class _Nfa:
    """Thompson's construction. It starts in state 0, and accepts in `end`."""

    def __init__(self, order: Order) -> None:
        self.jumps: list[list[int]] = [[]]
        self.moves: dict[int, tuple[str | None, int]] = {}
        self.end = self._cycle(order) if isinstance(order, Cycle) else self._after(order, 0)

    def closure(self, states: Iterable[int]) -> frozenset[int]:
        """The states that read or accept, among those that jumps lead to."""
        reached = set(pending := list(states))
        while pending:
            fresh = [state for state in self.jumps[pending.pop()] if state not in reached]
            reached.update(fresh)
            pending += fresh
        return frozenset(state for state in reached if state in self.moves or state == self.end)

    def step(self, states: frozenset[int], edge_type: str | None) -> frozenset[int]:
        moves = (self.moves[state] for state in states if state in self.moves)
        return self.closure(after for word, after in moves if word in (None, edge_type))

    def _new(self, *sources: int) -> int:
        state = len(self.jumps)
        self.jumps.append([])
        for source in sources:
            self.jumps[source].append(state)
        return state

    def _cycle(self, cycle: Cycle) -> int:
        ring = [self._new() for _ in cycle.types]
        self.moves = dict(
            zip(ring, zip(cycle.types, ring[1:] + ring[:1], strict=True), strict=True)
        )
        self.jumps[0] += ring if cycle.starts_anywhere else ring[:1]
        return self._new(*ring)

    def _after(self, pattern: Pattern, state: int) -> int:
        """Add the states that read `pattern` from `state`, and give the last of them."""
        match pattern:
            case Word(word):
                reader, state = self._new(state), self._new()
                self.moves[reader] = (word, state)
            case Chain(parts):
                for part in parts:
                    state = self._after(part, state)
            case Choice(parts):
                state = self._new(*[self._after(part, state) for part in parts])
            case Repeat(body, least, None):
                entry = self._new(self._after(Chain((body,) * (least - 1)), state))
                last = self._after(body, entry)
                self.jumps[last].append(entry)
                state = self._new(last if least else entry)
            case Repeat(body, least, most):
                ends = [state]
                for _ in range(most or 0):
                    ends.append(self._after(body, ends[-1]))
                state = self._new(*ends[least:])
        return state


def _determinised(nfas: Sequence[_Nfa], avoided: Collection[str]) -> Dfa:
    """The subset construction, on all the automata at once."""
    named = {word for nfa in nfas for word, _ in nfa.moves.values() if word is not None}
    types = sorted(named.union(avoided))
    states = [tuple(nfa.closure([0]) for nfa in nfas)]
    numbers, table, work = {states[0]: 0}, [], 0
    for state in states:
        row = []
        for edge_type in (*types, None):
            after = tuple(nfa.step(part, edge_type) for nfa, part in zip(nfas, state, strict=True))
            is_alive = all(after) and edge_type not in avoided
            if is_alive and after not in numbers:
                numbers[after] = len(states)
                states.append(after)
            row.append(numbers[after] if is_alive else DEAD)
            work += sum(map(len, state)) + sum(map(len, after))
            if len(states) > MOST_STATES or work > _MOST_WORK:
                raise InputError("the order is too intricate: its automaton would be too large")
        table.append(tuple(row))
    accepting = frozenset(
        number
        for state, number in numbers.items()
        if all(nfa.end in part for nfa, part in zip(nfas, state, strict=True))
    )
    return Dfa({name: column for column, name in enumerate(types)}, tuple(table), accepting)


def _minimised(dfa: Dfa) -> Dfa:
    """Moore's refinement. It only saves work, so it is dropped where it would take long."""
    blocks = [int(state in dfa.accepting) for state in range(len(dfa.table))]
    for _ in range(_MOST_WORK // (len(dfa.table) * (len(dfa.columns) + 4))):
        rows = [tuple(DEAD if to == DEAD else blocks[to] for to in row) for row in dfa.table]
        numbers: dict[object, int] = {}
        finer = [numbers.setdefault(key, len(numbers)) for key in zip(blocks, rows, strict=True)]
        if finer == blocks:
            table = tuple(dict(zip(blocks, rows, strict=True)).values())
            return Dfa(dfa.columns, table, frozenset(blocks[state] for state in dfa.accepting))
        blocks = finer
    return dfa
