"""What the page needs to present a sliding puzzle."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ...models.core.model import Model
from ...models.errors import InputError
from ...models.sliding import Sliding
from ...models.sliding.names import names, watched_tiles
from ..answers import answer_data
from ..page.conditions import conditions, refuse_lists, refuse_other_rules
from ..pictures.sketch import explained_rules

_FILES = ("sliding.css", "sliding-state.js", "sliding.js")
ASSETS = [Path(__file__).parent / "assets" / name for name in _FILES]
_ENFORCED = ("max_moves", "multi_tile", "torus", "fixed", "weights")


def game(puzzle: Sliding, timeout: float) -> dict[str, Any]:
    refuse_other_rules(puzzle, _ENFORCED)
    refuse_lists(puzzle, puzzle.lists_read)
    if puzzle.has_open_goal:
        raise InputError("the page needs a goal with no ?")
    if reason := puzzle.ill_posed("one"):
        raise InputError(f"the page cannot enforce the rules: {reason}")
    settings, model = puzzle.settings, Model()
    # Variable 0 is the length, and each later one counts the moves of a watched tile.
    watched = watched_tiles(puzzle) if puzzle.declared.rules else ()
    length = model.int_var(0, settings.max_moves or 0)
    moved = {tile: model.int_var(0, settings.max_moves or 0) for tile in watched}
    puzzle.declared.post(model, names(puzzle, model, length, moved.__getitem__))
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
        "conditions": conditions(model),
        "captions": explained_rules(puzzle),
        "answer": answer_data(puzzle, timeout),
    }
