"""Node-link JSON, as networkx and D3 write it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...errors import InputError, brief, validated
from ...files import native
from ...files.documents import parse_json
from ...files.format import Entry
from ...files.sources import Fit, Source
from .attributes import Attributed

_LISTS = re.compile(r'"nodes"\s*:\s*\[|"(?:links|edges)"\s*:\s*\[\s*\{')
_Items = list[dict[str, Any]]


def recognise(source: Source) -> Fit:
    text = "\n".join(source.sample).lstrip()
    is_graph = text.startswith("{") and _LISTS.search(text) and '"kind"' not in text
    return Fit.MARKED if is_graph else Fit.NONE


def read(source: Source) -> Iterator[Entry]:
    text = source.text()
    document = parse_json(native.without_remarks(text), source.place(1))
    if not isinstance(document.data, dict) or "kind" in document.data:
        yield from native.read(replace(source, head=text.split("\n"), rest=iter(())))
        return
    try:
        graph = _attributed(document.data)
    except InputError as error:
        raise document.locate(error) from None
    yield graph.maze(source.hints, source.place(1))


def _attributed(data: dict[str, Any]) -> Attributed:
    key = "links" if "links" in data else "edges"
    if key not in data:
        raise InputError("a graph needs its 'edges' or 'links'")
    listed = validated(list[Any], data.get("nodes", []), "nodes")
    items = [node if isinstance(node, dict) else {"id": node} for node in listed]
    # Where nodes have no id, D3's edges refer to their places in the list.
    nodes = {_name(node.get("id", at)): _plain(node, "id") for at, node in enumerate(items)}
    edges = []
    for at, edge in enumerate(validated(_Items, data[key], key)):
        ends = ("source", "target") if "source" in edge else ("from", "to")
        if not all(end in edge for end in ends):
            raise InputError("an edge needs its 'source' and 'target'", (key, at))
        tail, head = (_name(edge[end]) for end in ends)
        if strange := [end for end in (tail, head) if nodes and end not in nodes]:
            raise InputError(f"there is no node {brief(strange[0])}", (key, at))
        edges.append((tail, head, _plain(edge, *ends, "key", "id")))
    about = data.get("graph") if isinstance(data.get("graph"), dict) else {}
    directed = validated(bool, data.get("directed", False), "directed")
    return Attributed(directed, _plain(data | (about or {})), dict(nodes), edges)


def _name(value: Any) -> str:
    """JSON has turned a tuple into a list."""
    return str(tuple(value) if isinstance(value, list) else value)


def _plain(item: dict[str, Any], *others: str) -> dict[str, Any]:
    return {k.lower(): v for k, v in item.items() if k not in others and v is not None}
