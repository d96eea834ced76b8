"""`kenzan check`."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

from ..compare.check import CheckReport, Finding, check
from ..compare.check.checking import DEFAULT_BUDGET, DEFAULT_MEMORY
from ..compare.check.hunt import Watcher
from ..compare.check.report import board_lines
from ..models.problem import Task
from ..solvers.outside.conventions import Goal, Moves, PathForm, Place, Sentinel
from ..solvers.progress import progress
from ..view.terminal import plain
from . import options
from .inputs import read_rules
from .output import Exit, print_json, show, show_indented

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


_SOLVER = "file.py:function, module:function, a Kenzan solver, or -- and a command."


def command(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="sudoku, sliding or maze.")],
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
    answer: Annotated[
        Place | None, _convention("--answer", None, "Where a function puts its answer.")
    ] = None,
    part: Annotated[
        str | None, _convention("--part", "WHICH", "The item, key or line that holds the answer.")
    ] = None,
    moves: Annotated[Moves | None, _convention("--moves", None, "How it tells a plan.")] = None,
    goal: Annotated[Goal | None, _convention("--goal", None, "The board that it aims for.")] = None,
    path: Annotated[PathForm | None, _convention("--path", None, "How it tells a path.")] = None,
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
    task: Annotated[Task, _hunt("--task", None, "The question that it answers.")] = "one",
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
    seed: options.Seed = 0,
    json: options.Json = False,
) -> None:
    """Find the smallest puzzle that your own function or program gets wrong."""
    with progress("Checking") as advance:
        report = check(
            kind,
            solver[0] if solver and len(solver) == 1 else solver,
            call=call,
            imports=imports or (),
            python=python,
            keep_alive=keep_alive,
            takes=takes,
            answer=answer,
            part=part,
            moves=moves,
            goal=goal,
            path=path,
            unsolvable_as=unsolvable_as,
            unsolvable_text=unsolvable_text,
            unsolvable_exit=unsolvable_exit,
            unsolvable_raises=unsolvable_raises,
            task=task,
            sizes=size or (),
            rules=read_rules(rule),
            budget=budget,
            timeout=timeout,
            memory=memory,
            max_puzzles=max_puzzles,
            first=first,
            save=save,
            replay=replay,
            seed=seed,
            watcher=None if json else _Commentary(advance),
        )
    if json:
        print_json(report.to_data())
    else:
        _sum_up(report)
    raise typer.Exit(_EXITS[report.verdict])


class _Commentary(Watcher):
    def __init__(self, advance: Callable[[int], object]) -> None:
        self._advance = advance

    def began(self, report: CheckReport) -> None:
        show(plain(f"Conventions: {shlex.join(report.conventions.flags())}", "dim"))

    def advanced(self) -> None:
        self._advance(1)

    def found(self, finding: Finding) -> None:
        when = f"puzzle {finding.checked:,}, {finding.seconds:.1f} s"
        show(plain(f"Found {finding.fault} on {finding.size} ({when}). Shrinking it.", "red"))

    def settled(self, finding: Finding) -> None:
        title, *lines = str(finding).splitlines()
        for line in (Text(), plain(title, "bold red"), *map(plain, lines), Text()):
            show(line)


def _sum_up(report: CheckReport) -> None:
    if report.verdict != "fail":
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
