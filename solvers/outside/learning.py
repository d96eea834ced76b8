"""Works out a solver's conventions from its answers to a few easy puzzles.

A convention departs from the default only when it makes more answers right. A solver that gets
none right under any is not understood, and is not to be blamed for what it says.
"""

from __future__ import annotations

import json
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ...models.errors import InputError, brief
from ...models.problem import Task
from ...models.puzzle import Puzzle
from .adapter import Adapter, Misreading
from .callers import Caller, Reply
from .claims import Claim, whole_answer
from .conventions import Conventions
from .dialects import Probe, dialect_for
from .guesses import checked, guesses
from .hearing import Heard, Hearing
from .parts import part_of, parts_in
from .refusals import with_refusals

_SECONDS_FOR_A_REFUSAL = 2.5  # which may take an exhaustive search
_SECONDS_FOR_ALL_GUESSES = 30
_HEARD_IN_FULL = 8
_SHOWN = 300


@dataclass(frozen=True)
class _Trial:
    conventions: Conventions
    points: float
    missed: float  # the further points that the probes could have given


def learn(
    caller: Caller,
    like: Puzzle,
    task: Task,
    declared: Conventions,
    seconds: float,
    wait: float = 1.0,
) -> Adapter:
    """Fill in the conventions left open, on puzzles with the size and rules of `like`.

    `seconds` may be lost to guesses that make the solver hang, and `wait` to each.
    """
    try:
        return _Learner(caller, like, task, declared, seconds, wait).adapter()
    finally:
        caller.supervisor.stop()  # whatever state the probes left must not reach real puzzles


