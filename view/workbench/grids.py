"""Changes cells of a grid, in whichever way its file writes it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from ...models.declared.parameters import entries

Rows = Sequence[Sequence[Any]]


@dataclass(frozen=True)
class GridText:
    """How a kind writes a grid as text. A cell's value is None for a blank.

    `between` holds the signs that part cells, as in a pattern's brackets. `letter` is a value's
    shortest spelling, and `gap` parts the cells of a grid that has to be written afresh.
    """

    between: str = r"\s,/"
    blanks: Sequence[Any] = (".",)
    letter: Callable[[Any], str] = str
    gap: str = " "

    def changed(self, written: Any, rows: Rows, changes: Mapping[tuple[int, int], Any]) -> Any:
        """`written`, which reads as these rows, with new values at some (row, column)."""
        width, size = len(rows[0]), len(rows) * len(rows[0])
        cells = {row * width + column: value for (row, column), value in changes.items()}
        leaves = [leaf for _, leaf in entries(written)]
        if isinstance(written, list) and len(leaves) == size:
            blank = next((leaf for leaf in leaves if leaf in (None, *self.blanks)), None)
            for cell, value in cells.items():
                leaves[cell] = blank if value is None else value
            return _refilled(written, iter(leaves))
        for symbol in (f"[^{self.between}]+", f"[^{self.between}]"):
            if texts := self._respelt(leaves, re.compile(symbol), cells, size):
                return _refilled(written, iter(texts))
        return self.afresh(
            [[changes.get((r, c), v) for c, v in enumerate(row)] for r, row in enumerate(rows)]
        )

    def afresh(self, rows: Rows) -> str:
        words = [[self.blanks[0] if v is None else self.letter(v) for v in row] for row in rows]
        return "".join(f"{self.gap.join(row)}\n" for row in words)

    def _respelt(
        self, leaves: list[Any], symbol: re.Pattern[str], cells: Mapping[int, Any], size: int
    ) -> list[Any] | None:
        """The texts with new symbols for these cells, if each cell is one such symbol."""
        symbols = [each for leaf in leaves for each in symbol.findall(str(leaf))]
        if len(symbols) != size:
            return None
        blank = next((each for each in symbols if each in self.blanks), self.blanks[0])
        spell = str if any(each[1:] for each in symbols) else self.letter
        for cell, value in cells.items():
            symbols[cell] = blank if value is None else spell(value)
            if not symbol.fullmatch(symbols[cell]):
                return None
        cell_numbers = count()
        texts = [symbol.sub(lambda _: symbols[next(cell_numbers)], str(leaf)) for leaf in leaves]
        return [old if str(old) == new else new for old, new in zip(leaves, texts, strict=True)]


def _refilled(written: Any, leaves: Iterator[Any]) -> Any:
    if isinstance(written, list):
        return [_refilled(item, leaves) for item in written]
    return next(leaves)
