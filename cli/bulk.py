"""`kenzan solve --json`, where long lists of sudokus arrive already answered."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial

from ..models.errors import InputError
from ..models.formats.reading import Entry
from ..models.puzzle import Puzzle
from ..solvers import Result
from ..solvers.parallel import ordered_map
from ..solvers.progress import progress
from ..solvers.sudoku.bulk import Records
from .inputs import _paired
from .output import Outcome

Work = Callable[[Puzzle], Result]


def each_unprinted_answer(
    work: Work, found: Iterable[Entry | Records], outcome: Outcome, jobs: int
) -> Iterator[tuple[Puzzle, Result]]:
    """Like `each_answer`, but records are printed here, in their turn."""
    answers = ordered_map(partial(_answer, work), found, jobs, _is_light)
    with progress("Solving") as advance, closing(answers):
        for item in answers:
            if isinstance(item, Records):
                sys.stdout.buffer.write(item.text)
                sys.stdout.buffer.flush()
            elif isinstance(item, InputError):
                outcome.bad_input(item)
            else:
                yield item
            advance(item.count if isinstance(item, Records) else 1)


def _answer(work: Work, item: Entry | Records) -> tuple[Puzzle, Result] | InputError | Records:
    return item if isinstance(item, Records) else _paired(work, item)


def _is_light(item: Entry | Records) -> bool:
    return not isinstance(item, Puzzle)
