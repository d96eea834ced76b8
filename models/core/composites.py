"""Constraints that a solver may post natively, each with a rewrite for the solvers that do not."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .constraints import Clause, Constraint, Linear, Table, is_true, variable_of

if TYPE_CHECKING:
    from .lowering import Rewriter


@dataclass(frozen=True, slots=True)
class ExactlyOne(Constraint):
    """Exactly one of the literals is true."""

    literals: tuple[int, ...]

    @property
    def scope(self) -> Sequence[int]:
        return [variable_of(literal) for literal in self.literals]

    def holds(self, values: Sequence[int]) -> bool:
        return sum(is_true(literal, values) for literal in self.literals) == 1

    def rewrite(self, out: Rewriter) -> None:
        negated = sum(literal < 0 for literal in self.literals)
        terms = [(1 if literal >= 0 else -1, variable_of(literal)) for literal in self.literals]
        out.post_linear(terms, "==", 1 - negated)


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


@dataclass(frozen=True, slots=True)
class Product(Constraint):
    """`target` equals `left` times `right`."""

    left: int
    right: int
    target: int

    @property
    def scope(self) -> Sequence[int]:
        return (self.left, self.right, self.target)

    def holds(self, values: Sequence[int]) -> bool:
        return values[self.left] * values[self.right] == values[self.target]

    def rewrite(self, out: Rewriter) -> None:
        """Long multiplication: the narrower factor in binary, and one partial product a bit."""
        narrow, wide = sorted((self.left, self.right), key=lambda v: len(out.domains[v]))
        low, high = out.domains[narrow][0], out.domains[narrow][-1]
        wide_or_zero = range(min(out.domains[wide][0], 0), max(out.domains[wide][-1], 0) + 1)
        digits, partials = [(-1, narrow)], [(-1, self.target), (low, wide)]
        for place in range((high - low).bit_length()):
            bit, partial = out.new_boolean(), out.new_variable(wide_or_zero)
            out.post(Linear((1, -1), (partial, wide), "==", 0, guard=bit))
            out.post(Linear((1,), (partial,), "==", 0, guard=~bit))
            digits.append((1 << place, bit))
            partials.append((1 << place, partial))
        out.post_linear(digits, "==", -low)
        out.post_linear(partials, "==", 0)


@dataclass(frozen=True, slots=True)
class Maximum(Constraint):
    """`target` equals the largest of the variables."""

    variables: tuple[int, ...]
    target: int

    @property
    def scope(self) -> Sequence[int]:
        return (*self.variables, self.target)

    def holds(self, values: Sequence[int]) -> bool:
        return max(values[v] for v in self.variables) == values[self.target]

    def rewrite(self, out: Rewriter) -> None:
        reaches = tuple(out.new_boolean() for _ in self.variables)
        for variable, literal in zip(self.variables, reaches, strict=True):
            excess = [(1, variable), (-1, self.target)]
            out.post_linear(excess, "<=", 0)
            out.post_linear(excess, "==", 0, guard=literal)
            out.post_linear(excess, "<=", -1, guard=~literal)
        out.post(Clause(reaches))
