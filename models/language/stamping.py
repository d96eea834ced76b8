"""Compiles a relation that a rule repeats once, and stamps it out wherever it applies.

`all(abs(a - b) != 1 for a, b in pairs)` splits into one part for each pair. Parts that differ only
in which variables they name have one shape, and so share one template.
"""

from __future__ import annotations

import ast
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from ..core.constraints import AllDifferent, Constraint, Linear, Table
from ..core.expressions import Value, Var
from ..core.formula import Formula
from ..core.lowering import Rewriter
from .interpreter import Definition, Interpreter, Names

# Constraints on the variables 0, 1, 2, ..., which stand for those that a part names.
Template = Sequence[AllDifferent | Linear | Table]

_MOST_TEMPLATES = 4096
_templates: dict[Hashable, Template | None] = {}


class _Shapeless(Exception):
    """The part reads something other than numbers, variables and lists of them."""


def stamped(rule: Definition, arguments: Names, names: Names) -> Iterator[Constraint | Value]:
    """Requirements that together mean the same as the rule."""
    interpreter = Interpreter(names, {})
    for node, scope in interpreter.parts(rule, arguments):
        columns: dict[Var, int] = {}
        try:
            read = [scope[n] if n in scope else names.get(n) for n in _names_in(node)]
            key = (node, _shape(read, columns))
        except _Shapeless:
            yield interpreter.condition(rule, scope, node)
            continue
        indices = [variable.index for variable in columns]
        if key not in _templates:
            if len(_templates) >= _MOST_TEMPLATES:
                _templates.clear()
            condition = interpreter.condition(rule, scope, node)
            _templates[key] = template = _template(condition, columns)
            if template is None:
                yield condition
                continue
        if (template := _templates.get(key)) is None:
            yield interpreter.condition(rule, scope, node)
        else:
            for constraint in template:
                yield _renamed(constraint, indices)


@lru_cache(maxsize=_MOST_TEMPLATES)
def _names_in(node: ast.expr) -> list[str]:
    return sorted({each.id for each in ast.walk(node) if isinstance(each, ast.Name)})


def _shape(values: Sequence[Any], columns: dict[Var, int]) -> Hashable:
    """The values, with each variable replaced by the order of its first mention and its bounds."""
    shapes: list[Hashable] = []
    for value in values:
        if type(value) is Var:
            shapes.append(
                ("column", columns.setdefault(value, len(columns)), value.low, value.high)
            )
        elif value is None or isinstance(value, int):
            shapes.append(value)
        elif type(value) is tuple:
            shapes.append(_shape(value, columns))
        else:
            raise _Shapeless
    return tuple(shapes)


class _Recorder(Rewriter):
    """Takes down a rewrite, as long as it needs no variables of its own."""

    def new_variable(self, domain: Any) -> int:
        raise _Shapeless

    def post(self, constraint: Constraint) -> None:
        if not isinstance(constraint, AllDifferent | Linear | Table):
            raise _Shapeless
        if isinstance(constraint, Linear) and constraint.guard is not None:
            raise _Shapeless
        self.constraints.append(constraint)


def _template(condition: Value, columns: dict[Var, int]) -> Template | None:
    recorder = _Recorder((), (), lambda: None)
    try:
        Formula(condition, ()).rewrite(recorder)
    except _Shapeless:
        return None
    column_of = {variable.index: column for variable, column in columns.items()}
    return [_renamed(constraint, column_of) for constraint in recorder.constraints]


def _renamed(constraint: Any, names: Any) -> AllDifferent | Linear | Table:
    variables = tuple([names[variable] for variable in constraint.variables])
    if type(constraint) is Table:
        return Table(variables, constraint.rows)
    if type(constraint) is Linear:
        return Linear(constraint.weights, variables, constraint.relation, constraint.bound)
    return AllDifferent(variables)
