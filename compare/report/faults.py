"""Describes the wrong answers, disputes and errors with which a report opens."""

from __future__ import annotations

from dataclasses import dataclass

from ...models.errors import InputError
from ...models.problem import Solution
from ...models.puzzle import Puzzle
from ...view import svg
from ...view.terminal.results import answer
from ..study.python_puzzles import PythonModel
from .verdicts import Trial

_LARGEST_PICTURE = 100_000  # characters
_LONGEST_TEXT = 600


@dataclass(frozen=True)
class BoardPicture:
    caption: str
    svg: str | None  # None where it is too large


@dataclass(frozen=True)
class FaultyPuzzle:
    """A puzzle with a fault: what went wrong, what the others said, and the boards that show it."""

    name: str
    about: str
    charges: list[tuple[str, str, str]]  # an outcome, the solvers with it, and why
    others: list[tuple[str, str]]  # solvers, and their answer
    boards: list[BoardPicture]
    data: str


def faulty_puzzle(trial: Trial) -> FaultyPuzzle:
    charged: dict[tuple[str, str], dict[str, None]] = {}
    answered: dict[str, dict[str, None]] = {}
    boards: dict[str, Solution | None] = {}
    for run in trial.runs:
        if run.evidence:
            charged.setdefault((run.outcome, run.evidence.detail), {})[run.solver] = None
            if run.evidence.witness is not None and run.evidence.fault == "invalid":
                boards.setdefault(f"What {run.solver} answered", run.evidence.witness)
            elif run.evidence.witness is not None:
                boards.setdefault(f"The evidence against {run.solver}", run.evidence.witness)
        elif run.outcome == "solved":
            answered.setdefault(answer(run.record.result), {})[run.solver] = None
    puzzle, instance = trial.puzzle, trial.instance
    about = (
        getattr(puzzle, "kind_name", puzzle.kind),
        puzzle.summary(),
        instance.variant,
        f"task {instance.task}",
    )
    shown = [("The puzzle", None), *boards.items()][:3]
    return FaultyPuzzle(
        instance.name,
        ", ".join(filter(None, about)),
        [(kind, ", ".join(who), why[:_LONGEST_TEXT]) for (kind, why), who in charged.items()],
        [(", ".join(who), said[:_LONGEST_TEXT]) for said, who in answered.items()],
        [_board(caption, puzzle, solution) for caption, solution in shown],
        instance.data if len(instance.data) <= _LARGEST_PICTURE else "",
    )


def _board(caption: str, puzzle: Puzzle, solution: Solution | None) -> BoardPicture:
    if isinstance(puzzle, PythonModel):
        return BoardPicture(caption, None)
    try:
        drawn = svg(puzzle, solution)
    except InputError:
        return BoardPicture(caption, None)
    return BoardPicture(caption, drawn if len(drawn) <= _LARGEST_PICTURE else None)
