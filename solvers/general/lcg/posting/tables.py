"""Posts the constraints that list what they allow: tables, automata and elements."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from .....models.core.constraints import Automaton, Constraint, Domain, Element, Table
from .....models.core.model import FrozenModel
from ..engine.propagators import BoundsElement, Diagram
from ..engine.state import FALSE
from . import diagrams
from .diagrams import Rows, Shape
from .encoding import Encoding

_MOST_ELEMENT_VALUES = 32


def narrowed_domains(model: FrozenModel) -> list[Domain] | None:
    """The domains, less the values that some list leaves out; or None if that empties one."""
    domains = list(model.domains)
    for constraint in model.constraints:
        if type(constraint) not in (Table, Automaton, Element):
            continue
        for variable, values in _allowed(constraint, domains):
            domain = domains[variable]
            if len(domain) > len(values) or not all(value in values for value in domain):
                if not (kept := tuple(sorted(value for value in values if value in domain))):
                    return None
                domains[variable] = kept
    return domains


def _allowed(each: Constraint, domains: list[Domain]) -> Iterator[tuple[int, Collection[int]]]:
    if type(each) is Table:
        yield from zip(each.variables, _columns(each.rows, len(each.variables)), strict=True)
    elif type(each) is Automaton:
        alphabet = _columns(each.transitions, 3)[1]
        yield from ((variable, alphabet) for variable in each.variables)
    elif type(each) is Element:
        yield each.index, range(len(each.items))
        if all(len(domains[item]) == 1 for item in each.items):
            yield each.target, {domains[item][0] for item in each.items}


@lru_cache(maxsize=256)
def _columns(rows: Rows, arity: int) -> list[frozenset[int]]:
    return [frozenset([row[column] for row in rows]) for column in range(arity)]


def post_table(out: Encoding, table: Table) -> None:
    if len(table.variables) == 2:
        _post_pairs(out, *table.variables, table.rows)
    else:
        _post_diagram(out, table.variables, diagrams.of_table(table.rows, len(table.variables)))


def post_automaton(out: Encoding, automaton: Automaton) -> None:
    word, domains = automaton.variables, tuple(out.domains[x] for x in automaton.variables)
    if word:
        shape = diagrams.of_automaton(automaton.transitions, automaton.accepting, domains)
        _post_diagram(out, word, shape)
    elif 0 not in automaton.accepting:
        out.clause(())


def post_element(out: Encoding, element: Element) -> None:
    index, target = element.index, element.target
    picks = [(pick, element.items[pick]) for pick in out.domains[index]]
    if all(len(out.domains[item]) == 1 for _, item in picks):
        _post_pairs(out, index, target, frozenset((i, out.domains[item][0]) for i, item in picks))
    elif len(out.domains[target]) <= _MOST_ELEMENT_VALUES:
        _post_element_values(out, [(out.equals(index, i), item) for i, item in picks], target)
    else:
        choices = [out.equals(index, pick) for pick, _ in picks]
        for side in range(2):
            items = [out.view(item) ^ side for _, item in picks]
            out.add(BoundsElement(choices, items, out.view(target) ^ side))


def _post_element_values(out: Encoding, options: list[tuple[int, int]], target: int) -> None:
    results = out.choices(target)
    for value, result in results.items():
        holders = [(choice, out.equals(item, value)) for choice, item in options]
        for choice, has_value in holders:
            out.clause((choice ^ 1, result ^ 1, has_value))
            if has_value != FALSE:
                out.clause((choice ^ 1, result, has_value ^ 1))
        out.clause([result ^ 1, *[has_value for _, has_value in holders]])
        out.clause([result ^ 1, *[choice for choice, has_value in holders if has_value != FALSE]])


def _post_pairs(out: Encoding, first: int, second: int, rows: Rows) -> None:
    """Each value of either variable needs one of its partners in the other."""
    for side, (variable, other) in enumerate(((first, second), (second, first))):
        partners, options = _partners(rows)[side], out.choices(other)
        for value, literal in out.choices(variable).items():
            supports = [options[each] for each in partners.get(value, ()) if each in options]
            if len(supports) < len(options):
                out.clause([literal ^ 1, *supports])


@lru_cache(maxsize=256)
def _partners(rows: Rows) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
    forth, back = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for first, second in sorted(rows):
        forth[first].append(second)
        back[second].append(first)
    return forth, back


def _post_diagram(out: Encoding, scope: Sequence[int], shape: Shape | None) -> None:
    if shape is None:
        out.clause(())
        return
    literals: list[int] = []
    for variable, values in zip(scope, shape.values, strict=True):
        if [*(choices := out.choices(variable))] == values:
            literals += choices.values()
            continue
        literals += [choices.get(value, FALSE) for value in values]
        for unused in choices.keys() - values:
            out.clause((choices[unused] ^ 1,))
    notes = [0] * len(shape.first_edge), [0] * len(literals)
    out.add(Diagram(literals, *shape[1:], *notes))
