"""What a kind must say for outside solvers to be used on it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from ....models.problem import Solution, Task
from ....models.puzzle import LABELS, Puzzle
from ...result import Result
from ..callers import Caller
from ..conventions import Conventions

P = TypeVar("P", bound=Puzzle)

_WORDED = (None, "solution")


class Unreadable(Exception):
    """The answer does not have the shape that the conventions promise."""


class Illegal(Exception):
    """The answer has the right shape, but takes a step that cannot even be written down."""


@dataclass(frozen=True)
class Probe:
    """An easy puzzle, on which a solver shows its conventions.

    One that `is_telling` sets conventions apart only if the answer is right in full: "no solution"
    where there is none, and the best solution where that is asked for.
    """

    puzzle: Puzzle
    is_solvable: bool
    is_telling: bool = False


class Dialect(ABC, Generic[P]):
    """The forms in which outside solvers take a kind's puzzles, and how their answers are read."""

    # Each form of the puzzle, by the name that `--takes`, `--call` and placeholders use.
    forms: ClassVar[Mapping[str, Callable[[Any, Conventions], Any]]] = {}
    # What to try for `takes`, for functions and for programs. The first is the default.
    signatures: ClassVar[Sequence[str]] = ()
    inputs: ClassVar[Sequence[str]] = ()
    # The conventions that are this kind's own, and what to try for those that change the reading.
    flags: ClassVar[Sequence[str]] = ()
    wordings: ClassVar[Mapping[str, Sequence[str | None]]] = {}
    # The least share of the probes' points that shows a solver to be understood, and not lucky.
    least_share: ClassVar[float] = 0

    def form_names(self, like: P) -> list[str]:
        return [*self.forms, "puzzle"]

    def form(self, name: str, puzzle: P, conventions: Conventions) -> Any:
        return self.forms[name](puzzle, conventions)

    def offer(self, puzzle: P, task: Task, conventions: Conventions) -> dict[str, Any]:
        """What the solver is given, in order. A number in `takes` stands for itself."""
        values: dict[str, Any] = {}
        for position, name in enumerate(conventions.forms):
            if name.isdecimal():
                values[str(position)] = int(name)
            elif name == "puzzle" and name not in getattr(puzzle, "parameters", ()):
                data = self.spelt_out(puzzle) | {"task": task}
                values[name] = {k: v for k, v in data.items() if k not in LABELS - {"task"}}
            else:
                values[name] = self.form(name, puzzle, conventions)
        return values

    def likely_takes(self, like: P, caller: Caller, declared: Conventions) -> Sequence[str]:
        return self.inputs if caller.is_program else self.signatures

    def questions(self, conventions: Conventions) -> Mapping[str, Sequence[Any]]:
        """What to try, with these forms, for the conventions that change the puzzles."""
        return {}

    def completed(self, conventions: Conventions) -> Conventions | None:
        """The conventions with what they imply, or None if they are not worth trying."""
        return conventions

    def readings(self, conventions: Conventions) -> Iterable[Conventions]:
        """The ways in which a solver with these conventions might word its answer."""
        return conventions.variations(self.wordings if conventions.returns in _WORDED else {})

    def shows_understanding(self, puzzle: P, solution: Solution) -> bool:
        """Whether a wrong solution still shows that the solver read the puzzle as it was meant."""
        return False

    @abstractmethod
    def truth(self, puzzle: P, task: Task) -> Result:
        """The right answer to a probe."""

    def without_rules(self, puzzle: P) -> P:
        return puzzle.replace(rules=()) if puzzle.rules else puzzle

    def probe_key(self, conventions: Conventions) -> object:
        """All that the probes depend on in these conventions."""
        return conventions.goal

    def spelt_out(self, puzzle: P) -> dict[str, Any]:
        """The form `puzzle`: a puzzle file's keys, with none left to its default."""
        return {"rules": []} | puzzle.to_data()

    @abstractmethod
    def read(self, puzzle: P, answer: Any, conventions: Conventions) -> Solution:
        """One answer as a solution, right or wrong."""

    def split(self, puzzle: P, text: str) -> list[Any]:
        """The answers in a text that lists them all."""
        return text.splitlines()

    def is_sentinel(self, puzzle: P, answer: Any, conventions: Conventions) -> bool:
        """Whether the answer is the `unsolvable_as` of these conventions."""
        return conventions.unsolvable_as == "empty" and answer in ("", [], {})

    @abstractmethod
    def probes(self, like: P, conventions: Conventions) -> list[Probe]:
        """Easy puzzles of this size, which a solver with these rules built in can answer."""

    @abstractmethod
    def fork(self, like: P, conventions: Conventions) -> P:
        """An easy puzzle with several solutions, unless the rules leave fewer."""

    def refusal(self, puzzle: P, task: Task, conventions: Conventions) -> str | None:
        """What these conventions cannot tell the solver about the puzzle."""
        return None

    def features(self, conventions: Conventions) -> frozenset[str]:
        """Which of the kind's optional features a hunt may use."""
        return frozenset()


def as_lines(rows: Sequence[Sequence[object]], between: str = " ") -> str:
    return "\n".join(between.join(map(str, row)) for row in rows)


def with_blank(rows: Iterable[Iterable[int]], blank: str | None) -> list[list[Any]]:
    """The rows with the solver's own mark, such as -1, None or "x", in place of 0."""
    mark: Any = {None: 0, "None": None}.get(blank, blank)
    mark = int(mark) if isinstance(mark, str) and mark.lstrip("-").isdecimal() else mark
    return [[cell or mark for cell in row] for row in rows]


def flattened(value: Any) -> list[Any]:
    """The items of a list, or of its rows."""
    return [item for row in value for item in (row if isinstance(row, list) else [row])]
