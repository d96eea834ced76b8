"""A declared variable, whose range and shape may be expressions of the parameters."""

from __future__ import annotations

import keyword
import math
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, WithJsonSchema

from ..core.expressions import LARGEST
from ..errors import InputError, brief, unknown, validated
from ..fields import Whole
from ..language.evaluate.evaluator import evaluate
from ..language.parse.definitions import RESERVED, Definition, Names, expression

MOST_VARIABLES = 100_000

# Gives the value of a constant expression. Each side brings its own.
Calculator = Callable[[Definition], Any]


def _number_or_expression(least: int) -> Any:
    number = Annotated[Whole, Field(ge=least, le=LARGEST)]

    def checked(value: object) -> int | str:
        is_expression = isinstance(value, str) and not value.strip(" +-").isdecimal()
        return str(value) if is_expression else validated(number, value)

    return PlainValidator(checked)


_EITHER = WithJsonSchema({"type": ["integer", "string"]})
Bound = Annotated[int | str, _number_or_expression(-LARGEST), _EITHER]
Length = Annotated[int | str, _number_or_expression(1), _EITHER]
Shape = Annotated[tuple[Length, ...], Field(max_length=8)]


class Extent(NamedTuple):
    """A variable's range and shape, as numbers."""

    low: int
    high: int
    shape: tuple[int, ...]

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def bits(self) -> float:
        """The logarithm of the number of ways to fill it."""
        return self.size and self.size * math.log2(self.high - self.low + 1)

    def admits(self, value: Any) -> bool:
        """Whether the value is a number in range, or nested lists of those in this shape."""
        if not self.shape:
            return type(value) is int and self.low <= value <= self.high
        inner = self._replace(shape=self.shape[1:])
        has_length = isinstance(value, list | tuple) and len(value) == self.shape[0]
        return has_length and all(map(inner.admits, value))


class Variable(BaseModel):
    """An integer from `min` to `max`, or an array of them.

    With `answer: false` it only has to exist, and does not tell solutions apart.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    min: Bound
    max: Bound
    shape: Shape = ()
    answer: bool = True

    def extent(self, calculate: Calculator) -> Extent:
        low, high = (whole(getattr(self, key), calculate, key) for key in ("min", "max"))
        shape = tuple(whole(each, calculate, "shape", i) for i, each in enumerate(self.shape))
        if any(length < 0 for length in shape):
            raise InputError(f"a length cannot be negative, as in {list(shape)}", ("shape",))
        if low > high and all(shape):
            is_plain = (low, high) == (self.min, self.max)
            raise InputError("min is above max" + ("" if is_plain else f": {low} and {high}"))
        return Extent(low, high, shape)


VariableField = Annotated[Variable, BeforeValidator(lambda v: validated(Variable, v))]


class Witnessed(dict[str, Any]):
    """A solution that remembers its hidden variables' values, so that checking it is no search."""

    def __init__(self, solution: Mapping[str, Any], hidden: Mapping[str, Any]) -> None:
        super().__init__(solution)
        self.hidden = hidden


def misfit(extents: Mapping[str, Extent], values: Any) -> str | None:
    """Why this JSON does not give each variable a value of its range and shape, if so."""
    if not isinstance(values, dict) or values.keys() != extents.keys():
        return f"expected values for exactly {brief(list(extents))}"
    for name, extent in extents.items():
        if not extent.admits(values[name]):
            return f"{name} cannot be {brief(values[name])}"
    return None


def plainly(names: Names, definitions: Mapping[str, Definition] | None = None) -> Calculator:
    """The calculator of `verify`'s side, which also checks a puzzle as it is read."""

    def calculate(formula: Definition) -> Any:
        try:
            return evaluate(formula, names, definitions or {})
        except InputError as error:
            if names and error.cause.startswith("unknown name"):
                name = error.cause.split("'")[1]
                raise InputError(unknown("name", name, names), error.path) from None
            raise

    return calculate


def whole(written: int | str, calculate: Calculator, *path: str | int) -> int:
    """A number, or the value of an expression that must give one."""
    value = calculate(expression(written, *path)) if isinstance(written, str) else written
    if not isinstance(value, int) or abs(value) > LARGEST:
        outcome = "has no value" if value is None else f"is {brief(value)}"
        raise InputError(f"should be a whole number, but {brief(written)} {outcome}", path)
    return int(value)


def extents_of(
    variables: Mapping[str, Variable], calculate: Calculator, key: str = "variables"
) -> dict[str, Extent]:
    """The extent of each variable that a puzzle lists under `key`, with all of them checked."""
    extents: dict[str, Extent] = {}
    for name, variable in variables.items():
        if not is_free_name(name):
            raise InputError(f"{brief(name)} cannot be a variable's name", (key, name))
        try:
            extents[name] = variable.extent(calculate)
        except InputError as error:
            raise (error if error.path[:1] == ("define",) else error.under(key, name)) from None
    # An empty array still has its rows.
    if sum(math.prod(filter(None, each.shape)) for each in extents.values()) > MOST_VARIABLES:
        raise InputError(f"at most {MOST_VARIABLES:,} variables are allowed", (key,))
    return extents


def is_free_name(name: str) -> bool:
    return name.isidentifier() and not keyword.iskeyword(name) and name not in RESERVED
