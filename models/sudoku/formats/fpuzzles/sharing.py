"""Writes a sudoku as a link, and proves by reading it back that it is the same puzzle."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Hashable
from typing import Any
from urllib.parse import quote

from ....errors import InputError, InputWarning, Place, brief
from ....files.format import Shared
from ....problem import Solution
from ....rules import Rule
from ... import Sudoku
from ...rules.checks import checks
from . import looks
from .carrying import Carrier, usual_boxes
from .links import unpacked
from .lzstring import compress
from .reading import from_fpuzzles
from .schema import OwnKeys
from .shapes import name_of, spots

_LARGEST = 16


def share(site: str, puzzle: Sudoku, solution: Solution | None) -> Shared:
    if puzzle.digits:
        raise InputError("the format has no digits but 1 to the size")
    if puzzle.size > _LARGEST:
        raise InputError(f"the format has no grids above {_LARGEST}x{_LARGEST}")
    carrier = Carrier(puzzle)
    data = _data(puzzle, carrier)
    if solution:
        data["solution"] = [digit for row in solution["grid"] for digit in row]
    packed = compress(json.dumps(data, separators=(",", ":"), ensure_ascii=False))
    # In a path, servers merge the slashes. SudokuSolver takes the query as it stands.
    url = {
        "fpuzzles": f"https://www.f-puzzles.com/?load={packed}",
        "sudokupad": f"https://sudokupad.app/fpuzzles{quote(packed, safe='')}",
    }[site]
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        if _meaning(from_fpuzzles(unpacked(url), Place("link"))) != _meaning(puzzle):
            raise InputError("the link would read back as another puzzle; yaml holds any puzzle")
    unchecked = [str(rule) if rule.name == "require" else rule.name for rule in carrier.left]
    return Shared(url, tuple(map(brief, dict.fromkeys([*unchecked, *puzzle.variables]))))


def _data(puzzle: Sudoku, carrier: Carrier) -> dict[str, Any]:
    data = {"size": puzzle.size, "grid": _grid(puzzle, carrier.candidates), **carrier.constraints}
    if puzzle.name and not re.fullmatch(r".+:\d+", puzzle.name):  # A file's path is private.
        data["title"] = puzzle.name
    if author := puzzle.meta.get("author"):
        data["author"] = str(author)
    own = looks.OwnRules(puzzle, carrier.left)
    for key, drawing in [*looks.add_on_drawings(carrier.constraints), *own.drawings]:
        data.setdefault(key, []).append(drawing)
    words = [*looks.key_to(data, puzzle), *looks.spelt_out(puzzle, carrier.left)]
    if own.words:
        words += [looks.UNCHECKED, *own.words]
        data["kenzan"] = _own_keys(puzzle, carrier.left)
    setters = [str(puzzle.meta["ruleset"]), ""] if puzzle.meta.get("ruleset") else []
    return data | {"ruleset": "\n".join([*setters, *words])}


def _own_keys(puzzle: Sudoku, left: list[Rule]) -> dict[str, Any]:
    """What no constraint carries, as a puzzle file has it. The sites pass over this key."""
    written = puzzle.to_data() | {"version": 1, "rules": [rule.to_data() for rule in left]}
    return {key: written[key] for key in OwnKeys.model_fields if written.get(key)}


def _grid(puzzle: Sudoku, candidates: dict[str, list[int]]) -> list[list[dict[str, Any]]]:
    size = puzzle.size
    squares = [{"value": given, "given": True} if given else {} for given in puzzle.cells]
    for square, spot in zip(squares, spots(range(size * size), size), strict=True):
        if name_of(spot) in candidates:
            square["givenPencilMarks"] = candidates[name_of(spot)]
    if (regions := puzzle.houses[2 * size :]) != usual_boxes(size) or puzzle.regions:
        letters = sorted(set(puzzle.regions or ""))
        for number, region in enumerate(regions):
            for cell in region:
                own = letters.index(puzzle.regions[cell]) if puzzle.regions else number
                squares[cell]["region"] = None if puzzle.box[0] == 1 and not letters else own
    return [squares[top : top + size] for top in range(0, size * size, size)]


def _meaning(puzzle: Sudoku) -> tuple[object, ...]:
    """All that decides the solutions, however the built-in rules are grouped and named."""
    asked: set[Hashable] = set()
    for check in checks(puzzle):
        if check.differ:
            asked.add(tuple(sorted(check.cells)))
        constants = dict(check.constants, in_box=None)  # Boxes may come back as lettered regions.
        if check.condition and constants.get("has_total", True):
            asked.add((check.cells, check.condition, *constants.items()))
    own = {json.dumps(rule.to_data()) for rule in puzzle.declared.rules}
    return puzzle.cells, puzzle.houses, puzzle.extents, asked, own
