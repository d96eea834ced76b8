"""Works out a solver's conventions from its answers to a few easy puzzles.

A convention departs from the default only when it makes more answers right, so a solver that is
simply wrong is held to the defaults.
"""

from __future__ import annotations

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...models.errors import InputError, brief, unknown
from ...models.problem import Task
from ...models.puzzle import Puzzle
from .adapter import Adapter
from .callers import Caller, Reply
from .claims import Claim, read_claim, whole_answer, words_in
from .conventions import Conventions
from .dialects import Probe, dialect_for
from .parts import part_of, parts_in

Heard = list[tuple[Puzzle, Reply]]

_SECONDS_FOR_A_GUESS = 1.0
_SECONDS_FOR_A_REFUSAL = 2.5  # which may take an exhaustive search
_REFUSAL = re.compile(
    r"\b(no (valid )?(solutions?|paths?|routes?|way)|(un|in|not )solvable|(im|not )possible"
    r"|(un|not )reachable|unsat(isfiable)?|infeasible|invalid|contradiction"
    r"|(cannot|can't|could not|unable to) (be )?solved?)\b",
    re.IGNORECASE,
)


def learn(
    caller: Caller, like: Puzzle, task: Task, declared: Conventions, seconds: float
) -> Adapter:
    """Fill in the conventions left open, on puzzles with the size and rules of `like`."""
    try:
        return _Learner(caller, like, task, declared, seconds).adapter()
    finally:
        caller.supervisor.stop()  # whatever state the probes left must not reach real puzzles


