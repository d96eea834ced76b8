"""The list of commands, and what happens when one goes wrong."""

from __future__ import annotations

import io
import sys
import warnings
from typing import Annotated, Any

import typer

from ..models.errors import InputError, InputWarning
from ..models.kind import parts
from . import (
    analyse,
    bench,
    check,
    compare,
    convert,
    draw,
    edit,
    explain,
    generate,
    listing,
    play,
    report,
    solve,
)
from .groups import extended_by
from .output import Exit, complain


def _add_commands_of_kinds(group: typer.Typer) -> None:
    for own in parts("cli", "commands").values():
        own.add_commands(group)


app = typer.Typer(
    name="kenzan",
    cls=extended_by(_add_commands_of_kinds),
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command("check")(check.command)
app.command("solve")(solve.command)
app.command("compare")(compare.command)
app.command("explain")(explain.command)
app.command("analyse")(analyse.command)
app.add_typer(generate.app, name="generate")
app.command("edit")(edit.command)
app.command("bench")(bench.command)
app.command("report")(report.command)
app.command("draw")(draw.command)
app.command("play")(play.command)
app.command("convert")(convert.command)
app.command("list")(listing.command)
app.command("schema")(listing.schema)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"kenzan {version('kenzan')}")
        raise typer.Exit


@app.callback()
def _kenzan(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """State a puzzle once, solve it in independent ways, and check that they agree.

    Exit codes: 0 answered, agreed or passed; 1 a disagreement, a fault or a solver's error; 2 bad
    input; 3 not settled.
    """


def main() -> None:
    sys.set_int_max_str_digits(100_000)  # counts can be very long
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    warnings.simplefilter("always", InputWarning)
    warnings.showwarning = _warn
    try:
        app()
    except InputError as error:
        complain(error)
        sys.exit(Exit.BAD_INPUT)
    except BrokenPipeError:
        raise
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
        sys.exit(Exit.BAD_INPUT)


def _warn(message: Warning | str, *where: Any, **more: Any) -> None:
    complain(f"warning: {message}")
