"""`kenzan check`."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table
from rich.text import Text

from ..compare.check import CheckReport, Finding
from ..compare.check.checking import DEFAULT_BUDGET, DEFAULT_MEMORY, Checker
from ..compare.check.classroom import COLUMNS, as_csv, as_junit, check_each, row, solvers_in
from ..compare.check.hunt import Allowance, Watcher
from ..compare.check.report import board_lines
from ..models.problem import Task
from ..solvers.outside.conventions import (
    Axes,
    Length,
    Moves,
    PathForm,
    Place,
    Returns,
    Sentinel,
    Steps,
    Values,
)
from ..solvers.progress import progress
from ..view.terminal import plain
from . import options
from .inputs import read_rules
from .output import Exit, Outcome, print_json, show, show_indented

_EXITS = {"pass": Exit.SETTLED, "fail": Exit.FAULT, "inconclusive": Exit.UNSETTLED}
_STYLES = {"pass": "bold green", "fail": "bold red", "inconclusive": "bold yellow"}


def _option(panel: str, flag: str, metavar: str | None, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel=panel)


def _solver(flag: str, metavar: str | None, text: str) -> Any:
    return _option("The solver", flag, metavar, text)


def _convention(flag: str, metavar: str | None, text: str) -> Any:
    return _option("Its conventions (worked out if left out)", flag, metavar, text)


def _hunt(flag: str, metavar: str | None, text: str) -> Any:
    return _option("The hunt", flag, metavar, text)


_KIND = "sudoku, sliding, maze, or a declared kind by its name or its file."
_SOLVER = (
    "file.py:function, module:function, a Kenzan solver, or -- and a command. "
    "Several functions, or a * in a file's name, check a whole class."
)


def command(
    kind: Annotated[str, typer.Argument(metavar="KIND", help=_KIND)],
    solver: Annotated[list[str] | None, typer.Argument(metavar="SOLVER", help=_SOLVER)] = None,
    call: Annotated[
        str | None, _solver("--call", "EXPRESSION", "Python over rows, flat, text, arcs and so on.")
    ] = None,
    imports: Annotated[
        list[str] | None, _solver("--import", "MODULE", "A module or file for --call. Repeatable.")
    ] = None,
    python: Annotated[str | None, _solver("--python", "PATH", "The Python to run it in.")] = None,
    keep_alive: Annotated[
        bool, _solver("--keep-alive", None, "Talk to one process in JSON Lines.")
    ] = False,
    takes: Annotated[
        str | None, _convention("--takes", "FORM,...", "Its input, such as rows or text.")
    ] = None,
    blank: Annotated[
        str | None, _convention("--blank", "MARK", "Its blank, such as -1, None or x.")
    ] = None,
    marks: Annotated[
        str | None, _convention("--marks", "TEXT", "Its wall, floor, start and goal, as '#.AB'.")
    ] = None,
    axes: Annotated[Axes | None, _convention("--axes", None, "How it names a cell.")] = None,
    steps: Annotated[Steps | None, _convention("--steps", None, "Its steps on a grid.")] = None,
    diagonal: Annotated[
        float | None, _convention("--diagonal", "COST", "What a diagonal step costs.")
    ] = None,
    assume: Annotated[
        list[str] | None,
        _convention("--assume", "NAME", "legal, solvable, proper, square, corners or whole."),
    ] = None,
    returns: Annotated[Returns | None, _convention("--returns", None, "What it answers.")] = None,
    answer: Annotated[
        Place | None, _convention("--answer", None, "Where a function puts its answer.")
    ] = None,
    part: Annotated[
        str | None, _convention("--part", "WHICH", "The item, key or line that holds the answer.")
    ] = None,
    moves: Annotated[Moves | None, _convention("--moves", None, "How it tells a plan.")] = None,
    goal: Annotated[
        str | None, _convention("--goal", "BOARD", "standard, blank_first, snail or a board.")
    ] = None,
    path: Annotated[PathForm | None, _convention("--path", None, "How it tells a path.")] = None,
    trail: Annotated[
        str | None, _convention("--trail", "MARK", "What it marks a path with on a grid.")
    ] = None,
    length: Annotated[
        Length | None, _convention("--length", None, "What the cost of a path counts.")
    ] = None,
    values: Annotated[
        Values | None, _convention("--values", None, "How it tells a declared variable.")
    ] = None,
    unsolvable_as: Annotated[
        Sentinel | None, _convention("--unsolvable-as", None, "The answer that means no solution.")
    ] = None,
    unsolvable_text: Annotated[
        str | None, _convention("--unsolvable-text", "REGEX", "The words that mean it.")
    ] = None,
    unsolvable_exit: Annotated[
        int | None, _convention("--unsolvable-exit", "STATUS", "The exit status that means it.")
    ] = None,
    unsolvable_raises: Annotated[
        list[str] | None,
        _convention("--unsolvable-raises", "NAME", "An exception that means it. Never guessed."),
    ] = None,
    several_raises: Annotated[
        list[str] | None,
        _convention("--several-raises", "NAME", "An exception that means several solutions."),
    ] = None,
    task: Annotated[Task | None, _hunt("--task", None, "The question that it answers.")] = None,
    size: Annotated[
        list[str] | None, _hunt("--size", "SIZE", "Such as 9, or 2x3. Repeatable.")
    ] = None,
    rule: Annotated[
        list[str] | None, _hunt("--rule", "YAML", "A rule that it keeps. Repeatable.")
    ] = None,
    budget: Annotated[float, _hunt("--budget", "SECONDS", "For the hunt.")] = DEFAULT_BUDGET,
    timeout: Annotated[float | None, _hunt("--timeout", "SECONDS", "For each puzzle.")] = None,
    memory: Annotated[int, _hunt("--memory", "MB", "For the solver.")] = DEFAULT_MEMORY,
    max_puzzles: Annotated[int | None, _hunt("--max-puzzles", "N", "Stop after these.")] = None,
    first: Annotated[bool, _hunt("--first", None, "Stop at the first finding.")] = False,
    save: Annotated[Path, _hunt("--save", "DIR", "Where findings go.")] = Path("kenzan-findings"),
    replay: Annotated[Path | None, _hunt("--replay", "FILE", "Try these puzzles only.")] = None,
    junit: Annotated[Path | None, _hunt("--junit", "FILE", "Write JUnit XML.")] = None,
    csv: Annotated[Path | None, _hunt("--csv", "FILE", "Write a row for each solver.")] = None,
    seed: options.Seed = 0,
    json: options.Json = False,
) -> None:
    conventions = {
        "takes": takes,
        "blank": blank,
        "marks": marks,
        "axes": axes,
        "steps": steps,
        "diagonal": diagonal,
        "assume": assume,
        "returns": returns,
        "answer": answer,
        "part": part,
        "moves": moves,
        "goal": goal,
        "path": path,
        "trail": trail,
        "length": length,
        "values": values,
        "unsolvable_as": unsolvable_as,
        "unsolvable_text": unsolvable_text,
        "unsolvable_exit": unsolvable_exit,
        "unsolvable_raises": unsolvable_raises,
        "several_raises": several_raises,
    }
    checker = Checker.of(
        kind,
        task=task,
        sizes=size or (),
        rules=read_rules(rule),
        allowance=Allowance(budget, timeout, max_puzzles, first, save),
        memory=memory,
        seed=seed,
        conventions=conventions,
    )
    how = {"call": call, "imports": imports or (), "python": python, "keep_alive": keep_alive}
    solvers = solvers_in(solver) if solver else []
    is_class = len(solvers) > 1
    with progress("Checking") as advance:
        watcher = Watcher() if json else _Commentary(advance, is_class)
        checker = replace(checker, how=how, replay=replay, watcher=watcher)
        if is_class:
            reports = check_each(checker, solvers)
        else:
            reports = [checker.check(solvers[0] if solvers else None)]
    outcome = Outcome()
    for report in reports:
        outcome.note(_EXITS[report.verdict])
        if json:
            print_json(report.to_data())
        else:
            _sum_up(report, is_class)
    if is_class and not json:
        _show_table(reports)
    for file, written in ((junit, as_junit), (csv, as_csv)):
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(written(reports), encoding="utf-8", errors="replace", newline="")
    outcome.exit()


class _Commentary(Watcher):
    def __init__(self, advance: Callable[[int], object], is_class: bool) -> None:
        self._advance, self._is_class = advance, is_class

    def began(self, report: CheckReport) -> None:
        if self._is_class:
            show(plain(f"Checking {report.solver}", "dim"))
        elif not report.misreading:
            _show_conventions(report)

    def advanced(self) -> None:
        self._advance(1)

    def found(self, finding: Finding) -> None:
        if finding.certain and not self._is_class:
            when = f"puzzle {finding.checked:,}, {finding.seconds:.1f} s"
            show(plain(f"Found {finding.fault} on {finding.size} ({when}). Shrinking it.", "red"))


def _show_conventions(report: CheckReport) -> None:
    show(plain(f"Conventions: {shlex.join(report.conventions.flags())}", "dim"))


def _show_table(reports: list[CheckReport]) -> None:
    table = Table(*map(str.capitalize, COLUMNS[:-1]), box=None)
    table.columns[0].overflow = "fold"
    for report in reports:
        solver, verdict, *rest, _ = row(report)
        table.add_row(plain(solver), plain(verdict, _STYLES[report.verdict]), *map(plain, rest))
    show(Text())
    show(table)


def _sum_up(report: CheckReport, is_class: bool) -> None:
    if is_class:
        show(Text())
        show(plain(report.solver, "bold"))
        if report.checked:
            _show_conventions(report)
    for line in str(report.misreading or "").splitlines():
        show(plain(line))
    for finding in report.findings:
        title, *lines = str(finding).splitlines()
        style = _STYLES["fail" if finding.certain else "inconclusive"]
        for line in (Text(), plain(title, style), *map(plain, lines), Text()):
            show(line)
    if report.verdict != "fail" and not is_class:
        for each in report.coverage:
            remarks = {
                "all of them": each.exhausted,
                f"{each.unsettled:,} more by relations only": each.unsettled,
                f"{each.timeouts:,} timed out": each.timeouts,
                "given up": each.abandoned,
            }
            said = ", ".join(remark for remark, applies in remarks.items() if applies)
            show_indented(plain(f"{each.checked:7,}  {each.family}{f' ({said})' if said else ''}"))
    if report.timeouts:
        first = report.timeouts[0]
        show(plain(f"The first time-out: it {first.reason} on this, from '{first.family}':"))
        for line in board_lines(first.puzzle):
            show_indented(plain(line))
    for note in report.notes:
        show(plain(note, "yellow"))
    show(plain(report.summary(), _STYLES[report.verdict]))
