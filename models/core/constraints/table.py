"""A relation given as the list of its rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from .base import Constraint


@dataclass(frozen=True, slots=True)
class Table(Constraint):
    """The variables, none of which comes twice, spell one of the rows."""

    variables: tuple[int, ...]
    rows: frozenset[tuple[int, ...]]

    @property
    def scope(self) -> Sequence[int]:
        return self.variables

    def holds(self, values: Sequence[int]) -> bool:
        return tuple(values[v] for v in self.variables) in self.rows
