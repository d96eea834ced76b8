"""The hunt itself: deal puzzles, judge the answers, and follow up each new fault."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...models.puzzle import Puzzle
from . import store
from .charges import Charge
from .confirmation import Ruling, confirm
from .examiner import Examination, Examiner
from .report import CheckReport, Coverage, Finding, Timeout
from .schedule import Schedule
from .shrinker import Case, shrink

_FEWEST_FOR_A_PASS = 20
_REPEAT_EVERY = 12
_TRIES_IF_ERRATIC = 50
_MOST_DOUBTS = 3
_SECOND_CHANCES_AT = 0.7  # of the budget


@dataclass(frozen=True)
class Allowance:
    """The limits of a hunt. Times are in seconds."""

    budget: float
    timeout: float | None = None
    max_puzzles: int | None = None
    first: bool = False
    save: Path | None = None

    @property
    def for_a_puzzle(self) -> float:
        return self.timeout or min(max(self.budget / 20, 0.5), 10)

    @property
    def for_shrinking(self) -> float:
        return min(max(self.budget / 5, 2), 60)

    @property
    def for_confirming(self) -> float:
        return min(max(self.budget / 2, 10), 60)


class Watcher:
    """Is told how a check goes, while it goes."""

    def began(self, report: CheckReport) -> None: ...
    def advanced(self) -> None: ...
    def found(self, finding: Finding) -> None: ...
    def settled(self, finding: Finding) -> None: ...


class Hunt:
    """One search for faults, which writes what it finds into the report."""

    def __init__(
        self,
        examiner: Examiner,
        allowance: Allowance,
        report: CheckReport,
        watcher: Watcher,
        replay_command: Callable[[Path], str],
        started: float,
    ) -> None:
        self._examiner, self._allowance, self._report = examiner, allowance, report
        self._watcher, self._replay_command, self._started = watcher, replay_command, started
        self._findings: dict[tuple[str, ...], Finding] = {}
        self._deadline = started + allowance.budget
        self._slowest, self._doubts = 0.0, 0
        self._has_solved = self._has_waited = False

    def replay(self, saved: Sequence[store.SavedFinding]) -> None:
        """Try these puzzles only, and leave them as they are."""
        self._try_saved(saved, is_final=True)
        unanswered = len(saved) - self._report.checked
        self._conclude("the solver or the reference did not finish" if unanswered > 0 else None)

    def run(self, saved: Sequence[store.SavedFinding]) -> None:
        self._try_saved(saved, is_final=False)
        schedule = Schedule(self._examiner.supplier.families(), self._deadline)
        repeats = Coverage("the same puzzle again")
        self._report.coverage += [*(track.coverage for track in schedule.tracks), repeats]
        for number, (track, puzzle) in enumerate(schedule):
            if self._has_had_enough():
                break
            if time.monotonic() > self._started + _SECOND_CHANCES_AT * self._allowance.budget:
                self._give_second_chances()
            seconds = self._patience(schedule.seconds_lost)
            exam = self._try(puzzle, track.coverage, seconds)
            if exam.hit_a_limit:
                schedule.note_hang(track, exam.claim.reply.seconds)
                continue
            schedule.note_answer(track)
            if not exam.is_settled and not exam.charge:
                self._try(self._examiner.supplier.mirror(puzzle)[0], track.coverage, seconds)
            if number % _REPEAT_EVERY == 1 and not self._has_had_enough():
                self._try(puzzle, repeats, seconds)
        self._give_second_chances()
        self._conclude(self._shortfall([track.coverage for track in schedule.tracks]))

    def _give_second_chances(self) -> None:
        """Once, wait longer on the rarest time-outs: a search that will fail is a slow one."""
        report, allowance = self._report, self._allowance
        if self._has_waited or allowance.timeout or report.findings:
            return
        self._has_waited = True
        families = {coverage.family: coverage for coverage in report.coverage}
        slow = [t for t in report.timeouts if not families[t.family].abandoned]
        slow.sort(key=lambda t: families[t.family].timeouts / (families[t.family].checked + 1))
        end = min(time.monotonic() + allowance.budget / 4, self._deadline)
        for timeout in slow:
            if (
                seconds := end - time.monotonic()
            ) < allowance.for_a_puzzle or self._has_had_enough():
                return
            report.timeouts.remove(timeout)
            families[timeout.family].timeouts -= 1
            self._try(timeout.puzzle, families[timeout.family], seconds)

    def _try_saved(self, saved: Sequence[store.SavedFinding], is_final: bool) -> None:
        coverage = Coverage("saved findings")
        self._report.coverage += [coverage] if saved else []
        seconds = self._allowance.timeout or (
            self._allowance.budget if is_final else self._patience(0)
        )
        for each in saved:
            if not is_final and self._has_had_enough():
                return
            tries = 1 if each.is_repeatable else _TRIES_IF_ERRATIC
            exam = self._examiner.examine_afresh(each.puzzle, each.after, seconds)
            while (tries := tries - 1) and not (exam.charge or exam.hit_a_limit):
                exam = self._examiner.examine_afresh(each.puzzle, each.after, seconds)
            self._tally(each.puzzle, exam, coverage)
            if exam.charge:
                self._follow_up(exam.charge, coverage, each if is_final else None)

    def _try(self, puzzle: Puzzle, coverage: Coverage, seconds: float) -> Examination:
        exam = self._examiner.examine(puzzle, seconds)
        self._tally(puzzle, exam, coverage)
        if exam.charge:
            self._follow_up(exam.charge, coverage)
        return exam

    def _tally(self, puzzle: Puzzle, exam: Examination, coverage: Coverage) -> None:
        if exam.hit_a_limit:
            coverage.timeouts += 1
            self._report.timeouts.append(Timeout(puzzle, coverage.family, exam.claim.detail))
            return
        self._slowest = max(self._slowest, exam.claim.reply.seconds)
        self._has_solved |= exam.claim.count > 0
        coverage.checked += exam.is_settled
        coverage.unsettled += not exam.is_settled
        self._watcher.advanced()

    def _follow_up(
        self, charge: Charge, coverage: Coverage, replayed: store.SavedFinding | None = None
    ) -> None:
        if known := self._findings.get(charge.group):
            known.occurrences += 1
            return
        allowance, task, history = self._allowance, self._examiner.task, self._examiner.history
        when = {"family": coverage.family, "checked": self._report.checked}
        when["seconds"] = time.monotonic() - self._started
        if replayed:
            case = Case(charge, replayed.after, replayed.is_repeatable)
        else:
            if charge.is_proved:
                self._watcher.found(self._finding(Case(charge), None, **when))
            last = max(at for at, each in enumerate(history) if each is charge.puzzle)
            case = Case(charge, history[:last])
            case = shrink(self._examiner, case, allowance.for_shrinking, allowance.for_a_puzzle)
        if (ruling := confirm(case.charge, task, allowance.for_confirming)) is None:
            self._doubts += 1
            self._report.notes.append(f"CP-SAT did not confirm a suspected fault: {charge.detail}")
            return
        finding = self._findings[charge.group] = self._finding(case, ruling, **when)
        self._keep(finding, replayed)
        self._report.findings.append(finding)
        self._watcher.settled(finding)
        # With a fault in hand the verdict is known, so look only a little longer for others.
        if not finding.hint:  # which may be an undeclared convention, and no fault
            self._deadline = min(self._deadline, time.monotonic() + allowance.budget / 10)

    def _finding(self, case: Case, ruling: Ruling | None, **when: object) -> Finding:
        charge = ruling.charge if ruling else case.charge
        return Finding(
            fault=charge.fault,
            puzzle=charge.puzzle,
            size=self._examiner.supplier.describe(charge.puzzle),
            detail=charge.detail,
            said=charge.claim.said,
            witness=charge.witness,
            expected=ruling and ruling.reference,
            confirmed=bool(ruling and ruling.is_confirmed),
            after=case.after,
            repeatable=case.is_repeatable,
            hint=ruling and ruling.hint,
            **when,  # pyright: ignore[reportArgumentType]
        )

    def _keep(self, finding: Finding, replayed: store.SavedFinding | None) -> None:
        if replayed:
            finding.file = replayed.file
        elif self._allowance.save:
            file = store.path_for(self._allowance.save, finding)
            finding.file, finding.replay = file, self._replay_command(file)
            try:
                store.save(file, finding)
            except OSError as error:
                finding.file = finding.replay = None
                self._report.notes.append(f"could not save {file}: {error.strerror}")

    def _patience(self, seconds_lost: float) -> float:
        """The time for a puzzle. It falls once hangs have cost much, unless the user has set it."""
        allowance = self._allowance
        if allowance.timeout or seconds_lost < allowance.budget / 10:
            return allowance.for_a_puzzle
        return min(max(4 * self._slowest, allowance.for_a_puzzle / 5), allowance.for_a_puzzle)

    def _has_had_enough(self) -> bool:
        report, allowance = self._report, self._allowance
        return (
            time.monotonic() >= self._deadline
            or report.checked >= (allowance.max_puzzles or math.inf)
            or (allowance.first and bool(report.findings))
            or self._doubts >= _MOST_DOUBTS
        )

    def _shortfall(self, families: list[Coverage]) -> str | None:
        """Why finding no fault is not enough for a pass."""
        checked, hangs = self._report.checked, len(self._report.timeouts)
        if hangs > max(checked / 5, 3) or 2 * sum(f.abandoned for f in families) > len(families):
            return "the solver timed out too often"
        if checked < _FEWEST_FOR_A_PASS and not all(each.exhausted for each in families):
            return "too few puzzles were checked"
        return None if self._has_solved else "no puzzle with a solution was checked"

    def _conclude(self, shortfall: str | None) -> None:
        report = self._report
        if not report.findings:
            report.reason = "a suspected fault was not confirmed" if self._doubts else shortfall
        report.verdict = "fail" if report.findings else "inconclusive" if report.reason else "pass"
        report.seconds = time.monotonic() - self._started
