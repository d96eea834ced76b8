"""`kenzan report`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..models.words import counted
from ..view.terminal import plain
from . import options
from .output import Exit, print_json, show, show_indented

if TYPE_CHECKING:
    from ..compare.report.sections import Section
    from ..compare.report.summary import Summary
    from ..compare.report.verdicts import Trial


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder of `kenzan bench`.")],
    clock: Annotated[
        Literal["wall", "cpu"] | None,
        typer.Option(help="The time to compare; cpu if the study has a cpu_limit, and else wall."),
    ] = None,
    metric: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also compare nodes, cost, peak_bytes or any of stats."),
    ] = None,
    json: options.Json = False,
) -> None:
    from ..compare.report.writing import PAGE, write_report

    def print_runs(trial: Trial) -> None:
        for run in trial.to_data() if json else ():
            print_json(run)

    summary = write_report(folder, clock, metrics=metric or (), on_trial=print_runs)
    if not json:
        show_summary(summary)
        show(plain(f"Wrote {folder / PAGE}"))
    raise typer.Exit(exit_code(summary))


def exit_code(summary: Summary) -> Exit:
    """Time-outs are what a study measures, so they do not leave it unsettled."""
    from ..compare.report.sections import sections

    if summary.faulty_puzzles:
        return Exit.FAULT
    is_measured = all(section.solvers for section in sections(summary))
    return Exit.SETTLED if is_measured and not summary.missing_runs else Exit.UNSETTLED


def show_summary(summary: Summary) -> None:
    from ..compare.report.sections import sections

    parts = sections(summary)
    measured = {solver for section in parts for solver in section.solvers}
    for section in parts:
        _show_scores(section)
        for solver, why in section.reasons.items():
            # In a study of several kinds, a specialist is expected to refuse the others.
            if solver in section.solvers or solver not in measured or not section.solvers:
                show_indented(plain(f"{solver}: {why}", "yellow"))
    if summary.faulty_puzzles:
        faults = f"Wrong answers, disputes or errors on {summary.faulty_puzzles:,} of the puzzles:"
        show(plain(faults, "bold red"))
    for trial in (*summary.disagreements, *summary.failures)[:3]:
        solver, evidence = next((run.solver, run.evidence) for run in trial.runs if run.evidence)
        show_indented(plain(f"{trial.instance.name}: {solver}: {evidence.detail[:200]}", "red"))
    if summary.missing_runs:
        show(plain(f"The study is unfinished. Runs to go: {summary.missing_runs:,}", "yellow"))


def _show_scores(section: Section) -> None:
    from ..compare.report.formats import amount, shown
    from ..compare.report.statistics import par2
    from ..compare.report.tables import UNSOLVED, medians

    show(plain(f"{section.title}: {counted(section.size, 'puzzle')}, task {section.task}", "bold"))
    width = max(map(len, section.solvers), default=0)
    if not section.solvers or not section.size:
        return
    time, *others = section.standings
    figures = [(each.measure, medians(each)) for each in others if each.has_values]
    for solver in section.solvers:
        tally, times = section.tally(solver), time.values.get(solver)
        score = None if times is None else amount(par2(times, time.limit), "s")
        line = f"{solver:{width}}  {tally['solved']:>6,} solved"
        line += f"  PAR2 {shown(score):>9} s"
        for measure, each in figures:
            line += f"  median {measure.heading(measure.label)} {shown(each.get(solver)):>7}"
        rest = [f"{words.lower()}: {tally[k]:,}" for k, words in UNSOLVED.items() if tally[k]]
        show_indented(plain("  ".join([line, *rest]), "red" if tally["wrong"] else ""))
