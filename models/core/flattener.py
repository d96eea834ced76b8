"""Turns expressions into constraints: sums stay sums, and small scopes become tables.

Every operator is total here. Division by zero gives 0, and an index out of range picks the first
item; `Formula` separately forbids the assignments on which Python would get that far.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, TypeGuard

from . import tabulation
from .constraints import (
    RELATIONS,
    Clause,
    Element,
    ExactlyOne,
    GlobalConstraint,
    GlobalFunction,
    Item,
    Maximum,
    Product,
    Relation,
    Rewriter,
    Table,
)
from .expressions import (
    AND,
    OR,
    UNEQUAL,
    Call,
    Expr,
    Op,
    Sum,
    Value,
    Var,
    all_of,
    bounds,
    if_else,
    is_condition,
    negation,
    parts_of,
    quotient,
    remainder,
)

_MOST_ROWS_REQUIRED = 7000  # four sudoku cells
_MOST_ROWS_DEFINING = 700  # two cells of the largest sudoku
_COMPARISONS: dict[Op, Relation] = {Op.EQUAL: "==", Op.UNEQUAL: "!=", Op.AT_MOST: "<="}
_CONDITIONS = {*_COMPARISONS, Op.AND, Op.OR}


class Flattener(Rewriter):
    """The part of a rewriter that takes expressions."""

    def require(self, condition: Value, guard: int | None = None) -> None:
        unless = () if guard is None else (~guard,)
        if not isinstance(condition, Expr):
            if not condition:
                self.post(Clause(unless))
        elif not _is_logical(condition):
            self.require(condition != 0, guard)
        elif condition.op is AND:
            for part in condition.args:
                self.require(part, guard)
        elif (literals := _as_clause(condition)) and len(literals) + len(unless) > 1:
            self.post(Clause((*unless, *literals)))
        elif guard is None and self._tabulated(condition):
            pass
        elif isinstance(op := condition.op, Op) and op in _COMPARISONS:
            self._compare(condition, guard)
        elif not isinstance(op, GlobalConstraint):
            self._require_any(condition.args, unless)
        elif guard is None:
            self.post(op.on(tuple(map(self.variable, condition.args))))
        else:
            self.require(op.decompose(condition.args, self), guard)

    def literal(self, condition: Value) -> int:
        if not isinstance(condition, Expr):
            return self.constant(int(bool(condition)))
        if (plain := _as_literal(condition)) is not None:
            return plain
        if not _is_logical(condition):
            return self.variable(condition if is_condition(condition) else condition != 0)
        if condition.op is UNEQUAL:
            return ~self.literal(negation(condition))
        return self._variable_of(condition)

    def variable(self, value: Value) -> int:
        if not isinstance(value, Expr):
            return self.constant(int(value))
        return value.index if isinstance(value, Var) else self._variable_of(value)

    def clause(self, *literals: int) -> None:
        left: dict[int, None] = {}
        for literal in literals:
            domain = self.domains[literal if literal >= 0 else ~literal]
            if domain[0] == domain[-1]:
                if domain[0] == (literal >= 0):
                    return
            elif ~literal in left:
                return
            else:
                left[literal] = None
        self.post(Clause(tuple(left)))

    def conjunction(self, literals: Iterable[int]) -> int:
        needed = sorted({literal for literal in literals if not self.known(literal)})
        if any(self.known(literal) is False for literal in needed):
            return self.constant(0)
        if len(needed) <= 1:
            return needed[0] if needed else self.constant(1)

        def define() -> int:
            self._define_any([~literal for literal in needed], ~(result := self.new_boolean()))
            return result

        return self.once(("all", *needed), define)

    def equality(self, a: int, b: int) -> int:
        left, right = self.expression(a), self.expression(b)
        if not (is_condition(left) and is_condition(right)):
            return self.literal(left == right)
        same = self.new_boolean()
        for clause in ((same, a, b), (same, ~a, ~b), (~same, a, ~b), (~same, ~a, b)):
            self.clause(*clause)
        return same

    def choice(self, variable: int, values: Iterable[int]) -> list[tuple[int, int]]:
        possible = [value for value in values if value in self.domains[variable]]
        self.post(Table((variable,), frozenset((value,) for value in possible)))
        literals = [self.literal(self.expression(variable) == value) for value in possible]
        self.post(ExactlyOne(tuple(literals)))
        return list(zip(possible, literals, strict=True))

    def _variable_of(self, expr: Expr) -> int:
        if isinstance(expr, Item):
            bundle = expr.bundle
            variable = self.once(bundle.key, lambda: bundle.function.decompose(bundle.args, self))
            return variable(expr.place)
        return self.once(_identity(expr), lambda: self._define(expr))

    def _tabulated(self, condition: Call) -> bool:
        """Post the condition as a table, if that beats taking it apart."""
        is_flat = _is_flat(condition)
        if is_flat and type(condition.op) is Op and condition.nodes > 4:  # a sum of three or more
            return False
        scope = _scope(condition)
        if len(scope) > 1 and (is_flat or all(map(is_condition, scope))):
            return False
        if not scope or not tabulation.fits(condition, scope, _MOST_ROWS_REQUIRED):
            return False
        rows = tabulation.rows_where_true(condition, scope)
        self.post(Table(tuple(variable.index for variable in scope), rows))
        return True

    def _compare(self, comparison: Any, guard: int | None) -> None:
        terms, constant = self._linear(comparison.args[0])
        self.post_linear(terms, _COMPARISONS[comparison.op], -constant, guard)

    def _require_any(self, options: tuple[Value, ...], unless: tuple[int, ...]) -> None:
        *others, last = options
        literals = (*unless, *map(self.literal, others))
        if len(literals) == 1 and isinstance(last, Call):
            self.require(last, guard=~literals[0])
        else:
            self.post(Clause((*literals, self.literal(last))))

    def _linear(self, value: Value) -> tuple[list[tuple[int, int]], int]:
        if isinstance(value, Sum):
            products = zip(value.weights, value.terms, strict=True)
            terms = [(w, t.index if type(t) is Var else self.variable(t)) for w, t in products if w]
            return terms, value.constant
        return ([(1, self.variable(value))], 0) if isinstance(value, Expr) else ([], value)

    def _new(self, like: Expr) -> Var:
        return self.expression(self.new_variable(range(like.low, like.high + 1)))

    def _define(self, expr: Expr) -> int:
        if isinstance(expr, Call) and not _is_flat(expr):
            scope = _scope(expr)
            if 0 < len(scope) <= 2 and tabulation.fits(expr, scope, _MOST_ROWS_DEFINING):
                target = self._new(expr).index
                columns = (*(variable.index for variable in scope), target)
                self.post(Table(columns, tabulation.rows_with_value(expr, scope)))
                return target
        target = self._new(expr)
        if isinstance(expr, Call):
            self._define_call(expr, target)
        else:
            self._equate(target, expr)
        return target.index

    def _define_call(self, call: Call, target: Var) -> None:
        post, args, result = self.post, call.args, target.index
        match call.op:
            case Op.EQUAL | Op.UNEQUAL | Op.AT_MOST:
                self._compare(call, result)
                self._compare(negation(call), ~result)
            case Op.OR:
                self._define_any([self.literal(arg) for arg in args], result)
            case Op.AND:
                self._define_any([~self.literal(arg) for arg in args], ~result)
            case GlobalFunction() as function:
                self._equate(target, function.decompose(args, self))
            case Op.IF:
                guard = self.literal(args[0])
                self._equate(target, args[1], guard)
                self._equate(target, args[2], ~guard)
            case Op.TIMES:
                post(Product(self.variable(args[0]), self.variable(args[1]), result))
            case Op.QUOTIENT:
                self._divide(args[0], args[1], target, self._new(remainder(*args)))
            case Op.REMAINDER:
                self._divide(args[0], args[1], self._new(quotient(*args)), target)
            case Op.MAX:
                post(Maximum(tuple(map(self.variable, args)), result))
            case Op.ABS:
                post(Maximum((self.variable(args[0]), self.variable(-args[0])), result))
            case Op.ELEMENT:
                index, items = args[0], args[1:] or (0,)
                low, high = bounds(index)
                inside = all_of((low >= 0 or index >= 0, high < len(items) or index < len(items)))
                position = self.variable(if_else(inside, index, 0))
                post(Element(position, tuple(map(self.variable, items)), result))

    def _define_any(self, literals: list[int], result: int) -> None:
        self.post(Clause((~result, *literals)))
        for literal in literals:
            self.post(Clause((result, ~literal)))

    def _equate(self, target: Var, value: Value, guard: int | None = None) -> None:
        terms, constant = self._linear(value)
        self.post_linear([*terms, (-1, target.index)], "==", -constant, guard)

    def _divide(self, dividend: Value, divisor: Value, whole: Var, rest: Var) -> None:
        """Python's floor division: the remainder takes the sign of the divisor."""
        low, high = bounds(divisor)
        if low <= 0 <= high:
            is_zero = divisor == 0
            dividend, divisor = if_else(is_zero, 0, dividend), if_else(is_zero, 1, divisor)
        self._equate(rest, dividend - whole * divisor)
        if isinstance(divisor, Expr):
            positive = self.literal(divisor > 0)
            self.require(all_of((rest >= 0, rest < divisor)), guard=positive)
            self.require(all_of((rest <= 0, rest > divisor)), guard=~positive)


