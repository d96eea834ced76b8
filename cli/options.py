"""The arguments and options that several commands share."""

from __future__ import annotations

import math
from typing import Annotated

import typer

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
        "--solver", "-s", metavar="NAME[,KEY=VALUE...]", help="See `kenzan list solvers`."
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
Jobs = Annotated[int, typer.Option("--jobs", "-j", min=1, help="How many processes to use.")]
Seed = Annotated[int, typer.Option("--seed", help="For whatever is random.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
