"""The rule language's names over a model's variables. `verify.values` has them for a plan."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from ..core.expressions import Expr, Value, total
from ..core.model import Model
from ..core.plan import Plan
from ..errors import InputError
from ..puzzle import per_puzzle
from .action import Move
from .lists import free_lists, plan_lists
from .puzzle import Sliding
from .settings import known_tile


def names(
    puzzle: Sliding, model: Model, length: Value, moved: Callable[[int], Value]
) -> dict[str, Any]:
    """The names for a plan that has this length and moves each tile this often."""
    # Variables even where the value is known: a constant index out of range would be bad input.
    variable = cache(lambda tile: model.variable_for(moved(tile)))

    def times_moved(tile: Any) -> Value:
        if isinstance(tile, Expr):
            raise InputError("moved() takes a tile's number, which cannot depend on the plan")
        return variable(known_tile(tile, puzzle.tiles))

    return {"length": model.variable_for(length), "moved": times_moved}


def plan_names(puzzle: Sliding, plan: Plan[Move], length: Value) -> dict[str, Any]:
    """The names over the declarative model's plan, which takes all of its horizon."""

    def moved(tile: int) -> Value:
        holds = [cell == puzzle.ranks[tile] for cell in plan.state]
        return plan.tally(
            {move: total(holds[origin] for origin, _ in move.slides) for move in plan.actions}
        )

    found = names(puzzle, plan.model, length, moved)
    if puzzle.lists_read:
        steps = range(plan.horizon)
        taken = [{move: plan.taken(step, move) for move in plan.actions} for step in steps]
        boards = [[plan.at(time, cell) for cell in plan.state] for time in range(len(steps) + 1)]
        found |= plan_lists(puzzle, plan.model, plan.actions, taken, boards)
    return found


def free_names(puzzle: Sliding, model: Model) -> dict[str, Any]:
    most = puzzle.settings.max_moves or 0
    found = names(puzzle, model, model.int_var(0, most), lambda tile: model.int_var(0, most))
    return found | (free_lists(puzzle, model) if puzzle.lists_read else {})


@per_puzzle
def watched_tiles(puzzle: Sliding) -> tuple[int, ...]:
    """The tiles whose moves the user's rules ask about."""
    scratch, asked = Model(), set[int]()
    free = free_names(puzzle, scratch)

    def moved(tile: Any) -> Value:
        count = free["moved"](tile)
        asked.add(known_tile(tile, puzzle.tiles))
        return count

    puzzle.declared.post(scratch, free | {"moved": moved})
    return tuple(sorted(asked))
