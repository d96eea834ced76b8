"""`kenzan draw`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..models.errors import InputError
from ..models.files.hints import NO_HINTS, Hints
from ..solvers.registry import get_solver
from ..view.terminal.results import answer
from . import options
from .inputs import each_answer, read_entries, read_rules
from .output import Outcome, complain
from .solve import exit_code

_Out = Annotated[Path, typer.Option("--out", "-o", metavar="PATH", help="An .svg, .png or .pdf.")]
_Solution = Annotated[
    bool | None,
    typer.Option(
        "--solution/--no-solution",
        help="By default all is shown solved but sudoku, whose solutions only a booklet has.",
        show_default=False,
    ),
]


@options.with_hints
def command(
    files: options.Files,
    out: _Out,
    solution: _Solution = None,
    solver: options.Solvers = None,
    rule: options.Rules = None,
    timeout: options.Timeout = 30,
    jobs: options.Jobs = 1,
    hints: Hints = NO_HINTS,
) -> None:
    from ..view import drawing
    from ..view.answers import solve_to_show

    spec, *others = solver or ["auto"]
    if others:
        raise InputError("draw takes one solver")
    get_solver(spec)
    outcome = Outcome()
    found = list(read_entries(files, read_rules(rule), hints))
    drawing.check_target(out, len(found))
    if solution is None and drawing.is_booklet(out, len(found)):
        solution = True
    solve = partial(solve_to_show, timeout=timeout, solver=spec)
    work = partial(drawing.answer_if_shown, solve=solve, is_shown=solution)
    entries = list(each_answer(work, found, outcome, "Solving", jobs))
    for puzzle, result in entries:
        if result and not result.complete:
            complain(f"{puzzle.name}: {answer(result)}")
            outcome.note(exit_code(result))
    if should_write(out, len(entries), len(found)):
        drawing.write(entries, out)
    outcome.exit()


def should_write(path: Path, good: int, given: int) -> bool:
    """The good puzzles of a list with bad ones make a new file, but never replace an old one."""
    if 0 < good < given and path.exists():
        complain(f"{path}: left as it was, since not every puzzle could go in it")
        return False
    return good > 0
