"""GraphML, as networkx, igraph, Gephi and yEd write it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree import ElementTree

from ...errors import InputError, brief
from ...files.hints import truth
from ...files.sources import Fit, Source, warn
from ...files.xml import XmlElement, has_root, parse_xml
from ..puzzle import Maze
from .attributes import Attributed, Attributes
from .graphs import only

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_KEYS = {
    "graph": {"name": "string"},
    "node": dict.fromkeys(("start", "goal", "blocked"), "boolean")
    | dict.fromkeys(("row", "column"), "double"),
    "edge": {"type": "string", "weight": "double"},
}


def recognise(source: Source) -> Fit:
    return has_root("graphml", source)


def read(source: Source) -> Iterator[Maze | InputError]:
    root = parse_xml(source)
    for graph in root.all("graph"):
        place = source.place(graph.line)
        try:
            yield _attributed(graph, root.all("key"), source).maze(source.hints, place)
        except InputError as error:
            yield error.at(place)


def write(mazes: Sequence[Maze]) -> str:
    held = Attributed.of(only(mazes))
    root = ElementTree.Element("graphml", xmlns=_NAMESPACE)
    for owner, keys in _KEYS.items():
        for key, kind in keys.items():
            about = {"id": key, "for": owner, "attr.name": key, "attr.type": kind}
            ElementTree.SubElement(root, "key", about)
    direction = "directed" if held.directed else "undirected"
    graph = _add(root, "graph", held.graph, edgedefault=direction)
    for name, data in held.nodes.items():
        _add(graph, "node", data, id=name)
    for tail, head, data in held.edges:
        _add(graph, "edge", data, source=tail, target=head)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _add(parent: Any, tag: str, data: Attributes, **attributes: str) -> Any:
    element = ElementTree.SubElement(parent, tag, attributes)
    for key, value in data.items():
        text = "true" if value is True else str(value)
        ElementTree.SubElement(element, "data", key=key).text = text
    return element


def _attributed(graph: XmlElement, keys: list[XmlElement], source: Source) -> Attributed:
    nodes, edges = graph.all("node"), graph.all("edge")
    for odd in [*graph.all("hyperedge"), *(g for each in nodes + edges for g in each.all("graph"))]:
        cause = "a maze has no hyperedges and no graphs inside nodes"
        raise InputError(cause, place=source.place(odd.line))
    usual = graph.attributes.get("edgedefault", "undirected").lower() == "directed"
    ways = {truth(edge.attributes.get("directed", usual), "directed") for edge in edges}
    if len(ways) > 1:
        raise InputError("some edges are directed and some are not")
    heads = [each.attributes for edge in edges for each in edge.below("arrows")]
    is_bare = heads and all(each.get("source") == each.get("target") for each in heads)
    if is_bare and ways == {True} and source.hints.directed is None:
        message = "the edges go one way, though they are not drawn so; --undirected changes that"
        warn(source.place(graph.line), message)
    data = _Data(keys)
    named = {_needed(node, "id", source): data.of(node) for node in nodes}
    joins = [(_needed(e, "source", source), _needed(e, "target", source), e) for e in edges]
    for tail, head, edge in joins:
        if strange := [end for end in (tail, head) if named and end not in named]:
            raise InputError(f"there is no node {brief(strange[0])}", place=source.place(edge.line))
    listed: list[Any] = [(tail, head, data.of(edge)) for tail, head, edge in joins]
    return Attributed(ways.pop() if ways else usual, data.of(graph), dict(named), listed)


def _needed(element: XmlElement, attribute: str, source: Source) -> str:
    if attribute not in element.attributes:
        cause = f"this {element.tag} has no {attribute}"
        raise InputError(cause, place=source.place(element.line))
    return element.attributes[attribute]


class _Data:
    """Looks up `<data>` by the names and defaults that the `<key>` elements declare."""

    def __init__(self, keys: list[XmlElement]) -> None:
        self._names: dict[str | None, str] = {}
        self._defaults: dict[str, dict[str, str]] = {owner: {} for owner in _KEYS}
        for key in keys:
            about = key.attributes
            name = self._names[about.get("id")] = about.get(
                "attr.name", about.get("id", "")
            ).lower()
            default = "".join(each.text for each in key.all("default"))
            for owner, defaults in self._defaults.items():
                if default and about.get("for", "all") in (owner, "all"):
                    defaults[name] = default

    def of(self, element: XmlElement) -> dict[str, str]:
        given = {each.attributes.get("key", ""): each.text for each in element.all("data")}
        own = {self._names.get(key, key): text for key, text in given.items() if text}
        # yEd keeps what is written on a node or an edge deep in its description of the drawing.
        tag = f"{element.tag}label"
        labels = [each.text for data in element.all("data") for each in data.below(tag)]
        drawn = {tag: next(filter(None, labels))} if any(labels) else {}
        return self._defaults[element.tag] | drawn | own
