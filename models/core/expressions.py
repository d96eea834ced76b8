"""Integer expressions over variables, built with Python's operators.

As in Python, a truth value is the integer 0 or 1, and any other integer counts as true.
"""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from typing import Any, Protocol, TypeAlias

from ..errors import InputError, brief
from .checkpoints import checkpoint

Value: TypeAlias = "Expr | int"

# Solvers add and multiply in 64 bits; this leaves them room to do so.
LARGEST = 2**53
# Sharing lets a few lines of text stand for an expression too large ever to evaluate.
MOST_NODES = 5_000_000
_DEEPEST_NEGATION = 20  # how far `not` is pushed inwards

_calls_made = itertools.count()


class Op(Enum):
    """What a `Call` does. A comparison has one argument, which it compares with zero."""

    EQUAL = "=="
    UNEQUAL = "!="
    AT_MOST = "<="
    AND = "and"
    OR = "or"
    IF = "if"
    TIMES = "*"
    QUOTIENT = "//"
    REMAINDER = "%"
    MAX = "max"
    ABS = "abs"
    ELEMENT = "element"

    __hash__ = object.__hash__  # an enum's own runs Python code


# Reading a member from its enum is slow, and these are read for each part of each expression.
EQUAL, UNEQUAL, AT_MOST, AND, OR = Op.EQUAL, Op.UNEQUAL, Op.AT_MOST, Op.AND, Op.OR
_PARTIAL = (Op.QUOTIENT, Op.REMAINDER, Op.ELEMENT)


class Operator(Protocol):
    """What a `Call` does, if not an `Op`. A constraint adds one as a `GlobalFunction`."""

    def apply(self, args: Sequence[int]) -> int: ...


class Expr:
    """An integer between `low` and `high` whose value depends on variables.

    It has `nodes` parts in all. If it `is_total`, none of them divides or indexes, so none raises.
    """

    __slots__ = ("high", "is_total", "low", "nodes")
    __array_ufunc__ = None  # makes numpy's integers defer to the reflected operators

    def __init__(self, low: int, high: int, nodes: int = 1, is_total: bool = False) -> None:
        if low < -LARGEST or high > LARGEST:
            raise InputError("a value could pass 2**53, which is more than the solvers can hold")
        if nodes > MOST_NODES:
            raise InputError(f"an expression expands to more than {MOST_NODES:,} parts")
        self.low, self.high, self.nodes, self.is_total = low, high, nodes, is_total

    @property
    def children(self) -> Sequence[Value]:
        return ()

    def evaluate(self, values: Sequence[int]) -> int:
        """The value under a full assignment. Raises where Python would, as on division by 0."""
        raise NotImplementedError

    def __bool__(self) -> bool:
        raise TypeError(
            "an expression over variables is neither true nor false yet, so `and`, `or`, `not`, "
            "`if`, `in`, min(), max() and chained comparisons would silently drop part of it. "
            "Write (a) & (b), (a) | (b), ~(a), or use all_of, any_of, if_else, minimum, maximum."
        )

    def __hash__(self) -> int:
        raise TypeError(
            "an expression over variables cannot go in a set or be a dict's key, where `in` and "
            "len() would ignore its value. Use any_of(x == v for v in values), or all_different."
        )

    def __add__(self, other: Value) -> Value:
        return _plus(self, 1, other)

    def __sub__(self, other: Value) -> Value:
        return _plus(self, -1, other)

    def __rsub__(self, other: Value) -> Value:
        return weighted_sum(((1, other), (-1, self)))

    def __neg__(self) -> Value:
        return weighted_sum(((-1, self),))

    def __pos__(self) -> Value:
        return self

    def __mul__(self, other: Value) -> Value:
        if not isinstance(other, Expr):
            return weighted_sum(((_integer(other), self),))
        corners = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return Call(Op.TIMES, (self, other), min(corners), max(corners))

    __radd__ = __add__
    __rmul__ = __mul__

    def __pow__(self, exponent: int) -> Value:
        if isinstance(exponent, Expr) or not 0 <= exponent <= 64:
            raise InputError("an exponent must be a constant from 0 to 64")
        power: Value = self if exponent else self * 0 + 1
        for _ in range(exponent - 1):
            power = self * power
        return power

    def __floordiv__(self, other: Value) -> Value:
        return quotient(self, other)

    def __rfloordiv__(self, other: Value) -> Value:
        return quotient(other, self)

    def __mod__(self, other: Value) -> Value:
        return remainder(self, other)

    def __rmod__(self, other: Value) -> Value:
        return remainder(other, self)

    def __abs__(self) -> Value:
        return Call(Op.ABS, (self,), max(self.low, -self.high, 0), max(self.high, -self.low))

    def __eq__(self, other: Value) -> Expr:  # pyright: ignore[reportIncompatibleMethodOverride]
        return Call(EQUAL, (_plus(self, -1, other),), 0, 1)

    def __ne__(self, other: Value) -> Expr:  # pyright: ignore[reportIncompatibleMethodOverride]
        return Call(UNEQUAL, (_plus(self, -1, other),), 0, 1)

    def __le__(self, other: Value) -> Expr:
        return _at_most(self, other, 0)

    def __lt__(self, other: Value) -> Expr:
        return _at_most(self, other, 1)

    def __ge__(self, other: Value) -> Expr:
        return _at_most(other, self, 0)

    def __gt__(self, other: Value) -> Expr:
        return _at_most(other, self, 1)

    def __and__(self, other: Value) -> Value:
        return all_of(_conditions(self, other))

    def __rand__(self, other: Value) -> Value:
        return all_of(_conditions(other, self))

    def __or__(self, other: Value) -> Value:
        return any_of(_conditions(self, other))

    def __ror__(self, other: Value) -> Value:
        return any_of(_conditions(other, self))

    def __invert__(self) -> Value:
        return negation(_conditions(self)[0])

    def implies(self, other: Value) -> Value:
        return any_of((negation(self), other))


