"""Reads f-puzzles files and links."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from typing import Any

from ....errors import InputError, InputWarning, Place, validated
from ....files.sources import Fit, Source
from ....puzzle import Puzzle
from ... import Sudoku, grids
from . import looks
from .constraints import rules_of
from .links import carries_a_puzzle, is_link, unpacked
from .schema import OwnKeys, Square

_DRAWINGS = ("cage", "line", "text", "circle", "rectangle")
# The names that drawings give for their constraints, where those are not the constraints' keys.
_DRAWN_FOR = {"germanwhispers": "whispers", "dutchwhispers": "whispers", "entropic": "entropicline"}
# SudokuPad keeps its fog, and remarks such as "title: Dots", in cages.
_NO_CLUE = re.compile(r"FOW$|FOGLIGHT$|(?!rules)[a-z]+: ")


def is_fpuzzles(data: Any) -> bool:
    """Whether parsed JSON is a puzzle, or a record with one under `puzzle` or `fpuzzles_lz`."""
    if not isinstance(data, dict) or "kind" in data:
        return False
    match data:
        case {"grid": [[dict(), *_], *_]} | {"fpuzzles_lz": str()}:
            return True
    return is_fpuzzles(data.get("puzzle"))


def recognise(source: Source) -> Fit:
    if any(map(carries_a_puzzle, source.sample[:3])):
        return Fit.MARKED
    return Fit.ODD if source.sample and all(map(is_link, source.sample[:3])) else Fit.NONE


def read_links(source: Source) -> Iterator[Puzzle | InputError]:
    for number, line in source.lines():
        if line.strip() and not line.lstrip().startswith("#"):
            yield read_link(line, source.place(number))


def read_link(link: str, place: Place) -> Puzzle | InputError:
    try:
        return from_fpuzzles(unpacked(link), place)
    except InputError as error:
        return InputError(error.cause, error.path, place=place)


def from_fpuzzles(data: Any, place: Place) -> Sudoku:
    if "grid" not in data and "puzzle" in data:
        try:
            return from_fpuzzles(data["puzzle"], place)
        except InputError as error:
            raise error.under("puzzle") from None
    if "grid" not in data:
        return from_fpuzzles(unpacked(data["fpuzzles_lz"]), place)

    rows: list[list[Square]] = validated(list[list[Square]], data["grid"], "grid")
    grid = grids.read_grid([[(s.value or 0) if s.given else 0 for s in row] for row in rows])
    if data.get("size", len(grid)) != len(grid):
        raise InputError(f"the grid is {len(grid)}x{len(grid)}", ("size",))
    squares = [square for row in rows for square in row]
    keys = {"name": data.get("title") or str(place), "grid": grid, "meta": _meta(data)}
    keys |= {"regions": _regions(squares, len(grid)), "rules": rules_of(data, squares, len(grid))}
    own = _own_keys(data)
    try:
        puzzle = Sudoku.from_data(own | keys | {"rules": keys["rules"] + own.get("rules", [])})
    except InputError as error:  # its path would point into a file that the user never saw
        about = [key for key in error.path if isinstance(key, str)][:2]
        raise InputError(": ".join([*about[-1:], error.cause])) from None
    if (setters := _setters_words(data, puzzle, len(own.get("rules", ())))) is not None:
        data = data | {"ruleset": setters}
        puzzle = puzzle.replace(meta=_meta(data))
    _warn_of_what_is_not_enforced(data, place)
    return puzzle


def _meta(data: dict[str, Any]) -> dict[str, Any]:
    return {key: data[key] for key in ("author", "ruleset") if data.get(key)}


def _own_keys(data: dict[str, Any]) -> dict[str, Any]:
    """A site that saves one of Kenzan's links again keeps its words, and drops this key."""
    has_words = looks.UNCHECKED in str(data.get("ruleset"))
    if has_words != bool(data.get("kenzan")):
        fault = "are only in words" if has_words else "have been taken out of the words"
        cause = (
            f"some rules {fault} here, so Kenzan would answer another puzzle; use the link as "
            "Kenzan wrote it, or the puzzle's file"
        )
        raise InputError(cause, ("ruleset",))
    if not has_words:
        return {}
    return validated(OwnKeys, data["kenzan"], "kenzan").model_dump(exclude_defaults=True)


def _setters_words(data: dict[str, Any], puzzle: Sudoku, own_rules: int) -> str | None:
    """If Kenzan wrote the rules' text, what is left without its words for the rules just read."""
    lines = str(data.get("ruleset")).split("\n")
    if looks.opening(puzzle) not in lines:
        return None
    left = puzzle.rules[len(puzzle.rules) - own_rules :]
    ours = {looks.UNCHECKED, *looks.key_to(data, puzzle), *looks.spelt_out(puzzle, left)}
    ours.update(looks.OwnRules(puzzle, left).words)
    return "\n".join(line for line in lines if line not in ours).removesuffix("\n")


def _regions(squares: list[Square], size: int) -> str | None:
    boxes = grids.boxes(*grids.default_box(size))
    usual = {cell: number for number, box in enumerate(boxes) for cell in box}
    numbers = [
        square.region if "region" in square.model_fields_set else usual[cell]
        for cell, square in enumerate(squares)
    ]
    if numbers == [usual[cell] for cell in range(len(squares))]:
        return None
    if all(number is None for number in numbers):  # a Latin square: the rows stand in for boxes
        numbers = [cell // size for cell in range(len(squares))]
    if not all(number is not None and 0 <= number < size for number in numbers):
        raise InputError(f"each cell must be in one of the regions 0 to {size - 1}", ("grid",))
    return "".join(chr(ord("A") + (number or 0)) for number in numbers)


def _warn_of_what_is_not_enforced(data: dict[str, Any], place: Place) -> None:
    def is_hand_drawn(item: Any) -> bool:
        """Or drawn for a constraint that the file does not list."""
        if not isinstance(item, dict) or _NO_CLUE.match(str(item.get("value"))):
            return False
        key = str(item.get("fromConstraint")).replace(" ", "").lower()
        return not data.get(_DRAWN_FOR.get(key, key))

    drawn = [
        k for k in _DRAWINGS if isinstance(data.get(k), list) and any(map(is_hand_drawn, data[k]))
    ]
    loose = ["the free-text rules"] * bool(
        data.get("ruleset") or (data.get("metadata") or {}).get("rules")
    )
    loose += [f"the decoration ({', '.join(drawn)})"] * bool(drawn)
    if loose:
        message = f"{place}: Kenzan enforces the listed constraints, not {' or '.join(loose)}"
        warnings.warn(message, InputWarning, stacklevel=2)
