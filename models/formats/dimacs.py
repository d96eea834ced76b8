"""DIMACS graphs, with the lines that the path-counting contest ICGCA adds.

c a comment
p edge NODES EDGES
e FROM TO            one for each edge; nodes are numbered from 1
l LENGTH             optional: the most edges in a path
t START GOAL
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..errors import InputError, brief
from ..maze import Maze
from .sources import Source

_OPENING = re.compile(r"\s*(p\s+(edges?|col)\b|e\s+\d+\s+\d+\s*$)")
_NUMBER = re.compile(r"[0-9]{1,18}")
_SHAPES = {"p": "p edge NODES EDGES", "e": "e FROM TO", "l": "l LENGTH", "t": "t START GOAL"}


def is_dimacs(source: Source) -> bool:
    words = [line.split()[0] for line in source.head if line.strip()]
    if len(words) > 1 and set(words) == {"c"}:
        return True  # The comments may be longer than the head.
    first = next((line for line in source.head if line.split()[:1] not in ([], ["c"])), "")
    return bool(_OPENING.match(first))


def read_dimacs(source: Source) -> Iterator[Maze]:
    """The file's one maze, whose task is `count`."""
    seen = _Lines()
    for number, line in source.lines():
        if (words := line.split()) and words[0] != "c":
            try:
                seen.add(words, number)
            except InputError as error:
                raise error.at(source.place(number)) from None
    for letter in "pt":
        if letter not in seen.values:
            raise InputError(f"has no line {_SHAPES[letter]!r}", place=source.place())
    header = source.place(seen.numbers["p"])
    # A file that was cut short would otherwise give a wrong count.
    if len(seen.edges) != (promised := seen.values["p"][1]):
        cause = f"this line promises {promised:,} edges, but the file has {len(seen.edges):,}"
        raise InputError(cause, place=header)
    start, goal = seen.values["t"]
    rules = [{"max_length": most} for most in seen.values.get("l", ())]
    board = {"edges": seen.edges, "start": start, "goal": goal}
    yield Maze.from_data({"name": str(header), "task": "count", "rules": rules} | board)


@dataclass
class _Lines:
    """The edges so far, and the values and line numbers of the lines that come just once."""

    edges: list[list[int]] = field(default_factory=list)
    values: dict[str, list[int]] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)

    def add(self, words: list[str], number: int) -> None:
        letter, values = words[0], _values(words)
        if letter != "p" and "p" not in self.values:
            raise InputError(f"the line {_SHAPES['p']!r} must come first")
        if letter in self.values:
            raise InputError(f"a second {letter!r} line; the first is line {self.numbers[letter]}")
        for node in values if letter in "et" else ():
            if not 1 <= node <= self.values["p"][0]:
                raise InputError(
                    f"there is no node {node}; they go from 1 to {self.values['p'][0]}"
                )
        if letter == "e":
            self.edges.append(values)
        else:
            self.values[letter], self.numbers[letter] = values, number


def _values(words: list[str]) -> list[int]:
    if (shape := _SHAPES.get(words[0])) is None:
        raise InputError(f"a line starts with c, p, e, l or t, not {brief(words[0])}")
    pairs = list(zip(shape.split(), words, strict=False))
    numbers = [word for name, word in pairs if name.isupper()]
    if len(words) != len(shape.split()) or not all(map(_NUMBER.fullmatch, numbers)):
        raise InputError(f"expected {shape!r} in whole numbers, not {brief(' '.join(words))}")
    return list(map(int, numbers))
