"""The sliding puzzle's model: one bounded plan for each length, shortest first."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Protocol

from ..core.expressions import Value
from ..core.model import Model
from ..problem import Stage, Unfinished
from .invariants import goal_is_reachable
from .moves import Move, Space, all_moves
from .textbook import Textbook
from .tuned import Tuned

if TYPE_CHECKING:
    from .puzzle import Sliding

# A step has about a variable for each cell and tile, and a clause for each slide and tile.
_LARGEST_MODEL = 1_000_000
_MOST_MOVES = 2_000
_LONGEST_PLAN = 400


class Encoding(Protocol):
    """The plans of exactly one length, added to a model."""

    def cost(self) -> Value:
        """The sum of the weights of the tiles moved."""
        ...

    def moved(self, tile: int) -> Value: ...

    def moves_in(self, values: Sequence[int]) -> list[Move]: ...


_ENCODINGS: dict[str, Callable[[Model, Space, int], Encoding]] = {
    "tuned": Tuned,
    "textbook": Textbook,
}


def stages(puzzle: Sliding, encoding: str) -> Iterator[Stage]:
    if puzzle.start == puzzle.target:
        yield _empty_plan(puzzle)
        return
    if not goal_is_reachable(puzzle) or _fails_whatever_the_plan(puzzle):
        return
    moves = list(islice(all_moves(puzzle), _MOST_MOVES + 1))
    if len(moves) > _MOST_MOVES:
        raise Unfinished("the board is too large for a general solver")
    space, longest = Space(puzzle, moves), _longest_that_matters(puzzle)
    step_size = len(puzzle.tiles) * sum(len(move.slides) for move in moves)
    for length, following in pairwise(space.lengths()):
        if length > longest:
            return
        if length > _LONGEST_PLAN or length * step_size > _LARGEST_MODEL:
            raise Unfinished(f"a plan of {length} moves is too long for a general solver")
        beyond = space.least_cost(following) if following <= longest else None
        yield _stage(space, length, encoding, beyond)


def _stage(space: Space, length: int, encoding: str, beyond: int | None) -> Stage:
    puzzle, model = space.puzzle, Model()
    plan = _ENCODINGS[encoding](model, space, length)
    _post_own_rules(puzzle, model, length, plan.moved)
    model.minimize(plan.cost() if puzzle.variant.weights else length)
    return Stage(
        model.freeze(),
        lambda values: {"moves": "".join(move.letters for move in plan.moves_in(values))},
        beyond,
    )


def _empty_plan(puzzle: Sliding) -> Stage:
    model = Model()
    _post_own_rules(puzzle, model, 0, lambda tile: 0)
    model.minimize(0)
    return Stage(model.freeze(), lambda values: {"moves": ""})


def _post_own_rules(
    puzzle: Sliding, model: Model, length: int, moved: Callable[[int], Value]
) -> None:
    # Variables even where the value is known: a constant index out of range would be bad input.
    if puzzle.declared.rules:
        times_moved = cache(lambda tile: model.variable_for(moved(tile)))
        puzzle.declared.post(model, puzzle.names(model.variable_for(length), times_moved))


def _fails_whatever_the_plan(puzzle: Sliding) -> bool:
    names = puzzle.names(0, lambda tile: 0)
    return not puzzle.judges_history and puzzle.declared.violation(names) is not None


def _longest_that_matters(puzzle: Sliding) -> float:
    """Unless the user's rules ask for it, a cheapest plan never repeats a board."""
    limit = math.inf if puzzle.variant.max_moves is None else puzzle.variant.max_moves
    free = sum(tile not in puzzle.variant.fixed for tile in puzzle.start)
    return limit if puzzle.judges_history else min(limit, math.factorial(free))
