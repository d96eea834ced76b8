"""The report of a check, and the findings in it."""

from __future__ import annotations

import json
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal

from ...models.problem import Solution, Task
from ...models.puzzle import Puzzle
from ...solvers.outside.adapter import Misreading
from ...solvers.outside.conventions import Conventions
from ...solvers.result import Result
from ...view.terminal import picture
from ...view.terminal.results import answer
from .charges import Fault
from .inputs import InputClass

Verdict = Literal["pass", "fail", "inconclusive"]

_MOST_LINES, _WIDEST = 60, 300


@dataclass(kw_only=True)
class Finding:
    """One fault, on the smallest puzzle that was found to show it."""

    fault: Fault
    puzzle: Puzzle
    size: str
    input: InputClass = "proper"
    certain: bool = True  # False if it may be a convention that was not declared; see `hint`
    pictured: Puzzle | None = None  # what to draw in the puzzle's place
    detail: str  # the rule that was broken
    said: Any  # the solver's own words
    expected: Result | None = None
    witness: Solution | None = None  # the solution that `detail` speaks of
    after: Sequence[Puzzle] = ()  # what the same process must be given first
    confirmed: bool = False  # by CP-SAT; otherwise the proof needs no reference
    repeatable: bool = True
    hint: str | None = None  # the flag to give, if the solver is not meant to handle this
    family: str = ""
    seconds: float = 0.0  # into the check, when it first showed
    checked: int = 0
    occurrences: int = 1
    file: Path | None = None
    replay: str | None = None

    def to_data(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "pictured"} | {
            "puzzle": self.puzzle.to_data(),
            "expected": self.expected and self.expected.to_data(),
            "after": [puzzle.to_data() for puzzle in self.after],
            "seconds": round(self.seconds, 3),
            "file": self.file and str(self.file),
        }

    def __str__(self) -> str:
        title = f"{self.fault}{'' if self.certain else '?'}: {self.size} ({self.input} input)"
        return "\n".join([title, *(f"  {line}" for line in self._lines())])

    def _lines(self) -> list[str]:
        is_its_own = self.fault in ("invalid", "duplicate")
        wrong, right = (self.witness, None) if is_its_own else (None, self.witness)
        right = right or next(iter(self.expected.solutions if self.expected else ()), None)
        said = self.said if isinstance(self.said, str) else json.dumps(self.said)
        is_drawn = _is_grid(wrong) and self.fault == "invalid"
        facts = {
            "It said": None if self.fault == "crash" or is_drawn else _cut(said or "nothing"),
            "Fault": self.detail,
            "Solution": None if _is_grid(right) else _spelt(right),
            "Right": self._right_answer(),
            "State": self._state(),
            "Hint": self.hint,
            "Saved": self.file,
            "Replay": self.replay,
        }
        grids = {t: s for t, s in (("It said", wrong), ("Solution", right)) if _is_grid(s)}
        drawn = [[title, *board_lines(self.puzzle, each)] for title, each in grids.items()]
        board = board_lines(self.pictured or self.puzzle)
        board = _side_by_side([["Puzzle", *board], *drawn]) if drawn else board
        return [*board, *(f"{key + ':':10}{value}" for key, value in facts.items() if value)]

    def _right_answer(self) -> str | None:
        if self.expected and self.confirmed:
            return f"{answer(self.expected)} (by CP-SAT)"
        return self.expected and "CP-SAT ran out of time, but this fault needs no reference"

    def _state(self) -> str | None:
        if not self.repeatable:
            return "this does not happen every time"
        if not self.after:
            return None
        others = "another puzzle" if len(self.after) == 1 else f"{len(self.after):,} other puzzles"
        earlier = "the same puzzle" if list(self.after) == [self.puzzle] else others
        return f"it happens only after {earlier} in the same process, so state leaks between calls"


@dataclass
class Coverage:
    """What one family of puzzles contributed."""

    family: str
    checked: int = 0
    unsettled: int = 0  # too large for a reference, and tested by relations only
    timeouts: int = 0
    exhausted: bool = False
    abandoned: bool = False


