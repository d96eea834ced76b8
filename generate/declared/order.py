"""Sets a puzzle of a declared kind: plant a solution, make it the only one, and thin the clues."""

from __future__ import annotations

import json
import math
import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ...models.declared.clues import Clue, blanked, places, removable_clues, values_with, without
from ...models.declared.declaration import Declaration
from ...models.declared.parameters import ANY_LENGTH
from ...models.declared.puzzle import CustomPuzzle
from ...models.declared.search import Search
from ...models.declared.variables import MOST_VARIABLES, is_free_name, plainly, whole
from ...models.errors import InputError
from ...models.kind import named_values
from ...models.language.parse.definitions import Names
from ...models.puzzle import Puzzle
from ...solvers import solve
from ...solvers.general.cpsat import CpSat
from ...solvers.run import Run
from ..order import Order, seconds_until
from .planting import Planted, candidate_values, planted

_MOST_REPAIRS = 12
# In CP-SAT's own measure, which unlike the clock is the same in every run.
_WORK_FOR_A_PROOF = 0.25
_NEAR = 12  # of the blank places, how many a clue may move to


@dataclass(frozen=True)
class DeclaredOrder(Order):
    """Puzzles with one solution, made by putting clues in the blank places of the `template`.

    A clue is taken out again if a short search proves it spare. The template's own clues stay.
    """

    template: CustomPuzzle

    def __post_init__(self) -> None:
        name = self.template.kind_name
        if not isinstance(self.template, CustomPuzzle) or self.template.objective:
            raise InputError(f"{name} seeks a best solution, so it has no generator")
        if not any(each.may_be_blank and each.value is None for each in places(self.template)):
            raise InputError(f"{name} has no clues that may be blank, so it has no generator")

    @classmethod
    def of_size(
        cls, kind: Declaration, size: tuple[int, int], keys: Mapping[str, Any] | None = None
    ) -> DeclaredOrder:
        """The order for a blank grid. `keys` give the kind's other parameters, and any rules."""
        return cls(_blank_puzzle(kind, size, keys or {}))

    @classmethod
    def like(cls, puzzle: CustomPuzzle) -> DeclaredOrder:
        """The order for this puzzle's size, rules and other parameters, with new clues."""
        return cls(without(puzzle, removable_clues(puzzle)).replace(meta={}, expect=None))

    def prepare(self) -> None:
        CpSat().prepare(self.template, "best")

    def attempt(self, rng: random.Random, deadline: float) -> Puzzle | None:
        run = Run(self.template, "unique", seconds_until(deadline), rng.randrange(2**31))
        if (plant := planted(self.template, rng, run)) is None:
            return None
        return _Setter(self.template, plant, rng, run).puzzle()


