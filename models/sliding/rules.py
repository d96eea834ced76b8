"""The built-in sliding rules, and what a puzzle's list of them comes to."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from ..errors import InputError, brief, validated
from ..fields import Whole
from ..rules import Rule, RuleInfo
from .boards import BLANK

_LARGEST = 10**9
_Moves = Annotated[Whole, Field(ge=0, le=_LARGEST)]
_Weight = Annotated[Whole, Field(ge=1, le=_LARGEST)]

BUILT_IN = {
    info.name: info
    for info in (
        RuleInfo("max_moves", "a number", "A plan has at most this many moves"),
        RuleInfo(
            "multi_tile",
            "nothing",
            "A run of one letter is one move, for the cost, `length` and `max_moves`",
        ),
        RuleInfo("torus", "nothing", "The blank may leave by one edge and enter by the opposite"),
        RuleInfo("fixed", "tiles", "These tiles never move"),
        RuleInfo("weights", "tile: cost", "What it costs to move each tile; 1 for the others"),
    )
}


@dataclass
class Variant:
    """The built-in rules in force. Each field is named after its rule."""

    max_moves: int | None = None
    multi_tile: bool = False
    torus: bool = False
    fixed: frozenset[int] = frozenset()
    weights: dict[int, int] = field(default_factory=dict)

    @classmethod
    def read(cls, rules: Sequence[Rule], tiles: Collection[int]) -> Variant:
        variant = cls()
        for index, rule in enumerate(rules):
            if rule.function is None and rule.name in BUILT_IN:
                try:
                    variant._take(rule, tiles)
                except InputError as error:
                    keys = () if rule.value is None else (rule.name,)
                    raise error.under("rules", index, *keys) from None
        return variant

    def _take(self, rule: Rule, tiles: Collection[int]) -> None:
        takes = BUILT_IN[rule.name].takes
        if (rule.value is None) != (takes == "nothing"):
            hint = "; write its name alone" if takes == "nothing" else ""
            raise InputError(f"{rule.name} takes {takes}{hint}")
        match rule.name:
            case "max_moves":
                self._limit(validated(_Moves, rule.value))
            case "fixed":
                listed = rule.value if isinstance(rule.value, list) else [rule.value]
                self.fixed |= {known_tile(tile, tiles, i) for i, tile in enumerate(listed)}
            case "weights":
                for key, weight in validated(dict, rule.value).items():
                    self._weigh(known_tile(key, tiles, key), validated(_Weight, weight, key))
            case _:
                setattr(self, rule.name, True)
        if self.multi_tile and self.weights:
            raise InputError("weights and multi_tile each set the cost of a move; keep one")

    def _limit(self, moves: int) -> None:
        if self.max_moves not in (None, moves):
            raise InputError(f"an earlier rule sets max_moves to {self.max_moves}")
        self.max_moves = moves

    def _weigh(self, tile: int, weight: int) -> None:
        if self.weights.setdefault(tile, weight) != weight:
            raise InputError(f"an earlier rule gives tile {tile} the weight {self.weights[tile]}")


def known_tile(value: object, tiles: Collection[int], *path: str | int) -> int:
    tile = validated(Whole, value, *path)
    if tile == BLANK:
        raise InputError("0 is the blank, not a tile", path)
    if tile not in tiles:
        raise InputError(f"the board has no tile {brief(tile)}", path)
    return tile
