"""Chooses the propagators for each constraint."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from itertools import combinations, permutations
from typing import Any

from ....models.core.constraints import AllDifferent, Automaton, Clause, Element, Linear, Table
from ....models.core.lowering import lower
from ....models.core.model import FrozenModel
from ..validation import validate
from . import blocks
from .engine import layout as at
from .network import MOST_PEERS, WIDE, Network
from .sums import Sums

_POSTS_BETWEEN_TICKS = 256
# Pointing from a whole row of a sudoku saves nodes, but less than it costs.
_MOST_POINTING = 4
_LARGEST_TABULATED = 9


def post(model: FrozenModel, tick: Callable[[], None]) -> Network:
    lowered = lower(model, [Automaton], tick)
    validate(lowered)
    poster = _Poster(lowered)
    if not all(map(poster.can_take, poster.constraints[Automaton])):
        poster = _Poster(lower(lowered, (), tick))
    return poster.post_all(tick)


class _TwoDiffer:
    """Marks a linear constraint that says `x != y`."""


class _SmallSum:
    """Marks a linear constraint on two variables with so few values that a table is quicker."""


class _Poster:
    def __init__(self, model: FrozenModel) -> None:
        self.network = Network(model.domains)
        self.constraints: dict[type, list[Any]] = defaultdict(list)
        self._pairs: dict[tuple[int, ...], blocks.Rows] = {}
        for constraint in model.constraints:
            kind = type(constraint)
            if type(constraint) is Linear and len(constraint.variables) == 2:
                kind = self._kind_of_pair(constraint)
            self.constraints[kind].append(constraint)

    def _kind_of_pair(self, linear: Linear) -> type:
        """What best stands for a sum of two terms."""
        if linear.guard is not None:
            return Linear
        if linear.relation == "!=" and linear.bound == 0 == sum(linear.weights):
            return _TwoDiffer
        first, second = linear.variables
        values = self.network.bits[first] | self.network.bits[second]
        return _SmallSum if 0 < values < 2 << _LARGEST_TABULATED else Linear

    def can_take(self, automaton: Automaton) -> bool:
        word = automaton.variables
        return self.network.values_of(word) != WIDE and len(set(word)) == len(word) > 0

    def post_all(self, tick: Callable[[], None]) -> Network:
        self._keep_holes()
        self.network.sums = self.constraints[Linear]
        # All-different uses what tables say of its pairs, and sums use which variables differ.
        steps = {
            Table: self._table,
            _SmallSum: self._small_sum,
            _TwoDiffer: self._two_differ,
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
        for pair, rows in self._pairs.items():
            self.network.add_sharing(at.PAIR, pair, blocks.partners(rows))
        return self.network

    def _keep_holes(self) -> None:
        """A domain too wide for a bitmap gets a table of its values."""
        for variable, domain in enumerate(self.network.domains):
            has_holes = not isinstance(domain, range) or domain.step > 1
            if has_holes and domain[-1] - domain[0] >= at.BITMAP_SPAN:
                self.network.add(at.TABLE, [variable], blocks.wide_table((v,) for v in domain))

    def _table(self, table: Table) -> None:
        network, scope = self.network, table.variables
        if not scope:
            if not table.rows:
                network.add(at.CLAUSE, ())
        elif network.values_of(scope) == WIDE:
            network.add(at.TABLE, scope, blocks.wide_table(filter(_fits, table.rows)))
        elif len(scope) == 2:
            self._relate(scope, table.rows)
        else:
            block, nodes = blocks.table_diagram(table.rows, len(scope))
            network.add_sharing(at.DIAGRAM, scope, block)
            network.scratch = max(network.scratch, nodes)

    def _small_sum(self, linear: Linear) -> None:
        first, second = linear.variables
        values = self.network.bits[first] | self.network.bits[second]
        rows = blocks.rows_of_sum(
            linear.weights, linear.relation, linear.bound, values.bit_length()
        )
        self._relate(linear.variables, rows)

    def _relate(self, pair: tuple[int, ...], rows: blocks.Rows) -> None:
        earlier = self._pairs.get(pair)
        self._pairs[pair] = rows if earlier is None else blocks.both(earlier, rows)

    def _automaton(self, automaton: Automaton) -> None:
        block, nodes = blocks.automaton_diagram(automaton.transitions, automaton.accepting)
        self.network.add_sharing(at.DIAGRAM, automaton.variables, block)
        self.network.scratch = max(self.network.scratch, nodes * (len(automaton.variables) + 1))

    def _two_differ(self, linear: Linear) -> None:
        network, (first, second) = self.network, linear.variables
        network.add(at.EXCLUSION, linear.variables)
        if network.bits[first] | network.bits[second] != WIDE and max(first, second) < MOST_PEERS:
            network.groups.append(linear.variables)

    def _all_different(self, constraint: AllDifferent) -> None:
        network, scope = self.network, constraint.variables
        size = len(scope)
        if len(set(scope)) < size:
            network.add(at.CLAUSE, ())
            return
        network.add(at.EXCLUSION, scope)
        network.scratch = max(network.scratch, 7 * size + 2)  # for a matching
        if size < 2 or (values := network.values_of(scope)) == WIDE:
            return
        if 2 * size > values.bit_count() and size > 2:
            network.add(at.ALL_DIFFERENT, scope)
        if max(scope) < MOST_PEERS:
            network.groups.append(scope)
            if size > 2 and (size <= _MOST_POINTING or size < values.bit_count()):
                self._value_sets(scope, values)

    def _value_sets(self, scope: tuple[int, ...], values: int) -> None:
        """Say which sets variables that differ may hold between them, if that is worth knowing."""
        if len(scope) == values.bit_count():
            block, count = blocks.sets_by_total(values, len(scope))[0], 1
        elif (rows := self._relation_of_every_pair(scope)) and (
            cliques := blocks.cliques(rows, values, len(scope))
        ):
            block, count = cliques
            for pair in permutations(scope, 2):
                if self._pairs.get(pair) is rows:
                    del self._pairs[pair]  # the sets say all that it does
        else:
            return
        picker = self.network.new_variable(range(count))
        self.network.add_sharing(at.VALUE_SETS, (*scope, picker), block)

    def _relation_of_every_pair(self, scope: tuple[int, ...]) -> blocks.Rows | None:
        found = (self._pairs.get(p) or self._pairs.get(p[::-1]) for p in combinations(scope, 2))
        first = next(found)
        return first if first and all(rows is first for rows in found) else None


def _fits(row: tuple[int, ...]) -> bool:
    return all(-at.NEVER < value < at.NEVER for value in row)
