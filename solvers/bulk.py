"""Lets a kind answer a long list straight into JSON, by the `answer_list` of its `bulk` module."""

from __future__ import annotations

import os
from collections.abc import Generator
from dataclasses import dataclass

from ..models.errors import InputError
from ..models.files.hints import NO_HINTS, Hints
from ..models.files.reading import Entry, entries, opened_puzzles, source_entries
from ..models.kind import parts
from ..models.problem import Task

_FEWEST_LINES = 50


@dataclass(frozen=True)
class Records:
    """So many whole lines of JSON, each a complete and verified answer."""

    count: int
    text: memoryview


def entries_or_records(
    name: str,
    solver: str,
    task: Task | None,
    timeout: float | None,
    jobs: int,
    hints: Hints = NO_HINTS,
    count: int | None = None,
) -> Generator[Entry | Records, None, None]:
    """What `entries(name)` yields, with long stretches of puzzles already answered.

    A puzzle whose answer contradicts the expected `count` is never among those.
    """
    if hints.overrides or not (name == "-" or os.path.isfile(name)):
        yield from entries(name, hints)
        return
    try:
        with opened_puzzles(name, hints) as source:
            kinds = parts("solvers", "bulk").values() if len(source.head) >= _FEWEST_LINES else ()
            offers = (own.answer_list(source, solver, task, timeout, jobs, count) for own in kinds)
            yield from next(filter(None, offers), None) or source_entries(source)
    except InputError as error:
        yield error
