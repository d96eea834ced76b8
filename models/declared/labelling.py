"""A puzzle's model in which the part of a rule that is about a clue bears that clue's label.

Leaving out a label only ever allows more, which blanking a clue does not.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..core.expressions import Value
from ..core.model import FrozenModel, Model
from ..errors import InputError
from ..language.parse.definitions import Definition, Names
from ..language.translate.translator import Translator
from ..language.translate.values import Breaks
from .clues import Clue, places, values_with
from .model import build
from .puzzle import CustomPuzzle

_MOST_CLUES_IN_A_LABEL = 3


class _Traced:
    """A value that knows which clue it is, wherever loops and indexing have carried it."""

    clue: Clue


_TRACED_TYPES = {base: type(base.__name__, (base, _Traced), {}) for base in (int, str, tuple)}


def labelled_model(puzzle: CustomPuzzle) -> FrozenModel:
    """It has the solutions of the puzzle's own model, and no objective."""
    names = build(puzzle, m := Model())
    traced = (replace(clue, value=_traced(clue)) for clue in places(puzzle))
    with_traces = {**names, **values_with(puzzle.parameter_values, traced)}
    translator = Translator(with_traces, puzzle.declared.definitions)
    for rule in puzzle.declared.rules:
        parts = None
        if formula := puzzle.declared.formula(rule):
            # Parts are translated without regard to order, so one may fail that is never reached.
            with suppress(Breaks, InputError):
                parts = list(_parts(puzzle, translator, formula))
        if parts is None:
            puzzle.declared_among([rule]).post(m, names)
        for condition, clues in parts or ():
            is_about_clues = 0 < len(clues) <= _MOST_CLUES_IN_A_LABEL
            m.add(condition, " and ".join(clues) if is_about_clues else str(rule))
    return replace(m.freeze(), objective=None)


def _traced(clue: Clue) -> Any:
    if clue.value is None:
        return None
    value = _TRACED_TYPES[type(clue.value)](clue.value)
    value.clue = clue
    return value


def _parts(
    puzzle: CustomPuzzle, translator: Translator, formula: Definition
) -> Iterator[tuple[Value, list[str]]]:
    """Each part's condition, and the labels of the clues that its loops hold or that it indexes."""
    lookups = [
        replace(formula, body=replace(formula.body, tree=node))
        for node in ast.walk(formula.body.tree)
        if isinstance(node, ast.Subscript) and _root(node) in puzzle.parameters
    ]
    for part, scope in translator.parts(formula, {}):
        met = [*scope.values(), *(_looked_up(translator, each, scope) for each in lookups)]
        clues = {each.clue for each in met if isinstance(each, _Traced)}
        ordered = sorted(clues, key=lambda clue: (clue.parameter, clue.indices))
        yield translator.condition(formula, scope, part), [clue.label for clue in ordered]


def _looked_up(translator: Translator, lookup: Definition, scope: Names) -> Any:
    """Its value, or None if it belongs to another part of the rule or to an inner loop."""
    with suppress(Breaks, InputError):
        return translator.value(lookup, scope)[0]
    return None


def _root(node: ast.expr) -> str | None:
    while isinstance(node, ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None
