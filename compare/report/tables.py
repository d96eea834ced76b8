"""The tables of a section."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...models.words import counted
from . import statistics
from .formats import Cell, ReportTable, Rounded, amount, percent, shown
from .sections import Section, Standings
from .statistics import Values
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
_SIGNIFICANT = 0.05


def tables(standings: Standings) -> Iterator[ReportTable]:
    yield _scores(standings) if standings.is_main else _amounts(standings)
    if len(standings.solvers) > 1:
        yield _ratios(standings)
        yield _significance(standings)
    if standings.section.summary.settings["repeats"] > 1:
        yield _spread(standings)


def _scores(standings: Standings) -> ReportTable:
    section, limit = standings.section, standings.limit
    tallies = {solver: section.tally(solver) for solver in standings.solvers}
    kinds: list[RunOutcome] = [
        k for k in UNSOLVED if k in _ALWAYS_SHOWN or any(t[k] for t in tallies.values())
    ]

    def scores(name: str, times: Values) -> list[Cell]:
        both = (statistics.par2(times, limit), statistics.quartiles(times)[1])
        return [_cell(standings, name, each) for each in both]

    rows: list[list[Cell]] = []
    for solver, times in standings.values.items():
        counts = [tallies[solver][kind] for kind in ("solved", *kinds)]
        peak, added = section.sheet.peak_bytes[solver], section.sheet.added_bytes.get(solver)
        memory = [
            round(peak / 2**20) or None,
            None if added is None else amount(added / 2**20, "MiB"),
        ]
        rows.append([solver, *counts, *scores(solver, times), *memory])
    if len(rows) > 1:
        counts = [int(np.isfinite(standings.best).sum()), *[None] * len(kinds)]
        rows.append([VIRTUAL_BEST, *counts, *scores(VIRTUAL_BEST, standings.best), None, None])
    header = ["Solver", "Solved", *map(UNSOLVED.__getitem__, kinds), "PAR2 (s)", "Median (s)"]
    penalty = f"with {2 * limit:g} s for each unsolved puzzle" if limit else "if all are solved"
    caption = (
        f"How each solver did on {counted(section.size, 'puzzle')}. PAR2 is the mean "
        f"{standings.measure.label}, {penalty}. Memory is the most in any run."
    )
    return ReportTable("scores", caption, [*header, "Peak (MiB)", "Above idle (MiB)"], rows)


def medians(standings: Standings) -> dict[str, Cell]:
    """Each solver's, over the puzzles on which all have a figure."""
    common = standings.common
    return {
        solver: _cell(standings, solver, statistics.quartiles(values[common])[1])
        for solver, values in (standings.values.items() if common.any() else ())
    }


def _amounts(standings: Standings) -> ReportTable:
    measure, common = standings.measure, standings.common
    everyone = standings.losses | {VIRTUAL_BEST: standings.least_losses}
    rows: list[list[Cell]] = []
    for name, losses in (
        everyone.items() if len(standings.solvers) > 1 else standings.losses.items()
    ):
        values, has_one = standings.as_values(losses), np.isfinite(losses)
        is_best = has_one & (losses == standings.least_losses)
        figures = [np.inf] * 3
        if len(shared := values[common]):
            figures = [statistics.quartiles(shared)[1], float(f"{shared.mean():.4g}"), shared.max()]
        counts = [int(has_one.sum()), int(is_best.sum())]
        rows.append([name, *counts, *(_cell(standings, name, each) for each in figures)])
    caption = (
        f"Each solver's {measure.label}. The median, mean and largest are over the "
        f"{counted(int(common.sum()), 'puzzle')} on which every solver has a figure."
    )
    header = [
        "Solver",
        "With a figure",
        "Best on",
        *map(measure.heading, ("Median", "Mean", "Largest")),
    ]
    return ReportTable("scores", caption, header, rows)


def _ratios(standings: Standings) -> ReportTable:
    (baseline, base_losses), *others = standings.losses.items()
    base, limit, is_time = standings.values[baseline], standings.limit, standings.measure.clock
    rows: list[list[Cell]] = []
    for solver, losses in [*others, (VIRTUAL_BEST, standings.least_losses)]:
        values = standings.as_values(losses)
        both = statistics.ratio_where_both_solved(values, base)
        every = statistics.ratio_at_the_limit(values, base, limit) if limit else None
        counts = [int((losses < base_losses).sum()), int((losses > base_losses).sum())]
        rows.append([solver, *counts, both.puzzles if both else 0, both, *[every] * bool(is_time)])
    caption = (
        f"The {standings.measure.label} relative to {baseline}: geometric means with 95% bootstrap "
        "intervals. "
    )
    if is_time:
        caption += (
            "Below 1 is faster. The ratio on all puzzles counts an unsolved one at the limit."
        )
        ends = ["Both solved", "Ratio where both solved", "Ratio on all"]
    else:
        caption += f"{'Above' if standings.is_maximised else 'Below'} 1 is better. "
        caption += "A ratio covers the puzzles on which both have a figure above zero."
        ends = ["Puzzles", "Ratio"]
    return ReportTable("ratios", caption, ["Solver", "Wins", "Losses", *ends], rows)


