"""Backtracking that asks only the plain evaluator, for hidden variables and for `exhaustive`.

A rule is evaluated until it reads a variable that has no value yet, and then waits for that one.
Rules are split at `and` and `all` first, so that each part can fail as early as possible.
"""

from __future__ import annotations

import ast
import itertools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from ..core.checkpoints import checkpoint
from ..language.declared import Declared
from ..language.evaluate.evaluator import evaluate
from ..language.parse.definitions import Definition, Names
from ..rules import Rule
from .variables import Extent


class _Undecided(BaseException):
    """A rule has read a variable that has no value yet."""

    def __init__(self, variable: _Unknown) -> None:
        self.variable = variable


class _Unknown:
    """Stands in for a variable's value. Any use of it, even `isinstance`, raises `_Undecided`."""

    def __init__(self, name: str, indices: tuple[int, ...], values: range) -> None:
        self.name, self.indices, self.values = name, indices, values
        self.value: Any = self
        self.waiting: list[int] = []  # the parts that stopped here

    def interrupt(self, *_: object) -> NoReturn:
        raise _Undecided(self)

    __class__ = property(interrupt)  # pyright: ignore[reportAssignmentType]


for _method in (
    *("bool", "hash", "index", "int", "neg", "pos", "abs", "eq", "ne", "lt", "le", "gt", "ge"),
    *(side + name for side in ("", "r") for name in ("add", "sub", "mul", "floordiv", "mod")),
):
    setattr(_Unknown, f"__{_method}__", _Unknown.interrupt)


class Search:
    """Lists the values of the `unknown` variables that keep the rules, given the `known` names."""

    def __init__(self, declared: Declared, known: Names, unknown: Mapping[str, Extent]) -> None:
        self._declared, self._shown = declared, tuple(unknown)
        self._variables: list[_Unknown] = []
        self._names = dict(known) | {n: self._array(n, each, ()) for n, each in unknown.items()}
        self._parts = [part for rule in declared.rules for part in self._parts_of(rule)]
        self._awaited: list[_Unknown | None] = [None] * len(self._parts)
        self._nearest: tuple[int, dict[str, Any]] = (-1, {})
        self.nodes = 0

    def nearest_miss(self) -> dict[str, Any]:
        """After a search that found nothing: values under which the latest part to fail fails."""
        return {name: _settled(self._nearest[1][name]) for name in self._shown}

    def assignments(self, tick: Callable[[], None] = lambda: None) -> Iterator[dict[str, Any]]:
        """Each assignment once, as nested tuples by name. `tick` may raise to stop the search."""
        if not all(map(self._advance, range(len(self._parts)))):
            return
        # Each choice is a variable, its untried values, and how many parts were finished before.
        choices: list[tuple[_Unknown, Iterator[int], int]] = []
        finished = 0
        while True:
            while finished < len(self._parts) and self._awaited[finished] is None:
                finished += 1
            unset = (each for each in self._variables if each.value is each)
            variable = next(itertools.chain(self._awaited[finished : finished + 1], unset), None)
            if variable is None:
                yield {name: self._names[name] for name in self._shown}
            else:
                choices.append((variable, iter(variable.values), finished))
            while choices and not self._next_value(*choices[-1][:2], tick):
                choices.pop()
            if not choices:
                return
            finished = choices[-1][2]

    def _next_value(
        self, variable: _Unknown, untried: Iterator[int], tick: Callable[[], None]
    ) -> bool:
        self._take_back(variable)
        for value in untried:
            tick()
            self.nodes += 1
            checkpoint(self.nodes)
            self._assign(variable, value)
            if all(map(self._advance, variable.waiting)):
                return True
            self._take_back(variable)
        self._assign(variable, variable)
        return False

    def _take_back(self, variable: _Unknown) -> None:
        """Return the parts that the variable's value let through to waiting for it."""
        for part in reversed(variable.waiting):
            if (later := self._awaited[part]) is not None and later is not variable:
                later.waiting.pop()
            self._awaited[part] = variable

    def _advance(self, part: int) -> bool:
        """Evaluate the part as far as the values so far allow. False means that it is broken."""
        self._awaited[part] = None
        try:
            if not (holds := self._parts[part]()) and part > self._nearest[0]:
                self._nearest = (part, dict(self._names))
            return holds
        except _Undecided as stop:
            self._awaited[part] = stop.variable
            stop.variable.waiting.append(part)
            return True

    def _assign(self, variable: _Unknown, value: Any) -> None:
        variable.value = value
        self._names[variable.name] = with_item(self._names[variable.name], variable.indices, value)

    def _array(self, name: str, extent: Extent, indices: tuple[int, ...]) -> Any:
        if len(indices) < len(extent.shape):
            length = extent.shape[len(indices)]
            return tuple(self._array(name, extent, (*indices, i)) for i in range(length))
        self._variables.append(_Unknown(name, indices, range(extent.low, extent.high + 1)))
        return self._variables[-1]

    def _parts_of(self, rule: Rule) -> Iterator[Callable[[], bool]]:
        if (formula := self._declared.formula(rule)) is None:
            yield lambda: self._declared.holds(rule, self._names)
        else:
            for part, scope in self._split(formula, {}):
                yield partial(self._holds, part, scope)

    def _holds(self, part: Definition, scope: Names) -> bool:
        current = {name: _as_it_stands(value) for name, value in scope.items()}
        return bool(evaluate(part, self._names, self._declared.definitions, current))

    def _split(self, formula: Definition, scope: Names) -> Iterator[tuple[Definition, Names]]:
        match formula.body.tree:
            case ast.BoolOp(op=ast.And(), values=operands):
                for operand in operands:
                    yield from self._split(_with_tree(formula, operand), scope)
                return
            case ast.Call(func=ast.Name(id="all"), args=[ast.GeneratorExp() as loops]):
                if (scopes := self._iterations(formula, loops, scope)) is not None:
                    body = loops.elt
                    for test in reversed(loops.generators[-1].ifs):
                        body = ast.IfExp(test, body, ast.Constant(True))
                    for inner in scopes:
                        yield from self._split(_with_tree(formula, body), inner)
                    return
        yield formula, scope

    def _iterations(
        self, formula: Definition, loops: ast.GeneratorExp, scope: Names
    ) -> list[Names] | None:
        """The scope of each iteration, before the last `if`; None if variables decide them."""
        *outer, last = loops.generators
        targets = (node for loop in loops.generators for node in ast.walk(loop.target))
        bound = [node.id for node in targets if isinstance(node, ast.Name)]
        listing = ast.ListComp(
            ast.Tuple([ast.Name(name) for name in bound]),
            [*outer, ast.comprehension(last.target, last.iter, [], 0)],
        )
        try:
            definitions = self._declared.definitions
            rows = evaluate(_with_tree(formula, listing), self._names, definitions, scope)
        except _Undecided:
            return None
        if rows is None:
            return None
        return [{**scope, **dict(zip(bound, row, strict=True))} for row in rows]


def with_item(nested: Any, indices: tuple[Any, ...], item: Any) -> Any:
    """A copy of nested tuples that has this item at these indices."""
    if not indices:
        return item
    at = indices[0]
    return (*nested[:at], with_item(nested[at], indices[1:], item), *nested[at + 1 :])


def _with_tree(formula: Definition, tree: ast.expr) -> Definition:
    return replace(formula, body=replace(formula.body, tree=tree))


def _settled(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_settled, value))
    return value.values[0] if type(value) is _Unknown else value


def _as_it_stands(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_as_it_stands, value))
    return value.value if type(value) is _Unknown else value
