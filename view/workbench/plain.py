"""The board of a puzzle that has none of its own."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import Any

from ...models.declared.parameters import label
from ...models.errors import KeyPath
from ...models.puzzle import Puzzle
from ..pictures import picture
from .board import Board, Data
from .rules import rule_tools

_MOST_LISTED = 200


class PlainBoard(Board):
    """Its usual picture, with nothing to click on. The candidates are listed."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(picture(puzzle), tools=rule_tools(puzzle))

    def listing(self, candidates: Data, undecided: Data | None) -> list[str]:
        return in_words(candidates, undecided)


def in_words(candidates: Data, undecided: Data | None, but: Container[object] = ()) -> list[str]:
    """A line for each place, such as `q[0]: 2, 3`. Dots say that more values may follow."""
    doubts = dict(_places(undecided.get("values", undecided))) if undecided else {}
    lines = [
        f"{label(path)}: {', '.join(map(str, values))}" + ", …" * bool(doubts.get(path))
        for path, values in _places(candidates.get("values", candidates))
        if path[0] not in but
    ]
    rest = len(lines) - _MOST_LISTED
    return lines[:_MOST_LISTED] + [f"and {rest:,} more"] * (rest > 0)


def _places(part: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, list[Any]]]:
    if isinstance(part, dict) or any(isinstance(item, list | dict) for item in part):
        for key, item in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _places(item, (*path, key))
    else:
        yield path, part
