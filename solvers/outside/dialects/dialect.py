"""What a kind must say for outside solvers to be used on it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from ....models.problem import Solution, Task
from ....models.puzzle import LABELS, Puzzle
from ..conventions import Conventions

P = TypeVar("P", bound=Puzzle)


class Unreadable(Exception):
    """The answer does not have the shape that the conventions promise."""


class Illegal(Exception):
    """The answer has the right shape, but takes a step that cannot even be written down."""


@dataclass(frozen=True)
class Probe:
    """An easy puzzle, on which a solver shows its conventions."""

    puzzle: Puzzle
    is_solvable: bool


class Dialect(ABC, Generic[P]):
    """The forms in which outside solvers take a kind's puzzles, and how their answers are read."""

    # Each form of the puzzle, by the name that `--takes`, `--call` and placeholders use.
    forms: ClassVar[Mapping[str, Callable[[Any], Any]]]
    # What to try for `takes`, and for this kind's own conventions. The first is the default.
    signatures: ClassVar[Sequence[str]]
    inputs: ClassVar[Sequence[str]]  # of programs
    questions: ClassVar[Mapping[str, Sequence[str]]] = {}  # those that change the puzzles
    wordings: ClassVar[Mapping[str, Sequence[str]]] = {}  # those that change only the reading

    def offer(self, puzzle: P, task: Task, names: Sequence[str]) -> dict[str, Any]:
        def whole(puzzle: P) -> dict[str, Any]:
            data = self.spelt_out(puzzle) | {"task": task}
            return {key: value for key, value in data.items() if key not in LABELS - {"task"}}

        return {name: self.forms.get(name, whole)(puzzle) for name in names}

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


def flattened(value: Any) -> list[Any]:
    """The items of a list, or of its rows."""
    return [item for row in value for item in (row if isinstance(row, list) else [row])]
