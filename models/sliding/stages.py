"""The models that a general solver runs: one for each length of plan, shortest first."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, islice, pairwise
from typing import Any

from ..core.model import Model
from ..kind import Draft
from ..problem import Solution, Task, Unfinished
from .action import Move, forbid_repeats
from .boards import ANY
from .distances import Distances
from .invariants import goal_is_reachable
from .lists import plan_lists
from .model import model as declarative_model
from .moves import all_moves
from .names import free_names, names, plan_names
from .puzzle import Sliding
from .shortcuts import has_known_rules, needs_idle_moves, shortcuts_hold, undoing_family
from .tuned.encoding import Tuned

# A step has about a variable for each cell and tile, and a clause for each slide and tile.
_LARGEST_MODEL = 1_000_000
_MOST_MOVES = 2_000
_LONGEST_PLAN = 400


def declarative(puzzle: Sliding, task: Task) -> Iterator[Draft]:
    return _drafts(puzzle, is_tuned=False)


def tuned(puzzle: Sliding, task: Task) -> Iterator[Draft]:
    return _drafts(puzzle, is_tuned=True)


def _drafts(puzzle: Sliding, *, is_tuned: bool) -> Iterator[Draft]:
    if all(wanted in (tile, ANY) for tile, wanted in zip(puzzle.start, puzzle.target, strict=True)):
        yield _empty_draft(puzzle) if shortcuts_hold(puzzle) else _declarative_draft(puzzle, 0)
        return
    if not goal_is_reachable(puzzle) or _fails_whatever_the_plan(puzzle):
        return
    moves = list(islice(all_moves(puzzle), _MOST_MOVES + 1))
    if len(moves) > _MOST_MOVES:
        raise Unfinished("the board is too large for a general solver")
    lengths, least_cost, draft = count(1), int, partial(_declarative_draft, puzzle)
    if shortcuts_hold(puzzle):
        distances = Distances(puzzle, moves)
        lengths, least_cost = distances.lengths(), distances.least_cost
        draft = partial(_tuned_draft, distances) if is_tuned else draft
    longest = _longest_that_matters(puzzle)
    step_size = len(puzzle.tiles) * sum(len(move.slides) for move in moves)
    for length, following in pairwise(lengths):
        if length > longest:
            return
        if length > _LONGEST_PLAN or length * step_size > _LARGEST_MODEL:
            raise Unfinished(f"a plan of {length} moves is too long for a general solver")
        yield draft(length, least_cost(following) if following <= longest else None)


def _declarative_draft(puzzle: Sliding, length: int, beyond: int | None = None) -> Draft:
    model = declarative_model(puzzle, horizon=length)
    plan = model["plan"]
    model.add(plan.length == length)
    if not needs_idle_moves(puzzle):
        forbid_repeats(plan, partial(undoing_family, puzzle))
    if has_known_rules(puzzle) and not puzzle.settings.weights:
        model.minimize(length)  # a constant cost spares the solver a proof of optimality
    return Draft(
        model, partial(plan_names, puzzle, plan, length), _decoder(plan.actions_in), beyond
    )


def _tuned_draft(distances: Distances, length: int, beyond: int | None) -> Draft:
    plan = Tuned(model := Model(), distances, length)
    puzzle = distances.puzzle

    def own_names() -> dict[str, Any]:
        found = names(puzzle, model, length, plan.moved)
        if puzzle.lists_read:
            found |= plan_lists(puzzle, model, distances.moves, plan.flags(), plan.boards())
        return found

    return Draft(model, own_names, _decoder(plan.moves_in), beyond)


def _empty_draft(puzzle: Sliding) -> Draft:
    model = Model()
    model.minimize(0)
    own_names = names(puzzle, model, 0, lambda tile: 0) if puzzle.declared.rules else {}
    own_names |= plan_lists(puzzle, model, [], [], []) if puzzle.lists_read else {}
    return Draft(model, own_names.copy, lambda _: {"moves": ""})


def _decoder(moves_in: Callable[[Any], list[Move]]) -> Callable[[Sequence[int]], Solution]:
    return lambda values: {"moves": "".join(move.letters for move in moves_in(values))}


def _fails_whatever_the_plan(puzzle: Sliding) -> bool:
    """Without `max_moves`, a rule that is always false must end the series."""
    if puzzle.settings.max_moves is not None or not puzzle.declared.rules:
        return False
    puzzle.declared.post(scratch := Model(), free_names(puzzle, scratch))
    return any(not each.scope and not each.holds(()) for each in scratch.freeze().constraints)


def _longest_that_matters(puzzle: Sliding) -> float:
    """Unless a rule asks for it, a cheapest plan never repeats a board."""
    limit = math.inf if puzzle.settings.max_moves is None else puzzle.settings.max_moves
    free = sum(tile not in puzzle.settings.fixed for tile in puzzle.start)
    return limit if needs_idle_moves(puzzle) else min(limit, math.factorial(free))
