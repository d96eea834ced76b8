"""Puts a whole ISS puzzle together as the keys of a Kenzan file."""

from __future__ import annotations

import re
import string
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from kenzan.models import Sudoku
from kenzan.models.files.documents import read_document

from .board import GRID, Board, Cell
from .statements import Outside, Reader, Use
from .text import parse

Data = dict[str, Any]


def restate(text: str) -> Data:
    items = parse(text)
    board = Board(items)
    layout, houses = _layout(board)
    reader = Reader(board, items, has_regions=board.is_sudoku and layout != {"box": "none"})
    uses = [Use("distinct", {"cells": house}) for house in houses] + reader.uses(items)
    options = _options(board, uses)
    spans = {name: _span(options, name) for name in board.groups}
    variables = {name: _ends(spans[name]) | {"shape": g.shape} for name, g in board.groups.items()}
    keys: Data = {"kind": "model"}
    if board.is_sudoku:
        if len(spans[GRID]) < board.width:
            spans[GRID] = board.values
        givens = {c: min(options.pop(c)) for c in board.cells(GRID) if len(options[c]) == 1}
        grid = [[givens.get(cell) for cell in row] for row in board.rows]
        keys = {"kind": "sudoku", "grid": grid, "digits": _ends(spans[GRID])} | layout
        del variables[GRID]
    uses = [*_candidates(options, spans), *(use for use in uses if use.rule != "among")]
    writer = _Writer(board, spans[GRID])
    rules = list(map(writer.rule, uses))
    define = _definitions_for(str(rules), board)
    data = reader.data | ({"values": list(board.values)} if "values" in str(define) else {})
    rest = {"variables": variables, "data": data, "define": define, "rules": rules}
    return keys | {key: value for key, value in rest.items() if value}


def _layout(board: Board) -> tuple[Data, list[list[Cell]]]:
    """A sudoku's `box` or `regions`, and the houses that are left for rules to state."""
    size, boxes, pieces = board.width, board.boxes, board.pieces
    if not board.is_sudoku:
        return {}, (board.rows + board.columns if board.has_lines else []) + boxes + pieces
    if board.box and len(boxes) == size:
        return {"box": list(board.box)}, pieces
    if not boxes and list(map(len, pieces)) == [size] * size:
        letter = {cell: string.ascii_uppercase[i] for i, each in enumerate(pieces) for cell in each}
        return {"regions": "".join(letter[cell] for cell in board.cells(GRID))}, []
    return {"box": "none"}, boxes + pieces


def _options(board: Board, uses: list[Use]) -> dict[Cell, set[int]]:
    """The values that the givens and pencil marks leave to each cell and variable."""
    options = {cell: set(board.values) for name in board.groups for cell in board.cells(name)}
    for use in uses:
        if use.rule == "among":
            options[use.args["cells"][0]] &= set(use.args["options"])
    return options


def _span(options: dict[Cell, set[int]], group: str) -> range:
    values = {value for cell, each in options.items() if cell.group == group for value in each}
    return range(min(values), max(values) + 1)


def _ends(span: range) -> Data:
    return {"min": span[0], "max": span[-1]}


def _candidates(options: dict[Cell, set[int]], spans: dict[str, range]) -> Iterator[Use]:
    alike = defaultdict(list)
    for cell, values in options.items():
        if values != set(spans[cell.group]):
            alike[tuple(sorted(values))].append(cell)
    return (Use("among", {"cells": cells, "options": list(k)}) for k, cells in alike.items())


class _Writer:
    """Lists a rule by its name where a file can, and otherwise calls it in an expression."""

    def __init__(self, board: Board, digits: range) -> None:
        self._board, self._digits = board, digits
        self._built_in = Sudoku.built_in_rules() if board.is_sudoku else {}

    def rule(self, use: Use) -> Any:
        use = self._idiomatic(use)
        if not use.args:
            return use.rule
        if use.rule == "or" or not self._can_list(use):
            return {"require": self._call(use)}
        args = {key: self._value(value) for key, value in use.args.items()}
        if use.rule in self._built_in:
            args = {"sum" if key == "total" else key: value for key, value in args.items()}
            if line := use.args.get("line"):
                args |= {"line": line.name} | ({"from_end": True} if line.from_end else {})
        return {use.rule: args if len(args) > 1 else next(iter(args.values()))}

    def _idiomatic(self, use: Use) -> Use:
        is_whisper = use.rule == "far_apart" and use.args["gap"] == (len(self._digits) + 1) // 2
        if is_whisper and self._built_in:
            return Use("whisper", {"cells": use.args["cells"]})
        return use

    def _can_list(self, use: Use) -> bool:
        if use.rule not in self._built_in:
            return use.rule != "distinct"
        if "line" in use.args:
            return isinstance(use.args["line"], Outside)
        return all(cell.group == GRID for cell in use.args["cells"])

    def _call(self, use: Use) -> str:
        if use.rule == "or":
            branches = (" and ".join(map(self._call, each)) for each in use.args["branches"])
            return f"({' or '.join(branches)})"
        use = self._idiomatic(use)
        args = (str(self._value(value)).replace("'", "") for value in use.args.values())
        return f"{use.rule}({', '.join(args)})"

    def _value(self, value: Any) -> Any:
        if isinstance(value, Cell):
            return self._board.name(value)
        if isinstance(value, Outside):
            return self._value(value.cells)
        return list(map(self._value, value)) if isinstance(value, list) else value


def _definitions_for(text: str, board: Board) -> dict[str, str]:
    """The definitions that the text uses, and those that they use."""
    offered = _library()["define"] | ({} if board.is_sudoku else _library()["without_sudoku"])
    words, found = set(re.findall(r"\w+", text)), {}
    while new := [h for h in offered if h.partition("(")[0] in words and h not in found]:
        for head in new:
            found[head] = " ".join(offered[head].split())
            words.update(re.findall(r"\w+", offered[head]))
    return found


@cache
def _library() -> dict[str, dict[str, str]]:
    return read_document(Path(__file__).with_name("rules.yaml")).data
