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
    from ..compare.report.statistics import par2
    from ..compare.report.tables import UNSOLVED, shown

    show(plain(f"{section.title}: {counted(section.size, 'puzzle')}, task {section.task}", "bold"))
    width = max(map(len, section.solvers), default=0)
    for solver, times in section.times.items() if section.size else ():
        tally = section.tally(solver)
        line = f"{solver:{width}}  {tally['solved']:>6,} solved"
        line += f"  PAR2 {shown(par2(times, section.timeout)):>9} s"
        rest = [f"{words.lower()}: {tally[k]:,}" for k, words in UNSOLVED.items() if tally[k]]
        show_indented(plain("  ".join([line, *rest]), "red" if tally["wrong"] else ""))
