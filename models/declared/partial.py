"""Evaluates rules while some variables have no value yet, with the plain evaluator alone.

A rule runs until it reads such a variable, and then raises `Undecided` to say which.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from ..language.evaluate.evaluator import evaluate
from ..language.parse.definitions import Definition, Names
from .variables import Extent

Test = Callable[[], bool]


class Undecided(BaseException):
    """A rule has read a variable that has no value yet."""

    def __init__(self, variable: Unknown) -> None:
        self.variable = variable


class Unknown:
    """Stands in for a variable's value. Any use of it, even `isinstance`, raises `Undecided`."""

    def __init__(self, number: int, name: str, indices: tuple[int, ...], values: range) -> None:
        self.number, self.name, self.indices, self.values = number, name, indices, values
        self.value: Any = self

    def interrupt(self, *_: object) -> NoReturn:
        raise Undecided(self)

    __class__ = property(interrupt)  # pyright: ignore[reportAssignmentType, reportIncompatibleMethodOverride]


for _method in (
    *("bool", "hash", "index", "int", "neg", "pos", "abs", "eq", "ne", "lt", "le", "gt", "ge"),
    *(side + name for side in ("", "r") for name in ("add", "sub", "mul", "floordiv", "mod")),
):
    setattr(Unknown, f"__{_method}__", Unknown.interrupt)


class PartialAssignment:
    """The names that rules see: the `known` ones, and variables that start out unknown."""

    def __init__(
        self, known: Names, unknown: Mapping[str, Extent], definitions: Mapping[str, Definition]
    ) -> None:
        self._definitions = definitions
        self.variables: list[Unknown] = []
        self.names = dict(known) | {n: self._array(n, each, ()) for n, each in unknown.items()}

    def assign(self, variable: Unknown, value: Any) -> None:
        variable.value = value
        self.names[variable.name] = with_item(self.names[variable.name], variable.indices, value)

    def unassign(self, variable: Unknown) -> None:
        self.assign(variable, variable)

    def conjuncts(self, formula: Definition, scope: Names) -> Iterator[Test]:
        """The formula split at `and` and `all`, so that each part reads few variables."""
        match formula.body.tree:
            case ast.BoolOp(op=ast.And(), values=operands):
                for operand in operands:
                    yield from self.conjuncts(_with_tree(formula, operand), scope)
                return
            case ast.Call(func=ast.Name(id="all"), args=[ast.GeneratorExp() as loops]):
                if (scopes := self._iterations(formula, loops, scope)) is not None:
                    body = loops.elt
                    for test in reversed(loops.generators[-1].ifs):
                        body = ast.IfExp(test, body, ast.Constant(True))
                    part = _with_tree(formula, body)
                    for inner in scopes:
                        yield from self.conjuncts(part, inner)
                    return
        # Loops may have bound unknowns, which have to be looked up afresh each time.
        live = [name for name, value in scope.items() if type(value) in (tuple, Unknown)]
        yield partial(self._holds, formula, scope, live)

    def _holds(self, formula: Definition, scope: Names, live: list[str]) -> bool:
        current = {name: substituted(scope[name], lambda each: each.value) for name in live}
        return bool(evaluate(formula, self.names, self._definitions, {**scope, **current}))

    def _array(self, name: str, extent: Extent, indices: tuple[int, ...]) -> Any:
        if len(indices) < len(extent.shape):
            length = extent.shape[len(indices)]
            return tuple(self._array(name, extent, (*indices, i)) for i in range(length))
        values = range(extent.low, extent.high + 1)
        self.variables.append(Unknown(len(self.variables), name, indices, values))
        return self.variables[-1]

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
            rows = evaluate(_with_tree(formula, listing), self.names, self._definitions, scope)
        except Undecided:
            return None
        if rows is None or not _is_data(rows):
            return None
        return [{**scope, **dict(zip(bound, row, strict=True))} for row in rows]


def with_item(nested: Any, indices: tuple[int, ...], item: Any) -> Any:
    """A copy of nested tuples that has this item at these indices, which count from 0 up."""
    if not indices:
        return item
    at = indices[0]
    return (*nested[:at], with_item(nested[at], indices[1:], item), *nested[at + 1 :])


def substituted(value: Any, value_of: Callable[[Unknown], Any]) -> Any:
    """Nested tuples with a value in place of each unknown."""
    if type(value) is tuple:
        return tuple([substituted(item, value_of) for item in value])
    return value_of(value) if type(value) is Unknown else value


def _is_data(value: Any) -> bool:
    """False for a mapping or a function, which could hide an unknown from `substituted`."""
    if type(value) is tuple:
        return all(map(_is_data, value))
    return type(value) is not dict and not callable(value)


def _with_tree(formula: Definition, tree: ast.expr) -> Definition:
    return replace(formula, body=replace(formula.body, tree=tree))
