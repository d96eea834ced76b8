"""Gives the model's variables the literals and views that its constraints ask for, and no more.

A variable with two values is one atom. One that is only compared with values has an atom for each,
of which exactly one is true. Any other is an integer of the engine.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from .....models.core.constraints import Domain
from ..engine import loading
from ..engine.propagators import AtMost
from ..engine.propagators.precedence import RECORD
from ..engine.state import FALSE, NONE, TRUE, Propagator

_MOST_EXCLUDED_IN_PAIRS = 20
_VALUES_WORTH_LISTING = 32


class Encoding:
    def __init__(self, domains: Sequence[Domain]) -> None:
        self.domains = domains
        self.atoms = 1
        self.precedence_records: list[int] = []
        self.advice: list[int] = []  # literals to decide first, where the model gives no order
        self._higher = [NONE] * len(domains)  # that a variable of two values has the higher
        self._equal: dict[int, dict[int, int]] = defaultdict(dict)  # for those of more values
        self._at_least: dict[int, dict[int, int]] = {}
        self._views: dict[int, int] = {}
        self._chained: set[int] = set()  # the atoms that are in some view's chain
        self._listed: set[int] = set()  # the variables whose values have an exactly-one

        # What the engine has yet to hear of.
        self._new_integers: list[int] = []
        self._new_values: list[tuple[int, int]] = []
        self._program: list[int] = []
        self._propagators: list[Propagator] = []
        self._loaded_atoms = self._loaded_views = 0

    def new_literal(self) -> int:
        self.atoms += 1
        return 2 * self.atoms - 2

    def alias(self, variable: int, literal: int) -> bool:
        """Let the literal say that a variable of two values has the higher, unless another does."""
        if is_free := self._higher[variable] == NONE and len(self.domains[variable]) == 2:
            self._higher[variable] = literal
        return is_free

    def equals(self, variable: int, value: int) -> int:
        domain = self.domains[variable]
        if value not in domain or len(domain) == 1:
            return TRUE if value in domain else FALSE
        if len(domain) == 2:
            if self._higher[variable] == NONE:
                self._higher[variable] = self.new_literal()
            return self._higher[variable] ^ (value == domain[0])
        if value not in (equal := self._equal[variable]):
            equal[value] = self.new_literal()
            self._new_values.append((variable, value))
        return equal[value]

    def literal(self, literal: int) -> int:
        """The engine's form of one of the model's literals."""
        return self._literals[literal]

    def literals(self, literals: Iterable[int]) -> list[int]:
        return [*map(self._literals.__getitem__, literals)]

    @cached_property
    def _literals(self) -> list[int]:
        """Indexed by the model's literals, of which `~v` counts from the end. It ends aliasing."""
        higher = self._higher
        for variable, domain in enumerate(self.domains):
            if len(domain) == 2 and higher[variable] == NONE:
                higher[variable], self.atoms = 2 * self.atoms, self.atoms + 1
        pairs = zip(higher, self.domains, strict=True)
        are_one = [is_one if is_one != NONE else TRUE if d[0] else FALSE for is_one, d in pairs]
        return are_one + negated(reversed(are_one))

    def choices(self, variable: int) -> dict[int, int]:
        """The literal for each of the variable's values."""
        domain = self.domains[variable]
        if len(domain) == 2:
            is_higher = self.equals(variable, domain[1])
            return {domain[0]: is_higher ^ 1, domain[1]: is_higher}
        if len(equal := self._equal.get(variable, {})) == len(domain):
            return equal
        return {value: self.equals(variable, value) for value in domain}

    def at_least(self, variable: int, value: int) -> int:
        domain = self.domains[variable]
        if value <= domain[0] or value > domain[-1]:
            return TRUE if value <= domain[0] else FALSE
        if len(domain) == 2:
            return self.equals(variable, domain[1])
        if _has_holes(domain):
            value = domain[bisect_left(domain, value)]
        view, bounds = self.view(variable), self._at_least[variable]
        if value not in bounds:
            bounds[value] = self.new_literal()
            self._chained.add(bounds[value] >> 1)
            if view < self._loaded_views:
                self._program += (loading.BOUND, 3, bounds[value], view, value)
        return bounds[value]

    def view(self, variable: int) -> int:
        if variable not in self._views:
            self._views[variable] = 2 * len(self._views)
            self._at_least[variable] = {}
            self._new_integers.append(variable)
            if variable in self._listed:
                self._new_values += ((variable, value) for value in self.domains[variable])
        return self._views[variable]

    def clause(self, literals: Sequence[int]) -> None:
        self._program += (loading.CLAUSE, len(literals), *literals)

    def clauses(self, *columns: int | Sequence[int]) -> None:
        """Many clauses at once. A column lists a literal for each, or is one that they all have."""
        count, width = len(next(c for c in columns if not isinstance(c, int))), len(columns) + 2
        block = [
            loading.CLAUSE,
            len(columns),
            *[c if type(c) is int else 0 for c in columns],
        ] * count
        for place, column in enumerate(columns, 2):
            if not isinstance(column, int):
                block[place::width] = column
        self._program += block

    def model_clauses(self, clauses: Sequence[Sequence[int]]) -> None:
        """Clauses of the model's own literals. There may be millions, so numpy translates them."""
        sizes = np.fromiter(map(len, clauses), np.int64, len(clauses))
        flat = np.fromiter(chain.from_iterable(clauses), np.int64, sizes.sum())
        starts = np.cumsum(sizes + 2) - sizes - 2
        block = np.full(len(flat) + 2 * len(sizes), NONE)
        block[starts], block[starts + 1] = loading.CLAUSE, sizes
        block[block == NONE] = np.array(self._literals, np.int64)[flat]
        self._program += block.tolist()

    def at_most_one(self, literals: Sequence[int]) -> None:
        if len(literals) <= _MOST_EXCLUDED_IN_PAIRS:
            self._program += (loading.AT_MOST_ONE, len(literals), *literals)
        else:
            self.add(AtMost([1] * len(literals), list(literals), 1))

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.clause(literals)
        self.at_most_one(literals)

    def has_view(self, variable: int) -> bool:
        return variable in self._views

    def add(self, propagator: Propagator, *, is_redundant: bool = False) -> None:
        """Where others enforce the constraint anyway, the engine need not always run this one."""
        watched = [*propagator.literals_watched(), *[~view for view in propagator.views_watched()]]
        traits = (propagator.priority(), propagator.tracks_changes, is_redundant)
        self._program += (loading.PROPAGATOR, len(traits) + len(watched), *traits, *watched)
        self._propagators.append(propagator)

    def complete(self) -> None:
        """Give a form to each variable that has none yet, and note how to read its value."""
        self._by_atoms = np.array(self._literals[: len(self.domains)], np.int64)
        for variable, domain in enumerate(self.domains):
            if len(domain) <= 2 or variable in self._views:
                continue
            if 0 < len(self._equal[variable]) >= len(domain) - _VALUES_WORTH_LISTING:
                self.exactly_one(list(self.choices(variable).values()))
                self._listed.add(variable)
            else:
                self.view(variable)
        listed = [(x, *choice) for x in self._listed for choice in self._equal[x].items()]
        self._by_choices = np.array(listed, np.int64).reshape(-1, 3).T
        self._by_views = np.array(list(self._views), np.int64)
        self._lowest = np.array([domain[0] for domain in self.domains], np.int64)
        self._highest = np.array([domain[-1] for domain in self.domains], np.int64)

    def values(self, truth: np.ndarray, lower: np.ndarray) -> np.ndarray:
        """Each variable's value, from a solution's truth of literals and bounds of views."""
        values = np.where(truth[self._by_atoms] > 0, self._highest, self._lowest)
        variables, numbers, literals = self._by_choices
        is_true = truth[literals] > 0
        values[variables[is_true]] = numbers[is_true]
        values[self._by_views] = lower[: 2 * len(self._by_views) : 2]
        return values

    def range_of(self, variable: int, lower: np.ndarray) -> tuple[int, int]:
        view = self._views.get(variable, len(lower))
        if view >= len(lower):
            return self.domains[variable][0], self.domains[variable][-1]
        return int(lower[view]), -int(lower[view + 1])

    def decisions(self, variables: Iterable[int]) -> Iterator[int]:
        """The engine's `order` for deciding these variables, highest value first."""
        for variable in variables:
            if variable in self._listed or len(self.domains[variable]) <= 2:
                equal = self.choices(variable)
                yield from (equal[value] for value in sorted(equal, reverse=True)[:-1])
            else:
                yield ~self._views[variable]

    def flush(self) -> tuple[list[int], list[Propagator]]:
        """The program that tells the engine what is new, and the propagators that it adds."""
        if self.atoms == self._loaded_atoms and not (self._program or self._new_integers):
            return [], []
        self._define_values([each for each in self._new_values if each[0] in self._views])
        integers = [word for variable in self._new_integers for word in self._integer(variable)]
        program = [loading.ATOMS, 1, self.atoms, *integers, *self._program]
        self._loaded_atoms, self._loaded_views = self.atoms, 2 * len(self._views)
        if not self.precedence_records:
            self.precedence_records += [0] * (RECORD * self._loaded_views)
        propagators = self._propagators
        self._new_integers, self._new_values, self._program, self._propagators = [], [], [], []
        return program, propagators

    def _define_values(self, pairs: list[tuple[int, int]]) -> None:
        """A variable has a value just when it reaches that value and does not pass it."""
        equal, reaches, passes = [], [], []
        for variable, value in pairs:
            bounds = self._at_least[variable]
            equal.append(self._equal[variable][value])
            reaches.append(bounds.get(value) or self.at_least(variable, value))
            passes.append(bounds.get(value + 1) or self.at_least(variable, value + 1))
        self.clauses(negated(equal), reaches)
        self.clauses(negated(equal), negated(passes))
        self.clauses(equal, negated(reaches), passes)

    def _integer(self, variable: int) -> list[int]:
        domain, chain = self.domains[variable], list[int]()
        if len(domain) == 2:
            chain += (self._for_a_chain(self.equals(variable, domain[1])), domain[0], domain[1])
        elif _has_holes(domain):
            for below, value in pairwise(domain):
                chain += (self.at_least(variable, value), below, value)
        else:
            for value, literal in sorted(self._at_least[variable].items()):
                chain += (literal, value - 1, value)
        return [loading.INTEGER, len(chain) + 2, domain[0], domain[-1], *chain]

    def _for_a_chain(self, literal: int) -> int:
        """The literal, or else an equivalent one: an atom can be in only one chain, from new."""
        atom = literal >> 1
        if atom >= max(self._loaded_atoms, 1) and atom not in self._chained:
            self._chained.add(atom)
            return literal
        twin = self.new_literal()
        self.clause((twin, literal ^ 1))
        self.clause((twin ^ 1, literal))
        return twin


def negated(literals: Iterable[int]) -> list[int]:
    return [literal ^ 1 for literal in literals]


def _has_holes(domain: Domain) -> bool:
    return domain[-1] - domain[0] >= len(domain)
