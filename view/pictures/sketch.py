"""What each kind of puzzle hands over to be framed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...models.layers import CELL_NAME
from ...models.puzzle import Puzzle
from ..shapes import Picture


@dataclass(frozen=True)
class Sketch:
    """The board, and in words all that it does not show, so that no rule is invisible."""

    board: Picture
    captions: Sequence[str] = ()


def sentence(words: str) -> str:
    return words if words.endswith((".", "!", "?")) else f"{words}."


def own_rules(puzzle: Puzzle) -> list[str]:
    """The user's own rules that `draw` does not show, and the definitions that nothing words."""
    drawn = {layer.name: layer.says for layer in puzzle.layers}
    clear = drawn.keys() - _tangled(puzzle)
    lines, needed = [], set[str]()
    for rule in puzzle.declared.rules:
        if rule.says:
            lines.append(sentence(rule.says))
        elif rule.function:
            lines.append(f"{rule} (in Python)")
        else:
            lines += [] if rule.name in clear else [str(rule)]
            needed |= set() if drawn.get(rule.name) else set(re.findall(r"\w+", str(rule)))
    return lines + _definitions(puzzle, needed)


def _tangled(puzzle: Puzzle) -> set[str]:
    """The drawn rules with lines or cages that share a cell, and so may look like one."""
    names = {layer.name for layer in puzzle.layers if layer.mark in ("lines", "cages")}
    uses = (rule for rule in puzzle.declared.rules if rule.name in names)
    cells = Counter((rule.name, at) for rule in uses for at in CELL_NAME.findall(str(rule)))
    return {name for (name, _), count in cells.items() if count > 1}


def _definitions(puzzle: Puzzle, needed: set[str]) -> list[str]:
    """Those that have one of these names, and those that they use in turn."""
    definitions = puzzle.declared.definitions
    found = [name for name in definitions if name in needed]
    for name in found:
        found += definitions[name].body.names.intersection(definitions).difference(found)
    heads = {definitions[name].path for name in found}
    return [
        f"{head} means {body}" for head, body in puzzle.define.items() if ("define", head) in heads
    ]


def listed_rules(puzzle: Puzzle) -> list[str]:
    """Every rule as the user wrote it."""
    own = puzzle.declared.rules
    return [str(rule) for rule in puzzle.rules if rule not in own] + own_rules(puzzle)
