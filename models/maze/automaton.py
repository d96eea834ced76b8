"""Joins the user's rules over a path's lists to the automaton of the orders, for the model.

States are numbered afresh at each node, so a rule that remembers only where it is costs nothing.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..core.checkpoints import checkpoint
from ..core.dfa import DEAD, Dfa
from ..core.product import MOST_ARCS
from ..errors import InputError
from ..language.parse.flows import Condition
from ..language.parse.limits import MOST_TRANSITIONS
from ..language.translate.monitors import Letter, Monitor
from ..language.translate.values import Breaks
from ..puzzle import per_puzzle
from ..rules import Rule
from .lists import LISTS, MEASURES, lists_read
from .names import item
from .puzzle import Maze
from .rules import terms_of

MOST_STATES_AT_A_NODE = 500


class Automaton(NamedTuple):
    """The orders and the user's rules as one automaton, and the rules that it leaves out."""

    dfa: Dfa
    others: tuple[Rule, ...]


class _Unfit(Exception):
    """The condition at this index cannot join the automaton."""


@per_puzzle
def automaton_of(maze: Maze) -> Automaton:
    declared, orders = maze.declared, terms_of(maze).automaton
    if not lists_read(maze) or ("weights" in lists_read(maze) and maze.graph.scale != 1):
        return Automaton(orders, declared.rules)
    parts = [(r, c) for r in declared.rules for c in declared.conditions(r, LISTS, MEASURES)]
    joined = [(rule, condition) for rule, condition in parts if condition]
    others = [rule for rule, condition in parts if not condition]
    while joined:
        try:
            orders = _Builder(maze, [condition for _, condition in joined]).dfa()
            break
        except _Unfit as unfit:
            others.append(joined.pop(unfit.args[0])[0])
    return Automaton(orders, tuple(rule for rule in declared.rules if rule in others))


# The state of the orders, and then that of each monitor.
_State = tuple[int, ...]


class _Builder:
    """Explores the states that some walk, no longer than a path can be, has at each node."""

    def __init__(self, maze: Maze, conditions: Sequence[Condition]) -> None:
        self._maze, self._terms = maze, terms_of(maze)
        self._monitors: list[Monitor] = []
        self._first: list[int | None] = [0]
        for index, condition in enumerate(conditions):
            try:
                monitor = Monitor(condition, maze.declared.definitions, maze.declared.data)
                self._first.append(monitor.start(self._letter(["nodes"], 0, maze.start_node)))
            except (InputError, Breaks):
                raise _Unfit(index) from None
            self._monitors.append(monitor)
        self._lists = sorted(set[str]().union(*(monitor.lists for monitor in self._monitors)))
        self._accepted: dict[_State, bool] = {}

    def dfa(self) -> Dfa:
        maze, graph = self._maze, self._maze.graph
        first = tuple(state for state in self._first if state is not None)
        is_alive = len(first) == len(self._first)
        if not is_alive or maze.start_node in maze.goal_nodes:
            return Dfa({}, ((DEAD,),), frozenset([0] if is_alive and self._accepts(first) else []))
        numbers: dict[int, dict[_State, int]] = {maze.start_node: {first: 0}}
        moves: dict[int, dict[int, int]] = {}  # for each crossing, from number to number
        layer, length, arcs = [(maze.start_node, first)], 0, 0
        while layer and length < self._longest():
            following = []
            for node, state in layer:
                for edge in graph.exits[node]:
                    checkpoint(arcs := arcs + 1)
                    head = graph.across(edge, node)
                    if (after := self._step(state, edge, head)) is None:
                        continue
                    if head in maze.goal_nodes:
                        target = 0 if self._accepts(after) else DEAD
                    else:
                        if after not in (known := numbers.setdefault(head, {})):
                            known[after] = len(known)
                            following.append((head, after))
                        target = known[after]
                    moves.setdefault(graph.crossing(edge, node), {})[numbers[node][state]] = target
                    self._keep_within_limits(target, arcs)
            layer, length = following, length + 1
        return self._tabulated(moves, max(map(len, numbers.values())))

    def _longest(self) -> float:
        graph, terms = self._maze.graph, self._terms
        room = {"simple": len(graph.names) - 1, "trail": len(graph.tails)}.get(terms.path, math.inf)
        return room if terms.max_length is None else min(room, terms.max_length)

    def _letter(self, lists: Sequence[str], edge: int, head: int) -> Letter:
        return tuple((name, item(self._maze, name, edge, head)) for name in lists)

    def _step(self, state: _State, edge: int, head: int) -> _State | None:
        after = [self._terms.automaton.step(state[0], self._maze.graph.types[edge])]
        if after == [DEAD] or head in self._maze.blocked_nodes:
            return None
        letter = self._letter(self._lists, edge, head)
        for index, monitor in enumerate(self._monitors):
            try:
                if (moved := monitor.step(state[index + 1], letter)) is None:
                    return None
            except InputError:
                raise _Unfit(index) from None
            after.append(moved)
        return tuple(after)

    def _accepts(self, state: _State) -> bool:
        if state not in self._accepted:
            self._accepted[state] = state[0] in self._terms.automaton.accepting
            for index, monitor in enumerate(self._monitors):
                try:
                    self._accepted[state] &= monitor.accepts(state[index + 1])
                except InputError:
                    raise _Unfit(index) from None
        return self._accepted[state]

    def _keep_within_limits(self, number: int, arcs: int) -> None:
        work = sum(len(monitor.transitions) for monitor in self._monitors)
        if number >= MOST_STATES_AT_A_NODE or arcs > MOST_ARCS or work > MOST_TRANSITIONS:
            sizes = [len(monitor.states) for monitor in self._monitors]
            raise _Unfit(sizes.index(max(sizes)))

    def _tabulated(self, moves: dict[int, dict[int, int]], states: int) -> Dfa:
        """Crossings that do the same to every state share a column."""
        columns: dict[tuple[int, ...], int] = {}
        crossings = []
        for crossing in range(2 * len(self._maze.graph.tails)):
            checkpoint(crossing)
            targets = moves.get(crossing, {})
            column = tuple(targets.get(state, DEAD) for state in range(states))
            crossings.append(columns.setdefault(column, len(columns)))
        table = tuple(zip(*columns, strict=True)) or ((DEAD,),)
        return Dfa({}, table, frozenset([0]), tuple(crossings))