class _Learner:
    def __init__(
        self,
        caller: Caller,
        like: Puzzle,
        task: Task,
        declared: Conventions,
        seconds: float,
        wait: float,
    ) -> None:
        self._caller, self._like, self._seconds, self._wait = caller, like, seconds, wait
        self._dialect = dialect_for(like.kind)
        self._declared = checked(self._dialect, caller, like, declared)
        self._hearing = Hearing(caller, self._dialect, task, max(seconds / 2, wait))
        self._probes: dict[object, list[Probe]] = {}
        self._asked: list[Conventions] = []
        caller.start()
        self._guesses = guesses(self._dialect, caller, like, self._declared)
        self._deadline = time.monotonic() + max(seconds, _SECONDS_FOR_ALL_GUESSES)

    def adapter(self) -> Adapter:
        best = self._best_trial()
        conventions = best.conventions
        task = "best" if conventions.is_numeric else self._hearing.task
        task = "one" if conventions.returns == "solvable" else task
        misreading = None if best.points else self._misreading()
        warm_up = self._hearing.warm_up
        return Adapter(self._caller, task, conventions, best.points > 0, warm_up, misreading)

    def _best_trial(self) -> _Trial:
        """Most guesses are put aside after one probe. The likeliest get a second hearing."""
        first, *others = self._guesses
        best = self._tried(first)
        for is_screened, listed in ((True, others), (False, others[:_HEARD_IN_FULL])):
            for guess in listed:
                is_late = time.monotonic() > self._deadline
                is_late |= self._hearing.seconds_lost > self._seconds
                if best.missed <= (0 if is_screened else best.points) or is_late:
                    return best
                if not is_screened or self._is_promising(guess):
                    best = min(best, self._tried(guess), key=lambda trial: trial.missed)
        return best

    def _is_promising(self, guess: Conventions) -> bool:
        heard = self._listen(self._probes_for(guess)[0][:1], guess)
        if heard[0][1].limit or heard[0][1].raised[:1] not in ([], (), ["SystemExit"]):
            return False
        readings = (each for group in self._readings(guess, heard) for each in group)
        return any(self._hearing.score(reading, heard) for reading in readings)

    def _tried(self, guess: Conventions) -> _Trial:
        """The best reading of the plainest sort that makes any sense of the answers."""
        easy, impossible = self._probes_for(guess)
        heard = self._listen(easy, guess)
        score = partial(self._hearing.score, heard=heard)
        for group in self._readings(guess, heard):
            if not group or not score(reading := max(group, key=score)):
                continue
            if reading.returns == "bound":
                return _Trial(reading, score(reading), len(easy) - score(reading))
            wait = max(self._wait, _SECONDS_FOR_A_REFUSAL)
            refused = self._hearing.listen(impossible, guess, wait)
            reading = with_refusals(self._hearing, reading, heard, refused)
            is_bare = reading.returns == "solvable"
            telling = [each for each in refused if is_bare or each[0].is_telling]
            if self._is_no_luck(reading, heard, refused):
                points = self._hearing.score(reading, [*heard, *telling])
                return _Trial(reading, points, len(easy) + len(telling) - points)
        return _Trial(next(self._readings(guess, heard))[0], 0, math.inf)

    def _is_no_luck(self, reading: Conventions, heard: Heard, refused: Heard) -> bool:
        """A whole solution is seldom right by luck, but a part, a number or a "yes" may be."""
        right, is_guessed = self._hearing.score(reading, heard), not self._declared.returns
        if reading.returns == "cost":
            return 2 * right > len(heard) or (right >= 2 and not is_guessed)
        if reading.returns == "solvable" and is_guessed:
            has_own_goal = reading.goal != self._guesses[0].goal  # or it has its parity wrong
            can_refuse = self._hearing.score(reading, refused) > len(refused) / 2
            return 2 * right > len(heard) and can_refuse and not has_own_goal
        if reading.part != self._declared.part:
            is_single = self._hearing.task in ("one", "best")
            return right == len(heard) or (is_single and right >= max(len(heard) / 3, 1.5))
        return right >= self._dialect.least_share * len(heard)

    def _readings(self, guess: Conventions, heard: Heard) -> Iterator[list[Conventions]]:
        """Groups of readings: a whole solution, one among other things, a cost, a yes or no."""
        sorts = [guess.returns]
        if guess.returns is None and self._hearing.task in ("one", "best"):
            sorts += ["cost", "solvable"]
        for returns in sorts:
            placed = replace(guess, returns=returns).variations(self._places(guess, returns, heard))
            whole = [each for one in placed for each in self._dialect.readings(one)]
            yield whole
            if guess.part is None and not (returns == "solvable" != guess.returns):
                reply = heard[0][1]
                yield [replace(r, part=part) for r in whole for part in self._parts(r, reply)]

    def _places(
        self, guess: Conventions, returns: str | None, heard: Heard
    ) -> dict[str, list[str]]:
        if self._caller.is_program:
            return {}
        replies = [reply for _, reply in heard]
        # A function that returns an answer is held to it, even if its argument holds a better one.
        if any(isinstance(reply.returned, list | dict | str) for reply in replies):
            return {"answer": ["returned"]}
        is_single = self._hearing.task in ("one", "best")
        used = {
            "returned": True,
            "argument": is_single
            and returns in (None, "solution")
            and self._changes_argument(guess, heard),
            "printed": any(reply.printed for reply in replies),
            "instance": is_single and any(reply.instance for reply in replies),
        }
        return {"answer": [place for place, is_used in used.items() if is_used]}

    def _changes_argument(self, guess: Conventions, heard: Heard) -> bool:
        for probe, reply in heard:
            given = list(self._dialect.offer(probe.puzzle, self._hearing.task, guess).values())
            if json.dumps(given[:1]) != json.dumps([reply.argument]):
                return True
        return False

    def _parts(self, reading: Conventions, reply: Reply) -> list[str]:
        whole, task = whole_answer(reply, reading), self._hearing.task
        if task in ("one", "best") or isinstance(whole, dict):
            return parts_in(whole)
        # One of several solutions must not pass for all of them.
        kind = list if task == "all" else int | str if isinstance(whole, str) else int
        return [part for part in parts_in(whole) if isinstance(part_of(whole, part), kind)]

    def _probes_for(self, guess: Conventions) -> tuple[list[Probe], list[Probe]]:
        """Those that have a solution, and those that have none."""
        if (key := self._dialect.probe_key(guess)) not in self._probes:
            probes = self._dialect.probes(self._like, guess)
            is_counting = self._hearing.task in ("count", "unique")
            if is_counting and "proper" not in guess.assumptions:
                probes = [*probes, Probe(self._dialect.fork(self._like, guess), True)]
            self._probes[key] = probes
        easy = [probe for probe in self._probes[key] if probe.is_solvable]
        if not easy:
            raise InputError("found no easy puzzle with a solution, to learn the solver's ways on")
        is_spared = guess.assumptions & {"solvable", "proper"}
        return easy, [p for p in self._probes[key] if not (p.is_solvable or is_spared)]

    def _listen(self, probes: list[Probe], guess: Conventions) -> Heard:
        self._asked.append(guess)
        return self._hearing.listen(probes, guess, self._wait)

    def _misreading(self) -> Misreading:
        """The first exchange in which the solver said anything, or else the very first."""
        exchanges: list[tuple[Conventions, Puzzle, Claim]] = []
        for guess in dict.fromkeys(self._asked):
            heard = self._listen(self._probes_for(guess)[0][:1], guess)
            [claim] = self._hearing.claims(next(self._readings(guess, heard))[0], heard)
            exchanges.append((guess, heard[0][0].puzzle, claim))
        guess, puzzle, claim = next((e for e in exchanges if e[2].said), exchanges[0])
        values = self._dialect.offer(puzzle, self._hearing.task, guess).values()
        sent = f"{_shown(*values)} (as --takes {guess.takes})"
        if claim.trouble == "limit":
            return Misreading(sent, f"nothing: it {claim.detail}", "", "--timeout, or --takes")
        flags = [f"--{name}" for name in ("takes", *self._dialect.flags)]
        if claim.trouble == "crash":
            return Misreading(sent, claim.detail, "", ", ".join([*flags, "--size, or --call"]))
        problem = claim.detail or next(filter(None, map(puzzle.violation, claim.solutions)), "")
        problem = problem or ("it is wrong" if claim.count else "this puzzle has a solution")
        if type(claim.said) in (bool, int, float) or str(claim.said).isdecimal():
            flags = ["--returns", "--task count", *flags]
        advice = ", ".join([*flags, "--part, --size, or --call"])
        return Misreading(sent, _shown(claim.said), problem, advice)


def _shown(*values: Any) -> str:
    text = ", ".join(json.dumps(value, default=brief, ensure_ascii=False) for value in values)
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}..."
