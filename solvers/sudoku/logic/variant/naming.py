"""What a player would call a clue: "the 12 cage at r1c1"."""

from __future__ import annotations

from textwrap import shorten

from .....models.rules import Rule
from .....models.sudoku.rules.library import library
from .....models.sudoku.rules.words import noun
from ..layout import Layout
from ..sets import members
from ..words import listed

_LONGEST_QUOTED = 60
_MOST_NAMED = 3


def clue_name(rule: Rule, cells: int, is_whole: bool, layout: Layout) -> str:
    """The name of the rule, or of the piece of it that is on these cells."""
    thing, names = _thing(rule), [layout.name(cell) for cell in members(cells)]
    if not cells or (is_whole and rule.name == "require"):
        return thing
    if houses := [house for house in layout.houses if house.bits == cells]:
        where = "at the end of" if _keys(rule).get("from_end") else "in"
        return f"{thing} {where} {houses[0].name}"
    if not is_whole:
        return f"{thing} (at {listed(names) if len(names) <= _MOST_NAMED else names[0]})"
    if len(names) <= 2:
        return f"{thing} on {listed(names)}"
    first = rule.value[0] if isinstance(rule.value, list) else None
    return f"{thing} at {first if first in names else names[0]}"


def _thing(rule: Rule) -> str:
    if rule.says:
        return f'the rule "{rule.says}"'
    if rule.name == "require":
        return f'the rule "{shorten(str(rule.value), _LONGEST_QUOTED, placeholder=" ...")}"'
    if rule.name not in library():
        return f"the {rule.name.replace('_', ' ')} rule"
    number = _keys(rule).get("sum", _keys(rule).get("clue"))
    name = noun(rule.name).replace(" cells", " clue")  # the verbs that follow are singular
    return f"the {name}" if number is None else f"the {number} {name}"


def _keys(rule: Rule) -> dict[str, object]:
    return rule.value if isinstance(rule.value, dict) else {}
