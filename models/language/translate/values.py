"""The values that rules compute with.

A value is a number (plain, `Expr` or `Scaled`), a text, `None`, a tuple, a mapping, a function, a
`VariableList` or a `OneOf`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...core import expressions as core
from ...core.expressions import Expr, Value, Var, all_of, any_of, if_else, negation
from ...core.functions import RunLengths
from ...errors import InputError, brief
from ..parse.limits import HEAVY_STEP, StepCounter
from .scaled import Scaled, over_one_denominator, scaled


class Breaks(Exception):
    """Python would raise here whatever the variables are, which breaks the rule."""


class Fails(InputError):
    """Python would raise here. That is bad input, except in one of a variable's several cases."""


class Word(str):
    """Text given to a rule as its value, which may well be a misspelt name."""

    __slots__ = ()


@dataclass(frozen=True, eq=False)
class OneOf:
    """`options[index]`, where the options are not all numbers. The index is never out of range."""

    index: Expr
    options: tuple[Any, ...]


class VariableList:
    """A list whose members depend on variables: each value is in it where its condition holds."""

    def __init__(self, members: tuple[tuple[Value, Any], ...]) -> None:
        self.members = members


class RunList(VariableList):
    """The lengths of a line's runs. `equals` compares them with a list, as one constraint.

    Most rules ask no more than that, so the members are worked out only on demand.
    """

    def __init__(self, lengths: RunLengths, equals: Callable[[tuple[Any, ...]], Value]) -> None:
        self._lengths, self.equals = lengths, equals

    @cached_property
    def members(self) -> tuple[tuple[Value, Any], ...]:  # pyright: ignore[reportIncompatibleVariableOverride]
        return tuple(member for member in self._lengths.members() if member[0] is not False)


class Translation(StepCounter):
    """The state of translating one rule."""

    def __init__(self) -> None:
        super().__init__()
        # What must be true of the variables for Python to have got this far.
        self.guards: list[Value] = []
        # What must be true of them for Python not to raise.
        self.obligations: list[Value] = []
        # Something legal in the rule that its author is unlikely to have meant.
        self.slip: str | None = None
        # How many variables are being taken case by case.
        self.cases = 0
        # How many constants have been read to tell functions apart, which takes no steps.
        self.constants_read = 0

    def test(self, value: Any, *, expects_condition: bool = False) -> Value:
        """The value's truth. Testing a list asks if it is empty, which is seldom what is meant."""
        if type(value) is bool:
            return value
        if isinstance(value, (tuple, VariableList)):
            is_constant = isinstance(value, tuple) and bool(value)
            if (is_constant and expects_condition) or _has_conditions(value):
                self.slip = (
                    "a list is always true unless it is empty, whatever it holds; "
                    "put it in all(...) or any(...)"
                )
        elif isinstance(value, str) and value and expects_condition:
            self.slip = f"{describe(value)} is always true"
        return truth(value)

    def branch(self, *conditions: Value) -> _Branch:
        """Evaluate only where the conditions hold; the block may add more to the list."""
        return _Branch(self.guards, conditions)

    @contextmanager
    def case(self) -> Iterator[None]:
        """Evaluate for one of the values that a variable may take, whose types may differ."""
        self.cases += 1
        try:
            yield
        finally:
            self.cases -= 1

    def require(self, condition: Value, otherwise: str) -> None:
        """Record that Python would raise here unless the condition holds."""
        if isinstance(condition, Expr) or not condition:
            self.spend(len(self.guards))
            obligation = any_of((*map(negation, self.guards), condition))
            if obligation is False:
                raise Breaks(otherwise)
            self.obligations.append(obligation)


class _Branch:
    """A class, since each `and` and `or` opens one and a generator would cost thrice as much."""

    def __init__(self, guards: list[Value], conditions: Iterable[Value]) -> None:
        self._guards, self._depth = guards, len(guards)
        guards.extend(conditions)

    def __enter__(self) -> list[Value]:
        return self._guards

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        own = self._guards[self._depth :]
        del self._guards[self._depth :]
        if isinstance(error, Fails) and not all(guard is True for guard in own):
            # Python may not get this far, so nothing outside may conclude that it raises.
            raise InputError(error.cause, error.path, error.offset) from None


def describe(value: Any) -> str:
    if isinstance(value, str):
        return f"the text {brief(value)}"
    if isinstance(value, VariableList):
        return "a list whose length depends on variables"
    if isinstance(value, OneOf):
        odd = next((o for o in value.options if not isinstance(o, int | Expr)), value.options[0])
        return f"a value that may be {describe(odd)}"
    if value is None or isinstance(value, dict):
        return "None" if value is None else "a mapping"
    if isinstance(value, Scaled):
        return "a decimal"
    if isinstance(value, Expr):
        return "a variable"
    return (
        "a list" if isinstance(value, tuple) else "a function" if callable(value) else brief(value)
    )


def whole(value: Any) -> Value:
    if isinstance(value, (int, Expr)):
        return value
    raise InputError(f"expected a whole number, not {describe(value)}")


def number(value: Any) -> Value | Scaled:
    return value if isinstance(value, Scaled) else whole(value)


def constant(value: Any) -> int:
    if isinstance(value, int):
        return value
    raise InputError(f"expected a constant whole number, not {describe(value)}")


def is_plain(value: Any, state: Translation) -> bool:
    """Whether it is a constant number, a text, `None` or a list of such values."""
    if not isinstance(value, tuple):
        return isinstance(value, int | str | None)
    state.spend(len(value))
    return all(is_plain(item, state) for item in value)


def sequence(value: Any) -> tuple[Any, ...]:
    """The items of a list, the letters of a text or the keys of a mapping."""
    if isinstance(value, tuple):
        return value
    if isinstance(value, str | dict):
        return tuple(map(Word, value) if isinstance(value, Word) else value)
    raise InputError(f"expected a list, not {describe(value)}")


