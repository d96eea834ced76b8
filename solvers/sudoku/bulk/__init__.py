"""The fast way from a long list of classic sudokus to lines of JSON.

Building a puzzle and a result in Python takes fifty times as long as `bitboard` takes to solve it.
Here a chunk of lines becomes an array, and kernels solve it, check it and spell out the records.
They are the ordinary ones, except that `seconds` is the mean of the chunk. Whatever is out of the
ordinary comes back as a puzzle or an error, in its place, for the caller to treat as usual.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain, groupby, islice
from typing import Any

from ....models.errors import InputError
from ....models.files.detection import choose
from ....models.files.reading import Entry
from ....models.files.sources import Source
from ....models.problem import Task
from ....models.sudoku.formats.lines import read_some
from ...bulk import Records

_SOLVERS = ("auto", "bitboard")
_PLAIN = re.compile(r"[0-9.]{81}")
_FEWEST_LINES = 1000
_LINES_A_CHUNK = 4096
# No grid stays here for nearly this long, so a time limit from here up cannot run out.
_SHORTEST_TIMEOUT = 0.1


def answer_list(
    source: Source,
    solver: str,
    task: Task | None,
    timeout: float | None,
    jobs: int,
    count: int | None,
) -> Iterator[Entry | Records] | None:
    """The file's entries with the classic sudokus answered, or None if this way does not suit."""
    has_time = timeout is None or timeout >= _SHORTEST_TIMEOUT
    if solver in _SOLVERS and task != "best" and has_time and _starts_plainly(source):
        return _list_entries(source, solver, task or "unique", jobs, count)
    return None


def _starts_plainly(source: Source) -> bool:
    plain = sum(_PLAIN.fullmatch(line) is not None for line in source.head)
    return plain >= max(50, 0.9 * len(source.sample)) and choose(source)[0].name == "lines"


def _list_entries(
    source: Source, solver: str, task: Task, jobs: int, count: int | None
) -> Iterator[Entry | Records]:
    faults: list[Exception] = []
    chunks = _chunks(chain(source.head, source.rest), faults)
    first = next(chunks)
    if len(first) < _FEWEST_LINES:
        yield from read_some(source, enumerate(first, 1))
    else:
        from .answerer import Answerer

        answerer = Answerer(source.name, solver, task, count)
        with closing(answerer.answer_all(chain([first], chunks), jobs)) as pieces:
            yield from _with_other_lines_read(source, pieces)
    if faults:
        raise faults[0]


def _chunks(lines: Iterator[str], faults: list[Exception]) -> Iterator[list[str]]:
    """The lines in lists. A fault in the file is put aside until those before it are answered."""
    while not faults:
        chunk: list[str] = []
        try:
            chunk.extend(islice(lines, _LINES_A_CHUNK))
        except (InputError, OSError) as fault:
            faults.append(fault)
        if not chunk:
            return
        yield chunk


def _with_other_lines_read(source: Source, pieces: Iterator[Any]) -> Iterator[Entry | Records]:
    """The reader gets each stretch of other lines whole, since a puzzle may span several."""
    for kind, stretch in groupby(pieces, type):
        read = iter if kind is Records else partial(read_some, source)
        yield from read(stretch)
