"""The constraint that an expression is true."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..expressions import Call, Expr, Op, Value, all_of, any_of, bounds, evaluate, if_else, negation
from .base import Constraint, Rewriter
from .globals import Bundle


@dataclass(frozen=True, slots=True, eq=False)
class Formula(Constraint):
    """The condition is true, and Python would not raise on the way to finding that out."""

    condition: Value
    variables: tuple[int, ...]

    @property
    def scope(self) -> Sequence[int]:
        return self.variables

    def holds(self, values: Sequence[int]) -> bool:
        try:
            return bool(evaluate(self.condition, values))
        except (ZeroDivisionError, IndexError):
            return False

    def rewrite(self, out: Rewriter) -> None:
        whole = self.condition
        for part in whole.args if isinstance(whole, Call) and whole.op is Op.AND else (whole,):
            if isinstance(part, Expr) and not part.is_total:
                out.require(defined(part))
            out.require(part)


def defined(value: Value) -> Value:
    """The condition under which evaluating `value` does not raise."""
    if not isinstance(value, Expr) or value.is_total or not value.children:
        return True
    if isinstance(value, Bundle):
        if value.when_defined is None:
            value.when_defined = all_of(map(defined, value.args))
        return value.when_defined
    parts = [defined(child) for child in value.children]
    if not isinstance(value, Call):
        return all_of(parts)
    if value.op in (Op.QUOTIENT, Op.REMAINDER, Op.ELEMENT):
        parts += preconditions(value)
    elif all(part is True for part in parts):
        return True
    elif value.op is Op.IF:
        return all_of((parts[0], if_else(value.args[0], parts[1], parts[2])))
    elif value.op in (Op.AND, Op.OR):
        stops = [negation(arg) if value.op is Op.AND else arg for arg in value.args]
        return all_of(any_of((*stops[:i], p)) for i, p in enumerate(parts) if p is not True)
    return all_of(parts)


def preconditions(call: Call) -> list[Value]:
    """What the operation itself needs of its arguments; `True` where their bounds ensure it."""
    if call.op in (Op.QUOTIENT, Op.REMAINDER):
        low, high = bounds(divisor := call.args[1])
        return [low > 0 or high < 0 or divisor != 0]
    if call.op is Op.ELEMENT:
        low, high = bounds(index := call.args[0])
        count = len(call.args) - 1
        return [low >= 0 or index >= 0, high < count or index < count]
    return []
