"""Finds the clues that can each go and leave just the same solutions.

The puzzle without a clue gets a model of its own. Switching the clue off in the whole puzzle's
model would be wrong: other constraints may have been derived from it, and its absence may itself
be a clue, as a missing dot is under `all_white_dots`. Only givens share one session.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING

from ...models.errors import InputError, InputWarning
from ...models.kind import DECLARATIVE
from ...models.problem import Problem, Solution, solution_key
from ...models.verification import verify
from ...solvers.general.lcg.starter import Oracle, Starter
from ...solvers.run import Run
from .asking import WrongAnswer, first_two, list_until, solved, verified
from .candidates import forbid
from .clues import Clue, Givens
from .difference import beyond
from .space import Space, leaves, only_space, paths

if TYPE_CHECKING:
    from ...solvers.general.lcg.session import Session

_LISTED_BEFORE_COUNTING = 100


def judge_givens(givens: Givens, starter: Starter, run: Run) -> Iterator[tuple[str, bool]]:
    """Each given, and whether it is redundant: whether the others leave its place no choice."""
    bare = quietly(givens.bare)
    space = bare and only_space(bare, run)
    assert bare and space
    variables, place_of = leaves(space.layout), {p: i for i, p in enumerate(paths(space.layout))}
    fixed = {label: (place_of[path], value) for label, (path, value) in givens.values.items()}
    left = list(fixed)

    def work(session: Session) -> Iterator[tuple[str, bool]]:
        holds = {label: session.equals(variables[p], value) for label, (p, value) in fixed.items()}
        while left:
            others = [literal for label, literal in holds.items() if label != left[0]]
            if (values := session.solve([*others, holds[left[0]] ^ 1])) is not None:
                row = leaves(verified(bare, space.decode(values)))
                if [label for label, (p, value) in fixed.items() if row[p] != value] != left[:1]:
                    raise WrongAnswer("the solver's answer does not keep the givens")
            yield left.pop(0), values is None

    return Oracle(space.model, starter, run).steps(work)


class Judge:
    """Judges any other clue. `solutions` are two of the puzzle's, or all that it has."""

    def __init__(
        self, puzzle: Problem, solutions: Sequence[Solution], starter: Starter, *, is_direct: bool
    ) -> None:
        self._puzzle, self._solutions, self._starter = puzzle, solutions, starter
        self._is_direct = is_direct  # whether it has an `only_space`
        self._count: int | None = None
        self._keys: set[str] | None = None
        self._plain_space: Space | None = None

    def is_redundant(self, clue: Clue, run: Run) -> bool | None:
        """None if it is no clue after all, since the puzzle makes no sense without it."""
        run.tick()
        if (other := quietly(clue.without)) is None:
            return None
        if not all(verify(other, solution) for solution in self._solutions):
            return False
        if clue.broken and (broken := quietly(clue.broken)):
            return not first_two(broken, run)
        if self._is_direct and (verdict := self._by_models(other, run)) is not None:
            return verdict
        few = first_two(other, run)
        if len(few) < 2 or len(self._solutions) < 2:
            return set(map(solution_key, few)) == set(map(solution_key, self._solutions))
        if not all(self._is_solution(solution, run) for solution in few):
            return False
        return self._by_listing(other, run, may_count=clue.only_restricts)

    def _by_models(self, other: Problem, run: Run) -> bool | None:
        if len(self._solutions) < 2:
            space = only_space(other, run)
            return space and not self._has_stray(other, space, self._puzzle, run, self._solutions)
        ours = self._plain_space = self._plain_space or only_space(self._puzzle, run, self._plain)
        theirs = only_space(other, run, self._plain)
        if ours is None or theirs is None or ours.layout != theirs.layout:
            return None
        sides = ((other, theirs), (self._puzzle, ours))
        for (puzzle, space), (rival, rival_space) in (sides, sides[::-1]):
            if (model := beyond(space.model, rival_space.model)) is None:
                return None
            if self._has_stray(puzzle, Space(model, space.decode, space.layout), rival, run):
                return False
        return True

    def _has_stray(
        self, puzzle: Problem, space: Space, rival: Problem, run: Run, but: Sequence[Solution] = ()
    ) -> bool:
        """Whether the space has a solution of the puzzle that is not one of the rival's too."""
        variables, shared = leaves(space.layout), list(but)

        def question(session: Session) -> bool:
            for solution in shared:
                forbid(session, variables, leaves(solution))
            while (values := session.solve()) is not None:
                solution = verified(puzzle, space.decode(values))
                if not verify(rival, solution):
                    return True
                # The variables outside the answer may have other values that suit the rival.
                shared.append(solution)
                forbid(session, variables, leaves(solution))
            return False

        return Oracle(space.model, self._starter, run).answer(question)

    def _by_listing(self, other: Problem, run: Run, *, may_count: bool) -> bool:
        """If one puzzle's solutions are all the other's too, their numbers settle it."""
        listed, strays = count(1), list[Solution]()

        def is_enough(solution: Solution) -> bool:
            if not self._is_solution(solution, run):
                strays.append(solution)
            return bool(strays) or (may_count and next(listed) > _LISTED_BEFORE_COUNTING)

        list_until(other, run, is_enough)
        if strays:
            return False
        self._count = self._count or solved(self._puzzle, "count", run).count
        return solved(other, "count", run).count == self._count

    def _is_solution(self, solution: Solution, run: Run) -> bool:
        if not self._puzzle.counts_cheapest:
            return bool(verify(self._puzzle, solution))
        self._keys = self._keys or set(
            map(solution_key, solved(self._puzzle, "all", run).solutions)
        )
        return solution_key(solution) in self._keys

    @cached_property
    def _plain(self) -> str | None:
        """The encoding in which a clue's constraints do not depend on the other clues."""
        return DECLARATIVE if DECLARATIVE in self._puzzle.encodings else None


def quietly(make: Callable[[], Problem]) -> Problem | None:
    """A changed puzzle, or None if it makes no sense, as when a rule needs one that is gone."""
    try:
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            return make()
    except InputError:
        return None
