"""Narrows an unsolvable puzzle down to labels that cannot all hold, none of them spare."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from ...models.declared.built import BuiltModel
from ...models.errors import InputError, InputWarning
from ...models.problem import Problem, Unfinished
from ...models.puzzle import Puzzle
from ...models.verification import verify
from ...solvers.general.lcg.switches import Switchboard
from ...solvers.registry import get_solver
from ...solvers.run import Run


def among_labels_or_rules(puzzle: Puzzle, run: Run) -> Iterator[list[str]]:
    """Conflicts among all the labels of the puzzle's model, or its rules if it has several."""
    stage = next(puzzle.stages("one", puzzle.encodings[0]), None)
    if stage is None or stage.beyond is not None:
        return among_rules(puzzle, (), run)
    return among_labels(puzzle, [label for label in stage.model.labels if label], run)


def among_labels(
    puzzle: Problem, labels: list[str], run: Run, ignored: Collection[str] = ()
) -> Iterator[list[str]]:
    """Conflicts among these labels of the puzzle's one model. What is `ignored` never counts.

    Dropping a rule from the model, not from the puzzle, leaves the other rules as they were: a
    missing dot would otherwise make `all_white_dots` forbid more.
    """
    [stage] = puzzle.stages("one", puzzle.encodings[0])
    model, optional = stage.model, {*labels, *ignored}

    def relaxed(kept: Collection[str]) -> Problem:
        pairs = zip(model.constraints, model.labels, strict=True)
        left = [pair for pair in pairs if pair[1] in kept or pair[1] not in optional]
        constraints, names = zip(*left, strict=True) if left else ((), ())
        # Every variable is in the answer, so that checking a solution needs no search.
        variables = tuple(range(len(model.domains)))
        parts = {"constraints": constraints, "labels": names, "answer": variables}
        return BuiltModel("", replace(model, names=tuple(map(str, variables)), **parts))

    pairs = zip(model.constraints, model.labels, strict=True)
    left = [(c, label) for c, label in pairs if label in labels or label not in optional]
    constraints, names = zip(*left, strict=True) if left else ((), ())
    switchboard = Switchboard(replace(model, constraints=constraints, labels=names), labels, run)

    def is_conflict(kept: set[str]) -> bool:
        if (answer := switchboard.is_conflict(kept)) is not None:
            return answer
        return _is_unsolvable(relaxed(kept), "cpsat", run)

    return _narrowing(labels, is_conflict)


def among_rules(puzzle: Puzzle, settings: Collection[str], run: Run) -> Iterator[list[str]]:
    """Conflicts among the rules. The `settings` allow things rather than forbid them, and stay."""

    def is_conflict(kept: Collection[str]) -> bool:
        rules = [rule for rule in puzzle.rules if rule.name in settings or str(rule) in kept]
        try:
            with warnings.catch_warnings(action="ignore", category=InputWarning):  # given already
                return _is_unsolvable(puzzle.replace(rules=rules), "auto", run)
        except InputError:  # a rule that is left needs one that is gone
            return False

    return _narrowing([str(r) for r in puzzle.rules if r.name not in settings], is_conflict)


def _narrowing(labels: list[str], is_conflict: Callable[[set[str]], bool]) -> Iterator[list[str]]:
    """Ever smaller conflicts; the last is minimal. Big pieces are dropped first, since most go."""
    kept = list(dict.fromkeys(labels))
    yield kept
    width = len(kept)
    while width:
        for piece in [kept[start : start + width] for start in range(0, len(kept), width)]:
            rest = [label for label in kept if label not in piece]
            if is_conflict(set(rest)):
                yield (kept := rest)
        width = min(width // 2, len(kept))


def _is_unsolvable(puzzle: Problem, solver: str, run: Run) -> bool:
    run.tick()
    engine, question = get_solver(solver), run.aside(puzzle, "one")
    try:
        with question.off_the_clock():
            engine.prepare(puzzle, "one")
        engine.solve(puzzle, question)
    except Unfinished:
        run.tick()
        raise
    for solution in question.solutions:
        if reason := verify(puzzle, solution).reason:
            raise Unfinished(f"the solver's answer breaks a rule: {reason}")
    return not question.solutions
