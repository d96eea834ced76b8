"""What networkx's `write_edgelist` writes: two nodes and their edge's dictionary on each line."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...errors import InputError, brief
from ...files.sources import Fit, Source
from ...files.text import content
from ..puzzle import Maze
from .attributes import Attributed, Attributes
from .graphs import noted_hints

_ENTRY = r"""\s*+'([^']*+)':\s*+('[^'\\]*+'|[^,'"{}\[\]]++)(?:,|(?=}))"""
_EDGE = re.compile(rf"\s*+([^\s,;]++)[\s,;]++([^\s,;]++)[\s,;]++(\{{(?:{_ENTRY})*+}})\s*")
_OPENING = re.compile(r"\s*+[^\s,;:]++[\s,;]++[^\s,;:]++[\s,;]++\{['}]")


def recognise(source: Source) -> Fit:
    return Fit.MARKED if any(map(_OPENING.match, source.sample[:1])) else Fit.NONE


def read(source: Source) -> Iterator[Maze]:
    lines = source.all_lines()
    edges: list[tuple[str, str, Attributes]] = []
    for number, line in lines:
        if edge := _EDGE.fullmatch(text := content(line)):
            entries = re.findall(_ENTRY, edge[3])
            data = {key.lower(): value.strip("' ") for key, value in entries if value != "None"}
            edges.append((edge[1], edge[2], data))
        elif text:
            cause = f"expected an edge such as a b {{'weight': 2}}, not {brief(text.strip())}"
            raise InputError(cause, place=source.place(number))
    yield Attributed(False, edges=edges).maze(noted_hints(source, lines), source.place(1))