class _Setter:
    """Changes the clues, but only in ways that keep the planted solution valid."""

    def __init__(
        self, template: CustomPuzzle, plant: Planted, rng: random.Random, run: Run
    ) -> None:
        self._template, self._solution, self._rng, self._run = template, plant.values, rng, run
        self._givens = values_with(template.givens, plant.clues)
        self._places = [e for e in places(template) if e.may_be_blank and e.value is None]
        rng.shuffle(self._places)

    def puzzle(self) -> Puzzle | None:
        for _ in range(_MOST_REPAIRS):
            for place in self._places:
                if self._at(place).value is None:
                    self._make(next(filter(self._keeps_solution, self._additions(place)), []))
            if (rivals := self._rivals([])) == []:
                self._thin(self._clues())
                solution = {name: self._solution[name] for name in self._template.answer}
                return self._changed([]).replace(
                    meta={"solution": {"values": json.loads(json.dumps(solution))}}
                )
            if rivals is None or not self._rule_out(rivals[0]):
                return None
        return None

    def _rule_out(self, rival: Names) -> bool:
        """Move one clue to a blank place, so that the rival is no longer a solution."""
        blanks = [place for place in self._places if self._at(place).value is None]
        moves = (
            [*blanked([clue]), replace(place, value=clue.value)]
            for clue in self._clues()
            for place in _nearest(blanks, clue)
        )
        useful = (m for m in moves if self._keeps_solution(m) and not self._accepts(rival, m))
        self._make(move := next(useful, []))
        return bool(move)

    def _thin(self, clues: list[Clue]) -> None:
        """Take out all that can go. Most can at first, so try many at once, and then ever fewer."""
        batch = max(len(clues) // 4, 1)
        clues = [clue for clue in clues if self._keeps_solution(blanked([clue]))]
        while clues:
            removal = blanked(clues[:batch])
            if self._is_unique(removal):
                self._make(removal)
            elif batch > 1:
                batch //= 2
                continue
            clues = clues[len(removal) :]

    def _is_unique(self, changes: list[Clue]) -> bool:
        return self._keeps_solution(changes) and self._rivals(changes) == []

    def _rivals(self, changes: list[Clue]) -> list[Names] | None:
        """Some other solutions after these changes, or None if it is too hard to tell."""
        self._run.tick()
        solver = CpSat(parameters={"max_deterministic_time": _WORK_FOR_A_PROOF})
        seconds = max(self._run.seconds_left, 0)
        result = solve(self._changed(changes), solver, "unique", timeout=seconds)
        self._run.tick()
        if not (result.complete and result.solutions):
            return None
        own = {name: self._solution[name] for name in self._template.answer}
        found = (named_values(self._template, each) for each in result.solutions)
        return [each for each in found if each != own]

    def _keeps_solution(self, changes: list[Clue]) -> bool:
        self._run.tick()
        names = values_with(self._givens, changes) | self._solution
        return self._template.declared.violation(names) is None

    def _accepts(self, answer: Names, changes: list[Clue]) -> bool:
        declared, known = self._template.declared, values_with(self._givens, changes) | dict(answer)
        return next(Search(declared, known, self._template.hidden).assignments(), None) is not None

    def _additions(self, place: Clue) -> Iterator[list[Clue]]:
        values = candidate_values(self._template, place.parameter)
        return ([replace(place, value=v)] for v in self._rng.sample(values, len(values)))

    def _clues(self) -> list[Clue]:
        return [clue for clue in map(self._at, self._places) if clue.value is not None]

    def _at(self, place: Clue) -> Clue:
        value = self._givens[place.parameter]
        for index in place.indices:
            value = value[index]
        return replace(place, value=value)

    def _make(self, changes: Iterable[Clue]) -> None:
        self._givens = values_with(self._givens, changes)

    def _changed(self, changes: Iterable[Clue]) -> CustomPuzzle:
        givens = values_with(self._givens, changes)
        return self._template.replace(**{name: givens[name] for name in self._template.parameters})


def _nearest(blanks: list[Clue], clue: Clue) -> list[Clue]:
    alike = (place for place in blanks if place.parameter == clue.parameter)
    return sorted(alike, key=lambda place: math.dist(place.indices, clue.indices))[:_NEAR]


def _blank_puzzle(kind: Declaration, size: tuple[int, int], keys: Mapping[str, Any]) -> Any:
    """The first two lengths that the kind's shapes name are the rows and the columns."""
    blank = {n: p for n, p in kind.parameters.items() if p.blank and p.shape and n not in keys}
    if not blank or any(ANY_LENGTH in each.shape for each in blank.values()):
        raise InputError(f"{kind.name} has no grid of clues that may be blank, so no generator")
    if math.prod(size) > MOST_VARIABLES:
        raise InputError(f"a grid may have at most {MOST_VARIABLES:,} cells")
    written = (length for parameter in blank.values() for length in parameter.shape)
    named = list(dict.fromkeys(n for n in written if isinstance(n, str) and is_free_name(n)))
    if len(named) == 1 and size[0] != size[1]:
        raise InputError(f"a {kind.name} has one length, {named[0]}, so it is square")
    lengths = dict(zip(named, size, strict=False)) | {n: keys[n] for n in named if n in keys}
    values = {name: length for name, length in lengths.items() if name in kind.parameters}
    for name, parameter in blank.items():
        grid: Any = None
        for length in reversed(parameter.shape):
            grid = [grid] * whole(length, plainly({**keys, **lengths}), "parameters", name, "shape")
        values[name] = grid
    return kind.puzzle(values | dict(keys))
