"""Registers the sliding puzzle as a kind."""

from ..errors import InputError
from ..kind import DECLARATIVE, Kind
from ..problem import Task
from . import stages, verify
from .names import free_names
from .puzzle import MEASURES, Sliding
from .rules import BUILT_IN, in_force


def _check(puzzle: Sliding) -> None:
    if puzzle.settings.max_moves is not None:
        return
    if any(rule.function for rule in puzzle.rules):
        raise InputError("a rule written in Python needs max_moves too", ("rules",))
    for name in MEASURES:
        if puzzle.declared.mentions(name):
            raise InputError(f"a rule that uses {name} needs max_moves too", ("rules",))


def _ill_posed(puzzle: Sliding, task: Task) -> str | None:
    return next(filter(None, (rule.ill_posed(puzzle, task) for rule in in_force(puzzle))), None)


KIND = Kind(
    puzzle=Sliding,
    rules=lambda: BUILT_IN,
    check=_check,
    ill_posed=_ill_posed,
    encodings={
        "tuned": stages.tuned,
        DECLARATIVE: stages.declarative,
        "textbook": stages.declarative,  # its released name
    },
    free_names=free_names,
    verify=verify.verify,
    values=verify.values,
    cost=verify.cost,
    parts="kenzan.{layer}.sliding",
)
