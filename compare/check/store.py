"""Findings as puzzle files. What a replay needs beyond the puzzle is under `meta.finding`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...models import read
from ...models.errors import InputError, Place
from ...models.puzzle import LABELS, Puzzle
from ...models.schema import puzzle_from
from .report import Finding

FORMAT_VERSION = 1


@dataclass(frozen=True)
class SavedFinding:
    file: Path
    puzzle: Puzzle
    after: list[Puzzle]
    is_repeatable: bool


def kind_name(puzzle: Puzzle) -> str:
    """A declared kind goes by its own name, and not by the kind that it is declared in."""
    return getattr(puzzle, "kind_name", puzzle.kind)


def path_for(folder: Path, finding: Finding) -> Path:
    puzzle = finding.puzzle
    return folder / f"{kind_name(puzzle)}-{finding.fault}-{puzzle.fingerprint()[:8]}.yaml"


def save(file: Path, finding: Finding) -> None:
    notes = {"version": FORMAT_VERSION} | {
        key: value
        for key, value in finding.to_data().items()
        if key in ("fault", "input", "detail", "after", "repeatable", "replay")
    }
    task = {"task": finding.expected.task} if finding.expected else {}
    data = finding.puzzle.to_data() | task | {"meta": {"finding": notes}}
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(f".{os.getpid()}.tmp")
    lines = (f"{key}: {json.dumps(value)}\n" for key, value in data.items())
    draft.write_text("".join(lines), encoding="utf-8")
    draft.replace(file)


def load(file: Path) -> Iterator[SavedFinding]:
    """The puzzles in any file. Those that are findings bring their history."""
    for puzzle in read(file):
        notes = puzzle.meta.get("finding", {"version": FORMAT_VERSION})
        place = Place(str(file))
        if not isinstance(notes, dict) or notes.get("version") != FORMAT_VERSION:
            cause = f"this Kenzan reads findings of version {FORMAT_VERSION}"
            raise InputError(cause, ("meta", "finding"), place=place)
        try:
            if not isinstance(earlier := notes.get("after", []), list):
                raise InputError("should be a list of puzzles")
            after = [puzzle_from(data) for data in earlier]
        except InputError as error:
            raise error.under("meta", "finding", "after").at(place) from None
        bare = {key: v for key, v in puzzle.to_data().items() if key not in LABELS}
        yield SavedFinding(file, puzzle_from(bare), after, notes.get("repeatable") is not False)