def _is_logical(value: Expr) -> TypeGuard[Call]:
    """Whether it is a comparison, a connective or a constraint, and not a mere number."""
    if not isinstance(value, Call):
        return False
    return (
        value.op in _CONDITIONS if type(value.op) is Op else isinstance(value.op, GlobalConstraint)
    )


def _as_literal(condition: Value) -> int | None:
    """The literal that a condition amounts to, if it just tests a variable that is 0 or 1."""
    if type(condition) is Var:
        return condition.index if is_condition(condition) else None
    if not isinstance(condition, Call) or type(op := condition.op) is not Op:
        return None
    side, weight, constant = condition.args[0], 1, 0
    if type(side) is Sum and len(side.terms) == 1:
        side, weight, constant = side.terms[0], side.weights[0], side.constant
    if op not in _COMPARISONS or type(side) is not Var or side.low != 0 or side.high != 1:
        return None
    holds = RELATIONS[_COMPARISONS[op]]
    at_0, at_1 = holds(constant, 0), holds(constant + weight, 0)
    return None if at_0 == at_1 else side.index if at_1 else ~side.index


def _as_clause(condition: Call) -> list[int] | None:
    """The literals of which the condition asks for one, if it is as plain as that."""
    literals = []
    for option in condition.args if condition.op is OR else (condition,):
        if (literal := _as_literal(option)) is None:
            return None
        literals.append(literal)
    return literals


