"""Draws the parameters of a declared kind from their ranges and shapes."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from ...models.declared.parameterised import Parameterised
from ...models.declared.parameters import ANY_LENGTH, Parameter, entries, limits
from ...models.declared.variables import is_free_name, plainly, whole
from ...models.errors import InputError

Style = Literal["typical", "lowest", "ties", "extremes", "large"]

_LARGE = (300, 20_000, 2_000_000)


@dataclass(frozen=True)
class Blueprint:
    """A kind's parameters, and what makes a puzzle from values for them."""

    parameters: Mapping[str, Parameter]
    declaration: Mapping[str, Any]  # its keys, as a file holds them
    make: Callable[..., Parameterised]

    @classmethod
    def of(cls, puzzle: Parameterised) -> Blueprint:
        keys = puzzle.model_dump(mode="json", exclude={"rules", "expect", "meta"})
        return cls(puzzle.parameters, keys, puzzle.replace(name=None, meta={}).replace)

    @property
    def lengths(self) -> list[str]:
        """The names that say how large a puzzle is: in a shape, or a count to go through."""
        shapes = [each.shape for each in self.parameters.values()]
        for key in ("variables", "state"):
            shapes += [each.get("shape", ()) for each in (self.declaration.get(key) or {}).values()]
        words = re.findall(r"[^\W\d]\w*", json.dumps(shapes))
        free = {n for each in self.parameters.values() for n in each.shape if isinstance(n, str)}
        free = {name for name in free - {ANY_LENGTH, *self.parameters} if is_free_name(name)}
        scalars = {name for name, each in self.parameters.items() if not each.shape}
        return [word for word in dict.fromkeys(words) if word in free | scalars]

    @property
    def has_grids(self) -> bool:
        return any(len(each.shape) > 1 for each in self.parameters.values())

    def puzzle(self, values: Mapping[str, Any]) -> Parameterised | None:
        """None if the values do not fit together."""
        try:
            return self.make(**values)
        except InputError:
            return None

    def drawn(self, rng: Random, sizes: Sequence[int], style: Style) -> Parameterised | None:
        """A puzzle whose `lengths` are these sizes. The last size serves for any further ones."""
        names: dict[str, Any] = {
            name: sizes[min(at, len(sizes) - 1)] for at, name in enumerate(self.lengths)
        }
        draw = _Draw(rng, max(sizes), style, names)
        # Arrays come before the numbers that are set against them, unless their ranges read those.
        pending = sorted(self.parameters.keys() - names.keys(), key=self._order)
        for _ in range(len(pending) ** 2):
            if pending:
                try:
                    names[pending[0]] = draw.value(pending[0], self.parameters[pending[0]])
                    del pending[0]
                except InputError:
                    pending.append(pending.pop(0))
        return None if pending else self.puzzle({name: names[name] for name in self.parameters})

    def _order(self, name: str) -> tuple[bool, int]:
        return not self.parameters[name].shape, list(self.parameters).index(name)


def likely_entries(
    name: str, parameter: Parameter, names: Mapping[str, Any], top: int
) -> list[Any]:
    """The choices, and the numbers up to `top` above the lowest."""
    if parameter.choices and not parameter.has_range:
        return list(parameter.choices)
    low, high = limits(name, parameter, names)
    if not parameter.has_range:  # labels
        return list(range(max(math.isqrt(top), 2)))
    low = min(high or 0, 0) - top // 2 if low is None else low
    return [
        *range(low, (low + top if high is None else min(low + top, high)) + 1),
        *parameter.choices,
    ]


def with_entry(value: Any, path: Sequence[Any], entry: Any) -> Any:
    """Nested tuples with one item changed."""
    if not path:
        return entry
    at = path[0]
    return (*value[:at], with_entry(value[at], path[1:], entry), *value[at + 1 :])


def any_run(rng: Random, options: Sequence[Any], room: int) -> tuple[Any, ...]:
    """A list whose length is free. Small numbers in it are likelier, and 0 comes only alone."""
    options = [each for each in options if each != 0][: max(room, 1)] or options
    length = rng.randint(0, (room + 1) // 2)
    return tuple(rng.choice(options[: max(room + 2 - 2 * length, 1)]) for _ in range(length))


@dataclass
class _Draw:
    rng: Random
    scale: int
    style: Style
    names: dict[str, Any]

    def value(self, name: str, parameter: Parameter) -> Any:
        rng = self.rng
        if parameter.default is not None and not parameter.shape and rng.random() < 0.8:
            return parameter.default
        options = self._options(name, parameter)
        if not options:
            raise InputError("has an empty range")
        if not parameter.shape:
            return self._scalar(name, parameter, options)
        blanks = rng.choice([0.2, 0.5, 0.8]) if parameter.blank else 0
        value = self._array(parameter.shape, options, blanks)
        is_square = len(parameter.shape) == 2 and len(set(parameter.shape)) == 1
        if is_square and parameter.min == 0 and (len(value) == 1 or rng.random() < 0.9):
            for at in range(len(value)):  # as in a table of distances
                value = with_entry(value, (at, at), 0)
        return value

    def _options(self, name: str, parameter: Parameter) -> list[Any]:
        rng, is_clue = self.rng, parameter.blank or len(set(parameter.shape)) > 1
        top = self.scale if is_clue else rng.choice([2, 4]) * max(self.scale, 2)
        top = top if parameter.has_range else self.scale**2
        options = likely_entries(name, parameter, self.names, top)
        if self.style == "lowest":
            return options[:1] * 3 + options[:2]
        if self.style == "ties":
            return rng.choices(options, k=2) if options else []
        if self.style == "typical" or not parameter.has_range or not options:
            return options
        high = limits(name, parameter, self.names)[1]
        if self.style == "extremes":
            return [options[0], options[0] + 10 * top if high is None else high]
        most = options[0] + (top if is_clue else rng.choice(_LARGE)) if high is None else high
        return [rng.randint((options[0] + most) // 2, most) for _ in range(20)]

    def _array(self, shape: Sequence[int | str], options: list[Any], blanks: float) -> Any:
        if not shape:
            return None if self.rng.random() < blanks else self.rng.choice(options)
        if list(shape) == [ANY_LENGTH]:
            run = any_run(self.rng, options, self.scale)
            return run or ((0,) if 0 in options and self.rng.random() < 0.3 else ())
        is_free = shape[0] == ANY_LENGTH
        length = (
            self.rng.randint(0, self.scale) if is_free else whole(shape[0], plainly(self.names))
        )
        return tuple(self._array(shape[1:], options, blanks) for _ in range(length))

    def _scalar(self, name: str, parameter: Parameter, options: list[Any]) -> Any:
        """A limit or a target is most telling at or next to the sum of some of a list's items."""
        rng, (low, high) = self.rng, limits(name, parameter, self.names)
        lists = [each for each in self.names.values() if isinstance(each, tuple)]
        lists = [each for each in lists if all(type(item) is int for item in each)]
        if lists and parameter.has_range and rng.random() < 0.85:
            share, items = rng.choice([0.3, 0.5, 0.5, 0.7, 1]), rng.choice([lists[0], *lists])
            total = sum(item for _, item in entries(items) if rng.random() < share)
            total += rng.choice([-1, 0, 0, 1])
            if (low is None or low <= total) and (high is None or total <= high):
                return total
        return None if parameter.blank and rng.random() < 0.2 else rng.choice(options)
