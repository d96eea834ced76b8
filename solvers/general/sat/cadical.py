"""CaDiCaL, from `python-sat`, run in slices so that time limits and Ctrl-C reach it.

This calls the package's extension directly. Its Python classes would take over Ctrl-C and jump out
of the running solver, and they cannot write a proof straight to a file.
"""

from __future__ import annotations

import weakref
from collections.abc import Sequence
from functools import partial
from typing import Any, BinaryIO

import pysolvers  # pyright: ignore[reportMissingModuleSource]

from ...run import Run

_api: Any = pysolvers

# A slice is measured in work and not in seconds, so that a run can be repeated.
_PROPAGATIONS_A_SLICE = 700_000
_FIRST_SLICE = 300  # conflicts
# Trying "lucky" assignments would start every slice with several passes over the formula.
_OPTIONS = {"binary": 0, "lucky": 0, "phase": 0}


class Cadical:
    """One incremental solver. The DRAT that it writes to `proof` is complete once it is closed."""

    def __init__(self, run: Run, proof: BinaryIO | None = None) -> None:
        self._run, self._solver = run, _api.cadical195_new()
        for option, value in (_OPTIONS | {"seed": run.seed % 2_000_000_000}).items():
            _api.cadical195_set(self._solver, option, value)
        stream = proof and _api.cadical195_tracepr(self._solver, proof)
        self.close = weakref.finalize(self, _release, self._solver, proof, stream)
        self.add = partial(_api.cadical195_add_cl, self._solver)
        self._conflicts_a_slice = _FIRST_SLICE
        self._work = _api.cadical195_acc_stats(self._solver)

    def is_satisfiable(self, assumptions: Sequence[int] = ()) -> bool:
        outcome = 0
        while not outcome:
            self._run.tick()
            _api.cadical195_cbudget(self._solver, self._conflicts_a_slice)
            outcome = _api.cadical195_solve_lim(self._solver, assumptions, False)
            propagations = self._account()
            if not outcome:
                scale = min(_PROPAGATIONS_A_SLICE / (propagations + 1), 2)
                self._conflicts_a_slice = int(self._conflicts_a_slice * scale) + 10
        return outcome > 0

    def solution(self, variables: int) -> list[int]:
        """At index `v`, the true literal of `v`. The Booleans that no clause has are false."""
        known = _api.cadical195_model(self._solver)
        return [0, *known, *range(-len(known) - 1, -variables - 1, -1)]

    def _account(self) -> int:
        """Add the latest work to the run's figures, and return its propagations."""
        before, stats = self._work, self._run.stats
        self._work = _api.cadical195_acc_stats(self._solver)
        for ours, theirs in (("nodes", "decisions"), ("conflicts", "conflicts")):
            stats[ours] = stats.get(ours, 0) + self._work[theirs] - before[theirs]
        return self._work["propagations"] - before["propagations"]


def _release(solver: object, proof: BinaryIO | None, stream: object) -> None:
    if proof:
        _api.flushpr(stream)
    _api.cadical195_del(solver, proof)
