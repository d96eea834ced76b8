"""The list of commands, and what happens when one goes wrong."""

from __future__ import annotations

import io
import sys
import warnings
from typing import Annotated, Any

import typer

from ..models.errors import InputError, InputWarning
from ..models.kind import parts
from .groups import Command, lazy_group
from .output import Exit, complain

_COMMANDS = {
    "check": Command(
        "kenzan.cli.check:command",
        "Find the smallest puzzle that your own function or program gets wrong.",
    ),
    "solve": Command(
        "kenzan.cli.solve:command", "Answer each puzzle with one solver, `auto` by default."
    ),
    "compare": Command(
        "kenzan.cli.compare:command",
        "Run CP-SAT and every solver that suits, or the named ones, and check that they agree.",
    ),
    "explain": Command(
        "kenzan.cli.explain:command",
        "Show the steps to the solution, where two solutions differ, or why there is none.",
    ),
    "analyse": Command(
        "kenzan.cli.analyse:command",
        "Show the values that each place can take, the clues that can go, and those that it lacks.",
    ),
    "edit": Command(
        "kenzan.cli.edit:command",
        "Edit a puzzle on a live page, which shows its candidates and whether it is unique.",
    ),
    "bench": Command("kenzan.cli.bench:command", "Run a study, or whatever it still lacks."),
    "report": Command(
        "kenzan.cli.report:command",
        "Check a study's answers, and write DIR/report.html with its tables and plots.",
    ),
    "draw": Command(
        "kenzan.cli.draw:command",
        "Draw puzzles as SVG, PNG or PDF. Several in a PDF make a booklet, with solutions.",
    ),
    "play": Command(
        "kenzan.cli.play:command",
        "Write and open one page on which the puzzles can be played, with no server or network.",
    ),
    "convert": Command(
        "kenzan.cli.convert:command",
        "Write the puzzles in another format, unless it would drop a rule or a puzzle.",
    ),
    "list": Command(
        "kenzan.cli.listing:command",
        "List the solvers, the kinds, the built-in rules, the sudoku techniques or the examples.",
    ),
    "schema": Command(
        "kenzan.cli.listing:schema", "Print the JSON Schema of the puzzle file, for editors."
    ),
    "generate": Command(
        "kenzan.cli.generate:app",
        "Make puzzles to order, one JSON object a line. A command may also be a kind's file.",
    ),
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
