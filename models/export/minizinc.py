"""Writes a model as MiniZinc. The model's variable i is `xi`."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator

from ..core.constraints import (
    AllDifferent,
    Clause,
    Constraint,
    Cumulative,
    Element,
    Inverse,
    LexLess,
    Linear,
    Maximum,
    NoOverlap,
    Product,
    Table,
    Tour,
    parts,
    variable_of,
)
from ..core.lowering import lower
from ..core.model import FrozenModel
from .whole import WholeModel, one_line

# Not globals.mzn, which fails wherever any one of a solver's redefinitions is out of date.
_INCLUDES = {
    AllDifferent: ("all_different",),
    Cumulative: ("cumulative",),
    Inverse: ("inverse",),
    LexLess: ("lex_less", "lex_lesseq"),
    NoOverlap: ("disjunctive_strict",),
    Table: ("table",),
    Tour: ("circuit",),
}


def to_minizinc(whole: WholeModel) -> str:
    """A model that prints each solution as a JSON object of its answer variables."""
    writer = _Writer(lower(whole.model, (Maximum, Product, *_INCLUDES)))
    items = (whole.comments("%"), writer.includes(), writer.variables(), writer.constraints())
    paragraphs = ["\n".join(lines) for lines in (*items, writer.goal())]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


class _Writer:
    def __init__(self, model: FrozenModel) -> None:
        self._model = model
        self._is_boolean = [domain == range(2) for domain in model.domains]

    def includes(self) -> list[str]:
        used = set(map(type, self._model.constraints))
        files = [file for kind in _INCLUDES if kind in used for file in _INCLUDES[kind]]
        return [f'include "{file}.mzn";' for file in files]

    def variables(self) -> Iterator[str]:
        for index, domain in enumerate(self._model.domains):
            if self._is_boolean[index]:
                values = "bool"
            elif domain[-1] - domain[0] + 1 == len(domain):
                values = f"{domain[0]}..{domain[-1]}"
            else:
                values = "{" + ", ".join(map(str, domain)) + "}"
            name = self._model.names[index]
            yield f"var {values}: x{index};" + ("" if name == f"_{index}" else _remark(name))

    def constraints(self) -> Iterator[str]:
        for constraint, label in zip(self._model.constraints, self._model.labels, strict=True):
            yield f"constraint {self._constraint(constraint)};{_remark(label)}"

    def goal(self) -> Iterator[str]:
        model, search, aim = self._model, "", "satisfy"
        if model.order:
            search = f":: int_search({self._array(model.order)}, input_order, indomain_max) "
        elif model.answer:
            search = f":: int_search({self._array(model.answer)}, dom_w_deg, indomain_min) "
        if model.objective:
            way = "maximize" if model.objective.maximize else "minimize"
            aim = f"{way} {self._number(model.objective.variable)}"
        yield f"solve {search}{aim};"
        yield 'output ["{",'
        for place, index in enumerate(model.answer):
            key = f"{', ' if place else ''}{json.dumps(model.names[index])}: "
            yield f"  {json.dumps(key)}, show({self._number(index)}),"
        yield '"}\\n"];'

    def _constraint(self, constraint: Constraint) -> str:
        number, array = self._number, self._array
        match constraint:
            case Clause(literals):
                return " \\/ ".join(map(self._literal, literals)) or "false"
            case Linear(weights, variables, relation, bound, guard):
                terms = (f"{w} * {number(v)}" for w, v in zip(weights, variables, strict=True))
                # A list, because MiniZinc recurses on the length of a chain of pluses.
                holds = f"sum([{', '.join(terms)}]) {relation} {bound}"
                return holds if guard is None else f"({self._literal(guard)}) -> {holds}"
            case AllDifferent(variables):
                return f"all_different({array(variables)})" if len(variables) > 1 else "true"
            case Table(variables, rows) if variables and rows:
                written = " | ".join(", ".join(map(str, row)) for row in sorted(rows))
                return f"table({array(variables)}, [| {written} |])"
            case Table(_, rows):
                return "true" if rows else "false"
            case Element(index, items, target):
                return f"{array(items)}[{number(index)} + 1] == {number(target)}"
            case Product(left, right, target):
                return f"{number(left)} * {number(right)} == {number(target)}"
            case Maximum(variables, target):
                return f"max({array(variables)}) == {number(target)}"
            case Tour((only,)):  # MiniZinc's circuit never lets a node follow itself
                return f"{number(only)} == 0"
            case Tour(variables):
                return f"circuit({self._indices(variables)})"
            case Inverse(variables):
                return f"inverse({', '.join(map(self._indices, parts(variables, 2)))})"
            case LexLess(variables, or_equal):
                name = "lex_lesseq" if or_equal else "lex_less"
                return f"{name}({', '.join(map(array, parts(variables, 2)))})"
            case NoOverlap(variables):
                starts, lengths = parts(variables, 2)
                return f"disjunctive_strict({array(starts)}, {self._naturals(lengths)})"
            case Cumulative(variables):
                starts, *amounts = parts(variables[:-1], 3)
                needs = ", ".join(map(self._naturals, amounts))
                return f"cumulative({array(starts)}, {needs}, {self._natural(variables[-1])})"
        raise TypeError(f"cannot write {type(constraint).__name__} as MiniZinc")

    def _indices(self, indices: Iterable[int]) -> str:
        """MiniZinc counts from 1."""
        return f"[{', '.join(f'{self._number(index)} + 1' for index in indices)}]"

    def _natural(self, index: int) -> str:
        """The variable, required not to be negative. MiniZinc wants that shown by its domain."""
        number, domain = self._number(index), self._model.domains[index]
        if domain[0] >= 0:
            return number
        return f"let {{ var 0..{max(domain[-1], 0)}: n; constraint n == {number} }} in n"

    def _naturals(self, indices: Iterable[int]) -> str:
        return f"[{', '.join(map(self._natural, indices))}]"

    def _literal(self, literal: int) -> str:
        index = variable_of(literal)
        if self._is_boolean[index]:
            return f"x{index}" if literal >= 0 else f"not x{index}"
        return f"x{index} == {int(literal >= 0)}"

    def _number(self, index: int) -> str:
        return f"bool2int(x{index})" if self._is_boolean[index] else f"x{index}"

    def _array(self, indices: Iterable[int]) -> str:
        return f"[{', '.join(map(self._number, indices))}]"


def _remark(text: str | None) -> str:
    return f"  % {one_line(text)[:100]}" if text else ""
