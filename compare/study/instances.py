"""Lists a study's puzzles, one at a time."""

from __future__ import annotations

import json
import os
import random
from collections.abc import Callable, Iterator
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

from ...data import bundled
from ...models import read
from ...models.errors import InputError
from ...models.problem import Unfinished
from ...models.puzzle import Puzzle
from ...models.schema import puzzle_from
from ...solvers.expecting import expecting
from .generators import generator
from .records import Instance, key_of
from .schema import PuzzleSet, StudyFile, combinations

# Takes a recipe and a way to make its puzzle, and returns the puzzle in JSON.
Remember = Callable[[str, Callable[[], str]], str]
Found = Iterator[tuple[Puzzle, str, dict[str, Any]]]

_USUAL_COUNT = 10


def instances(source: StudyFile, remember: Remember) -> Iterator[Instance]:
    study = source.study
    for index, entry in enumerate(study.puzzles):
        found = _read(entry, source.folder) if entry.file else _made(entry, study.seed, remember)
        try:
            for plain, name, parameters in found:
                for variant, rules in (study.variants or {None: ()}).items():
                    try:
                        puzzle = plain.with_rules(*rules)
                    except InputError as error:
                        cause = InputError(f"{error.cause} (on {name})")
                        raise source.locate(cause, "variants", str(variant)) from None
                    puzzle = expecting(expecting(puzzle, entry.expect), study.expect)
                    task = entry.task or study.task or puzzle.default_task
                    section, data = entry.section or puzzle.kind, json.dumps(puzzle.to_data())
                    yield Instance(
                        name, section, variant, parameters, task, puzzle.fingerprint(), data
                    )
        except InputError as error:
            raise source.locate(error, "puzzles", index) from None


def _read(entry: PuzzleSet, folder: Path) -> Found:
    path = folder / str(entry.file)
    if not path.exists() and (path := bundled().get(str(entry.file))) is None:
        raise InputError(f"no such file or example: {entry.file}")
    for puzzle in islice(read(path, **entry.hints), entry.count):
        # A name made from the path must not depend on where the command was typed.
        name = str(puzzle.name).removeprefix(f"{folder}{os.sep}")
        yield puzzle.with_rules(*entry.rules), name.encode(errors="replace").decode(), {}


def _made(entry: PuzzleSet, seed: int, remember: Remember) -> Found:
    """Each puzzle has a seed of its own, so a longer sweep or count keeps the earlier puzzles."""
    rules, release = [rule.to_data() for rule in entry.rules], version("kenzan")
    for written in combinations(entry.parameters):
        maker = generator(str(entry.generate), written)
        parameters = {key: _number_or(getattr(maker, key), text) for key, text in written.items()}
        settings = "".join(f" {key}={value}" for key, value in parameters.items())
        for number in range(1, (entry.count or _USUAL_COUNT) + 1):
            name = f"{entry.generate}{settings} #{number}"
            recipe = key_of(seed, entry.generate, parameters, rules, number)

            def make(maker: Any = maker, recipe: str = recipe, name: str = name) -> str:
                try:
                    return json.dumps(maker.make(random.Random(recipe), rules).to_data())
                except Unfinished as stop:
                    raise InputError(f"cannot make {name}: {stop}") from None

            yield puzzle_from(json.loads(remember(key_of(recipe, release), make))), name, parameters


def _number_or(value: object, written: Any) -> Any:
    """The reader keeps 0.40 as text, but it is the same point of a sweep as 0.4."""
    return value if isinstance(value, int | float) else written
