"""Runs several solvers on one puzzle, and decides whether they agree."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..models.core.model import Model
from ..models.problem import Problem, Task
from ..models.verification import as_problem
from ..solvers.general.driver import GeneralSolver
from ..solvers.protocol import Solver
from ..solvers.registry import get_solver, solver_names
from ..solvers.result import Result
from ..solvers.solving import attempt, checked_task, solver_label
from .evidence import Evidence, Witnesses

Verdict = Literal["agree", "disagree", "inconclusive"]
SolverSpec = str | Solver[Any] | Callable[..., Any]

REFERENCE = "cpsat"
_SECONDS_TO_LIST = 10.0


@dataclass(frozen=True)
class Comparison:
    """What the solvers said, and what follows from it."""

    name: str | None
    verdict: Verdict
    results: list[Result]
    evidence: list[Evidence]

    @property
    def blame(self) -> list[str]:
        """The solvers that the evidence convicts. There is no vote."""
        return list(dict.fromkeys(each.solver for each in self.evidence if each.solver))

    def to_data(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "verdict": self.verdict,
            "blame": self.blame,
            "evidence": [each.to_data() for each in self.evidence],
            "results": [result.to_data() for result in self.results],
        }


def compare(
    puzzle: Problem | Model,
    solvers: Iterable[SolverSpec] | None = None,
    task: Task | None = None,
    *,
    timeout: float | None = None,
    seed: int = 0,
) -> Comparison:
    """Run the solvers (by default CP-SAT and every other that suits the puzzle), and judge them."""
    problem = as_problem(puzzle)
    task = checked_task(problem, task)
    named = _by_label([solvers] if isinstance(solvers, str) else solvers or suited(problem, task))

    def ask(label: str, question: Task, seconds: float | None) -> Result:
        result = attempt(problem, named[label], question, timeout=seconds, seed=seed)
        return replace(result, solver=label)

    results = [ask(label, task, timeout) for label in named]
    if task != "count" or not _counts_clash(results):
        return judge(problem, task, results)
    # Bare counts prove nothing, so have the solvers show their solutions.
    seconds = min(_SECONDS_TO_LIST if timeout is None else timeout, _SECONDS_TO_LIST)
    listings = [ask(result.solver, "all", seconds) for result in results if result.count]
    on_model = {label for label, solver in named.items() if _reads_model(solver)}
    return judge(problem, task, results, listings, on_model)


def suited(puzzle: Problem, task: Task) -> Iterator[str]:
    """CP-SAT, and each other solver that applies and does not call the size impractical."""
    yield REFERENCE
    for name in solver_names():
        if name in (REFERENCE, "auto") or puzzle.ill_posed(task):
            continue
        try:
            solver = get_solver(name)
            applies = not (solver.refusal(puzzle, task) or solver.impractical(puzzle, task))
        except Exception:  # run it all the same, so that the failure is reported as its own
            applies = True
        if applies:
            yield name


def judge(
    puzzle: Problem,
    task: Task,
    results: Sequence[Result],
    listings: Sequence[Result] = (),
    on_model: Iterable[str] = (),
) -> Comparison:
    """The verdict on unverified results.

    `listings` are the same solvers' answers to `all`, which settle a dispute over a count, and
    `on_model` names those of them that would share a mistake in the model.
    """
    witnesses = Witnesses(puzzle, task, [*results, *listings])
    evidence = [found for result in results if (found := witnesses.against(result))]
    standing = [r for r in results if r.solver not in {each.solver for each in evidence}]
    if task in ("count", "unique") and _counts_clash(standing):
        evidence += _overcounts(standing, listings, witnesses, set(on_model)) or [_clash(standing)]
    # `auto` beside the very solver that it picked is one opinion, not two.
    finished = {result.stats.get("by", result.solver) for result in results if result.complete}
    verdict = "disagree" if evidence else "agree" if len(finished) > 1 else "inconclusive"
    return Comparison(puzzle.name, verdict, list(results), evidence)


def _counts_clash(results: Sequence[Result]) -> bool:
    """Whether some count, even an unfinished one, passes a finished one."""
    final = [result.count or 0 for result in results if result.complete]
    return bool(final) and max(result.count or 0 for result in results) > min(final)


def _overcounts(
    results: Sequence[Result], listings: Sequence[Result], witnesses: Witnesses, on_model: set[str]
) -> list[Evidence]:
    """Convict a count that its own listing belies, or that two independent listings do."""
    lists = {listing.solver: listing for listing in listings}
    sound = {name for name, each in lists.items() if each.complete and not witnesses.against(each)}
    sound |= {result.solver for result in results if result.complete and not result.count}
    is_settled = len(sound) > 1 and not sound <= on_model
    found = []
    for result in results:
        own = lists.get(result.solver)
        if own and (result.count or 0) > len(witnesses.wanted) and (own.complete or is_settled):
            fault = witnesses.against(own) if own.complete else None
            detail = f"it counts {result.count:,}, but can show only {len(witnesses.wanted):,}"
            found.append(Evidence(result.solver, "wrong_count", detail, fault and fault.witness))
    return found


def _clash(results: Sequence[Result]) -> Evidence:
    claims = (
        f"{result.solver} counts {'' if result.complete else 'at least '}{result.count:,}"
        for result in results
        if result.count is not None
    )
    return Evidence(None, "wrong_count", f"{', '.join(claims)}; nothing shows who is right")


def _by_label(solvers: Iterable[SolverSpec]) -> dict[str, Any]:
    """Each solver once. Two different ones with the same label are numbered."""
    named: dict[str, Any] = {}
    for solver in solvers:
        if solver not in named.values():
            label = solver_label(solver)  # pyright: ignore[reportArgumentType]
            named[f"{label} #{len(named) + 1}" if label in named else label] = solver
    return named


def _reads_model(solver: SolverSpec) -> bool:
    return isinstance(get_solver(solver) if isinstance(solver, str) else solver, GeneralSolver)
