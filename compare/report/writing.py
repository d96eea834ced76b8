"""Writes a study's report: the page, and its tables and plots as files."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import get_args

from ...models.errors import InputError, unknown
from ...models.files.writing import replacing
from ...solvers.progress import progress
from ..study.folder import snapshot
from .runs import COLUMNS, NESTED, csv_rows
from .summary import Clock, Summary
from .verdicts import Trial, trials

PAGE = "report.html"

_OURS = re.compile(r"\d+[-a-z0-9]*-(scores|ratios|cactus|profile|scatter-\d+-\d+|\w+-by-\w+)\.\w+")


def read_summary(folder: str | os.PathLike[str]) -> Summary:
    with snapshot(folder) as store:
        summary = Summary.of(store, "wall")
        for trial in trials(store):
            summary.add(trial)
    return summary


def write_report(
    folder: str | os.PathLike[str],
    clock: Clock = "wall",
    *,
    on_trial: Callable[[Trial], None] = lambda trial: None,
) -> Summary:
    """Write `report.html`, `tables/` and `plots/` in a study's folder."""
    from .tables import csv_line

    if clock not in get_args(Clock):
        raise InputError(unknown("clock", clock, get_args(Clock)))
    with (
        snapshot(folder) as store,
        replacing(Path(folder, "tables", "runs.csv")) as draft,
        draft.open("w", encoding="utf-8", errors="replace", newline="") as runs,
        progress("Checking answers") as advance,
    ):
        summary = Summary.of(store, clock)
        runs.write(csv_line([*COLUMNS, *NESTED]))
        for trial in trials(store):
            summary.add(trial)
            runs.writelines(map(csv_line, csv_rows(trial)))
            on_trial(trial)
            advance(1)
    written = set[Path]()
    with progress("Drawing") as advance:
        for name, content in _files(summary):
            written.add(path := Path(folder, name))
            with replacing(path) as draft:
                draft.write_bytes(content)
            advance(1)
    _remove_outdated(Path(folder), written)
    return summary


def _files(summary: Summary) -> Iterator[tuple[str, bytes]]:
    from .page import Chapter, page
    from .plots import plots
    from .sections import sections
    from .tables import FORMATS, tables

    solvers, chapters = [setup.solver for setup in summary.setups], list[Chapter]()
    for section in sections(summary):
        chapters.append(chapter := Chapter(section, tables(section), *plots(section, solvers)))
        for table in chapter.tables:
            for suffix, write in FORMATS.items():
                yield f"tables/{section.slug}-{table.name}.{suffix}", write(table).encode()
        for plot in (*chapter.overviews, *chapter.pairs):
            yield f"plots/{section.slug}-{plot.name}.svg", plot.svg.encode()
            yield f"plots/{section.slug}-{plot.name}.pdf", plot.pdf
    yield PAGE, page(summary, chapters).encode(errors="replace")


def _remove_outdated(folder: Path, written: set[Path]) -> None:
    """A plot of a section that the study no longer has would pass for a current one."""
    for path in (*folder.glob("tables/*"), *folder.glob("plots/*")):
        if _OURS.fullmatch(path.name) and path not in written:
            path.unlink(missing_ok=True)
