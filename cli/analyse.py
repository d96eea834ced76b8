"""`kenzan analyse`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import typer
from rich.text import Text

from ..compare.analyse import Analysis, analyse
from ..models.files.hints import NO_HINTS, Hints
from ..models.puzzle import Puzzle
from ..view.terminal import picture, plain
from ..view.terminal.candidates import candidates_picture
from . import options
from .inputs import each_answer, read_entries, read_rules
from .output import Exit, Outcome, print_json, show, show_indented

_COUNTS = {None: "unknown", 0: "no solution", 1: "unique solution", 2: "more than one solution"}

_Clues = Annotated[
    bool, typer.Option(help="Also look for redundant clues, and for clues that make it unique.")
]


@options.with_hints
def command(
    files: options.Files,
    rule: options.Rules = None,
    clues: _Clues = True,
    timeout: options.Timeout = 60,
    jobs: options.Jobs = 1,
    json: options.Json = False,
    hints: Hints = NO_HINTS,
) -> None:
    outcome = Outcome()
    found = read_entries(files, read_rules(rule), hints)
    work = partial(analyse, timeout=timeout, clues=clues)
    for puzzle, known in each_answer(work, found, outcome, "Analysing", jobs):
        if not known.complete:
            outcome.note(Exit.FAULT if known.failed else Exit.UNSETTLED)
        if json:
            print_json(known.to_data())
            continue
        show(Text.assemble(plain(puzzle.name, "bold"), ": ", _COUNTS[known.count]))
        for paragraph in _paragraphs(puzzle, known):
            show_indented(paragraph)
    outcome.exit()


def _paragraphs(puzzle: Puzzle, known: Analysis) -> Iterator[Text]:
    if known.count == 2 and known.candidates is not None:
        yield candidates_picture(puzzle, known.candidates, known.undecided)
    elif known.count is not None:
        yield picture(puzzle, known.solutions[0] if known.solutions else None)
    if known.conflict == []:
        yield Text("The board itself allows no solution.")
    yield from _listed("These cannot all hold:", known.conflict, "red")
    yield from _listed("Adding these would make it unique:", known.suggestions, "green")
    if known.count == 0:
        yield from _listed("Taking away any one of these gives it a solution:", known.needed)
    elif known.needed and not (known.redundant or known.unchecked):
        yield Text("No clue is redundant.")
    else:
        yield from _listed("Any one of these clues can go:", known.redundant)
    if not known.complete:
        unchecked = f" Clues not checked: {len(known.unchecked):,}." if known.unchecked else ""
        yield plain(f"The analysis is not complete: {known.reason}.{unchecked}", "yellow")


def _listed(heading: str, labels: list[str] | None, style: str = "") -> Iterator[Text]:
    if labels:
        yield Text(heading)
        yield from (plain(f"  {label}", style) for label in labels)
