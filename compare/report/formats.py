"""A table, the digits that its numbers deserve, and its forms in CSV, Markdown and LaTeX."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from ..spreadsheets import csv_line
from .measures import Unit
from .statistics import Ratio

# The decimal places that are measured at all.
_PLACES: dict[Unit, int] = {"s": 6, "MiB": 1, "%": 2}
# An interval whose ends are further apart than this factor leaves a third digit meaningless.
_WIDE_INTERVAL = 1.2


@dataclass(frozen=True)
class Rounded:
    """A number as CSV holds it, and as it is shown."""

    value: float
    text: str


Cell = str | int | float | Rounded | Ratio | None


@dataclass(frozen=True)
class ReportTable:
    """Holds one table of a report, with names in its first column."""

    name: str
    caption: str
    header: list[str]
    rows: Iterable[list[Cell]]

    def texts(self) -> Iterator[list[str]]:
        return ([shown(cell) for cell in row] for row in self.rows)


def amount(value: float, unit: Unit) -> Rounded | None:
    """A count in full, and anything else in three digits or the fewer that were measured."""
    if not math.isfinite(value):
        return None
    if places := _PLACES.get(unit):
        return Rounded(round(value, places), shown(value, places=places))
    if value.is_integer():
        return Rounded(int(value), shown(int(value)))
    return Rounded(
        float(f"{value:.12g}"), f"{value:,.0f}" if abs(value) >= 1e4 else f"{value:,.5g}"
    )


def percent(share: float) -> Rounded | None:
    return amount(100 * float(share), "%")


def shown(cell: Cell, digits: int = 3, places: int = 15) -> str:
    """A float gets that many significant digits, but no more decimal places than `places`."""
    match cell:
        case None:
            return "-"
        case Rounded(_, text):
            return text
        case Ratio(value, float(low), float(high)):
            digits = 2 if high > _WIDE_INTERVAL * low else 3
            return f"{shown(value, digits)} [{shown(low, digits)}, {shown(high, digits)}]"
        case Ratio(value):
            return shown(value, 2)
        case int() | 0.0:
            return f"{int(cell):,}"
        case float():
            places = min(digits - 1 - int(f"{cell:.{digits - 1}e}".partition("e")[2]), places)
            return f"{round(cell, places):,.{max(places, 0)}f}"
    return cell


def to_csv(table: ReportTable) -> str:
    """With each interval in two columns of its own."""
    has_interval = [title.startswith("Ratio") and table.name == "ratios" for title in table.header]

    def spread(cell: Cell, is_wide: bool) -> list[Any]:
        if isinstance(cell, Ratio):
            return [each and float(f"{each:.4g}") for each in (cell.value, cell.low, cell.high)]
        return [cell.value if isinstance(cell, Rounded) else cell] * (3 if is_wide else 1)

    header = [
        title + end
        for title, is_wide in zip(table.header, has_interval, strict=True)
        for end in ("", ", low", ", high")[: 3 if is_wide else 1]
    ]
    rows = (chain.from_iterable(map(spread, row, has_interval)) for row in table.rows)
    return "".join(map(csv_line, chain([header], rows)))


def to_markdown(table: ReportTable) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    def escaped(cells: Iterable[str]) -> str:
        return line(c if _FIGURES.fullmatch(c) else _markdown(c) for c in cells)

    head = escaped(table.header) + line(["---", *["---:"] * (len(table.header) - 1)])
    return f"{_markdown(table.caption)}\n\n{head}{''.join(map(escaped, table.texts()))}"


def to_latex(table: ReportTable) -> str:
    """A table for the package booktabs."""

    def line(cells: Iterable[str]) -> str:
        # The braces keep a name that starts with [ or * from being read as part of the last \\.
        first, *rest = map(_latex, cells)
        return "    " + " & ".join([f"{{{first}}}", *rest]) + r" \\"

    lines = [
        r"\begin{table}",
        r"  \centering\footnotesize\setlength{\tabcolsep}{3pt}",
        rf"  \caption{{{_latex(table.caption)}}}",
        rf"  \begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}",
        r"    \toprule",
        line(table.header),
        r"    \midrule",
        *map(line, table.texts()),
        r"    \bottomrule",
        r"  \end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


FORMATS = {"csv": to_csv, "md": to_markdown, "tex": to_latex}

_FIGURES = re.compile(r"[-\d.,†]+( \[[\d., ]+\])?")
_MARKDOWN = {"<": "&lt;", ">": "&gt;", "&": "&amp;"} | {c: f"\\{c}" for c in "\\`*_[]|~$"}
_LATEX = {c: f"\\{c}" for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "†": r"\dag{}",
}


def _markdown(text: str) -> str:
    return text.translate(str.maketrans(_MARKDOWN))


def _latex(text: str) -> str:
    return text.translate(str.maketrans(_LATEX))
