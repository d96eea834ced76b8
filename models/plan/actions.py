"""An action as a file declares it, and its parsed form. Nothing here says what it does."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ..declared.variables import is_free_name
from ..errors import InputError, KeyPath, brief, from_pydantic, unknown
from ..language.parse.definitions import Definition, expression

MOST_MOVES = 20_000  # actions, once for each way to give them arguments


def _as_source(value: object) -> str:
    """An expression's text. YAML reads `[a, b]` as a list, whose items are expressions too."""
    if isinstance(value, list | tuple | range):
        return f"[{', '.join(map(_as_source, value))}]"
    if isinstance(value, str | int):
        return str(value)
    raise ValueError(f"should be an expression, not {brief(value)}")


Source = Annotated[Any, BeforeValidator(_as_source)]


class Action(BaseModel):
    """For each choice of its arguments: when it may be taken, what it sets and what it costs."""

    model_config = ConfigDict(frozen=True, extra="forbid", serialize_by_alias=True)

    # Each argument's values: an expression, or a list of numbers and words.
    arguments: dict[str, Any] = Field(default_factory=dict, alias="for")
    when: Source = "True"
    set: dict[str, Source]
    cost: Source = "1"


def _read_action(value: object) -> Action:
    try:
        return Action.model_validate(value)
    except ValidationError as error:
        raise from_pydantic(error, ("for", "when", "set", "cost")) from None


ActionField = Annotated[Action, BeforeValidator(_read_action)]


@dataclass(frozen=True)
class Effect:
    """Sets `variable[i][j]` to `value`, where `indices` gives the list `[i, j]`."""

    variable: str
    indices: Definition
    value: Definition


@dataclass(frozen=True)
class Operator:
    """An action with its expressions parsed."""

    name: str
    arguments: dict[str, Definition]
    when: Definition
    effects: tuple[Effect, ...]
    cost: Definition

    def label(self, arguments: Iterable[Any]) -> str:
        """How a plan writes it with these arguments: `move(0, 2)`, or its bare name with none."""
        return self.name + (_written(tuple(arguments)) if self.arguments else "")


def parsed(name: str, action: Action, state: Collection[str]) -> Operator:
    path = ("actions", name)
    for word in (name, *action.arguments):
        if not word.isidentifier() or (word != name and not is_free_name(word)):
            raise InputError(f"{brief(word)} cannot be a name here", path)
    for argument in action.arguments.keys() & state:
        raise InputError("the state has this name; choose another", (*path, "for", argument))
    return Operator(
        name,
        {key: _choices(each, (*path, "for", key)) for key, each in action.arguments.items()},
        expression(action.when, *path, "when"),
        tuple(_effect(key, each, state, (*path, "set", key)) for key, each in action.set.items()),
        expression(action.cost, *path, "cost"),
    )


def _choices(written: object, path: KeyPath) -> Definition:
    return expression(repr(list(written)) if isinstance(written, list | tuple) else written, *path)


def _effect(target: str, value: str, state: Collection[str], path: KeyPath) -> Effect:
    place = expression(target, *path)
    node, indices = place.body.tree, list[ast.expr]()
    while isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice | ast.Tuple):
        node, indices = node.value, [node.slice, *indices]
    if not isinstance(node, ast.Name):
        raise InputError("only a state variable or an item of one can be set, as in peg[0]", path)
    if node.id not in state:
        raise InputError(unknown("state variable", node.id, state), path)
    listed = replace(place.body, tree=ast.copy_location(ast.List(indices), place.body.tree))
    return Effect(node.id, replace(place, body=listed), expression(value, *path))


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_written, value))})"
    return str(value)
