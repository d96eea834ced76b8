"""A puzzle's picture, with the spots that can be clicked and the tools that act on them."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ...models.errors import InputError, KeyPath
from ..rendering.svg import to_svg
from ..shapes import Group, Picture, Shape

MOST_SPOTS = 5_000

Data = dict[str, Any]


@dataclass(frozen=True)
class Click:
    """One use of a tool. `data` is the puzzle as its file has it, for the tool to change."""

    data: Data
    spots: Sequence[str] = ()
    fields: Mapping[str, str] = field(default_factory=dict)

    def selection(self, what: str, count: int | None = None) -> list[str]:
        """The selected spots, in the order of their selection."""
        if not self.spots or count not in (None, len(self.spots)):
            raise InputError(f"select {what} first")
        return list(self.spots)

    def set(self, key: str, value: Any) -> None:
        """Give a key its value. A new key goes above the definitions and rules."""
        last = [] if key in self.data else [k for k in ("define", "rules") if k in self.data]
        keys = list(self.data)
        after = keys[min(map(keys.index, last)) :] if last and key != "rules" else []
        self.data[key] = value
        self.data.update({each: self.data.pop(each) for each in after})

    def add_rule(self, rule: Any) -> None:
        if rule in (rules := self.data.get("rules") or []):
            raise InputError("the puzzle has that rule already")
        self.set("rules", [*rules, rule])


@dataclass(frozen=True)
class Tool:
    """A way to change the puzzle.

    A `brush` acts on whatever is clicked. A `button`, and an entry of the `menu`, act on the
    selection. `fields` maps the name of each thing to type to a hint, and `keys` are shortcuts.
    """

    name: str
    apply: Callable[[Click], None]
    sort: Literal["brush", "button", "menu"]
    help: str = ""
    group: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    keys: Sequence[str] = ()

    def to_data(self) -> Data:
        shown = {key: value for key, value in vars(self).items() if key != "apply"}
        return shown | {"fields": list(self.fields.items())}


@dataclass
class Board:
    """`spots` maps a name, such as r1c1, to the shape that takes its clicks.

    Candidates are as `analyse` gives them, and so are the labels of clues.
    """

    picture: Picture
    captions: Sequence[str] = ()
    spots: Mapping[str, Shape] = field(default_factory=dict)
    tools: Sequence[Tool] = ()
    key: str = ""  # what the marks mean
    highlights: bool = False  # whether the picture shows through the marks

    def marks(self, candidates: Data, undecided: Data | None) -> list[Shape]:
        """The candidates, to be drawn over the picture."""
        return []

    def listing(self, candidates: Data, undecided: Data | None) -> list[str]:
        """The candidates in words, where marks cannot show them."""
        return []

    def options(self, candidates: Data) -> dict[str, list[str]]:
        """What each spot may hold, by the names of the buttons that would put it there."""
        return {}

    def spots_in(self, label: str) -> list[str]:
        """The spots that a rule or a clue is about."""
        return [word for word in re.findall(r"\w+", label) if word in self.spots]

    def add_clues(self, click: Click, clues: Mapping[KeyPath, Any]) -> None:
        """Put each value at its path of the puzzle's keys, such as ("grid", 0, 2)."""
        if clues:
            raise InputError("these cannot be added by a click; type them")

    def layer(self, shapes: Sequence[Shape]) -> str:
        """Shapes as SVG that lies exactly over the picture."""
        return to_svg(Picture(self.picture.width, self.picture.height, shapes), paper=None)

    def to_data(self) -> Data:
        return {
            "picture": self.layer(self.picture.shapes),
            "spots": self.layer([Group([shape], tag=name) for name, shape in self.spots.items()]),
            "captions": self.captions,
            "tools": [tool.to_data() for tool in self.tools],
            "key": self.key,
            "highlights": self.highlights,
        }
