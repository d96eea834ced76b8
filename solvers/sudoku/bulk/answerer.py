"""Answers a few thousand lines at a time, with no Python object for a puzzle or a result."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from threading import Event

import numpy as np

from ....models.errors import Place
from ....models.problem import Task
from ...bulk import Records
from ...result import Result
from ..bitboard.batch import Batch
from .check import check
from .records import records, template

# A grid with more solutions than this takes the ordinary path.
_MOST_SOLUTIONS = 2
_LIMITS = {"one": 1, "unique": 2, "count": _MOST_SOLUTIONS + 1, "all": _MOST_SOLUTIONS + 1}
_NOT_A_DIGIT = 255
_SYMBOLS = {str(digit): digit for digit in range(10)} | {".": 0}
_DIGITS = bytes(_SYMBOLS.get(chr(byte), _NOT_A_DIGIT) for byte in range(256))

# Records, or a numbered line that is left for the ordinary path.
Piece = Records | tuple[int, str]


@dataclass(frozen=True)
class Answerer:
    """Answers one task on the lines of one file."""

    file: str
    solver: str
    task: Task
    expected_count: int | None = None
    cancelled: Event = field(default_factory=Event)

    def answer_all(self, chunks: Iterable[list[str]], jobs: int) -> Generator[Piece, None, None]:
        """The pieces in order. Only a few chunks are under way at a time, so memory stays flat."""
        if jobs == 1:
            for first_line, chunk in _numbered(chunks):
                yield from self._answer(first_line, chunk)
            return
        self._answer(1, ["1" * 81])  # Compiling in this thread lets Ctrl-C stop it.
        under_way: deque[Future[list[Piece]]] = deque()
        with ThreadPoolExecutor(jobs) as pool:
            try:
                for first_line, chunk in _numbered(chunks):
                    under_way.append(pool.submit(self._answer, first_line, chunk))
                    if len(under_way) > 2 * jobs:
                        yield from under_way.popleft().result()
                while under_way:
                    yield from under_way.popleft().result()
            finally:
                self.cancelled.set()

    def _answer(self, first_line: int, lines: list[str]) -> list[Piece]:
        grids, sound = _read(lines)
        started = time.perf_counter()
        batch = self._search(grids, sound)
        seconds = (time.perf_counter() - started) / len(lines)
        sound &= batch.counts <= _MOST_SOLUTIONS
        if self.expected_count is not None:
            sound &= batch.counts == min(self.expected_count, _LIMITS[self.task])
        check(grids, batch.counts, batch.solutions, sound)
        counts = range(_MOST_SOLUTIONS + 1)
        templates = tuple(template(partial(self._result, count, seconds)) for count in counts)
        pieces: list[Piece] = []
        for start, stop in _stretches(sound):
            if start < stop:
                part = slice(start, stop)
                answers = batch.counts[part], batch.solutions[part], batch.guesses[part]
                pieces.append(
                    Records(stop - start, records(templates, first_line + start, *answers))
                )
            if stop < len(lines):
                pieces.append((first_line + stop, lines[stop]))
        return pieces

    def _search(self, grids: np.ndarray, sound: np.ndarray) -> Batch:
        """Solve the grids. One that takes a whole step is left for the path that has a clock."""
        limit = _LIMITS[self.task]
        batch = Batch(grids, limit, keep=min(limit, _MOST_SOLUTIONS))
        while not batch.finished and not self.cancelled.is_set():
            in_hand = batch.done
            batch.step()
            if batch.done == in_hand:
                sound[in_hand] = False
                batch.skip()
        sound[batch.done :] = False
        return batch

    def _result(self, count: int, seconds: float, line: int, digit: int, guesses: int) -> Result:
        by = {} if self.solver == "bitboard" else {"by": "bitboard"}
        shown = 0 if self.task == "count" else count
        return Result(
            name=str(Place(self.file, line)),
            solver=self.solver,
            task=self.task,
            status="solved" if count else "unsolvable",
            complete=True,
            count=None if self.task == "one" else count,
            solutions=[{"grid": [[digit] * 9] * 9}] * shown,
            seconds=seconds,
            stats=by | {"guesses": guesses},
        )


def _numbered(chunks: Iterable[list[str]]) -> Iterator[tuple[int, list[str]]]:
    first_line = 1
    for chunk in chunks:
        yield first_line, chunk
        first_line += len(chunk)


def _read(lines: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """A grid for each line, and which lines are just 81 digits or dots."""
    if set(map(len, lines)) != {81}:
        lines = [line if len(line) == 81 else "?" * 81 for line in lines]
    digits = bytearray("".join(lines), "ascii", "replace").translate(_DIGITS)
    grids = np.frombuffer(digits, np.uint8).reshape(-1, 81)
    if _NOT_A_DIGIT not in digits:
        return grids, np.ones(len(grids), bool)
    plain = grids.max(axis=1) != _NOT_A_DIGIT
    grids[~plain] = 1  # The search refutes a grid of ones at once.
    return grids, plain


def _stretches(sound: np.ndarray) -> Iterator[tuple[int, int]]:
    """The start and stop of what lies before each unsound line, and after the last."""
    start = 0
    for stop in [*np.flatnonzero(~sound).tolist(), len(sound)]:
        yield start, stop
        start = stop + 1
