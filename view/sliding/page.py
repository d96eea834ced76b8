"""What the page needs to present a sliding puzzle."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ...models.core.model import Model
from ...models.errors import InputError
from ...models.language.declared import Names
from ...models.sliding import Sliding
from ...models.sliding.names import names, watched_tiles
from ...models.sliding.puzzle import LISTS, MEASURES
from ..answers import answer_data
from ..page.conditions import own_captions, own_rules, refuse_other_rules

_FILES = ("sliding.css", "sliding-state.js", "sliding.js")
ASSETS = [Path(__file__).parent / "assets" / name for name in _FILES]
_ENFORCED = ("max_moves", "multi_tile", "torus", "fixed", "weights")


def game(puzzle: Sliding, timeout: float) -> dict[str, Any]:
    refuse_other_rules(puzzle, _ENFORCED)
    if reason := puzzle.ill_posed("one"):
        raise InputError(f"the page cannot enforce the rules: {reason}")
    settings = puzzle.settings
    # Variable 0 is the length, and each later one counts the moves of a watched tile.
    watched = watched_tiles(puzzle) if puzzle.declared.rules else ()

    def names_in(model: Model) -> Names:
        length = model.int_var(0, settings.max_moves or 0)
        moved = {tile: model.int_var(0, settings.max_moves or 0) for tile in watched}
        return names(puzzle, model, length, moved.__getitem__)

    return {
        "height": puzzle.height,
        "width": puzzle.width,
        "start": puzzle.start,
        "target": puzzle.target,
        "maxMoves": settings.max_moves,
        "multiTile": settings.multi_tile,
        "torus": settings.torus,
        "fixed": sorted(settings.fixed),
        "weights": settings.weights,
        "watched": watched,
        "readsBoards": "boards" in puzzle.lists_read,
        **own_rules(puzzle, names_in, (*LISTS, *MEASURES), LISTS),
        "captions": _captions(puzzle) + own_captions(puzzle),
        "answer": answer_data(puzzle, timeout),
    }


def _captions(puzzle: Sliding) -> list[str]:
    """The built-in rules in a player's words."""
    settings = puzzle.settings
    fixed = ", ".join(map(str, sorted(settings.fixed)))
    costs = ", ".join(f"{cost} for tile {tile}" for tile, cost in settings.weights.items())
    captions = {
        "A ? in the goal may be any tile that is left, or the gap.": puzzle.has_open_goal,
        f"The most moves that you may make is {settings.max_moves}.": settings.max_moves
        is not None,
        "Sliding several tiles the same way, one after another, is one move.": settings.multi_tile,
        "A tile may slide off one edge and come back at the opposite one.": settings.torus,
        f"The grey tiles never move: {fixed}.": fixed,
        f"A move costs {costs}, and 1 for any other.": costs,
    }
    return [caption for caption, applies in captions.items() if applies]
