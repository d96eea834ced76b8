"""Turns the FILE arguments and `--rule` options into puzzles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TypeVar

from ..models.errors import InputError, brief
from ..models.files.documents import only_document
from ..models.files.hints import NO_HINTS, Hints
from ..models.files.reading import Entry, entries
from ..models.puzzle import Puzzle
from ..models.rules import Rule
from ..solvers.bulk import Records
from ..solvers.parallel import ordered_map
from ..solvers.progress import progress
from .output import Outcome, print_bytes

R = TypeVar("R")


def read_rules(texts: Iterable[str] | None) -> list[Rule]:
    rules: list[Rule] = []
    for text in texts or ():
        data = only_document(text, "--rule").data
        try:
            rules += map(Rule.parse, data if isinstance(data, list) else [data])
        except InputError as error:
            raise InputError(f"--rule {brief(text)}: {error.cause}") from None
    return rules


def read_entries(
    files: Iterable[str], rules: list[Rule], hints: Hints = NO_HINTS
) -> Iterator[Entry]:
    """Each puzzle with the rules added, or the error that stands in its place."""
    for file in files:
        for entry in entries(file, hints):
            yield _with_rules(entry, rules) if isinstance(entry, Puzzle) else entry


def each_answer(
    answer: Callable[[Puzzle], R],
    found: Iterable[Entry | Records],
    outcome: Outcome,
    doing: str,
    jobs: int = 1,
) -> Iterator[tuple[Puzzle, R]]:
    """Each puzzle with its answer, in order. Bad input is reported, and the rest go on.

    Records, which the bulk path has already answered, are printed in their turn.
    """
    answers = ordered_map(
        partial(_paired, answer), found, jobs, lambda entry: not isinstance(entry, Puzzle)
    )
    with progress(doing) as advance, closing(answers):
        for item in answers:
            if isinstance(item, InputError):
                outcome.bad_input(item)
            elif isinstance(item, Records):
                print_bytes(item.text)
            else:
                yield item
            advance(item.count if isinstance(item, Records) else 1)


def _paired(
    answer: Callable[[Puzzle], R], entry: Entry | Records
) -> tuple[Puzzle, R] | InputError | Records:
    if not isinstance(entry, Puzzle):
        return entry
    try:
        return entry, answer(entry)
    except InputError as error:
        return error if error.place else InputError(f"{entry.name}: {error}")


def _with_rules(puzzle: Puzzle, rules: list[Rule]) -> Entry:
    try:
        return puzzle.with_rules(*rules)
    except InputError as error:
        match error.path:
            case ("rules", int(index), *_) if index >= len(puzzle.rules):
                rule = brief(str(rules[index - len(puzzle.rules)]))
                where = "" if error.offset is None else f", column {error.offset + 1}"
                return InputError(f"{puzzle.name}: --rule {rule}{where}: {error.cause}")
        return InputError(f"{puzzle.name}: with --rule: {error}")
