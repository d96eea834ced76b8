"""A sliding puzzle on the workbench: slide and swap tiles, on the board or in its goal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...models.errors import InputError
from ...models.sliding import Sliding
from ...models.sliding.boards import BLANK, written
from ...models.sliding.verify import exits_of
from ..palette import ANSWER
from ..shapes import Box, Lines, Point, Shape, Style, chevron
from ..workbench.board import Board, Click, Data, Tool
from ..workbench.grids import GridText
from ..workbench.rules import rule_tools
from .picture import TILE, cell_centres, sketch

STARTERS = {
    "Sliding puzzle": "kind: sliding\nboard:\n  - [1, 2, 3]\n  - [4, 5, 6]\n  - [7, 0, 8]\n"
}

_EXAMPLE = ("rests(tile)", "tile not in tiles", 'moves[0] == "U"')
_GRID = GridText(blanks=("0", "_", "-", "x", "X", ".", "*", 0))
_WAYS = {"U": -1j, "D": 1j, "L": -1, "R": 1}


def board(puzzle: Sliding) -> Board:
    return _SlidingBoard(puzzle)


class _SlidingBoard(Board):
    def __init__(self, puzzle: Sliding) -> None:
        self._puzzle = puzzle
        self._places: dict[str, tuple[str, int]] = {}
        self._centres: dict[str, Point] = {}
        for key, centres in zip(("board", "goal"), cell_centres(puzzle), strict=True):
            for cell, centre in enumerate(centres):
                row, column = divmod(cell, puzzle.width)
                name = f"{key} r{row + 1}c{column + 1}"
                self._places[name], self._centres[name] = (key, cell), centre
        tools = [
            Tool("Slide", self._slide, "brush", "Click a tile in line with the blank."),
            Tool("Swap", self._swap, "brush", "Drag a tile onto another."),
            Tool("Fix", self._fix, "brush", "Click a tile so that it never moves, or moves again."),
        ]
        super().__init__(
            sketch(puzzle, None).board,
            spots={name: Box(at, TILE, TILE, Style(), 4) for name, at in self._centres.items()},
            tools=[*tools, *rule_tools(puzzle, example=_EXAMPLE)],
            key="An arrow is a first step of the blank in some shortest plan.",
        )

    def marks(self, candidates: Data, undecided: Data | None) -> list[Shape]:
        blank = list(self._centres.values())[self._puzzle.start.index(BLANK)]
        ways = [_WAYS[letter] for first in candidates["moves"][:1] for letter in first]
        tips = [(blank + 0.38 * TILE * way, way) for way in ways]
        strokes = [line for tip, way in tips for line in ([blank, tip], chevron(tip, way, 6))]
        return [Lines(strokes, Style(ANSWER, 2.5))]

    def spots_in(self, label: str) -> list[str]:
        return []

    def _chosen(self, name: str) -> tuple[str, int, list[int]]:
        """The board that a spot is on, its cell, and that board's tiles."""
        key, cell = self._places[name]
        return key, cell, list(self._puzzle.start if key == "board" else self._puzzle.target)

    def _slide(self, click: Click) -> None:
        key, cell, tiles = self._chosen(click.selection("a tile")[-1])
        for exits in exits_of(self._puzzle).values() if BLANK in tiles else ():
            moved, blank = list(tiles), tiles.index(BLANK)
            for _ in range(max(self._puzzle.height, self._puzzle.width) - 1):
                if (step := exits[blank]) is None:
                    break
                moved[blank], moved[step], blank = moved[step], BLANK, step
                if blank == cell:
                    return self._lay(click, key, tiles, moved)
        raise InputError("that tile cannot slide; use Swap")

    def _swap(self, click: Click) -> None:
        spots = click.selection("two tiles")
        (key, one, tiles), (other_key, other, _) = map(self._chosen, (spots[0], spots[-1]))
        if key != other_key or one == other:
            raise InputError("a swap takes two tiles of one board")
        swapped = list(tiles)
        swapped[one], swapped[other] = tiles[other], tiles[one]
        self._lay(click, key, tiles, swapped)

    def _fix(self, click: Click) -> None:
        _, cell, tiles = self._chosen(click.selection("a tile")[-1])
        fixed = sorted(self._puzzle.settings.fixed ^ {tiles[cell]})
        rules: list[Any] = list(click.data.get("rules") or [])
        old = [i for i, rule in enumerate(rules) if isinstance(rule, dict) and "fixed" in rule]
        rules = [rule for i, rule in enumerate(rules) if i not in old]
        if fixed:
            rules.insert(old[0] if old else len(rules), {"fixed": fixed})
        click.set("rules", rules)

    def _lay(self, click: Click, key: str, old: Sequence[int], new: Sequence[int]) -> None:
        width, as_written = self._puzzle.width, click.data.get(key)
        # A goal may be a name, and leave open what only one tile can fill.
        rows = [list(map(written, new[at : at + width])) for at in range(0, len(new), width)]
        changes = {
            divmod(cell, width): None if tile == BLANK else written(tile)
            for cell, tile in enumerate(new)
            if tile != old[cell]
        }
        is_named = key == "goal" and isinstance(self._puzzle.goal, str)
        click.set(key, _GRID.afresh(rows) if is_named else _GRID.changed(as_written, rows, changes))
