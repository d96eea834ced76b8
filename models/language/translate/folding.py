"""Translates `reduce` and `accumulate` into an automaton over the states that they can reach.

The step function runs on each reachable state and each value that the next item may take. That
gives one table for each item, from the number of the state before it to that of the state after.
"""

from __future__ import annotations

import ast
import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import count, product
from typing import Any, NamedTuple

from ...core.expressions import Expr, Value, all_of, any_of, if_else, negation
from ...errors import InputError
from ..parse.limits import MOST_STATES, MOST_TRANSITIONS, TooLarge
from .closures import Closure
from .lookup import Lookup, possible
from .operators import arithmetic
from .values import (
    Breaks,
    Fails,
    OneOf,
    Translation,
    VariableList,
    collect,
    describe,
    masked,
    members,
    pick,
)


class _Mark(Enum):
    EMPTY = "the state before the first item, where no start is given"
    RAISED = "the state once Python has raised"
    ABSENT = "the letter for an item that is not in the list"


_EMPTY, _RAISED, _ABSENT = _Mark
# For some states and letters: the states that follow, and the table that leads to them.
_Layers = dict[Hashable, tuple[tuple[Any, ...], Lookup]]

_MOST_LETTERS = 1000
_MOST_SHARED = 256


@dataclass(frozen=True, eq=False)
class _Whole:
    """The letter for a list with too many values to try each, such as a board. It stays unknown."""

    item: Any


class _Cases(NamedTuple):
    """The constants that a value may be, by the values of the expressions that decide it."""

    args: tuple[Expr, ...]
    values: dict[tuple[int, ...], Any]


def reduce(state: Translation, function: Any, items: Any, start: Any = _EMPTY) -> Any:
    found = list(members(items))
    if start is _EMPTY:
        state.require(any_of(present for present, _ in found), "it reduces an empty list")
    automaton = _Automaton(function, start, state)
    for present, item in found:
        automaton.read(present, item)
    automaton.finish()
    return automaton.value()


