"""Parses the text in which the Interactive Sudoku Solver (ISS) keeps a puzzle.

Most of it is like `.Cage~7~R1C1~R1C2.Thermo~...`. A few puzzles are in older forms of one symbol a
cell, which are turned into the same items.
"""

from __future__ import annotations

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field

_COMPOSITES = ("Or", "And", "Replicate")
# In the short form of a killer, a cell points to a neighbour in its cage, or gives the cage's sum.
_POINTERS = {"<": -1, ">": 1, "^": -9, "v": 9, "`": -10, "'": -8, ",": 8, ".": 10}
_SUMS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"


@dataclass(frozen=True)
class Item:
    """One constraint or setting. Only `Or`, `And` and `Replicate` have children."""

    type: str
    args: list[str]
    children: list[Item] = field(default_factory=list)


def parse(text: str) -> list[Item]:
    text = "".join(text.split())
    if "~" in text or re.search(r"\.[A-Z][a-z]", text):
        return _items(text)
    if text.startswith("3x3:"):
        return _long_killer(text)
    if "<" in text:
        return _short_killer(text)
    if len(text) == 9**3:
        marks = [text[at : at + 9].replace(".", "") for at in range(0, len(text), 9)]
        return [Item("Given", ["_".join([_cell(i, 9), *each]) for i, each in enumerate(marks)])]
    if math.isqrt(len(text)) ** 2 == len(text):
        return _plain(text)
    half = len(text) // 2
    return [*_plain(text[:half]), Item("Jigsaw", [text[half:]]), Item("NoBoxes", [])]


def _items(text: str) -> list[Item]:
    levels: list[list[Item]] = [[]]
    for written in text.split(".")[1:]:
        name, *args = written.split("~")
        if name == "End":
            levels.pop()
        elif written:
            levels[-1].append(item := Item(name or "Given", args))
            if name in _COMPOSITES:
                levels.append(item.children)
    [top] = levels
    return top


def _plain(text: str) -> list[Item]:
    size = math.isqrt(len(text))
    symbols = "123456789" if size < 10 else "ABCDEFGHIJKLMNOP"
    givens = [
        f"{_cell(i, size)}_{symbols.index(s) + 1}" for i, s in enumerate(text) if s in symbols
    ]
    return [Item("Shape", [f"{size}x{size}"]), Item("Given", givens)]


def _short_killer(text: str) -> list[Item]:
    cages = defaultdict(list)
    for cell in range(len(text)):
        head = cell
        while text[head] in _POINTERS:
            head += _POINTERS[text[head]]
        cages[head].append(_cell(cell, 9))
    return [Item("Cage", [str(_SUMS.index(text[head])), *cells]) for head, cells in cages.items()]


def _long_killer(text: str) -> list[Item]:
    """Each cell has a number: 256 times its cage's sum, plus a number for the cage."""
    _, diagonals, _, *numbers, _ = text.split(":")
    cages = defaultdict(list)
    for cell, number in enumerate(map(int, numbers)):
        cages[number].append(_cell(cell, 9))
    lines = [Item("Diagonal", [way]) for way in ("1", "-1") if diagonals]
    return lines + [Item("Cage", [str(n // 256), *cells]) for n, cells in cages.items() if n > 255]


def _cell(index: int, size: int) -> str:
    row, column = divmod(index, size)
    return f"R{_SUMS[row + 1]}C{_SUMS[column + 1]}"
