"""Puzzles of any declared kind that expose faults, drawn from its parameters' ranges and shapes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from random import Random
from typing import Any, ClassVar

from ...models.declared.parameterised import Parameterised
from ...models.declared.parameters import entries
from ...models.errors import InputError
from ...solvers.declared.drawing import Blueprint, Style, likely_entries, with_entry
from ...solvers.declared.fitting import fitted
from ..families import Family, Scope, Shrinker, Supplier, dimensions
from .shrinking import simplifications

_STYLES: dict[str, Style] = {
    "zeros and least values": "lowest",
    "ties": "ties",
    "extremes": "extremes",
    "typical values": "typical",
    "large numbers": "large",
}
# Brute force can still finish these.
_LONGEST_SIDE, _LONGEST_TABLE, _LARGEST_BARE_SIZE = 5, 8, 10
_LONGEST_ALLOWED = 100
_MODEST = 1000  # a solver that is slow on larger numbers may be fine on larger puzzles
_FRESH_TRIES = 150


class DrawnPuzzles(Supplier[Parameterised]):
    """The puzzles grow as the hunt goes on, but stay below any that proved too hard."""

    screens: ClassVar[Sequence[str]] = ("cpsat",)
    longest: ClassVar[int] = 12
    unsuited: ClassVar[Sequence[Style]] = ()

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        if (kind := scope.declaration) is None:
            raise InputError("name the kind's file, or a bundled kind such as knapsack")
        make = partial(kind, rules=list(scope.rules)) if scope.rules else kind
        self._blueprint = Blueprint(kind.parameters, kind.keys, make)
        self._lengths = self._blueprint.lengths
        self._sizes = [dimensions(size) for size in scope.sizes]
        if any(max(each) > _LONGEST_ALLOWED for each in self._sizes):
            raise InputError(f"lengths in a hunt go up to {_LONGEST_ALLOWED}")
        self._too_hard, self._planted = math.inf, list[Parameterised]()
        self.example = self._example()
        self.usual_task = "best" if getattr(self.example, "objective", None) else "one"

    def families(self) -> Iterator[Family]:
        parameters = self._blueprint.parameters
        if parameters.keys() <= set(self._lengths):
            yield Family("each size in turn" if parameters else "the one puzzle", self._each_size())
            return
        if not self._sizes:
            yield self.sampled("empty and tiny", self._tiny)
        for name, style in _STYLES.items():
            if style not in self.unsuited:
                yield self.sampled(name, partial(self._drawn, style))
        if any(each.shape for each in parameters.values()):
            yield self.sampled("planted solutions", self._with_solution)
            if any(each.blank for each in parameters.values()):
                yield self.sampled("planted, with clues taken away", self._thinned)
            else:
                yield self.sampled("more planted solutions", self._with_solution)
            yield self.sampled("planted, with one entry changed", self._nudged)

    def admits(self, puzzle: Parameterised) -> bool:
        twin = self._blueprint.puzzle(puzzle.parameter_values)
        sizes = [puzzle.givens.get(name) for name in self._lengths]
        fits = not self._sizes or any(sizes[:2] == list(each[: len(sizes)]) for each in self._sizes)
        is_hollow = self._blueprint.has_grids and 0 in sizes
        return fits and not is_hollow and bool(twin) and twin.fingerprint() == puzzle.fingerprint()

    def note_too_hard(self, puzzle: Parameterised) -> None:
        if max(map(abs, _numbers(puzzle)), default=0) < _MODEST and not self._sizes:
            self._too_hard = min(self._too_hard, max(self.size(puzzle)[0], 3))

    def shrinkers(self) -> Sequence[Shrinker[Parameterised]]:
        return [self._smaller]

    def size(self, puzzle: Parameterised) -> tuple[int, ...]:
        area = math.prod(puzzle.givens.get(name, 0) for name in self._lengths)
        filled = sum(e is not None for _, e in entries(tuple(puzzle.parameter_values.values())))
        return area, filled, sum(map(abs, _numbers(puzzle)))

    def _example(self) -> Parameterised:
        rng, errors = Random(0), list[InputError]()

        def make(**values: Any) -> Parameterised:
            try:
                return self._blueprint.make(**values)
            except InputError as error:
                errors.append(error)
                raise

        blueprint = Blueprint(self._blueprint.parameters, self._blueprint.declaration, make)
        for sizes in (self._sizes or [(side,) for side in (3, 4, 2, 5, 6, 8, 9, 1)]) * 5:
            if puzzle := blueprint.drawn(rng, sizes, "typical"):
                return puzzle
        raise errors[0] if errors else InputError("no values fit this kind's parameters together")

    def _longest(self) -> int:
        if len(self._lengths) > 1:
            return min(_LONGEST_SIDE, self.longest)
        if self._blueprint.has_grids:
            return min(_LONGEST_TABLE, self.longest)
        has_no_data = self._blueprint.parameters.keys() <= set(self._lengths)
        return min(_LARGEST_BARE_SIZE, self.longest) if has_no_data else self.longest

    def _each_size(self) -> Iterator[Parameterised]:
        every = product(range(self._longest() + 1), repeat=len(self._lengths))
        for sizes in self._sizes or sorted(every, key=math.prod):
            values = dict(zip(self._lengths, sizes, strict=False))
            if math.prod(sizes) < self._too_hard and (puzzle := self._blueprint.puzzle(values)):
                yield puzzle

    def _tiny(self, rng: Random, turn: int) -> Parameterised | None:
        least = int(self._blueprint.has_grids)
        sizes = [rng.randint(least, min(least + turn, 2)) for _ in range(2)]
        return self._blueprint.drawn(rng, sizes, rng.choice(["lowest", "typical"]))

    def _drawn(self, style: Style, rng: Random, turn: int, spread: int = 3) -> Parameterised | None:
        pace = 2 if len(self._lengths) < 2 and not self._blueprint.has_grids else 3
        most = min(3 + turn // pace, self._longest())
        sizes = [rng.randint(max(most - spread, 2), most) for _ in range(2)]
        sizes = rng.choice(self._sizes) if self._sizes else sizes[: max(len(self._lengths), 1)]
        while math.prod(sizes) >= self._too_hard and not self._sizes:
            sizes = [size - (at == sizes.index(max(sizes))) for at, size in enumerate(sizes)]
        return self._blueprint.drawn(rng, sizes, style)

    def _with_solution(self, rng: Random, turn: int) -> Parameterised | None:
        drawn = self._drawn("typical", rng, turn + 3, spread=1)
        puzzle = drawn and (fitted(drawn, rng) or drawn)
        self._planted += [puzzle] if puzzle and puzzle is not drawn else []
        return puzzle

    def _thinned(self, rng: Random, turn: int) -> Parameterised | None:
        if not (puzzle := self._a_planted(rng)):
            return None
        values, share = dict(puzzle.parameter_values), rng.random()
        for name in (name for name, each in puzzle.parameters.items() if each.blank):
            for path, _ in entries(values[name]):
                values[name] = (
                    with_entry(values[name], path, None) if rng.random() < share else values[name]
                )
        return self._blueprint.puzzle(values)

    def _nudged(self, rng: Random, turn: int) -> Parameterised | None:
        if not (puzzle := self._a_planted(rng)):
            return None
        values = dict(puzzle.parameter_values)
        name = rng.choice([name for name in values if name not in self._lengths])
        options = likely_entries(name, puzzle.parameters[name], puzzle.givens, 4 + turn % 8)
        if not (options and (paths := [path for path, _ in entries(values[name])])):
            return None
        changed = with_entry(values[name], rng.choice(paths), rng.choice(options))
        return self._blueprint.puzzle(values | {name: changed})

    def _a_planted(self, rng: Random) -> Parameterised | None:
        easy = [each for each in self._planted[-8:] if self.size(each)[0] < self._too_hard]
        return rng.choice(easy) if easy else self._with_solution(rng, 0)

    def _smaller(self, puzzle: Parameterised) -> Iterator[Parameterised]:
        """Simpler data first. Where that has run out, new puzzles of a smaller size."""
        size, rng = self.size(puzzle), Random(self.scope.seed)
        for values in simplifications(puzzle, self._lengths):
            if (smaller := self._blueprint.puzzle(values)) and self.size(smaller) < size:
                yield smaller
        sizes = [puzzle.givens[name] for name in self._lengths]
        for _ in range(_FRESH_TRIES if size[0] > 2 and not self._sizes else 0):
            fewer = [rng.randint(min(2, each), each) for each in sizes]
            if math.prod(fewer) < size[0] and (
                fresh := self._blueprint.drawn(rng, fewer, "typical")
            ):
                is_fitted = bool(self._planted) and rng.random() < 0.2
                yield (fitted(fresh, rng) if is_fitted else None) or fresh


def _numbers(puzzle: Parameterised) -> Iterator[int]:
    return (e for _, e in entries(tuple(puzzle.parameter_values.values())) if type(e) is int)


supplier = DrawnPuzzles
