"""How outside solvers take the parameters of a declared kind, be it a model or a plan."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice, permutations
from random import Random
from typing import Any, ClassVar, TypeVar

from ...models.declared.parameterised import Parameterised
from ...models.problem import Task
from ..outside.callers import Caller, Signature
from ..outside.conventions import Conventions
from ..outside.dialects.dialect import Dialect, Probe, as_lines
from .drawing import Blueprint
from .fitting import fitted

P = TypeVar("P", bound=Parameterised)

_MOST_ORDERS = 60
_SOLVABLE, _UNSOLVABLE = 5, 3
# Small enough for brute force. Larger ones are drawn only if these have too few solutions.
_PROBE_SIZES = {1: [(4,), (5,), (3,), (2,), (6,)], 2: [(2, 3), (3, 2), (2, 2), (3, 3), (3, 4)]}


class ParameterDialect(Dialect[P]):
    """Each parameter is a form, and so is each length that their shapes name."""

    inputs = ("puzzle", "text", "columns", "bare")
    least_share: ClassVar = 0.2

    def __init__(self) -> None:
        self._probes: dict[str, list[Probe]] = {}

    def form_names(self, like: P) -> list[str]:
        return list(dict.fromkeys([*like.givens, *self.inputs]))

    def form(self, name: str, puzzle: P, conventions: Conventions) -> Any:
        if name in puzzle.givens:
            return json.loads(json.dumps(puzzle.givens[name]))  # lists, which the solver may change
        return _as_text(puzzle, name)

    def likely_takes(self, like: P, caller: Caller, declared: Conventions) -> Sequence[str]:
        if caller.is_program:
            return self.inputs
        orders = islice(_orders(like, caller.signature), _MOST_ORDERS)
        return [*dict.fromkeys(map(",".join, orders)), "puzzle"]

    def without_rules(self, puzzle: P) -> P:
        return puzzle

    def refusal(self, puzzle: P, task: Task, conventions: Conventions) -> str | None:
        told = set(conventions.forms)
        if told.intersection(self.inputs) - puzzle.givens.keys():
            return None
        implied = {
            n for name in told & puzzle.parameters.keys() for n in puzzle.parameters[name].shape
        }
        for name, parameter in puzzle.parameters.items():
            if name not in told | implied and puzzle.givens[name] != parameter.default:
                return f"it is not told the parameter {name!r}"
        return None

    def probes(self, like: P, conventions: Conventions) -> list[Probe]:
        blueprint = Blueprint.of(like)
        key = json.dumps([blueprint.declaration, list(map(str, like.rules))])
        if key not in self._probes:
            self._probes[key] = self._drawn_probes(blueprint) if like.parameters else []
        # Where no smaller puzzle can be made, the puzzle itself has to serve.
        is_usable = any(probe.is_solvable for probe in self._probes[key])
        return self._probes[key] if is_usable else [Probe(like, True, is_telling=True)]

    def fork(self, like: P, conventions: Conventions) -> P:
        easy: list[Any] = [p.puzzle for p in self.probes(like, conventions) if p.is_solvable]
        several = (each for each in easy if self._answer(each, "unique") == 2)
        return next(several, easy[0])

    def _drawn_probes(self, blueprint: Blueprint) -> list[Probe]:
        rng, probes = Random(0), dict[str, Probe]()
        for sizes in _PROBE_SIZES[2 if len(blueprint.lengths) > 1 else 1] * 3:
            drawn = blueprint.drawn(rng, sizes, "typical")
            for is_fitted in (False, True):
                puzzle = fitted(drawn, rng) if drawn and is_fitted else drawn
                if puzzle is None or (count := self._answer(puzzle, "one")) is None:
                    continue
                alike = sum(each.is_solvable == bool(count) for each in probes.values())
                if alike < (_SOLVABLE if count else _UNSOLVABLE):
                    probes[puzzle.fingerprint()] = Probe(puzzle, bool(count), bool(count))
                if count:
                    break
            if sum(each.is_solvable for each in probes.values()) == _SOLVABLE:
                break
        return list(probes.values())

    def _answer(self, puzzle: Any, task: Task) -> int | None:
        """How many solutions the task finds, if a reference can finish it."""
        result = self.truth(puzzle, task)
        return len(result.solutions) if result.complete else None


def _orders(like: Parameterised, signature: Signature | None) -> Iterator[Sequence[str]]:
    """By the function's own names, or else in the kind's order. Any other order comes later."""
    parameters = list(like.parameters)
    lengths = [name for name in like.givens if name not in parameters]
    if signature is None or signature.is_open:
        yield parameters
        return
    named = [name if name in like.givens else None for name in signature.names]
    while len(named) > signature.required and named[-1] is None:
        named.pop()
    rest = [name for name in parameters if name not in named]
    spare = [name for name in lengths if name not in named]
    if (gaps := named.count(None)) < len(rest):
        is_plain = all(like.parameters[name].is_required for name in rest)
        if is_plain and signature.takes(len(named) + len(rest) - gaps):
            named, gaps = named + [None] * (len(rest) - gaps), len(rest)
    fillings = (
        [[*rest, *extra] for extra in combinations(spare, gaps - len(rest))]
        if gaps >= len(rest)
        else sorted(
            combinations(rest, gaps), key=lambda f: [not like.parameters[n].is_required for n in f]
        )[:1]
    )
    for filling in chain.from_iterable(map(permutations, fillings)):
        others = iter(filling)
        yield [name or next(others) for name in named]


def _as_text(puzzle: Parameterised, layout: str) -> str:
    """A line of the lengths and numbers, as judges give it, and then the arrays row by row."""
    givens = puzzle.givens
    lengths = [givens[name] for name in givens if name not in puzzle.parameters]
    numbers = [givens[name] for name, each in puzzle.parameters.items() if not each.shape]
    arrays = [givens[name] for name, each in puzzle.parameters.items() if each.shape]

    def rows(value: Any) -> Iterator[list[Any]]:
        if value and isinstance(value[0], tuple):
            yield from chain.from_iterable(map(rows, value))
        else:
            yield ["." if item is None else item for item in value]

    body = [row for array in arrays for row in rows(array)]
    head = numbers if layout == "bare" else lengths + numbers
    if layout == "columns" and len(body) == len(arrays):
        body = list(zip(*body, strict=False))
    return as_lines([*([head] if head else []), *body])
