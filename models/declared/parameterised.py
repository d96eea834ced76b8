"""What `kind: model` and `kind: plan` share: parameters, and a puzzle's values for them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, Self

from pydantic import Field

from ...data import kinds as bundled_kinds
from ..errors import InputError, brief, unknown, validated
from ..fields import Text
from ..files.documents import Document, read_document
from ..kind import Kind
from ..language.declared import Declared
from ..puzzle import LABELS, Puzzle
from ..rules import Rule
from .parameters import ANY_LENGTH, ParameterField, constants_of, read_values
from .variables import is_free_name

# What a kind's file says of itself or of its own sample puzzle, and so does not pass on.
NOT_INHERITED = frozenset({"name", "expect", "meta"})
_APPEARANCE = LABELS | {"genre"}
_NO_RULES = LABELS | {"kind", "version"}

Parameters = dict[Text, ParameterField]


@cache
def bundled_document(name: str) -> Document:
    return read_document(bundled_kinds()[name])


class Parameterised(Puzzle):
    """A puzzle that holds its kind's whole declaration, so that it stands alone.

    Files and the constructor give each parameter's value under the parameter's own name. `genre`
    is the name of the kind that the declaration came from.
    """

    genre: Text | None = None
    parameters: Parameters = Field(default_factory=dict)
    parameter_values: dict[str, Any] = Field(default_factory=dict, exclude=True)

    def __init__(self, /, **data: Any) -> None:
        own_keys = [*type(self).model_fields, "include"]
        parameters = validated(Parameters, data.pop("parameters", None) or {}, "parameters")
        for name in parameters:
            if not is_free_name(name) or name in own_keys:
                cause = f"{brief(name)} cannot be a parameter's name"
                raise InputError(cause, ("parameters", name))
        for key in data:
            if key not in parameters and key not in own_keys:
                shown = [each for each in (*parameters, *own_keys) if each != "parameter_values"]
                raise InputError(unknown("key", key, shown), (key,))
        given = validated(dict[str, Any], data.pop("parameter_values", {}), "parameter_values")
        given |= {name: data.pop(name) for name in parameters if name in data}
        values = read_values(parameters, given)
        super().__init__(**data, parameters=parameters, parameter_values=values)

    @cached_property
    def givens(self) -> dict[str, Any]:
        """What rules see of the parameters: their values, and the lengths that shapes name."""
        return constants_of(self.parameters, self.parameter_values)

    @property
    def kind_name(self) -> str:
        return self.genre or self.kind

    def declared_among(self, rules: Sequence[Rule]) -> Declared:
        """Some of the user's own rules, to be posted or checked apart from the rest."""
        return Declared(rules, self._packaged_definitions | self.define, (), self.data)

    def sizes(self) -> str:
        """The size of the first grid, or the numbers among the givens: `5x7`, or `n = 8`."""
        for name, parameter in self.parameters.items():
            if len(parameter.shape) == 2 and ANY_LENGTH not in parameter.shape:
                rows = self.givens[name]
                return f"{len(rows)}x{len(rows[0]) if rows else 0}"
        return ", ".join(f"{name} = {n}" for name, n in self.givens.items() if isinstance(n, int))

    def to_data(self) -> dict[str, Any]:
        """A bundled kind goes by its name. Any other declaration is written out."""
        data = self._written_out()
        if self.genre not in bundled_kinds():
            return data
        declaration = bundled_document(str(self.genre)).data
        return _beyond(declaration, data) or data

    def fingerprint(self) -> str:
        data = {key: value for key, value in self._written_out().items() if key not in _APPEARANCE}
        return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()

    def replace(self, **changes: Any) -> Self:
        if changes.keys() <= _APPEARANCE:
            changes = {"expect": self.expect} | changes if self.expect else changes
        return super().replace(**changes)

    def _try_out_rules(self, kind: Kind[Any] | None) -> None:
        """A bundled kind's own rules are known to translate, which takes long on a large grid."""
        is_bundled = self.genre in bundled_kinds() and self.has_two_sides
        if not is_bundled or self.to_data().keys() - self.parameters.keys() - _NO_RULES:
            super()._try_out_rules(kind)

    def _written_out(self) -> dict[str, Any]:
        data = super().to_data()
        last = {key: data.pop(key) for key in ("expect", "meta") if key in data}
        return data | json.loads(json.dumps(self.parameter_values)) | last


def _beyond(declaration: dict[str, Any], data: dict[str, Any]) -> dict[str, Any] | None:
    """What the data adds to a declaration, or None if it lacks or changes a part of it."""
    rest = dict(data)
    for key, declared in declaration.items():
        own = rest.pop(key, None)
        if own == declared or key in NOT_INHERITED:
            added = own if key in NOT_INHERITED else None
        elif key == "draw" and own:
            added = own
        elif key == "rules" and own and own[: len(declared)] == declared:
            added = own[len(declared) :]
        elif key in ("define", "variables", "data") and own and own | declared == own:
            added = {name: item for name, item in own.items() if name not in declared}
        else:
            return None
        rest |= {key: added} if added else {}
    return {"kind": rest.pop("genre")} | rest
