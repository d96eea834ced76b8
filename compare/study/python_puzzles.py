"""Puzzles and models that the user's own Python function makes."""

from __future__ import annotations

import inspect
import random
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from ...models.core.model import Model
from ...models.errors import InputError, brief
from ...models.problem import Cost, Solution, Task, solution_key
from ...models.puzzle import Puzzle
from ...models.schema import puzzle_from
from ...solvers.user_code import file_of, load_reference, user_errors
from .programs import source_hash


class PythonModel(Puzzle):
    """Stands for a `Model` in the results file: the function that builds it, and its arguments.

    Reading results never runs that function. Each solution was verified where it was found, so a
    report takes its cost from the run that found it, through `costs`.
    """

    kind: Literal["python_model"] = "python_model"  # pyright: ignore[reportIncompatibleVariableOverride]
    function: str
    arguments: dict[str, Any]
    seed: str
    source: str
    aim: Literal["minimize", "maximize"] | None = None
    costs: dict[str, Any] = Field(default_factory=dict, exclude=True)

    @property
    def kind_name(self) -> str:
        return self.function.rpartition(":")[2]

    @property
    def default_task(self) -> Task:
        return "best" if self.aim else "one"

    @property
    def maximizes(self) -> bool:
        return self.aim == "maximize"

    @property
    def has_two_sides(self) -> bool:
        return False

    def summary(self) -> str:
        return self.function

    def with_rules(self, *rules: Any) -> PythonModel:
        if rules:
            raise InputError("a Model takes no rules or variants; give its function a parameter")
        return self

    def violation(self, solution: Solution) -> str | None:
        return None

    def cost(self, solution: Solution) -> Cost | None:
        return self.costs.get(solution_key(solution))

    def build(self, folder: Path) -> Model:
        if source_hash(file_of(self.function, folder), folder) != self.source:
            raise InputError(f"{self.function} is not the one that this command started with")
        return call(self.function, folder, self.arguments, self.seed)


def stored_puzzle(data: Mapping[str, Any], costs: Mapping[str, Any] | None = None) -> Puzzle:
    """The puzzle that a results file holds. `costs` are those of a Python model's solutions."""
    if data["kind"] == PythonModel.model_fields["kind"].default:
        return PythonModel.from_data({**data, "costs": costs or {}})
    return puzzle_from(data)


def is_random(reference: str, folder: Path) -> bool:
    """Whether the function asks for a source of random numbers, as its parameter `rng`."""
    function = load_reference(reference, folder)
    if not callable(function):
        raise InputError(f"{reference} is not a function")
    return "rng" in inspect.signature(function).parameters


def call(reference: str, folder: Path, arguments: Mapping[str, Any], seed: str = "") -> Any:
    chance = {"rng": random.Random(seed)} if is_random(reference, folder) else {}
    with user_errors(file_of(reference, folder)):
        return load_reference(reference, folder)(**arguments, **chance)


def made_by(reference: str, folder: Path, arguments: dict[str, Any], seed: str) -> Puzzle:
    """The puzzle that the function returns, as a `Puzzle`, as a file's keys or as a `Model`."""
    match made := call(reference, folder, arguments, seed):
        case Puzzle() if made.has_two_sides:
            return made
        case Mapping():
            return puzzle_from(made, folder)
        case Model():
            objective = made.freeze().objective
            aim = objective and ("maximize" if objective.maximize else "minimize")
            source = source_hash(file_of(reference, folder), folder)
            return PythonModel(
                function=reference, arguments=arguments, seed=seed, source=source, aim=aim
            )
    wanted = "a Model, a puzzle's keys, or a puzzle whose rules are not Python functions"
    raise InputError(f"{reference} should return {wanted}, not {brief(made)}")
