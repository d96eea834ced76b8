"""Posts a model to OR-Tools."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from operator import mul
from typing import Any

from ortools.sat.python import cp_model

from ....models.core.checkpoints import paced, watching
from ....models.core.constraints import (
    AllDifferent,
    Automaton,
    Circuit,
    Clause,
    Constraint,
    Cumulative,
    Domain,
    Element,
    ExactlyOne,
    Inverse,
    Linear,
    Maximum,
    NoOverlap,
    Product,
    Table,
    parts,
)
from ....models.core.lowering import lower
from ....models.core.model import FrozenModel
from ....models.core.partition import Partition

_NATIVE = (Circuit, Cumulative, ExactlyOne, Inverse, Maximum, NoOverlap, Product)
# OR-Tools 9.15 loses rows of a table whose values need more than 32 bits, and reports no error.
_LARGEST_IN_A_TABLE = 2**30


class Posted:
    """A model as OR-Tools holds it. `variables[i]` is the model's variable i."""

    def __init__(
        self, model: FrozenModel, tick: Callable[[], None] = lambda: None, *, for_counting: bool
    ) -> None:
        # CP-SAT's own expansion of an automaton leaves variables free, which repeats solutions.
        native = _NATIVE if for_counting else (*_NATIVE, Automaton)
        self.model = lower(model, native, tick, keep_counts=for_counting)
        self.cp = cp_model.CpModel()
        self._ties = Partition()  # variables that CP-SAT may rewrite in terms of each other
        with watching(tick):
            self.variables = [self._variable(domain) for domain in paced(self.model.domains)]
        for number, constraint in enumerate(self.model.constraints):
            if number % 256 == 0:
                tick()
            self._post(constraint)
        if model.order:
            ordered = self._pick(model.order)
            self.cp.add_decision_strategy(ordered, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)

    def magnitude(self) -> int:
        """The largest number that a variable, a bound or any part of a sum can reach."""
        sizes = [max(-domain[0], domain[-1], 1) for domain in self.model.domains]
        largest = max(sizes, default=0)
        for each in self.model.constraints:
            if type(each) is Linear:
                terms = map(mul, map(abs, each.weights), map(sizes.__getitem__, each.variables))
                largest = max(largest, sum(terms) + abs(each.bound))
            elif type(each) is Product:
                largest = max(largest, sizes[each.left] * sizes[each.right])
            elif isinstance(each, Cumulative | NoOverlap):
                largest = max(largest, _area(each, sizes))
        return largest

    def has_tour(self) -> bool:
        """Whether some circuit must visit every one of its nodes."""
        circuits = (each for each in self.model.constraints if type(each) is Circuit)
        return any(all(tail != head for tail, head, _ in each.arcs) for each in circuits)

    def set_objective(self) -> None:
        if objective := self.model.objective:
            aim = self.cp.maximize if objective.maximize else self.cp.minimize
            aim(self.variables[objective.variable])

    def _variable(self, domain: Domain) -> cp_model.IntVar:
        if isinstance(domain, range) and domain.step == 1:
            return self.cp.new_int_var(domain[0], domain[-1], "")
        return self.cp.new_int_var_from_domain(cp_model.Domain.from_values(list(domain)), "")

    def _pick(self, indices: Iterable[int]) -> list[cp_model.IntVar]:
        return [self.variables[index] for index in indices]

    def _literal(self, literal: int) -> Any:
        return self.variables[literal] if literal >= 0 else ~self.variables[~literal]

    def _post(self, constraint: Constraint) -> None:
        cp, variables = self.cp, self.variables
        match constraint:
            case Clause(literals):
                # Literals are numbered as in the proto, and this is many times faster than the API.
                cp.proto.constraints.add().bool_or.literals.extend(literals)
            case ExactlyOne(literals):
                cp.proto.constraints.add().exactly_one.literals.extend(literals)
            case Linear():
                self._post_linear(constraint)
            case AllDifferent(scope):
                cp.add_all_different(self._pick(scope))
            case Table(scope, rows) if scope and rows:
                self._post_table(self._untied(scope), sorted(rows))
            case Table(_, rows):
                cp.add_bool_or([bool(rows)])
            case Element(index, items, target):
                cp.add_element(variables[index], self._pick(items), variables[target])
                self._ties.join((index, target, *items))
            case Automaton(scope, transitions, accepting) if scope and transitions and accepting:
                self._ties.join(scope)
                cp.add_automaton(self._pick(scope), 0, sorted(accepting), sorted(transitions))
            case Automaton(scope, _, accepting):
                cp.add_bool_or([not scope and 0 in accepting])
            case Circuit(arcs):
                cp.add_circuit([(tail, head, self._literal(used)) for tail, head, used in arcs])
            case Product(left, right, target):
                cp.add_multiplication_equality(variables[target], self._pick((left, right)))
            case Maximum(scope, target):
                cp.add_max_equality(variables[target], self._pick(scope))
            case Inverse(scope):
                cp.add_inverse(*parts(self._untied(scope), 2))
            case NoOverlap(scope):
                cp.add_no_overlap([*map(self._interval, *parts(scope, 2))])
            case Cumulative(scope):
                starts, lengths, demands = parts(scope[:-1], 3)
                intervals = [*map(self._interval, starts, lengths)]
                cp.add_cumulative(
                    intervals, [*map(self._natural, demands)], self._natural(scope[-1])
                )
            case _:
                raise TypeError(f"CP-SAT cannot post {type(constraint).__name__}")

    def _interval(self, start: int, length: int) -> cp_model.IntervalVar:
        starts, lengths = self.model.domains[start], self.model.domains[length]
        if len(lengths) == 1 and lengths[0] >= 0:
            return self.cp.new_fixed_size_interval_var(self.variables[start], lengths[0], "")
        end = self.cp.new_int_var(starts[0], starts[-1] + max(lengths[-1], 0), "")
        return self.cp.new_interval_var(self.variables[start], self._natural(length), end, "")

    def _natural(self, index: int) -> cp_model.IntVar:
        """Require that the variable is not negative. CP-SAT wants that shown by its domain."""
        if (domain := self.model.domains[index])[0] >= 0:
            return self.variables[index]
        copy = self.cp.new_int_var(0, max(domain[-1], 0), "")
        self.cp.add(copy == self.variables[index])
        return copy

    def _untied(self, scope: Sequence[int]) -> list[cp_model.IntVar]:
        """OR-Tools 9.15 can abort the process on a table with two tied columns, so copy one."""
        columns = self._pick(scope)
        for place in self._ties.join(scope):
            copy = self._variable(self.model.domains[scope[place]])
            self.cp.add(copy == columns[place])
            columns[place] = copy
        return columns

    def _post_table(self, variables: list[cp_model.IntVar], rows: list[tuple[int, ...]]) -> None:
        """A column with large values goes in as their ranks."""
        columns: list[Sequence[int]] = list(zip(*rows, strict=True))
        for place, column in enumerate(columns):
            if max(column) > _LARGEST_IN_A_TABLE or min(column) < -_LARGEST_IN_A_TABLE:
                ranks = {value: rank for rank, value in enumerate(sorted(set(column)))}
                rank = self.cp.new_int_var(0, len(ranks) - 1, "")
                self.cp.add_element(rank, list(ranks), variables[place])
                variables[place], columns[place] = rank, [ranks[value] for value in column]
        self.cp.add_allowed_assignments(variables, list(zip(*columns, strict=True)))

    def _post_linear(self, linear: Linear) -> None:
        posted = self.cp.proto.constraints.add()
        posted.linear.vars.extend(linear.variables)
        posted.linear.coeffs.extend(linear.weights)
        lowest, bound, highest = cp_model.INT_MIN, linear.bound, cp_model.INT_MAX
        intervals = {
            "<=": (lowest, bound),
            "==": (bound, bound),
            "!=": (lowest, bound - 1, bound + 1, highest),
        }
        posted.linear.domain.extend(intervals[linear.relation])
        if linear.guard is not None:
            posted.enforcement_literal.append(linear.guard)


def _area(schedule: Cumulative | NoOverlap, sizes: list[int]) -> int:
    """The span of time by the demand, which CP-SAT multiplies to reason about work."""
    read = [sizes[variable] for variable in schedule.variables]
    if isinstance(schedule, NoOverlap):
        return sum(read)
    starts, lengths, demands = parts(read[:-1], 3)
    return (max(starts, default=0) + sum(lengths)) * max(sum(demands), read[-1])
