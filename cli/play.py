"""`kenzan play`."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..models.files.hints import NO_HINTS, Hints
from ..view.terminal import plain
from . import options
from .draw import should_write
from .inputs import each_answer, read_entries, read_rules
from .output import Outcome, show

_PUZZLES_A_JOB, _MOST_JOBS = 25, 8

_Out = Annotated[
    Path | None,
    typer.Option("--out", "-o", metavar="PATH", help="An .html. By default, named after FILE."),
]
_Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, help="How many processes to use. By default, as needed."),
]
_Open = Annotated[bool, typer.Option("--open/--no-open", help="Open the page in a browser.")]


@options.with_hints
def command(
    files: options.Files,
    out: _Out = None,
    opens: _Open = True,
    rule: options.Rules = None,
    timeout: options.Timeout = None,
    jobs: _Jobs = None,
    hints: Hints = NO_HINTS,
) -> None:
    from ..view import page

    path = page.target(out, files[0])
    outcome = Outcome()
    found = list(read_entries(files, read_rules(rule), hints))
    page.check_count(len(found))
    work = partial(
        page.game, timeout=page.usual_timeout(len(found)) if timeout is None else timeout
    )
    jobs = jobs or max(1, min(os.cpu_count() or 1, len(found) // _PUZZLES_A_JOB, _MOST_JOBS))
    games = [game for _, game in each_answer(work, found, outcome, "Preparing", jobs)]
    if should_write(path, len(games), len(found)):
        page.write(games, path)
        is_open = opens and page.open_in_browser(path)
        show(plain(f"Wrote {path}" + ("" if is_open else "; open it in a browser to play")))
    outcome.exit()
