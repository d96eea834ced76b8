"""A formula in conjunctive normal form, and the gates that encodings are built from.

A literal is numbered as in DIMACS: `v` says that the Boolean `v` is true, and `-v` that it is not.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from .....models.problem import Unfinished

TRUE, FALSE = 1, -1

MOST_CLAUSES = 20_000_000
_LITERALS_BETWEEN_TICKS = 16_384
_MOST_PAIRWISE = 9


class Cnf:
    """Passes each clause on to `add`, less what the constants `TRUE` and `FALSE` decide.

    The inputs of a gate determine its output, so gates never change the number of solutions.
    """

    def __init__(self, add: Callable[[Sequence[int]], object], tick: Callable[[], None]) -> None:
        self._add, self._tick = add, tick
        self.variables = self.clauses = 1
        # True once a clause has nothing left in it, so that no search is needed to refute it all.
        self.is_contradictory = False
        self._until_tick = _LITERALS_BETWEEN_TICKS
        self._conjunctions: dict[tuple[int, ...], int] = {}
        add((TRUE,))

    def new(self) -> int:
        self.variables += 1
        return self.variables

    def clause(self, *literals: int) -> None:
        self._until_tick -= len(literals)
        if self._until_tick < 0:
            self._pause()
        if TRUE in literals:
            return
        if FALSE in literals:
            literals = tuple([literal for literal in literals if literal != FALSE])
        if not literals:
            self.is_contradictory, literals = True, (FALSE,)
        self.clauses += 1
        self._add(literals)

    def all_of(self, literals: Iterable[int]) -> int:
        needed = set(literals) - {TRUE}
        if FALSE in needed:
            return FALSE
        if len(needed) <= 1:
            return needed.pop() if needed else TRUE
        if (key := tuple(sorted(needed))) not in self._conjunctions:
            self._conjunctions[key] = result = self.new()
            self.clause(result, *[-literal for literal in key])
            for literal in key:
                self.clause(-result, literal)
        return self._conjunctions[key]

    def any_of(self, literals: Iterable[int]) -> int:
        return -self.all_of([-literal for literal in literals])

    def at_most_one(self, literals: Iterable[int]) -> None:
        """Pairwise for a few. Many go in threes, each with a commander that stands for it."""
        rivals = [literal for literal in literals if literal != FALSE]
        while len(rivals) > _MOST_PAIRWISE:
            groups = [rivals[first : first + 3] for first in range(0, len(rivals), 3)]
            for group in groups:
                self.at_most_one(group)
            rivals = [*map(self.any_of, groups)]
        for a, b in combinations(rivals, 2):
            self.clause(-a, -b)

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.clause(*literals)
        self.at_most_one(literals)

    def _pause(self) -> None:
        self._until_tick = _LITERALS_BETWEEN_TICKS
        self._tick()
        if self.clauses > MOST_CLAUSES:
            raise Unfinished(f"the formula would have more than {MOST_CLAUSES:,} clauses")
