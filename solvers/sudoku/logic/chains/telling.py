"""Puts a chain into words. Marks that a placed digit plainly rubs out go unsaid."""

from __future__ import annotations

from collections.abc import Iterable

from ..sets import as_bits
from ..step import Deduction
from .search import ChainSearch, Reason
from .trail import ASSUMED, LAST, LOCKED, NESTED, PAIRED, RIVAL


def stated(search: ChainSearch, fact: int) -> str:
    cell, digit = search.candidate(fact)
    return f"{search.board.layout.name(cell)} is {'' if fact & 1 else 'not '}{digit}"


def told(search: ChainSearch, proof: list[Reason], *conclusions: int) -> str:
    """Words such as "If r1c1 is 5, then r2c7 is 3 (its last digit), then r2c9 is not 3"."""
    clauses = [
        stated(search, reason.fact) + _because(search, reason)
        for reason in proof
        if reason.how != RIVAL or reason.fact in conclusions
    ]
    return "If " + ", then ".join(clauses)


def concluded(
    search: ChainSearch,
    technique: str,
    tenths: int,
    argument: str,
    proof: Iterable[Reason],
    fact: int,
) -> Deduction:
    """The deduction that a fact holds."""
    text = f"{argument} So {stated(search, fact)}."
    deduction = Deduction(technique, tenths, cells_of(search, proof), text)
    settled = (search.candidate(fact),)
    return (
        deduction._replace(placements=settled)
        if fact & 1
        else deduction._replace(eliminations=settled)
    )


def cells_of(search: ChainSearch, proof: Iterable[Reason]) -> int:
    return as_bits(search.links.cell[[reason.fact >> 1 for reason in proof]].tolist())


def group_name(search: ChainSearch, group: int) -> str:
    """Words such as "r1c1" or "the 5 of row 1"."""
    layout = search.board.layout
    if group < layout.size**2:
        return layout.name(group)
    house, digit = divmod(group - layout.size**2, layout.size)
    return f"the {digit + 1} of {layout.houses[house].name}"


def _because(search: ChainSearch, reason: Reason) -> str:
    layout, group = search.board.layout, reason.why
    if reason.how in (ASSUMED, RIVAL):
        return ""
    if reason.how == LAST:
        if group < layout.size**2:
            return " (its last digit)"
        return f" (last place in {layout.houses[group // layout.size - layout.size].name})"
    if reason.how == LOCKED:
        return f" (it would leave nothing for {group_name(search, group)})"
    if reason.how == PAIRED:
        return f" ({group_name(search, group)} and {group_name(search, reason.also)} form a pair)"
    assert reason.how == NESTED
    return f" (or an inner chain of {reason.also} steps ends in a contradiction)"
