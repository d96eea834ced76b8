"""Runs CP-SAT on one model, in a thread, so that time limits and Ctrl-C can stop it."""

from __future__ import annotations

import math
import queue
import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import Any

from ortools.sat.python import cp_model

from ....models.core.model import FrozenModel
from ....models.problem import Unfinished
from ...run import Run
from ..driver import LARGE_NUMBERS, Assignment
from .posting import Posted

_POLL_SECONDS = 0.02
# OR-Tools 9.15's presolve gives wrong answers once a coefficient or a sum passes 2**31.
_LARGEST_PRESOLVED = 2**30
# Presolve and the LP cost more than they save, unless there are bounds to reason about.
_WIDE_DOMAIN = 1000
# Yet they refute at once what a plain search cannot, as with 11 pigeons in 10 holes. So while it
# finds nothing, they get a try each time that its running time doubles, for a share of that time.
_FIRST_TRY_SECONDS = 0.1
_SHARE_OF_A_TRY = 1 / 25


class Session:
    """One posted model, and the choice of how CP-SAT searches it."""

    def __init__(
        self,
        model: FrozenModel,
        run: Run,
        workers: int,
        presolve: bool | None,
        parameters: str,
        *,
        for_counting: bool,
    ) -> None:
        started = run.seconds
        self._posted = Posted(model, run.tick, for_counting=for_counting)
        self._run, self._workers, self._parameters = run, workers, parameters
        self._is_large = self._posted.magnitude() > _LARGEST_PRESOLVED
        if self._is_large:
            run.stats[LARGE_NUMBERS] = True
        has_bounds = model.objective or any(len(domain) > _WIDE_DOMAIN for domain in model.domains)
        self._thorough = bool(has_bounds and not model.order) if presolve is None else presolve
        is_automatic = presolve is None and not parameters
        tries = is_automatic and not (self._thorough or self._is_large or model.order)
        self._first_try = max(_FIRST_TRY_SECONDS, run.seconds - started) if tries else math.inf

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
        solver = self._solver(enumerating=enumerating, thorough=self._thorough)
        started, next_try = self._run.seconds, self._first_try
        try:
            with closing(self._reports(solver)) as reports:
                for report in reports:
                    if isinstance(report, list):
                        next_try = math.inf
                        yield report
                    elif report is not None:
                        _expect_finished(solver, report)
                    elif (waited := self._run.seconds - started) > next_try:
                        if self._is_refuted_within(waited * _SHARE_OF_A_TRY):
                            return
                        next_try = 2 * waited
        finally:
            self._record_outcome(solver)

    def _is_refuted_within(self, seconds: float) -> bool:
        solver = self._solver(enumerating=False, thorough=True)
        solver.parameters.max_time_in_seconds = seconds
        return cp_model.INFEASIBLE in list(self._reports(solver))

    def _reports(self, solver: cp_model.CpSolver) -> Generator[Any]:
        """Each solution, with None now and then while there is no news, and last the status."""
        reports: queue.SimpleQueue[Any] = queue.SimpleQueue()

        def work() -> None:
            try:
                reports.put(solver.solve(self._posted.cp, _Reporter(reports)))
            except Exception as crash:
                reports.put(crash)

        thread, report = threading.Thread(target=work, daemon=True), None
        try:
            thread.start()
            while isinstance(report, list | None):
                self._run.tick()
                try:
                    report = reports.get(timeout=_POLL_SECONDS)
                except queue.Empty:
                    report = None
                if isinstance(report, Exception):
                    raise report
                yield report
        finally:
            while thread.is_alive():
                solver.stop_search()  # does nothing until the search has started, hence the loop
                thread.join(_POLL_SECONDS)

    def _solver(self, *, enumerating: bool, thorough: bool) -> cp_model.CpSolver:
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
        if not thorough:
            _without_presolve(settings)
            settings.linearization_level = 0
            # On the depths of a spanning tree, this deduction takes most of the time.
            settings.auto_detect_greater_than_at_least_one_of = False
        elif self._posted.cp.has_objective() and self._posted.has_tour():
            settings.linearization_level = 2  # its subtour cuts come only at this level
        settings.merge_text_format(self._parameters)
        if self._is_large:  # whatever the user's parameters say
            _without_presolve(settings)
            # This deduction overflows on a short sum with a large weight, and loses solutions.
            settings.auto_detect_greater_than_at_least_one_of = False
        return solver

    def _record_outcome(self, solver: cp_model.CpSolver) -> None:
        try:
            counts = {"nodes": solver.num_branches, "conflicts": solver.num_conflicts}
        except RuntimeError:  # it never got as far as a response
            return
        for name, count in counts.items():
            self._run.stats[name] = self._run.stats.get(name, 0) + count
        if self._posted.cp.has_objective() and _is_open(solver):
            self._run.bound = round(solver.best_objective_bound)


def _without_presolve(settings: Any) -> None:
    settings.cp_model_presolve = False
    settings.cp_model_probing_level = 0
    settings.symmetry_level = 0
    settings.use_lns = False  # it presolves each neighbourhood


def _is_open(solver: cp_model.CpSolver) -> bool:
    """Whether a better solution may exist. Within a gap limit, CP-SAT says "optimal" anyway."""
    status = solver.response_proto.status
    has_gap = status == cp_model.OPTIMAL and solver.objective_value != solver.best_objective_bound
    return has_gap or status == cp_model.FEASIBLE


def _expect_finished(solver: cp_model.CpSolver, status: Any) -> None:
    if status == cp_model.MODEL_INVALID:
        raise Unfinished(f"CP-SAT cannot hold this model: {solver.solution_info()[:200]}")
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise Unfinished("CP-SAT stopped before it had finished")
    if _is_open(solver):
        raise Unfinished("CP-SAT stopped at its gap limit, with no proof that nothing is better")


class _Reporter(cp_model.CpSolverSolutionCallback):
    def __init__(self, reports: queue.SimpleQueue[Any]) -> None:
        super().__init__()
        self._reports = reports

    def on_solution_callback(self) -> None:
        self._reports.put(list(self.response_proto.solution))
