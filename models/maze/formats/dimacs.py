"""DIMACS graphs, with the lines that the path-counting contest ICGCA adds.

c a comment
p edge NODES EDGES
e FROM TO            one for each edge; nodes are numbered from 1
l LENGTH             optional: the most edges in a path
t START GOAL

A `.gr` file has `p sp` and one-way arcs `a FROM TO WEIGHT`, or PACE's `p tw` and bare `FROM TO`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...errors import InputError, brief
from ...files.sources import Fit, Source
from ...files.text import narrowed
from ..puzzle import Maze
from .graphs import ends, maze_from, named_edges, only

_OPENING = re.compile(r"p (edges?|col|(sp|tw|tdp|ds) \d+ \d+)\b")
_EDGE = re.compile(r"e \d+ \d+")
_NUMBER = re.compile(r"[0-9]{1,18}")
_SHAPES = {"p": "p edge NODES EDGES", "e": "e FROM TO", "l": "l LENGTH", "t": "t START GOAL"}
_SHAPES["a"] = "a FROM TO WEIGHT"


def recognise(source: Source) -> Fit:
    words = {line.split()[0] for line in source.sample}
    if source.is_cut and words == {"c"}:
        return Fit.MARKED  # The comments are longer than the head.
    lines = [" ".join(words) for line in source.sample if (words := _words(line))]
    is_dimacs = any(map(_OPENING.match, lines[:3])) or (lines and _EDGE.fullmatch(lines[0]))
    return Fit.MARKED if is_dimacs else Fit.NONE


def read(source: Source) -> Iterator[Maze]:
    """The file's one maze, whose task is `count` unless it is a `.gr` file."""
    seen = _Lines()
    for number, line in source.all_lines():
        if words := _words(line):
            try:
                seen.add(words, number)
            except InputError as error:
                raise error.at(source.place(number)) from None
    for letter in "p" if source.hints.start is not None or seen.is_gr else "pt":
        if letter not in seen.values:
            flags = "; give --start and --goal" if letter == "t" else ""
            raise InputError(f"has no line {_SHAPES[letter]!r}{flags}", place=source.place())
    header = source.place(seen.numbers["p"])
    # A file that was cut short would otherwise give a wrong count.
    if len(seen.edges) != (promised := seen.values["p"][1]):
        cause = f"this line promises {promised:,} edges, but the file has {len(seen.edges):,}"
        raise InputError(cause, place=header)
    start, goal = terminals = seen.values.get("t", (None, None))
    rules = [{"max_length": most} for most in seen.values.get("l", ())]
    keys = {"start": start, "goal": goal, "task": "count", "rules": rules}
    if seen.is_gr:
        keys |= {"task": None, "directed": seen.problem == "sp"}
    nodes = [str(node) for node in terminals if node]
    yield maze_from(seen.edges, source.hints, header, nodes, **keys)


def write(mazes: Sequence[Maze]) -> str:
    names = (maze := only(mazes)).graph.names
    if odd := [name for name in names if not re.fullmatch(r"[1-9][0-9]{0,17}", name)]:
        raise InputError(f"its nodes are numbers from 1, not {brief(odd[0])}")
    (start, goals), edges = ends(maze), named_edges(maze)
    lines = [f"p edge {max(map(int, names))} {len(edges)}"]
    lines += [f"e {edge.tail} {edge.head}" for edge in edges]
    lines += [f"l {rule.value}" for rule in maze.rules if rule.name == "max_length"][:1]
    return "\n".join([*lines, f"t {start} {goals[0]}"]) + "\n"


def _words(line: str) -> list[str]:
    words = narrowed(line).lower().split()
    return [] if words and (words[0] == "c" or words[0][0] in "#%") else words


@dataclass
class _Lines:
    """The edges so far, and the values and line numbers of the lines that come just once."""

    problem: str = ""
    edges: list[list[int | None]] = field(default_factory=list)
    values: dict[str, list[int]] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)

    @property
    def is_gr(self) -> bool:
        return self.problem in ("sp", "tw", "tdp", "ds")

    def add(self, words: list[str], number: int) -> None:
        if words[0] == "p" and words[1:2] in (["cnf"], ["wcnf"]):
            raise InputError("this is DIMACS CNF, which Kenzan does not read")
        if self.is_gr and self.problem != "sp" and words[0].isdigit():
            words = ["e", *words]
        letter, values = words[0], _values(words)
        if letter == "p":
            self.problem = words[1]
        if letter in "ae" and "p" in self.values and (letter == "a") != (self.problem == "sp"):
            raise InputError("the lines 'a' go with 'p sp', and the lines 'e' with 'p edge'")
        if letter != "p" and "p" not in self.values:
            raise InputError(f"the line {_SHAPES['p']!r} must come first")
        if letter in self.values:
            raise InputError(f"a second {letter!r} line; the first is line {self.numbers[letter]}")
        for node in values[:2] if letter in "aet" else ():
            if not 1 <= node <= self.values["p"][0]:
                raise InputError(
                    f"there is no node {node}; they go from 1 to {self.values['p'][0]}"
                )
        if letter in "ae":
            self.edges.append([*values[:2], None, *values[2:]] if letter == "a" else [*values])
        else:
            self.values[letter], self.numbers[letter] = values, number


def _values(words: list[str]) -> list[int]:
    if (shape := _SHAPES.get(words[0])) is None:
        raise InputError(f"a line starts with c, p, e, a, l or t, not {brief(words[0])}")
    pairs = list(zip(shape.split(), words, strict=False))
    numbers = [word for name, word in pairs if name.isupper()]
    if len(words) != len(shape.split()) or not all(map(_NUMBER.fullmatch, numbers)):
        raise InputError(f"expected {shape!r} in whole numbers, not {brief(' '.join(words))}")
    return list(map(int, numbers))
