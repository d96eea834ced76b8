"""Reads the built-in rules that a puzzle lists into plain data, which both sides share."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from ..errors import InputError, brief, validated
from ..fields import Whole
from ..rules import Rule
from .boards import BLANK


class Settings(SimpleNamespace):
    """One attribute for each built-in rule: its value, or its default where it is not listed."""


def read_settings(
    listed: Sequence[Rule], built_in: Mapping[str, Any], tiles: Collection[int]
) -> Settings:
    settings = Settings(**{name: rule.default for name, rule in built_in.items()})
    for index, entry in enumerate(listed):
        if entry.function is None and (rule := built_in.get(entry.name)):
            try:
                if (entry.value is None) != (rule.takes == "nothing"):
                    hint = "; write its name alone" if rule.takes == "nothing" else ""
                    raise InputError(f"{rule.name} takes {rule.takes}{hint}")
                setattr(settings, rule.name, rule.read(entry.value, tiles, settings))
            except InputError as error:
                keys = () if entry.value is None else (rule.name,)
                raise error.under("rules", index, *keys) from None
    return settings


def known_tile(value: object, tiles: Collection[int], *path: str | int) -> int:
    tile = validated(Whole, value, *path)
    if tile == BLANK:
        raise InputError("0 is the blank, not a tile", path)
    if tile not in tiles:
        raise InputError(f"the board has no tile {brief(tile)}", path)
    return tile
