"""What solvers and the harness may ask of anything that can be solved."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar, Literal, get_args

from .core.model import FrozenModel
from .rules import Rule

Task = Literal["one", "unique", "count", "all", "best"]
TASKS: tuple[Task, ...] = get_args(Task)

# A solution is its own JSON: {"nodes", "edges"}, {"grid"}, {"moves"} or {"values"}.
Solution = dict[str, Any]
Cost = int | Decimal


def solution_key(solution: Solution) -> str:
    """Equal for equal solutions, so that they can go in sets."""
    try:
        return json.dumps(solution, sort_keys=True, default=repr)
    except (TypeError, ValueError):  # a wrong solver's answer need not be JSON
        return repr(solution)


class Unfinished(Exception):
    """The question stays open: a limit ran out, or this method cannot settle it."""


@dataclass(frozen=True)
class Stage:
    """One bounded model of a problem. The stages of a problem share no solution.

    `decode` turns a full assignment into a solution. Where solutions have a cost, every stage has
    an objective, all in the same unit, and no later stage has a solution cheaper than `beyond`.
    `beyond` is None when no stage follows.
    """

    model: FrozenModel
    decode: Callable[[Sequence[int]], Solution]
    beyond: int | None = None


class Problem(ABC):
    """A puzzle, or a model built in Python."""

    # True where `unique`, `count` and `all` are about the cheapest solutions only.
    counts_cheapest: ClassVar[bool] = False

    if TYPE_CHECKING:

        @property
        def kind(self) -> str: ...
        @property
        def name(self) -> str | None: ...
        @property
        def rules(self) -> tuple[Rule, ...]: ...

    @property
    @abstractmethod
    def default_task(self) -> Task: ...

    @property
    def encodings(self) -> tuple[str, ...]:
        """The names that `stages` takes; the first is the default."""
        return ("default",)

    @property
    def has_two_sides(self) -> bool:
        """False where a rule is Python code, which the model and `verify` must both run."""
        return not any(rule.function for rule in self.rules)

    @property
    def maximizes(self) -> bool:
        """Whether `best` seeks the highest cost."""
        return False

    def prefers(self, cost: Cost | None, other: Cost | None) -> bool:
        """Whether the first cost is strictly better than the other."""
        if cost is None or other is None:
            return False
        return cost > other if self.maximizes else cost < other

    def ill_posed(self, task: Task) -> str | None:
        """Why no solver can answer the task, as when there are endlessly many solutions."""
        return None

    @abstractmethod
    def stages(self, task: Task, encoding: str) -> Iterator[Stage]:
        """The models that general solvers run, in order.

        The series ends only when no further solution can matter to the task, so an empty one
        proves that there is none. One that can go no further raises `Unfinished`.
        """

    @abstractmethod
    def violation(self, solution: Solution) -> str | None:
        """The first rule that the solution breaks, judged with no model and no solver.

        The solution may come from anywhere, so this copes with any JSON.
        """

    def cost(self, solution: Solution) -> Cost | None:
        """What a valid solution costs, where solutions have a cost."""
        return None
