"""An outside solver together with its conventions."""

from __future__ import annotations

from dataclasses import dataclass

from ...models.problem import Task
from ...models.puzzle import Puzzle
from .callers import Caller, Tick
from .claims import Claim, read_claim
from .conventions import Conventions
from .dialects import dialect_for


@dataclass(frozen=True)
class Misreading:
    """An exchange on an easy puzzle that no convention made sense of, and what might help."""

    sent: str
    received: str
    problem: str
    advice: str

    def __str__(self) -> str:
        facts = {"Sent": self.sent, "Received": self.received, "Problem": self.problem}
        facts["Try"] = self.advice
        return "\n".join(f"{name + ':':10}{text}" for name, text in facts.items() if text)


@dataclass(frozen=True)
class Adapter:
    caller: Caller
    task: Task
    conventions: Conventions
    is_understood: bool = False  # whether it got an easy puzzle right under these conventions
    warm_up: float = 0.0  # what the first call in a process may take, to compile or to start
    misreading: Misreading | None = None  # if it is not understood

    def ask(self, puzzle: Puzzle, seconds: float, tick: Tick = None) -> Claim:
        conventions = self.conventions
        values = dialect_for(puzzle.kind).offer(puzzle, self.task, conventions)
        is_watched = conventions.answer not in (None, "returned")
        reply = self.caller.call(values, seconds, is_watched, tick)
        return read_claim(puzzle, self.task, reply, conventions)

    def refusal(self, puzzle: Puzzle) -> str | None:
        return dialect_for(puzzle.kind).refusal(puzzle, self.task, self.conventions)
