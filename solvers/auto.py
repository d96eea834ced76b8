"""`auto`: tries the solvers that suit a puzzle, in the order that its kind recommends."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from ..models.kind import part
from ..models.problem import Problem, Task, Unfinished, solution_key
from ..models.puzzle import Puzzle
from .general.driver import LARGE_NUMBERS
from .protocol import Solver
from .registry import get_solver
from .run import Run


@dataclass(frozen=True)
class Turn:
    """Solvers that run side by side, for at most `seconds` and that `share` of the time left.

    The first searches alone for `head_start` seconds, and until then the others are not even
    loaded. Only a solver that reports `stats` as it searches can have one.
    """

    solvers: tuple[str, ...]
    seconds: float = math.inf
    share: float = 1.0
    head_start: float = 0.0


# Who checks an answer that rests on large numbers. The first needs no compiling.
_SECOND_OPINIONS = (Turn(("constraint",), 0.5, share=0.25), Turn(("search",), 5, share=0.5))

Lineup = Callable[[Any, Task], Iterable[Turn]]


def lineup_for(kind: str) -> Lineup:
    """The function `lineup` in `solvers/<kind>/lineup.py`. CP-SAT takes the other kinds."""
    if own := part(kind, "solvers", "lineup"):
        return own.lineup
    return lambda puzzle, task: [Turn(("cpsat",))]


def is_about_shapes(puzzle: Puzzle) -> bool:
    """Whether its rules ask for what only `lcg` has propagators for, such as connectivity."""
    return not puzzle.declared.reads.isdisjoint(("connected", "loop", "group_size", "group_sum"))


class Auto(Solver[Problem]):
    """Picks the best solver that applies, and falls back on others."""

    rules = None

    def solve(self, puzzle: Problem, run: Run) -> None:
        reason = "no solver applies"
        for turn in lineup_for(puzzle.kind)(puzzle, run.task):
            run.tick()
            for entry in _take(turn, run):
                if entry.stopped is None:
                    entry.copy_to(run)
                    if run.stats.get(LARGE_NUMBERS) and run.wanted > 0:
                        _confirm(entry, run)
                    return
                if _has_more_to_show(entry.run, run):
                    entry.copy_to(run)
                bounds = [each.bound for each in (run, entry.run) if each.bound is not None]
                run.bound = (min if puzzle.maximizes else max)(bounds, default=None)
                reason = f"{entry.name}: {entry.stopped}"
        run.tick()
        raise Unfinished(reason)


def _take(turn: Turn, run: Run) -> list[_Entry]:
    """Race those of the turn's solvers that apply."""
    names = [name for name in turn.solvers if not get_solver(name).refusal(run.puzzle, run.task)]
    return _Race(names, turn, run).hold() if names else []


def _confirm(first: _Entry, run: Run) -> None:
    """Have a second solver check the claim that nothing more, or nothing better, exists."""
    run.stats["confirmed_by"] = None
    for second in (entry for turn in _SECOND_OPINIONS for entry in _take(turn, run)):
        has_more = _has_more_to_show(second.run, first.run)
        if has_more or (second.stopped is None and _claim(second.run) != _claim(first.run)):
            if has_more == (run.task != "count"):  # solutions can be verified, but counts cannot
                second.copy_to(run)
            raise Unfinished(f"{first.name} and {second.name} disagree on numbers this large")
        if second.stopped is None:
            run.stats["confirmed_by"] = second.name
            return


def _claim(run: Run) -> object:
    if run.task == "best":
        return [run.puzzle.cost(solution) for solution in run.solutions]
    return run.count, set(map(solution_key, run.solutions))


@dataclass
class _Entry:
    """One solver's run in a turn. `stopped` says why it did not finish, and is None if it did."""

    name: str
    run: Run
    stopped: str | None = "not started"

    def copy_to(self, run: Run) -> None:
        run.solutions, run.count = self.run.solutions, self.run.count
        run.stats = {"by": self.name} | self.run.stats


class _Race:
    """The first solver leads, in this thread. The others join it, each in a thread of its own."""

    def __init__(self, names: list[str], turn: Turn, run: Run) -> None:
        first, *self._waiting = names
        self._run, self._head_start = run, turn.head_start
        self._searching_since = 0.0
        self._pool, self._futures = ThreadPoolExecutor(len(names)), list[Future[None]]()
        _prepare([first], run)
        limit = min(turn.seconds, turn.share * run.seconds_left)
        self._leader = _Entry(first, run.part(limit, self._watch_the_leader))
        self._entries = [self._leader]

    def hold(self) -> list[_Entry]:
        """Run the entries until one of them finishes or all give up."""
        with self._pool:
            try:
                if not self._head_start:
                    self._let_the_others_in()
                self._go(self._leader)
                if self._leader.stopped and self._leader.run.seconds_left > 0:
                    self._let_the_others_in()
                for future in self._futures:
                    future.result()
            finally:
                self._call_off()
        return self._entries

    def _watch_the_leader(self) -> None:
        """A head start counts once the model is built, since two threads cannot build at once."""
        if not self._waiting:
            return
        if not self._leader.run.stats:
            self._searching_since = self._leader.run.seconds
        elif self._leader.run.seconds - self._searching_since > self._head_start:
            self._let_the_others_in()

    def _let_the_others_in(self) -> None:
        names, self._waiting, lead = self._waiting, [], self._leader.run
        _prepare(names, lead)
        joining = [_Entry(name, self._run.part(lead.seconds_left)) for name in names]
        self._entries += joining
        self._futures += [self._pool.submit(self._go, entry) for entry in joining]

    def _go(self, entry: _Entry) -> None:
        try:
            get_solver(entry.name).solve(entry.run.puzzle, entry.run)
            entry.stopped = None
        except Unfinished as stop:
            entry.stopped = str(stop)
            return
        except BaseException:
            self._call_off()
            raise
        self._call_off()

    def _call_off(self) -> None:
        for entry in self._entries:
            entry.run.cancel()


def _prepare(names: list[str], run: Run) -> None:
    with run.off_the_clock():
        for name in names:
            get_solver(name).prepare(run.puzzle, run.task)


def _has_more_to_show(new: Run, old: Run) -> bool:
    if new.task != "best" or not (new.solutions and old.solutions):
        return new.count > old.count
    offered, held = (new.puzzle.cost(run.solutions[0]) or 0 for run in (new, old))
    return offered > held if new.puzzle.maximizes else offered < held
