"""Turns what the user says about a solver into a search for its faults."""

from __future__ import annotations

import glob
import math
import os
import shlex
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from ...generate.families import Scope, Supplier, supplier_for
from ...models.errors import InputError, InputWarning, brief
from ...models.problem import Task
from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ...models.schema import puzzle_from
from ...solvers.outside.adapter import Adapter
from ...solvers.outside.callers import caller_for
from ...solvers.outside.child import UnusableSolver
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
from .store import kind_name

DEFAULT_BUDGET = 20.0
DEFAULT_MEMORY = 2048

_LEAST_SECONDS_TO_LEARN = 4


def check(
    kind: str,
    solver: str | Sequence[str] | Callable[..., Any] | Solver[Any] | None = None,
    *,
    task: Task | None = None,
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
    checker = Checker.of(
        kind,
        task=task,
        sizes=sizes,
        rules=rules,
        allowance=Allowance(budget, timeout, max_puzzles, first, Path(save) if save else None),
        memory=memory,
        seed=seed,
        conventions=conventions,
    )
    how = {"call": call, "imports": [imports] if isinstance(imports, str) else imports}
    how |= {"python": python and os.fspath(python), "keep_alive": keep_alive}
    return replace(checker, how=how, replay=replay, watcher=watcher or Watcher()).check(solver)


@dataclass(frozen=True)
class Checker:
    """All that a check needs but the solver."""

    kind: str  # as the user wrote it
    scope: Scope
    allowance: Allowance
    memory: int
    how: Mapping[str, Any] = field(default_factory=dict)
    replay: str | os.PathLike[str] | None = None
    watcher: Watcher = field(default_factory=Watcher)

    @classmethod
    def of(
        cls,
        kind: str,
        *,
        task: Task | None,
        sizes: Iterable[int | str] | int | str,
        rules: Iterable[Any],
        allowance: Allowance,
        memory: int,
        seed: int,
        conventions: dict[str, Any],
    ) -> Checker:
        limits = {name: getattr(allowance, name) for name in ("budget", "timeout", "max_puzzles")}
        _require_positive(memory=memory, **limits)
        listed = tuple(map(str, [sizes] if isinstance(sizes, int | str) else sizes))
        parsed = tuple(map(Rule.parse, [rules] if isinstance(rules, str | dict) else rules))
        scope = Scope("one", listed, parsed, seed=seed, conventions=Conventions.read(conventions))
        supplier = supplier_for(kind := os.fspath(kind), scope)
        task = checked_task(supplier.example, task or supplier.usual_task)
        if scope.conventions.returns not in (None, "solution") and task not in ("one", "best"):
            raise InputError(f"--returns {scope.conventions.returns} does not answer --task {task}")
        return cls(kind, replace(scope, task=task), allowance, memory)

    def check(self, solver: Any) -> CheckReport:
        replayed = list(store.load(Path(self.replay))) if self.replay else []
        with self._hunt(solver, replayed, None) as (hunt, examiner, report):
            if report.misreading:
                report.reason = "Kenzan could not learn how to talk to it"
            elif replayed:
                hunt.replay(replayed)
            else:
                hunt.run(list(_saved_findings(self.allowance.save, examiner, report)))
        return report

    def retry(self, solver: Any, report: CheckReport, puzzles: Sequence[Puzzle]) -> None:
        """Put more puzzles to a solver that has been checked, and bring its report up to date."""
        scope = replace(self.scope, task=report.task, conventions=report.conventions)
        with replace(self, scope=scope)._hunt(solver, [], report) as (hunt, examiner, _):
            if examiner.adapter.is_understood:
                hunt.add(puzzles)

    @contextmanager
    def _hunt(
        self, solver: Any, replayed: list[store.SavedFinding], report: CheckReport | None
    ) -> Iterator[tuple[Hunt, Examiner, CheckReport]]:
        started, allowance, task = time.monotonic(), self.allowance, self.scope.task
        example = self._example(replayed)
        target, settled = _outside(solver, example, task)
        caller = caller_for(target, limits=Limits(self.memory << 20), **self.how)
        declared = Conventions.read(settled | self.scope.conventions.to_data())
        seconds = max(allowance.budget / 2, 2 * allowance.for_a_puzzle, _LEAST_SECONDS_TO_LEARN)
        # The puzzles of a hunt are odd on purpose.
        with caller.supervisor, warnings.catch_warnings(action="ignore", category=InputWarning):
            adapter = learn(
                caller, example, task, declared, seconds, max(allowance.for_a_puzzle, 1)
            )
            _require_task(adapter, example, declared, seconds)
            supplier = self._supplier(adapter, example.kind, [each.puzzle for each in replayed])
            if report is None:
                report = CheckReport(
                    solver=solver_label(solver) if settled else caller.label,
                    kind=self.kind,
                    task=adapter.task,
                    seed=self.scope.seed,
                    conventions=adapter.conventions,
                    misreading=adapter.misreading,
                    seconds=time.monotonic() - started,
                )
                self.watcher.began(report)
            examiner = Examiner(adapter, supplier, max(allowance.for_a_puzzle, 1))
            command = partial(_replay_command, report, solver, self.how)
            yield Hunt(examiner, allowance, report, self.watcher, command), examiner, report

    def _example(self, replayed: list[store.SavedFinding]) -> Puzzle:
        usual = supplier_for(self.kind, self.scope).example
        puzzles = [puzzle for each in replayed for puzzle in (each.puzzle, *each.after)]
        if strays := set(map(kind_name, puzzles)) - {kind_name(usual)}:
            raise InputError(f"{self.replay}: holds a {min(strays)} puzzle, not a {self.kind}")
        example = puzzles[0] if puzzles else usual
        if cause := example.ill_posed(self.scope.task):
            raise InputError(cause)
        return example

    def _supplier(self, adapter: Adapter, base: str, replayed: list[Puzzle]) -> Supplier[Any]:
        conventions = adapter.conventions
        features = dialect_for(base).features(conventions)
        scope = replace(self.scope, task=adapter.task, features=features, conventions=conventions)
        supplier = supplier_for(self.kind, scope)
        causes = map(adapter.refusal, replayed or [supplier.example])
        is_sure = adapter.is_understood or self.scope.conventions.takes
        if is_sure and (cause := next(filter(None, causes), supplier.untold())):
            raise UnusableSolver(f"{adapter.caller.label} cannot be checked on this: {cause}")
        return supplier


def _require_positive(**numbers: float | None) -> None:
    for name, number in numbers.items():
        if number is not None and not 0 < number < math.inf:
            raise InputError(f"{name} should be a number above 0, not {brief(number)}")


def _require_task(adapter: Adapter, example: Puzzle, declared: Conventions, seconds: float) -> None:
    """A solver that rightly answers another question is not at fault."""
    if adapter.is_understood or adapter.task in ("one", "best"):
        return
    single = learn(adapter.caller, example, "one", replace(declared, returns="solution"), seconds)
    if single.is_understood and single.conventions.part is None:
        cause = f"gives one solution, which does not answer --task {adapter.task}"
        raise UnusableSolver(f"{adapter.caller.label} {cause}; try --task one or --task best")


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
    name = kind_name(examiner.supplier.example)
    for file in sorted(folder.glob(f"{glob.escape(name)}-*.yaml")) if folder else ():
        try:
            for saved in store.load(file):
                puzzles = (saved.puzzle, *saved.after)
                if all(kind_name(each) == name and examiner.admits(each) for each in puzzles):
                    yield saved
        except InputError as error:
            report.notes.append(f"passed over a saved finding: {error}")


def _replay_command(report: CheckReport, solver: Any, how: Mapping[str, Any], file: Path) -> str:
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
