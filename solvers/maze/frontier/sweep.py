"""Carries the states across the graph, a link at a time. `kernels.py` describes them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....models.problem import Unfinished
from . import kernels
from .graph import GOAL, START, Link, ReducedGraph, Tick, partner
from .kernels import ANCHORED, FINISHED, LIMB_BITS, PAIRED, SHORTEST
from .plan import FAR, LEFT, SLOT, SweepPlan

# Words that a kernel handles between two looks at the clock.
_WORDS_A_CALL = 1 << 19
# Asking how much memory is left takes longer than a small layer does.
_BYTES_NOT_WORTH_ASKING = 1 << 22
_MOST_STATES = 1 << 30
_MOST_BITS = 32


@dataclass
class _Layer:
    keys: NDArray[np.int64]
    spans: NDArray[np.int32]
    rows: NDArray[np.int64]
    counts: NDArray[np.int64]


class FrontierSweep:
    """One pass over the links. `paths` counts those completed so far, and only ever grows."""

    def __init__(
        self, graph: ReducedGraph, links: Sequence[Link], tick: Tick, reserve: Callable[[int], None]
    ) -> None:
        self.paths = self.steps = self.states = self.most_states = 0
        self._graph, self._tick, self._ask_for = graph, tick, reserve
        self._plan = plan = SweepPlan.following(links, tick)

        top_tag = max(partner(tag) | tag for link in links for way in link.ways for tag in way)
        self._role_bits = (PAIRED + plan.slots - 1).bit_length()
        self._bits = max(8, 1 << (self._role_bits + top_tag.bit_length() - 1).bit_length())
        if self._bits > _MOST_BITS:
            raise Unfinished(f"a frontier of {plan.slots:,} nodes is too wide")
        self._words = -(-plan.slots * self._bits // 64)

        self._limit = FAR if graph.max_length is None else graph.max_length
        self._stride = int(graph.measures_length and not graph.has_odd_cycle())
        if graph.max_length is None:
            self._distances = np.empty((len(links), 0, 0), np.int32)
        else:
            self._reserve(4 * len(links) * plan.slots**2)
            self._distances = plan.distances_ahead(tick)

        self._unseen = set(graph.required) - {START, GOAL}
        self._required = np.zeros(plan.slots, np.bool_)
        self._layer = self._first_layer()

    @property
    def done(self) -> bool:
        rows = self._layer.rows
        return self.steps == len(self._plan.links) or rows[-1] == rows[FINISHED + 1]

    def step(self) -> None:
        """Decide the next link."""
        link, ends = self._plan.links[self.steps], self._plan.ends[self.steps]
        for node, slot in zip(link.nodes, ends[:, SLOT], strict=True):
            if node in self._unseen:
                self._unseen.remove(node)
                self._required[slot] = True
        length = link.length if self._graph.measures_length else 0
        keys, spans, children = self._branch(link, ends, length)
        rows = self._trim(keys, spans)
        counts = self._pour(children, length, spans, rows)
        self._layer = _Layer(keys, spans, rows, counts)
        self._required[ends[ends[:, LEFT] == 0, SLOT]] = False
        self.paths += self._finished_paths()
        self.steps += 1
        self.states += len(keys) - 1
        self.most_states = max(self.most_states, len(keys) - 1)

    def _first_layer(self) -> _Layer:
        keys = np.zeros((2, self._words), np.int64)
        keys[1, 0] = ANCHORED | ANCHORED << self._bits
        rows = np.array([0, 0, 1], np.int64)
        return _Layer(keys, np.zeros((2, 2), np.int32), rows, np.ones((1, 1), np.int64))

    def _branch(self, link: Link, ends: Any, length: int) -> tuple[Any, Any, Any]:
        old = self._layer
        ways = np.array([(a, b, partner(a), partner(b)) for a, b in link.ways], np.int64)
        choices = len(ways) + 1
        room = len(old.keys) * choices
        if room > _MOST_STATES:
            raise Unfinished("the frontier has too many states")
        buckets = 1 << (room * 5 // 4).bit_length()
        self._reserve(room * (8 * self._words + 12) + 4 * buckets)
        keys, spans = np.empty((room, self._words), np.int64), np.empty((room, 2), np.int32)
        table, children = np.zeros(buckets, np.int32), np.empty((len(old.keys), choices), np.int32)
        spans[FINISHED] = FAR, -1
        move = (ends, ways, length, self._required, not self._unseen)
        size = FINISHED + 1
        for begin, end in self._slices(size, len(old.keys), 4 * choices * self._words):
            parents = (old.keys, old.spans, begin, end, self._bits, self._role_bits)
            size = kernels.branch(*parents, *move, keys, spans, size, table, children)
        return keys[:size], spans[:size], children

    def _trim(self, keys: Any, spans: Any) -> Any:
        self._reserve(8 * len(keys))
        rows = np.zeros(len(keys) + 1, np.int64)
        scratch = np.empty((3, self._plan.slots), np.int64)
        limits = (self._distances[self.steps], self._limit, self._stride)
        for begin, end in self._slices(FINISHED, len(keys), self._plan.slots):
            kernels.trim(
                keys, spans, begin, end, self._bits, self._role_bits, *limits, scratch, rows
            )
        return rows

    def _pour(self, children: Any, length: int, spans: Any, rows: Any) -> Any:
        """The new counts. If one overflows, all get another limb and the sums start afresh."""
        old = self._layer
        while True:
            limbs = old.counts.shape[1]
            self._reserve(8 * limbs * int(rows[-1]))
            counts = np.zeros((rows[-1], limbs), np.int64)
            words_each = children.shape[1] * (1 + old.counts.size // len(old.keys))
            move = (children, length, self._stride, spans, rows, counts)
            if all(
                kernels.pour(old.spans, old.rows, old.counts, begin, end, *move)
                for begin, end in self._slices(FINISHED + 1, len(old.keys), words_each)
            ):
                return counts
            del counts, move
            self._reserve(8 * (limbs + 1) * len(old.counts))
            old.counts = np.pad(old.counts, ((0, 0), (0, 1)))

    def _finished_paths(self) -> int:
        layer, paths = self._layer, 0
        shortest = int(layer.spans[FINISHED, SHORTEST])
        for row, limbs in enumerate(layer.counts[: layer.rows[FINISHED + 1]].tolist()):
            if shortest + (row << self._stride) >= self._graph.min_length:
                paths += sum(limb << LIMB_BITS * place for place, limb in enumerate(limbs))
        return paths

    def _slices(self, begin: int, end: int, words_each: int) -> Iterator[tuple[int, int]]:
        size = max(1, _WORDS_A_CALL // words_each)
        for first in range(begin, end, size):
            self._tick()
            yield first, min(first + size, end)

    def _reserve(self, size: int) -> None:
        if size > _BYTES_NOT_WORTH_ASKING:
            self._ask_for(size)
