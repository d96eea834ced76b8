"""What an entrant is given to solve: the puzzle, or its own encoding of the same parameters.

Its answers are judged against the study's puzzle either way, so a wrong encoding shows.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...data import kinds as bundled_kinds
from ...models.core.model import Model
from ...models.declared.declaration import Declaration, load_kind
from ...models.declared.parameterised import Parameterised
from ...models.errors import InputError, brief
from ...models.kind import Draft
from ...models.problem import Cost, Problem, Solution, Stage, Task
from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ...models.verification import as_problem
from ...solvers.user_code import is_reference
from .python_puzzles import PythonModel, call


class Unsuited(Exception):
    """The entrant is not for this puzzle."""


def as_given_to(entry: Mapping[str, Any], puzzle: Puzzle, folder: Path) -> Problem:
    kinds = {Path(each).stem: each for each in entry.get("kinds", ())}
    own_kind = getattr(puzzle, "kind_name", puzzle.kind)
    if kinds and kinds.keys().isdisjoint({own_kind, puzzle.kind}):
        raise Unsuited(f"the study limits it to {', '.join(kinds)}")
    if (model := entry.get("model")) is None:
        return as_problem(puzzle.build(folder)) if isinstance(puzzle, PythonModel) else puzzle
    if not isinstance(puzzle, Parameterised) or not puzzle.genre:
        raise Unsuited(f"{model} encodes puzzles of a declared kind only")
    places = (folder, (folder / model).parent)
    own = _own_keys(puzzle, _kind(kinds.get(puzzle.genre, puzzle.genre), places))
    if is_reference(model):
        return _PythonEncoding(puzzle, puzzle.replace(rules=own["rules"]), model, folder)
    encoding = load_kind(model, folder)
    if encoding.parameters.keys() != puzzle.parameters.keys():
        raise Unsuited(f"{model} does not have the parameters of {puzzle.genre}")
    return encoding.puzzle(own | puzzle.parameter_values)


def _kind(name: str, folders: Sequence[Path]) -> Declaration:
    """The kind that is encoded. A stored puzzle knows only its name, so its file is sought."""
    if name in bundled_kinds():
        return load_kind(name)
    for path in (folder / file for file in (name, f"{name}.yaml") for folder in folders):
        if path.is_file():
            return load_kind(path)
    raise Unsuited(f"{name}.yaml is not beside the study or the model; give its path in 'kinds'")


def _own_keys(puzzle: Parameterised, declaration: Declaration) -> dict[str, Any]:
    """The rules that the puzzle adds to its kind's, which an encoding must take over."""
    own: dict[str, Any] = {"rules": list(puzzle.rules[len(declaration.keys.get("rules") or ()) :])}
    for key in ("define", "data"):
        declared = declaration.keys.get(key) or {}
        if added := {k: v for k, v in getattr(puzzle, key).items() if k not in declared}:
            own[key] = added
    if declaration.puzzle(own | puzzle.parameter_values).fingerprint() != puzzle.fingerprint():
        raise Unsuited(f"the puzzle changes more than the rules of its kind, {declaration.name}")
    return own


@dataclass(frozen=True, eq=False)
class _PythonEncoding(Problem):
    """A declared puzzle, with a model that the user's function builds from its parameters."""

    puzzle: Parameterised
    with_own_rules: Parameterised
    function: str
    folder: Path

    @property
    def kind(self) -> str:
        return "model"

    @property
    def name(self) -> str | None:
        return self.puzzle.name

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.puzzle.rules

    @property
    def default_task(self) -> Task:
        return self.puzzle.default_task

    @property
    def maximizes(self) -> bool:
        return self.puzzle.maximizes

    def stages(self, task: Task, encoding: str) -> Iterator[Stage]:
        model = call(self.function, self.folder, self.puzzle.parameter_values)
        if not isinstance(model, Model):
            raise InputError(f"{self.function} should return a Model, not {brief(model)}")
        draft = Draft.of(model)
        if self.with_own_rules.rules:
            self.with_own_rules.declared.post(model, {**self.puzzle.givens, **model.named})
        yield Stage(model.freeze(), draft.decode)

    def violation(self, solution: Solution) -> str | None:
        return self.puzzle.violation(solution)

    def cost(self, solution: Solution) -> Cost | None:
        return self.puzzle.cost(solution)
