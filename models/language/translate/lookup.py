"""A function of a few small numbers, given as a table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...core.constraints import GlobalFunction, Rewriter, Table
from ...core.expressions import Call, Expr, Op, Sum, Value

_MOST_LISTED = 100_000


@dataclass(frozen=True)
class Lookup(GlobalFunction):
    """Each row is some arguments and then the value. Every `possible` argument needs its rows."""

    rows: frozenset[tuple[int, ...]]

    @cached_property
    def values(self) -> tuple[int, ...]:
        return tuple(sorted({row[-1] for row in self.rows}))

    @cached_property
    def _table(self) -> dict[tuple[int, ...], int]:
        return {row[:-1]: row[-1] for row in self.rows}

    def apply(self, args: Sequence[int]) -> int:
        return self._table.get(tuple(args), self.values[0])

    def bounds(self, args: Sequence[Value]) -> tuple[int, int]:
        return self.values[0], self.values[-1]

    def decompose(self, args: Sequence[Value], out: Rewriter) -> Value:
        columns = (*map(out.variable, args), result := out.new_variable(self.values))
        variables, rows = tuple(dict.fromkeys(columns)), self.rows
        if len(variables) < len(columns):
            first = [columns.index(variable) for variable in columns]
            agreeing = (row for row in rows if row == tuple(row[i] for i in first))
            rows = frozenset(tuple(row[i] for i in dict.fromkeys(first)) for row in agreeing)
        out.post(Table(variables, rows))
        return out.expression(result)


def membership(value: object, options: Sequence[object]) -> Value | None:
    """Whether a looked-up value is among some constants, as one more table; else None.

    Comparing it with each in turn would copy all the steps of an automaton for each final state.
    """
    if not isinstance(value, Expr) or not _is_looked_up(value) or len(options) < 2:
        return None
    if not all(isinstance(option, int) for option in options):
        return None
    if len(values := possible(value)) > _MOST_LISTED:
        return None
    wanted = set(options)
    return Lookup(frozenset((each, int(each in wanted)) for each in values))([value]) != 0


def _is_looked_up(value: Value) -> bool:
    match value:
        case Sum(terms=[inner]) | Call(op=Op.ELEMENT, args=[inner, *_]):
            return _is_looked_up(inner)
    return isinstance(value, Call) and isinstance(value.op, Lookup)


def possible(value: Value) -> Sequence[int]:
    """Values, in rising order, among which is every one that the expression can take."""
    match value:
        case Sum(weights=[weight], terms=[term]):
            found = possible(term)
            if len(found) <= _MOST_LISTED:
                return sorted({weight * each + value.constant for each in found})
        case Call(op=Lookup() as table):
            return table.values
        case Call(op=Op.IF | Op.ELEMENT, args=[_, *options]) if options:
            parts = [possible(option) for option in options]
            if sum(map(len, parts)) <= _MOST_LISTED:
                return sorted(set[int]().union(*parts))
    return range(value.low, value.high + 1) if isinstance(value, Expr) else (value,)
