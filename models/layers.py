"""The `draw` key: the layers of a puzzle's picture. This reads them, and `view` draws them."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, WithJsonSchema

from .errors import InputError, KeyPath, brief, unknown, validated
from .fields import Text, as_text
from .language.evaluate.functions import FUNCTIONS
from .language.parse.definitions import Definition, expression
from .language.parse.mentions import free_names

CELL_NAME = re.compile(r"[rR]([0-9]{1,6})[cC]([0-9]{1,6})")
COLOURS = (
    *("black", "white", "grey", "red", "orange", "yellow"),
    *("green", "blue", "purple", "pink", "brown"),
)
EACH = "each"  # in place of a colour: one for each value

_USUAL = ("at", "colour", "says")
# Each mark and its options. A picture has them in this order, from back to front.
MARKS = {
    "board": ("style",),
    "shade": (*_USUAL, "side"),
    "slashes": _USUAL,
    "regions": _USUAL,
    "cages": (*_USUAL, "as"),
    "edges": ("colour", "says"),
    "links": ("colour", "says"),
    "lines": (*_USUAL, "ends"),
    "pieces": (*_USUAL, "as"),
    "circles": (*_USUAL, "side"),
    "dots": (*_USUAL, "as"),
    "text": (*_USUAL, "as", "side", "corner"),
    "note": ("says",),
}
_CHOICES = {
    "style": ("grid", "dashed", "dots", "boxes", "none"),
    "side": ("left", "right", "top", "bottom", "outside"),
    "corner": ("top left", "top right", "bottom left", "bottom right"),
    "ends": ("arrow", "bulb", "circles"),
}
_RGB = re.compile(r"#[0-9a-fA-F]{6}")

# One text for every entry, or a text for each value. JSON has only text for keys.
ByValue = str | Mapping[str, str]


@dataclass(frozen=True)
class Layer:
    """One kind of mark, and the expression whose entries get it. `shown_as` is the key `as`."""

    mark: str
    value: Definition
    at: Definition | None = None
    colour: ByValue | None = None
    shown_as: ByValue | None = None
    says: str | None = None
    style: str = "grid"
    side: str | None = None
    corner: str | None = None
    ends: str | None = None

    @property
    def formulas(self) -> list[Definition]:
        return [self.value, self.at] if self.at else [self.value]

    @property
    def name(self) -> str | None:
        """The name that it draws, if its expression is no more than that."""
        text = self.value.body.text.strip()
        return text if text.isidentifier() else None


def is_colour(value: object) -> bool:
    return isinstance(value, str) and (value in COLOURS or bool(_RGB.fullmatch(value)))


def read_layers(written: Sequence[Mapping[str, Any]]) -> tuple[Layer, ...]:
    return tuple(_layer(entry, ("draw", index)) for index, entry in enumerate(written))


def check_names(layers: Sequence[Layer], known: Collection[str]) -> None:
    """Raise an `InputError` if a layer reads a name that the puzzle does not have."""
    for formula in (formula for layer in layers for formula in layer.formulas):
        for name in sorted(free_names(formula.body.tree) - {*known, *FUNCTIONS}):
            if not CELL_NAME.fullmatch(name):
                raise InputError(unknown("name", name, known), formula.path)


def _layer(entry: Mapping[str, Any], path: KeyPath) -> Layer:
    marks = [key for key in entry if key in MARKS]
    if len(marks) > 1:
        cause = f"a layer has one mark; start another layer for {marks[1]!r}"
        raise InputError(cause, (*path, marks[1]))
    if not marks:
        options = {option for each in MARKS.values() for option in each}
        for key in (key for key in entry if key not in options):
            raise InputError(unknown("mark", key, MARKS), (*path, key))
        raise InputError(f"a layer needs a mark: one of {', '.join(MARKS)}", path)
    [mark] = marks
    options = {}
    for key, value in entry.items():
        if key != mark and key not in MARKS[mark]:
            raise InputError(unknown(f"option of {mark}", key, MARKS[mark]), (*path, key))
        field = {mark: "value", "as": "shown_as"}.get(key, key)
        options[field] = _option(field, value, (*path, key))
    return Layer(mark, **options)


def _option(field: str, value: Any, path: KeyPath) -> Any:
    if field in ("value", "at"):
        return expression(_source(value, path), *path)
    if field in _CHOICES:
        if value not in _CHOICES[field]:
            raise InputError(unknown(field, value, _CHOICES[field]), path)
        return value
    if field == "says":
        return validated(Text, value, *path)
    if isinstance(value, dict):
        return {key: _look(field, item, (*path, key)) for key, item in value.items()}
    return value if (field, value) == ("colour", EACH) else _look(field, value, path)


def _look(field: str, value: Any, path: KeyPath) -> str:
    if value is None and field == "colour":
        raise InputError('is empty; a colour such as "#ff8800" needs its quotes', path)
    text = "" if value is None else validated(Text, value, *path)
    if field == "colour" and not is_colour(text):
        raise InputError(unknown("colour", text, [*COLOURS, "#rrggbb"]), path)
    return text


def _source(value: Any, path: KeyPath) -> str:
    """An expression's text. YAML reads one such as `[h, w]` as a list."""
    if isinstance(value, list):
        return f"[{', '.join(_source(item, path) for item in value)}]"
    if not isinstance(value, str | int):
        raise InputError(f"expected a name or an expression, not {brief(value)}", path)
    return str(value)


def _written(value: object) -> tuple[dict[str, Any], ...]:
    """The layers as JSON holds them, so that a puzzle equals the one that is read back."""
    if not isinstance(value, list | tuple | None):
        raise InputError(f"should be a list of layers, as [text: clues], not {brief(value)}")
    for index, entry in enumerate(value or ()):
        if not isinstance(entry, Mapping):
            raise InputError(f"a layer is like {{text: clues}}, not {brief(entry)}", (index,))
    return tuple(map(_as_json, value or ()))


def _as_json(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {as_text(key): _as_json(item) for key, item in value.items()}
    return list(map(_as_json, value)) if isinstance(value, list | tuple) else value


DrawField = Annotated[
    tuple[dict[str, Any], ...],
    BeforeValidator(_written),
    WithJsonSchema({"type": "array", "items": {"type": "object"}}),
]