def _significance(standings: Standings) -> ReportTable:
    losses, pairs = standings.losses, standings.pairs
    tests = [statistics.paired_test(losses[b], losses[a], standings.limit) for a, b in pairs]
    adjusted = statistics.adjusted([test.p for test in tests])
    rows: list[list[Cell]] = []
    for (first, second), test, p in zip(pairs, tests, adjusted, strict=True):
        verdict = "not shown" if p >= _SIGNIFICANT else second if test.is_less else first
        rows.append([second, first, test.differing, _chance(test.p), _chance(p), verdict])
    caption = (
        f"Whether they differ in {standings.measure.label}: Wilcoxon's two-sided signed-rank "
        f"test on the puzzles, adjusted for {counted(len(pairs), 'comparison')} by Benjamini and "
        f"Yekutieli's method. A solver is called better at an adjusted p under {_SIGNIFICANT}."
    )
    header = ["Solver", "Against", "Differ on", "p", "Adjusted p", "Better"]
    return ReportTable("significance", caption, header, rows)


def _spread(standings: Standings) -> ReportTable:
    rows: list[list[Cell]] = []
    for solver in standings.solvers:
        low, high = standings.ends(solver)
        always, sometimes = np.isfinite(high), np.isfinite(low) & ~np.isfinite(high)
        spreads = statistics.relative_ranges(low[always], high[always])
        ends = [np.median(spreads), spreads.max()] if len(spreads) else [np.inf] * 2
        rows.append([solver, int(always.sum()), int(sometimes.sum()), *map(percent, ends)])
    caption = (
        f"The spread of the {standings.measure.label} over "
        f"{standings.section.summary.settings['repeats']} seeds. A puzzle's spread is the range of "
        "its repeats over their midpoint; the last columns cover the puzzles that every seed has."
    )
    header = ["Solver", "Every seed", "Some seeds", "Median spread (%)", "Largest spread (%)"]
    return ReportTable("spread", caption, header, rows)


def by_puzzle(standings: Standings) -> ReportTable:
    measure = standings.measure
    caption = (
        f"The {measure.heading(measure.label)} on each puzzle. A dash is a run that fell short."
    )
    return ReportTable("puzzles", caption, ["Puzzle", *standings.solvers], _PuzzleRows(standings))


@dataclass(frozen=True)
class _PuzzleRows:
    """A table's rows, made as they are read, since there may be very many."""

    standings: Standings

    def __iter__(self) -> Iterator[list[Cell]]:
        standings = self.standings
        for name, *values in zip(standings.names, *standings.values.values(), strict=True):
            yield [name, *map(partial(_cell, standings), standings.solvers, values)]


def quality(section: Section) -> ReportTable:
    rows: list[list[Cell]] = []
    for solver in section.solvers:
        totals = section.sheet.anytime.quality[solver]
        to_bound = totals.gaps_to_bound / totals.with_bound if totals.with_bound else np.inf
        gaps = (totals.final_gaps / totals.runs, to_bound, totals.mean_gaps / totals.runs)
        counts = [totals.runs, totals.with_solution, totals.best_known, totals.proved]
        rows.append([solver, *counts, *map(percent, gaps)])
    caption = (
        "The answers at the limit, as means over the runs. The gap to the best known cost is 100% "
        "for a run with no solution, and the primal integral is its mean over the time allowed. "
        "The gap to the bound covers the runs with both a solution and a bound of their own."
    )
    header = ["Solver", "Runs", "With a solution", "Best known", "Proved", "Gap to best (%)"]
    return ReportTable(
        "quality", caption, [*header, "Gap to bound (%)", "Primal integral (%)"], rows
    )


def _cell(standings: Standings, solver: str, value: float) -> Cell:
    cell = amount(float(value), standings.measure.unit)
    if cell is not None and value < standings.noise(solver):
        return Rounded(cell.value, f"{cell.text}†")
    return cell


def _chance(p: float) -> Rounded:
    return Rounded(float(f"{p:.2g}"), "<0.0001" if p < 1e-4 else shown(p, digits=2))
