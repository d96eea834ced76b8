"""Backtracking on `verify`'s side, for hidden variables and for `exhaustive`.

Each part of a rule waits for the first variable without a value that it reads, and is evaluated
again once that has one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from ..core.checkpoints import checkpoint
from ..language.declared import Declared
from ..language.parse.definitions import Names
from ..rules import Rule
from .partial import PartialAssignment, Test, Undecided, Unknown
from .variables import Extent


class Search:
    """Lists the values of the `unknown` variables that keep the rules, given the `known` names.

    With `how_many`, only the first so many rules count.
    """

    def __init__(
        self,
        declared: Declared,
        known: Names,
        unknown: Mapping[str, Extent],
        how_many: int | None = None,
    ) -> None:
        self._declared, self._shown = declared, tuple(unknown)
        self._partial = PartialAssignment(known, unknown, declared.definitions)
        rules = declared.rules[:how_many]
        self._parts = [(rule, part) for rule in rules for part in self._parts_of(rule)]
        # The variable that each part waits for, and the parts that wait for each variable.
        self._awaited: list[Unknown | None] = [None] * len(self._parts)
        self._waiting: list[list[int]] = [[] for _ in self._partial.variables]
        self._weights = [1] * len(self._parts)
        self.nodes = 0

    def assignments(self, tick: Callable[[], None] = lambda: None) -> Iterator[dict[str, Any]]:
        """Each assignment once, as nested tuples by name. `tick` may raise to stop the search."""
        if not all(map(self._advance, range(len(self._parts)))):
            return
        choices: list[tuple[Unknown, Iterator[int]]] = []  # each with its untried values
        while True:
            if (variable := self._next_variable()) is None:
                yield {name: self._partial.names[name] for name in self._shown}
            else:
                choices.append((variable, iter(variable.values)))
            while choices and not self._next_value(*choices[-1], tick):
                choices.pop()
            if not choices:
                return

    def broken_outright(self) -> Rule | None:
        """The first rule that fails whatever the unknown variables are, if that is plain to see."""
        for rule, part in self._parts:
            with suppress(Undecided):
                if not part():
                    return rule
        return None

    def _next_variable(self) -> Unknown | None:
        """Of those without a value, the one whose waiting parts have failed most often."""
        unset = (each for each in self._partial.variables if each.value is each)
        weight = self._weights.__getitem__
        return max(unset, key=lambda v: sum(map(weight, self._waiting[v.number])), default=None)

    def _next_value(
        self, variable: Unknown, untried: Iterator[int], tick: Callable[[], None]
    ) -> bool:
        self._take_back(variable)
        for value in untried:
            tick()
            self.nodes += 1
            checkpoint(self.nodes)
            self._partial.assign(variable, value)
            if all(map(self._advance, self._waiting[variable.number])):
                return True
            self._take_back(variable)
        self._partial.unassign(variable)
        return False

    def _take_back(self, variable: Unknown) -> None:
        """Return the parts that the variable's value let through to waiting for it."""
        for part in reversed(self._waiting[variable.number]):
            if (later := self._awaited[part]) is not None and later is not variable:
                self._waiting[later.number].pop()
            self._awaited[part] = variable

    def _advance(self, part: int) -> bool:
        """Evaluate the part as far as the values so far allow. False means that it is broken."""
        self._awaited[part] = None
        try:
            if not (holds := self._parts[part][1]()):
                self._weights[part] += 1
            return holds
        except Undecided as stop:
            self._awaited[part] = stop.variable
            self._waiting[stop.variable.number].append(part)
            return True

    def _parts_of(self, rule: Rule) -> Iterator[Test]:
        if (formula := self._declared.formula(rule)) is None:
            yield lambda: self._declared.holds(rule, self._partial.names)
        else:
            yield from self._partial.conjuncts(formula, {})
