"""Decides which entries of a layer are marked, and with what text and colour."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...models.errors import InputError
from ...models.layers import EACH, Layer, is_colour
from ..pictures.cells import Spot, connected_parts
from ..shapes import shortened
from .places import Entry

_HUES = ("blue", "orange", "green", "pink", "yellow", "purple", "red", "brown")
_FILLS = ("shade", "circles")
_GROUPS = ("regions", "cages", "pieces")
_STROKES = ("edges", "links", "lines")
_LABELLED = ("text", "pieces", "cages", "dots", "slashes")


@dataclass(frozen=True)
class Mark:
    """One thing to draw."""

    layer: Layer
    spots: tuple[Spot, ...]
    text: str = ""
    colour: str | None = None
    is_answer: bool = False
    is_double: bool = False

    @property
    def middle(self) -> Spot:
        return sum(self.spots) / len(self.spots)


def written(value: Any) -> str:
    """A value as a picture shows it: a list with spaces, and a blank as a dot."""
    if isinstance(value, tuple):
        return " ".join(f"({written(x)})" if isinstance(x, tuple) else written(x) for x in value)
    return "." if value is None else str(int(value) if isinstance(value, bool) else value)


def marks_of(
    layer: Layer, entries: Sequence[Entry], hues: Mapping[str, str], is_answer: bool
) -> Iterator[Mark]:
    shown = [each for each in entries if _is_shown(layer, each.value)]
    colours = hues or layer.colour
    for value, spots, indices in _joined(shown) if layer.mark in _GROUPS else shown:
        if layer.mark in ("edges", "links") and (2 * spots[0].real + 2 * spots[0].imag) % 2 != 1:
            cause = "should have one row or one column more or fewer than the board"
            raise InputError(f"{cause}, so that it lies on the borders between cells")
        own = value if is_colour(value) and layer.mark != "text" else None
        colour = (colours.get(written(value)) if isinstance(colours, Mapping) else colours) or own
        has_label = layer.mark in _LABELLED and not (layer.mark == "cages" and indices)
        text = _label(layer, value) if has_label else ""
        if text or layer.mark != "text":
            yield Mark(layer, spots, text, colour, is_answer, layer.mark in _STROKES and value == 2)


def hues_of(layer: Layer, entries: Sequence[Entry], is_written: bool) -> dict[str, str]:
    """A colour for each value: on request, or where one fill would hide that they differ.

    A small number has a fixed colour, which it so keeps from one step of a plan to the next.
    """
    shown = (each.value for each in entries if _is_shown(layer, each.value))
    values = {written(value): value for value in shown if not is_colour(value)}
    is_mixed = layer.mark in _FILLS and layer.colour is None and len(values) > 1
    if layer.colour != EACH and (is_written or not is_mixed):
        return {}
    words = sorted(values, key=lambda word: (len(word), word))
    are_small = all(value in range(len(_HUES)) for value in values.values())
    ranks = [values[word] for word in words] if are_small else range(len(words))
    return {word: _HUES[rank % len(_HUES)] for word, rank in zip(words, ranks, strict=True)}


def legend(layer: Layer, hues: Mapping[str, str]) -> list[str]:
    """Which colour stands for which value, unless there are more values than colours."""
    if layer.mark not in _FILLS or not 0 < len(hues) <= len(_HUES):
        return []
    pairs = ", ".join(f"{shortened(value, 24)} is {hue}" for value, hue in hues.items())
    return [f"{layer.name}: {pairs}" if layer.name else pairs]


def with_no_text_hidden(marks: Sequence[Mark]) -> Iterator[Mark]:
    """Where an answer and a clue share a cell, one text serves, or the clue goes in the corner."""
    central = [each for each in marks if _is_central(each)]
    clues = {each.middle: each.text for each in central if not each.is_answer}
    answers = {each.middle: each.text for each in central if each.is_answer}
    for mark in marks:
        other = (clues if mark.is_answer else answers).get(mark.middle)
        if other is None or not _is_central(mark):
            yield mark
        elif other != mark.text:
            aside = replace(mark.layer, corner="top left")
            yield mark if mark.is_answer else replace(mark, layer=aside)
        elif not mark.is_answer:
            yield mark


def _is_central(mark: Mark) -> bool:
    return mark.layer.mark == "text" and not mark.layer.corner


def _is_shown(layer: Layer, value: Any) -> bool:
    """A blank never is. A 0 is a number or a label like any other, but it is no shading."""
    if value is None:
        return False
    listed = (each for each in (layer.colour, layer.shown_as) if isinstance(each, Mapping))
    if any(written(value) in each for each in listed):
        return True
    if layer.mark in _FILLS and isinstance(layer.colour, Mapping):
        return False
    is_number = layer.mark == "text" and not isinstance(layer.shown_as, str)
    is_label = layer.mark == "regions" or (layer.mark in _GROUPS and layer.at is not None)
    return bool(value) or (value is not False and (is_number or is_label or layer.colour == EACH))


def _label(layer: Layer, value: Any) -> str:
    if isinstance(layer.shown_as, str):
        return layer.shown_as
    is_bare = layer.mark != "text" and (value is True or is_colour(value))
    is_bare |= layer.mark == "dots" and value == 1
    usual = "" if is_bare else shortened(written(value), 24)
    return (layer.shown_as or {}).get(written(value), usual)


def _joined(entries: Sequence[Entry]) -> list[Entry]:
    """In a grid, cells that are side by side and equal make one group."""
    joined, equal = [], defaultdict[str, list[Entry]](list)
    for entry in entries:
        (equal[written(entry.value)] if entry.indices else joined).append(entry)
    for same in equal.values():
        parts = connected_parts(each.spots[0] for each in same)
        joined += (same[0]._replace(spots=tuple(part)) for part in parts)
    return joined
