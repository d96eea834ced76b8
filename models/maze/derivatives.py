"""Matches edge types to a pattern by Antimirov's derivatives, for `verify` and textbook solvers.

The model turns the same pattern into an automaton. The two share only the parser, on purpose.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ..core.pattern import Chain, Choice, Pattern, Repeat, Word

# The patterns that are still to be matched, one after the other.
_Rest = tuple[Pattern, ...]
# Every way in which a match can go on. Carrying them all at once needs no backtracking.
Ways = frozenset[_Rest]


def matches(pattern: Pattern, types: Iterable[str | None]) -> bool:
    ways = ways_into(pattern)
    for edge_type in types:
        ways = ways_after(ways, edge_type)
    return may_end(ways)


def ways_into(pattern: Pattern) -> Ways:
    return _unfolded([(pattern,)])


@lru_cache(maxsize=4096)
def ways_after(ways: Ways, edge_type: str | None) -> Ways:
    return _unfolded(way[1:] for way in ways if way and way[0] in (Word(None), Word(edge_type)))


def may_end(ways: Ways) -> bool:
    return () in ways


def _unfolded(ways: Iterable[_Rest]) -> Ways:
    """The same ways to go on, each now empty or starting with a word."""
    pending, seen = list(ways), set[_Rest]()
    while pending:
        if (way := pending.pop()) in seen:
            continue
        seen.add(way)
        match way[0] if way else None:
            case Chain(parts):
                pending.append(parts + way[1:])
            case Choice(parts):
                pending += [(part, *way[1:]) for part in parts]
            case Repeat(body, least, most):
                if least == 0:
                    pending.append(way[1:])
                if most != 0:
                    again = Repeat(body, max(least - 1, 0), None if most is None else most - 1)
                    pending.append((body, again, *way[1:]))
    return frozenset(way for way in seen if not way or isinstance(way[0], Word))