class Var(Expr):
    """A variable: an index into its model's assignments."""

    __slots__ = ("index", "name", "owner")

    def __init__(self, index: int, low: int, high: int, name: str, owner: object) -> None:
        Expr.__init__(self, low, high, 1, True)
        self.index, self.name, self.owner = index, name, owner

    def evaluate(self, values: Sequence[int]) -> int:
        return values[self.index]

    def __repr__(self) -> str:
        return self.name


class Sum(Expr):
    """`constant` plus each term times its weight. No term is a sum, and none comes twice."""

    __slots__ = ("constant", "terms", "weights")

    def __init__(self, weights: tuple[int, ...], terms: tuple[Expr, ...], constant: int) -> None:
        low = high = constant
        nodes, is_total = 1, True
        for place, term in enumerate(terms):
            weight = weights[place]
            low += weight * (term.low if weight > 0 else term.high)
            high += weight * (term.high if weight > 0 else term.low)
            nodes, is_total = nodes + term.nodes, is_total and term.is_total
        Expr.__init__(self, low, high, nodes, is_total)
        self.weights, self.terms, self.constant = weights, terms, constant

    @property
    def children(self) -> Sequence[Value]:
        return self.terms

    def evaluate(self, values: Sequence[int]) -> int:
        products = zip(self.weights, self.terms, strict=True)
        return self.constant + sum(weight * term.evaluate(values) for weight, term in products)

    def __repr__(self) -> str:
        products = [f"{w}*{t!r}" for w, t in zip(self.weights, self.terms, strict=True)]
        return f"({' + '.join([*products, str(self.constant)])})"


class Call(Expr):
    """An operator applied to arguments."""

    __slots__ = ("args", "op")

    def __init__(self, op: Op | Operator, args: tuple[Value, ...], low: int, high: int) -> None:
        checkpoint(next(_calls_made))  # one rule can expand for many seconds
        nodes, is_total = 1, op not in _PARTIAL
        for arg in args:
            if isinstance(arg, Expr):
                nodes, is_total = nodes + arg.nodes, is_total and arg.is_total
        Expr.__init__(self, low, high, nodes, is_total)
        self.op, self.args = op, args

    @property
    def children(self) -> Sequence[Value]:
        return self.args

    def evaluate(self, values: Sequence[int]) -> int:
        if self.op is Op.IF:
            condition, then, otherwise = self.args
            return evaluate(then if evaluate(condition, values) else otherwise, values)
        if not isinstance(self.op, Op):
            return int(self.op.apply([evaluate(arg, values) for arg in self.args]))
        return int(_MEANING[self.op](evaluate(arg, values) for arg in self.args))

    def __repr__(self) -> str:
        name = self.op.name.lower() if isinstance(self.op, Op) else type(self.op).__name__
        return f"{name}{self.args!r}"


