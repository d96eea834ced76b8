"""Turns what the user says about a solver into a search for its faults."""

from __future__ import annotations

import math
import os
import shlex
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ...generate.families import Scope, supplier_for
from ...models.errors import InputError, InputWarning, brief
from ...models.kind import kind_named
from ...models.problem import Task
from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ...models.schema import puzzle_from
from ...solvers.outside.adapter import Adapter
from ...solvers.outside.callers import caller_for
from ...solvers.outside.conventions import Conventions
from ...solvers.outside.dialects import dialect_for
from ...solvers.outside.learning import learn
from ...solvers.outside.supervisor import Limits
from ...solvers.protocol import Solver
from ...solvers.registry import get_solver, solver_names
from ...solvers.solving import attempt, checked_task, solver_label
from . import store
from .examiner import Examiner
from .hunt import Allowance, Hunt, Watcher
from .report import CheckReport

DEFAULT_BUDGET = 20.0
DEFAULT_MEMORY = 2048

_LOST = (
    "The solver got none of the easy puzzles right in any known convention, so it is held to the "
    "defaults. For other input or output, see --takes, --part and --call; if it is slow, --timeout."
)


def check(
    kind: str,
    solver: str | Sequence[str] | Callable[..., Any] | Solver[Any] | None = None,
    *,
    task: Task = "one",
    sizes: Iterable[int | str] | int | str = (),
    rules: Iterable[Any] = (),
    budget: float = DEFAULT_BUDGET,
    timeout: float | None = None,
    memory: int = DEFAULT_MEMORY,
    max_puzzles: int | None = None,
    first: bool = False,
    seed: int = 0,
    save: str | os.PathLike[str] | None = None,
    replay: str | os.PathLike[str] | None = None,
    call: str | None = None,
    imports: Sequence[str] = (),
    python: str | None = None,
    keep_alive: bool = False,
    watcher: Watcher | None = None,
    **conventions: Any,
) -> CheckReport:
    """Hunt for the smallest puzzles that a solver gets wrong.

    `solver` is a function, "file.py:function", "module:function", a command as a list of words, or
    a Kenzan solver. The other arguments, and the conventions, are the flags of `kenzan check`.
    """
    started, watcher = time.monotonic(), watcher or Watcher()
    kind_named(kind)
    _require_positive(budget=budget, timeout=timeout, memory=memory, max_puzzles=max_puzzles)
    allowance = Allowance(budget, timeout, max_puzzles, first, None if save is None else Path(save))
    listed = [sizes] if isinstance(sizes, int | str) else sizes
    rules = [rules] if isinstance(rules, str | dict) else rules
    scope = Scope(task, tuple(map(str, listed)), tuple(map(Rule.parse, rules)), seed=seed)
    replayed = list(store.load(Path(replay))) if replay else []
    example = replayed[0].puzzle if replayed else supplier_for(kind, scope).example
    if strays := {p.kind for each in replayed for p in (each.puzzle, *each.after)} - {kind}:
        raise InputError(f"{replay}: holds a {min(strays)} puzzle, not a {kind}")
    if cause := example.ill_posed(checked_task(example, task)):
        raise InputError(cause)
    how = {"call": call, "imports": [imports] if isinstance(imports, str) else imports}
    how |= {"python": python and os.fspath(python), "keep_alive": keep_alive}
    target, settled = _outside(solver, example, task)
    caller = caller_for(target, limits=Limits(memory << 20), **how)
    try:
        declared = Conventions.read(settled | conventions)
        adapter = learn(
            caller, example, task, declared, max(budget / 2, 2 * allowance.for_a_puzzle)
        )
        _require_task(adapter, example, declared, budget / 10)
        features = dialect_for(kind).features(adapter.conventions)
        supplier = supplier_for(kind, replace(scope, features=features))
        for puzzle in [each.puzzle for each in replayed] or [supplier.example]:
            if cause := adapter.refusal(puzzle):
                raise InputError(f"{caller.label} cannot be checked on this: {cause}")
        label = solver_label(solver) if settled else caller.label  # pyright: ignore[reportArgumentType]
        report = CheckReport(
            solver=label, kind=kind, task=task, seed=seed, conventions=adapter.conventions
        )
        report.notes += [] if adapter.is_understood else [*filter(None, (adapter.misread, _LOST))]
        watcher.began(report)
        examiner = Examiner(adapter, supplier, allowance.for_a_puzzle)
        command = partial(_replay_command, report, solver, how)
        hunt = Hunt(examiner, allowance, report, watcher, command, started)
        if replayed:
            hunt.replay(replayed)
        else:
            saved = list(_saved_findings(allowance.save, examiner, report))
            # The puzzles of a hunt are odd on purpose.
            with warnings.catch_warnings(action="ignore", category=InputWarning):
                hunt.run(saved)
        return report
    finally:
        caller.supervisor.close()


