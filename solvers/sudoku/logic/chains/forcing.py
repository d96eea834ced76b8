"""Forcing chains: an assumption ends in a contradiction, or every case leads to the same fact."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ..board import Board
from ..placements import may_lose_a_spot
from ..step import Candidate, Deduction
from .kernels import CLASH_WEIGHT
from .links import Numbers
from .search import ChainSearch, length_tenths, lightest_first, static_search
from .telling import concluded, group_name, told
from .trail import BY_CELL, BY_HOUSE, CASES, DYNAMIC, PATTERNS, STOP_AT_CLASH

_STATIC = BY_CELL | BY_HOUSE
_DYNAMIC = _STATIC | DYNAMIC | STOP_AT_CLASH
_PLUS = _DYNAMIC | PATTERNS
# One nested assumption is one call of the kernel, which must not take long.
_MOST_CANDIDATES_TO_NEST = 729


class Level(NamedTuple):
    technique: str
    base_tenths: int
    mode: int
    inner_mode: int = 0

    @property
    def goes_both_ways(self) -> bool:
        """Nesting is slow, and "it is false" seldom says more than its rivals' "it is true"."""
        return bool(self.mode & DYNAMIC) and not self.inner_mode


LEVELS = {
    "nishio": Level("nishio", 75, _DYNAMIC & ~BY_CELL),
    "static": Level("forcing_chain", 80, _STATIC),
    "dynamic": Level("dynamic_chain", 85, _DYNAMIC),
    "plus": Level("dynamic_chain_plus", 90, _PLUS),
    "inner chains": Level("nested_chain", 95, _PLUS, _STATIC | STOP_AT_CLASH),
    "inner forcing chains": Level("nested_chain", 100, _PLUS, _STATIC | STOP_AT_CLASH | CASES),
    "inner dynamic chains": Level("nested_chain", 105, _PLUS, _DYNAMIC),
}


class Split(NamedTuple):
    """Assumptions of which one must hold, and a fact that follows from each."""

    weight: int
    subject: str
    cases: list[int]
    fact: int


def forcing_chains(board: Board, level: Level) -> Iterator[Deduction]:
    if not level.mode & BY_CELL and not any(may_lose_a_spot(board.layout, s) for s in board.spots):
        return
    if level.inner_mode and sum(map(int.bit_count, board.spots)) > _MOST_CANDIDATES_TO_NEST:
        return
    search = _followed(board, level)
    for split in _splits(search, level):
        yield _deduction(search, level, split)


def wrong_candidates(board: Board, level: Level, below_tenths: int) -> list[Candidate]:
    """All that the chains rated below `below_tenths` rule out, at once and with no argument."""
    search = _followed(board, level)
    short = takewhile(lambda split: _tenths(level, split) < below_tenths, _splits(search, level))
    return [search.candidate(fact) for fact in {split.fact for split in short} if not fact & 1]


def _followed(board: Board, level: Level) -> ChainSearch:
    if level.mode == _STATIC:
        return static_search(board)
    search = ChainSearch(board, level.mode, level.inner_mode)
    facts = np.arange(len(search.weights), dtype=np.int32)
    search.follow(facts if level.goes_both_ways else facts[1::2].copy())
    return search


def _splits(search: ChainSearch, level: Level) -> Iterable[Split]:
    """The lightest come first."""
    sources = []
    if level.mode & BY_CELL:
        sources += [_true_or_false(search)] if level.goes_both_ways else []
        sources += [_one_of_a_group(search)]
    sources += [_contradictions(search)] if level.mode & DYNAMIC else []
    return heapq.merge(*sources, key=lambda split: split.weight)


def _true_or_false(search: ChainSearch) -> Iterator[Split]:
    facts = len(search.weights)
    cases, cases_at = (
        np.arange(facts, dtype=np.int32) ^ 1,
        np.arange(0, facts + 1, 2, dtype=np.int32),
    )
    for _, split in _agreements(search, cases, cases_at):
        yield split._replace(subject="both cases")


def _one_of_a_group(search: ChainSearch) -> Iterator[Split]:
    for group, split in _agreements(search, 2 * search.links.members + 1, search.links.members_at):
        yield split._replace(subject=f"all the cases for {group_name(search, group)}")


def _agreements(
    search: ChainSearch, cases: Numbers, cases_at: Numbers
) -> Iterator[tuple[int, Split]]:
    best = search.agreements(cases, cases_at)
    for index in lightest_first(best[:, 0]):
        weight, fact = best[index].tolist()
        yield index, Split(weight, "", cases[cases_at[index] : cases_at[index + 1]].tolist(), fact)


def _contradictions(search: ChainSearch) -> Iterator[Split]:
    """These have no cases: the fact is the opposite of the assumption that failed."""
    weights = search.outcomes[:, CLASH_WEIGHT]
    return (Split(int(weights[wrong]), "", [], wrong ^ 1) for wrong in lightest_first(weights))


def _deduction(search: ChainSearch, level: Level, split: Split) -> Deduction:
    if split.cases:
        proofs = [search.proof(case, split.fact) for case in split.cases]
        branches = (
            told(search, proof, split.fact) + ("." if len(proof) > 1 else ", that is settled.")
            for proof in proofs
        )
        argument = f"Try {split.subject}. {' '.join(branches)}"
        proof = [reason for each in proofs for reason in each]
    else:
        proof, clash = search.refutation(split.fact ^ 1)
        where = search.board.layout.name(search.candidate(clash)[0])
        argument = f"{told(search, proof, clash, clash ^ 1)}: a contradiction in {where}."
    return concluded(search, level.technique, _tenths(level, split), argument, proof, split.fact)


def _tenths(level: Level, split: Split) -> int:
    return level.base_tenths + length_tenths(split.weight)
