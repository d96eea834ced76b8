"""The commands that sudoku adds to `kenzan`, and the lists that it adds to `kenzan list`."""

from collections.abc import Iterator

import typer

from . import rate


def _techniques() -> Iterator[dict[str, object]]:
    from ...solvers.sudoku.logic import TECHNIQUES

    return (dict(vars(technique)) for technique in TECHNIQUES.values())


def add_commands(app: typer.Typer) -> None:
    app.command("rate")(rate.command)


LISTS = {"techniques": _techniques}
