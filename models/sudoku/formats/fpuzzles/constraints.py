"""Says each f-puzzles constraint in Kenzan's rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from ....errors import InputError, KeyPath, brief, validated
from ...grids import cell_name, offset_pairs
from .schema import Item, Square
from .shapes import names, ray

Rules = Iterator[Any]
Translator = Callable[[Item, int], Rules]

_NOT_CONSTRAINTS = {
    *("size", "grid", "title", "author", "ruleset", "solution"),
    *("highlightConflicts", "disabledlogic", "truecandidatesoptions"),
    *("cage", "line", "text", "circle", "rectangle"),
    *("fogofwar", "foglight", "triggereffect", "metadata", "kenzan"),
}
SWITCHES = {
    "antiknight": "anti_knight",
    "antiking": "anti_king",
    "disjointgroups": "disjoint_groups",
}
_GATHERED = ("minimum", "maximum", "even", "odd")
_FLAGS = (*SWITCHES, "diagonal+", "diagonal-", "nonconsecutive")
_HANDLED_APART = {*_FLAGS, *_GATHERED, "negative"}
_LOOKS = {
    *("outlineC", "baseC", "fontC", "width", "height", "size", "angle"),
    *("isNewConstraint", "fromConstraint", "fromRangskSolver"),
}
_PLAYERS_MARKS = {"centerPencilMarks", "cornerPencilMarks", "c", "cArray", "highlight"}
# The settings that each constraint reads. Any other constraint is a line, and reads its `lines`.
_SETTINGS = {
    **dict.fromkeys(_GATHERED, "cell"),
    **dict.fromkeys(("extraregion", "columnindexer", "rowindexer"), "cells"),
    **dict.fromkeys(("killercage", "difference", "ratio", "xv"), "cells value"),
    **dict.fromkeys(("sandwichsum", "xsum", "skyscraper"), "cell value"),
    "littlekillersum": "cell cells direction value",
    "arrow": "cells lines",
    "whispers": "lines value",
    "quadruple": "cells values",
    "clone": "cells cloneCells",
}
STEPS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


def rules_of(data: dict[str, Any], squares: list[Square], size: int) -> list[Any]:
    known = _NOT_CONSTRAINTS | _HANDLED_APART | _TRANSLATORS.keys()
    if strange := [key for key, value in data.items() if key not in known and value]:
        keys = ", ".join(map(brief, strange))
        raise InputError(f"Kenzan does not know the f-puzzles constraint {keys}", (strange[0],))
    items = {
        key: validated(list[Item], data[key], key) if data.get(key) else []
        for key in (*_TRANSLATORS, *_GATHERED)
    }
    _refuse_unread_settings(data, items, squares, size)
    if squares and all(
        "region" in each.model_fields_set and each.region is None for each in squares
    ):
        items["regionsumline"] = []  # With no regions, a line has no stretches to compare.
    data = data | {key: validated(bool, data[key], key) for key in _FLAGS if data.get(key)}
    rules: list[Any] = [rule for key, rule in SWITCHES.items() if data.get(key)]
    rules += _diagonals(data, size)
    for key, translate in _TRANSLATORS.items():
        for index, item in enumerate(items[key]):
            try:
                rules += translate(item, size)
            except InputError as error:
                raise error.under(key, index) from None
    return [*rules, *_single_cells(items, squares, size), *_negatives(data, items, size)]


def rules_of_item(key: str, item: dict[str, Any], size: int) -> list[Any]:
    return list(_TRANSLATORS[key](Item.model_validate(item), size))


def _refuse_unread_settings(
    data: dict[str, Any], items: dict[str, list[Item]], squares: list[Square], size: int
) -> None:
    unread: list[KeyPath] = []
    for key, listed in items.items():
        known = {*_SETTINGS.get(key, "lines").split(), *_LOOKS}
        for index, item in enumerate(listed):
            given = item.model_dump(by_alias=True, exclude_defaults=True)
            unread += [
                (key, index, name) for name in given if name not in known and given[name] != ""
            ]
    for cell, square in enumerate(squares):
        others = (square.model_extra or {}).items()
        keys = [name for name, value in others if value and name not in _PLAYERS_MARKS]
        unread += [("grid", *divmod(cell, size), name) for name in keys]
    # SudokuPad keeps a few rules among the metadata.
    about = validated(dict[str, Any], data.get("metadata") or {}, "metadata")
    flags = [name for name in (*_FLAGS, "norowcol") if about.get(name) and not data.get(name)]
    unread += [("metadata", name) for name in flags]
    if unread:
        raise InputError(f"Kenzan does not know the setting {brief(unread[0][-1])}", unread[0])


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
    # A setter's marks stay in the file when a given is typed over them.
    marked = [(name, s.allowed) for name, s in named if s.allowed and not (s.given and s.value)]
    yield from ({"require": f"{name} in {allowed}"} for name, allowed in marked)


def _negatives(data: dict[str, Any], items: dict[str, list[Item]], size: int) -> Rules:
    negative = validated(list[str], data.get("negative") or [], "negative")
    if strange := set(negative) - {"ratio", "xv", "difference", "foglight"}:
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
    total = _number(item)  # 0 stands for none.
    yield {"cage": {"cells": _names(item.cells)} | ({"sum": total} if total else {})}


def _little_killer(item: Item, size: int) -> Rules:
    if total := _number(item):
        yield {"little_killer": {"cells": _names(item.cells) or _ray(item, size), "sum": total}}


def _ray(item: Item, size: int) -> list[str]:
    if item.cell is None or str(item.direction) not in STEPS:
        raise InputError("needs its 'cells', or a 'cell' and a 'direction' such as DR")
    row, column = map(int, re.findall(r"\d+", item.cell))
    return _names(names(ray((row, column), STEPS[item.direction], size)))


def _renban(item: Item, size: int) -> Rules:
    """A line that closes or crosses itself lists a cell twice, yet that is one digit."""
    return ({"renban": list(dict.fromkeys(line))} for line in _lines(item))


def _entropic(item: Item, size: int) -> Rules:
    """Where the digits do not fall into thirds, the low and the high are still as many."""
    outer = (size + 1) // 3
    for line in _lines(item):
        groups = [f"({cell} > {outer}) + ({cell} > {size - outer})" for cell in line]
        pairs = [*pairwise(groups), *zip(groups, groups[2:], strict=False)]
        general = " and ".join(f"{a} != {b}" for a, b in pairs)
        yield {"require": general} if size % 3 else {"entropic": line}


def _difference(item: Item, size: int) -> Rules:
    (a, b), gap = _pair(item), _number(item, 1)
    yield {"white_dot": [a, b]} if gap == 1 else {"require": f"abs({a} - {b}) == {gap}"}


def _ratio(item: Item, size: int) -> Rules:
    (a, b), ratio = _pair(item), _number(item, 2)
    general = {"require": f"{a} == {ratio} * {b} or {b} == {ratio} * {a}"}
    yield {"black_dot": [a, b]} if ratio == 2 else general


def _xv(item: Item, size: int) -> Rules:
    if not (letter := (item.value or "").strip().lower()):
        return
    if letter not in ("x", "v"):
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
    "renban": _renban,
    "zipperline": _along_lines("zipper"),
    "betweenline": _along_lines("between"),
    "regionsumline": _along_lines("region_sum"),
    "entropicline": _entropic,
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
