"""A section's tables, and their forms in CSV, Markdown and LaTeX."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...models.words import counted
from . import statistics
from .sections import Section
from .statistics import Ratio, Times
from .verdicts import RunOutcome

VIRTUAL_BEST = "virtual best"
UNSOLVED: dict[RunOutcome, str] = {
    "timeout": "Time-outs",
    "wrong": "Wrong",
    "disputed": "Disputed",
    "error": "Errors",
    "memory": "Out of memory",
    "gave_up": "Gave up",
    "unsupported": "Unsupported",
}
_ALWAYS_SHOWN = ("timeout", "wrong")

Cell = str | int | float | Ratio | None


@dataclass(frozen=True)
class ReportTable:
    """Holds one table of a report, with the solvers' names in its first column."""

    name: str
    caption: str
    header: list[str]
    rows: list[list[Cell]]

    def texts(self) -> list[list[str]]:
        return [[shown(cell) for cell in row] for row in self.rows]


def tables(section: Section) -> list[ReportTable]:
    if not section.solvers or not section.size:
        return []
    return [_scores(section), _ratios(section)] if len(section.solvers) > 1 else [_scores(section)]


def _scores(section: Section) -> ReportTable:
    tallies = {solver: section.tally(solver) for solver in section.solvers}
    kinds: list[RunOutcome] = [
        k for k in UNSOLVED if k in _ALWAYS_SHOWN or any(t[k] for t in tallies.values())
    ]

    def line(name: str, times: Times, unsolved: Sequence[Cell], peak: Cell) -> list[Cell]:
        median = float(statistics.quartiles(times)[1])
        scores = [statistics.par2(times, section.timeout), median if median < np.inf else None]
        return [name, int(np.isfinite(times).sum()), *unsolved, *scores, peak]

    rows = []
    for solver, times in section.times.items():
        peak = round(section.peak_bytes[solver] / 2**20)
        rows.append(line(solver, times, [tallies[solver][kind] for kind in kinds], peak or None))
    if len(rows) > 1:
        rows.append(line(VIRTUAL_BEST, section.best, [None] * len(kinds), None))
    header = ["Solver", "Solved", *map(UNSOLVED.__getitem__, kinds), "PAR2 (s)", "Median (s)"]
    caption = (
        f"How each solver did on {counted(section.size, 'puzzle')}. PAR2 is the mean "
        f"{section.measure}, with {2 * section.timeout:g} s for each unsolved puzzle."
    )
    return ReportTable("scores", caption, [*header, "Peak (MiB)"], rows)


def _ratios(section: Section) -> ReportTable:
    (baseline, base), *others = section.times.items()
    rows: list[list[Cell]] = []
    for solver, times in [*others, (VIRTUAL_BEST, section.best)]:
        both = statistics.ratio_where_both_solved(times, base)
        every = statistics.ratio_at_the_limit(times, base, section.timeout)
        counts = [int((times < base).sum()), int((times > base).sum()), both.puzzles if both else 0]
        rows.append([solver, *counts, both, every])
    caption = (
        f"The {section.measure} relative to {baseline}: geometric means with 95% bootstrap "
        "intervals. Below 1 is faster. The ratio on all puzzles counts an unsolved one at the "
        "time limit."
    )
    header = ["Solver", "Wins", "Losses", "Both solved", "Ratio where both solved", "Ratio on all"]
    return ReportTable("ratios", caption, header, rows)


def shown(cell: Cell) -> str:
    match cell:
        case None:
            return "-"
        case Ratio(value, low, high) if low is not None:
            return f"{shown(value)} [{shown(low)}, {shown(high)}]"
        case Ratio(value):
            return shown(value)
        case float() if cell < 99.95:
            return f"{cell:.{2 - int(f'{cell:.2e}'.partition('e')[2])}f}"
        case int() | float():
            return f"{cell:,.0f}"
    return cell


def csv_line(cells: Iterable[Any]) -> str:
    """A spreadsheet would run text that starts like a formula, so that gets an apostrophe."""
    line = io.StringIO()
    risky = re.compile(r"\s*[=+\-@]|[\t\r]")
    csv.writer(line).writerow(
        f"'{c}" if isinstance(c, str) and risky.match(c) else c for c in cells
    )
    return line.getvalue()


def to_csv(table: ReportTable) -> str:
    """With all the digits, and an interval in two columns of its own."""
    header, rows = list[str](), [list[Any]() for _ in table.rows]
    for title, *cells in zip(table.header, *table.rows, strict=True):
        has_intervals = str(title).startswith("Ratio")
        header += [f"{title}{end}" for end in ("", ", low", ", high")[: 3 if has_intervals else 1]]
        for row, cell in zip(rows, cells, strict=True):
            if isinstance(cell, Ratio):
                row += [cell.value, cell.low, cell.high]
            else:
                row += [cell] * (3 if has_intervals else 1)
    return "".join(map(csv_line, [header, *rows]))


def to_markdown(table: ReportTable) -> str:
    rule = ["---", *["---:"] * (len(table.header) - 1)]
    rows = [[_markdown(name), *cells] for name, *cells in table.texts()]
    lines = (f"| {' | '.join(row)} |\n" for row in [table.header, rule, *rows])
    return f"{_markdown(table.caption)}\n\n{''.join(lines)}"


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

_MARKDOWN = {"<": "&lt;", ">": "&gt;", "&": "&amp;"} | {c: f"\\{c}" for c in "\\`*_[]|~$"}
_LATEX = {c: f"\\{c}" for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def _markdown(text: str) -> str:
    return text.translate(str.maketrans(_MARKDOWN))


def _latex(text: str) -> str:
    return text.translate(str.maketrans(_LATEX))