@dataclass(frozen=True)
class Timeout:
    """A puzzle on which the solver met a limit on time, memory or output. It is no wrong answer."""

    puzzle: Puzzle
    family: str
    reason: str


@dataclass(kw_only=True)
class CheckReport:
    """The verdict of `check`, with its findings and the puzzles that it tried."""

    solver: str
    kind: str
    task: Task
    seed: int
    conventions: Conventions
    verdict: Verdict = "inconclusive"
    reason: str | None = None  # why it is inconclusive
    misreading: Misreading | None = None  # if Kenzan could not learn how to talk to the solver
    findings: list[Finding] = field(default_factory=list)
    timeouts: list[Timeout] = field(default_factory=list)
    coverage: list[Coverage] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    seconds: float = 0.0

    @property
    def checked(self) -> int:
        """How many answers were judged for certain."""
        return sum(each.checked for each in self.coverage)

    def raise_for_faults(self) -> None:
        """Fail a test, unless the solver passed. A check that proved nothing fails too."""
        __tracebackhide__ = True
        if self.verdict != "pass":
            raise AssertionError(str(self))

    def summary(self) -> str:
        counts = Counter[str]()
        for finding in self.findings:
            counts[finding.fault] += finding.occurrences * finding.certain
        faults = ", ".join(f"{fault} ({count:,})" for fault, count in counts.items() if count)
        work = f"{self.checked:,} puzzle{'' if self.checked == 1 else 's'} checked"
        hangs = f", {len(self.timeouts):,} timed out" if self.timeouts else ""
        cause = faults or self.reason
        return (
            f"{self.verdict}: {f'{cause}; ' if cause else ''}{work} in {self.seconds:.1f} s{hangs}"
        )

    def to_data(self) -> dict[str, Any]:
        return (
            {"verdict": self.verdict, "checked": self.checked}
            | vars(self)
            | {
                "conventions": self.conventions.to_data(),
                "misreading": self.misreading and dict(vars(self.misreading)),
                "findings": [finding.to_data() for finding in self.findings],
                "timeouts": [vars(t) | {"puzzle": t.puzzle.to_data()} for t in self.timeouts],
                "coverage": [dict(vars(each)) for each in self.coverage],
                "seconds": round(self.seconds, 3),
            }
        )

    def __str__(self) -> str:
        conventions = f"Conventions: {shlex.join(self.conventions.flags())}"
        head = [
            f"{self.solver}: {self.summary()}",
            str(self.misreading or conventions),
            *self.notes,
        ]
        return "\n\n".join(["\n".join(head), *map(str, self.findings)])


def board_lines(puzzle: Puzzle, solution: Solution | None = None) -> list[str]:
    parameters = {} if solution else getattr(puzzle, "parameter_values", {})
    lines = [_cut(f"{name}: {json.dumps(value)}") for name, value in parameters.items()]
    lines = lines or picture(puzzle, solution).plain.splitlines()
    return [*lines[:8], f"... and {len(lines) - 8:,} more lines"] if lines[_MOST_LINES:] else lines


def _is_grid(solution: Solution | None) -> bool:
    return solution is not None and "grid" in solution


def _side_by_side(blocks: list[list[str]]) -> list[str]:
    width = max(len(line) for block in blocks for line in block) + 4
    rows = zip_longest(*blocks, fillvalue="")
    return ["".join(line.ljust(width) for line in row).rstrip() for row in rows]


def _spelt(solution: Solution | None) -> str | None:
    """A solution on one line. Its first part is the one that people read."""
    if solution is None:
        return None
    value = next(iter(solution.values()))
    return _cut(value if value and isinstance(value, str) else json.dumps(value))


def _cut(text: str) -> str:
    line = " / ".join(text.splitlines())
    return line if len(line) <= _WIDEST else f"{line[:_WIDEST]}..."
