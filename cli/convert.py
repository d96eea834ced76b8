"""`kenzan convert`."""

from __future__ import annotations

import sys
import warnings
from pathlib import Path
from typing import Annotated

import typer

from ..models.errors import InputError, InputWarning
from ..models.files.catalogue import formats, formats_by_name, sites
from ..models.files.converting import converted
from ..models.files.hints import NO_HINTS, Hints
from ..models.files.writing import replacing
from ..models.puzzle import Puzzle
from ..solvers.general.exporting import LANGUAGES, SUFFIXES, exported
from . import options
from .inputs import read_entries, read_rules
from .output import Outcome

_WRITTEN = ", ".join(
    [
        *(each.name for each in formats().values() if each.write),
        *("json", "csv", "ss", *sites(), *LANGUAGES),
    ]
)
To = Annotated[
    str | None,
    typer.Option("--to", metavar="FORMAT", help=f"By default, the suffix of --out. {_WRITTEN}."),
]
Out = Annotated[
    Path | None, typer.Option("--out", "-o", metavar="PATH", help="By default, standard output.")
]
_Timeout = Annotated[
    float,
    typer.Option(min=0, metavar="SECONDS", help="For finding the solution that a link carries."),
]


@options.with_hints
def command(
    files: options.Files,
    to: To = None,
    out: Out = None,
    task: options.TaskOption = None,
    rule: options.Rules = None,
    timeout: _Timeout = 30,
    hints: Hints = NO_HINTS,
) -> None:
    out = None if out == Path("-") else out
    to = to or _format_of(out)
    outcome, puzzles = Outcome(), list[Puzzle]()
    is_whole = True
    for entry in read_entries(files, read_rules(rule), hints):
        if isinstance(entry, InputError):
            outcome.bad_input(entry)
            is_whole = False
        else:
            puzzles.append(entry.replace(task=task) if task else entry)
    if is_whole and to.lower() in sites():
        _write("".join(_link(each, to.lower(), timeout) for each in puzzles).encode(), out)
    elif is_whole:
        _write((exported if to in LANGUAGES else converted)(puzzles, to).encode(), out)
    outcome.exit()


def _link(puzzle: Puzzle, site: str, timeout: float) -> str:
    from ..view.sharing import link

    url, notes = link(puzzle, site, timeout)
    for note in notes:
        warnings.warn(note, InputWarning, stacklevel=2)
    return f"{url}\n"


def _format_of(out: Path | None) -> str:
    if out is None:
        return "yaml"
    if (suffix := out.suffix[1:].lower()) not in (*formats_by_name(), *SUFFIXES):
        raise InputError(f"{out}: the suffix names no format; give --to, one of {_WRITTEN}")
    return SUFFIXES.get(suffix, suffix)


def _write(content: bytes, out: Path | None) -> None:
    if out is None:
        sys.stdout.buffer.write(content)
    else:
        with replacing(out) as draft:
            draft.write_bytes(content)
