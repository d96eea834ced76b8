"""Takes a puzzle through the questions in turn, and reports what is known as it goes."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from ...models.core.checkpoints import watched
from ...models.core.model import Model
from ...models.errors import InputError
from ...models.problem import Problem, Solution, Unfinished
from ...models.verification import as_problem
from ...solvers.general.lcg.starter import Oracle, Starter
from ...solvers.run import Run
from .analysis import Analysis
from .asking import WrongAnswer, first_two, list_until
from .candidates import Tally, fold
from .clues import Givens
from .defaults import Parts, unsolvable
from .redundancy import Judge, judge_givens
from .space import Space, leaves, only_space, paths
from .suggestions import clues_to_add, places_to_pin

_SECONDS_BETWEEN_REPORTS = 0.1
# A clue that takes longer than this waits until all the other questions have had their turn.
_SECONDS_FOR_A_CLUE_AT_FIRST = 2


def analyse(
    puzzle: Problem | Model, *, timeout: float | None = None, clues: bool = True
) -> Analysis:
    """The puzzle's candidates and, with `clues`, those that can go and some that are missing."""
    return deque(Analyser(puzzle, timeout=timeout, clues=clues), maxlen=1).pop()


def warm_up() -> None:
    """Load the compiled engines now, so that no later analysis tries plain Python first."""
    from ...solvers.general.search.prober import load_prober

    load_prober()
    Starter.compile(Run(as_problem(Model()), "one"))


