"""A section's plots. None draws more points than can be seen, however large the study."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from . import drawing, statistics
from .drawing import FAINT, INK, Plot, short
from .scales import Scale
from .sections import Standings, SweptParameter
from .statistics import Values
from .tables import VIRTUAL_BEST

_SIZE = (4.6, 3.1)
_MOST_STEPS = 200
_MOST_TICKS = 10
_SCATTER_CELLS = 90  # along each axis; a cell gets one mark at most
_BEST_STYLE = {"color": INK, "linestyle": ":", "linewidth": 1.2}


def plots(standings: Standings) -> tuple[list[Plot], list[Plot]]:
    """The plots of all the solvers together, and those of pairs."""
    plotter = _Plotter(standings)
    with drawing.house_style():
        return list(plotter.overviews()), [plotter.scatter(*pair) for pair in standings.pairs]


def anytime_plot(standings: Standings) -> Plot:
    """`standings` are by the time."""
    with drawing.house_style():
        return _Plotter(standings).anytime()


class _Plotter:
    def __init__(self, standings: Standings) -> None:
        self._standings, self._measure, self._limit = standings, standings.measure, standings.limit
        everyone = [setup.solver for setup in standings.section.summary.setups]
        self._numbers = {solver: everyone.index(solver) for solver in standings.section.solvers}
        self._styles = {solver: drawing.style_of(n) for solver, n in self._numbers.items()}
        every = np.concatenate(list(standings.values.values()))
        self._scale = Scale(every, self._measure.unit, self._limit)
        self._label = self._measure.label
        self._axis_label = (
            self._label if self._measure.clock else self._measure.heading(self._label)
        )

    def overviews(self) -> Iterator[Plot]:
        standings = self._standings
        for sweep in standings.sweeps():
            yield self.against(sweep)
            if standings.is_main:
                yield self.solved_against(sweep)
        yield self.cactus()
        if len(standings.solvers) > 1 and self._positive.any():
            yield self.profile()

    def cactus(self) -> Plot:
        standings, figure = self._standings, drawing.new_figure(*_SIZE)
        axes, lines = figure.add_subplot(), []
        curves = [(name, values, self._styles[name]) for name, values in standings.values.items()]
        curves += [(VIRTUAL_BEST, standings.best, _BEST_STYLE)] if len(curves) > 1 else []
        for _, values, style in curves:
            counts, heights = _steps(np.sort(values[np.isfinite(values)]), self._scale)
            lines += axes.plot(counts, heights, markevery=_marks(len(counts)), **style)
        self._up_the_side(axes)
        axes.set(xlim=(0, standings.size * 1.03), xlabel=self._puzzles)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.set_title(self._title("cactus plot"))
        drawing.add_legend(figure, lines, [name for name, _, _ in curves])
        caption = (
            f"Each solver's puzzles in rising order of {self._label}. "
            f"{'Higher' if standings.is_maximised else 'Lower'} and further right is better; a "
            "curve that stops short has no figure for the rest."
        )
        return drawing.saved(figure, "cactus", caption)

    def profile(self) -> Plot:
        standings, figure, rows = self._standings, drawing.new_figure(*_SIZE), self._positive
        axes, lines, best = figure.add_subplot(), [], standings.best[rows]
        factors = {s: statistics.profile(v[rows], best) for s, v in standings.values.items()}
        worst = max(float(each.max(initial=1.01)) for each in factors.values())
        scale = Scale(np.array([1, worst]), "")
        for solver, each in factors.items():
            wins = int((each <= 1).sum())
            counts, within = _steps(each[wins:], scale)
            shares = np.r_[wins, wins + counts, len(each)] / rows.sum()
            style = dict[str, Any](self._styles[solver], markevery=_marks(len(shares)))
            lines += axes.step(np.r_[1, within, scale.at(1.1)], shares, where="post", **style)
        scale.apply(axes, "x", 1.1, most_ticks=7)
        axes.set(ylim=(-0.02, 1.03), ylabel=self._puzzles)
        axes.set_xlabel(f"{short(self._label, 24)} within this factor of the best")
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_title(self._title("performance profile"))
        drawing.add_legend(figure, lines, standings.solvers)
        caption = (
            "A curve starts at the share of puzzles on which its solver is the best, and ends at "
            "the share for which it has a figure. Higher is better."
        )
        caption += "" if rows.all() else " Puzzles with a figure of zero or less are left out."
        return drawing.saved(figure, "profile", caption)

    def scatter(self, across: str, up: str) -> Plot:
        standings, figure, scale = self._standings, drawing.new_figure(3.1, 3.1), self._scale
        axes, ends = figure.add_subplot(), np.array([scale.at(-0.05), scale.at(1.12)])
        points = np.column_stack([standings.values[across], standings.values[up]])
        is_solved = np.isfinite(points).all(axis=1)
        points[~np.isfinite(points)] = scale.at(1.07)
        for factor in (1, 10, 0.1) if scale.is_logarithmic else (1,):
            axes.plot(ends, ends * factor, "-" if factor == 1 else ":", color=FAINT, linewidth=0.7)
        for line in (axes.axhline, axes.axvline) if self._limit else ():
            line(self._limit or 0, color=FAINT, linewidth=0.7, linestyle="--")
        colour = self._styles[up]["color"]
        axes.plot(*_visible(points[is_solved], scale).T, "o", color=colour, alpha=0.65, mew=0)
        axes.plot(*_visible(points[~is_solved], scale).T, "x", color=INK)
        for which in "xy":
            scale.apply(axes, which, 1.12, most_ticks=4)
        axes.set(xlabel=short(across, 32), ylabel=short(up, 32))
        axes.set_title(short(f"{standings.section.title}: {self._label}", 30))
        axes.grid(False)
        wins = int((standings.losses[up] < standings.losses[across]).sum())
        losses = int((standings.losses[up] > standings.losses[across]).sum())
        caption = f"Wins: {wins:,} for {up}, {losses:,} for {across}."
        name = f"scatter-{self._numbers[across] + 1}-{self._numbers[up] + 1}"
        return drawing.saved(figure, name, caption)

    def against(self, sweep: SweptParameter) -> Plot:
        standings, (figure, axes), lines = self._standings, _swept_axes(sweep), []
        for solver, values in standings.values.items():
            style, places = self._styles[solver], sweep.places
            quartiles = np.array([statistics.quartiles(values[rows]) for rows in sweep.rows])
            low, middle, high = statistics.capped(quartiles, self._limit or np.nan).T
            axes.fill_between(places, low, high, color=style["color"], alpha=0.13, linewidth=0)
            lines += axes.plot(places, middle, **style)
            stuck = np.isinf(quartiles[:, 1])
            axes.plot(places[stuck], middle[stuck], style["marker"], c=style["color"], mfc="white")
        self._up_the_side(axes)
        axes.set_title(self._title(f"{self._label} against {sweep.name}"))
        drawing.add_legend(figure, lines, standings.solvers)
        caption = (
            f"The median {self._label} at each {sweep.name}, with the middle half of the puzzles "
            "shaded. "
        )
        caption += (
            "Unsolved puzzles count at the limit, and a hollow mark is an unsolved median."
            if self._limit
            else "A curve has a gap where the median run fell short."
        )
        name = f"{'time-' if standings.is_main else ''}by-{_slug(sweep)}"
        return drawing.saved(figure, name, caption)

    def solved_against(self, sweep: SweptParameter) -> Plot:
        standings, (figure, axes), lines = self._standings, _swept_axes(sweep), []
        curves = [(s, np.isfinite(v), self._styles[s]) for s, v in standings.values.items()]
        caption = f"The share of the puzzles that each solver settles at each {sweep.name}."
        if {True, False} <= set(solvable := standings.solvable):
            curves.append(("has a solution", np.array(list(map(bool, solvable))), _BEST_STYLE))
            caption += " The dotted line is the share for which some solver found a solution."
        for _, flags, style in curves:
            lines += axes.plot(sweep.places, [flags[rows].mean() for rows in sweep.rows], **style)
        axes.set(ylabel="puzzles solved", ylim=(-0.03, 1.04))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_title(self._title(f"solved against {sweep.name}"))
        drawing.add_legend(figure, lines, [name for name, _, _ in curves])
        return drawing.saved(figure, f"solved-by-{_slug(sweep)}", caption)

    def anytime(self) -> Plot:
        section, figure = self._standings.section, drawing.new_figure(*_SIZE)
        axes, lines, anytime = figure.add_subplot(), [], section.sheet.anytime
        totals = [anytime.quality[solver] for solver in section.solvers]
        curves = np.array([each.gaps_by_moment / each.runs for each in totals])
        first = max(int(np.argmax((curves < 1).any(axis=0))) - 3, 0)
        moments = anytime.moments[first:]
        for solver, gaps in zip(section.solvers, curves[:, first:], strict=True):
            style = dict[str, Any](self._styles[solver], markevery=_marks(len(moments)))
            lines += axes.step(moments, gaps, where="post", **style)
        Scale(moments, "s").apply(axes, "x", 1.02)
        axes.set(xlabel=self._label, ylabel="gap to the best known cost", ylim=(-0.03, 1.04))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_title(self._title("anytime curves"))
        drawing.add_legend(figure, lines, section.solvers)
        caption = (
            "The mean gap between a run's best answer so far and the best that any run found. A "
            "run with no solution yet counts as 100%. Lower is better."
        )
        return drawing.saved(figure, "anytime", caption)

    @property
    def _positive(self) -> Any:
        """The puzzles on which a ratio has a meaning."""
        return (np.array(list(self._standings.values.values())) > 0).all(axis=0)

    @property
    def _puzzles(self) -> str:
        return "puzzles" if self._measure.judges_answer else "puzzles solved"

    def _title(self, what: str) -> str:
        return short(f"{short(self._standings.section.title, 30)}: {what}", 56)

    def _up_the_side(self, axes: Axes) -> None:
        self._scale.apply(axes, "y", 1.08)
        axes.set_ylabel(short(self._axis_label, 36))
        if self._limit:
            axes.axhline(self._limit, color=FAINT, linewidth=0.7, linestyle="--")
            beside = axes.get_yaxis_transform()
            axes.text(0.01, self._limit * 1.1, "limit", transform=beside, size=7.5, va="bottom")


def _slug(sweep: SweptParameter) -> str:
    return re.sub(r"\W", "_", sweep.name)[:60]


def _swept_axes(sweep: SweptParameter) -> tuple[Figure, Axes]:
    figure = drawing.new_figure(*_SIZE)
    axes = figure.add_subplot(xlabel=sweep.name)
    if not sweep.is_numeric or len(sweep.values) <= _MOST_TICKS:
        axes.set_xticks(sweep.places, [short(str(value), 12) for value in sweep.values])
    return figure, axes


def _steps(rising: Values, scale: Scale) -> tuple[Values, Values]:
    """Counts from 1 and the values at them, thinned evenly along both axes."""
    size = len(rising)
    if size <= _MOST_STEPS:
        return np.arange(1.0, size + 1), rising
    by_value = np.searchsorted(scale.share(rising), np.linspace(0, 1, _MOST_STEPS // 2))
    by_count = np.linspace(0, size - 1, _MOST_STEPS // 2).astype(int)
    kept = np.unique(np.r_[by_count, by_value.clip(max=size - 1)])
    return kept + 1.0, rising[kept]


def _marks(points: int) -> list[int]:
    return sorted({round((points - 1) * share / 5) for share in range(6)}) if points else []


def _visible(points: Values, scale: Scale) -> Values:
    cells = scale.share(points) * _SCATTER_CELLS
    return points[np.unique(cells.astype(int), axis=0, return_index=True)[1]]
