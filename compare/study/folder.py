"""A study's folder: one results file, and one more for each shard."""

from __future__ import annotations

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ...models.errors import InputError, Place, brief
from ...solvers.progress import notice
from .store import Store, file_errors, opened

RESULTS = "results.sqlite"


@dataclass(frozen=True)
class Shard:
    """One of `total` shares of the puzzles, counted from 1."""

    number: int
    total: int

    @classmethod
    def parse(cls, text: str) -> Shard:
        written = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
        if not written or not 1 <= int(written[1]) <= int(written[2]):
            raise InputError(f"a shard is i/n with i from 1 to n, as in 1/4, not {brief(text)}")
        return cls(int(written[1]), int(written[2]))

    def holds(self, puzzle_key: str) -> bool:
        """By hash, so that a puzzle stays in its shard when others are added."""
        return int(puzzle_key, 16) % self.total == self.number - 1


@contextmanager
def for_writing(folder: Path, shard: Shard | None) -> Iterator[Store]:
    """The file that this command alone may write, holding all that is already done.

    Shards never open each other's files: on a cluster they run on different machines.
    """
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / (f"shard-{shard.number}-of-{shard.total}.sqlite" if shard else RESULTS)
    with _alone(path), opened(path) as store:
        for other in _results_files(folder):
            if other != path and (shard is None or other.name == RESULTS):
                store.absorb(other)
        yield store


@contextmanager
def snapshot(folder: str | os.PathLike[str]) -> Iterator[Store]:
    """A private merge of the folder's files, so that reading never holds up a running study."""
    with closing(Store(None)) as store:
        for path in _results_files(Path(folder)):
            store.absorb(path)
        if store.settings() is None:
            cause = "holds no study; `kenzan bench STUDY --out DIR` runs one"
            raise InputError(cause, place=Place(os.fspath(folder)))
        yield store


def _results_files(folder: Path) -> list[Path]:
    return [*folder.glob(RESULTS), *sorted(folder.glob("shard-*.sqlite"))]


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    """Wait for any other writer. SQLite's lock is portable, and goes when its holder is killed."""
    lock_file = path.with_name(f".{path.stem}.lock")
    with file_errors(lock_file), closing(sqlite3.connect(lock_file, timeout=0.2)) as lock:
        if not _take(lock):
            notice(f"another command is writing to {path}; waiting for it to finish")
            while not _take(lock):
                pass
        yield


def _take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
