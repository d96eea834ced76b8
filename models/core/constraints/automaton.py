"""Membership of a regular language."""

from collections.abc import Sequence
from dataclasses import dataclass

from .base import Constraint, Rewriter
from .clause import Clause
from .table import Table


@dataclass(frozen=True, slots=True)
class Automaton(Constraint):
    """The variables spell a word that a deterministic automaton accepts.

    It starts in state 0, and `transitions` holds triples of state, value and next state.
    """

    variables: tuple[int, ...]
    transitions: frozenset[tuple[int, int, int]]
    accepting: frozenset[int]

    @property
    def scope(self) -> Sequence[int]:
        return self.variables

    def holds(self, values: Sequence[int]) -> bool:
        step = {(state, value): after for state, value, after in self.transitions}
        state = 0
        for variable in self.variables:
            if (state := step.get((state, values[variable]))) is None:
                return False
        return state in self.accepting

    def rewrite(self, out: Rewriter) -> None:
        layers: list[list[tuple[int, int, int]]] = []
        states = {0}
        for variable in self.variables:
            domain = out.domains[variable]
            layers.append([t for t in self.transitions if t[0] in states and t[1] in domain])
            states = {after for _, _, after in layers[-1]}
        states &= self.accepting
        if not states:
            out.post(Clause(()))
            return
        after = out.new_variable(tuple(sorted(states)))
        for variable, layer in zip(reversed(self.variables), reversed(layers), strict=True):
            live = frozenset(t for t in layer if t[2] in states)
            states = {state for state, _, _ in live}
            before = out.new_variable(tuple(sorted(states)))
            out.post(Table((before, variable, after), live))
            after = before
