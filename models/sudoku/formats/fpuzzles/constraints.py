"""Says each f-puzzles constraint in Kenzan's rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from ....errors import InputError, brief, validated
from ...grids import cell_name, offset_pairs
from .schema import Item, Square

Rules = Iterator[Any]
Translator = Callable[[Item, int], Rules]

_NOT_CONSTRAINTS = {
    *("size", "grid", "title", "author", "ruleset", "solution"),
    *("highlightConflicts", "disabledlogic", "truecandidatesoptions"),
    *("cage", "line", "text", "circle", "rectangle"),
}
_SWITCHES = {
    "antiknight": "anti_knight",
    "antiking": "anti_king",
    "disjointgroups": "disjoint_groups",
}
_GATHERED = ("minimum", "maximum", "even", "odd")
_FLAGS = (*_SWITCHES, "diagonal+", "diagonal-", "nonconsecutive")
_HANDLED_APART = {*_FLAGS, *_GATHERED, "negative"}
_LOOKS = {
    *("outlineC", "baseC", "fontC", "width", "height", "size", "angle", "direction"),
    *("isNewConstraint", "fromConstraint"),
}


def rules_of(data: dict[str, Any], squares: list[Square], size: int) -> list[Any]:
    known = _NOT_CONSTRAINTS | _HANDLED_APART | _TRANSLATORS.keys()
    if strange := [key for key, value in data.items() if key not in known and value]:
        names = ", ".join(map(brief, strange))
        raise InputError(f"Kenzan does not know the f-puzzles constraint {names}", (strange[0],))
    items = {
        key: validated(list[Item], data[key], key) if data.get(key) else []
        for key in (*_TRANSLATORS, *_GATHERED)
    }
    data = data | {key: validated(bool, data[key], key) for key in _FLAGS if data.get(key)}
    rules: list[Any] = [rule for key, rule in _SWITCHES.items() if data.get(key)]
    rules += _diagonals(data, size)
    for key, translate in _TRANSLATORS.items():
        for index, item in enumerate(items[key]):
            try:
                if strange := [name for name in item.model_extra or () if name not in _LOOKS]:
                    raise InputError(f"Kenzan does not know the setting {brief(strange[0])}")
                rules += translate(item, size)
            except InputError as error:
                raise error.under(key, index) from None
    return [*rules, *_single_cells(items, squares, size), *_negatives(data, items, size)]


def _diagonals(data: dict[str, Any], size: int) -> Rules:
    if data.get("diagonal+") and data.get("diagonal-"):
        yield "diagonals"
    elif data.get("diagonal+"):
        yield {"distinct": [f"r{size + 1 - i}c{i}" for i in range(1, size + 1)]}
    elif data.get("diagonal-"):
        yield {"distinct": [f"r{i}c{i}" for i in range(1, size + 1)]}


def _single_cells(items: dict[str, list[Item]], squares: list[Square], size: int) -> Rules:
    """One rule for all the cells of a kind, since neighbouring maxima leave each other alone."""
    named = [(cell_name(cell, size), square) for cell, square in enumerate(squares)]
    for key in _GATHERED:
        cells = [name.lower() for item in items[key] for name in [item.cell or "no cell"]]
        cells += [name for name, square in named if (square.parity or "").lower() == key]
        if cells:
            yield {key: list(dict.fromkeys(cells))}
    yield from ({"require": f"{name} in {s.allowed}"} for name, s in named if s.allowed)


def _negatives(data: dict[str, Any], items: dict[str, list[Item]], size: int) -> Rules:
    negative = validated(list[str], data.get("negative") or [], "negative")
    if strange := set(negative) - {"ratio", "xv", "difference"}:
        raise InputError(f"Kenzan does not know the negative {brief(min(strange))}", ("negative",))
    if "xv" in negative:
        yield "all_xv"
    no_white = data.get("nonconsecutive") or "difference" in negative
    ratios = {_number(item, 2) for item in items["ratio"]} or {2}
    if ratios == {2} and all(_number(item, 1) == 1 for item in items["difference"]):
        yield from ["all_white_dots"] * bool(no_white) + ["all_black_dots"] * ("ratio" in negative)
        return
    # The built-in negatives know only the usual dots, so spell out the pairs that have none.
    dotted = {frozenset(_names(item.cells)) for item in items["ratio"] + items["difference"]}
    touching = offset_pairs(size, 0, 1) + offset_pairs(size, 1, 0)
    pairs = [(cell_name(a, size), cell_name(b, size)) for a, b in touching]
    plain = ", ".join(f"({a}, {b})" for a, b in pairs if frozenset((a, b)) not in dotted)
    tests = ["abs(a - b) != 1"] * bool(no_white)
    tests += [f"a != {r} * b and b != {r} * a" for r in sorted(ratios) if "ratio" in negative]
    yield from ({"require": f"all({test} for a, b in [{plain}])"} for test in tests)


def _along_lines(rule: str) -> Translator:
    return lambda item, size: ({rule: line} for line in _lines(item))


def _on_cells(rule: str) -> Translator:
    return lambda item, size: iter([{rule: _names(item.cells)}])


def _outside(rule: str) -> Translator:
    def translate(item: Item, size: int) -> Rules:
        row, column = map(int, re.findall(r"\d+", item.cell or "r0c0"))
        if (row in (0, size + 1)) == (column in (0, size + 1)):
            raise InputError("this clue is not beside a row or a column", ("cell",))
        line = f"c{column}" if row in (0, size + 1) else f"r{row}"
        if item.value:
            yield {rule: {"line": line, "clue": _number(item), "from_end": size < max(row, column)}}

    return translate


def _arrow(item: Item, size: int) -> Rules:
    bulb = sorted(_names(item.cells), key=lambda name: list(map(int, re.findall(r"\d+", name))))
    if not bulb or (len(bulb) > 1 and size > 9):
        raise InputError("an arrow's bulb is one cell, or a decimal number in a grid up to 9x9")
    for shaft in (line[1:] for line in _lines(item)):
        if len(bulb) == 1:
            yield {"arrow": bulb + shaft}
        else:
            number = " + ".join(f"{10**place} * {cell}" for place, cell in enumerate(bulb[::-1]))
            yield {"require": f"{number} == {' + '.join(shaft)}"}


def _killer_cage(item: Item, size: int) -> Rules:
    yield {"cage": {"cells": _names(item.cells)} | ({"sum": _number(item)} if item.value else {})}


def _little_killer(item: Item, size: int) -> Rules:
    if item.value:
        yield {"little_killer": {"cells": _names(item.cells), "sum": _number(item)}}


def _difference(item: Item, size: int) -> Rules:
    (a, b), gap = _pair(item), _number(item, 1)
    yield {"white_dot": [a, b]} if gap == 1 else {"require": f"abs({a} - {b}) == {gap}"}


def _ratio(item: Item, size: int) -> Rules:
    (a, b), ratio = _pair(item), _number(item, 2)
    general = {"require": f"{a} == {ratio} * {b} or {b} == {ratio} * {a}"}
    yield {"black_dot": [a, b]} if ratio == 2 else general


def _xv(item: Item, size: int) -> Rules:
    if (letter := (item.value or "").lower()) not in ("x", "v"):
        raise InputError(f"expected X or V, not {brief(item.value)}", ("value",))
    yield {f"{letter}_pair": list(_pair(item))}


def _whispers(item: Item, size: int) -> Rules:
    gap = _number(item, (size + 1) // 2)
    for line in _lines(item):
        general = " and ".join(f"abs({a} - {b}) >= {gap}" for a, b in pairwise(line))
        yield {"whisper": line} if gap == (size + 1) // 2 else {"require": general}


def _quadruple(item: Item, size: int) -> Rules:
    yield {"quadruple": {"cells": _names(item.cells), "digits": item.values}}


def _clone(item: Item, size: int) -> Rules:
    yield {"clone": {"cells": _names(item.cells), "copy": _names(item.copied)}}


def _names(cells: list[str]) -> list[str]:
    return [cell.lower() for cell in cells]


def _lines(item: Item) -> list[list[str]]:
    if "lines" not in item.model_fields_set:
        raise InputError("needs its 'lines'")
    return [_names(line) for line in item.lines if len(line) > 1]


def _pair(item: Item) -> tuple[str, str]:
    if len(item.cells) != 2:
        raise InputError("expected two cells", ("cells",))
    return item.cells[0].lower(), item.cells[1].lower()


def _number(item: Item, default: int = 0) -> int:
    if item.value and not re.fullmatch(r"\s*[0-9]{1,6}\s*", item.value):
        raise InputError(f"expected a whole number, not {brief(item.value)}", ("value",))
    return int(item.value) if item.value else default


_TRANSLATORS: dict[str, Translator] = {
    "extraregion": _on_cells("distinct"),
    "killercage": _killer_cage,
    "littlekillersum": _little_killer,
    "arrow": _arrow,
    "thermometer": _along_lines("thermo"),
    "slowthermometer": _along_lines("slow_thermo"),
    "palindrome": _along_lines("palindrome"),
    "renban": _along_lines("renban"),
    "zipperline": _along_lines("zipper"),
    "betweenline": _along_lines("between"),
    "regionsumline": _along_lines("region_sum"),
    "entropicline": _along_lines("entropic"),
    "modularline": _along_lines("modular"),
    "whispers": _whispers,
    "difference": _difference,
    "ratio": _ratio,
    "xv": _xv,
    "quadruple": _quadruple,
    "clone": _clone,
    "sandwichsum": _outside("sandwich"),
    "xsum": _outside("x_sum"),
    "skyscraper": _outside("skyscraper"),
    "columnindexer": _on_cells("column_indexer"),
    "rowindexer": _on_cells("row_indexer"),
}
