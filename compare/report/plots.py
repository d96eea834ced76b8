"""A section's plots. None draws more points than can be seen, however large the study."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, PercentFormatter

from . import drawing, statistics
from .drawing import FAINT, INK, Plot, short
from .sections import Section, SweptParameter
from .statistics import Times
from .tables import VIRTUAL_BEST

_SIZE = (4.6, 3.1)
_MOST_STEPS = 200
_MOST_TICKS = 10
_SCATTER_CELLS = 90  # along each axis; a cell gets one mark at most
_MOST_FOR_ALL_PAIRS = 4
_BEST_STYLE = {"color": INK, "linestyle": ":", "linewidth": 1.2}


def plots(section: Section, all_solvers: Sequence[str]) -> tuple[list[Plot], list[Plot]]:
    """The plots of all the solvers together, and those of pairs."""
    if not section.solvers or not section.size:
        return [], []
    plotter, solvers = _Plotter(section, all_solvers), section.solvers
    pairs = list(combinations(solvers, 2))
    if len(solvers) > _MOST_FOR_ALL_PAIRS:
        pairs = pairs[: len(solvers) - 1]
    with drawing.house_style():
        return list(plotter.overviews()), [plotter.scatter(*pair) for pair in pairs]


class _Plotter:
    def __init__(self, section: Section, all_solvers: Sequence[str]) -> None:
        self._section, self._limit = section, section.timeout
        self._numbers = {solver: all_solvers.index(solver) for solver in section.solvers}
        self._styles = {solver: drawing.style_of(n) for solver, n in self._numbers.items()}
        every = np.concatenate(list(section.times.values()))
        self._low = min(float(every.min()), self._limit / 10) / 1.6
        self._high = float(every[np.isfinite(every)].max(initial=self._limit))

    def overviews(self) -> Iterator[Plot]:
        for sweep in self._section.sweeps():
            yield self.time_against(sweep)
            yield self.solved_against(sweep)
        yield self.cactus()
        if len(self._section.solvers) > 1:
            yield self.profile()

    def cactus(self) -> Plot:
        section, figure = self._section, drawing.new_figure(*_SIZE)
        axes, lines = figure.add_subplot(), []
        curves = [(name, times, self._styles[name]) for name, times in section.times.items()]
        curves += [(VIRTUAL_BEST, section.best, _BEST_STYLE)] if len(curves) > 1 else []
        for _, times, style in curves:
            counts, seconds = _steps(np.sort(times[np.isfinite(times)]))
            lines += axes.plot(counts, seconds, markevery=_marks(len(counts)), **style)
        self._time_up_the_side(axes)
        axes.set(xlim=(0, section.size * 1.03), xlabel="puzzles solved")
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.set_title(f"{short(section.title, 36)}: cactus plot")
        drawing.add_legend(figure, lines, [name for name, _, _ in curves])
        caption = (
            "How many puzzles each solver solves within a given time for each. Lower and further "
            "right is better; a curve that stops short left the rest unsolved."
        )
        return drawing.saved(figure, "cactus", caption)

    def profile(self) -> Plot:
        section, figure = self._section, drawing.new_figure(*_SIZE)
        axes, lines = figure.add_subplot(), []
        factors = {s: statistics.profile(times, section.best) for s, times in section.times.items()}
        end = 1.5 * max(float(each.max(initial=7)) for each in factors.values())
        for solver, each in factors.items():
            wins = int((each <= 1).sum())
            counts, within = _steps(each[wins:])
            shares = np.r_[wins, wins + counts, len(each)] / section.size
            style = dict[str, Any](self._styles[solver], markevery=_marks(len(shares)))
            lines += axes.step(np.r_[1, within, end], shares, where="post", **style)
        axes.set(xscale="log", xlim=(0.9, end), ylim=(-0.02, 1.03), ylabel="puzzles solved")
        axes.set_xlabel("within this factor of the fastest solver")
        axes.xaxis.set_major_locator(LogLocator(subs=(1,) if end > 99 else (1, 2, 5), numticks=7))
        axes.xaxis.set_major_formatter(lambda factor, _: f"{factor:,.0f}")
        axes.xaxis.set_minor_locator(NullLocator())
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_title(f"{short(section.title, 30)}: performance profile")
        drawing.add_legend(figure, lines, section.solvers)
        caption = (
            "A curve starts at the share of puzzles on which its solver is the fastest, and ends "
            "at the share that it solves. Higher is better."
        )
        return drawing.saved(figure, "profile", caption)

    def scatter(self, across: str, up: str) -> Plot:
        section, figure = self._section, drawing.new_figure(3.1, 3.1)
        axes, rail = figure.add_subplot(), self._high * (self._high / self._low) ** 0.07
        points = np.column_stack([section.times[across], section.times[up]])
        is_solved = np.isfinite(points).all(axis=1)
        points[~np.isfinite(points)] = rail
        ends = np.array([self._low, rail * (rail / self._low) ** 0.04])
        for factor, dashes in ((1, "-"), (10, ":"), (0.1, ":")):
            axes.plot(ends, ends * factor, dashes, color=FAINT, linewidth=0.7)
        for line in (axes.axhline, axes.axvline):
            line(self._limit, color=FAINT, linewidth=0.7, linestyle="--")
        colour = self._styles[up]["color"]
        axes.plot(*_visible(points[is_solved], ends).T, "o", color=colour, alpha=0.65, mew=0)
        axes.plot(*_visible(points[~is_solved], ends).T, "x", color=INK)
        for which in "xy":
            drawing.time_axis(axes, which, *ends, most_ticks=4)
        axes.set(xlabel=short(across, 32), ylabel=short(up, 32), title=short(section.title, 30))
        axes.grid(False)
        wins = int((section.times[up] < section.times[across]).sum())
        losses = int((section.times[up] > section.times[across]).sum())
        caption = f"Wins: {wins:,} for {up}, {losses:,} for {across}."
        name = f"scatter-{self._numbers[across] + 1}-{self._numbers[up] + 1}"
        return drawing.saved(figure, name, caption)

    def time_against(self, sweep: SweptParameter) -> Plot:
        section, (figure, axes), lines = self._section, _swept_axes(sweep), []
        for solver, times in section.times.items():
            style, places = self._styles[solver], sweep.places
            quartiles = np.array([statistics.quartiles(times[rows]) for rows in sweep.rows])
            low, middle, high = statistics.capped(quartiles, self._limit).T
            axes.fill_between(places, low, high, color=style["color"], alpha=0.13, linewidth=0)
            lines += axes.plot(places, middle, **style)
            stuck = np.isinf(quartiles[:, 1])
            axes.plot(places[stuck], middle[stuck], style["marker"], c=style["color"], mfc="white")
        self._time_up_the_side(axes)
        axes.set_title(f"{short(section.title, 30)}: time against {sweep.name}")
        drawing.add_legend(figure, lines, section.solvers)
        caption = (
            f"The median time at each {sweep.name}, with the middle half of the puzzles shaded. "
            "Unsolved puzzles count at the limit, and a hollow mark is an unsolved median."
        )
        return drawing.saved(figure, f"time-by-{sweep.name}", caption)

    def solved_against(self, sweep: SweptParameter) -> Plot:
        section, (figure, axes), lines = self._section, _swept_axes(sweep), []
        curves = [(s, np.isfinite(times), self._styles[s]) for s, times in section.times.items()]
        caption = f"The share of the puzzles that each solver settles at each {sweep.name}."
        if {True, False} <= set(section.solvable):
            is_solvable = np.array([bool(each) for each in section.solvable])
            curves.append(("has a solution", is_solvable, _BEST_STYLE))
            caption += " The dotted line is the share for which some solver found a solution."
        for _, flags, style in curves:
            lines += axes.plot(sweep.places, [flags[rows].mean() for rows in sweep.rows], **style)
        axes.set(ylabel="puzzles solved", ylim=(-0.03, 1.04))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_title(f"{short(section.title, 30)}: solved against {sweep.name}")
        drawing.add_legend(figure, lines, [name for name, _, _ in curves])
        return drawing.saved(figure, f"solved-by-{sweep.name}", caption)

    def _time_up_the_side(self, axes: Axes) -> None:
        drawing.time_axis(axes, "y", self._low, self._high * (self._high / self._low) ** 0.08)
        axes.axhline(self._limit, color=FAINT, linewidth=0.7, linestyle="--")
        beside = axes.get_yaxis_transform()
        axes.text(0.01, self._limit * 1.1, "time limit", transform=beside, size=7.5, va="bottom")
        axes.set_ylabel(self._section.measure)


def _swept_axes(sweep: SweptParameter) -> tuple[Figure, Axes]:
    figure = drawing.new_figure(*_SIZE)
    axes = figure.add_subplot(xlabel=sweep.name)
    if not sweep.is_numeric or len(sweep.values) <= _MOST_TICKS:
        axes.set_xticks(sweep.places, [short(str(value), 12) for value in sweep.values])
    return figure, axes


def _steps(rising: Times) -> tuple[Times, Times]:
    """Counts from 1 and the values at them, thinned evenly along both axes."""
    size = len(rising)
    if size <= _MOST_STEPS:
        return np.arange(1.0, size + 1), rising
    by_value = np.searchsorted(rising, np.geomspace(rising[0], rising[-1], _MOST_STEPS // 2))
    by_count = np.linspace(0, size - 1, _MOST_STEPS // 2).astype(int)
    kept = np.unique(np.r_[by_count, by_value.clip(max=size - 1)])
    return kept + 1.0, rising[kept]


def _marks(points: int) -> list[int]:
    return sorted({round((points - 1) * share / 5) for share in range(6)}) if points else []


def _visible(points: Times, ends: Times) -> Times:
    cells = np.log(points / ends[0]) / np.log(ends[1] / ends[0]) * _SCATTER_CELLS
    return points[np.unique(cells.astype(int), axis=0, return_index=True)[1]]
