"""Automata for the rules that read along a list of cells.

Their declarations expand into hundreds of weak constraints, where one automaton sees the whole
line and knows that its digits differ. The encoding `declarative` posts the declarations.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import cache, lru_cache
from typing import Any

from ...core.constraints import AllDifferent, Automaton, Constraint, Table
from ..rules.arguments import Arguments

Machine = tuple[frozenset[tuple[int, int, int]], frozenset[int]]
Moves = Callable[[Any], Iterator[tuple[int, Hashable]]]

# States that are sets of digits are too many beyond this.
_LARGEST_SIZE = 9
_DONE = "done"


def encoding(name: str, arguments: Arguments, size: int) -> list[Constraint] | None:
    """Constraints that stand in for the rule's declaration, if there are any."""
    if name == "quadruple":
        return _quadruple(tuple(map(int, arguments["cells"])), arguments["digits"], size)
    if name in _OUTSIDE_CLUES and size <= _LARGEST_SIZE:
        line = tuple(map(int, arguments["line"]))
        return [Automaton(line, *_OUTSIDE_CLUES[name](size, arguments["clue"]))]
    return None


@lru_cache(maxsize=256)
def _sandwich(size: int, clue: int) -> Machine:
    """A state inside the sandwich is the crust to come, and the fillings that could complete it."""
    inner = range(2, size)
    fillings = frozenset(s for s in _sets_by_total(size).get(clue, ()) if not s & (2 | 1 << size))

    def moves(state: Any) -> Iterator[tuple[int, Hashable]]:
        if state in (None, _DONE):
            yield from ((digit, state) for digit in inner)
            if state is None:
                yield from ((1, (size, fillings)), (size, (1, fillings)))
        elif 0 in state[1]:
            yield state[0], _DONE
        else:
            yield from ((digit, (state[0], rest)) for digit, rest in _takings(state[1]))

    return _machine(None, moves, _DONE)


@lru_cache(maxsize=256)
def _x_sum(size: int, clue: int) -> Machine:
    """A state is the sets of digits that could complete the sum."""
    digits, sets = range(1, size + 1), _sets_by_total(size).get(clue, ())

    def moves(state: Any) -> Iterator[tuple[int, Hashable]]:
        if state is None:
            for x in digits:
                if rest := [s ^ 1 << x for s in sets if s >> x & 1 and s.bit_count() == x]:
                    yield x, frozenset(rest)
        elif 0 in state:
            yield from ((digit, state) for digit in digits)
        else:
            yield from _takings(state)

    return _machine(None, moves, frozenset([0]))


@lru_cache(maxsize=256)
def _skyscraper(size: int, clue: int) -> Machine:
    """A state is the tallest so far, how many are seen, and how many lower digits are unused."""

    def moves(state: Any) -> Iterator[tuple[int, Hashable]]:
        tallest, seen, spare = state
        if tallest == size:
            yield from ((digit, state) for digit in range(1, size))
            return
        if spare:
            yield from ((digit, (tallest, seen, spare - 1)) for digit in range(1, tallest))
        if seen + 1 == clue:
            yield size, (size, clue, 0)
        elif seen + 1 < clue:
            for digit in range(tallest + 1, size - (clue - seen - 1) + 1):
                yield digit, (digit, seen + 1, spare + digit - tallest - 1)

    return _machine((0, 0, 0), moves, (size, clue, 0))


_OUTSIDE_CLUES = {"sandwich": _sandwich, "x_sum": _x_sum, "skyscraper": _skyscraper}


def _quadruple(
    cells: tuple[int, ...], digits: tuple[int, ...], size: int
) -> list[Constraint] | None:
    if len(set(cells)) < len(cells) or len(digits) > _LARGEST_SIZE:
        return None
    if len(set(digits)) == len(digits) == len(cells):
        rows = frozenset((digit,) for digit in digits)
        return [AllDifferent(cells), *(Table((cell,), rows) for cell in cells)]

    def moves(missing: tuple[int, ...]) -> Iterator[tuple[int, Hashable]]:
        for digit in range(1, size + 1):
            place = missing.index(digit) if digit in missing else len(missing)
            yield digit, missing[:place] + missing[place + 1 :]

    return [Automaton(cells, *_machine(tuple(sorted(digits)), moves, ()))]


@lru_cache(maxsize=4096)
def _takings(sets: frozenset[int]) -> list[tuple[int, frozenset[int]]]:
    """Each digit that one of the sets holds, and what is left of the sets that hold it."""
    digits = range(1, max(sets, default=0).bit_length())
    rests = ((d, frozenset([s ^ 1 << d for s in sets if s >> d & 1])) for d in digits)
    return [(digit, rest) for digit, rest in rests if rest]


@cache
def _sets_by_total(size: int) -> dict[int, list[int]]:
    sets = [(0, 0)]
    for digit in range(1, size + 1):
        sets += [(bits | 1 << digit, total + digit) for bits, total in sets]
    by_total: dict[int, list[int]] = {}
    for bits, total in sets:
        by_total.setdefault(total, []).append(bits)
    return by_total


def _machine(start: Hashable, moves: Moves, goal: Hashable) -> Machine:
    states, numbers, transitions = [start], {start: 0}, []
    for number, state in enumerate(states):
        for digit, after in moves(state):
            if after not in numbers:
                numbers[after] = len(states)
                states.append(after)
            transitions.append((number, digit, numbers[after]))
    return frozenset(transitions), frozenset([numbers[goal]] if goal in numbers else [])
