"""What every kind of puzzle has in common."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, cached_property, wraps
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from kenzan.display import MimeBundle, mime_bundle

from .core.model import Model
from .errors import InputError, brief, from_pydantic, unknown
from .expectation import ExpectationField
from .fields import Text
from .kind import Draft, Kind, find_kind, kind_named
from .language.declared import Declared, Names
from .layers import DrawField, Layer, check_names, read_layers
from .problem import Cost, Problem, Solution, Stage, Task, Unfinished
from .rules import Rule, RuleField, RuleInfo, packaged_rules

FORMAT_VERSION = 1
# The keys that have no bearing on a puzzle's solutions.
LABELS = frozenset({"name", "task", "expect", "meta", "draw"})

P = TypeVar("P", bound="Puzzle")
T = TypeVar("T")


def per_puzzle(function: Callable[[P], T]) -> Callable[[P], T]:
    """Work a function out once for each puzzle, as `cached_property` does inside the class."""
    key = f"{function.__module__}.{function.__qualname__}"

    @wraps(function)
    def remembered(puzzle: P) -> T:
        known = vars(puzzle)
        if key not in known:
            known[key] = function(puzzle)
        return known[key]

    return remembered


class Puzzle(BaseModel, Problem):
    """A board and its rules, as a frozen value. Each kind's schema subclasses it.

    The model and `verify` come from the `Kind`. The user's own rules are added to both here, so
    that no kind can forget them.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    kind: str  # pyright: ignore[reportIncompatibleMethodOverride]
    version: Literal[1] = FORMAT_VERSION
    name: Text | None = None  # pyright: ignore[reportIncompatibleMethodOverride]
    task: Task | None = None
    rules: tuple[RuleField, ...] = ()  # pyright: ignore[reportIncompatibleMethodOverride]
    define: dict[str, Text] = Field(default_factory=dict)
    data: dict[str, Any] = Field(default_factory=dict)
    draw: DrawField = ()
    expect: ExpectationField | None = None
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
        kind = cls._registered_kind()
        return kind.rules() if kind else {}

    def check(self) -> None:
        """Raise an `InputError` unless the fields make sense together."""

    def summary(self) -> str:
        """A few words for a table, such as "9x9, 17 givens"."""
        return f"{len(self.rules)} rules"

    @property
    def extensions(self) -> tuple[str, ...]:
        """The keys in use that change what a solution is. Like a rule, a solver must know each."""
        return ()

    @cached_property
    def declared(self) -> Declared:
        """The user's own rules: `require`, uses of `define`, and Python functions."""
        if not (self.rules or self.define or self.data):
            return Declared((), {}, ())
        define = self._packaged_definitions | self.define
        return Declared(self.rules, define, self.built_in_rules(), self.data)

    @cached_property
    def layers(self) -> tuple[Layer, ...]:
        """The key `draw`, parsed."""
        return read_layers(self.draw)

    def names_to_draw(self) -> Collection[str]:
        """What layers may read besides `data` and `define`, if this kind's pictures have any."""
        raise InputError(f"a {self.kind} puzzle's picture has no layers", ("draw",))

    @property
    def kind_name(self) -> str:
        """The kind as its users call it: a declared kind has a name of its own."""
        return self.kind

    @property
    def default_task(self) -> Task:
        return self.task or self.usual_task

    @property
    def encodings(self) -> tuple[str, ...]:
        kind = self._registered_kind()
        return kind.encoding_names if kind else super().encodings

    @property
    def maximizes(self) -> bool:
        kind = self._registered_kind()
        return kind.maximizes(self) if kind else False

    def ill_posed(self, task: Task) -> str | None:
        kind = self._registered_kind()
        return kind.ill_posed(self, task) if kind else None

    def stages(self, task: Task, encoding: str) -> Iterator[Stage]:
        for draft in self._drafts(task, encoding):
            model = draft.freeze(draft.model)
            if model.objective and model.objective.maximize != self.maximizes:
                raise TypeError(f"the kind {self.kind} and its model differ on `maximizes`")
            yield Stage(model, draft.decode, draft.beyond)

    def _drafts(self, task: Task, encoding: str) -> Iterator[Draft]:
        """The stages before they are frozen, with the user's own rules on them."""
        for draft in kind_named(self.kind).drafts(self, task, encoding):
            if self.declared.rules:
                self._post_rules(draft)
            yield draft

    def _post_rules(self, draft: Draft) -> None:
        names = draft.names()
        try:
            self.declared.post(draft.model, names, stamping=draft.stamping, only=draft.unposted)
        except InputError as error:  # it passed on loading, so only this model is too much for it
            raise Unfinished(str(error)) from None

    def violation(self, solution: Solution) -> str | None:
        kind = kind_named(self.kind)
        if (fault := kind.verify(self, solution)) or not self.declared.rules:
            return fault
        return self.declared.violation(kind.values(self, solution))

    def cost(self, solution: Solution) -> Cost | None:
        kind = self._registered_kind()
        return kind.cost(self, solution) if kind else None

    def blank_names(self, model: Model) -> Names:
        """The kind's names in the rule language, over free variables, to try rules out on."""
        kind = self._registered_kind()
        return kind.free_names(self, model) if kind and kind.free_names else {}

    def to_data(self) -> dict[str, Any]:
        """The puzzle as a file holds it; `from_data` gives it back."""
        rules = {"rules": [rule.to_data() for rule in self.rules]} if self.rules else {}
        data = self.model_dump(mode="json", exclude_defaults=True, exclude={"rules"}) | rules
        last = {
            key: data.pop(key)
            for key in ("data", "define", "rules", "draw", "expect", "meta")
            if data.get(key)
        }
        return {"kind": self.kind, "version": self.version} | data | last

    def fingerprint(self) -> str:
        """A hash of the board and rules: all that decides the answers."""
        data = {key: value for key, value in self.to_data().items() if key not in LABELS}
        return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()

    def replace(self, **changes: Any) -> Self:
        """A copy with some keys changed, checked afresh. A changed puzzle loses its `expect`."""
        kept = {key: getattr(self, key) for key in self.model_fields_set}
        if changes.keys() - LABELS:
            kept.pop("expect", None)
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

    @field_validator("rules", "define", "data", "meta", mode="before")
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
        if kind := self._registered_kind():
            kind.check(self)
        if self.declared.rules or self.define or self.data:
            self._try_out_rules(kind)
        if self.draw:
            check_names(self.layers, [*self.names_to_draw(), *self.declared.definitions])
        return self

    def _try_out_rules(self, kind: Kind[Self] | None) -> None:
        if kind and kind.model and not kind.free_names:
            draft = Draft.of(kind.model(self))
            self.declared.try_out(draft.model, draft.names())
        else:
            self.declared.try_out(scratch := Model(), self.blank_names(scratch))
        if kind is None and type(self).stages is not Puzzle.stages:
            self._refuse_ignored_rules()

    def _refuse_ignored_rules(self) -> None:
        """A subclass that builds its own stages has to post the user's rules on them too."""
        for stage in islice(self.stages("one", self.encodings[0]), 1):
            for rule in self.declared.rules:
                if str(rule) not in stage.model.labels:
                    cause = f"{type(self).__name__} would ignore this rule; register it as a Kind"
                    raise InputError(cause, ("rules", self.rules.index(rule)))

    @property
    def _packaged_definitions(self) -> dict[str, str]:
        """The rules from other packages that the puzzle uses and does not define itself."""
        own = {head.partition("(")[0].strip() for head in self.define}
        used = {rule.name for rule in self.rules if not rule.function}
        if not (wanted := used - own - {"require", *self.built_in_rules()}):
            return {}
        found = packaged_rules(self.kind).items()
        return {f"{n}({', '.join(r.parameters)})": r.rule for n, r in found if n in wanted}

    @classmethod
    def _registered_kind(cls) -> Kind[Self] | None:
        kind = find_kind(name) if isinstance(name := _kind_name(cls), str) else None
        return kind if kind and issubclass(cls, kind.puzzle) else None


@cache
def _kind_name(schema: type[Puzzle]) -> object:
    return schema.model_fields["kind"].default