def _require_positive(**numbers: float | None) -> None:
    for name, number in numbers.items():
        if number is not None and not 0 < number < math.inf:
            raise InputError(f"{name} should be a number above 0, not {brief(number)}")


def _require_task(adapter: Adapter, example: Puzzle, declared: Conventions, seconds: float) -> None:
    """A solver that rightly answers another question is not at fault."""
    if adapter.is_understood or not adapter.misread or adapter.task in ("one", "best"):
        return
    single = learn(adapter.caller, example, "one", declared, max(seconds, 1))
    if single.is_understood and single.conventions.part is None:
        cause = f"gives one solution, which does not answer --task {adapter.task}"
        raise InputError(f"{adapter.caller.label} {cause}; try --task one or --task best")


def _outside(solver: Any, example: Puzzle, task: Task) -> tuple[Any, dict[str, str]]:
    """A Kenzan solver is checked like any function, and its conventions are known."""
    is_named = isinstance(solver, str) and solver.partition(",")[0] in solver_names()
    if not (is_named or isinstance(solver, Solver)):
        return solver, {}
    engine = get_solver(solver)
    if cause := engine.refusal(example, task):
        raise InputError(f"{solver_label(solver)} cannot be checked on this: {cause}")
    engine.prepare(example, task)  # here, so that each fork finds it compiled

    def answer(data: dict[str, Any]) -> dict[str, Any]:
        result = attempt(puzzle_from(data), engine, data["task"])
        if result.status == "error":
            raise RuntimeError(result.reason)
        return result.to_data()

    return answer, {"takes": "puzzle"}


def _saved_findings(
    folder: Path | None, examiner: Examiner, report: CheckReport
) -> Iterator[store.SavedFinding]:
    """Earlier findings, less those for other sizes, rules or conventions."""
    for file in sorted(folder.glob(f"{report.kind}-*.yaml")) if folder else ():
        try:
            for saved in store.load(file):
                puzzles = (saved.puzzle, *saved.after)
                if all(each.kind == report.kind and examiner.admits(each) for each in puzzles):
                    yield saved
        except InputError as error:
            report.notes.append(f"passed over a saved finding: {error}")


def _replay_command(report: CheckReport, solver: Any, how: dict[str, Any], file: Path) -> str:
    if callable(solver) or isinstance(solver, Solver):
        keys = {"task": report.task, **report.conventions.to_data(), "replay": str(file)}
        settings = ", ".join(f"{key}={value!r}" for key, value in keys.items())
        return f"check({report.kind!r}, {report.solver}, {settings})"
    words = ["kenzan", "check", report.kind, *([solver] if isinstance(solver, str) else [])]
    words += ["--python", how["python"]] if how["python"] else []
    words += [word for each in how["imports"] for word in ("--import", each)]
    words += ["--call", how["call"]] if how["call"] else []
    words += ["--keep-alive"] if how["keep_alive"] else []
    words += ["--task", report.task, *report.conventions.flags(), "--replay", str(file)]
    return shlex.join(
        words if isinstance(solver, str | None) else [*words, "--", *map(str, solver)]
    )
