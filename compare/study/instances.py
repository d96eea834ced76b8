"""Lists a study's puzzles, one at a time."""

from __future__ import annotations

import json
import os
import random
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

from ...data import bundled
from ...models import read
from ...models.declared.declaration import load_kind
from ...models.declared.parameters import Parameter
from ...models.errors import InputError, unknown
from ...models.problem import Unfinished
from ...models.puzzle import Puzzle
from ...models.schema import puzzle_from
from ...solvers.expecting import expecting
from ...solvers.user_code import is_reference
from .generators import generator
from .python_puzzles import is_random, made_by
from .records import Instance, key_of
from .schema import ParameterGrid, PuzzleSet, StudyFile, combinations

# Takes a recipe and a way to make its puzzle, and returns the puzzle in JSON.
Remember = Callable[[str, Callable[[], str]], str]
Found = Iterator[tuple[Puzzle, str, dict[str, Any]]]

_USUAL_COUNT = 10


def instances(source: StudyFile, remember: Remember) -> Iterator[Instance]:
    study = source.study
    for index, entry in enumerate(study.puzzles):
        try:
            for plain, name, parameters in _found(entry, source, remember):
                for variant, rules in (study.variants or {None: ()}).items():
                    try:
                        puzzle = plain.with_rules(*rules)
                    except InputError as error:
                        cause = InputError(f"{error.cause} (on {name})")
                        raise source.locate(cause, "variants", str(variant)) from None
                    puzzle = expecting(expecting(puzzle, entry.expect), study.expect)
                    task = entry.task or study.task or puzzle.default_task
                    section = entry.section or getattr(puzzle, "kind_name", puzzle.kind)
                    data = json.dumps(puzzle.to_data())
                    yield Instance(
                        name, section, variant, parameters, task, puzzle.fingerprint(), data
                    )
        except InputError as error:
            raise source.locate(error, "puzzles", index) from None


def _found(entry: PuzzleSet, source: StudyFile, remember: Remember) -> Found:
    if entry.file:
        return _read(entry, source.folder)
    if entry.generate and is_reference(entry.generate):
        return _made_in_python(entry, source.folder, source.study.seed)
    if entry.generate:
        return _made(entry, source.study.seed, remember)
    return _declared(entry, source.folder)


def _read(entry: PuzzleSet, folder: Path) -> Found:
    path = folder / str(entry.file)
    if not path.exists() and (path := bundled().get(str(entry.file))) is None:
        raise InputError(f"no such file or example: {entry.file}")
    hints = entry.hints
    if entry.kind and (folder / entry.kind).is_file():
        hints["kind"] = str(folder / entry.kind)
    for puzzle in islice(read(path, **hints), entry.count):
        # A name made from the path must not depend on where the command was typed.
        name = str(puzzle.name).removeprefix(f"{folder}{os.sep}").encode(errors="replace").decode()
        for values, shown in _sweep(entry.parameters, getattr(puzzle, "parameters", {})):
            changed = puzzle.replace(**values) if values else puzzle
            yield changed.with_rules(*entry.rules), name + _written(shown), shown


def _declared(entry: PuzzleSet, folder: Path) -> Found:
    kind = load_kind(str(entry.kind), folder)
    for values, shown in _sweep(entry.parameters, kind.parameters):
        try:
            puzzle = kind.puzzle(values)
        except InputError as error:
            raise (error if error.place else error.under("parameters")) from None
        yield puzzle.with_rules(*entry.rules), kind.name + _written(shown), shown


def _made(entry: PuzzleSet, seed: int, remember: Remember) -> Found:
    """Each puzzle has a seed of its own, so a longer sweep or count keeps the earlier puzzles."""
    rules, release = [rule.to_data() for rule in entry.rules], version("kenzan")
    for written in combinations(entry.parameters):
        maker = generator(str(entry.generate), written)
        parameters = {key: _number_or(getattr(maker, key), text) for key, text in written.items()}
        for number in range(1, (entry.count or _USUAL_COUNT) + 1):
            name = f"{entry.generate}{_written(parameters)} #{number}"
            recipe = key_of(seed, entry.generate, parameters, rules, number)
            make = partial(maker.make, random.Random(recipe), rules)
            yield _once(make, name, key_of(recipe, release), remember), name, parameters


def _made_in_python(entry: PuzzleSet, folder: Path, seed: int) -> Found:
    """These are made afresh for each command, since the function may read anything."""
    function = str(entry.generate)
    count = entry.count or (_USUAL_COUNT if is_random(function, folder) else 1)
    for written in combinations(entry.parameters):
        arguments = {key: _decimal_or(value) for key, value in written.items()}
        shown = _shown(arguments, entry.parameters)
        for number in range(1, count + 1):
            name = function.rpartition(":")[2] + _written(shown) + f" #{number}" * (count > 1)
            recipe = key_of(seed, function, arguments, number)
            puzzle = made_by(function, folder, arguments, recipe)
            yield puzzle.with_rules(*entry.rules), name, shown


def _once(make: Callable[[], Puzzle], name: str, key: str, remember: Remember) -> Puzzle:
    def as_json() -> str:
        try:
            return json.dumps(make().to_data())
        except Unfinished as stop:
            raise InputError(f"cannot make {name}: {stop}") from None

    return puzzle_from(json.loads(remember(key, as_json)))


def _sweep(
    grid: ParameterGrid, declared: Mapping[str, Parameter]
) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Each combination of a kind's parameters, and what a report shows of it."""
    for name in grid.keys() - declared.keys():
        cause = unknown("parameter", name, declared) if declared else "this puzzle has none"
        raise InputError(cause, ("parameters", name))
    choices = {name: _choices(listed, declared[name]) for name, listed in grid.items()}
    return ((values, _shown(values, choices)) for values in combinations(choices))


def _choices(listed: list[Any], parameter: Parameter) -> list[Any]:
    """A list that has the parameter's own shape is one value, and not a sweep."""
    depth, inner = 0, listed
    while isinstance(inner, list):
        depth, inner = depth + 1, next(iter(inner), None)
    is_one_text = len(listed) == 1 and isinstance(listed[0], str)
    return listed if is_one_text or depth > len(parameter.shape) else [listed]


def _shown(values: dict[str, Any], choices: ParameterGrid) -> dict[str, Any]:
    """The numbers and words. A list that is swept goes by its place in the sweep."""
    return {
        key: f"#{choices[key].index(value) + 1}" if isinstance(value, list | dict) else value
        for key, value in values.items()
        if len(choices[key]) > 1 or not isinstance(value, list | dict)
    }


def _written(parameters: dict[str, Any]) -> str:
    return "".join(f" {key}={value}" for key, value in parameters.items())


def _number_or(value: object, written: Any) -> Any:
    """The reader keeps 0.40 as text, but it is the same point of a sweep as 0.4."""
    return value if isinstance(value, int | float) else written


def _decimal_or(written: Any) -> Any:
    is_decimal = isinstance(written, str) and re.fullmatch(r"-?\d*\.\d+", written)
    return float(written) if is_decimal else written
