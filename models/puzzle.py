"""What every kind of puzzle has in common."""

from __future__ import annotations

import hashlib
import json
from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from .core.model import Model
from .errors import InputError, brief, from_pydantic, unknown
from .fields import Text
from .language.declared import Declared, Names
from .problem import Problem, Task
from .rules import Rule, RuleField, RuleInfo
from .showing import MimeBundle, mime_bundle

FORMAT_VERSION = 1


class Puzzle(BaseModel, Problem):
    """A board and its rules, as a frozen value. Each kind subclasses it in a folder of its own."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    kind: str  # pyright: ignore[reportIncompatibleMethodOverride]
    version: Literal[1] = FORMAT_VERSION
    name: Text | None = None  # pyright: ignore[reportIncompatibleMethodOverride]
    task: Task | None = None
    rules: tuple[RuleField, ...] = ()  # pyright: ignore[reportIncompatibleMethodOverride]
    define: dict[str, Text] = Field(default_factory=dict)
    meta: dict[str, Any] = Field(default_factory=dict)

    usual_task: ClassVar[Task] = "best"

    def __init__(self, /, **data: Any) -> None:
        if "include" in data:
            from .files.including import with_includes

            data, _ = with_includes(data, Path())
        try:
            super().__init__(**data)
        except ValidationError as error:
            raise from_pydantic(error, [*type(self).model_fields, "include"]) from None

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        """The puzzle that a file with these keys holds."""
        return cls(**{str(key): value for key, value in data.items()})

    @classmethod
    def built_in_rules(cls) -> Mapping[str, RuleInfo]:
        return {}

    @abstractmethod
    def check(self) -> None:
        """Raise an `InputError` unless the board and the built-in rules make sense together."""

    @abstractmethod
    def blank_names(self, model: Model) -> Names:
        """The kind's names in the rule language, over free variables, to try rules out on."""

    @abstractmethod
    def summary(self) -> str:
        """A few words for a table, such as "9x9, 17 givens"."""

    @cached_property
    def declared(self) -> Declared:
        """The user's own rules: `require`, uses of `define`, and Python functions."""
        has_any = self.rules or self.define
        return Declared(self.rules, self.define, self.built_in_rules() if has_any else ())

    @property
    def default_task(self) -> Task:
        return self.task or self.usual_task

    def to_data(self) -> dict[str, Any]:
        """The puzzle as a file holds it; `from_data` gives it back."""
        rules = {"rules": [rule.to_data() for rule in self.rules]} if self.rules else {}
        data = self.model_dump(mode="json", exclude_defaults=True, exclude={"rules"}) | rules
        last = {key: data.pop(key) for key in ("define", "rules", "meta") if data.get(key)}
        return {"kind": self.kind, "version": self.version} | data | last

    def fingerprint(self) -> str:
        """A hash of the board and rules: all that decides the answers."""
        data = {k: v for k, v in self.to_data().items() if k not in ("name", "task", "meta")}
        return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()

    def replace(self, **changes: Any) -> Self:
        """A copy with some keys changed, checked afresh."""
        kept = {key: getattr(self, key) for key in self.model_fields_set}
        return type(self)(**(kept | changes))

    def with_rules(self, *rules: Rule | Any) -> Self:
        """A copy with more rules."""
        return self.replace(rules=(*self.rules, *rules)) if rules else self

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        # pydantic's own copy would carry cached properties over to a different puzzle.
        return self.replace(**(update or {}))

    def __getstate__(self) -> dict[str, Any]:
        fields = {key: getattr(self, key) for key in type(self).model_fields}
        return super().__getstate__() | {"__dict__": fields}

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        return mime_bundle(self)

    def __hash__(self) -> int:
        return hash((self.kind, self.name, self.summary()))

    @field_validator("version", mode="before")
    @classmethod
    def _known_version(cls, version: object) -> object:
        if version != FORMAT_VERSION:
            raise ValueError(f"this Kenzan reads version {FORMAT_VERSION}, not {brief(version)}")
        return version

    @field_validator("rules", "define", "meta", mode="before")
    @classmethod
    def _empty_key_means_none(cls, value: object, info: Any) -> object:
        if value is None:
            return () if info.field_name == "rules" else {}
        return value

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        known = [*self.built_in_rules(), *self.declared.rule_names] if self.rules else []
        for index, rule in enumerate(self.rules):
            if rule.function is None and rule.name not in known:
                raise InputError(unknown(f"{self.kind} rule", rule.name, known), ("rules", index))
        self.check()
        if self.declared.rules or self.define:
            scratch = Model()
            self.declared.try_out(scratch, self.blank_names(scratch))
        return self