def members(value: Any) -> Iterable[tuple[Value, Any]]:
    """Gives each member of a list as a pair: the condition that it is there, and its value."""
    if isinstance(value, VariableList):
        return value.members
    if isinstance(value, OneOf):
        cases = [(value.index == i, option) for i, option in enumerate(value.options)]
        return [(all_of((on, c)), item) for on, option in cases for c, item in members(option)]
    return value if isinstance(value, Iterator) else [(True, item) for item in sequence(value)]


def collect(found: Iterable[tuple[Value, Any]]) -> tuple[Any, ...] | VariableList:
    kept = [member for member in found if member[0] is not False]
    if any(isinstance(condition, Expr) for condition, _ in kept):
        return VariableList(tuple(kept))
    return tuple([item for _, item in kept])


def truth(value: Any) -> Value:
    if isinstance(value, Expr):
        return value if value.low >= 0 and value.high <= 1 else value != 0
    if isinstance(value, VariableList):
        return any_of(condition for condition, _ in value.members)
    if isinstance(value, OneOf):
        return pick([truth(option) for option in value.options], value.index)
    if isinstance(value, Scaled):
        return truth(value.numerator)
    if callable(value):
        raise InputError("a function needs its arguments in brackets")
    return bool(value)


def _has_conditions(value: Any) -> bool:
    """Whether the list's first item, or that item's first, is the result of a comparison."""
    while isinstance(value, tuple | VariableList):
        value = next(
            (item for _, item in members(value[:1] if isinstance(value, tuple) else value)), None
        )
    return isinstance(value, bool) or (isinstance(value, core.Call) and core.is_condition(value))


def choose(condition: Value, then: Any, otherwise: Any, state: Translation) -> Any:
    if isinstance(then, tuple) and isinstance(otherwise, tuple) and len(then) == len(otherwise):
        state.spend(HEAVY_STEP * len(then))
        return tuple(choose(condition, a, b, state) for a, b in zip(then, otherwise, strict=True))
    if isinstance(then, tuple | VariableList) and isinstance(otherwise, tuple | VariableList):
        state.spend(sum(1 for side in (then, otherwise) for _ in members(side)))
        sides = ((condition, then), (negation(condition), otherwise))
        return collect((all_of((on, c)), item) for on, side in sides for c, item in members(side))
    if not all(isinstance(side, int | Expr | Scaled) for side in (then, otherwise)):
        sides = (masked(negation(condition), otherwise, state), masked(condition, then, state))
        return pick(sides, truth(condition))
    branches, denominator = over_one_denominator((number(then), number(otherwise)))
    return scaled(if_else(condition, *branches), denominator)


def pick(options: Sequence[Any], index: Value) -> Any:
    """`options[index]`, for options of any type and an index that is never out of range."""
    first = options[0]
    if not isinstance(index, Expr):
        return options[index]
    if all(option is first for option in options):
        return first
    if all(isinstance(option, int) for option in options):
        return _pick_constant(options, index)
    if all(isinstance(option, int | Expr | Scaled) for option in options):
        numerators, denominator = over_one_denominator(options)
        return scaled(core.element(numerators, index), denominator)
    if all(isinstance(option, tuple) and len(option) == len(first) for option in options):
        return tuple(pick(column, index) for column in zip(*options, strict=True))
    if all(isinstance(option, int | str | None) for option in options):
        codes = {option: code for code, option in enumerate(dict.fromkeys(options))}
        code = _pick_constant([codes[option] for option in options], index)
        return OneOf(code, tuple(codes)) if isinstance(code, Expr) else first
    return OneOf(index, tuple(options))


def _pick_constant(options: Sequence[int], index: Expr) -> Value:
    first, step = options[0], options[1] - options[0]
    if all(option == first + step * i for i, option in enumerate(options)):
        return first + step * index if step else first
    if {*options} == {0, 1} and sum(options) in (1, len(options) - 1):
        return index == options.index(1) if sum(options) == 1 else index != options.index(0)
    return core.element(options, index)


def masked(condition: Value, value: Any, state: Translation) -> Any:
    """The value where the condition holds. Elsewhere it is not worked out, so it cannot raise."""
    if condition is True or isinstance(value, int | str | Var | None):
        return value
    if isinstance(value, Expr):
        return if_else(condition, value, value.low)
    state.spend(1)
    match value:
        case tuple():
            return tuple(masked(condition, item, state) for item in value)
        case dict():
            return {key: masked(condition, item, state) for key, item in value.items()}
        case Scaled():
            return Scaled(masked(condition, value.numerator, state), value.denominator)
        case OneOf():
            return OneOf(*masked(condition, (value.index, value.options), state))
        case VariableList():
            return VariableList(masked(condition, value.members, state))
    return value


def by_cases(work: Callable[..., Any], args: Sequence[Any], state: Translation) -> Any:
    """`work(*args)`, done once for each option of each argument that is a `OneOf`."""
    place = next((i for i, arg in enumerate(args) if isinstance(arg, OneOf)), None)
    if place is None:
        return work(*args)
    split, results, failure = args[place], {}, None
    state.spend(len(split.options))
    for i, option in enumerate(split.options):
        with state.branch(chosen := split.index == i), state.case():
            try:
                result = by_cases(work, (*args[:place], option, *args[place + 1 :]), state)
                results[i] = masked(chosen, result, state)
            except Fails as error:
                failure = error
                state.require(False, error.cause)
    if failure and not results:
        raise failure
    stand_in = next(iter(results.values()))
    return pick([results.get(i, stand_in) for i in range(len(split.options))], split.index)