def _scope(expr: Expr) -> list[Var]:
    """A rewrite may hold several objects for one variable, which must share a table's column."""
    leaves = parts_of(expr, (Var, Item))
    if Item in map(type, leaves):
        return []  # an item depends on far too many variables for a table
    return list({variable.index: variable for variable in leaves}.values())


def _is_flat(call: Call) -> bool:
    """Whether solvers can take it as it is: a linear comparison, or a function of sums."""
    if not isinstance(call.op, Op):
        return all(not isinstance(arg, Call) for arg in call.args)
    if call.op not in _COMPARISONS or isinstance(side := call.args[0], Call):
        return False
    return not isinstance(side, Sum) or all(isinstance(term, Var) for term in side.terms)


def _identity(value: Value) -> Hashable:
    """Equal for expressions that are written alike, so that they can share a variable."""
    if isinstance(value, Var):
        return ("variable", value.index)
    if isinstance(value, Item):
        return (value.bundle.key, value.place)
    if isinstance(value, Sum):
        return (value.weights, value.constant, *map(_identity, value.terms))
    if isinstance(value, Call):
        side = value.args[0] if value.op is Op.EQUAL else None
        if type(side) is Sum and side.weights in ((1, -1), (-1, 1)) and not side.constant:
            return frozenset(map(_identity, side.terms))  # `a == b` is `b == a`
        return (value.op, *map(_identity, value.args))
    return value
