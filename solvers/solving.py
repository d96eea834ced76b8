"""Runs one solver on one puzzle."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..models.core.model import Model
from ..models.errors import InputError, unknown
from ..models.problem import TASKS, Cost, Problem, Task, Unfinished
from ..models.verification import as_problem, verify
from .expecting import contradiction
from .registry import SolverSpec, get_solver
from .result import Result
from .run import Run
from .verifier import Verifier


def solve(
    puzzle: Problem | Model,
    solver: SolverSpec = "auto",
    task: Task | None = None,
    *,
    timeout: float | None = None,
    seed: int = 0,
) -> Result:
    """Answer a task. Every solution is verified, and a wrong one makes the result an `error`."""
    problem = as_problem(puzzle)
    verifier = Verifier(problem)
    claimed = attempt(problem, solver, task, timeout=timeout, seed=seed, verifier=verifier)
    started = time.perf_counter()
    result = _verified(claimed, verifier)
    seconds = result.seconds + (time.perf_counter() - started if result.task == "all" else 0)
    unexpected = contradiction(problem, result)
    return replace(result, seconds=seconds, unexpected=unexpected)._about(problem)


def _verified(result: Result, verifier: Verifier) -> Result:
    """The result if its solutions keep the rules, and otherwise an error that says why not."""
    if reason := next(_faults(result, verifier), None):
        nothing = {"complete": False, "count": None, "cost": None, "bound": None, "solutions": []}
        return replace(result, status="error", reason=reason, **nothing)
    return result


def _faults(result: Result, verifier: Verifier) -> Iterator[str]:
    solutions = result.solutions
    keys = dict.fromkeys(map(verifier.add, solutions))
    for key in keys:
        if not verifier[key]:
            yield f"the solver's answer breaks a rule: {verifier[key].reason}"
    if len(keys) < len(solutions):
        yield "the solver gives the same solution more than once"
    if (result.count or 0) < 0:
        yield f"the solver counts {result.count:,} solutions"
    must_show = result.status == "solved" and result.task not in ("count", "unique")
    if must_show and len(solutions) < (result.count or 1):
        yield "the solver claims solutions that it does not show"


def attempt(
    puzzle: Problem,
    solver: SolverSpec,
    task: Task | None = None,
    *,
    timeout: float | None = None,
    seed: int = 0,
    verifier: Verifier | None = None,
) -> Result:
    """What the solver claims, right or wrong. A crash becomes a result too.

    Under a time limit, a listing goes through the `verifier` as it grows, on the solver's clock.
    """
    task = checked_task(puzzle, task)
    if timeout is not None and not timeout >= 0:
        raise InputError(f"a time limit is a number of seconds from 0 up, not {timeout}")
    result = partial(Result, name=puzzle.name, solver=solver_label(solver), task=task)
    run = Run(puzzle, task, timeout, seed, None if timeout is None else verifier)
    reason = None
    try:
        with run.off_the_clock():
            engine = get_solver(solver)
            if refusal := puzzle.ill_posed(task) or engine.refusal(puzzle, task):
                return result(status="unsupported", reason=refusal)
            engine.prepare(puzzle, task)
        if engine.solve(puzzle, run) is not None:
            raise TypeError(
                "solve() must pass its answers to run.found(), not return or yield them"
            )
        if run.was_timed_out and run.wanted > 0:
            run.tick()  # the solver caught the stop, so its return settles nothing
    except Unfinished as stop:
        reason = str(stop) or "the solver gave up"
    except MemoryError:
        reason = "the search ran out of memory"
    except InputError:
        raise
    except (Exception, SystemExit) as crash:
        reason = f"{type(crash).__name__}: {crash}"
        return result(status="error", reason=reason, seconds=run.seconds, stats=run.stats)
    seconds = run.seconds
    return result(
        status="solved" if run.count else "unknown" if reason else "unsolvable",
        complete=reason is None,
        count=None if task in ("one", "best") else run.count,
        cost=_first_cost(run, verifier) if run.solutions else None,
        bound=run.bound if reason and task == "best" else None,
        solutions=run.solutions,
        reason=reason,
        seconds=seconds,
        stats=run.stats,
    )


def _first_cost(run: Run, verifier: Verifier | None) -> Cost | None:
    """The verifier spares a second check. But an optimum's cost may rest on its own witness."""
    if verifier is None or run.task == "best":
        return verify(run.puzzle, run.solutions[0]).cost
    return verifier[verifier.add(run.solutions[0])].cost


def checked_task(puzzle: Problem, task: Task | None) -> Task:
    if task is not None and task not in TASKS:
        raise InputError(unknown("task", task, TASKS))
    return task or puzzle.default_task


def solver_label(solver: SolverSpec) -> str:
    """What results call the solver: what the user wrote, or else its `name` or its class's."""
    if isinstance(solver, str):
        return solver
    return getattr(solver, "name", None) or getattr(solver, "__name__", type(solver).__name__)
