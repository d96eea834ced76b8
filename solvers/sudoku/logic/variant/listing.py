"""Lists the ways to fill a few cells under any constraints, extending all by a cell at a time."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .....models.core import tabulation
from .....models.core.checkpoints import paced
from .....models.core.constraints import (
    RELATIONS,
    AllDifferent,
    Automaton,
    Constraint,
    Formula,
    Item,
    Linear,
    Table,
)
from .....models.core.constraints.formula import defined
from .....models.core.expressions import Expr, all_of, parts_of
from .....models.sudoku.grids import LARGEST
from ..sets import members

Rows = NDArray[np.int8]
Flags = NDArray[np.bool_]
# The digits of each cell that is filled so far, with one entry for each row.
Columns = Mapping[int, Rows]

# An expression is evaluated on whole fillings alone, for at most so many rows times its parts.
_MOST_WORK = 2_000_000
# What testing a row in plain Python costs, in those units.
_PLAIN_WORK = 500


class Allowed(NamedTuple):
    """The cells spell one of the rows."""

    scope: Sequence[int]
    rows: Rows


class _TooMany(Exception):
    pass


def list_fillings(
    marks: Mapping[int, int],
    constraints: Sequence[Constraint | Allowed],
    peers: Sequence[int],
    most: int,
    tick: Callable[[], None],
) -> Rows | None:
    """A row for each filling of the cells of `marks`, or None if over `most` turn up on the way.

    Cells that see each other differ. The constraints read no other cells.
    """
    tests = [_as_allowed(each) if type(each) is Table else each for each in constraints]
    cells = list(marks)
    rows = np.zeros((0, 1), np.int8)  # turned on its side until the end, so a cell is contiguous
    for place, cell in enumerate(cells):
        tick()
        digits = np.array(members(marks[cell]), np.int8)
        fits = np.ones((len(digits), rows.shape[1]), np.bool_)
        for earlier, column in zip(cells, rows, strict=False):
            if peers[cell] >> earlier & 1:
                fits &= column != digits[:, None]
        if np.count_nonzero(fits) > most:
            return None
        digit, parent = np.nonzero(fits)
        rows = np.vstack([rows.take(parent, axis=1), digits[digit]])
        for test in tests:
            if cell in test.scope and rows.size:
                try:
                    kept = _may_hold(test, dict(zip(cells[: place + 1], rows, strict=True)), marks)
                except _TooMany:
                    return None
                rows = rows if kept is None else rows.compress(kept, axis=1)
    return rows.T


def _may_hold(
    test: Constraint | Allowed, columns: Columns, marks: Mapping[int, int]
) -> Flags | None:
    """Which rows could still satisfy it, or None if it has nothing to say yet."""
    match test:
        case AllDifferent() if len(set(test.scope)) == len(test.scope):
            return None  # its cells see each other
        case Allowed():
            filled = [i for i, cell in enumerate(test.scope) if cell in columns]
            ours = _codes([columns[test.scope[i]] for i in filled])
            return np.isin(ours, _codes([test.rows[:, i] for i in filled]))
        case Linear(guard=None):
            return _may_add_up(test, columns, marks)
        case Automaton():
            return _may_be_accepted(test, columns)
    return _holds(test, columns) if all(cell in columns for cell in test.scope) else None


def _codes(columns: Sequence[Rows]) -> NDArray[np.int64]:
    """A number for each row. Very long rows may share one, which only rules out less."""
    codes = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        codes = codes * (LARGEST + 2) + column
    return codes


def _as_allowed(table: Table) -> Allowed:
    return Allowed(table.variables, _as_array(table.rows, len(table.variables)))


@lru_cache(maxsize=256)
def _as_array(rows: frozenset[tuple[int, ...]], width: int) -> Rows:
    of_digits = [row for row in rows if all(0 < value <= LARGEST for value in row)]
    return np.array(of_digits, np.int8).reshape(-1, width)


def _may_add_up(linear: Linear, columns: Columns, marks: Mapping[int, int]) -> Flags | None:
    left = np.full(len(next(iter(columns.values()))), linear.bound, np.int64)
    least = most = 0
    for weight, cell in zip(linear.weights, linear.variables, strict=True):
        if cell in columns:
            left -= weight * columns[cell].astype(np.int64)
        else:
            amounts = [weight * digit for digit in members(marks[cell])] or [0]
            least, most = least + min(amounts), most + max(amounts)
    if least == most or linear.relation == "<=":
        return RELATIONS[linear.relation](least, left)
    return (least <= left) & (left <= most) if linear.relation == "==" else None


def _may_be_accepted(automaton: Automaton, columns: Columns) -> Flags:
    moves = _moves(automaton.transitions)
    state = np.zeros(len(next(iter(columns.values()))), np.int32)
    for cell in automaton.variables:
        if cell not in columns:
            return state >= 0
        state = moves[state, columns[cell]]
    return np.isin(state, list(automaton.accepting))


@lru_cache(maxsize=64)
def _moves(transitions: frozenset[tuple[int, int, int]]) -> NDArray[np.int32]:
    """The next state by state and digit. The last state, -1, is that of a dead end."""
    count = max((max(state, after) for state, _, after in transitions), default=0) + 2
    moves = np.full((count, LARGEST + 1), -1, np.int32)
    for state, digit, after in transitions:
        if 0 < digit <= LARGEST:
            moves[state, digit] = after
    return moves


def _holds(constraint: Constraint, columns: Columns) -> Flags:
    count = len(next(iter(columns.values())))
    condition = constraint.condition if isinstance(constraint, Formula) else None
    work = condition.nodes if isinstance(condition, Expr) else 0
    if isinstance(condition, Expr) and count > 1 and not parts_of(condition, Item):
        if count * work > _MOST_WORK:
            raise _TooMany
        wide = {cell: column.astype(np.int64) for cell, column in columns.items()}
        return tabulation.values_in(all_of((defined(condition), condition)), wide) != 0
    if count > 1 and count * (_PLAIN_WORK + 10 * work) > _MOST_WORK:
        raise _TooMany
    values, kept = [0] * (max(columns) + 1), []
    for row in paced(np.column_stack(list(columns.values())).tolist()):
        for cell, digit in zip(columns, row, strict=True):
            values[cell] = digit
        kept.append(constraint.holds(values))
    return np.array(kept, np.bool_)
