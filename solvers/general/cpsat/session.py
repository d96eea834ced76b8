"""Runs CP-SAT on one model, in a thread, so that time limits and Ctrl-C can stop it."""

from __future__ import annotations

import queue
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from ortools.sat.python import cp_model

from ....models.core.model import FrozenModel
from ....models.problem import Unfinished
from ...run import Run
from ..driver import Assignment
from .posting import Posted

_POLL_SECONDS = 0.02


class Session:
    def __init__(
        self, model: FrozenModel, run: Run, workers: int, *, thorough: bool, for_counting: bool
    ) -> None:
        self._posted = Posted(model, run.tick, for_counting=for_counting)
        self._run, self._workers, self._thorough = run, workers, thorough

    def one_solution(self) -> Assignment | None:
        return next(self.solutions(enumerating=False), None)

    def improvements(self) -> Iterator[Assignment]:
        objective = self._posted.model.objective
        assert objective is not None
        self._posted.set_objective()
        sign, best = (-1 if objective.maximize else 1), None
        for values in self.solutions(enumerating=False):
            if best is None or sign * values[objective.variable] < best:
                best = sign * values[objective.variable]
                yield values

    def forbid(self, answer: Sequence[int]) -> None:
        """Rule out one assignment of the answer variables."""
        cp, model = self._posted.cp, self._posted.model
        differences = []
        for index, value in zip(model.answer, answer, strict=True):
            variable = self._posted.variables[index]
            if model.domains[index] == range(2):
                differences.append(~variable if value else variable)
            elif len(model.domains[index]) > 1:
                differences.append(differs := cp.new_bool_var(""))
                cp.add(variable != value).only_enforce_if(differs)
                cp.add(variable == value).only_enforce_if(~differs)
        cp.add_bool_or(differences)

    def solutions(self, *, enumerating: bool) -> Iterator[Assignment]:
        """Each solution that CP-SAT reports. Running out means that it finished its search."""
        solver = self._solver(enumerating)
        reports: queue.SimpleQueue[Any] = queue.SimpleQueue()

        def work() -> None:
            try:
                reports.put(solver.solve(self._posted.cp, _Reporter(reports)))
            except Exception as crash:
                reports.put(crash)

        thread = threading.Thread(target=work, daemon=True)
        try:
            thread.start()
            while isinstance(report := self._next(reports), list):
                yield report
        finally:
            while thread.is_alive():
                solver.stop_search()  # does nothing until the search has started, hence the loop
                thread.join(_POLL_SECONDS)
            self._add_statistics(solver)
        if isinstance(report, Exception):
            raise report
        if report == cp_model.MODEL_INVALID:
            raise Unfinished(f"CP-SAT cannot hold this model: {solver.solution_info()[:200]}")
        if report not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise Unfinished("CP-SAT stopped before it had finished")

    def _next(self, reports: queue.SimpleQueue[Any]) -> Any:
        while True:
            self._run.tick()
            try:
                return reports.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue

    def _solver(self, enumerating: bool) -> cp_model.CpSolver:
        solver = cp_model.CpSolver()
        settings = solver.parameters
        settings.catch_sigint_signal = False
        settings.random_seed = self._run.seed % 2**31
        settings.enumerate_all_solutions = enumerating
        # With more workers an enumeration loses solutions, and still says that it has finished.
        settings.num_workers = 1 if enumerating else self._workers
        # The default gap would pass a near miss off as optimal once costs are large.
        settings.absolute_gap_limit = 0
        if self._posted.model.order:
            settings.search_branching = cp_model.FIXED_SEARCH
        if not self._thorough:
            settings.cp_model_presolve = False
            settings.cp_model_probing_level = 0
            settings.symmetry_level = 0
            settings.linearization_level = 0
        return solver

    def _add_statistics(self, solver: cp_model.CpSolver) -> None:
        try:
            counts = {"nodes": solver.num_branches, "conflicts": solver.num_conflicts}
        except RuntimeError:  # it never got as far as a response
            return
        for name, count in counts.items():
            self._run.stats[name] = self._run.stats.get(name, 0) + count


class _Reporter(cp_model.CpSolverSolutionCallback):
    def __init__(self, reports: queue.SimpleQueue[Any]) -> None:
        super().__init__()
        self._reports = reports

    def on_solution_callback(self) -> None:
        self._reports.put(list(self.response_proto.solution))
