"""The numbers of nodes and edges that many edge lists open with."""

from __future__ import annotations

import re


def count_rows(rows: list[tuple[int, list[str]]], *, is_whole: bool) -> int:
    """How many rows at the top give the numbers of nodes and edges, and give them rightly."""
    for taken in (2, 1):
        words = [word.strip() for _, row in rows[:taken] for word in row]
        edges = [row for _, row in rows[taken:]]
        if not edges or not all(re.fullmatch("[0-9]{1,12}", word) for word in words):
            continue
        sizes, nodes = list(map(int, words)), {end.strip() for row in edges for end in row[:2]}
        if len(sizes) > 2 or len(sizes) < taken or len({len(row) for row in edges}) > 1:
            continue
        has_all = sizes[-1] == len(edges) if is_whole else sizes[-1] > len(edges)
        largest = max((int(n) for n in nodes if re.fullmatch("[0-9]{1,12}", n)), default=len(nodes))
        if len(sizes) == 1:
            is_right = len(edges[0]) > 1 and (has_all or largest in (sizes[0], sizes[0] - 1))
        elif taken == 2 or len(edges[0]) > 2:
            is_right = has_all and largest <= sizes[0]
        else:  # Above edges of two nodes, two numbers may be an edge themselves.
            is_right = is_whole and may_be_sizes(words, nodes, len(edges))
        if is_right:
            return taken
    return 0


def may_be_sizes(first: list[str], nodes: set[str], edges: int) -> bool:
    """Some files open with the numbers of nodes and edges; Matrix Market has the first twice."""
    if first[-1] != str(edges) or len(set(first[:-1])) != 1:
        return False
    last = max(nodes, key=lambda name: (len(name), name), default="")
    return first[0].isdigit() and first[0] in (str(len(nodes)), last)
