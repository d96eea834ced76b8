"""`kenzan report`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..view.terminal import plain
from . import options
from .output import Exit, print_json, show, show_indented

if TYPE_CHECKING:
    from ..compare.report.summary import Summary
    from ..compare.report.verdicts import Trial


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder of `kenzan bench`.")],
    clock: Annotated[Literal["wall", "cpu"], typer.Option(help="The time to compare.")] = "wall",
    json: options.Json = False,
) -> None:
    """Check a study's answers, and write DIR/report.html with its tables and plots."""
    from ..compare.report.writing import PAGE, write_report

    def print_runs(trial: Trial) -> None:
        for run in trial.to_data() if json else ():
            print_json(run)

    summary = write_report(folder, clock, on_trial=print_runs)
    if not json:
        show_summary(summary)
        show(plain(f"Wrote {folder / PAGE}"))
    raise typer.Exit(exit_code(summary))


def exit_code(summary: Summary) -> Exit:
    """Time-outs are what a study measures, so only missing runs leave it unsettled."""
    if summary.faulty_puzzles:
        return Exit.FAULT
    return Exit.UNSETTLED if summary.missing_runs else Exit.SETTLED


def show_summary(summary: Summary) -> None:
    from ..compare.report.sections import sections
    from ..compare.report.statistics import par2
    from ..compare.report.tables import UNSOLVED, shown

    for section in sections(summary):
        show(plain(f"{section.title}: {section.size:,} puzzles, task {section.task}", "bold"))
        width = max(map(len, section.solvers), default=0)
        for solver, times in section.times.items() if section.size else ():
            tally = section.tally(solver)
            line = f"{solver:{width}}  {tally['solved']:>6,} solved"
            line += f"  PAR2 {shown(par2(times, section.timeout)):>9} s"
            rest = [f"{words.lower()}: {tally[k]:,}" for k, words in UNSOLVED.items() if tally[k]]
            show_indented(plain("  ".join([line, *rest]), "red" if tally["wrong"] else ""))
    if summary.faulty_puzzles:
        faults = f"Wrong answers, disputes or errors on {summary.faulty_puzzles:,} of the puzzles:"
        show(plain(faults, "bold red"))
    for trial in (*summary.disagreements, *summary.failures)[:3]:
        solver, evidence = next((run.solver, run.evidence) for run in trial.runs if run.evidence)
        show_indented(plain(f"{trial.instance.name}: {solver}: {evidence.detail[:200]}", "red"))
    if summary.missing_runs:
        show(plain(f"The study is unfinished: runs to go: {summary.missing_runs:,}", "yellow"))
