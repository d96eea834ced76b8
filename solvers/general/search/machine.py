"""Runs the engine on one model, in slices short enough to keep to a time limit."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ....models.core.model import FrozenModel
from ...run import Run
from .creeping import cannot_settle
from .engine import layout as at
from .engine.backtracking import resume
from .packing import pack
from .posting import post
from .strategy import Strategy

_WORK_PER_SLICE = 1_000_000
_WORDS_WORTH_RESERVING = 1 << 20


class Machine:
    def __init__(self, model: FrozenModel, run: Run, strategy: Strategy | None = None) -> None:
        self._run = run
        self._variable_count = len(model.domains)
        network = post(model, run.tick)
        self._sums, self._bounded_count = network.sums, len(network.domains)
        self._stalled_slices, self._stalled_bounds = 0, list[tuple[int, int]]()
        self._reserve(2 * network.scratch)
        self._image, self._headroom = pack(network, model, strategy or Strategy())
        self._memory = self._image
        self._grow(0)

    def solutions(self) -> Iterator[list[int]]:
        while (outcome := self._resume()) != at.EXHAUSTED:
            if outcome == at.FOUND:
                start = self._memory[at.SOLUTION]
                yield self._memory[start : start + self._variable_count].tolist()

    def counts(self) -> Iterator[int]:
        """The number of solutions, in batches."""
        self._memory[at.COUNT_ONLY] = True
        outcome = at.PAUSED
        while outcome != at.EXHAUSTED:
            self._memory[at.SOLUTIONS] = 0
            outcome = self._resume()
            yield int(self._memory[at.SOLUTIONS])

    def hold_cost(self, low: int, high: int) -> None:
        """From here on, look only for solutions with a cost in this range."""
        self._memory[at.COST_LOW], self._memory[at.COST_HIGH] = low, high

    def start_over(self, low: int, high: int) -> None:
        """Search afresh, for solutions with a cost in this range."""
        self._memory[: len(self._image)] = self._image
        self._memory[at.TRAIL_LIMIT] = len(self._memory) - self._headroom
        self.hold_cost(low, high)

    def _resume(self) -> int:
        self._run.tick()
        memory, stats = self._memory, self._run.stats
        decisions, conflicts = memory[at.DECISIONS], memory[at.CONFLICTS]
        outcome = self._work(_WORK_PER_SLICE)
        stats["nodes"] = stats.get("nodes", 0) + int(memory[at.DECISIONS] - decisions)
        stats["conflicts"] = stats.get("conflicts", 0) + int(memory[at.CONFLICTS] - conflicts)
        if outcome == at.NEEDS_ROOM:
            self._grow(len(memory) - len(self._image))
        is_stalled = (memory[at.DECISIONS], memory[at.CONFLICTS]) == (decisions, conflicts)
        self._stalled_slices = (
            self._stalled_slices + 1 if outcome == at.PAUSED and is_stalled else 0
        )
        if self._stalled_slices.bit_count() == 1:  # ever more seldom, since it may be in vain
            self._stop_creeping()
        return outcome

    def _work(self, steps: int) -> int:
        return resume(self._memory, steps)

    def _stop_creeping(self) -> None:
        """One node has taken whole slices to propagate, so see if that can only end in failure."""
        before, now = self._stalled_bounds, self._bounds()
        self._stalled_bounds = now
        if self._stalled_slices > 1:
            moving = {variable for variable, ends in enumerate(now) if ends != before[variable]}
            if cannot_settle(self._sums, now, moving, self._run.tick):
                self._memory[at.MUST_BACKTRACK], self._stalled_slices = True, 0

    def _bounds(self) -> list[tuple[int, int]]:
        memory = self._memory
        return [
            ((bits & -bits).bit_length() - 1, bits.bit_length() - 1)
            if bits >= 0
            else (int(memory[~bits + at.LOW]), int(memory[~bits + at.HIGH]))
            for bits in memory[at.BITS :][: self._bounded_count].tolist()
        ]

    def _grow(self, extra: int) -> None:
        """Move to a memory with more room for the trail."""
        words = len(self._memory) + 2 * self._headroom + extra
        self._reserve(words)
        larger = np.empty(words, np.int64)
        larger[: len(self._memory)] = self._memory
        larger[at.TRAIL_LIMIT] = words - self._headroom
        self._memory = larger

    def _reserve(self, words: int) -> None:
        if words >= _WORDS_WORTH_RESERVING:
            self._run.reserve(8 * words)
