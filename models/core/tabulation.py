"""Turns an expression over a few small variables into a table.

Rules repeat one relation over many cells, so tables are cached by the expression's shape.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import compress, product
from typing import Any

from .expressions import Call, Expr, Op, Sum, Value, Var, variables_of

Rows = frozenset[tuple[int, ...]]
# An expression in nested tuples, with each variable named by its column.
Shape = int | tuple[Any, ...]

_MOST_WORK = 2_000_000


def fits(expr: Expr, scope: Sequence[Var], most_rows: int) -> bool:
    rows = math.prod(variable.high - variable.low + 1 for variable in scope)
    return len(scope) <= 16 and rows <= most_rows and rows * expr.nodes <= _MOST_WORK


def rows_where_true(expr: Expr, scope: Sequence[Var]) -> Rows:
    return _rows(*_key(expr, scope), with_value=False)


def rows_with_value(expr: Expr, scope: Sequence[Var]) -> Rows:
    """Every assignment of the scope, followed by the expression's value."""
    return _rows(*_key(expr, scope), with_value=True)


def values_in(value: Value, columns: Mapping[int, Any]) -> Any:
    """The value in many assignments at once, given an array of 64-bit values for each variable."""
    import numpy as np

    scope = variables_of(value)
    arrays = [columns[variable.index] for variable in scope] or [*columns.values()]
    with np.errstate(divide="ignore"):
        return _values(_key(value, scope)[0], arrays)


def _key(expr: Value, scope: Sequence[Var]) -> tuple[Shape, tuple[range, ...]]:
    columns = {variable.index: ("column", column) for column, variable in enumerate(scope)}

    def shape(value: Value) -> Shape:
        if isinstance(value, Var):
            return columns[value.index]
        if isinstance(value, Sum):
            return ("sum", value.weights, value.constant, *map(shape, value.terms))
        if isinstance(value, Call):
            return (value.op, *map(shape, value.args))
        assert isinstance(value, int)
        return value

    return shape(expr), tuple(range(variable.low, variable.high + 1) for variable in scope)


@lru_cache(maxsize=1024)
def _rows(shape: Shape, domains: tuple[range, ...], *, with_value: bool) -> Rows:
    import numpy as np

    rows, columns = _assignments(domains)
    with np.errstate(divide="ignore"):
        values = _values(shape, columns).tolist()
    if with_value:
        return frozenset([(*row, value) for row, value in zip(rows, values, strict=True)])
    return frozenset(compress(rows, values))


@lru_cache(maxsize=32)
def _assignments(domains: tuple[range, ...]) -> tuple[list[tuple[int, ...]], list[Any]]:
    """Every assignment, as rows and as columns."""
    import numpy as np

    axes = [np.arange(domain.start, domain.stop, dtype=np.int64) for domain in domains]
    return list(product(*domains)), [axis.ravel() for axis in np.meshgrid(*axes, indexing="ij")]


def _values(shape: Shape, columns: list[Any]) -> Any:
    """The value in every row at once. Where Python would raise, it is the flattener's stand-in."""
    import numpy as np

    match shape:
        case int():
            return np.full_like(columns[0], shape)
        case ("column", column):
            return columns[column]
        case ("sum", weights, constant, *terms):
            products = zip(weights, terms, strict=True)
            return sum((weight * _values(term, columns) for weight, term in products), constant)
    op, *parts = shape
    args = [_values(part, columns) for part in parts]
    if isinstance(op, Op):
        return _vectorised()[op](*args).astype(np.int64)
    return np.fromiter(map(op.apply, np.column_stack(args).tolist()), np.int64)


@lru_cache
def _vectorised() -> dict[Op, Callable[..., Any]]:
    import numpy as np

    def element(index: Any, *items: Any) -> Any:
        first = items[0] if items else np.zeros_like(index)
        return np.select([index == i for i in range(len(items))], items, first) if items else first

    return {
        Op.EQUAL: lambda value: value == 0,
        Op.UNEQUAL: lambda value: value != 0,
        Op.AT_MOST: lambda value: value <= 0,
        Op.AND: lambda *args: reduce(np.logical_and, args, True),
        Op.OR: lambda *args: reduce(np.logical_or, args, False),
        Op.IF: np.where,
        Op.TIMES: np.multiply,
        Op.QUOTIENT: np.floor_divide,
        Op.REMAINDER: np.remainder,
        Op.MAX: lambda *args: np.max(args, axis=0),
        Op.ABS: np.abs,
        Op.ELEMENT: element,
    }