def _element(args: Iterator[int]) -> int:
    index, *items = args
    if index < 0:
        raise IndexError(index)
    return items[index]


# The arguments come lazily, so that `and` and `or` stop early as Python's do.
_MEANING: dict[Op, Callable[[Iterator[int]], int]] = {
    Op.EQUAL: lambda args: next(args) == 0,
    Op.UNEQUAL: lambda args: next(args) != 0,
    Op.AT_MOST: lambda args: next(args) <= 0,
    Op.AND: all,
    Op.OR: any,
    Op.TIMES: lambda args: next(args) * next(args),
    Op.QUOTIENT: lambda args: next(args) // next(args),
    Op.REMAINDER: lambda args: next(args) % next(args),
    Op.MAX: max,
    Op.ABS: lambda args: abs(next(args)),
    Op.ELEMENT: _element,
}


def evaluate(value: Value, values: Sequence[int]) -> int:
    return value.evaluate(values) if isinstance(value, Expr) else value


def bounds(value: Value) -> tuple[int, int]:
    return (value.low, value.high) if isinstance(value, Expr) else (value, value)


def variables_of(value: Value) -> list[Var]:
    """The variables that `value` mentions, each once, from left to right."""
    return parts_of(value, Var)


def parts_of(value: Value, kinds: type | tuple[type, ...]) -> list[Any]:
    """The outermost parts of `value` that are of these kinds, each once, from left to right."""
    found: dict[int, Any] = {}
    seen: set[int] = set()
    pending = [value]
    while pending:
        node = pending.pop()
        if isinstance(node, kinds):
            found[id(node)] = node
        elif isinstance(node, Expr) and (key := id(node)) not in seen:
            seen.add(key)
            pending += node.children[::-1]
    return list(found.values())


def weighted_sum(products: Iterable[tuple[int, Value]]) -> Value:
    """The sum of each weight times its value, in time linear in their number."""
    terms: dict[int, Expr] = {}  # both by the term's identity
    weights: dict[int, int] = {}
    constant = 0
    for weight, value in products:
        if isinstance(value, Sum):
            constant += weight * value.constant
            for inner, term in zip(value.weights, value.terms, strict=True):
                terms[key := id(term)] = term
                weights[key] = weights.get(key, 0) + weight * inner
        elif isinstance(value, Expr):
            terms[key := id(value)] = value
            weights[key] = weights.get(key, 0) + weight
        else:
            constant += weight * _integer(value)
    # A term of weight 0 stays, since `0 * (1 // x)` still fails when x is 0.
    if not weights:
        return constant
    if not constant and list(weights.values()) == [1]:
        return next(iter(terms.values()))
    return Sum(tuple(weights.values()), tuple(terms.values()), constant)


def _plus(left: Expr, weight: int, right: Value) -> Value:
    """The commonest sums, which shift an expression by a constant, need no terms merged."""
    if type(right) is not int:
        return weighted_sum(((1, left), (weight, right)))
    if type(left) is not Sum:
        return Sum((1,), (left,), weight * right) if right else left
    if not (constant := left.constant + weight * right) and left.weights == (1,):
        return left.terms[0]
    return Sum(left.weights, left.terms, constant)


def total(values: Iterable[Value]) -> Value:
    """Like `sum`, in time linear in the number of values."""
    return weighted_sum([(1, value) for value in values])


