"""The study file: which puzzles, which solvers, and under what limits."""

from __future__ import annotations

import os
import shlex
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ByteSize,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from ...data import studies
from ...models.errors import InputError, Place, brief, from_pydantic, unknown
from ...models.expectation import ExpectationField
from ...models.fields import Text, Whole
from ...models.files.documents import Document, read_document
from ...models.problem import Task
from ...models.rules import RuleField
from ...solvers.outside.callers import FUNCTION_SPEC
from ...solvers.outside.conventions import Conventions

_LEAST_MEMORY = 2**20
_HINTS = {"kind", "format", "start", "goal", "directed", "wall", "weight", "encoding"}
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")  # controls, halves of characters, and line breaks
_CONVENTIONS = [each.name for each in fields(Conventions)]


def _printable(name: str) -> str:
    if not name.strip() or any(unicodedata.category(each) in _UNPRINTABLE for each in name):
        raise ValueError(f"should be one line of printable text, not {brief(name)}")
    return name


def _plausible(size: ByteSize) -> ByteSize:
    if size < _LEAST_MEMORY:
        raise ValueError(f"{int(size)} bytes is too little; write it with a unit, as in 2 GiB")
    return size


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _as_command(value: object) -> object:
    return shlex.split(value) if isinstance(value, str) else value


Words = Annotated[tuple[Text, ...], BeforeValidator(_as_list)]
Name = Annotated[Text, AfterValidator(_printable)]
Count = Annotated[Whole, Field(ge=1)]
Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
VariableName = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")]
ParameterGrid = dict[str, Annotated[list[Any], BeforeValidator(_as_list), Field(min_length=1)]]


def combinations(sweep: ParameterGrid) -> Iterator[dict[str, Any]]:
    """Every way to pick one value for each key."""
    return (dict(zip(sweep, values, strict=True)) for values in product(*sweep.values()))


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def _needs_one_of(self, *keys: str) -> str:
        given = [key for key in keys if key in self.model_fields_set]
        if len(given) != 1 or not getattr(self, given[0]):
            raise InputError(f"needs exactly one of: {', '.join(keys)}")
        return given[0]

    def _takes_none_of(self, *keys: str, beside: str) -> None:
        for key in self.model_fields_set.intersection(keys):
            raise InputError(f"means nothing beside {beside!r}", (key,))


class PuzzleSet(_Strict):
    """For each combination of `parameters`: a file's puzzles, a generator's, or one of a kind."""

    file: Text | None = None
    # The options that say how to read the file.
    kind: Text | None = None
    format: Text | None = None
    start: Text | None = None
    goal: Text | None = None
    directed: bool | None = None
    wall: Text | None = None
    weight: Text | None = None
    encoding: Text | None = None
    generate: str | None = None
    parameters: ParameterGrid = Field(default_factory=dict)
    count: Count | None = None
    section: Name | None = None
    task: Task | None = None
    rules: tuple[RuleField, ...] = ()
    expect: ExpectationField | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare_file(cls, entry: object) -> object:
        return entry if isinstance(entry, Mapping) else {"file": entry}

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.kind and self.model_fields_set.isdisjoint({"file", "generate"}):
            self._takes_none_of(*self.hints.keys() - {"kind"}, "count", beside="kind")
        elif self._needs_one_of("file", "generate") == "generate":
            self._takes_none_of(*self.hints, beside="generate")
        return self

    @property
    def hints(self) -> dict[str, Any]:
        return self.model_dump(include=_HINTS)


class SolverEntry(_Strict):
    """A solver, once for each combination of `options` and `model`, or an outside program.

    The keys from `function` on are the arguments of `kenzan check`, under the same names.
    """

    name: Name | None = None
    solver: Name | None = None
    options: ParameterGrid = Field(default_factory=dict)
    model: Annotated[tuple[Text | None, ...], BeforeValidator(_as_list), Field(min_length=1)] = (
        None,
    )
    kinds: Words = ()
    fresh: bool = False
    files: Words = ()
    function: Text | None = None
    run: Annotated[tuple[Text, ...], BeforeValidator(_as_command)] = ()
    call: Text | None = None
    imports: Words = Field((), alias="import")
    python: Text | None = None
    keep_alive: bool = False
    conventions: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _spelt_out(cls, entry: Any) -> object:
        if not isinstance(entry, Mapping):
            return {"function" if FUNCTION_SPEC.fullmatch(str(entry)) else "solver": entry}
        if conventions := {key: entry[key] for key in _CONVENTIONS if key in entry}:
            return {k: v for k, v in entry.items() if k not in conventions} | {
                "conventions": conventions
            }
        return entry

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (source := self._needs_one_of("solver", "function", "run", "call")) == "solver":
            self._takes_none_of("imports", "python", "keep_alive", "fresh", beside=source)
            for key in self.conventions:
                raise InputError("means nothing beside 'solver'", (key,))
        else:
            self._takes_none_of("options", "model", beside=source)
        return self


class Study(_Strict):
    version: Literal[1] = 1
    title: Name | None = None
    description: Text = ""
    puzzles: Annotated[tuple[PuzzleSet, ...], BeforeValidator(_as_list), Field(min_length=1)]
    solvers: Annotated[tuple[SolverEntry, ...], BeforeValidator(_as_list), Field(min_length=1)]
    variants: dict[Name, tuple[RuleField, ...]] = Field(default_factory=dict)
    task: Task | None = None
    expect: ExpectationField | None = None
    timeout: Seconds = 60
    cpu_limit: Seconds | None = None
    metrics: Annotated[tuple[Name, ...], BeforeValidator(_as_list)] = ()
    environment: dict[VariableName, Text] = Field(default_factory=dict)
    memory: Annotated[ByteSize, AfterValidator(_plausible)] = ByteSize(4 * 2**30)
    repeats: Count = 1
    seed: Annotated[Whole, Field(ge=0, lt=2**31)] = 0

    @property
    def wall_limit(self) -> float:
        """Unless it is given, it leaves room for the limit on CPU time to be the one that binds."""
        is_given = "timeout" in self.model_fields_set
        return self.timeout if is_given else max(self.timeout, 3 * (self.cpu_limit or 0))


@dataclass(frozen=True)
class StudyFile:
    """A study, and the file that its errors and relative paths refer to."""

    study: Study
    path: Path
    document: Document

    @property
    def folder(self) -> Path:
        return self.path.parent

    def locate(self, error: InputError, *keys: str | int) -> InputError:
        """The error at its place in this file, unless it has a place in another."""
        return error if error.place else self.document.locate(error.under(*keys))


def read_study(name: str | os.PathLike[str], **overrides: Any) -> StudyFile:
    """The study in a file, or the bundled one of that name. Overrides of None are ignored."""
    path = Path(name)
    if not path.is_file() and (path := studies().get(str(name))) is None:
        cause = f"no such file, and {unknown('study', str(name), studies())}"
        raise InputError(cause, place=Place(str(name)))
    document = read_document(path)
    if not isinstance(document.data, dict):
        raise document.locate(InputError("a study is a mapping with 'puzzles' and 'solvers'"))
    changes = {key: value for key, value in overrides.items() if value is not None}
    try:
        return StudyFile(Study.model_validate(document.data | changes), path, document)
    except ValidationError as error:
        keys = {*Study.model_fields, *PuzzleSet.model_fields, *SolverEntry.model_fields}
        keys = keys - {"imports", "conventions"} | {"import", *_CONVENTIONS}
        slip = from_pydantic(error, sorted(keys))
        raise (slip if changes.keys() & slip.path[:1] else document.locate(slip)) from None