class _Learner:
    def __init__(
        self, caller: Caller, like: Puzzle, task: Task, declared: Conventions, seconds: float
    ) -> None:
        self._caller, self._like, self._seconds = caller, like, seconds
        self._task: Task = task
        self._dialect = dialect_for(like.kind)
        self._declared = self._checked(declared)
        self._warm_up: float | None = None
        self._misread: str | None = None
        caller.start()
        self._deadline = time.monotonic() + seconds

    def adapter(self) -> Adapter:
        best: tuple[float, Conventions, list[Probe], Heard] | None = None
        for guess in self._guesses():
            probes = self._dialect.probes(self._like, guess)
            easy = [probe.puzzle for probe in probes if probe.is_solvable]
            heard = self._listen(easy, guess, _SECONDS_FOR_A_GUESS)
            reading = self._best_reading(guess, heard)
            share = self._right(reading, heard) / len(easy)
            if best is None or share > best[0]:
                best = share, reading, probes, heard
            if share == 1 or time.monotonic() > self._deadline:
                break
        assert best
        share, conventions, probes, heard = best
        if share:
            impossible = [probe.puzzle for probe in probes if not probe.is_solvable]
            refused = self._listen(impossible, conventions, _SECONDS_FOR_A_REFUSAL)
            conventions = self._with_refusals(conventions, heard, refused)
        warm_up = self._warm_up or 0.0
        return Adapter(self._caller, self._task, conventions, share > 0, warm_up, self._misread)

    def _checked(self, declared: Conventions) -> Conventions:
        offered = [*self._dialect.forms, "puzzle"]
        for name in declared.forms:
            if name not in offered:
                raise InputError(f"--takes: {unknown('form', name, offered)}")
        own = {*self._dialect.questions, *self._dialect.wordings}
        for name in {"moves", "goal", "path"}.intersection(declared.to_data()) - own:
            raise InputError(f"--{name} does not apply to {self._like.kind} puzzles")
        if self._caller.is_program and (declared.answer or declared.unsolvable_raises):
            raise InputError("--answer and --unsolvable-raises are for functions, not programs")
        named = self._caller.named_forms(offered)
        return replace(declared, takes=",".join(named)) if named else declared

    def _guesses(self) -> Iterator[Conventions]:
        takes = self._dialect.inputs if self._caller.is_program else self._dialect.signatures
        return self._declared.variations({"takes": takes, **self._dialect.questions})

    def _best_reading(self, guess: Conventions, heard: Heard) -> Conventions:
        """The answer is taken whole, unless that gets nothing right and a part of it does."""
        readings = list(self._readings(guess, heard))
        best = max(readings, key=lambda reading: self._right(reading, heard))
        if self._right(best, heard) or guess.part is not None:
            return best
        puzzle, reply = heard[0]
        if self._misread is None and (claim := read_claim(puzzle, self._task, reply, best)).said:
            self._misread = f"With --takes {guess.takes} it said {brief(claim.said, 100)}."
        parted = (replace(r, part=part) for r in readings for part in self._parts(r, reply))
        return next((reading for reading in parted if self._fits(reading, heard)), best)

    def _fits(self, parted: Conventions, heard: Heard) -> bool:
        """Easy puzzles mostly have one solution, which tells a count from a cost or a statistic."""
        ones = sum(claim.count == 1 for claim in self._claims(parted, heard))
        return self._right(parted, heard) == len(heard) and 2 * ones > len(heard)

    def _parts(self, reading: Conventions, reply: Reply) -> list[str]:
        whole = whole_answer(reply, reading)
        if self._task in ("one", "best") or isinstance(whole, dict):
            return parts_in(whole)
        # One of several solutions must not pass for all of them.
        kind = list if self._task == "all" else int | str if isinstance(whole, str) else int
        return [part for part in parts_in(whole) if isinstance(part_of(whole, part), kind)]

    def _readings(self, guess: Conventions, heard: Heard) -> Iterator[Conventions]:
        if self._caller.is_program:
            return guess.variations(self._dialect.wordings)
        # A function that returns an answer is held to it, even if its argument holds a better one.
        is_silent = not any(isinstance(reply.returned, list | dict | str) for _, reply in heard)
        others = ("argument", "printed") if self._task in ("one", "best") else ("printed",)
        places = ("returned", *(others if is_silent else ()))
        return guess.variations({"answer": places, **self._dialect.wordings})

    def _listen(self, puzzles: Sequence[Puzzle], conventions: Conventions, wait: float) -> Heard:
        heard: Heard = []
        for puzzle in puzzles:
            values = self._dialect.offer(puzzle, self._task, conventions.forms)
            limit = self._seconds / 2 if self._warm_up is None else wait + 2 * self._warm_up
            reply = self._caller.call(values, limit, True, None)
            self._warm_up = self._warm_up or (0.0 if reply.limit else reply.seconds)
            heard.append((puzzle, reply))
            if reply.limit:
                break
        return heard

    def _claims(self, conventions: Conventions, heard: Heard) -> list[Claim]:
        return [read_claim(puzzle, self._task, reply, conventions) for puzzle, reply in heard]

    def _right(self, conventions: Conventions, heard: Heard) -> float:
        """How many answers are right. One that is right but for the rules shows its shape too."""
        score = 0
        for (puzzle, _), claim in zip(heard, self._claims(conventions, heard), strict=True):
            bare = puzzle.replace(rules=()) if puzzle.rules else puzzle
            score += claim.count > 0 and all(
                not (puzzle.violation(each) and bare.violation(each)) for each in claim.solutions
            )
        return score

    def _with_refusals(self, known: Conventions, solved: Heard, refused: Heard) -> Conventions:
        """Add the way in which the solver says "no solution", if it has one of its own."""

        def understood(conventions: Conventions) -> int:
            return sum(not (c.count or c.trouble) for c in self._claims(conventions, refused))

        if known.unsolvable_text or known.unsolvable_as or known.unsolvable_exit:
            return known
        if refused and refused[0][1].limit:
            return replace(known, unsolvable_as="empty")  # unheard, so allow the commonest way
        best = known
        for change in self._ways_to_refuse(known, refused):
            trial = replace(known, **change)
            is_harmless = self._right(trial, solved) == self._right(known, solved)
            # One odd answer is more likely a bug than a convention.
            if is_harmless and understood(trial) > max(understood(best), 1):
                best = trial
        return best

    def _ways_to_refuse(self, known: Conventions, refused: Heard) -> Iterator[dict[str, Any]]:
        claims = self._claims(known, refused)
        if any(not (claim.count or claim.trouble) for claim in claims) and known.answer:
            return  # it knows how to say None, so anything else is a mistake
        yield from ({"unsolvable_as": each} for each in ("none", "empty", "blank", "unchanged"))
        replies = [claim.reply for claim in claims if claim.trouble and not claim.reply.raised]
        texts = [_words(reply, known, self._caller.is_program) for reply in replies]
        if any(reply.code and "Traceback" in reply.printed for reply in replies):
            return
        phrases = {found[0].lower() for text in texts if (found := _REFUSAL.search(text))}
        if phrases:
            yield {"unsolvable_text": "|".join(sorted(phrases))}
        its_own = [text for text in texts if not _REFUSAL.search(text)]
        if len({reply.code for reply in replies}) == 1 and replies[0].code:
            if not any(reply.printed for reply in replies):
                yield {"unsolvable_exit": replies[0].code}
        elif len(its_own) > 1 and len(set(its_own)) == 1 and 0 < len(its_own[0]) <= 80:
            yield {"unsolvable_text": "|".join([*sorted(phrases), f"^{re.escape(its_own[0])}$"])}


def _words(reply: Reply, conventions: Conventions, is_program: bool) -> str:
    return words_in(reply, conventions) or (reply.printed if is_program else "")
