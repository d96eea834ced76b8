"""Arrays of variables, and reading the value that a solution gives to any part of a model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..errors import InputError
from .expressions import Expr, Var, variables_of


class Array(tuple[Any, ...]):
    """Nested tuples that also take several indices at once: `a[r, c]`, or `a[:, c]`, a column."""

    __slots__ = ()

    @classmethod
    def filled(cls, shape: Sequence[int], name: str, make: Callable[[str], Any]) -> Any:
        """An array of this shape, in which each item is made from its name, as `grid[0][2]`."""
        if not shape:
            return make(name)
        return cls(cls.filled(shape[1:], f"{name}[{i}]", make) for i in range(shape[0]))

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int:
            return tuple.__getitem__(self, index)
        first, *rest = index if isinstance(index, tuple) else (index,)
        picked = super().__getitem__(first)
        if isinstance(first, slice):
            return Array(item[tuple(rest)] if rest else item for item in picked)
        return picked[tuple(rest)] if rest else picked

    @property
    def flat(self) -> Iterator[Any]:
        """Every item, row by row."""
        for item in self:
            yield from item.flat if isinstance(item, Array) else (item,)


def value_of(thing: Any, solution: Mapping[str, Any] | Sequence[int]) -> Any:
    """What a solution of a `Model`, or a full assignment, makes of one of the model's parts.

    An expression gives a number and an array gives nested lists. A `Path` or a `Plan` gives what
    its `decode` does.
    """
    if type(thing) is Var and type(solution) is list:
        return solution[thing.index]
    values = solution["values"] if isinstance(solution, Mapping) else solution
    if isinstance(thing, Var) and not isinstance(values, Mapping):
        return values[thing.index]
    if isinstance(thing, Expr):
        known: Any = {v.index: _value_of_variable(v, solution) for v in variables_of(thing)}
        return thing.evaluate(known)
    if isinstance(thing, Mapping):
        return {key: value_of(part, solution) for key, part in thing.items()}
    if isinstance(thing, Iterable) and not isinstance(thing, str):
        return [value_of(part, solution) for part in thing]
    decode = getattr(thing, "decode", None)
    return decode(values) if decode else thing


def _value_of_variable(variable: Var, solution: Any) -> int:
    if not isinstance(solution, Mapping):
        return solution[variable.index]
    if variable.name in solution["values"]:
        return solution["values"][variable.name]
    if assignment := getattr(solution, "witness", None):  # a solver's own solution keeps it
        return assignment[variable.index]
    raise InputError(f"this solution gives no value for {variable.name}")
