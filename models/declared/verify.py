"""Checks the values that answer a declared puzzle, with no model and no solver."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from ..kind import named_values
from ..language.evaluate.evaluator import evaluate
from ..language.parse.definitions import Names
from ..problem import Solution
from .hidden import completed, witness_of
from .puzzle import CustomPuzzle
from .search import Search
from .variables import Witnessed, misfit

_TRIES_TO_IMPROVE = 2_000


def violation(puzzle: CustomPuzzle, solution: Solution) -> str | None:
    if fault := misfit(puzzle.answer, solution.get("values")):
        return fault
    if puzzle.hidden and not isinstance(solution, Witnessed):  # this may spare a long search
        search = Search(puzzle.declared, _known(puzzle, solution), puzzle.hidden)
        if rule := search.broken_outright():
            return f"breaks {rule}"
    if puzzle.objective and cost(puzzle, solution) is None:
        broken = puzzle.declared.violation(names(puzzle, solution)) if puzzle.hidden else None
        return broken or f"{puzzle.objective.path[0]} has no value"
    return None


def names(puzzle: CustomPuzzle, solution: Solution) -> Names:
    return completed(puzzle.declared, _known(puzzle, solution), puzzle.hidden, solution)


def cost(puzzle: CustomPuzzle, solution: Solution) -> int | None:
    """Where hidden variables bear on the cost, it is the best that they allow."""
    if (objective := puzzle.objective) is None:
        return None
    known, definitions = _known(puzzle, solution), puzzle.declared.definitions
    read = objective.body.names.union(*(each.body.names for each in definitions.values()))
    completions = [{}] if read.isdisjoint(puzzle.hidden) else _completions(puzzle, solution)
    costs = (evaluate(objective, known | each, definitions) for each in completions)
    best = max if puzzle.maximizes else min
    return best((int(each) for each in costs if each is not None), default=None)


def _known(puzzle: CustomPuzzle, solution: Solution) -> dict[str, object]:
    return {**puzzle.givens, **named_values(puzzle, solution)}


def _completions(puzzle: CustomPuzzle, solution: Solution) -> Iterator[dict[str, object]]:
    """Values of the hidden variables. All could take for ever, so a witness cuts them short."""
    known, tries = _known(puzzle, solution), count()
    witness = witness_of(puzzle.declared, known, puzzle.hidden, solution)

    def tick() -> None:
        if witness is not None and next(tries) > _TRIES_TO_IMPROVE:
            raise _Enough

    if witness is not None:
        yield witness
    with suppress(_Enough):
        yield from Search(puzzle.declared, known, puzzle.hidden).assignments(tick)


class _Enough(Exception):
    pass
