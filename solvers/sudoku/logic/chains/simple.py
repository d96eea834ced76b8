"""Simple chains and cycles, in which each fact follows from the one before it alone."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..board import Board
from ..step import Deduction
from .kernels import CYCLE_FALSE, CYCLE_LENGTH, CYCLE_TRUE, UNREACHED
from .links import Numbers
from .search import ChainSearch, Reason, length_tenths, lightest_first, static_search
from .telling import cells_of, concluded, stated, told
from .trail import BY_CELL, BY_HOUSE, RIVAL


class Lead(NamedTuple):
    """A chain that is rated but not yet put into words."""

    tenths: int
    weight: int
    rank: int
    assumption: int
    technique: str
    search: ChainSearch
    tell: Callable[[Lead], Deduction]


def simple_chains(board: Board) -> Iterator[Deduction]:
    mixed = static_search(board)
    # Whatever the other kinds rule out, a mixed chain does too.
    if not _chain_weights(mixed).any():
        return iter(())
    one_digit = _followed(ChainSearch(board, BY_HOUSE))
    two_digit_cells = _followed(ChainSearch(board, BY_CELL))
    kinds = (
        (one_digit, "x_cycle", 65, _cycle_lengths, _cycle),
        (one_digit, "x_chain", 66, _chain_weights, _chain),
        (two_digit_cells, "y_cycle", 65, _cycle_lengths, _cycle),
        (mixed, "cycle", 70, _cycle_lengths, _cycle),
        (mixed, "chain", 70, _chain_weights, _chain),
    )
    leads = (_leads(rank, *kind) for rank, kind in enumerate(kinds))
    return (lead.tell(lead) for lead in heapq.merge(*leads))


def _followed(search: ChainSearch) -> ChainSearch:
    if search.mode & BY_HOUSE:
        search.follow(np.arange(len(search.weights), dtype=np.int32))
    else:
        links = search.links
        has_two_digits = np.diff(links.members_at)[links.cell] == 2
        search.follow(2 * np.flatnonzero(has_two_digits).astype(np.int32) + 1)
    return search


def _leads(
    rank: int,
    search: ChainSearch,
    technique: str,
    base: int,
    weigh: Callable[[ChainSearch], Numbers],
    tell: Callable[[Lead], Deduction],
) -> Iterator[Lead]:
    weights = weigh(search)
    for assumption in lightest_first(weights):
        weight = int(weights[assumption])
        yield Lead(base + length_tenths(weight), weight, rank, assumption, technique, search, tell)


def _chain_weights(search: ChainSearch) -> Numbers:
    facts = np.arange(len(search.weights))
    to_opposite = search.weights[facts, facts ^ 1].astype(np.int32)
    return np.where(to_opposite == UNREACHED, 0, to_opposite)


def _cycle_lengths(search: ChainSearch) -> Numbers:
    return search.outcomes[:, CYCLE_LENGTH]


def _chain(lead: Lead) -> Deduction:
    """An assumption that leads to its own opposite is wrong."""
    search, opposite = lead.search, lead.assumption ^ 1
    proof = search.proof(lead.assumption, opposite)
    argument = f"{told(search, proof, opposite)}: a contradiction."
    return concluded(search, lead.technique, lead.tenths, argument, proof, opposite)


def _cycle(lead: Lead) -> Deduction:
    """Round a cycle either all the true facts hold, or all the false ones fail."""
    search, board = lead.search, lead.search.board
    last, closing = search.outcomes[lead.assumption, [CYCLE_TRUE, CYCLE_FALSE]].tolist()
    proof = [*search.proof(lead.assumption, last), Reason(closing, RIVAL, 0, 0)]
    cells = cells_of(search, proof)
    seen = [[0] * len(board.spots), [0] * len(board.spots)]
    for reason in proof:
        cell, digit = search.candidate(reason.fact)
        seen[reason.fact & 1][digit] |= board.layout.peers[cell]
    lost = tuple(
        candidate
        for digit, (by_false, by_true) in enumerate(zip(*seen, strict=True))
        for candidate in board.candidates(by_false & by_true & ~cells, 1 << digit)
    )
    otherwise = ", ".join(stated(search, each.fact ^ 1) for each in proof[::-1] if ~each.fact & 1)
    text = (
        f"{told(search, proof)}, which leads back to the start. If not, the cycle runs the other "
        f"way: {otherwise}. Either way, {board.cannot(lost)}."
    )
    return Deduction(lead.technique, lead.tenths, cells, text, lost)
