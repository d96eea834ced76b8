"""Fills an order, into a JSON Lines bank that survives being killed.

A run is a series of numbered attempts. Each depends only on the order, the seed and its number, and
they are taken in order. So the number of processes changes nothing, and a bank's last puzzle says
where to continue.
"""

from __future__ import annotations

import itertools
import json
import math
import os
import random
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from ..models.core.checkpoints import watching
from ..models.errors import InputError, Place
from ..models.problem import Unfinished
from ..models.puzzle import Puzzle
from ..models.schema import puzzle_from
from ..solvers.parallel import ordered_map
from ..solvers.progress import notice, progress
from .order import Order, stop_at

# Raise this when a seed starts to give other puzzles, so that old runs are not continued.
_VERSION = 1
_LINE_START = b'{"kind": "'
# Starting processes takes longer than most small orders.
_SECONDS_ALONE = 1.0
_REPEATS_TO_GIVE_UP = 200


def generate(
    order: Order,
    count: int = 1,
    *,
    out: Path | str | None = None,
    seed: int = 0,
    timeout: float | None = None,
    jobs: int = 1,
) -> Generator[Puzzle]:
    """Yield new puzzles until there are `count`, with those that `out` has for this order and seed.

    Each is in the bank before it is yielded. Raises `Unfinished` after `timeout` seconds, or when
    the order seems to have no more different puzzles.
    """
    if timeout is not None and not timeout >= 0:
        raise InputError(f"a time limit is a number of seconds from 0 up, not {timeout}")
    with ExitStack() as stack:
        bank = Bank(order, {"version": _VERSION, "order": order.key(), "seed": seed})
        if out is not None:
            bank.resume(stack.enter_context(open(out, "a+b")))
        if bank.made >= count:
            return
        order.prepare()
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        attempts = stack.enter_context(closing(_attempts(order, bank, deadline, jobs)))
        advance = stack.enter_context(progress("Generating", count))
        advance(bank.made)
        try:
            while bank.made < count:
                with watching(partial(stop_at, deadline)):  # storing a huge puzzle is slow too
                    puzzle = bank.accept(attempts)
                advance(1)
                yield puzzle
        except Unfinished as stop:
            is_late = time.monotonic() >= deadline
            cause = f"the time limit of {timeout:g} s ran out" if is_late else stop
            raise Unfinished(f"{bank.made:,} of {count:,} made: {cause}") from None


def _attempts(
    order: Order, bank: Bank, deadline: float, jobs: int
) -> Generator[tuple[int, Puzzle | None]]:
    work = partial(_attempt, order, json.dumps(bank.run), deadline)
    alone_until = time.monotonic() + _SECONDS_ALONE
    numbers = itertools.count(bank.next_attempt)
    return ordered_map(work, numbers, jobs, lambda _: time.monotonic() < alone_until)


def _attempt(order: Order, run: str, deadline: float, number: int) -> tuple[int, Puzzle | None]:
    stop_at(deadline)
    with watching(partial(stop_at, deadline)):
        return number, order.attempt(random.Random(f"{run} {number}"), deadline)


class Bank:
    """What a run has made so far, and the file that holds it, if any."""

    def __init__(self, order: Order, run: dict[str, Any]) -> None:
        self.order, self.run = order, run
        self.made = self.next_attempt = 0
        self._likenesses: set[str] = set()
        self._file: BinaryIO | None = None

    def resume(self, file: BinaryIO) -> None:
        """Read a bank and mend its last line. Nothing is changed unless all the rest is sound."""
        _lock(file)
        file.seek(0)
        line = b"\n"
        for number, line in enumerate(file, 1):
            if _is_torn(line):
                notice(f"dropping the unfinished line {number} of the bank")
                file.truncate(file.tell() - len(line))
                line = b"\n"
            elif line.strip():
                self._recall(_parsed(line, Place(str(file.name), number)))
        if not line.endswith(b"\n"):
            file.write(b"\n")
        self._file = file

    def _recall(self, puzzle: Puzzle) -> None:
        self._likenesses |= self.order.likenesses(puzzle)
        match puzzle.meta.get("generated"):
            case {"attempt": int(attempt), **run} if run == self.run:
                self.made += 1
                self.next_attempt = max(self.next_attempt, attempt + 1)

    def accept(self, attempts: Iterator[tuple[int, Puzzle | None]]) -> Puzzle:
        """Name and store the next puzzle that is unlike all before it."""
        repeats = 0
        while True:
            number, puzzle = next(attempts)
            if puzzle is None:
                continue
            likenesses = self.order.likenesses(puzzle)
            if self._likenesses.isdisjoint(likenesses):
                self._likenesses |= likenesses
                return self._store(puzzle, number)
            # The more there are, the longer the last few take to turn up by chance.
            if (repeats := repeats + 1) > _REPEATS_TO_GIVE_UP + 10 * self.made:
                raise Unfinished(f"the last {repeats:,} were all repeats, so there may be no more")

    def _store(self, puzzle: Puzzle, attempt: int) -> Puzzle:
        meta = puzzle.meta | {"generated": self.run | {"attempt": attempt}}
        puzzle = puzzle.replace(name=f"{puzzle.kind_name}-{puzzle.fingerprint()[:10]}", meta=meta)
        if self._file:
            self._file.write(json.dumps(puzzle.to_data()).encode() + b"\n")
            self._file.flush()
            with suppress(OSError):  # not every file system can
                os.fsync(self._file.fileno())
        self.made += 1
        return puzzle


def _is_torn(line: bytes) -> bool:
    """Whether this is the start of one of our lines, whose writing was cut short."""
    if line.endswith(b"\n") or not _LINE_START.startswith(line[: len(_LINE_START)]):
        return False
    try:
        json.loads(line)
    except ValueError:
        return True
    return False


def _parsed(line: bytes, place: Place) -> Puzzle:
    try:
        return puzzle_from(json.loads(line))
    except InputError as error:
        raise error.at(place) from None
    except (ValueError, RecursionError):
        raise InputError("a bank has one puzzle a line, in JSON", place=place) from None


def _lock(file: BinaryIO) -> None:
    try:
        import fcntl
    except ImportError:  # Windows
        return
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError("another run is adding to it", place=Place(str(file.name))) from None
