"""Works out how a solver says "no solution"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .callers import Reply
from .causes import has_stack_trace
from .claims import Claim, words_in
from .conventions import Conventions
from .hearing import Heard, Hearing

REFUSAL = re.compile(
    r"\b(no (valid )?(solutions?|paths?|routes?|way)|(un|in|not )solvable|(im|not )possible"
    r"|not solved|(un|not )reachable|unsat(isfiable)?|infeasible|invalid|contradiction"
    r"|(cannot|can't|could not|couldn't|unable to) (be )?solved?)\b",
    re.IGNORECASE,
)
_LONGEST_PHRASE = 80


def with_refusals(
    hearing: Hearing, known: Conventions, solved: Heard, refused: Heard
) -> Conventions:
    """Add the way in which the solver says "no solution", if it has one of its own."""

    def understood(conventions: Conventions) -> int:
        return sum(map(_is_refusal, hearing.claims(conventions, refused)))

    if known.unsolvable_text or known.unsolvable_as or known.unsolvable_exit:
        return known
    if not refused or refused[0][1].limit:
        # It has not been heard on the matter, so allow the commonest way.
        return replace(known, unsolvable_as="empty") if refused else known
    best = known
    for change in _ways_to_refuse(known, hearing.claims(known, refused)):
        trial = replace(known, **change)
        is_harmless = hearing.score(trial, solved) == hearing.score(known, solved)
        # One odd answer is more likely a bug than a convention.
        if is_harmless and understood(trial) > max(understood(best), 1):
            best = trial
    return best


def _is_refusal(claim: Claim) -> bool:
    return not (claim.count or claim.trouble)


def _ways_to_refuse(known: Conventions, claims: list[Claim]) -> Iterator[dict[str, Any]]:
    if any(map(_is_refusal, claims)) and known.answer:
        return  # it knows how to say None, so anything else is a mistake
    yield from ({"unsolvable_as": each} for each in ("none", "empty", "blank", "unchanged"))
    unclear = [c for c in claims if c.trouble or c.solutions or c.cost is not None]
    replies = [c.reply for c in unclear if not c.reply.raised or "SystemExit" in c.reply.raised]
    texts = [_words(reply, known) for reply in replies]
    if any(reply.code and has_stack_trace(reply.printed) for reply in replies):
        return
    phrases = {found[0].lower() for text in texts if (found := REFUSAL.search(text))}
    if phrases:
        yield {"unsolvable_text": "|".join(sorted(phrases))}
    its_own = [text for text in texts if not REFUSAL.search(text)]
    if len({reply.code for reply in replies}) == 1 and replies[0].code:
        if not any(reply.printed for reply in replies):
            yield {"unsolvable_exit": replies[0].code}
    elif len(its_own) > 1 and all(its_own):
        # The same words each time: all that it says, or its last line after an echo of the puzzle.
        for anchor, said in (("^", its_own), ("", [_last_words(text) for text in its_own])):
            is_prose = bool(anchor or re.search(r"[^\W\d]{2}", said[0]))
            if len(set(said)) == 1 and len(said[0]) <= _LONGEST_PHRASE and is_prose:
                pattern = f"{anchor}{re.escape(said[0])}$"
                yield {"unsolvable_text": "|".join([*sorted(phrases), pattern])}


def _last_words(text: str) -> str:
    return text.splitlines()[-1][-_LONGEST_PHRASE:]


def _words(reply: Reply, conventions: Conventions) -> str:
    is_program = conventions.answer is None
    return words_in(reply, conventions) or (reply.printed if is_program else reply.message)
