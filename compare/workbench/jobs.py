"""The searches that a worker runs. Each gives news in the form that the page shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ...models.errors import InputError
from ...models.problem import Cost, Solution
from ...models.puzzle import Puzzle
from ...models.words import counted
from ...solvers import solve
from ...view.pictures import picture
from ...view.rendering.svg import to_svg
from ...view.sharing import link
from ...view.terminal.results import answer, duration
from ...view.workbench import board_of
from ..agreement import Comparison, compare
from ..analyse import Analyser, Analysis

News = dict[str, Any]

_MOST_SECONDS_TO_COMPARE = 15  # for each solver
_SECONDS_FOR_BEST = 0.25  # The next edit may have to wait this long.
_STATES = {None: "unknown", 0: "none", 1: "unique", 2: "many"}
_STATUSES = {None: "Not settled", 0: "No solution", 1: "Unique", 2: "More than one solution"}


class Job:
    def __iter__(self) -> Iterator[News]:
        raise NotImplementedError

    def cancel(self) -> None:
        """End soon, if that is possible. It is called from another thread."""


@dataclass
class Analysing(Job):
    puzzle: Puzzle
    timeout: float | None
    _analyser: Analyser | None = None
    _is_cancelled: bool = False

    def cancel(self) -> None:
        self._is_cancelled = True
        if self._analyser:
            self._analyser.cancel()

    def __iter__(self) -> Iterator[News]:
        self._analyser = Analyser(self.puzzle, timeout=self.timeout)
        board, pictures, best = board_of(self.puzzle), None, None

        def clues(labels: Iterable[str] | None) -> list[News]:
            return [{"label": label, "spots": board.spots_in(label)} for label in labels or ()]

        for found in () if self._is_cancelled else self._analyser:
            if self._is_cancelled:
                return
            candidates = found.candidates
            news = _status(self.puzzle, found, best) | {
                "marks": candidates and board.layer(board.marks(candidates, found.undecided)),
                "options": board.options(candidates) if candidates and not found.undecided else {},
                "listing": candidates and board.listing(candidates, found.undecided),
                "conflict": clues(found.conflict),
                "redundant": clues(found.redundant if found.count else None),
                "suggestions": clues(found.suggestions),
                "changes": [(change.path, change.value) for change in found.changes or ()],
            }
            # The status does not wait for the solutions to be drawn.
            yield news | {"solutions": pictures if found.solutions else []}
            if pictures is None:
                pictures = list(_pictures(self.puzzle, found.solutions))
                best = _best(self.puzzle, found)


def _status(puzzle: Puzzle, found: Analysis, best: Cost | None) -> News:
    status, details = _STATUSES[found.count], []
    if found.solutions and puzzle.counts_cheapest:
        status = "One shortest plan" if found.count == 1 else "More than one shortest plan"
    if best is not None:
        is_one = found.count == 1 or puzzle.counts_cheapest
        details.append(f"The {'cost' if is_one else 'best cost'} is {best}.")
    if found.reason:
        details.append(f"Stopped: {found.reason}.")
    elif not found.complete:
        details.append("Finding the candidates…" if found.undecided else "Looking at the clues…")
    elif found.conflict == []:
        details.append("The board alone is to blame, whatever the rules.")
    elif found.redundant and found.count:
        details.append(f"{counted(len(found.redundant), 'redundant clue')}.")
    return {
        "count": found.count,
        "state": _STATES[found.count],
        "status": status,
        "detail": " ".join(details),
        "isFinal": found.complete or bool(found.reason),
    }


def _best(puzzle: Puzzle, found: Analysis) -> Cost | None:
    """The best cost, where solutions have one and it is soon proved."""
    cost = puzzle.cost(found.solutions[0]) if found.solutions else None
    if cost is None or found.count == 1 or puzzle.counts_cheapest:
        return cost
    result = solve(puzzle, task="best", timeout=_SECONDS_FOR_BEST)
    return result.cost if result.complete else None


def _pictures(puzzle: Puzzle, solutions: list[Solution]) -> Iterator[str]:
    try:
        yield from (to_svg(picture(puzzle, each), paper=None) for each in solutions)
    except InputError:  # It is too large to draw, as the board says.
        return


@dataclass
class CrossChecking(Job):
    """`count` is what the page says, which is checked too."""

    puzzle: Puzzle
    count: int | None
    timeout: float | None

    def __iter__(self) -> Iterator[News]:
        seconds = min(self.timeout or _MOST_SECONDS_TO_COMPARE, _MOST_SECONDS_TO_COMPARE)
        comparison = compare(self.puzzle, task="unique", timeout=seconds)
        results, verdict = comparison.results, comparison.verdict
        notes = [": ".join(filter(None, (e.solver, e.detail))) for e in comparison.evidence]
        if self.count is not None and {r.count for r in results if r.complete} - {self.count}:
            verdict = "disagree"
            notes.append(f"The status above was: {_STATUSES[self.count].lower()}.")
        yield {
            "verdict": verdict,
            "words": "They disagree" if verdict == "disagree" else _agreement(comparison),
            "results": [(each.solver, duration(each.seconds), answer(each)) for each in results],
            "notes": notes,
        }


def _agreement(comparison: Comparison) -> str:
    if comparison.verdict == "inconclusive":
        return "Inconclusive: it takes two finished solvers to agree"
    finished = sum(result.complete for result in comparison.results)
    if comparison.independent:
        return f"{finished} solvers agree, on independent readings of the rules"
    return f"{finished} solvers agree, but they may share code for the rules"


@dataclass
class Sharing(Job):
    puzzle: Puzzle
    site: str

    def __iter__(self) -> Iterator[News]:
        made = link(self.puzzle, self.site)
        yield {"url": made.url, "warnings": made.warnings}
