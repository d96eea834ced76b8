"""What a built-in maze rule is: its parsing, what the model posts, and what `verify` checks."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Any, ClassVar, Self

from ...core.model import Model
from ...core.path import Path
from ..puzzle import Maze
from ..route import Route
from ..terms import Terms

RULES: dict[str, type[MazeRule]] = {}


class MazeRule(ABC):
    """One use of a rule. A subclass is a frozen dataclass, and defining it registers it.

    Its fields hold what the user wrote, with nothing worked out. The model and `verify` each work
    out what that means, in code that they never share, so that each can catch the other out.
    """

    # The rule's key in a file, and its entry in the manual.
    name: ClassVar[str]
    takes: ClassVar[str] = "nothing"
    meaning: ClassVar[str]
    # True if no way of going on can mend a fault, so that a search may turn back at once.
    fault_lasts: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            RULES[cls.name] = cls

    @classmethod
    def parse(cls, value: Any, maze: Maze) -> Self:
        """The rule with the value that the file gives it. A bad value raises an `InputError`."""
        return cls()

    def named_types(self) -> Collection[str]:
        """The edge types that the value mentions."""
        return ()

    def add_to(self, terms: Terms, maze: Maze) -> None:
        """Put all that the rule asks into the terms. A rule that they cannot hold leaves this."""
        terms.is_complete = False

    def post(self, model: Model, path: Path, maze: Maze) -> None:  # noqa: B027
        """Constrain the path, unless the terms that it was built from already do."""

    @abstractmethod
    def fault(self, route: Route) -> str | None:
        """How the path breaks the rule, if it does."""


class Setting(MazeRule):
    """A rule that can have only one value in a maze."""

    value: Any


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
