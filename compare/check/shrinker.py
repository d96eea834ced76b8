"""Makes a fault as small as it will go while it stays the same fault."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...generate.families import Shrinker, chunks
from ...models.puzzle import Puzzle
from .charges import Charge
from .examiner import Examiner
from .inputs import CLASSES, InputClass

# A smaller puzzle may make the solver hang, and is not worth a long wait.
_SLOWDOWN, _LEAST_WAIT = 10, 0.15
_SMALL_ENOUGH = 2


@dataclass(frozen=True)
class Case:
    """A fault, and the puzzles that a new process must be given first for it to show."""

    charge: Charge
    after: Sequence[Puzzle] = ()
    is_repeatable: bool = True


def shrink(examiner: Examiner, found: Case, seconds: float, limit: float) -> Case:
    """`found.after` may be a process's whole history. `limit` is the time for one puzzle."""
    try:
        return _Shrinker(examiner, found.charge, seconds, limit).smallest(found)
    finally:
        examiner.restart()


class _Shrinker:
    def __init__(self, examiner: Examiner, charge: Charge, seconds: float, limit: float) -> None:
        self._examiner, self._signature = examiner, charge.signature
        self._class: InputClass = examiner.classifier.class_of(charge.puzzle)
        self._deadline, self._limit = time.monotonic() + seconds, limit
        self._short_limit = min(max(_SLOWDOWN * charge.claim.reply.seconds, _LEAST_WAIT), limit)

    def smallest(self, found: Case) -> Case:
        if (isolated := self._isolated(found)) is None:
            return Case(found.charge, is_repeatable=False)
        # One process for all candidates is quickest, but its state may be what makes them fail.
        for is_afresh in (True,) if isolated.after else (False, True):
            case = self._with_smaller_puzzle(isolated, is_afresh)
            if all(self._recurs(case.charge.puzzle, case.after) for _ in range(2)):
                return case
        return replace(isolated, is_repeatable=False)

    def _isolated(self, found: Case) -> Case | None:
        """The fault with as little history as it needs, if it can be brought back at all."""
        puzzle, history, length = found.charge.puzzle, list(found.after), 0
        while not (charge := self._recurs(puzzle, after := history[len(history) - length :])):
            if length == len(history):
                return None
            length = min(max(4 * length, 1), len(history))
        case = Case(charge, after)
        while len(case.after) > 1 and (shorter := self._with_shorter_history(case)):
            case = shorter
        return case

    def _with_shorter_history(self, case: Case) -> Case | None:
        for chunk in chunks(range(len(case.after))):
            if self._is_late():
                break
            after = [*case.after[: chunk[0]], *case.after[chunk[-1] + 1 :]]
            if charge := self._recurs(case.charge.puzzle, after):
                return Case(charge, after)
        return None

    def _with_smaller_puzzle(self, case: Case, is_afresh: bool) -> Case:
        supplier, best = self._examiner.supplier, case
        for shrinker in supplier.shrinkers():
            shrunk = self._followed(shrinker, case, is_afresh)
            best = min(best, shrunk, key=self._rank)
            if supplier.size(best.charge.puzzle)[0] <= _SMALL_ENOUGH:
                break
        return best

    def _rank(self, case: Case) -> tuple[int, ...]:
        """A more ordinary puzzle is better than a smaller one."""
        examiner, puzzle = self._examiner, case.charge.puzzle
        return CLASSES.index(examiner.classifier.class_of(puzzle)), *examiner.supplier.size(puzzle)

    def _followed(self, shrinker: Shrinker[Puzzle], case: Case, is_afresh: bool) -> Case:
        tried = {case.charge.puzzle.fingerprint()}
        while True:
            for candidate in shrinker(case.charge.puzzle):
                if self._is_late():
                    return case
                if (key := candidate.fingerprint()) in tried or not self._examiner.admits(
                    candidate
                ):
                    continue
                tried.add(key)
                if charge := self._shows(candidate, case.after if is_afresh else None):
                    case = Case(charge, case.after)
                    break
            else:
                return case

    def _shows(self, puzzle: Puzzle, after: Sequence[Puzzle] | None) -> Charge | None:
        if after is None:
            return self._same(self._examiner.examine(puzzle, self._short_limit).charge)
        return self._same(self._examiner.examine_afresh(puzzle, after, self._short_limit).charge)

    def _recurs(self, puzzle: Puzzle, after: Sequence[Puzzle]) -> Charge | None:
        return self._same(self._examiner.examine_afresh(puzzle, after, 2 * self._limit).charge)

    def _same(self, charge: Charge | None) -> Charge | None:
        """The class of input stays too, though several solutions may become one."""
        if not charge or charge.signature != self._signature:
            return None
        now = self._examiner.classifier.class_of(charge.puzzle)
        return (
            charge if now == self._class or (self._class, now) == ("solvable", "proper") else None
        )

    def _is_late(self) -> bool:
        return time.monotonic() > self._deadline
