"""Starts sessions in plain Python until that proves slow, so a small puzzle is never compiled."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ....models.core.model import FrozenModel
from ....models.problem import Unfinished
from ...run import Run
from .solver import Lcg

if TYPE_CHECKING:
    from .session import Session

# About what it takes to load the compiled engine. CPU time, so that a busy machine chooses alike.
_SECONDS_IN_PLAIN_PYTHON = 1.0


class TooSlow(Unfinished):
    """Plain Python has had its time."""


class Starter:
    """Its plain sessions share one allowance of time. Once that is spent they raise `TooSlow`.

    The caller then calls `compile` and starts again, as does every later caller in this process.
    """

    is_compiled = False

    def __init__(self) -> None:
        self._deadline: float | None = None

    @classmethod
    def compile(cls, run: Run) -> None:
        with run.off_the_clock():
            Lcg().prepare(run.puzzle, "one")
        cls.is_compiled = True

    def session(self, model: FrozenModel, run: Run) -> Session:
        if self.is_compiled:
            return Lcg().session(model, run)
        Lcg(compiled=False).prepare(run.puzzle, "one")
        self._deadline = self._deadline or time.thread_time() + _SECONDS_IN_PLAIN_PYTHON
        return Lcg(compiled=False).session(model, _Glance(run, self._deadline))


class _Glance(Run):
    def __init__(self, whole: Run, deadline: float) -> None:
        super().__init__(whole.puzzle, whole.task, seed=whole.seed)
        self._whole, self._deadline = whole, deadline

    def tick(self) -> None:
        super().tick()
        if Starter.is_compiled or time.thread_time() > self._deadline:
            raise TooSlow
