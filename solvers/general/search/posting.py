"""Chooses the propagators for each constraint."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from itertools import combinations
from typing import Any

from ....models.core.composites import Automaton
from ....models.core.constraints import AllDifferent, Clause, Element, Linear, Table
from ....models.core.lowering import lower
from ....models.core.model import FrozenModel
from . import blocks
from .engine import layout as at
from .network import WIDE, Network
from .sums import MOST_SETS, Sums

_POSTS_BETWEEN_TICKS = 256
POINT = [1]


def post(model: FrozenModel, tick: Callable[[], None]) -> Network:
    lowered = lower(model, [Automaton], tick)
    poster = _Poster(lowered)
    if not all(map(poster.can_take, poster.constraints[Automaton])):
        poster = _Poster(lower(lowered, (), tick))
    return poster.post_all(tick)


class _Poster:
    def __init__(self, model: FrozenModel) -> None:
        self.network = Network(model.domains)
        self.constraints: dict[type, list[Any]] = defaultdict(list)
        for constraint in model.constraints:
            is_inequation = type(constraint) is Linear and _says_two_differ(constraint)
            simplest = AllDifferent(constraint.variables) if is_inequation else constraint
            self.constraints[type(simplest)].append(simplest)
        self._pairs: dict[tuple[int, ...], blocks.Rows] = {}

    def can_take(self, automaton: Automaton) -> bool:
        word = automaton.variables
        return self.network.values_of(word) != WIDE and len(set(word)) == len(word) > 0

    def post_all(self, tick: Callable[[], None]) -> Network:
        self._keep_holes()
        # All-different uses what tables say of its pairs, and sums use which variables differ.
        steps = {
            Table: self._table,
            AllDifferent: self._all_different,
            Linear: Sums(self.network).post,
            Clause: lambda clause: self.network.add(at.CLAUSE, clause.literals),
            Element: lambda element: self.network.add(at.ELEMENT, element.scope),
            Automaton: self._automaton,
        }
        for kind, step in steps.items():
            for index, constraint in enumerate(self.constraints[kind], 1):
                step(constraint)
                if index % _POSTS_BETWEEN_TICKS == 0 or kind is Automaton:
                    tick()
        return self.network

    def _keep_holes(self) -> None:
        """A domain too wide for a bitmap gets a table of its values."""
        for variable, domain in enumerate(self.network.domains):
            if len(domain) <= domain[-1] - domain[0] >= at.BITMAP_SPAN:
                self.network.add(at.TABLE, [variable], blocks.wide_table((v,) for v in domain))

    def _table(self, table: Table) -> None:
        network, scope = self.network, table.variables
        if not scope:
            if not table.rows:
                network.add(at.CLAUSE, ())
        elif network.values_of(scope) == WIDE:
            network.add(at.TABLE, scope, blocks.wide_table(filter(_fits, table.rows)))
        elif len(scope) == 2:
            network.add_sharing(at.PAIR, scope, blocks.partners(table.rows))
            self._pairs[scope] = table.rows
        else:
            block, nodes = blocks.table_diagram(table.rows, len(scope))
            network.add_sharing(at.DIAGRAM, scope, block)
            network.scratch = max(network.scratch, nodes)

    def _automaton(self, automaton: Automaton) -> None:
        block, nodes = blocks.automaton_diagram(automaton.transitions, automaton.accepting)
        self.network.add_sharing(at.DIAGRAM, automaton.variables, block)
        self.network.scratch = max(self.network.scratch, nodes * (len(automaton.variables) + 1))

    def _all_different(self, constraint: AllDifferent) -> None:
        network, scope = self.network, constraint.variables
        if len(set(scope)) < len(scope):
            network.add(at.CLAUSE, ())
            return
        network.add(at.EXCLUSION, scope)
        network.note_different(scope)
        if len(scope) < 3 or (values := network.values_of(scope)) == WIDE:
            return
        if 2 * len(scope) > values.bit_count():
            network.add(at.ALL_DIFFERENT, scope)
        if max(scope) >= len(network.peers):
            return
        if len(scope) == values.bit_count():
            if POINT[0]: network.add(at.POINTING, scope, [values])
        elif (rows := self._relation_of_every_pair(scope)) and (
            block := blocks.cliques(rows, values, len(scope), MOST_SETS)
        ):
            network.add_sharing(at.VALUE_SETS, (*scope, network.new_variable(range(1))), block)

    def _relation_of_every_pair(self, scope: tuple[int, ...]) -> blocks.Rows | None:
        found = (self._pairs.get(p) or self._pairs.get(p[::-1]) for p in combinations(scope, 2))
        first = next(found)
        return first if first and all(rows is first for rows in found) else None


def _says_two_differ(linear: Linear) -> bool:
    is_plain = linear.relation == "!=" and linear.bound == 0 and linear.guard is None
    return is_plain and len(linear.weights) == 2 and sum(linear.weights) == 0


def _fits(row: tuple[int, ...]) -> bool:
    return all(-at.NEVER < value < at.NEVER for value in row)
