"""The part of `exhaustive` for declared puzzles: backtracking that asks only the plain evaluator.

It evaluates a rule until the rule reads a variable that has no value yet, and branches on that one.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator
from itertools import product
from typing import Any, NoReturn

from ...models.declared.built import BuiltModel
from ...models.declared.puzzle import CustomPuzzle
from ...models.problem import Solution, Task
from ..run import Run

_MOST_ASSIGNMENTS = 5000


def impractical(puzzle: CustomPuzzle | BuiltModel, task: Task) -> str | None:
    if isinstance(puzzle, BuiltModel):
        bits = sum(math.log2(len(puzzle.model.domains[v])) for v in puzzle.model.answer)
        if not puzzle.model.determined or len(puzzle.model.domains) > 50:
            return "checking each answer would be a search of its own"
    else:
        variables = puzzle.variables.values()
        bits = sum(math.prod(v.shape) * math.log2(v.max - v.min + 1) for v in variables)
    is_small = bits <= math.log2(_MOST_ASSIGNMENTS)
    return None if is_small else f"there are more than {_MOST_ASSIGNMENTS:,} assignments to try"


def candidates(puzzle: CustomPuzzle | BuiltModel, run: Run) -> Iterator[Solution]:
    if isinstance(puzzle, CustomPuzzle):
        return _Search(puzzle, run).answers()
    model = puzzle.model
    names = [model.names[v] for v in model.answer]
    run.reserve(50 * sum(len(model.domains[v]) for v in model.answer))
    every = product(*(model.domains[v] for v in model.answer))
    return ({"values": dict(zip(names, values, strict=True))} for values in every)


class _Undecided(Exception):
    """A rule has read a variable that has no value yet."""

    def __init__(self, variable: _Unassigned) -> None:
        self.variable = variable


class _Unassigned:
    """Stands in for a variable's value. Any use of it, even `isinstance`, raises `_Undecided`."""

    def __init__(self, number: int, values: range) -> None:
        self.number, self.values = number, values

    def interrupt(self, *_: object) -> NoReturn:
        raise _Undecided(self)

    __class__ = property(interrupt)  # pyright: ignore[reportAssignmentType]


for _method in (
    *("bool", "hash", "index", "neg", "pos", "abs", "eq", "ne", "lt", "le", "gt", "ge"),
    *(side + name for side in ("", "r") for name in ("add", "sub", "mul", "floordiv", "mod")),
):
    setattr(_Unassigned, f"__{_method}__", _Unassigned.interrupt)


class _Search:
    def __init__(self, puzzle: CustomPuzzle, run: Run) -> None:
        self._run = run
        self._rules = [puzzle.replace(rules=[rule]).declared for rule in puzzle.declared.rules]
        self._variables: list[_Unassigned] = []
        self._layout = {
            name: self._numbered(range(each.min, each.max + 1), each.shape)
            for name, each in puzzle.variables.items()
        }
        self._values: list[Any] = list(self._variables)

    def answers(self) -> Iterator[Solution]:
        # Each choice is a variable, its untried values, and the first rule not yet known to hold.
        choices: list[tuple[_Unassigned, Iterator[int], int]] = []
        first = 0
        while True:
            self._run.tick()
            try:
                while first < len(self._rules) and self._holds(first):
                    first += 1
                if first == len(self._rules):
                    self._values = list(map(operator.index, self._values))  # any that no rule read
                    yield {"values": self._names(list)}
            except _Undecided as stop:
                choices.append((stop.variable, iter(stop.variable.values), first))
            while choices:
                variable, untried, first = choices[-1]
                self._values[variable.number] = value = next(untried, variable)
                if value is not variable:
                    break
                choices.pop()
            else:
                return

    def _holds(self, rule: int) -> bool:
        return self._rules[rule].violation(self._names(tuple)) is None

    def _numbered(self, values: range, shape: tuple[int, ...]) -> Any:
        """Nested lists of this shape, which hold the numbers of new variables."""
        if shape:
            return [self._numbered(values, shape[1:]) for _ in range(shape[0])]
        self._variables.append(_Unassigned(len(self._variables), values))
        return len(self._variables) - 1

    def _names(self, sequence: type) -> dict[str, Any]:
        def filled(part: Any) -> Any:
            return self._values[part] if isinstance(part, int) else sequence(map(filled, part))

        return {name: filled(part) for name, part in self._layout.items()}
