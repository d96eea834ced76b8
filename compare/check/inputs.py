"""Sorts puzzles into classes, from the most ordinary input to the least."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import Literal, get_args

from ...models.problem import Task
from ...models.puzzle import Puzzle
from ...solvers.outside.claims import Claim
from ...solvers.result import Result

InputClass = Literal["proper", "solvable", "legal", "illegal"]

CLASSES: tuple[InputClass, ...] = get_args(InputClass)
MEANINGS: dict[InputClass, str] = {
    "proper": "with one solution",
    "solvable": "with several solutions",
    "legal": "with no solution",
    "illegal": "whose givens clash",
}
# The weakest assumption that rules each class out.
RULED_OUT_BY = {"solvable": "proper", "legal": "solvable", "illegal": "legal"}

_MOST_KEPT = 300


class Classifier:
    """Solving a puzzle costs time, so it is classed only when something depends on it."""

    def __init__(
        self, is_legal: Callable[[Puzzle], bool], screen: Callable[[Puzzle, Task], Result]
    ) -> None:
        self._is_legal, self._screen = is_legal, screen
        self._known: dict[str, InputClass] = {}
        self._too_hard: set[str] = set()  # for the references too, so their class is a guess
        self._answered: set[InputClass] = set()
        self._solved: list[Puzzle] = []  # answered, and not yet classed

    def class_of(self, puzzle: Puzzle) -> InputClass:
        """A puzzle that no reference can finish counts as `solvable`."""
        if (key := puzzle.fingerprint()) not in self._known:
            self._known[key] = self._worked_out(puzzle)
        return self._known[key]

    def fits(self, puzzle: Puzzle, assumptions: Collection[str]) -> bool:
        if "proper" in assumptions:
            return self.class_of(puzzle) == "proper"
        if "solvable" in assumptions:
            return self._is_legal(puzzle) and bool(self._screen(puzzle, "one").solutions)
        return "legal" not in assumptions or self._is_legal(puzzle)

    def note_answer(self, puzzle: Puzzle, claim: Claim) -> None:
        if not self._is_legal(puzzle):
            self._answered.add("illegal")
        elif not claim.count:
            self._answered.add("legal")
        elif len(self._solved) < _MOST_KEPT:
            self._solved.append(puzzle)

    def unanswered(self, hung_on: Iterable[Puzzle]) -> list[Puzzle]:
        """Those of a class in which the solver has answered no puzzle."""
        lacking = [puzzle for puzzle in hung_on if not self._has_answered(self.class_of(puzzle))]
        return [puzzle for puzzle in lacking if puzzle.fingerprint() not in self._too_hard]

    def _has_answered(self, wanted: InputClass) -> bool:
        while wanted in ("proper", "solvable") and wanted not in self._answered and self._solved:
            self._answered.add(self.class_of(self._solved.pop(0)))
        return wanted in self._answered

    def _worked_out(self, puzzle: Puzzle) -> InputClass:
        if not self._is_legal(puzzle):
            return "illegal"
        if (result := self._screen(puzzle, "unique")).complete:
            return ("legal", "proper", "solvable")[min(result.count or 0, 2)]
        if not result.count and self._screen(puzzle, "one").status == "unsolvable":
            return "legal"
        self._too_hard.add(puzzle.fingerprint())
        return "solvable"
