"""Tells when two puzzles are one in disguise. It may take a rare unrelated pair for alike."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...models.sudoku import Sudoku

_REFINEMENTS = 4


def likenesses(puzzle: Sudoku) -> set[str]:
    """One key that survives relabelling and shuffling, and one that near neighbours share."""
    is_plain = not (puzzle.rules or puzzle.extensions) and puzzle.regions is None
    cells = [0 if d is None else d + (puzzle.blank is None) for row in puzzle.grid for d in row]
    shape = _under_shuffles(puzzle) if is_plain else min(_turned(cells, puzzle.size))
    setting = puzzle.size, puzzle.box, puzzle.regions, tuple(map(str, puzzle.rules))
    keys = [shape, *([puzzle.meta["solution"]] if "solution" in puzzle.meta else [])]
    return {hashlib.sha256(repr((setting, key)).encode()).hexdigest()[:24] for key in keys}


def _under_shuffles(puzzle: Sudoku) -> list[int]:
    """Colour each given by the colours of those that share its line, band, box or digit."""
    height, width = puzzle.box
    givens = []
    for cell, digit in enumerate(puzzle.cells):
        row, column = divmod(cell, puzzle.size)
        if digit:
            band, stack = row // height, column // width
            givens.append(tuple(enumerate((row, band, column, stack, (band, stack), digit))))
    colours = [0] * len(givens)
    for _ in range(_REFINEMENTS):
        groups = defaultdict(list)
        for given, colour in zip(givens, colours, strict=True):
            for group in given:
                groups[group].append(colour)
        shade = {group: hash(tuple(sorted(found))) for group, found in groups.items()}
        # Transposing swaps rows with columns, so the two go in either order.
        colours = [
            hash((*sorted([(row, band), (column, stack)]), box, digit))
            for row, band, column, stack, box, digit in (map(shade.__getitem__, g) for g in givens)
        ]
    return sorted(colours)


def _turned(cells: Sequence[int], size: int) -> Iterator[list[int]]:
    """The eight turns and reflections, with digits renamed in order of appearance."""
    rows = [tuple(cells[at : at + size]) for at in range(0, len(cells), size)]
    for _ in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        for view in (rows, rows[::-1]):
            names = {0: 0}
            yield [names.setdefault(digit, len(names)) for row in view for digit in row]
