"""Joins the schema, the model and the `verify` of `kind: plan`."""

from ..core.model import Model
from ..declared.model import add_variables
from ..kind import DECLARATIVE, Kind
from ..language.parse.definitions import Names
from . import stages, verify
from .model import system_of
from .puzzle import MAX_MOVES, PlanPuzzle


def _check(puzzle: PlanPuzzle) -> None:
    """Working out the start and the actions finds whatever is wrong with them."""
    verify.start(puzzle)
    verify.ground_actions(puzzle)
    system_of(puzzle)


def _free_names(puzzle: PlanPuzzle, m: Model) -> Names:
    variables = {name: each.variable for name, each in puzzle.state.items()}
    state = add_variables(m, variables, puzzle.givens, puzzle.declared.definitions)
    return puzzle.with_length(state, m.int_var(0, puzzle.max_moves or 0))


KIND = Kind(
    puzzle=PlanPuzzle,
    rules=lambda: {MAX_MOVES.name: MAX_MOVES},
    check=_check,
    encodings={DECLARATIVE: stages.drafts},
    free_names=_free_names,
    verify=verify.violation,
    values=verify.values,
    cost=verify.cost,
    parts="kenzan.{layer}.plan",
)
