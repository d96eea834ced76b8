"""The functions that every rule may call, on plain values.

To add one, give it an entry in `FUNCTIONS` here and another in `translate/functions.py`.
"""

from __future__ import annotations

import ast
import functools
import itertools
from collections.abc import Callable
from typing import Any

from ..parse.limits import StepCounter
from .globals import GLOBALS
from .operators import arithmetic, number


def _numbers(args: tuple[Any, ...]) -> list[Any]:
    """The numbers of a call that takes either one list or several arguments."""
    return [number(item) for item in (args[0] if len(args) == 1 else args)]


def _distinct(steps: StepCounter, *args: Any) -> bool:
    items = args[0] if len(args) == 1 else args
    return len(set(items)) == len(items)


def _accumulate(
    steps: StepCounter, items: Any, function: Any = None, *, initial: Any = None
) -> Any:
    step = function or (lambda a, b: arithmetic(ast.Add(), a, b, steps))
    return tuple(itertools.accumulate(items, step, initial=initial))


def _by_label(steps: StepCounter, labels: Any, grid: Any) -> dict[Any, tuple[Any, ...]]:
    found: dict[Any, list[Any]] = {}
    for label_row, row in zip(labels, grid, strict=True):
        steps.spend(len(row))
        for label, item in zip(label_row, row, strict=True):
            if label is not None:
                found.setdefault(label, []).append(item)
    return {label: tuple(items) for label, items in found.items()}


def _range(steps: StepCounter, *args: int) -> tuple[int, ...]:
    numbers = range(*args)
    steps.spend(max((numbers.stop - numbers.start) // numbers.step, 0))
    return tuple(numbers)


def _windows(steps: StepCounter, items: Any, width: int) -> tuple[Any, ...]:
    items = tuple(items) if isinstance(items, dict) else items
    if width < 1:
        raise ValueError("a window holds at least one item")
    ends = range(width, len(items) + 1)
    steps.spend(len(ends) * width)
    return tuple(items[end - width : end] for end in ends)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **GLOBALS,
    "abs": lambda steps, value: abs(value),
    "accumulate": _accumulate,
    "all": lambda steps, items: all(items),
    "any": lambda steps, items: any(items),
    "by_label": _by_label,
    "distinct": _distinct,
    "enumerate": lambda steps, items, start=0: tuple(enumerate(items, start)),
    "len": lambda steps, items: len(items),
    "max": lambda steps, *args, **default: max(_numbers(args), **default),
    "min": lambda steps, *args, **default: min(_numbers(args), **default),
    "range": _range,
    "reduce": lambda steps, *args, **named: functools.reduce(*args, *named.values()),
    "sorted": lambda steps, items, **how: tuple(sorted(items, **how)),
    "sum": lambda steps, items, start=0: sum(items, number(start)),
    "windows": _windows,
    "zip": lambda steps, *lists: tuple(zip(*lists, strict=False)),
}
