"""Finds the answer among other things, as in `(cost, path)` or below a line of statistics."""

from __future__ import annotations

import re
from typing import Any

_POSITIONS = ("0", "1", "2", "-1")
_BELOW_THE_FIRST = "1:"
_EACH = "*"
_MOST_KEYS = 20
_LABEL = re.compile(r"^[ \t]*([^\W\d][\w ]{0,40}?)[ \t]*[:=](.*)$", re.MULTILINE)
_SUCCESS_KEYS = ("solved", "solvable", "success", "found", "ok")


def part_of(whole: Any, part: str | None) -> Any:
    """The item, key, line or labelled line. What has no parts, such as None, is left as it is."""
    if part is None:
        return whole
    outer, dot, inner = part.partition(".")
    if dot and not isinstance(whole, str) and not (isinstance(whole, dict) and part in whole):
        if outer != _EACH:
            return part_of(part_of(whole, outer), inner)
        if not isinstance(whole, list):
            return whole
        # The first node of a search has no move that led to it.
        return [found for item in whole if (found := part_of(item, inner)) not in (None, "")]
    position = int(part) if re.fullmatch(r"-?[0-9]{1,9}", part) else None
    if isinstance(whole, dict):
        has_failed = any(whole.get(key) is False for key in _SUCCESS_KEYS)
        return None if has_failed else whole.get(part)
    if isinstance(whole, list) and position is not None:
        has_failed = not whole or whole[0] is False or (len(whole) == 2 and whole[1] is False)
        return None if has_failed else _at(whole, position, whole)
    if isinstance(whole, str):
        if part == _BELOW_THE_FIRST:
            return whole.partition("\n")[2] if "\n" in whole.strip() else whole
        if position is None:
            return dict(_LABEL.findall(whole)).get(part, whole)
        return _at(whole.splitlines(), position, whole)
    return whole


def parts_in(whole: Any) -> list[str]:
    """The parts that might be the answer."""
    if isinstance(whole, dict):
        keys = list(whole)[:_MOST_KEYS]
        pairs = [key for key in keys if isinstance(whole[key], list) and len(whole[key]) == 2]
        return [*keys, *(f"{key}.{position}" for key in pairs for position in (0, 1))]
    if isinstance(whole, str):
        labels = [label for label, _ in _LABEL.findall(whole)]
        lines = (*_POSITIONS, _BELOW_THE_FIRST) if "\n" in whole.strip() else ()
        return [*labels[-_MOST_KEYS:], *lines]
    if not isinstance(whole, list):
        return []
    last = whole[-1] if whole else None
    is_pair = isinstance(last, list) and len(last) == 2
    of_each = list(last)[:_MOST_KEYS] if isinstance(last, dict) else ["0", "1"] * is_pair
    return [*_POSITIONS, *(f"{_EACH}.{each}" for each in of_each)]


def _at(items: list[Any], position: int, otherwise: Any) -> Any:
    return items[position] if -len(items) <= position < len(items) else otherwise
