"""Works out what each sign of a grid stands for, and asks where that is in doubt."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from ...errors import InputError, Place, brief
from ...files.hints import Hints
from ...files.sources import warn
from .drawn import goals_in

CELL_NAME = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})")
USUAL_SIGNS = frozenset("#.SGEsgeXx \u2588\u25a0\u00b7")
WALLS = "#\u2588\u25a0\u2593Xx%@Ww*"  # the likeliest first

_FLOORS = " ._-Oo0\u00b7\u25a1\u2591"
_ENDS = ("SG", "SE", "SF", "ST", "SD", "AB", "sg", "se", "sf", "st", "ab")


class Legend(NamedTuple):
    table: dict[int, str]  # to `#`, `.`, `S` and `G`
    marked: list[str]  # the hints that named a sign, and so are spent


def legend_of(rows: list[str], hints: Hints, place: Place) -> Legend:
    signs = Counter("".join(rows))
    ends, marked = _ends(signs, hints)
    rest = Counter({sign: count for sign, count in signs.items() if sign not in ends})
    walls = set(str(hints.wall)) if hints.wall is not None else _walls(rows, rest, hints, place)
    if not walls & rest.keys():
        raise InputError(f"no cell of this grid is {brief(hints.wall)}")
    others = [sign for sign, _ in rest.most_common() if sign not in walls]
    floors = _floors(others, rest)
    if strange := [sign for sign in others if sign not in floors]:
        listed = " and ".join(map(repr, strange[:4]))
        how = "--start SIGN, --goal SIGN and --wall SIGNS say what a sign stands for"
        raise InputError(f"this grid has {listed} beside its walls and floor; {how}")
    meanings = dict.fromkeys(walls, "#") | dict.fromkeys(floors, ".") | ends
    return Legend(str.maketrans(meanings), marked)


def _ends(signs: Counter[str], hints: Hints) -> tuple[dict[str, str], list[str]]:
    """The signs of the start and the goals, and which of the hints gave them."""
    pairs = (pair for pair in _ENDS if signs[pair[0]] == 1 and pair[1] in signs)
    lone = {sign: sign for sign in "SG" if signs[sign] == 1}
    ends = next((dict(zip(pair, "SG", strict=True)) for pair in pairs), lone)
    marked = []
    for key, mark in (("start", "S"), ("goal", "G")):
        value = getattr(hints, key)
        if value is not None and all(_is_a_mark(each, signs) for each in goals_in(value)):
            ends = {sign: "." if old == mark else old for sign, old in ends.items()}
            ends |= dict.fromkeys(goals_in(value), mark)
            marked.append(key)
    return ends, marked


def _is_a_mark(sign: str, signs: Counter[str]) -> bool:
    """A sign that fills much of the grid is a wall or floor, whatever the user names."""
    return 0 < signs[sign] <= max(1, signs.total() // 10)


def _floors(others: list[str], signs: Counter[str]) -> set[str]:
    """Floor is left blank, or has one sign. A second may as well be water, or a door."""
    drawn = [sign for sign in others if sign != " "]
    if "0" in signs and "1" in signs:
        return set(drawn[:1]) & {"0", "1"}
    is_floor = drawn and (drawn[0] in _FLOORS or (" " not in signs and signs[drawn[0]] > 2))
    return {" ", drawn[0]} if is_floor else {" "}


def _walls(rows: list[str], signs: Counter[str], hints: Hints, place: Place) -> set[str]:
    if "0" in signs and "1" in signs:
        named = [end for given in (hints.start, hints.goal) for end in goals_in(given or "")]
        under = {_sign_at(name, rows) for name in named}
        if under not in ({"0"}, {"1"}):
            raise InputError("is a wall 1 or 0 in this grid? Say --wall 1 or --wall 0")
        [wall] = {"0", "1"} - under
        warn(place, f"a wall is taken to be {wall}, which neither end is on; --wall says otherwise")
        return {wall}
    known = [sign for sign in WALLS if 10 * signs[sign] > signs.total()]
    if not known or (known[1:] and known[0] not in WALLS[:4]):
        raise InputError("which sign is a wall in this grid? Say --wall SIGNS")
    return {known[0]}


def _sign_at(name: str, rows: list[str]) -> str:
    if not (cell := CELL_NAME.fullmatch(name)):
        return ""
    y, x = int(cell[1]) - 1, int(cell[2]) - 1
    return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else ""
