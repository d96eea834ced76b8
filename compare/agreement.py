"""Runs several solvers on one puzzle, and decides whether they agree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..models.core.model import Model
from ..models.problem import Problem, Task
from ..models.verification import as_problem
from ..solvers.expecting import contradiction
from ..solvers.registry import SolverSpec, get_solver, solver_names
from ..solvers.result import Result
from ..solvers.solving import attempt, checked_task, solver_label
from ..solvers.verifier import Verifier
from ..solvers.voice import Voice, are_independent, are_several
from .evidence import Evidence, Witnesses

Verdict = Literal["agree", "disagree", "inconclusive"]

REFERENCE = "cpsat"
_SECONDS_TO_LIST = 10.0


@dataclass(frozen=True)
class Comparison:
    """What the solvers said, and what follows from it.

    `independent` says that two solvers that finished share no code that gives the rules their
    meaning. `shared` names what they all rely on, such as "model".
    """

    name: str | None
    verdict: Verdict
    results: list[Result]
    evidence: list[Evidence]
    independent: bool = False
    shared: frozenset[str] = frozenset()

    @property
    def blame(self) -> list[str]:
        """The solvers that the evidence convicts. There is no vote."""
        return list(dict.fromkeys(each.solver for each in self.evidence if each.solver))

    def to_data(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "verdict": self.verdict,
            "independent": self.independent,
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
    verifier = Verifier(problem)

    def ask(label: str, question: Task, seconds: float | None) -> Result:
        solver = named[label]
        result = attempt(problem, solver, question, timeout=seconds, seed=seed, verifier=verifier)
        return replace(result, solver=label)

    results = [ask(label, task, timeout) for label in named]
    listings = []
    if task == "count" and _counts_clash(results):
        # Bare counts prove nothing, so have the solvers show their solutions.
        seconds = min(_SECONDS_TO_LIST if timeout is None else timeout, _SECONDS_TO_LIST)
        listings = [ask(result.solver, "all", seconds) for result in results if result.count]
    answered = (result for result in results if result.complete or result.count)
    voices = {result.solver: voice_of(named[result.solver], result) for result in answered}
    return judge(problem, task, results, voices, listings, verifier)


def voice_of(spec: SolverSpec, result: Result) -> Voice:
    """Who gave this result. For `auto`, that is the solver that it picked."""
    picked = result.stats.get("by")
    solver = get_solver(picked if isinstance(picked, str) and picked in solver_names() else spec)
    voice, home = solver.voice(), type(solver).__module__
    if solver is spec and not home.startswith("kenzan."):
        # Instances of a user's class may wrap different programs, but they do share its code.
        return Voice(id(solver), voice.relies_on | {f"{home}.{type(solver).__qualname__}"})
    return voice if home.startswith("kenzan.") else Voice(voice.program, voice.relies_on | {home})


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
    voices: Mapping[str, Voice],
    listings: Sequence[Result] = (),
    verifier: Verifier | None = None,
) -> Comparison:
    """The verdict on unverified results.

    `voices` says who is behind each label that has an answer. `listings` are the same solvers'
    answers to `all`, which settle a dispute over a count.
    """
    if not puzzle.has_two_sides:
        voices = {label: voice.with_sides_joined() for label, voice in voices.items()}
    witnesses = Witnesses(puzzle, task, [*results, *listings], verifier)
    evidence = [found for result in results if (found := witnesses.against(result))]
    standing = [r for r in results if r.solver not in {each.solver for each in evidence}]
    if task in ("count", "unique") and _counts_clash(standing):
        evidence += _overcounts(standing, listings, witnesses, voices) or [_clash(standing)]
    convicted = {each.solver for each in evidence}
    results = [
        each if each.solver in convicted else replace(each, unexpected=contradiction(puzzle, each))
        for each in results
    ]
    # `expect` may itself be wrong, so it convicts nobody.
    surprises = dict.fromkeys(result.unexpected for result in results if result.unexpected)
    evidence += (Evidence(None, "unexpected", detail) for detail in surprises)
    finished = [voices[result.solver] for result in results if result.complete]
    verdict = "disagree" if evidence else "agree" if are_several(finished) else "inconclusive"
    shared = frozenset.intersection(*[voice.relies_on for voice in finished] or [frozenset()])
    return Comparison(puzzle.name, verdict, results, evidence, are_independent(finished), shared)


def _counts_clash(results: Sequence[Result]) -> bool:
    """Whether some count, even an unfinished one, passes a finished one."""
    final = [result.count or 0 for result in results if result.complete]
    return bool(final) and max(result.count or 0 for result in results) > min(final)


def _overcounts(
    results: Sequence[Result],
    listings: Sequence[Result],
    witnesses: Witnesses,
    voices: Mapping[str, Voice],
) -> list[Evidence]:
    """Convict a count that its own listing belies, or that two independent listings do."""
    lists = {listing.solver: listing for listing in listings}
    sound = {name for name, each in lists.items() if each.complete and not witnesses.against(each)}
    sound |= {result.solver for result in results if result.complete and not result.count}
    is_settled = are_independent(voices[name] for name in sound)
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
            label = solver_label(solver)
            named[f"{label} #{len(named) + 1}" if label in named else label] = solver
    return named
