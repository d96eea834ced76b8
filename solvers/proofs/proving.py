"""Answers a task, and then writes and checks a proof of what the answer rules out."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

from ...models.core.model import Model
from ...models.errors import InputError
from ...models.problem import Problem, Task
from ...models.verification import as_problem
from ..registry import SolverSpec
from ..result import Result
from ..solving import solve


def prove(
    puzzle: Problem | Model,
    folder: str | os.PathLike[str],
    solver: SolverSpec = "auto",
    task: Task | None = None,
    *,
    timeout: float | None = None,
    seed: int = 0,
) -> Result:
    """As `solve`, with a proof in `folder`. The result's `proof` says how far that got.

    Any solver may give the answer, since the proof is made afresh. `timeout` is for each in turn.
    """
    require_prover()
    from .folder import proved

    problem = as_problem(puzzle)
    answer = solve(problem, solver, task, timeout=timeout, seed=seed)
    if not answer.complete:
        return replace(answer, proof="unfinished")._about(problem)
    return proved(problem, answer, Path(folder), timeout, seed)._about(problem)


def require_prover() -> None:
    from ..general.sat.solver import absence

    if reason := absence():
        raise InputError(f"no proof can be written, since {reason}")
