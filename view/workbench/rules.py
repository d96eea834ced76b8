"""The tools that add a rule to a puzzle of any kind."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from ...models.errors import InputError
from ...models.files.documents import only_document
from ...models.language.parse.data import name_value
from ...models.language.parse.definitions import read_head
from ...models.puzzle import Puzzle
from ...models.rules import RuleInfo, packaged_rules
from .board import Click, Tool

_OWN = "Your own"


def rule_tools(
    puzzle: Puzzle,
    built_in: Mapping[str, Tool] | None = None,
    example: tuple[str, str, str] = ("name(x)", "an expression", "an expression"),
) -> list[Tool]:
    """A tool for each rule. One that has none in `built_in` takes its value as typed.

    The `example` is a definition's head, its body, and a condition that stands alone.
    """
    head, body, condition = example
    define, require = {"name": head, "means": body}, {"condition": condition}
    return [
        *_defined_tools(puzzle),
        Tool("Invent a rule…", _define, "menu", "Name it, then pick it here.", _OWN, define),
        Tool("Require…", _require, "menu", "Any condition on the answer.", _OWN, require),
        *((built_in or {}).get(n) or _typed_tool(r) for n, r in puzzle.built_in_rules().items()),
    ]


def typed(click: Click, name: str) -> Any:
    """What was typed in a field, read as YAML. None if it is empty."""
    text = click.fields.get(name, "").strip()
    try:
        return only_document(text, name).data if text else None
    except InputError as error:
        raise InputError(f"{name}: {error.cause}") from None


def needed(click: Click, name: str) -> Any:
    if (value := typed(click, name)) is None:
        raise InputError(f"fill in {name!r} first")
    return value


def typed_list(click: Click, name: str) -> Any:
    """The field's value, where `A B C` and `A, B, C` are lists too."""
    value = needed(click, name)
    is_bare = isinstance(value, str | int)
    return list(map(name_value, str(value).replace(",", " ").split())) if is_bare else value


def _typed_tool(rule: RuleInfo) -> Tool:
    takes, meaning = (text.replace("`", "") for text in (rule.takes, rule.meaning))
    read = typed_list if takes.startswith("a list") else needed

    def apply(click: Click) -> None:
        click.add_rule(rule.name if takes == "nothing" else {rule.name: read(click, "value")})

    fields = {} if takes == "nothing" else {"value": takes}
    return Tool(rule.name, apply, "menu", f"{meaning}.", "Built in", fields)


def _defined_tools(puzzle: Puzzle) -> Iterator[Tool]:
    """A bundled kind's own definitions are left out: they are parts of its rules."""
    own = {read_head(head)[0] for head in puzzle.define and puzzle.to_data().get("define", ())}
    known = {n: (rule.parameters, rule.meaning) for n, rule in packaged_rules(puzzle.kind).items()}
    for name, each in puzzle.declared.definitions.items():
        if name in own:
            known[name] = (each.parameters, " ".join(each.body.text.split()))
    for name, (parameters, meaning) in known.items():
        fields = dict.fromkeys(parameters, "the selection")
        yield Tool(name, partial(_use, puzzle, name, parameters), "menu", meaning, _OWN, fields)


def _use(puzzle: Puzzle, name: str, parameters: tuple[str, ...], click: Click) -> None:
    """The selection fills the empty fields: all of it goes in a single one, or else one in each."""
    values = {each: typed(click, each) for each in parameters}
    empty = [each for each, value in values.items() if value is None]
    spots = list(map(name_value, click.spots))

    def rule(*filling: Any) -> Any:
        filled = values | dict(zip(empty, filling, strict=True))
        return {name: filled if parameters[1:] else filled[parameters[0]]} if filled else name

    if not empty:
        click.add_rule(rule())
    elif len(empty) == 1 and spots and (spots[1:] or _takes(puzzle, rule(spots))):
        click.add_rule(rule(spots))
    elif len(empty) == len(spots):
        click.add_rule(rule(*spots))
    else:
        raise InputError(f"{name} needs {' and '.join(empty)}: select on the board, or type")


def _takes(puzzle: Puzzle, rule: Any) -> bool:
    try:
        puzzle.with_rules(rule)
    except InputError:
        return False
    return True


def _define(click: Click) -> None:
    head, body = (_text(click, name) for name in ("name", "means"))
    click.set("define", (click.data.get("define") or {}) | {head: body})


def _require(click: Click) -> None:
    click.add_rule({"require": _text(click, "condition")})


def _text(click: Click, name: str) -> str:
    if not (text := click.fields.get(name, "").strip()):
        raise InputError(f"fill in {name!r} first")
    return text
