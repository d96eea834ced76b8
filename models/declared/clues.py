"""A declared puzzle's clues: the entries of its parameters that have a shape."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from .parameterised import Parameterised
from .parameters import ANY_LENGTH, Parameter, label
from .partial import with_item

P = TypeVar("P", bound=Parameterised)


@dataclass(frozen=True)
class Clue:
    """An entry and its value, which is None for a blank. A list of any length is one clue."""

    parameter: str
    indices: tuple[int, ...]
    value: Any
    may_be_blank: bool

    @property
    def label(self) -> str:
        """As in `clues[2][3] = 3`."""
        shown = list(self.value) if isinstance(self.value, tuple) else self.value
        return f"{label((self.parameter, *self.indices))} = {shown}"


def places(puzzle: Parameterised) -> Iterator[Clue]:
    """Every place that holds a clue or could hold one."""
    for name, parameter in puzzle.parameters.items():
        if parameter.shape:
            yield from _places(name, parameter, puzzle.parameter_values[name], ())


def removable_clues(puzzle: Parameterised) -> list[Clue]:
    return [each for each in places(puzzle) if each.may_be_blank and each.value is not None]


def values_with(values: dict[str, Any], clues: Iterable[Clue]) -> dict[str, Any]:
    """A copy of the parameters' values, with each of these clues in its place."""
    changed = dict(values)
    for clue in clues:
        changed[clue.parameter] = with_item(changed[clue.parameter], clue.indices, clue.value)
    return changed


def blanked(clues: Iterable[Clue]) -> list[Clue]:
    return [Clue(clue.parameter, clue.indices, None, clue.may_be_blank) for clue in clues]


def without(puzzle: P, clues: Iterable[Clue]) -> P:
    """The puzzle with these clues blank.

    It may lose solutions as well as gain them: in Nurikabe, an island needs its number.
    """
    return puzzle.replace(**values_with(puzzle.parameter_values, blanked(clues)))


def _places(
    name: str, parameter: Parameter, value: Any, indices: tuple[int, ...]
) -> Iterator[Clue]:
    axes_left = parameter.shape[len(indices) :]
    if not axes_left or (indices and axes_left == (ANY_LENGTH,)):
        yield Clue(name, indices, value, parameter.blank and not axes_left)
    else:
        for index, item in enumerate(value):
            yield from _places(name, parameter, item, (*indices, index))
