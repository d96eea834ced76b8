"""The supervised process that makes one solver's runs.

It reads JSON lines: the entrant, then a job for each run. It answers with `{"left": seconds}`
whenever the clock starts, `{"left": null}` whenever it stops, and `{"result", ...}` at the end.
"""

from __future__ import annotations

import gc
import json
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...models.errors import InputError
from ...models.problem import Problem, Task
from ...models.puzzle import Puzzle
from ...models.verification import verify
from ...solvers.general.driver import GeneralSolver
from ...solvers.outside.solver import OutsideSolver
from ...solvers.result import Result
from ...solvers.solving import attempt
from .encodings import Unsuited, as_given_to
from .entrants import Entrant
from .metering import Measurements, MeteredSolver, Tell
from .python_puzzles import PythonModel, stored_puzzle

_WARM_UP_SECONDS = 0.25


class _Runner:
    def __init__(self, entrant: Entrant, tell: Tell) -> None:
        self._entrant, self._tell, self._solver = entrant, tell, entrant.solver()
        self._warm: set[tuple[str, Task]] = set()

    def run(self, data: str, task: Task, seed: int) -> None:
        try:
            puzzle, given = self._read(data)
        except Unsuited as why:
            result = Result(name=None, solver="", task=task, status="unsupported", reason=str(why))
            self._tell({"result": result.to_data()})
            return
        if isinstance(self._solver, OutsideSolver):
            self._run_outside(self._solver, puzzle, task, seed)
        elif type(self._solver).__module__.startswith("kenzan."):
            if self._is_cold(puzzle, task):
                seconds = min(self._entrant.timeout, _WARM_UP_SECONDS)
                brief = MeteredSolver(self._solver, seconds, None, self._tell)
                attempt(self._read(data)[1], brief, task, seed=seed)
                gc.freeze()  # which makes collecting between runs quick
            self._measure(puzzle, given, task, seed)
        else:
            # The user's class may remember its answers, so it never solves in this process.
            self._prepare(*self._read(data), task)
            _in_a_fork(lambda: self._measure(puzzle, given, task, seed))

    def _read(self, data: str) -> tuple[Problem, Problem]:
        """The puzzle, and what the solver is given for it. Neither has anything cached yet."""
        puzzle, folder = stored_puzzle(json.loads(data)), Path(self._entrant.folder)
        given = as_given_to(self._entrant.entry, puzzle, folder)
        return given if isinstance(puzzle, PythonModel) else puzzle, given

    def _is_cold(self, puzzle: Problem, task: Task) -> bool:
        key = (getattr(puzzle, "kind_name", puzzle.kind), task)
        was_warm = key in self._warm
        self._warm.add(key)
        return not was_warm

    def _run_outside(self, solver: OutsideSolver, puzzle: Problem, task: Task, seed: int) -> None:
        is_taken = not (puzzle.ill_posed(task) or solver.refusal(puzzle, task))
        if is_taken and isinstance(puzzle, Puzzle) and self._is_cold(puzzle, task):
            # Not on the puzzle itself: a time-out would kill the process, and a cache would cheat.
            solver.warm_up(puzzle, task)
            gc.freeze()
        self._measure(puzzle, puzzle, task, seed)
        if self._entrant.entry.get("fresh"):
            solver.close()
        if not solver.is_running:  # the next process starts cold
            self._warm.clear()

    def _prepare(self, puzzle: Problem, given: Problem, task: Task) -> None:
        with suppress(Exception):  # the run itself meets the same trouble, and reports it
            if not (given.ill_posed(task) or self._solver.refusal(given, task)):
                self._solver.prepare(given, task)
                if isinstance(self._solver, GeneralSolver) and self._is_cold(puzzle, task):
                    next(given.stages(task, given.encodings[0]), None)  # for Kenzan's own imports
        gc.collect()
        gc.freeze()

    def _measure(self, puzzle: Problem, given: Problem, task: Task, seed: int) -> None:
        entrant = self._entrant
        metered = MeteredSolver(self._solver, entrant.timeout, entrant.cpu_limit, self._tell)
        result, used = attempt(given, metered, task, seed=seed), metered.used
        result, improvements = _with_costs(puzzle, replace(result, seconds=used.seconds), used)
        if not isinstance(puzzle, Puzzle):
            result = _checked_here(puzzle, result)
        if entrant.outlives_its_runs:
            used.added_bytes = None  # it reuses, unseen, the memory that earlier runs freed
        sizes = {"peak_bytes": used.peak_bytes, "added_bytes": used.added_bytes}
        times = {"cpu_seconds": round(used.cpu_seconds, 6), "improvements": improvements}
        self._tell({"result": result.to_data()} | sizes | times)


def _with_costs(puzzle: Problem, result: Result, used: Measurements) -> tuple[Result, list[Any]]:
    """The times and verified cost of each improvement. One that breaks a rule is the answer."""
    improvements, best = [], None
    for seconds, cpu_seconds, solution in used.improvements:
        if not (verdict := verify(puzzle, solution)):
            return replace(result, solutions=[solution]), []
        if verdict.cost is not None and (best is None or puzzle.prefers(verdict.cost, best)):
            best = verdict.cost
            cost = best if isinstance(best, int) else float(best)
            improvements.append([round(seconds, 6), round(cpu_seconds, 6), cost])
    return result, improvements


def _checked_here(model: Problem, result: Result) -> Result:
    """A report does not run the user's code, so it cannot check a Python model's solutions."""
    faults: Iterator[str | None] = (verify(model, each).reason for each in result.solutions)
    if not (fault := next(filter(None, faults), None)):
        return result
    nothing = {"complete": False, "count": None, "cost": None, "bound": None, "solutions": []}
    return replace(result, status="error", reason=f"its answer is wrong: {fault}", **nothing)


def _in_a_fork(work: Callable[[], None]) -> None:
    """Do the work in a copy of this process. If the copy dies, this one dies in the same way."""
    if not (child := os.fork()):
        try:
            work()
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    if (code := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) < 0:
        signal.raise_signal(-code)
    if code:
        os._exit(code)


def main() -> None:
    sys.set_int_max_str_digits(0)
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a solver prints must not pass for an answer

    def tell(news: dict[str, Any]) -> None:
        channel.write(json.dumps(news, default=_plain) + "\n")
        channel.flush()

    try:
        entrant = Entrant(**json.loads(sys.stdin.readline()))
        if entrant.is_outside or entrant.is_in_a_file:
            os.chdir(entrant.folder)
        runner = _Runner(entrant, tell)
        for line in sys.stdin:
            runner.run(**json.loads(line))
    except InputError as error:
        tell({"bad_input": str(error)})


def _plain(value: Any) -> Any:
    """NumPy's numbers stay numbers, so that they can be measures."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)


if __name__ == "__main__":
    main()
