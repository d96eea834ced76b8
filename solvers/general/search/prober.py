"""Runs the engine to find which values some small variables take in any solution."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from ....models.core.model import FrozenModel, Model
from ....models.verification import as_problem
from ...run import Run
from .engine import layout as at
from .engine.probing import probe
from .machine import Machine


class Prober(Machine):
    """The variables' values must lie from 0 to `layout.LARGEST_SMALL`."""

    def __init__(self, model: FrozenModel, variables: Sequence[int], run: Run) -> None:
        super().__init__(model, run)
        self._wanted = np.zeros(max(variables, default=-1) + 1, np.int64)
        for variable in variables:
            self._wanted[variable] = sum(1 << value for value in model.domains[variable])
        # For each variable, a bit for each value that is not yet handed over or ruled out.
        self.undecided = self._wanted.copy()

    def witnesses(self, patience: int) -> Iterator[list[int]]:
        """Solutions that each show a new value, until this many slices of work find none."""
        idle = 0
        while idle < patience:
            outcome = self._resume()
            if outcome == at.EXHAUSTED:
                self.undecided[:] = 0
                return
            idle += outcome == at.PAUSED
            if outcome == at.FOUND:
                idle, start = 0, self._memory[at.SOLUTION]
                yield self._memory[start : start + self._variable_count].tolist()
            self.undecided[:] = self._wanted

    def _work(self, steps: int) -> int:
        return probe(self._memory, self._wanted, steps)


@cache
def load_prober() -> None:
    """Compile the kernels, or load them, by running them on a model with nothing in it."""
    empty = Model()
    list(Prober(empty.freeze(), (), Run(as_problem(empty), "all")).witnesses(1))