def quotient(dividend: Value, divisor: Value) -> Expr:
    (low, high), (least, most) = bounds(as_value(dividend)), bounds(as_value(divisor))
    divisors = [d for d in (least, most, -1, 1) if d and least <= d <= most]
    corners = [n // d for n in (low, high) for d in divisors]
    if least <= 0 <= most:
        corners.append(0)  # what solvers put in place of the missing value
    return Call(Op.QUOTIENT, (as_value(dividend), as_value(divisor)), min(corners), max(corners))


def remainder(dividend: Value, divisor: Value) -> Expr:
    least, most = bounds(as_value(divisor))
    args = (as_value(dividend), as_value(divisor))
    return Call(Op.REMAINDER, args, min(least + 1, 0), max(most - 1, 0))


def all_of(conditions: Iterable[Value]) -> Value:
    """True when every condition is."""
    return _connective(AND, conditions, decisive=False)


def any_of(conditions: Iterable[Value]) -> Value:
    """True when some condition is."""
    return _connective(OR, conditions, decisive=True)


def negation(condition: Value, depth: int = 0) -> Value:
    if not isinstance(condition, Call):
        return condition == 0
    op = condition.op
    if op is EQUAL or op is UNEQUAL:
        return Call(UNEQUAL if op is EQUAL else EQUAL, condition.args, 0, 1)
    if op is AT_MOST:
        return _at_most(0, condition.args[0], 1)
    if (op is AND or op is OR) and depth < _DEEPEST_NEGATION:
        dual = any_of if op is AND else all_of
        return dual([negation(arg, depth + 1) for arg in condition.args])
    return condition == 0


def if_else(condition: Value, then: Value, otherwise: Value) -> Value:
    """`then` where the condition holds, and `otherwise` elsewhere."""
    if not isinstance(condition, Expr):
        return then if condition else otherwise
    branches = (as_value(then), as_value(otherwise))
    return Call(Op.IF, (condition, *branches), *_hull(branches))


def maximum(values: Iterable[Value]) -> Value:
    args = tuple(map(as_value, values))
    lows, highs = zip(*map(bounds, args), strict=True)
    is_open = any(isinstance(arg, Expr) for arg in args)
    return Call(Op.MAX, args, max(lows), max(highs)) if is_open else max(lows)


def minimum(values: Iterable[Value]) -> Value:
    return -maximum(-value for value in values)


def element(items: Iterable[Value], index: Value) -> Value:
    """`items[index]`. An index outside 0 to len - 1 breaks the constraint that holds it."""
    options = tuple(map(as_value, items))
    if not isinstance(index, Expr) and 0 <= index < len(options):
        return options[index]
    return Call(Op.ELEMENT, (index, *options), *_hull(options or (0,)))


def is_condition(value: Value) -> bool:
    return value.low >= 0 and value.high <= 1 if isinstance(value, Expr) else 0 <= value <= 1


def _at_most(left: Value, right: Value, margin: int) -> Expr:
    if isinstance(left, Expr) and type(right) is int:
        return Call(AT_MOST, (_plus(left, 1, margin - right),), 0, 1)
    return Call(AT_MOST, (weighted_sum(((1, left), (-1, right), (1, margin))),), 0, 1)


def _connective(op: Op, conditions: Iterable[Value], *, decisive: bool) -> Value:
    args: list[Value] = []
    for condition in conditions:
        if isinstance(condition, Call) and condition.op is op:
            args.extend(condition.args)
        elif isinstance(condition, Expr):
            args.append(condition)
        elif condition is decisive or bool(_integer(condition)) is decisive:
            if not args:
                return decisive
            args.append(int(decisive))  # what comes before it may yet fail, so it stays
            break
    if not args:
        return not decisive
    return args[0] if len(args) == 1 and is_condition(args[0]) else Call(op, tuple(args), 0, 1)


def _conditions(*values: Value) -> tuple[Value, ...]:
    if not all(is_condition(as_value(value)) for value in values):
        raise TypeError("&, | and ~ take conditions; put each comparison in brackets: (x == 1) | y")
    return values


def _hull(values: Sequence[Value]) -> tuple[int, int]:
    lows, highs = zip(*map(bounds, values), strict=True)
    return min(lows), max(highs)


def as_value(value: Any) -> Value:
    if isinstance(value, Expr):
        return value
    if abs(number := _integer(value)) > LARGEST:
        raise InputError("a value passes 2**53, which is more than the solvers can hold")
    return number


def _integer(value: Any) -> int:
    try:
        return int(operator.index(value))
    except TypeError:
        raise TypeError(f"models take whole numbers and variables, not {brief(value)}") from None
