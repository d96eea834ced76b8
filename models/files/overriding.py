"""Puts the start, goal and direction that the user gave in place of a puzzle's own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..errors import InputError
from ..maze.formats.drawn import with_ends
from ..puzzle import Puzzle
from ..sliding import Sliding
from ..sliding.formats.tiles import shaped
from .hints import Hints


def _with_goal(puzzle: Sliding, hints: Hints) -> Sliding:
    return puzzle.replace(goal=shaped(hints.goal, puzzle.width))


_WAYS: dict[str, Callable[[Any, Hints], Puzzle]] = {"maze": with_ends, "sliding": _with_goal}


def overridden(puzzle: Puzzle, hints: Hints) -> Puzzle | InputError:
    if hints.kind not in (None, puzzle.kind):
        return InputError(f"{puzzle.name}: is a {puzzle.kind} puzzle, not {hints.kind}")
    if not hints.overrides:
        return puzzle
    if strange := [key for key in hints.overrides if key not in type(puzzle).model_fields]:
        return InputError(f"{puzzle.name}: --{strange[0]} does not apply to a {puzzle.kind} puzzle")
    try:
        return _WAYS[puzzle.kind](puzzle, hints)
    except InputError as error:
        return InputError(f"{puzzle.name}: {error}")
