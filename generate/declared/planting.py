"""Draws a random solution together with clues that suit it, from a kind's rules alone.

The rules are translated with a variable for each clue, and CP-SAT gets as near as it quickly can to
a random target. That serves kinds such as Nurikabe too, whose blank grid has no solution.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from ...models.core.arrays import value_of
from ...models.core.expressions import Value, total
from ...models.core.model import Model
from ...models.declared.clues import Clue, places, values_with
from ...models.declared.model import add_variables
from ...models.declared.parameters import entries, limits
from ...models.declared.puzzle import CustomPuzzle
from ...models.errors import InputError
from ...models.kind import frozen
from ...models.language.translate.values import pick
from ...models.problem import Unfinished
from ...solvers.general.cpsat import CpSat
from ...solvers.run import Run

_LARGEST_OPEN_CLUE = 9  # above `min`, where a parameter has no `max`
_MOST_VALUES = 100
_LARGEST_TARGET = 5  # above `min`; in Fillomino, larger regions would swallow the grid
# CP-SAT's own measure of work, which unlike the clock is the same in every run.
_WORK_FOR_EACH_PLACE = 0.01


@dataclass(frozen=True)
class Planted:
    """Clues, and values of all the variables that keep the rules under them."""

    clues: list[Clue]
    values: dict[str, Any]


def candidate_values(template: CustomPuzzle, name: str) -> list[Any]:
    """The values that the generator tries for an entry of this parameter."""
    parameter = template.parameters[name]
    if parameter.choices and not parameter.has_range:
        return list(parameter.choices)
    low, high = limits(name, parameter, template.givens)
    low = min(0, high or 0) if low is None else low
    high = low + _LARGEST_OPEN_CLUE - 1 if high is None else min(high, low + _MOST_VALUES)
    return [*range(low, high + 1), *parameter.choices]


def planted(template: CustomPuzzle, rng: Random, run: Run) -> Planted | None:
    """None means that this attempt found nothing. Raises `Unfinished` if no attempt can."""
    open_places = [each for each in places(template) if each.may_be_blank and each.value is None]
    try:
        m, arrays, choices = _model(template, open_places)
    except InputError:  # some rule needs its clues to be constants
        m, arrays, choices = _model(template, [])
    hits: list[Value] = [choice != 0 for choice in choices.values() if rng.random() < 0.5]
    for _, v in entries(tuple(arrays[name] for name in template.answer)):
        hits.append(v == rng.randint(v.low, min(v.high, v.low + _LARGEST_TARGET)))
    m.maximize(total(hits))
    work = _WORK_FOR_EACH_PLACE * max(len(open_places), 10) * (1 + rng.expovariate(1))
    solver, best = CpSat(parameters={"max_deterministic_time": work}), None
    try:
        for assignment in solver.improvements(m.freeze(), run):
            best = assignment
    except Unfinished:
        run.tick()
        if best is None:
            return None
    if best is None:
        raise Unfinished("no clues give this kind a solution at this size")
    clues = [
        replace(place, value=candidate_values(template, place.parameter)[number - 1])
        for place, choice in choices.items()
        if (number := value_of(choice, best))
    ]
    return Planted(clues, {name: frozen(value_of(each, best)) for name, each in arrays.items()})


def _model(
    template: CustomPuzzle, free: list[Clue]
) -> tuple[Model, dict[str, Any], dict[Clue, Value]]:
    """The model, its arrays, and for each free place the number of its value; 0 is a blank."""
    m, declared = Model(), template.declared
    arrays = add_variables(m, template.variables, template.givens, declared.definitions)
    choices: dict[Clue, Value] = {}
    unknowns: list[Clue] = []
    for place in free:
        options = [None, *candidate_values(template, place.parameter)]
        choices[place] = m.int_var(0, len(options) - 1)
        unknowns.append(replace(place, value=pick(options, choices[place])))
    declared.post(m, values_with(template.givens, unknowns) | arrays)
    return m, arrays, choices
