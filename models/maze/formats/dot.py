"""Graphviz's DOT, parsed by pydot."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate, product
from typing import Any

from ...errors import InputError, brief
from ...files.sources import Fit, Source, warn
from ..puzzle import Maze
from .attributes import Attributed

# pydot takes milliseconds for an edge, and twice as long for each level of braces.
MOST_CHARACTERS = 500_000
MOST_DEPTH = 8

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_OPENING = re.compile(
    rf"\s*+(?:/\*.*?\*/\s*+)*+(?:strict\s+)?(?:di)?graph\b\s*+(?:{_QUOTED}|[\w.]++)?\s*+\{{",
    re.IGNORECASE | re.DOTALL,
)
_NODE = re.compile(rf"{_QUOTED}|[^:]*", re.DOTALL)  # without its port
_READ = ("type", "color", "label", "weight", "cost", "length", "distance", "dist", "len")


def recognise(source: Source) -> Fit:
    return Fit.MARKED if _OPENING.match("\n".join(source.sample)) else Fit.NONE


def read(source: Source) -> Iterator[Maze]:
    place = source.place(1)
    for parsed in _parsed(source):
        graph = _Graph()
        graph.add(parsed, {})
        held = graph.attributed(parsed, source.hints.weight)
        labels = [str(data.get("label", "")) for _, _, data in held.edges]
        is_weighed = source.hints.weight or any("weight" in data for _, _, data in held.edges)
        hints = source.hints
        if labels and not is_weighed and all(re.fullmatch(r"[0-9.]+", each) for each in labels):
            warn(place, "the edges' labels are read as their weights")
            hints = replace(hints, weight="label")
        yield held.maze(hints, place)


def _parsed(source: Source) -> list[Any]:
    text = re.sub(r"(?m)^```.*", "", source.text())
    braces = re.findall("[{}]", re.sub(_QUOTED, "", text[:MOST_CHARACTERS]))
    depth = max(accumulate(1 if brace == "{" else -1 for brace in braces), default=0)
    if len(text) > MOST_CHARACTERS or depth > MOST_DEPTH:
        cause = (
            f"DOT is read up to {MOST_CHARACTERS:,} characters and {MOST_DEPTH} levels of braces"
        )
        raise InputError(f"{cause}; GraphML and edge lists may be larger", place=source.place())
    with warnings.catch_warnings(action="ignore"):  # pydot uses pyparsing's older names.
        from pydot.dot_parser import GraphParser
        from pyparsing import ParseBaseException

        try:
            return [each.obj_dict for each in GraphParser.parser.parse_string(text, parse_all=True)]
        except ParseBaseException as error:
            cause = f"bad DOT: cannot read {brief(error.line.strip())}"
            raise InputError(cause, place=source.place(error.lineno)) from None


@dataclass
class _Graph:
    nodes: dict[str, dict[str, str]] = field(default_factory=dict)
    edges: list[tuple[str, str, dict[str, str]]] = field(default_factory=list)
    groups: dict[int, list[str]] = field(default_factory=dict)

    def add(self, graph: Mapping[str, Any], defaults: dict[str, str]) -> list[str]:
        """Takes in a graph's statements in order, and returns the nodes that they name."""
        lists = (each for part in ("nodes", "edges", "subgraphs") for each in graph[part].values())
        named: list[str] = []
        for item in sorted((i for each in lists for i in each), key=lambda i: i["sequence"]):
            own = {k.lower(): _text(v) for k, v in item["attributes"].items()}
            if item["type"] == "edge":
                tails, heads = (self._end(end, defaults) for end in item["points"])
                self.edges += [(a, b, defaults | own) for a, b in product(tails, heads)]
                named += tails + heads
            elif item["type"] != "node":
                named += self.add(item, defaults)
            elif item["name"].lower() == "edge":
                defaults = defaults | own
            elif item["name"].lower() not in ("node", "graph"):
                named += self._end(item["name"], defaults)
                self.nodes[named[-1]] |= own
        return list(dict.fromkeys(named))

    def attributed(self, graph: Mapping[str, Any], weight: str | None) -> Attributed:
        """An edge goes the way that its arrowheads point. Its other looks are left out."""
        usual = "forward" if graph["type"] == "digraph" else "none"
        edges = self.edges
        if graph["strict"]:
            ends = tuple if usual == "forward" else frozenset
            merged: dict[Any, Any] = {}
            for tail, head, data in edges:
                merged.setdefault(ends((tail, head)), (tail, head, {}))[2].update(data)
            edges = list(merged.values())
        ways = [data.get("dir", usual) for _, _, data in edges]
        is_directed = any(way in ("forward", "back") for way in ways)
        arcs: list[Any] = []
        for (tail, head, data), way in zip(edges, ways, strict=True):
            kept = {k: v for k, v in data.items() if k in (*_READ, weight) and v}
            arcs += [(tail, head, kept)] * (way != "back")
            arcs += [(head, tail, kept)] * (is_directed and way != "forward")
        about = {key: _text(graph["attributes"].get(key)) or None for key in ("start", "goal")}
        about["start"] = about["start"] if about["goal"] else None  # It is a layout's seed too.
        return Attributed(is_directed, about, dict(self.nodes), arcs)

    def _end(self, end: Any, defaults: dict[str, str]) -> list[str]:
        if isinstance(end, str):
            self.nodes.setdefault(name := _text(_NODE.findall(end)[0]), {})
            return [name]
        # In a chain, the group that ends one edge starts the next; its own edges count once.
        if (key := id(end["parent_graph"])) not in self.groups:
            self.groups[key] = self.add(end, defaults)
        return self.groups[key]


def _text(value: str | None) -> str:
    text = value or ""
    return text[1:-1].replace('\\"', '"').strip() if text.startswith('"') else text
