"""Draws clues, such as killer cages, that a given full grid keeps."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from ...models.errors import InputError
from ...models.rules import Rule
from ...models.sudoku import Sudoku
from ...models.sudoku.grids import as_rows, cell_name
from ...models.sudoku.rules.library import library

Maker = Callable[[Random, int], Sudoku]

_TRIES_FOR_A_CLUE = 60
_WITH_NO_VALUE = ("nothing", "pairs with no dot", "pairs with no X or V")


def is_to_be_drawn(rule: Rule) -> bool:
    """Whether this is the bare name of a rule that takes cells or numbers."""
    entry = library().get(rule.name) if rule.value is None and rule.function is None else None
    return entry is not None and entry.takes not in _WITH_NO_VALUE


def draw_clues(full: Sudoku, names: Sequence[str], number: int, rng: Random) -> list[Rule]:
    """Up to this many clues of each name, each on cells of its own."""
    clues, solution = [], {"grid": [list(row) for row in full.grid]}
    for name in names:
        free = set(range(len(full.cells)))
        for _ in range(number):
            for cells, value in islice(_proposals(full, name, free, rng), _TRIES_FOR_A_CLUE):
                with suppress(InputError):
                    if not full.replace(rules=[clue := Rule(name, value)]).violation(solution):
                        free -= set(cells)
                        clues += [clue] * (clue not in clues)
                        break
    return clues


def clued_makers(
    full_grid: Callable[[Random, int], Sudoku], names: Sequence[str]
) -> dict[str, Maker]:
    def clued(rng: Random, turn: int, most: int) -> tuple[Sudoku, list[Rule]]:
        full = full_grid(rng, turn)
        return full, draw_clues(full, names, rng.randint(1, min(2 + turn, most)), rng)

    def few_blanks(rng: Random, turn: int) -> Sudoku:
        full, clues = clued(rng, turn, 3)
        return _dug(full, clues, rng.randint(0, full.size), rng)

    def many_clues(rng: Random, turn: int) -> Sudoku:
        full = full_grid(rng, turn)
        clues = draw_clues(full, names, min(6 + 4 * turn, len(full.cells) // 2), rng)
        return _dug(full, clues, min(10 + 4 * turn, len(full.cells) // 2), rng)

    def deciding(rng: Random, turn: int) -> Sudoku:
        """With some digits missing altogether, only the clues tell which is which."""
        full, clues = clued(rng, turn + 4, 8)
        missing = rng.sample(range(1, full.size + 1), 2 + turn % 2)
        grid = as_rows([0 if digit in missing else digit for digit in full.cells])
        return full.replace(grid=grid).with_rules(*clues)

    def foreign(rng: Random, turn: int) -> Sudoku:
        """A clue from another grid, which this one most likely breaks."""
        other, clues = clued(rng, turn, 1)
        return _dug(full_grid(rng, turn), clues, rng.randint(1, 2 * other.size), rng)

    def repeating(rng: Random, turn: int) -> Sudoku:
        """A clue that is drawn as if for the grid, but is not checked against it."""
        full = full_grid(rng, turn)
        proposals = _proposals(full, rng.choice(names), set(range(len(full.cells))), rng, True)
        return _dug(full, [Rule(names[0], next(proposals)[1])], full.size, rng)

    makers = {
        "a few clues and blanks": few_blanks,
        "many clues": many_clues,
        "clues that decide between digits": deciding,
        "a clue from another grid": foreign,
    }
    return makers | ({"a clue that may not hold": repeating} if len(names) == 1 else {})


def _dug(full: Sudoku, clues: list[Rule], holes: int, rng: Random) -> Sudoku:
    """Blanks fall on the clues' cells more often than on others."""
    text, cells = " ".join(map(str, clues)), range(len(full.cells))
    ranked = sorted(cells, key=lambda c: rng.random() - 0.5 * (cell_name(c, full.size) in text))
    blank = set(ranked[:holes])
    grid = as_rows([0 if cell in blank else digit for cell, digit in enumerate(full.cells)])
    return full.replace(grid=grid).with_rules(*clues)


def _proposals(
    full: Sudoku, name: str, free: set[int], rng: Random, is_long: bool = False
) -> Iterator[tuple[list[int], Any]]:
    """Values of the rule's shape, with their cells. Sums and digits are the grid's own."""
    takes, size = library()[name].takes, full.size
    while free:
        length = 2 if takes == "two cells" else 5 if is_long else rng.randint(2, 4)
        cells = _walk(size, free, length, rng)
        named = [cell_name(cell, size) for cell in cells]
        if takes == "outside clue":
            line = f"{rng.choice('rc')}{rng.randint(1, size)}"
            most = rng.choice([size, size * (size + 1) // 2])
            yield [], {"line": line, "clue": rng.randint(0, most)}
        elif takes == "cells and digits":
            yield cells, {"cells": named, "digits": [full.cells[cell] for cell in cells[:2]]}
        elif takes == "cells and copy":
            twin = rng.choice([c for c, d in enumerate(full.cells) if d == full.cells[cells[0]]])
            yield cells[:1], {"cells": named[:1], "copy": [cell_name(twin, size)]}
        elif takes.endswith("sum"):
            yield cells, {"cells": named, "sum": sum(full.cells[cell] for cell in cells)}
        else:
            yield cells, named


def _walk(size: int, free: set[int], length: int, rng: Random) -> list[int]:
    """Up to this many free cells, each side by side with the last."""
    cells = [rng.choice(sorted(free))]
    while len(cells) < length:
        row, column = divmod(cells[-1], size)
        around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        inside = [r * size + c for r, c in around if 0 <= r < size and 0 <= c < size]
        if not (onward := [cell for cell in inside if cell in free and cell not in cells]):
            break
        cells.append(rng.choice(onward))
    return cells
