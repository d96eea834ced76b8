"""A rule as a puzzle lists it, and a rule as the manual describes it."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from .errors import InputError, brief

# One word, or two in lower case, may be a rule's name misspelt. Any other key is a sentence.
_NAME = re.compile(r"[\w-]*|[a-z]+ [a-z]+")


@dataclass(frozen=True)
class Rule:
    """A name with the value written after it (None after a bare name), or a Python function.

    A sentence may stand in place of the name `require`. It is kept in `says`.
    """

    name: str
    value: Any = None
    function: Callable[..., Any] | None = None
    says: str | None = None

    @classmethod
    def parse(cls, entry: object) -> Rule:
        if isinstance(entry, Rule):
            return entry
        if isinstance(entry, str):
            return cls(entry)
        if isinstance(entry, Mapping) and len(entry) == 1:
            [(name, value)] = entry.items()
            if isinstance(value, str) and not _NAME.fullmatch(str(name)):
                return cls("require", value, says=str(name))
            return cls(str(name), _plain(value))
        if callable(entry):
            name, code = getattr(entry, "__name__", "function"), getattr(entry, "__code__", None)
            if name == "<lambda>" and code:
                name = f"the lambda on line {code.co_firstlineno}"
            return cls(name, function=entry)
        raise InputError(f"a rule is a bare name or a mapping with one key, not {brief(entry)}")

    def to_data(self) -> Any:
        if self.function is not None:
            raise InputError(f"the rule {self.name!r} is a Python function, which no file can hold")
        return self.name if self.value is None else {self.says or self.name: self.value}

    def __str__(self) -> str:
        """The rule in the user's own terms: its label in models, verdicts and explanations."""
        if self.says:
            return f'"{self.says}"'
        return self.name if self.value is None else f"{self.name}: {_flow(self.value)}"


@dataclass(frozen=True)
class RuleInfo:
    """What `kenzan list rules` and the manual say about a built-in rule."""

    name: str
    takes: str
    meaning: str


@dataclass(frozen=True, kw_only=True)
class PackagedRule:
    """A rule that a package adds to a kind, under the entry point `kenzan.rules`.

    It acts as if the puzzle had `define`d it, so both sides read it and specialists refuse it.
    """

    kind: str
    parameters: tuple[str, ...] = ()
    rule: str
    meaning: str


@cache
def packaged_rules(kind: str) -> dict[str, PackagedRule]:
    found = {point.name: point.load() for point in entry_points(group="kenzan.rules")}
    return {name: rule for name, rule in found.items() if rule.kind == kind}


def _plain(value: Any) -> Any:
    """A private copy in lists and dicts, so that equal rules compare equal."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple | range) else value


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    return json.dumps(value) if value is None or isinstance(value, bool) else str(value)


RuleField = Annotated[
    Rule,
    PlainValidator(Rule.parse),
    PlainSerializer(Rule.to_data),
    WithJsonSchema({"type": ["string", "object"], "minProperties": 1, "maxProperties": 1}),
]
