"""What the page needs to present a sliding puzzle."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ...models.core.model import Model
from ...models.errors import InputError
from ...models.sliding import Sliding
from ..answers import answer_data
from ..page.conditions import conditions, refuse_other_rules
from ..pictures.sketch import explained_rules

_FILES = ("sliding.css", "sliding-state.js", "sliding.js")
ASSETS = [Path(__file__).parent / "assets" / name for name in _FILES]
_ENFORCED = ("max_moves", "multi_tile", "torus", "fixed", "weights")


def game(puzzle: Sliding, timeout: float) -> dict[str, Any]:
    refuse_other_rules(puzzle, _ENFORCED)
    if reason := puzzle.ill_posed("one"):
        raise InputError(f"the page cannot enforce the rules: {reason}")
    variant, model = puzzle.variant, Model()
    # Variable 0 is the length, and each later one counts the moves of a watched tile.
    watched = puzzle.watched_tiles if puzzle.declared.rules else ()
    length = model.int_var(0, variant.max_moves or 0)
    moved = {tile: model.int_var(0, variant.max_moves or 0) for tile in watched}
    puzzle.declared.post(model, puzzle.names(length, moved.__getitem__))
    return {
        "height": puzzle.height,
        "width": puzzle.width,
        "start": puzzle.start,
        "target": puzzle.target,
        "maxMoves": variant.max_moves,
        "multiTile": variant.multi_tile,
        "torus": variant.torus,
        "fixed": sorted(variant.fixed),
        "weights": variant.weights,
        "watched": watched,
        "conditions": conditions(model),
        "captions": explained_rules(puzzle),
        "answer": answer_data(puzzle, timeout),
    }