class Analyser:
    """Iterating over it does the work, and gives ever fuller analyses.

    The first comes as soon as the count is known, and the last is `complete` or has a `reason`.
    """

    def __init__(
        self, puzzle: Problem | Model, *, timeout: float | None = None, clues: bool = True
    ) -> None:
        if timeout is not None and not timeout >= 0:
            raise InputError(f"a time limit is a number of seconds from 0 up, not {timeout}")
        self._puzzle = puzzle = as_problem(puzzle)
        self._run, self._judges_clues = Run(puzzle, "unique", timeout), clues
        self._parts, self._starter = Parts(puzzle), Starter()
        self._tally = Tally(puzzle, partial(self._parts.marks, puzzle))
        self._known = Analysis(name=puzzle.name)
        self._direct: tuple[Space, Oracle] | None = None
        self._probing: Iterator[None] | None = None
        self._listed: dict[str, Any] | None = None  # the candidates, where they come from a list
        self._spaces = self._parts.spaces(puzzle, self._run)
        self._givens: Givens | None = self._parts.givens(puzzle) if clues else None
        self._clues = {each.label: each for each in self._parts.clues(puzzle)} if clues else {}
        labels = [*(self._givens.values if self._givens else ()), *self._clues]
        self._verdicts: dict[str, bool | None] = dict.fromkeys(labels)  # whether each is redundant

    def cancel(self) -> None:
        """End the iteration soon; safe from another thread."""
        self._run.cancel()

    def __iter__(self) -> Iterator[Analysis]:
        reasons: list[str] = []
        try:
            self._count()
            yield self._report()
            for question in self._questions():
                yield from self._reports(question, reasons)
        except Unfinished as stop:
            yield replace(self._report(), reason=str(stop))
        except MemoryError:
            yield replace(self._report(), reason="the search ran out of memory")
        except WrongAnswer as fault:
            yield Analysis(name=self._puzzle.name, reason=str(fault), failed=True)
        else:
            yield replace(self._report(), complete=not reasons, reason=next(iter(reasons), None))

    def _questions(self) -> Iterator[Iterator[None]]:
        if self._known.count == 0:
            yield self._find_conflict()
        if self._known.count == 2:
            yield self._find_candidates()
        if self._judges_clues:
            yield self._judge_givens()
            yield self._judge_clues(_SECONDS_FOR_A_CLUE_AT_FIRST)
            if self._known.count == 2:
                yield self._suggest()
            yield self._judge_clues(math.inf)

    def _reports(self, steps: Iterator[None], reasons: list[str]) -> Iterator[Analysis]:
        """A question that cannot be settled does not keep the next from being asked."""
        due = time.perf_counter() + _SECONDS_BETWEEN_REPORTS
        try:
            self._run.tick()
            for _ in watched(steps, self._run.tick):
                if time.perf_counter() >= due:
                    yield self._report()
                    due = time.perf_counter() + _SECONDS_BETWEEN_REPORTS
        except Unfinished as stop:
            reasons.append(str(stop))
        else:
            yield self._report()

    def _report(self) -> Analysis:
        tally, verdicts = self._tally, self._verdicts
        return replace(
            self._known,
            candidates=self._listed or (tally.candidates() if tally.witnesses else None),
            undecided=tally.undecided(),
            redundant=[label for label, verdict in verdicts.items() if verdict],
            needed=[label for label, verdict in verdicts.items() if verdict is False],
            unchecked=[label for label, verdict in verdicts.items() if verdict is None],
            solutions=self._known.solutions or tally.witnesses[:2],
        )

    def _count(self) -> None:
        puzzle, run, tally = self._puzzle, self._run, self._tally
        if space := self._space_of(puzzle):
            tally.expect([space.model.domains[each] for each in leaves(space.layout)])
            self._direct = space, Oracle(space.model, self._starter, run)
            if self._starter.is_compiled and self._parts.suits_search(puzzle):
                self._probing = tally.probe(space, run)
                deque(islice(self._probing, 2))
            if len(tally.rows) < 2 and not (self._probing and tally.is_settled):
                tally.find_two(*self._direct, run)
            solutions = tally.witnesses[:2]
        else:
            solutions = first_two(puzzle, run)
            if len(solutions) == 2 and self._spaces:
                tally.expect([range(2)] * len(leaves(tally.marks(solutions[0]))))
            for solution in solutions:
                (tally.add if self._spaces else self._list)(solution)
        if len(solutions) < 2:
            tally.close()
        self._known = replace(self._known, count=len(solutions), solutions=solutions)

    def _space_of(self, puzzle: Problem) -> Space | None:
        is_direct = self._spaces is None and not puzzle.counts_cheapest
        return only_space(puzzle, self._run) if is_direct else None

    def _list(self, solution: Solution) -> bool:
        self._listed = fold(self._listed, self._tally.marks(solution))
        return False

    def _find_conflict(self) -> Iterator[None]:
        told = unsolvable(self._puzzle)
        try:
            self._parts.conflict(self._puzzle, told, self._run)
        finally:
            self._known = replace(self._known, conflict=told.conflict)
        yield

    def _find_candidates(self) -> Iterator[None]:
        tally = self._tally
        if self._direct:
            space, oracle = self._direct
            yield from self._probing or ()
            if not tally.is_settled:
                yield from oracle.steps(partial(tally.decide, space))
        elif self._spaces is None:
            list_until(self._puzzle, self._run, self._list)
        else:
            yield from self._parts.shortcuts(self._puzzle, tally)
            while not tally.is_settled and (space := next(self._spaces, None)):
                oracle = Oracle(space.model, self._starter, self._run)
                yield from oracle.steps(partial(tally.decide, space))
            tally.close()

    def _suggest(self) -> Iterator[None]:
        puzzle, tally = self._puzzle, self._tally
        witnesses = tally.witnesses or self._known.solutions
        changes = clues_to_add(puzzle, witnesses, self._first_two)
        if changes is None and self._direct:
            space, oracle = self._direct
            places = oracle.answer(partial(places_to_pin, tally, space))
            where = list(paths(space.layout))
            changes = [self._parts.pin(puzzle, where[at], tally.rows[0][at]) for at in places]
        self._known = replace(self._known, changes=changes)
        yield

    def _first_two(self, puzzle: Problem) -> list[Solution]:
        if (space := self._space_of(puzzle)) is None:
            return first_two(puzzle, self._run)
        oracle = Oracle(space.model, self._starter, self._run)
        return Tally(puzzle, dict).find_two(space, oracle, self._run)

    def _judge_givens(self) -> Iterator[None]:
        if self._givens and self._givens.values:
            for label, verdict in judge_givens(self._givens, self._starter, self._run):
                self._verdicts[label] = verdict
                yield

    def _judge_clues(self, seconds: float) -> Iterator[None]:
        solutions, is_direct = self._known.solutions, self._direct is not None
        judge, reason = Judge(self._puzzle, solutions, self._starter, is_direct=is_direct), None
        for label, clue in list(self._clues.items()):
            try:
                self._verdicts[label] = judge.is_redundant(clue, self._run.part(seconds))
            except Unfinished as stop:
                self._run.tick()
                reason = f"without {label}: {stop}"
                continue
            del self._clues[label]
            if self._verdicts[label] is None:
                del self._verdicts[label]
            yield
        if reason and seconds == math.inf:
            raise Unfinished(reason)
