"""`auto`: tries the solvers that suit a puzzle, in the order that its kind recommends."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

from ..models.kind import part
from ..models.problem import Problem, Task, Unfinished, solution_key
from .general.driver import LARGE_NUMBERS
from .protocol import Solver
from .registry import get_solver
from .run import Run

_POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Turn:
    """Solvers that run side by side, for at most `seconds` and that `share` of the time left."""

    solvers: tuple[str, ...]
    seconds: float = math.inf
    share: float = 1.0


# Who checks an answer that rests on large numbers. The first needs no compiling.
_SECOND_OPINIONS = (Turn(("constraint",), 0.5, share=0.25), Turn(("search",), 5, share=0.5))

Lineup = Callable[[Any, Task], Iterable[Turn]]


def lineup_for(kind: str) -> Lineup:
    """The function `lineup` in `solvers/<kind>/lineup.py`. CP-SAT takes the other kinds."""
    if own := part(kind, "solvers", "lineup"):
        return own.lineup
    return lambda puzzle, task: [Turn(("cpsat",))]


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
    with run.off_the_clock():
        for name in names:
            get_solver(name).prepare(run.puzzle, run.task)
    limit = min(turn.seconds, turn.share * run.seconds_left)
    entries = [_Entry(name, run.part(limit)) for name in names]
    if entries:
        _race(entries)
    return entries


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

    def go(self) -> None:
        try:
            get_solver(self.name).solve(self.run.puzzle, self.run)
            self.stopped = None
        except Unfinished as stop:
            self.stopped = str(stop)

    def copy_to(self, run: Run) -> None:
        run.solutions, run.count = self.run.solutions, self.run.count
        run.stats = {"by": self.name} | self.run.stats


def _race(entries: list[_Entry]) -> None:
    """Run the entries until one of them finishes or all give up."""
    if len(entries) == 1:
        entries[0].go()
        return
    with ThreadPoolExecutor(len(entries)) as pool:
        running = {pool.submit(entry.go) for entry in entries}
        try:
            while running and all(entry.stopped for entry in entries):
                done, running = wait(running, _POLL_SECONDS, "FIRST_COMPLETED")
                for future in done:
                    future.result()
        finally:
            for entry in entries:
                entry.run.cancel()


def _has_more_to_show(new: Run, old: Run) -> bool:
    if new.task != "best" or not (new.solutions and old.solutions):
        return new.count > old.count
    offered, held = (new.puzzle.cost(run.solutions[0]) or 0 for run in (new, old))
    return offered > held if new.puzzle.maximizes else offered < held
