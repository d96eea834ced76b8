"""Translates a model into clauses. It needs no SAT solver."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import TypeGuard

from .....models.core import constraints as c
from .....models.core.checkpoints import paced, watching
from .....models.core.deduction import narrow
from .....models.core.lowering import lower
from .....models.core.model import FrozenModel
from ....run import Run
from ...validation import validate
from . import diagrams, graphs
from .cnf import FALSE, TRUE, Cnf
from .integers import Binary, Integer, Truth, Unary
from .sums import Sum

_NATIVE = (c.ExactlyOne, c.Automaton, c.Connected, c.Loop, c.Circuit)
_MOST_UNARY_VALUES = 400
_LONGEST_SCHEDULE, _CLAUSES_FOR_SCHEDULES = 4096, 3_000_000


class Encoding:
    """Posts a model's constraints in `cnf`, all but those that it lists as `connectivities`.

    With `keeps_counts`, the model's variables determine every Boolean.
    """

    def __init__(self, model: FrozenModel, cnf: Cnf, run: Run, keeps_counts: bool = False) -> None:
        self.model, self.cnf, self._keeps_counts = model, cnf, keeps_counts
        self.connectivities: list[graphs.Connectivity] = []
        lowered = lower(model, _NATIVE, run.tick, keep_counts=keeps_counts)
        validate(lowered)
        with watching(run.tick):
            self.integers = _integers(lowered, cnf)
            for constraint in paced(lowered.constraints):
                self._post(constraint)

    def complete(self) -> None:
        """Post the connectivities too, so that the clauses alone say all that the model does."""
        while self.connectivities:
            self.connectivities.pop().post_in_full()

    def forbid(self, values: Sequence[int]) -> None:
        """Rule out the solutions that have this one's answer."""
        spelt = (self.integers[each].spelling(values[each]) for each in self.model.answer)
        self.cnf.clause(*[-literal for literals in spelt for literal in literals])

    def values(self, truth: Truth) -> list[int]:
        return [integer.value(truth) for integer in self.integers[: len(self.model.domains)]]

    def _literal(self, literal: int) -> int:
        is_one = self.integers[c.variable_of(literal)].at_least(1)
        return is_one if literal >= 0 else -is_one

    def _literals(self, literals: Sequence[int]) -> list[int]:
        return [*map(self._literal, literals)]

    def _each(self, variables: Sequence[int]) -> list[Integer]:
        return [self.integers[variable] for variable in variables]

    def _post(self, constraint: c.Constraint) -> None:
        cnf = self.cnf
        match constraint:
            case c.Clause(literals):
                cnf.clause(*self._literals(literals))
            case c.Linear(weights, variables, relation, bound, guard):
                guard = TRUE if guard is None else self._literal(guard)
                terms = zip(weights, self._each(variables), strict=True)
                Sum(cnf, relation, bound, guard, self._keeps_counts).post(terms)
            case c.ExactlyOne(literals):
                cnf.exactly_one(self._literals(literals))
            case c.Table(variables, rows):
                diagrams.post_table(cnf, self._each(variables), rows)
            case c.Automaton(variables):
                diagrams.post_automaton(cnf, self._each(variables), constraint)
            case c.AllDifferent(variables):
                self._all_different(self._each(variables))
            case c.Element(index, items, target):
                self._element(self.integers[index], self._each(items), self.integers[target])
            case _:
                self.connectivities.append(self._connectivity(constraint))

    def _connectivity(self, constraint: c.Constraint) -> graphs.Connectivity:
        match constraint:
            case c.Connected(edges=edges):
                present = self._literals(constraint.presences) or [TRUE] * len(edges)
                links = [(a, b, literal) for (a, b), literal in zip(edges, present, strict=True)]
                return graphs.connected(self.cnf, self._literals(constraint.nodes), links)
            case c.Loop(variables, size, edges):
                pairs = zip(edges, self._literals(variables), strict=True)
                return graphs.loop(self.cnf, size, [(a, b, literal) for (a, b), literal in pairs])
            case c.Circuit(arcs):
                for degree in constraint.degrees():
                    self._post(degree)
                arcs = [(tail, head, self._literal(literal)) for tail, head, literal in arcs]
                return graphs.circuit(self.cnf, constraint.size, arcs)
        raise TypeError(f"{type(constraint).__name__} is not a primitive")

    def _all_different(self, integers: Sequence[Integer]) -> None:
        unary = [each for each in integers if isinstance(each, Unary)]
        takers: defaultdict[int, list[int]] = defaultdict(list)
        for integer in unary:
            for value, literal in integer.direct.items():
                takers[value].append(literal)
        for literals in takers.values():
            self.cnf.at_most_one(literals)
            # With no value to spare, each is taken. Resolution is slow to find that out by itself.
            if len(takers) <= len(unary):
                self.cnf.clause(*literals)
        if len(takers) < len(unary):
            self.cnf.clause()
        for a, b in combinations(integers, 2) if len(unary) < len(integers) else ():
            if isinstance(a, Binary) or isinstance(b, Binary):
                self._compare(a, "!=", b, TRUE)

    def _element(self, index: Integer, items: Sequence[Integer], target: Integer) -> None:
        picks = [index.equals(place) for place in range(len(items))]
        self.cnf.clause(*picks)
        supports: defaultdict[int, list[int]] = defaultdict(list)
        for pick, item in zip(picks, items, strict=True):
            if pick != FALSE:
                self._compare(item, "==", target, pick)
                for value in item.values if isinstance(item, Unary) else ():
                    supports[value].append(pick)
        if isinstance(target, Unary) and all(isinstance(item, Unary) for item in items):
            for value, literal in target.direct.items():
                self.cnf.clause(-literal, *supports[value])

    def _compare(self, a: Integer, relation: c.Relation, b: Integer, guard: int) -> None:
        Sum(self.cnf, relation, 0, guard, self._keeps_counts).post([(1, a), (-1, b)])


