"""Finds the values that each place takes in some solution.

Each value is either seen in a verified solution or refuted. The search is steered towards values
not yet seen, so that one solution settles many, and what it learns from one helps with the next.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ...models.core.constraints import Domain
from ...models.problem import Problem, Solution, Unfinished
from ...models.verification import verify
from ...solvers.general.lcg.starter import Oracle
from ...solvers.run import Run
from .asking import PutOff, WrongAnswer, first_two, limited, verified
from .space import Space, leaves, paths, shaped

if TYPE_CHECKING:
    from ...solvers.general.lcg.session import Session

# A place with more values than this is asked about whole ranges of them at once.
_NARROW = 64
MOST_VALUES = 10_000
_WITNESSES_KEPT = 256
# How long `search` may go without finding a solution, before `lcg` takes over.
_IDLE_SLICES = 8
_SECONDS_BEFORE_AUTO = 3
# A question about one value gets this long at first, and is easy if it takes fewer conflicts.
_FIRST_SECONDS = 0.05
_EASY_CONFLICTS = 100


class Tally:
    """What is known of each place. `marks` gives a solution in the shape of the candidates."""

    def __init__(self, puzzle: Problem, marks: Callable[[Solution], dict[str, Any]]) -> None:
        self.puzzle, self.marks = puzzle, marks
        self.witnesses: list[Solution] = []
        self.rows: list[list[Any]] = []  # each witness's value at each place
        self._seen: list[set[int]] = []
        self._domains: Sequence[Domain] = ()
        self._open: dict[tuple[int, int], None] = {}  # each narrow place's undecided values
        self._floors: dict[int, int] = {}  # a wide place's values below this are all decided

    def add(self, solution: Solution) -> list[tuple[int, int]]:
        """Note a verified solution. Gives the places and values that are new."""
        row = leaves(self.marks(solution))
        if len(self.rows) < _WITNESSES_KEPT:
            self.witnesses.append(solution)
            self.rows.append(row)
        self._seen = seen = self._seen or [set() for _ in row]
        new = [(place, value) for place, value in enumerate(row) if value not in seen[place]]
        for pair in new:
            seen[pair[0]].add(pair[1])
            self._open.pop(pair, None)
        return new

    def offer(self, solution: Solution) -> None:
        """Note a guess, if it is a solution."""
        if verify(self.puzzle, solution):
            self.add(solution)

    def refute(self, place: int, value: int) -> None:
        self._open.pop((place, value), None)

    def is_open(self, place: int, value: int) -> bool:
        return (place, value) in self._open

    def is_possible(self, place: int, value: int) -> bool:
        return value in self._seen[place] or self.is_open(place, value)

    @property
    def is_settled(self) -> bool:
        return not (self._open or self._floors)

    def expect(self, domains: Sequence[Domain]) -> None:
        """Say what values the places might have, before any solution is added."""
        self._domains = domains
        for place, domain in enumerate(domains):
            if len(domain) > _NARROW:
                self._floors[place] = domain[0]
            else:
                self._open.update({(place, value): None for value in domain})

    def close(self) -> None:
        """There is no solution with a value that has not been seen."""
        self._open, self._floors = {}, {}

    def candidates(self) -> dict[str, Any]:
        return shaped(self.marks(self.witnesses[0]), map(sorted, self._seen))

    def undecided(self) -> dict[str, Any] | None:
        """Shaped like the candidates. A long run of values is given as its two ends."""
        if self.is_settled or not self.witnesses:
            return None
        values: list[list[Any]] = [[] for _ in self._seen]
        for place, value in self._open:
            values[place].append(value)
        for place, floor in self._floors.items():
            seen = sorted(value for value in self._seen[place] if value >= floor)
            for below, above in pairwise([floor - 1, *seen, self._domains[place][-1] + 1]):
                gap = range(below + 1, above)
                values[place] += gap if len(gap) <= _NARROW else [[gap[0], gap[-1]]]
        return shaped(self.marks(self.witnesses[0]), values)

    def probe(self, space: Space, run: Run) -> Iterator[None]:
        """Decide what `search` finds easy, and yield after each solution.

        It does not learn, but it visits a node many times faster than `lcg` does.
        """
        with run.off_the_clock():
            from ...solvers.general.search.prober import Prober, load_prober

            load_prober()
        variables = leaves(space.layout)
        prober = Prober(space.model, variables, run)

        def catch_up() -> None:
            bits = prober.undecided.tolist()
            self._open = {(p, n): None for p, n in self._open if bits[variables[p]] >> n & 1}

        try:
            for number, values in enumerate(prober.witnesses(_IDLE_SLICES), 1):
                self._witness(space, values)
                if number.bit_count() == 1:  # ever more seldom, since it is only for the reports
                    catch_up()
                yield
        finally:
            catch_up()

    def find_two(self, space: Space, oracle: Oracle, run: Run) -> list[Solution]:
        """Two solutions, or all that there are. If `lcg` is slow, another solver may not be."""
        try:
            oracle.answer(partial(self._ask_for_two, space))
        except Unfinished:
            run.tick()
            for solution in first_two(self.puzzle, run):
                if solution not in self.witnesses:
                    self.add(solution)
        return self.witnesses[:2]

    def _ask_for_two(self, space: Space, session: Session) -> None:
        with limited(session, _SECONDS_BEFORE_AUTO):
            if not self.rows and (values := session.solve()) is not None:
                self._witness(space, values)
            if len(self.rows) == 1:
                forbid(session, leaves(space.layout), self.rows[0])
                if (values := session.solve()) is not None and not self._witness(space, values):
                    raise WrongAnswer("the solver gives the same solution more than once")

    def decide(self, space: Space, session: Session) -> Iterator[None]:
        """Ask about each undecided value, and yield after each answer.

        A hard question is put off until the rest have been asked, and is then given more time.
        """
        variables = leaves(space.layout)
        for place, domain in enumerate(self._domains):
            for value in () if len(domain) > _NARROW else domain:
                if not self.is_possible(place, value):
                    forbid(session, [variables[place]], [value])
        pairs, seconds = list(self._open), _FIRST_SECONDS
        while pairs:
            literals = {(p, n): session.equals(variables[p], n) for p, n in pairs}
            pairs, is_easy = [], seconds == _FIRST_SECONDS
            while literals:
                pair, literal = literals.popitem()
                # Steering gives fewer solutions to verify, but makes a hard question harder.
                session.prefer(literals.values() if is_easy else ())
                conflicts = session.conflicts
                try:
                    with limited(session, seconds):
                        values = session.solve([literal])
                except PutOff:
                    pairs.append(pair)
                else:
                    for shown in self._answer(pair, space, values):
                        literals.pop(shown, None)
                is_easy = is_easy and session.conflicts - conflicts < _EASY_CONFLICTS
                yield
            pairs, seconds = [pair for pair in pairs if pair in self._open], 4 * seconds
        session.prefer(())
        for place in list(self._floors):
            yield from self._sweep(place, variables[place], space, session)
        if self._floors:
            path = list(paths(space.layout))[min(self._floors)]
            raise Unfinished(f"{path[1]} takes more than {MOST_VALUES:,} values")

    def _answer(
        self, pair: tuple[int, int], space: Space, values: Sequence[int] | None
    ) -> list[tuple[int, int]]:
        """Note whether the space has a solution with this value at this place."""
        if values is None:
            if space.is_last:
                self.refute(*pair)
            return []
        shown = self._witness(space, values)
        if pair not in shown:
            raise WrongAnswer("the solver's answer lacks the value that was asked for")
        return shown

    def _sweep(self, place: int, variable: int, space: Space, session: Session) -> Iterator[None]:
        """Ask about each gap between the values that a wide place is known to take, upwards."""
        end = space.model.domains[variable][-1] + 1
        known = [*sorted(self._seen[place]), end]
        while (low := self._floors[place]) < end:
            if len(known) > MOST_VALUES + 1:
                return
            high = known[bisect_left(known, low)]
            within = [session.at_least(variable, low), session.at_least(variable, high) ^ 1]
            if low < high and (values := session.solve(within)) is not None:
                self._witness(space, values)
                insort(known, values[variable])
            else:
                self._floors[place] = high + 1
            yield
        del self._floors[place]

    def _witness(self, space: Space, values: Sequence[int]) -> list[tuple[int, int]]:
        return self.add(verified(self.puzzle, space.decode(values)))


def forbid(session: Session, variables: Sequence[int], row: Sequence[int]) -> None:
    """Rule out the solution in which the variables have these values."""
    session.forbid(map(session.equals, variables, row))


def fold(candidates: Any, solution: Any) -> Any:
    """The candidates with one more solution's values. Lists may differ in length."""
    if isinstance(solution, dict):
        known = candidates or {}
        return known | {key: fold(known.get(key), item) for key, item in solution.items()}
    known = candidates or []
    if isinstance(solution, list | tuple):
        padded = [*known, *[None] * (len(solution) - len(known))]
        return [*map(fold, padded, solution), *known[len(solution) :]]
    if solution in known:
        return known
    return sorted([*known, solution], key=lambda value: (type(value).__name__, value))
