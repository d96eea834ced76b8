"""The key under a picture, which tells what its marks mean."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...models.layers import COLOURS, Layer
from ...models.puzzle import Puzzle
from ..pictures.sketch import sentence


def keys(layers: Sequence[Layer], puzzle: Puzzle) -> Iterator[str]:
    """A layer's own words, or else the name of the defined rule that it draws."""
    rules = {rule.name for rule in puzzle.declared.rules}
    for layer in layers:
        meaning = layer.says or (layer.name if layer.name in rules else None)
        if meaning and layer.mark != "note":
            yield f"{_look(layer)}: {sentence(meaning)}"


def _look(layer: Layer) -> str:
    """A layer's look in words, such as "Green lines"."""
    has_hue = layer.colour in COLOURS
    where = "outside" if layer.side else f"at the {layer.corner}" if layer.corner else ""
    noun = {"shade": "shading", "text": f"text {where}"}
    words = f"{layer.colour if has_hue else ''} {noun.get(layer.mark, layer.mark)}"
    return words.strip().capitalize()
