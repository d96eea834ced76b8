"""Edges written as `a-b`, `a -- b` or, one way, `a -> b`, perhaps with a weight after them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from ...errors import InputError, brief
from ...files.sources import Fit, Source
from ...files.text import content
from ..puzzle import Maze
from .graphs import maze_from, noted_hints

_NAME = r"[\w.']++(?: [^\W\d][\w.']*+)*+"
_EDGE = re.compile(
    rf"\s*({_NAME})\s*(<->|--?>|=>|\u2192|--?|\u2013)\s*({_NAME})"
    r"(?:[\s,;:=(]+([0-9]+(?:\.[0-9]+)?)\)?)?[\s,;]*"
)
_ONE_WAY = ("->", "-->", "=>", "\u2192")


def recognise(source: Source) -> Fit:
    lines = list(dropwhile(lambda line: not _EDGE.fullmatch(line), source.sample[:3]))
    lines += source.sample[3:]
    edges = [edge for line in lines if (edge := _EDGE.fullmatch(line))]
    start = source.hints.with_notes(source.head).start
    if 4 * len(edges) <= 3 * len(lines) or "-" in str(start):
        return Fit.NONE  # A hyphen may be part of a name.
    # 12-4 may be a row with a blank in it.
    is_plain = start is not None or any(">" in e[2] or e[1].isalpha() for e in edges)
    return Fit.MARKED if is_plain else Fit.ODD


def read(source: Source) -> Iterator[Maze]:
    lines = source.all_lines()
    texts = [(number, text) for number, line in lines if (text := content(line))]
    found: list[re.Match[str]] = []
    for at, (number, text) in enumerate(texts):
        if edge := _EDGE.fullmatch(text):
            found.append(edge)
        elif found or at > 2 or re.search("[->]", text):
            cause = f"expected an edge such as a-b or a -> b, not {brief(text.strip())}"
            raise InputError(cause, place=source.place(number))
    hints = noted_hints(source, lines)
    edges = [(edge[1], edge[3], None, edge[4] or 1) for edge in found]
    if hints.directed is not False and any(edge[2] in _ONE_WAY for edge in found):
        hints = replace(hints, directed=True)
        edges += [(e[3], e[1], None, e[4] or 1) for e in found if e[2] not in _ONE_WAY]
    yield maze_from(edges, hints, source.place(texts[0][0] if texts else 1))
