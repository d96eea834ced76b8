"""Defines the interface that every solver implements."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, TypeVar

from ..models.problem import TASKS, Problem, Task
from ..models.puzzle import Puzzle
from .run import Run
from .voice import Voice

P = TypeVar("P", bound=Problem)

# In a field's metadata, this key makes it the mapping of all the options that have no field.
OTHER_OPTIONS = "other_options"


class Solver(ABC, Generic[P]):
    """One way to answer tasks. The first line of its docstring is what `kenzan list` shows.

    A solver with options is a frozen dataclass: `-s name,key=value` sets its fields. Its module
    imports nothing heavy, since every `compare` asks it whether it applies.
    """

    # The kind that it reads, and the rules that it enforces; None stands for all of them, and
    # "require" for all that are written in the rule language or in Python. The keys that a
    # puzzle lists as `extensions` count as rules.
    kind: ClassVar[str | None] = None
    rules: ClassVar[frozenset[str] | None] = frozenset()
    tasks: ClassVar[tuple[Task, ...]] = TASKS
    # Whose account of the rules it borrows: "model", "verify", both, or neither. Solvers that
    # borrow the same one could share a mistake. One that does not say may have borrowed both.
    relies_on: ClassVar[frozenset[str]] = frozenset({"model", "verify"})

    def voice(self) -> Voice:
        """Who is speaking when it answers. A class is one program, whatever its options."""
        return Voice(type(self), self.relies_on)

    def refusal(self, puzzle: P, task: Task) -> str | None:
        """Why it cannot answer this. A solver never ignores a rule: it refuses the puzzle."""
        if self.kind not in (None, puzzle.kind):
            return f"it takes {self.kind} puzzles only"
        if task not in self.tasks:
            return f"it does not do the task {task!r}"
        if self.rules is not None:
            declared = puzzle.declared.rules if isinstance(puzzle, Puzzle) and puzzle.rules else ()
            for rule in puzzle.rules:
                if ("require" if rule in declared else rule.name) not in self.rules:
                    return f"it does not know the rule {rule.name!r}"
            for key in puzzle.extensions if isinstance(puzzle, Puzzle) else ():
                if key not in self.rules:
                    return f"it does not know the key {key!r}"
        return None

    def impractical(self, puzzle: P, task: Task) -> str | None:
        """Why it would take too long, so that `compare` runs it only when it is named."""
        return None

    def outside_version(self) -> str:
        """The version of any other program that it runs, so that a study notices a change."""
        return ""

    def prepare(self, puzzle: P, task: Task) -> None:
        """Import, compile and load tables. This is left out of times and time limits."""

    @abstractmethod
    def solve(self, puzzle: P, run: Run) -> None:
        """Search, and tell `run` what turns up.

        Returning claims that the task is settled: `run` wants no more, or nothing else (for `best`,
        nothing better) exists. Call `run.tick()` often; to give up, raise `Unfinished`.
        """