def accumulate(state: Translation, items: Any, function: Any = None, *, initial: Any = None) -> Any:
    found = list(members(items))
    if isinstance(initial, OneOf) and any(option is None for option in initial.options):
        raise InputError("variables cannot decide whether `initial` is None")
    results: list[tuple[Value, Any]] = [] if initial is None else [(True, initial)]
    if function is None and all(isinstance(item, int | Expr) for _, item in [*results, *found]):
        state.spend(len(found) ** 2 // 8)
        total: Any = 0 if initial is None else initial
        for present, item in found:
            results.append((present, total := total + if_else(present, item, 0)))
        return collect(results)
    step = function or (lambda a, b: arithmetic(ast.Add(), a, b, state))
    automaton = _Automaton(step, _EMPTY if initial is None else initial, state)
    for present, item in found:
        automaton.read(present, item)
        results.append((present, automaton.value()))
    automaton.finish()
    return collect(results)


class _Automaton:
    """After each item, the state is `self._layer[self._index]`."""

    def __init__(self, step: Any, start: Any, state: Translation) -> None:
        if not callable(step):
            raise InputError(f"expected a function such as a lambda, not {describe(step)}")
        self._step: Callable[[Any, Any], Any] = step
        self._translation = state
        self._transitions: dict[tuple[Any, Any], _Cases] = {}
        identity = step.identity(state) if isinstance(step, Closure) else None
        self._shared: _Layers = {} if identity is None else _layers_of(identity)
        self._layers: _Layers = {}
        self._failure: Fails | None = None
        self._reads_variables = False
        starts = self._cases(start)
        self._layer = _in_order([starts])
        self._index = _numbered(starts, {each: i for i, each in enumerate(self._layer)})

    def read(self, present: Value, item: Any) -> None:
        letters = self._letters(present, item)
        key = (self._layer, tuple(letters.values.items()))
        args = (self._index, *letters.args)
        if known := self._layers.get(key) or self._shared.get(key):
            self._layer, table = known
            self._translation.spend(len(table.rows) // 4)
            self._index = table(args)
            return
        self._translation.spend(len(self._layer) * len(letters.values))
        moves = {
            (i, *row): self._transition(before, letter)
            for i, before in enumerate(self._layer)
            for row, letter in letters.values.items()
        }
        self._layer = _in_order(moves.values())
        numbers = {each: i for i, each in enumerate(self._layer)}
        targets = [_numbered(after, numbers) for after in moves.values()]
        if len(self._layer) == 1:
            self._index = 0
        elif all(isinstance(target, int) for target in targets):
            table = Lookup(frozenset(map(_row, moves, targets)))
            self._layers[key], self._index = (self._layer, table), table(args)
        else:  # the step function reads variables of its own
            self._index = pick(targets, Lookup(frozenset(map(_row, moves, count())))(args))

    def value(self) -> Any:
        real = [each for each in self._layer if each is not _EMPTY and each is not _RAISED]
        stand_in = real[0] if real else 0
        self._translation.spend(len(self._layer))
        options = [stand_in if s is _EMPTY or s is _RAISED else s for s in self._layer]
        return pick(options, self._index)

    def finish(self) -> None:
        if not self._failure and not self._reads_variables and len(self._shared) < _MOST_SHARED:
            self._shared |= self._layers
        if self._failure and self._layer == (_RAISED,):
            raise self._failure
        if _RAISED in self._layer:
            has_value = self._index != self._layer.index(_RAISED)
            self._translation.require(has_value, "a step of it has no value")

    def _letters(self, present: Value, item: Any) -> _Cases:
        parts = self._expressions(item) if isinstance(item, tuple) else ()
        if math.prod(len(possible(part)) for part in parts) > _MOST_LETTERS:
            self._reads_variables = True
            letter = _Whole(masked(present, item, self._translation))
            args, flags = self._cases(present)
            return _Cases(args, {row: letter if on else _ABSENT for row, on in flags.items()})
        if not isinstance(present, Expr):
            return self._cases(item)
        args, pairs = self._cases((present, masked(present, item, self._translation)))
        return _Cases(args, {row: item if on else _ABSENT for row, (on, item) in pairs.items()})

    def _transition(self, before: Any, letter: Any) -> _Cases:
        if letter is _ABSENT or before is _RAISED:
            return _Cases((), {(): before})
        if (before, letter) not in self._transitions:
            if len(self._transitions) == MOST_TRANSITIONS:
                raise TooLarge(f"this has more than {MOST_TRANSITIONS:,} transitions")
            item = letter.item if isinstance(letter, _Whole) else letter
            after = self._cases(item) if before is _EMPTY else self._run(before, item)
            self._transitions[before, letter] = after
        return self._transitions[before, letter]

    def _run(self, before: Any, letter: Any) -> _Cases:
        """Take one step, apart from the conditions under which the whole rule gets here."""
        state = self._translation
        outer, state.guards, state.obligations = (state.guards, state.obligations), [], []
        try:
            with state.case():
                after = self._step(before, letter)
            has_value = all_of(state.obligations)
        except (Breaks, Fails) as error:
            self._failure = error if isinstance(error, Fails) else self._failure
            return _Cases((), {(): _RAISED})
        finally:
            state.guards, state.obligations = outer
        if has_value is True:
            return self._cases(after)
        args, pairs = self._cases((negation(has_value), masked(has_value, after, state)))
        return _Cases(args, {row: _RAISED if bad else after for row, (bad, after) in pairs.items()})

    def _cases(self, value: Any) -> _Cases:
        args = tuple({id(part): part for part in self._expressions(value)}.values())
        if not args:
            return _Cases((), {(): value})
        choices = [possible(arg) for arg in args]
        if (size := math.prod(map(len, choices))) > MOST_TRANSITIONS:
            raise TooLarge(
                f"an item or a state here may take more than {MOST_TRANSITIONS:,} values"
            )
        self._translation.spend(size)
        keys = [id(arg) for arg in args]
        rows = product(*choices)
        return _Cases(args, {r: _fixed(value, dict(zip(keys, r, strict=True))) for r in rows})

    def _expressions(self, value: Any) -> Iterator[Expr]:
        if isinstance(value, Expr):
            yield value
        elif isinstance(value, OneOf):
            yield from self._expressions((value.index, *value.options))
        elif isinstance(value, VariableList):
            yield from self._expressions(value.members)
        elif isinstance(value, tuple):
            self._translation.spend(len(value))
            for part in value:
                yield from self._expressions(part)
        elif not isinstance(value, int | str | None) and value is not _EMPTY:
            cause = "an item or a state is a whole number, a text or a tuple of them"
            raise InputError(f"{cause}, not {describe(value)}")


@lru_cache(maxsize=64)
def _layers_of(step: Hashable) -> _Layers:
    """What is known of a step function. A puzzle often uses one on many lines."""
    return {}


def _in_order(groups: Iterable[_Cases]) -> tuple[Any, ...]:
    """The states, in an order that makes the tables of like layers equal."""
    states = {each for group in groups for each in group.values.values()}
    if len(states) > MOST_STATES:
        raise TooLarge(f"this reaches more than {MOST_STATES:,} states")
    are_numbers = all(isinstance(each, int) for each in states)
    return tuple(sorted(states) if are_numbers else sorted(states, key=repr))


def _fixed(value: Any, known: dict[int, int]) -> Any:
    """The constant that the value is, given that of each expression by its identity."""
    if isinstance(value, Expr):
        return known[id(value)]
    if isinstance(value, OneOf):
        return _fixed(value.options[known[id(value.index)]], known)
    if isinstance(value, VariableList):
        return tuple(item for present, item in _fixed(value.members, known) if present)
    return tuple([_fixed(part, known) for part in value]) if isinstance(value, tuple) else value


def _numbered(states: _Cases, numbers: dict[Any, int]) -> Value:
    if not states.args:
        return numbers[states.values[()]]
    rows = frozenset((*row, numbers[each]) for row, each in states.values.items())
    return Lookup(rows)(states.args)


def _row(args: tuple[int, ...], value: Any) -> tuple[int, ...]:
    return (*args, value)
