"""The runs of ones in a line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from ..expressions import Value, all_of, any_of, if_else, negation
from .automaton import Automaton
from .base import Rewriter
from .globals import GlobalConstraint, ListFunction


@dataclass(frozen=True, slots=True)
class Runs(GlobalConstraint):
    """The variables are 0 or 1, and their runs of ones have these lengths, each at least 1."""

    lengths: tuple[int, ...]

    def holds(self, values: Sequence[int]) -> bool:
        runs = groupby(values[v] for v in self.variables)
        return tuple(len(list(run)) for value, run in runs if value) == self.lengths

    def decompose(self, args: Sequence[Value], out: Rewriter) -> Value:
        transitions, accepting = self._automaton()
        states: dict[int, Value] = {0: True}  # whether the automaton is in each
        for arg in args:
            ways: dict[int, list[Value]] = {}
            for state, value, after in transitions:
                if state in states:
                    reads = arg if value else negation(arg)
                    ways.setdefault(after, []).append(all_of((states[state], reads)))
            states = {state: out.truth(out.literal(any_of(ways[state]))) for state in ways}
        return any_of(states.get(state, False) for state in accepting)

    def rewrite(self, out: Rewriter) -> None:
        transitions, accepting = self._automaton()
        out.post(Automaton(self.variables, frozenset(transitions), frozenset(accepting)))

    def _automaton(self) -> tuple[list[tuple[int, int, int]], list[int]]:
        """A state is a place in the shortest line, with a 0 at each end. Any 0 of it may repeat."""
        line = [0, *(value for length in self.lengths for value in (*[1] * length, 0))]
        onward = [(state, value, state + 1) for state, value in enumerate(line[1:])]
        repeats = [(state, 0, state) for state, value in enumerate(line) if not value]
        return onward + repeats, list(range(len(line)))[-2:]


@dataclass(frozen=True, slots=True)
class Streaks(ListFunction):
    """For each place in a line of zeros and ones, the length so far of the run that it is in."""

    def apply(self, args: Sequence[int]) -> Sequence[int]:
        return list(accumulate(args, lambda streak, value: (streak + 1) * value))

    def bounds(self, args: Sequence[Value]) -> Sequence[tuple[int, int]]:
        return [(0, place + 1) for place in range(len(args))]

    def decompose(self, args: Sequence[Value], out: Rewriter) -> Callable[[int], int]:
        streaks = [out.constant(0)]
        for arg in args:
            streaks.append(out.variable(if_else(arg, out.expression(streaks[-1]) + 1, 0)))
        return streaks[1:].__getitem__
