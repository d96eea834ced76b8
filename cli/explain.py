"""`kenzan explain`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rich.text import Text

from ..compare.explain import Explanation, explain
from ..models.files.hints import NO_HINTS, Hints
from ..models.puzzle import Puzzle
from ..view.terminal import narration, picture, plain
from ..view.terminal.results import answer
from . import options
from .inputs import each_answer, read_entries, read_rules
from .output import Exit, Outcome, print_json, show, show_indented
from .solve import exit_code


@options.with_hints
def command(
    files: options.Files,
    rule: options.Rules = None,
    timeout: options.Timeout = None,
    jobs: options.Jobs = 1,
    json: options.Json = False,
    hints: Hints = NO_HINTS,
) -> None:
    outcome = Outcome()
    found = read_entries(files, read_rules(rule), hints)
    work = partial(explain, timeout=timeout)
    for puzzle, told in each_answer(work, found, outcome, "Explaining", jobs):
        outcome.note(exit_code(told.result))
        outcome.note(Exit.UNSETTLED if told.reason else Exit.SETTLED)
        if json:
            print_json(told.to_data())
            continue
        show(Text.assemble(plain(puzzle.name, "bold"), ": ", plain(answer(told.result))))
        for paragraph in _paragraphs(puzzle, told):
            show_indented(paragraph)
    outcome.exit()


def _paragraphs(puzzle: Puzzle, told: Explanation) -> Iterator[Text]:
    yield from narration(puzzle, told.steps or [])
    for number, solution in enumerate(told.result.solutions or [None], 1):
        if told.differences:
            yield Text(f"Solution {number}:", "bold")
        yield picture(puzzle, solution)
    if told.differences:
        yield plain(f"They differ at {', '.join(told.differences)}.")
    yield from map(plain, told.notes)
    if told.conflict == []:
        yield Text("The board itself allows no solution; leaving out a rule would not help.")
    elif told.conflict:
        is_minimal = told.reason is None and len(told.conflict) > 1
        yield Text(
            "The conflict, from which nothing can be left out:" if is_minimal else "The conflict:"
        )
        yield from (plain(f"  {label}", "red") for label in told.conflict)
    if told.reason and told.reason != told.result.reason:
        yield plain(f"The explanation is not complete: {told.reason}.", "yellow")
