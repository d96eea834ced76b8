"""The part of `exhaustive` for declared puzzles: backtracking on the plain evaluator."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice, product

from ...models.declared.built import BuiltModel
from ...models.declared.puzzle import CustomPuzzle
from ...models.declared.search import Search
from ...models.problem import Solution, Task, Unfinished
from ..run import Run

_MOST_ASSIGNMENTS = 5000
_MOST_BITS = 128  # above this, a trial is hopeless
_TRIAL_VALUES = 3000


def impractical(puzzle: CustomPuzzle | BuiltModel, task: Task) -> str | None:
    if isinstance(puzzle, BuiltModel):
        bits = sum(math.log2(len(puzzle.model.domains[v])) for v in puzzle.model.answer)
        if not puzzle.model.determined or len(puzzle.model.domains) > 50:
            return "checking each answer would be a search of its own"
    else:
        bits = sum(each.bits for each in puzzle.extents.values())
    is_small = bits <= math.log2(_MOST_ASSIGNMENTS)
    if is_small or (
        isinstance(puzzle, CustomPuzzle) and bits <= _MOST_BITS and _ends(puzzle, task)
    ):
        return None
    return f"there are more than {_MOST_ASSIGNMENTS:,} assignments to try"


def candidates(puzzle: CustomPuzzle | BuiltModel, run: Run) -> Iterator[Solution]:
    if isinstance(puzzle, CustomPuzzle):
        return _answers(puzzle, run)
    model = puzzle.model
    names = [model.names[v] for v in model.answer]
    run.reserve(50 * sum(len(model.domains[v]) for v in model.answer))
    every = product(*(model.domains[v] for v in model.answer))
    return ({"values": dict(zip(names, values, strict=True))} for values in every)


def _ends(puzzle: CustomPuzzle, task: Task) -> bool:
    """Whether a short trial settles the task. Size says little about how well the rules prune."""
    tries = count()

    def tick() -> None:
        if next(tries) > _TRIAL_VALUES:
            raise Unfinished

    wanted = None if puzzle.hidden else {"one": 1, "unique": 2}.get(task)
    with suppress(Unfinished):
        list(
            islice(Search(puzzle.declared, puzzle.givens, puzzle.extents).assignments(tick), wanted)
        )
        return True
    return False


def _answers(puzzle: CustomPuzzle, run: Run) -> Iterator[Solution]:
    seen: set[tuple[object, ...]] = set()
    for values in Search(puzzle.declared, puzzle.givens, puzzle.extents).assignments(run.tick):
        answer = tuple(values[name] for name in puzzle.answer)
        if answer not in seen:
            if puzzle.hidden:
                seen.add(answer)
            # No witness goes with it, so that `verify` seeks the best cost among all of them.
            yield {"values": {name: _as_lists(values[name]) for name in puzzle.answer}}


def _as_lists(value: object) -> object:
    return list(map(_as_lists, value)) if isinstance(value, tuple) else value
