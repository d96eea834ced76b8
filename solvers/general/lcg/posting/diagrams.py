"""Builds the decision diagram of a table or an automaton. Equal ones are built once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from .....models.core.constraints import Domain
from .graphs import steps_from

Rows = frozenset[tuple[int, ...]]
# For each state before a variable, the values that it allows and the state that each leads to.
Layer = dict[Hashable, list[tuple[int, Hashable]]]


class Shape(NamedTuple):
    """A diagram, as `Diagram` describes it. `values` has each layer's, label by label."""

    values: list[list[int]]
    first_label: list[int]
    first_edge: list[int]
    labels: list[int]
    heads: list[int]


@lru_cache(maxsize=256)
def of_table(rows: Rows, arity: int) -> Shape | None:
    layers: list[Layer] = []
    prefixes: list[Any] = sorted(rows)
    for _ in range(arity):
        layers.append(layer := defaultdict(list))
        for prefix in prefixes:
            layer[prefix[:-1]].append((prefix[-1], prefix))
        prefixes = list(layer)
    return _reduced(layers[::-1], rows)


@lru_cache(maxsize=256)
def of_automaton(
    transitions: frozenset[tuple[int, int, int]],
    accepting: frozenset[int],
    domains: tuple[Domain, ...],
) -> Shape | None:
    if len(transitions) <= 2 * len(domains) + 2:
        return _unrolled(transitions, accepting, len(domains))
    moves: Layer = defaultdict(list)
    for state, value, after in sorted(transitions):
        moves[state].append((value, after))
    layers: list[Layer] = []
    states: set[Hashable] = {0}
    for domain in domains:
        layers.append({state: [m for m in moves[state] if m[0] in domain] for state in states})
        states = {after for edges in layers[-1].values() for _, after in edges}
    return _reduced(layers, accepting)


def _unrolled(
    transitions: frozenset[tuple[int, int, int]], accepting: frozenset[int], length: int
) -> Shape | None:
    """A small automaton has little to merge, so each layer is a copy of it.

    A layer leaves out the states that are too far from the start, or from being accepted.
    """
    moves = sorted(transitions)
    after = steps_from([0], [(tail, head) for tail, _, head in moves])
    before = steps_from(accepting, [(head, tail) for tail, _, head in moves])
    moves = [move for move in moves if move[0] in after and move[2] in before]
    if not moves or before.get(0, length + 1) > length:
        return None
    states, values = sorted(after.keys() & before.keys()), sorted({move[1] for move in moves})
    index, symbol = ({x: place for place, x in enumerate(each)} for each in (states, values))
    tails, symbols, heads = np.array([(index[a], symbol[x], index[b]) for a, x, b in moves]).T
    earliest, steps_left = np.array([(after[state], before[state]) for state in states]).T
    layers = np.arange(length + 1)[:, None]
    is_kept = (earliest <= layers) & (steps_left <= length - layers)
    nodes = is_kept.cumsum().reshape(is_kept.shape) - 1
    nodes[-1] = end = nodes[-2, -1] + 1
    layer, move = (is_kept[:-1, tails] & is_kept[1:, heads]).nonzero()
    return Shape(
        values=[values] * length,
        first_label=list(range(0, (length + 1) * len(values), len(values))),
        first_edge=nodes[layer, tails[move]].searchsorted(np.arange(end + 1)).tolist(),
        labels=(layer * len(values) + symbols[move]).tolist(),
        heads=nodes[layer + 1, heads[move]].tolist(),
    )


def _reduced(layers: Sequence[Layer], accepted: frozenset[Hashable]) -> Shape | None:
    """From the end back, merge the states with the same future and drop those that have none."""
    node_of: dict[Hashable, int] = dict.fromkeys(accepted, 0)
    merged: list[list[tuple[tuple[int, int], ...]]] = []
    for layer in reversed(layers):
        nodes: dict[tuple[tuple[int, int], ...], int] = {}
        node_of = {
            state: nodes.setdefault(future, len(nodes))
            for state, edges in layer.items()
            if (future := tuple([(v, node_of[after]) for v, after in edges if after in node_of]))
        }
        merged.append(list(nodes))
    if not node_of:
        return None
    shape, next_layer = Shape([], [0], [0], [], []), 0
    for futures in reversed(merged):
        next_layer += len(futures)
        values = sorted({value for future in futures for value, _ in future})
        label_of = {value: label for label, value in enumerate(values, shape.first_label[-1])}
        shape.values.append(values)
        shape.first_label.append(shape.first_label[-1] + len(values))
        for future in futures:
            shape.labels.extend([label_of[value] for value, _ in future])
            shape.heads.extend([next_layer + node for _, node in future])
            shape.first_edge.append(len(shape.heads))
    return shape
