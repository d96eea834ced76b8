"""The built-in maze rules. Each is a subclass of `MazeRule` in any module of this folder."""

from __future__ import annotations

from importlib import import_module
from operator import attrgetter
from pkgutil import iter_modules

from ...errors import InputError, unknown, validated
from ...fields import Text
from ...puzzle import per_puzzle
from ...rules import RuleInfo
from ..puzzle import Maze
from ..terms import Terms
from .base import RULES, MazeRule, Setting
from .extent import PathRule

__all__ = ["RULES", "MazeRule", "built_in", "catalogue", "edge_type", "named_types", "terms_of"]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


def catalogue() -> dict[str, RuleInfo]:
    """The manual's entry for each rule, in an order that does not depend on what was imported."""
    rules = sorted(RULES.values(), key=attrgetter("__module__"))
    return {rule.name: RuleInfo(rule.name, rule.takes, rule.meaning) for rule in rules}


@per_puzzle
def built_in(maze: Maze) -> list[MazeRule]:
    """The maze's built-in rules, parsed. The model and `verify` share this and no more."""
    parsed = list(_by_position(maze).values())
    says_path = any(isinstance(rule, PathRule) for rule in parsed)
    return parsed if says_path else [PathRule("simple"), *parsed]


@per_puzzle
def terms_of(maze: Maze) -> Terms:
    """The model's summary of the maze's built-in rules."""
    terms = Terms()
    for position, rule in _by_position(maze).items():
        try:
            rule.add_to(terms, maze)
        except InputError as error:
            raise error.under("rules", position, rule.name) from None
    return terms


def named_types(maze: Maze) -> set[str]:
    """The edge types that the built-in rules mention."""
    return {name for rule in built_in(maze) for name in rule.named_types()}


def edge_type(maze: Maze, written: object) -> str:
    """The type that a user's own rule names, which some edge or built-in rule must have."""
    name = written if isinstance(written, str) else validated(Text, written)
    if name not in _known_types(maze):
        raise InputError(unknown("edge type", name, sorted(_known_types(maze))))
    return name


@per_puzzle
def _known_types(maze: Maze) -> set[str]:
    return named_types(maze) | maze.edge_types


@per_puzzle
def _by_position(maze: Maze) -> dict[int, MazeRule]:
    parsed: dict[int, MazeRule] = {}
    settings: dict[str, object] = {}
    for position, written in enumerate(maze.rules):
        if written.function is None and (name := written.name) in RULES:
            try:
                parsed[position] = rule = _parse(RULES[name], written.value, maze)
                if (
                    isinstance(rule, Setting)
                    and settings.setdefault(name, rule.value) != rule.value
                ):
                    raise InputError(f"an earlier rule sets {name} to {settings[name]}")
            except InputError as error:
                raise error.under("rules", position, name) from None
    return parsed


def _parse(rule: type[MazeRule], value: object, maze: Maze) -> MazeRule:
    if rule.takes == "nothing" and value is not None:
        raise InputError("takes no value; write the bare name")
    if rule.takes != "nothing" and value is None:
        raise InputError(f"needs a value: {rule.takes}")
    return rule.parse(value, maze)
