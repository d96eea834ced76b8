"""Starts sessions in plain Python until that proves slow, so a small puzzle is never compiled."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from ....models.core.model import FrozenModel
from ...run import Run
from .solver import Lcg

if TYPE_CHECKING:
    from .session import Session

T = TypeVar("T")

# About what it takes to load the compiled engine. CPU time, so that a busy machine chooses alike.
_SECONDS_IN_PLAIN_PYTHON = 1.0


class _TooSlow(Exception):
    """Plain Python has had its time."""


class Starter:
    """Its plain sessions share one allowance of time.

    Once that is spent the engine is compiled, and serves every later session in this process.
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


class Oracle:
    """One model in one session, which keeps what it learns from question to question."""

    def __init__(self, model: FrozenModel, starter: Starter, run: Run) -> None:
        self._model, self._starter, self._run = model, starter, run
        self._session: Session | None = None

    def steps(self, work: Callable[[Session], Iterator[T]]) -> Iterator[T]:
        """What the work yields. If plain Python proves too slow, it starts again, compiled."""
        while True:
            try:
                self._session = self._session or self._starter.session(self._model, self._run)
                yield from work(self._session)
                return
            except _TooSlow:
                self._session = None
                self._starter.compile(self._run)

    def answer(self, question: Callable[[Session], T]) -> T:
        [answer] = self.steps(lambda session: iter([question(session)]))
        return answer


class _Glance(Run):
    def __init__(self, whole: Run, deadline: float) -> None:
        super().__init__(whole.puzzle, whole.task, seed=whole.seed)
        self._whole, self._deadline = whole, deadline

    def tick(self) -> None:
        super().tick()
        if Starter.is_compiled or time.thread_time() > self._deadline:
            raise _TooSlow