def _integers(model: FrozenModel, cnf: Cnf) -> list[Integer]:
    """A wide variable is in binary, unless the constraints plainly leave it few values."""
    domains, times = list(model.domains), set[int]()
    if any(map(_is_wide, domains)):
        narrow(domains, model.constraints)
        for constraint in paced(model.constraints):
            for variable, values in _listed_values(constraint, domains):
                kept = sorted(value for value in values if value in domains[variable])
                domains[variable] = tuple(kept) or domains[variable]
        times = _times(model.constraints, domains)
    return [
        Binary(cnf, domain) if _is_wide(domain) and variable not in times else Unary(cnf, domain)
        for variable, domain in paced(enumerate(domains))
    ]


def _times(constraints: Sequence[c.Constraint], domains: Sequence[c.Domain]) -> set[int]:
    """Wide variables that are only compared in pairs, as the times of a schedule are.

    The order encoding propagates those far better than bits do, so they get it if there is room.
    """
    uses, others = Counter[int](), set[int]()
    for each in paced(constraints):
        is_comparison = type(each) is c.Linear and each.relation == "<=" and len(each.weights) <= 2
        (uses if is_comparison else others).update(each.scope)
    wide = {each for each in uses.keys() - others if _is_wide(domains[each])}
    times = {each for each in wide if not domains[each][_LONGEST_SCHEDULE:]}
    clauses = sum(uses[each] * len(domains[each]) for each in times)
    return times if clauses <= _CLAUSES_FOR_SCHEDULES else set()


def _is_wide(domain: c.Domain) -> TypeGuard[range]:
    return isinstance(domain, range) and bool(domain[_MOST_UNARY_VALUES:])


def _listed_values(
    constraint: c.Constraint, domains: Sequence[c.Domain]
) -> list[tuple[int, set[int]]]:
    """Wide variables, each with values outside which it breaks the constraint."""
    match constraint:
        case c.Table(variables, rows):
            columns = [(n, each) for n, each in enumerate(variables) if _is_wide(domains[each])]
            return [(variable, {row[n] for row in rows}) for n, variable in columns]
        case c.Element(_, items, target) if _is_wide(domains[target]):
            if not any(_is_wide(domains[item]) for item in items):
                return [(target, {value for item in items for value in domains[item]})]
        case c.AllDifferent(variables):  # a long permutation is far smaller by value than by pair
            wide = [each for each in variables if _is_wide(domains[each])]
            return [(v, set(domains[v])) for v in wide if not domains[v][4 * len(variables) :]]
    return []
