"""Puts questions to the solvers, and verifies each solution that comes back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from ...models.problem import Problem, Solution, Task, Unfinished, solution_key
from ...models.verification import verify
from ...solvers.registry import get_solver
from ...solvers.run import Run
from ...solvers.verifier import Verifier

if TYPE_CHECKING:
    from ...solvers.general.lcg.session import Session


class WrongAnswer(Exception):
    """A solver, or the model that it ran, has been caught in a mistake."""


def verified(puzzle: Problem, solution: Solution) -> Solution:
    if reason := verify(puzzle, solution).reason:
        raise WrongAnswer(f"the solver's answer breaks a rule: {reason}")
    return solution


class PutOff(Unfinished):
    """A question has had its share of the time, though the whole has some left."""


@contextmanager
def limited(session: Session, seconds: float) -> Iterator[None]:
    whole = session.run
    session.run = whole.part(seconds)
    try:
        yield
    except Unfinished:
        whole.tick()
        if session.run.was_timed_out:
            raise PutOff from None
        raise
    finally:
        session.run = whole


def solved(puzzle: Problem, task: Task, run: Run, listener: Verifier | None = None) -> Run:
    """`auto`'s finished run on any puzzle, within the limits of this run."""
    if reason := puzzle.ill_posed(task):
        raise Unfinished(reason)
    part = run.aside(puzzle, task, listener)
    try:
        get_solver("auto").solve(puzzle, part)
    except Unfinished:
        run.tick()  # so that the reason names the limit that the user gave
        raise
    return part


def first_two(puzzle: Problem, run: Run) -> list[Solution]:
    """Two solutions, or all that there are."""
    return [verified(puzzle, each) for each in solved(puzzle, "unique", run).solutions]


def list_until(puzzle: Problem, run: Run, is_enough: Callable[[Solution], bool]) -> bool:
    """Show each solution once to `is_enough`. False if they ran out before it said so."""
    with suppress(_Enough):
        listener = _Listener(puzzle, is_enough)
        for solution in solved(puzzle, "all", run, listener).solutions:
            listener.add(solution)
        return False
    return True


class _Enough(Exception):
    pass


class _Listener(Verifier):
    """A run hands each solution of the task `all` to its verifier, as soon as it is found."""

    def __init__(self, puzzle: Problem, is_enough: Callable[[Solution], bool]) -> None:
        super().__init__(puzzle)
        self._is_enough, self._heard = is_enough, set[str]()

    def add(self, solution: Solution) -> str:
        if (key := solution_key(solution)) not in self._heard:
            self._heard.add(key)
            if self._is_enough(verified(self._puzzle, solution)):
                raise _Enough
        return key
