"""Decides which tables and plots each section of a report gets."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from .drawing import Plot
from .formats import ReportTable
from .plots import anytime_plot, plots
from .sections import Section, Standings
from .statistics import par2
from .tables import by_puzzle, quality, tables


@dataclass(frozen=True)
class Exhibit:
    """All that is shown on one question. Its files' names begin with `prefix`."""

    title: str
    prefix: str
    caveats: list[str] = field(default_factory=list)
    tables: list[ReportTable] = field(default_factory=list)
    overviews: list[Plot] = field(default_factory=list)
    pairs: list[Plot] = field(default_factory=list)
    listing: ReportTable | None = None  # a row for each puzzle


@dataclass(frozen=True)
class Chapter:
    """A section, and all that is shown for it."""

    section: Section
    exhibits: list[Exhibit]

    @classmethod
    def of(cls, section: Section) -> Chapter:
        return cls(section, list(_exhibits(section)) if section.solvers and section.size else [])

    @property
    def leader(self) -> str | None:
        """The solver with the best PAR2, or where there is none, with the most solved."""
        times, limit = self.section.times, self.section.standings[0].limit

        def rank(solver: str) -> tuple[float, int]:
            return par2(times[solver], limit), -self.section.tally(solver)["solved"]

        return min(times, key=rank, default=None)


def _exhibits(section: Section) -> Iterator[Exhibit]:
    time, *others = section.standings
    yield _by_measure(time, section.slug)
    anytime = section.sheet.anytime
    is_wanted = anytime.has_unproved_answers or any(e.measure.judges_answer for e in others)
    if is_wanted and anytime.quality and time.limit and time.has_values:
        plot = anytime_plot(time)
        yield Exhibit(
            "Answers over time", section.slug, tables=[quality(section)], overviews=[plot]
        )
    for each in others:
        yield _by_measure(each, f"{section.slug}-{each.measure.slug}")


def _by_measure(standings: Standings, prefix: str) -> Exhibit:
    title, caveats = f"By {standings.measure.label}", standings.caveats()
    if not standings.has_values:
        return Exhibit(title, prefix, caveats)
    shown = list(tables(standings))
    return Exhibit(title, prefix, caveats, shown, *plots(standings), by_puzzle(standings))
