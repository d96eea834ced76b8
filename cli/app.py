"""The list of commands, and what happens when one goes wrong."""

from __future__ import annotations

import io
import sys
import warnings
from typing import Annotated, Any

import typer

from ..models.errors import InputError, InputWarning
from ..models.kind import parts
from .groups import lazy_group
from .output import Exit, complain

_COMMANDS = {
    "check": "kenzan.cli.check:command",
    "solve": "kenzan.cli.solve:command",
    "compare": "kenzan.cli.compare:command",
    "explain": "kenzan.cli.explain:command",
    "analyse": "kenzan.cli.analyse:command",
    "edit": "kenzan.cli.edit:command",
    "bench": "kenzan.cli.bench:command",
    "report": "kenzan.cli.report:command",
    "draw": "kenzan.cli.draw:command",
    "play": "kenzan.cli.play:command",
    "convert": "kenzan.cli.convert:command",
    "list": "kenzan.cli.listing:command",
    "schema": "kenzan.cli.listing:schema",
    "generate": "kenzan.cli.generate:app",
}


def _add_commands_of_kinds(group: typer.Typer) -> None:
    for own in parts("cli", "commands").values():
        own.add_commands(group)


app = typer.Typer(
    name="kenzan",
    cls=lazy_group(_COMMANDS, _add_commands_of_kinds),
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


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
