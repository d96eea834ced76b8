"""The results file. A run is filed under what it measured, so two setups can never be mixed."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ...models.errors import InputError, Place
from ...solvers.result import Result
from .records import Instance, Job, Record, Setup, key_of

FORMAT_VERSION = 2
APPLICATION_ID = 0x4B5A4E53  # "KZNS"

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE puzzles (key TEXT PRIMARY KEY, hash TEXT NOT NULL, task TEXT NOT NULL,
    data TEXT NOT NULL);
CREATE TABLE setups (key TEXT PRIMARY KEY, solver TEXT NOT NULL, details TEXT NOT NULL);
CREATE TABLE machines (key TEXT PRIMARY KEY, details TEXT NOT NULL);
CREATE TABLE generated (recipe TEXT PRIMARY KEY, data TEXT NOT NULL);
CREATE TABLE runs (puzzle TEXT NOT NULL, setup TEXT NOT NULL, repeat INTEGER NOT NULL,
    machine TEXT NOT NULL, finished REAL NOT NULL, seconds REAL NOT NULL, cpu_seconds REAL,
    peak_bytes INTEGER, exceeded TEXT, claim TEXT NOT NULL, added_bytes INTEGER,
    improvements TEXT, PRIMARY KEY (puzzle, setup, repeat));
CREATE TABLE study (planned REAL NOT NULL, settings TEXT NOT NULL);
CREATE TABLE listed_setups (position INTEGER PRIMARY KEY, setup TEXT NOT NULL UNIQUE);
CREATE TABLE listed_puzzles (position INTEGER PRIMARY KEY, puzzle TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL, section TEXT NOT NULL, variant TEXT, parameters TEXT NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_FROM_VERSION_1 = """
BEGIN IMMEDIATE;
ALTER TABLE runs ADD COLUMN added_bytes INTEGER;
ALTER TABLE runs ADD COLUMN improvements TEXT;
PRAGMA user_version = 2;
COMMIT;
"""
_RUN_COLUMNS = {1: "*, NULL, NULL", 2: "*"}  # by the version of the file that they are read from
_GROWING = ("puzzles", "setups", "machines", "generated", "runs")
_PLAN = ("study", "listed_setups", "listed_puzzles")
_CLAIMED = ("status", "complete", "count", "cost", "bound", "solutions", "reason", "stats")
_PAGE = 200
_BUSY_SECONDS = 600


class Store:
    """Every run ever recorded, and the plan, which says which of them make up the study now.

    It keeps SQLite's rollback journal, since a write-ahead log fails on network file systems.
    Its SQL is no newer than SQLite 3.7.17, which clusters still have.
    """

    def __init__(self, path: Path | None) -> None:
        """With no path, the store is temporary."""
        self._db = sqlite3.connect(path or "", timeout=_BUSY_SECONDS)
        try:
            if (version := self._version("main", path)) != FORMAT_VERSION:
                self._db.executescript(_FROM_VERSION_1 if version else _SCHEMA)
        except BaseException:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    def commit(self) -> None:
        self._db.commit()

    def absorb(self, path: Path) -> None:
        """Take in another file's runs, and its plan if that is the newer."""
        with file_errors(path):
            self._db.execute("ATTACH ? AS other", (str(path),))
            if version := self._version("other", path):
                with self._db:
                    for table in _GROWING:
                        columns = _RUN_COLUMNS[version] if table == "runs" else "*"
                        self._db.execute(
                            f"INSERT OR IGNORE INTO {table} SELECT {columns} FROM other.{table}"
                        )
                    if self._planned("other") > self._planned("main"):
                        self._db.execute("REPLACE INTO main.puzzles SELECT * FROM other.puzzles")
                        for table in _PLAN:
                            self._db.execute(f"DELETE FROM main.{table}")
                            self._db.execute(f"INSERT INTO {table} SELECT * FROM other.{table}")
            self._db.execute("DETACH other")

    def generated(self, recipe: str, make: Callable[[], str]) -> str:
        """The puzzle that a recipe makes. It is made once, since that can take long."""
        if kept := self._one("SELECT data FROM generated WHERE recipe = ?", recipe):
            return kept
        self._db.execute("INSERT INTO generated VALUES (?, ?)", (recipe, data := make()))
        return data

    def plan(
        self, settings: dict[str, Any], setups: Sequence[Setup], instances: Iterable[Instance]
    ) -> int:
        """Replace the plan, whole or not at all. Returns how many named puzzles changed."""
        db = self._db
        db.execute(
            "CREATE TEMP TABLE fresh (position INTEGER PRIMARY KEY, puzzle, name, section, variant,"
            " parameters, hash, task, data, copy)"
        )
        db.execute("CREATE INDEX temp.copies ON fresh (hash, task, copy)")
        latest = "SELECT max(copy) FROM fresh WHERE hash = ? AND task = ?"
        try:
            for each in instances:
                listed = (each.name, each.section, each.variant, json.dumps(each.parameters))
                # A puzzle that is listed twice is measured twice, so each copy has its own key.
                copy = 1 + (self._one(latest, each.hash, each.task) or 0)
                key = key_of(each.hash, each.task, copy)
                row = (key, *listed, each.hash, each.task, each.data, copy)
                db.execute("INSERT INTO fresh VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        finally:
            db.commit()  # keeps what has been generated so far
        with db:
            changed = self._one(
                "SELECT count(*) FROM listed_puzzles WHERE name IN (SELECT name FROM fresh)"
                " AND puzzle NOT IN (SELECT puzzle FROM fresh)"
            )
            # A puzzle's `expect` may have changed, since it is no part of the hash.
            db.execute("INSERT OR REPLACE INTO puzzles SELECT puzzle, hash, task, data FROM fresh")
            for table in _PLAN:
                db.execute(f"DELETE FROM {table}")
            db.execute("INSERT INTO study VALUES (?, ?)", (time.time(), json.dumps(settings)))
            db.execute(
                "INSERT INTO listed_puzzles"
                " SELECT position, puzzle, name, section, variant, parameters FROM fresh"
            )
            for setup in setups:
                row = (setup.key, setup.solver, json.dumps(setup.details))
                db.execute("INSERT OR IGNORE INTO setups VALUES (?, ?, ?)", row)
                db.execute("INSERT INTO listed_setups VALUES (NULL, ?)", (setup.key,))
            db.execute("DROP TABLE fresh")
        return changed

    def pending(self, setup: Setup, repeat: int) -> Iterator[Job]:
        """The listed puzzles that lack this run, a page at a time so that runs can be added."""
        query = (
            "SELECT position, key, data, task FROM listed_puzzles JOIN puzzles ON key = puzzle"
            " WHERE position > ? AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.puzzle = key"
            " AND setup = ? AND repeat = ?) ORDER BY position LIMIT ?"
        )
        last = 0
        while page := self._db.execute(query, (last, setup.key, repeat, _PAGE)).fetchall():
            yield from (Job(key, data, task, repeat) for _, key, data, task in page)
            last = page[-1][0]

    def add(self, setup: Setup, puzzle: str, record: Record) -> None:
        """File a run, unless it is there already."""
        machine, result = key_of(record.machine), record.result.to_data()
        claim = json.dumps({key: result[key] for key in _CLAIMED})
        used = (record.result.seconds, record.cpu_seconds, record.peak_bytes, record.limit)
        later = (record.added_bytes, json.dumps(record.improvements))
        self._db.execute(
            "INSERT OR IGNORE INTO machines VALUES (?, ?)", (machine, json.dumps(record.machine))
        )
        self._db.execute(
            "INSERT OR IGNORE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (puzzle, setup.key, record.repeat, machine, time.time(), *used, claim, *later),
        )

    def settings(self) -> dict[str, Any] | None:
        return json.loads(self._one("SELECT settings FROM study") or "null")

    def setups(self) -> list[Setup]:
        query = (
            "SELECT solver, details FROM listed_setups JOIN setups ON key = setup ORDER BY position"
        )
        return [Setup(solver, json.loads(details)) for solver, details in self._db.execute(query)]

    def run_count(self) -> int:
        """All the runs, also those that the plan has no use for."""
        return self._one("SELECT count(*) FROM runs")

    def listed(self) -> Iterator[tuple[Instance, list[Record]]]:
        """Each puzzle of the plan, with the runs on it that count."""
        repeats = (self.settings() or {}).get("repeats", 0)
        machines = {k: json.loads(v) for k, v in self._db.execute("SELECT * FROM machines")}
        puzzles = self._db.execute(
            "SELECT key, name, section, variant, parameters, task, hash, data"
            " FROM listed_puzzles JOIN puzzles ON key = puzzle ORDER BY position"
        )
        runs = (
            "SELECT solver, seconds, claim, machine, added_bytes, improvements, repeat,"
            " cpu_seconds, peak_bytes, exceeded"
            " FROM runs JOIN listed_setups USING (setup) JOIN setups ON key = setup"
            " WHERE puzzle = ? AND repeat <= ? ORDER BY position, repeat"
        )
        for key, name, section, variant, parameters, task, *puzzle in puzzles:
            records = []
            for row in self._db.execute(runs, (key, repeats)):
                solver, seconds, claim, machine, added, improvements, *first = row
                result = Result(
                    name=name, solver=solver, task=task, seconds=seconds, **json.loads(claim)
                )
                later = {"added_bytes": added, "improvements": json.loads(improvements or "[]")}
                records.append(Record(result, *first, machine=machines[machine], **later))
            yield Instance(name, section, variant, json.loads(parameters), task, *puzzle), records

    def _one(self, query: str, *values: Any) -> Any:
        return (self._db.execute(query, values).fetchone() or [None])[0]

    def _planned(self, schema: str) -> float:
        return self._one(f"SELECT planned FROM {schema}.study") or 0

    def _version(self, schema: str, path: Path | None) -> int | None:
        """None for an empty file, and an error for any other that cannot be read."""
        if not self._one(f"SELECT count(*) FROM {schema}.sqlite_master"):
            return None
        if self._one(f"PRAGMA {schema}.application_id") != APPLICATION_ID:
            raise InputError("this is not a Kenzan results file", place=Place(str(path)))
        if (version := self._one(f"PRAGMA {schema}.user_version")) not in _RUN_COLUMNS:
            cause = f"this Kenzan reads results up to version {FORMAT_VERSION}, not {version}"
            raise InputError(cause, place=Place(str(path)))
        return version


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    """A damaged file or a full disk is the user's to mend, so it gets a short error."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise InputError(f"cannot use this file: {error}", place=Place(str(path))) from None


@contextmanager
def opened(path: Path) -> Iterator[Store]:
    with file_errors(path), closing(Store(path)) as store:
        yield store
