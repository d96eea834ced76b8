"""Indexing a list of variables by a variable."""

from collections.abc import Sequence
from dataclasses import dataclass

from .base import Constraint


@dataclass(frozen=True, slots=True)
class Element(Constraint):
    """`target` equals the one of `items` that `index` picks, counting from 0."""

    index: int
    items: tuple[int, ...]
    target: int

    @property
    def scope(self) -> Sequence[int]:
        return (self.index, *self.items, self.target)

    def holds(self, values: Sequence[int]) -> bool:
        position = values[self.index]
        return (
            0 <= position < len(self.items) and values[self.items[position]] == values[self.target]
        )
