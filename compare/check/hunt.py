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
from .excuses import doubt, hint
from .inputs import CLASSES, MEANINGS, RULED_OUT_BY
from .report import CheckReport, Coverage, Finding, Timeout
from .schedule import Schedule, Track
from .shrinker import Case, shrink

_FEWEST_FOR_A_PASS = 20
_FEWEST_OF_A_SMALL_KIND = 5
_TRIES_FOR_A_PLAINER_FAULT = 40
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
    ) -> None:
        self._examiner, self._allowance, self._report = examiner, allowance, report
        self._watcher, self._replay_command = watcher, replay_command
        self._started, self._seconds_before = time.monotonic(), report.seconds
        self._findings: dict[tuple[str, ...], Finding] = {}
        self._deadline = self._started + allowance.budget
        self._most_puzzles = allowance.max_puzzles or math.inf
        self._slowest, self._doubts, self._unproved = 0.0, 0, 0
        self._has_solved = self._has_waited = False

    def replay(self, saved: Sequence[store.SavedFinding]) -> None:
        """Try these puzzles only, and leave them as they are."""
        self._try_saved(saved, is_final=True)
        unanswered = len(saved) - self._report.checked
        self._conclude("the solver or the reference did not finish" if unanswered > 0 else None)

    def add(self, puzzles: Sequence[Puzzle]) -> None:
        """Try these after a hunt that found no fault. Only a new finding changes its verdict."""
        coverage = Coverage("other solvers' findings")
        self._report.coverage.append(coverage)
        for puzzle in filter(self._examiner.admits, puzzles):
            self._try(puzzle, coverage, self._allowance.for_a_puzzle)
        self._conclude(self._report.reason)

    def run(self, saved: Sequence[store.SavedFinding]) -> None:
        self._try_saved(saved, is_final=False)
        families = self._examiner.supplier.families()
        schedule = Schedule(families, self._deadline, self._examiner.is_in_scope)
        repeats = Coverage("the same puzzle again")
        self._report.coverage += [*(track.coverage for track in schedule.tracks), repeats]
        for number, (track, puzzle) in enumerate(schedule):
            if self._has_had_enough():
                break
            if time.monotonic() > self._started + _SECOND_CHANCES_AT * self._allowance.budget:
                self._give_second_chances()
            seconds = self._patience(schedule.seconds_lost)
            exam = self._try(puzzle, track.coverage, seconds)
            schedule.deadline = self._deadline
            if exam.hit_a_limit:
                schedule.note_hang(track, exam.claim.reply.seconds)
                self._examiner.supplier.note_too_hard(puzzle)
                continue
            schedule.note_answer(track)
            if not exam.is_settled:
                self._examiner.supplier.note_too_hard(puzzle)
            if not (exam.is_settled or exam.charge or exam.claim.trouble):
                self._try(self._examiner.supplier.mirror(puzzle)[0], track.coverage, seconds)
            if number % _REPEAT_EVERY == 1 and not self._has_had_enough():
                self._try(puzzle, repeats, seconds)
        self._give_second_chances()
        for track in schedule.tracks:
            if track.is_out_of_scope:
                self._report.coverage.remove(track.coverage)
        self._conclude(self._shortfall(schedule.tracks))

    def _give_second_chances(self) -> None:
        """Once, wait longer on the rarest time-outs: a search that will fail is a slow one."""
        report, allowance = self._report, self._allowance
        if self._has_waited or allowance.timeout or self._has_failed:
            return
        self._has_waited = True
        families = {coverage.family: coverage for coverage in report.coverage}
        slow = [t for t in report.timeouts if not families[t.family].abandoned]
        slow.sort(key=lambda t: families[t.family].timeouts / (families[t.family].checked + 1))
        # A pass hangs on these, so one of them goes first.
        vital = self._examiner.classifier.unanswered(t.puzzle for t in report.timeouts)[:1]
        first = [t for t in report.timeouts if t.puzzle in vital][:1]
        slow = [*first, *(t for t in slow if t not in first)]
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
        self._unproved += exam.claim.trouble == "limit" and not exam.is_settled
        if exam.is_settled:
            self._examiner.classifier.note_answer(puzzle, exam.claim)
        coverage.checked += exam.is_settled
        coverage.unsettled += not exam.is_settled
        self._watcher.advanced()

    def _follow_up(
        self, charge: Charge, coverage: Coverage, replayed: store.SavedFinding | None = None
    ) -> None:
        if known := self._findings.get(self._group(charge)):
            known.occurrences += 1
            return
        allowance, task, history = self._allowance, self._examiner.task, self._examiner.history
        began = time.monotonic()
        when = {"family": coverage.family, "checked": self._report.checked}
        when["seconds"] = self._seconds_before + time.monotonic() - self._started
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
        finding = self._finding(case, ruling, **when)
        self._findings[self._group(charge)] = self._findings[self._group(case.charge)] = finding
        self._keep(finding, replayed)
        self._report.findings.append(finding)
        self._watcher.settled(finding)
        self._deadline += time.monotonic() - began  # or an odd puzzle's fault could end the hunt
        if finding.certain:
            self._narrow(finding)

    def _group(self, charge: Charge) -> tuple[str, ...]:
        """A fault that shows with one solution is no news with several, and nor is a doubt."""
        input_class = self._examiner.classifier.class_of(charge.puzzle)
        if self._doubt(charge):
            return (*charge.group, "in doubt")
        is_known = input_class == "solvable" and (*charge.group, "proper") in self._findings
        return (*charge.group, "proper" if is_known else input_class)

    def _doubt(self, charge: Charge) -> str | None:
        examiner = self._examiner
        input_class = examiner.classifier.class_of(charge.puzzle)
        excuses = list(examiner.supplier.excuses(charge.puzzle))
        return doubt(charge, input_class, examiner.adapter.conventions, excuses)

    def _narrow(self, finding: Finding) -> None:
        """The verdict is known. Look only a little longer, unless the fault needs an odd puzzle."""
        input_class, allowance = finding.input, self._allowance
        is_ordinary = input_class == "proper" or (input_class == "solvable" and not finding.hint)
        if input_class == "illegal":
            self._examiner.assumptions.add("legal")
        if is_ordinary:
            self._deadline = min(self._deadline, time.monotonic() + allowance.budget / 10)
        if allowance.first:
            more = _TRIES_FOR_A_PLAINER_FAULT if input_class == "illegal" else 0
            self._most_puzzles = min(self._most_puzzles, self._report.checked + more)

    def _finding(self, case: Case, ruling: Ruling | None, **when: object) -> Finding:
        charge = ruling.charge if ruling else case.charge
        supplier, unclear = self._examiner.supplier, self._doubt(charge)
        input_class = self._examiner.classifier.class_of(charge.puzzle)
        return Finding(
            fault=charge.fault,
            input=input_class,
            certain=unclear is None,
            pictured=supplier.pictured(charge.puzzle),
            puzzle=charge.puzzle,
            size=supplier.describe(charge.puzzle),
            detail=charge.detail,
            said=charge.claim.said,
            witness=charge.witness,
            expected=ruling and ruling.reference,
            confirmed=bool(ruling and ruling.is_confirmed),
            after=case.after,
            repeatable=case.is_repeatable,
            hint=unclear or hint(charge, input_class, list(supplier.excuses(charge.puzzle))),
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

    @property
    def _has_failed(self) -> bool:
        return any(finding.certain for finding in self._report.findings)

    def _has_had_enough(self) -> bool:
        return (
            time.monotonic() >= self._deadline
            or self._report.checked + self._unproved >= self._most_puzzles
            or self._doubts >= _MOST_DOUBTS
        )

    def _shortfall(self, tracks: list[Track]) -> str | None:
        """Why finding no fault is not enough for a pass."""
        report, classifier = self._report, self._examiner.classifier
        checked, hangs = report.checked, len(report.timeouts)
        if self._has_failed:
            return None
        for puzzle in classifier.unanswered(t.puzzle for t in report.timeouts) if checked else ():
            input_class = classifier.class_of(puzzle)
            excuse = RULED_OUT_BY.get(input_class)
            flags = f"--timeout, or --assume {excuse}" if excuse else "--timeout"
            return f"it timed out on every puzzle {MEANINGS[input_class]} (try {flags})"
        abandoned = sum(track.coverage.abandoned for track in tracks)
        if hangs > max(checked / 5, 3) or 2 * abandoned > len(tracks):
            return "the solver timed out too often"
        if self._unproved > checked:
            return (
                "its solutions are valid, but it says that they are not complete (try --task one)"
            )
        has_seen_all = all(track.is_over for track in tracks) and not abandoned
        fewest = _FEWEST_OF_A_SMALL_KIND * bool(hangs) if has_seen_all else _FEWEST_FOR_A_PASS
        if checked < fewest:
            return "too few puzzles were checked"
        return None if self._has_solved else "no puzzle with a solution was checked"

    def _conclude(self, shortfall: str | None) -> None:
        report, findings = self._report, self._report.findings
        findings.sort(key=lambda each: (not each.certain, CLASSES.index(each.input)))
        del findings[1 if self._allowance.first else len(findings) :]
        if self._has_failed:
            shortfall = None
        elif findings:
            shortfall = f"Kenzan could not tell what it meant ({findings[0].hint})"
        elif self._doubts:
            shortfall = "a suspected fault was not confirmed"
        report.reason = shortfall
        report.verdict = "fail" if self._has_failed else "inconclusive" if shortfall else "pass"
        report.seconds = self._seconds_before + time.monotonic() - self._started
