"""Writes a study's report: the page, and its tables and plots as files."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import get_args

from ...models.errors import InputError, unknown
from ...models.files.writing import replacing
from ...solvers.progress import progress
from ..spreadsheets import csv_line
from ..study.folder import snapshot
from .formats import FORMATS
from .measures import BUILT_IN, Clock
from .runs import HEADER, csv_rows
from .sections import sections
from .summary import Summary
from .verdicts import Trial, trials

PAGE = "report.html"

_OURS = re.compile(
    r"\d+[-\w]*-(scores|ratios|significance|spread|puzzles|quality"
    r"|cactus|profile|anytime|scatter-\d+-\d+|by-\w+)\.\w+"
)


def read_summary(folder: str | os.PathLike[str]) -> Summary:
    with snapshot(folder) as store:
        summary = Summary.of(store)
        for trial in trials(store):
            summary.add(trial)
    return summary


def write_report(
    folder: str | os.PathLike[str],
    clock: Clock | None = None,
    *,
    metrics: Sequence[str] = (),
    on_trial: Callable[[Trial], None] = lambda trial: None,
) -> Summary:
    """Write `report.html`, `tables/` and `plots/` in a study's folder.

    `metrics` are compared as the time is, along with those that the study lists.
    """
    if clock not in (None, *get_args(Clock)):
        raise InputError(unknown("clock", clock, get_args(Clock)))
    metrics = [metrics] if isinstance(metrics, str) else metrics
    with (
        snapshot(folder) as store,
        replacing(Path(folder, "tables", "runs.csv")) as draft,
        draft.open("w", encoding="utf-8", errors="replace", newline="") as runs,
        progress("Checking answers") as advance,
    ):
        summary = Summary.of(store, clock, metrics, is_for_report=True)
        runs.write(csv_line(HEADER))
        for trial in trials(store):
            summary.add(trial)
            runs.writelines(map(csv_line, csv_rows(trial)))
            on_trial(trial)
            advance(1)
    _check_metrics(summary, metrics)
    written = set[Path]()
    with progress("Drawing") as advance:
        for name, content in _files(summary):
            written.add(path := Path(folder, name))
            with replacing(path) as draft:
                draft.write_bytes(content)
            advance(1)
    _remove_outdated(Path(folder), written)
    return summary


def _check_metrics(summary: Summary, metrics: Sequence[str]) -> None:
    for name in metrics:
        if name not in BUILT_IN and name.removeprefix("stats.") not in summary.stats:
            raise InputError(unknown("metric", name, [*summary.stats, *BUILT_IN]))


def _files(summary: Summary) -> Iterator[tuple[str, bytes]]:
    from .chapters import Chapter
    from .page import page

    chapters = list[Chapter]()
    for section in sections(summary):
        chapters.append(chapter := Chapter.of(section))
        for exhibit in chapter.exhibits:
            for table in filter(None, (*exhibit.tables, exhibit.listing)):
                for suffix, write in FORMATS.items():
                    name = f"tables/{exhibit.prefix}-{table.name}.{suffix}"
                    yield name, write(table).encode(errors="replace")
            for plot in (*exhibit.overviews, *exhibit.pairs):
                yield f"plots/{exhibit.prefix}-{plot.name}.svg", plot.svg.encode()
                yield f"plots/{exhibit.prefix}-{plot.name}.pdf", plot.pdf
    yield PAGE, page(summary, chapters).encode(errors="replace")


def _remove_outdated(folder: Path, written: set[Path]) -> None:
    """A plot of a section that the study no longer has would pass for a current one."""
    for path in (*folder.glob("tables/*"), *folder.glob("plots/*")):
        if _OURS.fullmatch(path.name) and path not in written:
            path.unlink(missing_ok=True)
