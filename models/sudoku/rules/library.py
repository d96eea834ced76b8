"""Reads `data/rules/sudoku.yaml`, where each built-in rule has its one home."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from ....data import FOLDER

_ABOUT_PLACES = (
    *("nothing", "pairs with no dot", "pairs with no X or V"),
    *("cells with places", "cells with borders", "cells by box"),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class BuiltInRule:
    """One entry, as text. The head of the file says what each key means."""

    name: str
    takes: str
    means: str
    needs: str | None = None
    otherwise: str = ""
    revisits: bool = False
    rule: str
    over: str | None = None
    differ: bool = False
    check: str | None = None

    def __post_init__(self) -> None:
        if not (self.differ or self.check):
            raise TypeError(f"verify would ignore the rule {self.name!r}: give it a `check`")

    @property
    def reads_places(self) -> bool:
        """Whether it matters where on the board the digits are, and not only what they are."""
        return self.takes in _ABOUT_PLACES


@cache
def library() -> dict[str, BuiltInRule]:
    from ...files.documents import read_document  # A plain sudoku has no need of YAML.

    entries = read_document(FOLDER / "rules" / "sudoku.yaml").data
    return {name: BuiltInRule(name=name, **entry) for name, entry in entries.items()}


def callable_rules() -> dict[str, BuiltInRule]:
    """The rules that expressions may call. The language has a `distinct` of its own."""
    return {name: entry for name, entry in library().items() if name != "distinct"}
