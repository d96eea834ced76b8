"""The arguments and options that several commands share."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Annotated, Any

import typer

from ..models.files.catalogue import candidates
from ..models.files.hints import Hints
from ..models.problem import Task


def _seconds(value: float | None) -> float | None:
    if value is not None and (math.isnan(value) or value < 0):
        raise typer.BadParameter("expected a number of seconds from 0 up")
    return value


_FILES_HELP = "Puzzle files, folders, - for standard input, or names of bundled examples."

Files = Annotated[list[str], typer.Argument(metavar="FILE...", help=_FILES_HELP)]
OptionalFiles = Annotated[list[str] | None, typer.Argument(metavar="[FILE...]", help=_FILES_HELP)]
TaskOption = Annotated[
    Task | None, typer.Option("--task", help="The question. By default, the puzzle's own.")
]
Solvers = Annotated[
    list[str] | None,
    typer.Option(
        "--solver",
        "-s",
        metavar="NAME[,KEY=VALUE...]",
        help="See `kenzan list solvers`; or file.py:function, or file.py:Class.",
    ),
]
Rules = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="YAML", help="A rule to add to every puzzle. Repeatable."),
]
Timeout = Annotated[
    float | None,
    typer.Option(
        "--timeout", metavar="SECONDS", callback=_seconds, help="For each solver on each puzzle."
    ),
]
Expect = Annotated[
    list[str] | None,
    typer.Option(
        "--expect", metavar="KEY=VALUE", help="Every puzzle's known count, cost or solution."
    ),
]
Jobs = Annotated[int, typer.Option("--jobs", "-j", min=1, help="How many processes to use.")]
Seed = Annotated[int, typer.Option("--seed", help="For whatever is random.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def _hint(kind: type, flag: str, metavar: str | None, meaning: str) -> Any:
    option = typer.Option(flag, metavar=metavar, help=meaning, rich_help_panel="Reading FILE")
    return Annotated[kind | None, option]


_HINTS = {
    "kind": _hint(str, "--kind", "KIND", "The kind, where the content leaves doubt."),
    "format": _hint(str, "--format", "FORMAT", "Where the content leaves doubt, such as matrix."),
    "start": _hint(str, "--start", "NODE", "A maze's start."),
    "goal": _hint(
        str, "--goal", "GOAL", "A maze's goals; standard, blank_first, snail or a board."
    ),
    "directed": _hint(bool, "--directed/--undirected", None, "Whether a maze's edges go one way."),
    "wall": _hint(str, "--wall", "SIGNS", "What stands for a wall in a grid, such as 1."),
    "weight": _hint(str, "--weight", "NAME", "The column or attribute of the edges' weights."),
    "encoding": _hint(str, "--encoding", "NAME", "Such as shift_jis, where the guess is wrong."),
}


def with_hints(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options for reading FILE, and passes them as its parameter `hints`."""

    @wraps(command)
    def with_options(**values: Any) -> None:
        hints = Hints(**{name: values.pop(name) for name in _HINTS})
        candidates(hints)  # A slip is reported once, not for each file.
        command(hints=hints, **values)

    parameters = dict(inspect.signature(command, eval_str=True).parameters)
    hints = parameters.pop("hints")
    for name, annotation in _HINTS.items():
        parameters[name] = hints.replace(name=name, annotation=annotation, default=None)
    return taking(parameters.values(), with_options)


def taking(
    parameters: Iterable[inspect.Parameter], command: Callable[..., None]
) -> Callable[..., None]:
    """Shows Typer these parameters in place of the command's `**values`."""
    keywords = [each.replace(kind=each.KEYWORD_ONLY) for each in parameters]
    command.__signature__ = inspect.Signature(keywords)  # pyright: ignore[reportFunctionMemberAccess]
    command.__annotations__ = {each.name: each.annotation for each in keywords}
    return command
