"""Translates a relation that a rule repeats just once, as a template, and copies that for each use.

`all(abs(a - b) != 1 for a, b in pairs)` splits into one part for each pair. Parts that differ only
in which variables they name have one shape, and so share one template.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ...core.constraints import AllDifferent, Constraint, Formula, Linear, Table
from ...core.expressions import Value, Var
from ...core.lowering import Lowerer
from ...core.nesting import is_deep
from ..parse.definitions import Definition, Names
from .translator import Translator

# Constraints on the variables 0, 1, 2, ..., which stand for those that a part names.
Template = Sequence[Constraint]
Requirements = list["Constraint | Value"]

_STAMPABLE = (AllDifferent, Linear, Table)
_LONGEST_LIST = 25  # a longer one is unlikely to be seen again
_MOST_TEMPLATES = 4096
_templates: dict[Hashable, Template] = {}


class _NoTemplate(Exception):
    """The part cannot have a template."""


class Stamper:
    def __init__(self, names: Names, definitions: Mapping[str, Definition]) -> None:
        self._names, self._definitions = names, definitions
        self._translator = Translator(names, definitions)

    def requirements(self, rule: Definition, arguments: Names) -> Requirements:
        """What together means the same as the rule.

        Every part is evaluated, so this may raise where the whole rule would have stopped early.
        """
        return self._remembered(rule, rule.body.tree, arguments, self._by_parts)

    def _by_parts(self, rule: Definition, whole: ast.expr, scope: Names) -> Requirements:
        made: Requirements = []
        for part, inner in self._translator.parts(rule, scope):
            made += self._remembered(rule, part, inner, self._compiled)
        return made

    def _compiled(self, rule: Definition, part: ast.expr, scope: Names) -> Requirements:
        condition = self._translator.condition(rule, scope, part)
        if is_deep(condition):
            return [condition]
        recorder = _Recorder((), (), lambda: None)
        try:
            Formula(condition, ()).rewrite(recorder)
        except _NoTemplate:
            return [condition]
        return [*recorder.constraints]

    def _remembered(
        self, rule: Definition, node: ast.expr, scope: Names, make: Callable[..., Requirements]
    ) -> Requirements:
        columns: dict[int, int] = {}
        key = self._key(node, scope, columns)
        if (template := _templates.get(key)) is not None:
            indices = list(columns)
            return [_renamed(constraint, indices) for constraint in template]
        made = make(rule, node, scope)
        is_new = key is not None and key not in _templates
        if is_new and all(type(each) in _STAMPABLE for each in made):
            if len(_templates) >= _MOST_TEMPLATES:
                _templates.clear()
            _templates[key] = [_renamed(constraint, columns) for constraint in made]
        return made

    def _key(self, part: ast.expr, scope: Names, columns: dict[int, int]) -> Hashable | None:
        read = []
        for name in _names_in(part):
            if name in self._definitions:
                return None
            read.append(scope[name] if name in scope else self._names.get(name))
        try:
            return part, _shape(read, columns)
        except _NoTemplate:
            return None


@lru_cache(maxsize=_MOST_TEMPLATES)
def _names_in(node: ast.expr) -> list[str]:
    return sorted({each.id for each in ast.walk(node) if isinstance(each, ast.Name)})


def _shape(values: Sequence[Any], columns: dict[int, int]) -> Hashable:
    """The values, with each variable replaced by the order of its first mention and its bounds."""
    shapes: list[Hashable] = []
    for value in values:
        if type(value) is Var:
            shapes.append(
                ("column", columns.setdefault(value.index, len(columns)), value.low, value.high)
            )
        elif value is None or isinstance(value, int):
            shapes.append(value)
        elif isinstance(value, tuple) and len(value) <= _LONGEST_LIST:
            shapes.append(_shape(value, columns))
        else:
            raise _NoTemplate
    return tuple(shapes)


class _Recorder(Lowerer):
    """Records the constraints of a rewrite, as long as it needs no variables of its own."""

    def new_variable(self, domain: Any) -> int:
        raise _NoTemplate

    def post(self, constraint: Constraint) -> None:
        if type(constraint) not in _STAMPABLE:
            raise _NoTemplate
        if type(constraint) is Linear and constraint.guard is not None:
            raise _NoTemplate
        self.constraints.append(constraint)


def _renamed(constraint: Any, names: Any) -> AllDifferent | Linear | Table:
    variables = tuple(map(names.__getitem__, constraint.variables))
    if type(constraint) is Table:
        return Table(variables, constraint.rows)
    if type(constraint) is Linear:
        return Linear(constraint.weights, variables, constraint.relation, constraint.bound)
    return AllDifferent(variables)
