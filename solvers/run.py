"""One solver's run on one task: its clock, and what it has found so far."""

from __future__ import annotations

import math
import operator
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from ..models.problem import Cost, Problem, Solution, Task, Unfinished
from ..models.verification import verify
from .verifier import Verifier

_ENOUGH = {"one": 1, "unique": 2}
_SECONDS_BETWEEN_MEMORY_CHECKS = 0.5


class Run:
    """A solver's clock, and the place where it hands in its answers.

    A limit that runs out raises `Unfinished` through the solver, so it cannot pass for "no".
    """

    # True in a study, where the work must not depend on what this process has done before.
    is_measured = False

    def __init__(
        self,
        puzzle: Problem,
        task: Task,
        timeout: float | None = None,
        seed: int = 0,
        verifier: Verifier | None = None,
    ) -> None:
        self.puzzle, self.seed = puzzle, seed
        self.task: Task = task
        self.solutions: list[Solution] = []
        self.count = 0
        # For `best`, a cost that no solution can beat, as far as the solver has proved.
        self.bound: Cost | None = None
        self.stats: dict[str, Any] = {}
        self.was_timed_out = False
        self._timeout = math.inf if timeout is None else timeout
        self._verifier = verifier
        self._started = time.perf_counter()
        self._next_memory_check = _SECONDS_BETWEEN_MEMORY_CHECKS
        self._cancelled = False
        self._whole: Run | None = None
        self._on_tick: Callable[[], None] | None = None

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    @property
    def seconds_left(self) -> float:
        return self._timeout - self.seconds

    @property
    def wanted(self) -> float:
        """How many more solutions the task needs; infinite for `count`, `all` and `best`."""
        return _ENOUGH.get(self.task, math.inf) - self.count

    def tick(self) -> None:
        """Stop the solver if its time or the machine's memory has run out."""
        seconds = self.seconds
        if seconds >= self._timeout or self.was_timed_out:
            self.was_timed_out = True
            raise Unfinished(f"the time limit of {self._timeout:g} s ran out")
        if self._cancelled:
            raise Unfinished("cancelled")
        if self._whole:
            self._whole.tick()
        if self._on_tick:
            self._on_tick()
        if seconds >= self._next_memory_check:
            self._next_memory_check = seconds + _SECONDS_BETWEEN_MEMORY_CHECKS
            self.reserve(0)

    def reserve(self, size: int) -> None:
        """Stop the solver unless `size` more bytes would leave the machine some memory."""
        from .memory import spare_bytes

        if size >= spare_bytes():
            raise Unfinished("the search would run out of memory")

    def found(self, solution: Solution) -> bool:
        """Record a new solution (for `best`, one better than the last). True if more are wanted."""
        if self.task == "best":
            self.solutions[:] = [solution]
            self._improved(solution)
        elif self.task != "count":
            self.solutions.append(solution)
        self.count += 1
        if self._verifier and self.task == "all":
            # A solver may list far more than could be verified afterwards within the limit.
            self._verifier.add(solution)
            self.tick()
        return self.wanted > 0

    def confirm_cost(self, cost: Cost) -> None:
        """Raise unless `verify` gives the last solution the cost that the solver worked out.

        Results take their costs from `verify` alone, so a mistake there would pass unseen.
        """
        verified = verify(self.puzzle, self.solutions[-1]).cost
        if verified is not None and verified != cost:
            raise ArithmeticError(f"its solution costs {cost}, but {verified} by verify")

    def take(self, solutions: Iterable[Solution]) -> None:
        """Record solutions until the task has enough."""
        for solution in solutions:
            if not self.found(solution):
                return

    def counted(self, more: int) -> None:
        """Record solutions that the task `count` does not need spelt out."""
        self.count += operator.index(more)

    def part(self, seconds: float, on_tick: Callable[[], None] | None = None) -> Run:
        """A run for a solver that this one calls on. Pausing its clock pauses this one too."""
        limit = min(seconds, self.seconds_left)
        part = Run(self.puzzle, self.task, limit, self.seed, self._verifier)
        part._whole, part._on_tick, part.is_measured = self, on_tick, self.is_measured
        return part

    def aside(self, puzzle: Problem, task: Task, verifier: Verifier | None = None) -> Run:
        """A run on another question, which ends when this one must."""
        aside = Run(puzzle, task, self.seconds_left, self.seed, verifier)
        aside._whole = self
        return aside

    def cancel(self) -> None:
        """Make the next `tick` stop the solver; safe from another thread."""
        self._cancelled = True

    @contextmanager
    def off_the_clock(self) -> Iterator[None]:
        """Leave compiling or loading tables out of the time and its limit."""
        paused, started = time.perf_counter(), self._started
        try:
            with self._whole.off_the_clock() if self._whole else nullcontext():
                yield
        finally:
            self._started = started + time.perf_counter() - paused

    def _improved(self, solution: Solution) -> None:
        """Pass the news up to the outermost run, which in a study notes the time."""
        if self._whole:
            self._whole._improved(solution)
