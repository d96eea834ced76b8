"""The data of the propagators that read tables. It depends on a relation alone, so it is cached."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations, product

from ....models.core.constraints import RELATIONS, Relation
from .engine.layout import LARGEST_SMALL
from .network import members

Rows = frozenset[tuple[int, ...]]
# A node of a diagram: whether it accepts, and the set of values that leads to each next node.
Node = tuple[bool, Iterable[tuple[int, int]]]

_SMALL = range(LARGEST_SMALL + 1)
_MOST_PARTIAL_SETS = 2000


@lru_cache(maxsize=256)
def rows_of_sum(weights: tuple[int, ...], relation: Relation, bound: int, stop: int) -> Rows:
    """The pairs of values below `stop` that satisfy a linear constraint."""
    (first, second), holds = weights, RELATIONS[relation]
    pairs = product(range(stop), repeat=2)
    return frozenset([(a, b) for a, b in pairs if holds(first * a + second * b, bound)])


@lru_cache(maxsize=256)
def both(first: Rows, second: Rows) -> Rows:
    return first & second


@lru_cache(maxsize=256)
def partners(rows: Rows) -> array[int]:
    block = array("q", [0]) * len(_SMALL)
    for first, second in rows:
        if first in _SMALL and second in _SMALL:
            block[first] |= 1 << second
    return block


@lru_cache(maxsize=256)
def table_diagram(rows: Rows, arity: int) -> tuple[array[int], int]:
    """The smallest diagram of the rows, built from the last column back, and its node count."""
    nodes: list[Node] = [(True, ())]
    tails = dict.fromkeys(rows, 0)  # the node that each prefix leads to
    for _ in range(arity):
        edges: dict[tuple[int, ...], dict[int, int]] = defaultdict(dict)
        for prefix, node in tails.items():
            if 0 <= prefix[-1] <= LARGEST_SMALL:
                onward = edges[prefix[:-1]]
                onward[node] = onward.get(node, 0) | 1 << prefix[-1]
        layer: dict[frozenset[tuple[int, int]], int] = {}
        tails = {
            prefix: layer.setdefault(frozenset(onward.items()), len(nodes) + len(layer))
            for prefix, onward in edges.items()
        }
        nodes += [(False, onward) for onward in layer]
    if not tails:
        nodes.append((False, ()))
    return _diagram(nodes, root=len(nodes) - 1), len(nodes)


@lru_cache(maxsize=256)
def automaton_diagram(
    transitions: frozenset[tuple[int, int, int]], accepting: frozenset[int]
) -> tuple[array[int], int]:
    numbers = {0: 0}
    edges: dict[int, dict[int, int]] = defaultdict(dict)
    for state, value, after in transitions:
        if 0 <= value <= LARGEST_SMALL:
            onward, node = edges[state], numbers.setdefault(after, len(numbers))
            onward[node] = onward.get(node, 0) | 1 << value
    nodes: list[Node] = [(state in accepting, edges[state].items()) for state in numbers]
    return _diagram(nodes, root=0), len(nodes)


def _diagram(nodes: list[Node], root: int) -> array[int]:
    listed = [(accepts, list(edges)) for accepts, edges in nodes]
    offsets = [1]
    for _, edges in listed:
        offsets.append(offsets[-1] + 5 + 2 * len(edges))
    words = [offsets[root]]
    for accepts, edges in listed:
        words += (0, 0, 0, accepts, len(edges))
        for node, values in edges:
            words += (values, offsets[node])
    return array("q", words)


def wide_table(rows: Iterable[tuple[int, ...]]) -> list[int]:
    entries: dict[tuple[int, int], int] = {}
    spelt = [[entries.setdefault(e, 2 + 3 * len(entries)) for e in enumerate(row)] for row in rows]
    return [
        len(spelt),
        len(entries),
        *(word for column, value in entries for word in (column, value, 0)),
        *(offset for row in spelt for offset in row),
    ]


@lru_cache(maxsize=256)
def sets_by_total(values: int, size: int) -> tuple[array[int], tuple[int, ...]]:
    """The subsets of this size, picked by their total less the least; and the picks that occur."""
    digits = members(values)
    least = sum(digits[:size])
    picked: dict[int, list[int]] = defaultdict(list)
    sets = combinations([1 << digit for digit in digits], size)
    for chosen, bits in zip(combinations(digits, size), sets, strict=True):
        picked[sum(chosen) - least].append(sum(bits))
    return _value_sets(picked), tuple(sorted(picked))


@lru_cache(maxsize=256)
def cliques(rows: Rows, values: int, size: int) -> tuple[array[int], int] | None:
    """The sets of values of which every two are a row either way round, and their number."""
    if any(row[::-1] not in rows for row in rows):
        return None
    related = partners(rows)
    growing = [(0, values)]  # a set, and the higher values that may join it
    for _ in range(size):
        growing = [
            (chosen | 1 << value, (options & related[value]) >> value + 1 << value + 1)
            for chosen, options in growing
            for value in members(options)
        ]
        if len(growing) > _MOST_PARTIAL_SETS:
            return None
    if not 0 < len(growing) <= len(_SMALL):
        return None
    return _value_sets({pick: [chosen] for pick, (chosen, _) in enumerate(growing)}), len(growing)


def _value_sets(picked: Mapping[int, list[int]]) -> array[int]:
    picks = range(max(picked) + 1)
    starts, sets = [len(picks) + 1], []
    for pick in picks:
        sets += picked.get(pick, ())
        starts.append(starts[0] + len(sets))
    return array("q", [*starts, *sets])
