"""Finds a few clues that leave one solution. None of them is spare, but fewer may exist."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING

from ...models.problem import Problem, Solution
from ...models.verification import verify
from .analysis import Change
from .asking import verified
from .candidates import Tally, forbid
from .defaults import Parts
from .redundancy import quietly
from .space import Space, leaves

if TYPE_CHECKING:
    from ...solvers.general.lcg.session import Session


def places_to_pin(tally: Tally, space: Space, session: Session) -> list[int]:
    """Places whose values in the first witness single it out.

    Each step takes the place that rules out the most of the rivals met so far.
    """
    variables, (kept, *rivals) = leaves(space.layout), tally.rows
    forbid(session, variables, kept)

    def rival(places: Iterable[int]) -> list[int] | None:
        values = session.solve([session.equals(variables[p], kept[p]) for p in places])
        return None if values is None else leaves(verified(tally.puzzle, space.decode(values)))

    pinned: list[int] = []
    while rivals:
        columns = zip(zip(*rivals, strict=True), kept, strict=True)
        survivors = [column.count(value) for column, value in columns]
        pinned.append(place := survivors.index(min(survivors)))
        rivals = [row for row in rivals if row[place] == kept[place]]
        if not rivals and (row := rival(pinned)) is not None:
            rivals.append(row)
    for place in list(pinned):
        if rival(others := [each for each in pinned if each != place]) is None:
            pinned = others
    return sorted(pinned)


def clues_to_add(
    puzzle: Problem, witnesses: Sequence[Solution], first_two: Callable[[Problem], list[Solution]]
) -> list[Change] | None:
    """Clues of the kind's own sort that single out a solution, if any are found.

    A new clue may allow solutions as well as forbid them, so each changed puzzle is solved afresh.
    """
    parts, added = Parts(puzzle), list[Change]()
    kept = min(witnesses, key=lambda solution: puzzle.cost(solution) or 0)
    current, solutions = puzzle, witnesses
    while rivals := [solution for solution in solutions if solution != kept]:
        for chosen, other in ((kept, rivals[0]), (rivals[0], kept)):
            if found := next(_telling_apart(current, chosen, other), None):
                break
        else:
            return None
        (change, current), kept = found, chosen
        added.append(change)
        solutions = first_two(current)
    for change in added[:-1]:
        others = [each for each in added if each is not change]
        changed = quietly(partial(reduce, parts.changed, others, puzzle))
        if changed and first_two(changed) == [kept]:
            added = others
    return added


def _telling_apart(
    puzzle: Problem, kept: Solution, rival: Solution
) -> Iterator[tuple[Change, Problem]]:
    parts = Parts(puzzle)
    for change in parts.additions(puzzle, kept, rival):
        changed = quietly(partial(parts.changed, puzzle, change))
        if changed and not verify(changed, rival) and verify(changed, kept):
            yield change, changed
