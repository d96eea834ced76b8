"""The user's function or program, as a solver like any other."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

from ...models.errors import InputError
from ...models.kind import part
from ...models.problem import Problem, Task, Unfinished
from ...models.puzzle import Puzzle
from ..general.cpsat import CpSat
from ..protocol import Solver
from ..run import Run
from ..voice import Voice
from .adapter import Adapter
from .callers import FUNCTION_SPEC, caller_for
from .claims import whole_answer
from .conventions import Conventions
from .dialects import dialect_for, kind_refusal
from .learning import learn
from .parts import part_of
from .supervisor import Limits

_SECONDS_TO_LEARN = 30
_SECONDS_FOR_A_FORK = 3
# The questions whose answers settle each task, or else come nearest to it.
_QUESTIONS: dict[Task, tuple[Task, ...]] = {
    "one": ("one", "all"),
    "best": ("best", "all"),
    "unique": ("unique", "one"),
    "count": ("count", "one"),
    "all": ("all", "one"),
}


class WrongAnswer(Exception):
    """The solver crashed, or said something that is no solution in any reading."""


class OutsideSolver(Solver[Any]):
    """A function, `file.py:function`, `module:function`, or a command as a list of words.

    It is trusted to know the puzzle's rules. Conventions that are not given, under the names of the
    flags of `kenzan check`, are worked out in `prepare`. A copy starts its own processes.
    """

    rules = None
    relies_on = frozenset()

    def __init__(
        self,
        solver: str | Sequence[str] | Callable[..., Any] | None = None,
        *,
        name: str | None = None,
        call: str | None = None,
        imports: Sequence[str] = (),
        python: str | None = None,
        keep_alive: bool = False,
        limits: Limits | None = None,
        **conventions: Any,
    ) -> None:
        how = {"call": call, "imports": imports, "python": python, "keep_alive": keep_alive}
        self._copy = partial(type(self), solver, name=name, limits=limits, **how, **conventions)
        self._caller = caller_for(solver, limits=limits, **how)
        declared = Conventions.read(conventions)
        self._declared = replace(declared, returns=declared.returns or "solution")
        self._adapters: dict[tuple[str, str], Adapter] = {}
        self.name = name or self._caller.label

    def __reduce__(self) -> tuple[Any, ...]:
        return self._copy, ()

    @property
    def is_running(self) -> bool:
        return self._caller.supervisor.is_running

    def close(self) -> None:
        self._caller.supervisor.close()

    def voice(self) -> Voice:
        return self._caller.voice()

    def refusal(self, puzzle: Problem, task: Task) -> str | None:
        if not isinstance(puzzle, Puzzle) or not part(puzzle.kind, "solvers", "dialect"):
            return kind_refusal()
        if puzzle.extensions:
            return f"it is not told the key {puzzle.extensions[0]!r}"
        if self._declared.returns != "solution":
            return "it shows no solution that could be verified; `kenzan check` can test it"
        return self._adapter(puzzle, task).refusal(puzzle)

    def prepare(self, puzzle: Puzzle, task: Task) -> None:
        self._adapter(puzzle, task)
        self._caller.start()

    def warm_up(self, like: Puzzle, task: Task) -> None:
        """Put an easy puzzle to a new process, so that no real one pays for its compiling."""
        adapter = self._adapter(like, task)
        if self._caller.keeps_state and adapter.warm_up:
            probes = dialect_for(like.kind).probes(like, adapter.conventions)
            for probe in [probe for probe in probes if probe.is_solvable][:1]:
                adapter.ask(probe.puzzle, 1 + 2 * adapter.warm_up)

    def solve(self, puzzle: Puzzle, run: Run) -> None:
        adapter = self._adapter(puzzle, run.task)
        claim = adapter.ask(puzzle, run.seconds_left, run.tick)
        run.stats |= claim.stats | claim.reply.stats
        if claim.trouble not in (None, "limit"):
            raise WrongAnswer(claim.detail)
        if claim.returns == "several" and run.task != "unique":
            raise Unfinished("the solver says only that there are several solutions")
        solutions = claim.solutions
        if wrong := [each for each in solutions if run.task != "all" and puzzle.violation(each)]:
            if run.task == "count":
                raise WrongAnswer(puzzle.violation(wrong[0]))
            solutions = wrong[:1]
        elif run.task == "best":
            solutions = sorted(solutions, key=lambda s: puzzle.cost(s) or 0)
            solutions = solutions[-1:] if puzzle.maximizes else solutions[:1]
        run.take(solutions)
        if not solutions:
            run.counted(min(claim.count, 2) if run.task == "unique" else claim.count)
        if claim.trouble and not (solutions and run.task == "one"):
            run.tick()
            raise Unfinished(f"the solver {claim.detail}")
        if solutions and adapter.task == "one" != run.task:
            raise Unfinished("the solver gives one solution, and cannot say if there are more")

    def _adapter(self, puzzle: Puzzle, task: Task) -> Adapter:
        # A solver that is lost on one size may yet show its conventions on another.
        general, special = (puzzle.kind, task), (puzzle.summary().partition(",")[0], task)
        if known := self._adapters.get(general) or self._adapters.get(special):
            return known
        adapters, may_stop_at_one = [], cache(partial(_may_stop_at_one, like=puzzle))
        for question in _QUESTIONS[task]:
            adapter = learn(self._caller, puzzle, question, self._declared, _SECONDS_TO_LEARN)
            is_plain = adapter.is_understood and adapter.conventions.part == self._declared.part
            if is_plain and not may_stop_at_one(adapter):
                return self._adapters.setdefault(general, adapter)
            adapters.append(adapter)
        if not (understood := [adapter for adapter in adapters if adapter.is_understood]):
            return self._adapters.setdefault(special, adapters[0])
        best = min(understood, key=may_stop_at_one)
        return self._adapters.setdefault(general, best)


def _may_stop_at_one(adapter: Adapter, like: Puzzle) -> bool:
    """Whether it gives one solution as text, or a 1 for success, where there are several.

    On a puzzle with one solution, that cannot be told from listing or counting them all.
    """
    if adapter.task in ("one", "best"):
        return False
    fork = dialect_for(like.kind).fork(like, adapter.conventions)
    claim = adapter.ask(fork, _SECONDS_FOR_A_FORK + 2 * adapter.warm_up)
    adapter.caller.supervisor.stop()
    answer = part_of(whole_answer(claim.reply, adapter.conventions), adapter.conventions.part)
    if claim.count != 1 or isinstance(answer, list | dict):
        return False
    reference, run = CpSat(), Run(fork, "unique", _SECONDS_FOR_A_FORK)
    with run.off_the_clock():
        reference.prepare(fork, "unique")
    with suppress(Unfinished):
        reference.solve(fork, run)
    return run.count == 2


def from_spec(spec: str) -> OutsideSolver:
    """The solver that `-s` names as `run=COMMAND` or `file.py:function[,key=value...]`."""
    try:
        if spec.startswith("run="):
            return OutsideSolver(shlex.split(spec.removeprefix("run=")), name=spec)
        function, *settings = (each.strip() for each in spec.split(","))
        if not FUNCTION_SPEC.fullmatch(function):
            raise InputError("expected file.py:function, module:function or run=COMMAND")
        options = {key: value for key, _, value in (each.partition("=") for each in settings)}
        python = options.pop("python", None)
        conventions = Conventions.read({k.replace("-", "_"): v for k, v in options.items()})
        return OutsideSolver(function, name=spec, python=python, **conventions.to_data())
    except ValueError as error:
        raise InputError(f"solver {spec!r}: {error}") from None
