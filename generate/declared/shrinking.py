"""Simpler values for the parameters of a declared puzzle, the boldest first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ...models.declared.parameterised import Parameterised
from ...models.declared.parameters import ANY_LENGTH, entries, limits
from ...solvers.declared.drawing import with_entry
from ..families import chunks

Values = dict[str, Any]


def simplifications(puzzle: Parameterised, lengths: Sequence[str]) -> Iterator[Values]:
    """Some may not fit the kind, or be no simpler."""
    values = dict(puzzle.parameter_values)
    for length in lengths:
        for chunk in chunks(range(puzzle.givens[length])):
            yield from _without(puzzle, length, chunk)
    for divisor in (1000, 10, 2):
        yield {n: v if n in lengths else _divided(v, divisor) for n, v in values.items()}
    for name, parameter in puzzle.parameters.items():
        low = limits(name, parameter, puzzle.givens)[0] or 0
        for path, entry in entries(values[name]) if name not in lengths else ():
            if ANY_LENGTH in parameter.shape:
                yield values | {name: _with_no_item(values[name], path)}
            simpler: list[Any] = [None] if parameter.blank else []
            if type(entry) is int:
                simpler += [low, (low + entry) // 2, entry - 1 if entry > low else entry + 1]
            for each in simpler:
                yield values | {name: with_entry(values[name], path, each)}


def _without(puzzle: Parameterised, length: str, dropped: Sequence[int]) -> Iterator[Values]:
    """Less these items, rows or columns. A number may have to fall by as much as they held."""

    def kept(value: Any, shape: Sequence[int | str]) -> Any:
        if not shape:
            return value
        items = (v for at, v in enumerate(value) if shape[0] != length or at not in dropped)
        return tuple(kept(item, shape[1:]) for item in items)

    before = puzzle.parameter_values
    after = {name: kept(before[name], each.shape) for name, each in puzzle.parameters.items()}
    after |= {length: before[length] - len(dropped)} if length in before else {}
    yield after
    for name in (name for name, each in puzzle.parameters.items() if each.shape == (length,)):
        held = sum(entry for at in dropped if type(entry := before[name][at]) is int)
        for number in (n for n, value in before.items() if type(value) is int and n != length):
            yield after | {number: before[number] - held}


def _divided(value: Any, divisor: int) -> Any:
    if isinstance(value, tuple):
        return tuple(_divided(item, divisor) for item in value)
    return -(-value // divisor) if type(value) is int else value


def _with_no_item(value: Any, path: Sequence[Any]) -> Any:
    at = path[0]
    inner = (_with_no_item(value[at], path[1:]),) if path[1:] else ()
    return (*value[:at], *inner, *value[at + 1 :])
