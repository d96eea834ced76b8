"""Lays a network out in one array, as `engine.layout` describes."""

from __future__ import annotations

import random
from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from ....models.core.constraints import Domain
from ....models.core.model import FrozenModel
from .engine import layout as at
from .engine.linking import link
from .network import WIDE, Network
from .strategy import Strategy

_FIRST_BUMP = 1 << 16


class _Image:
    """Memory that grows one region at a time. Each method returns where its region starts."""

    def __init__(self) -> None:
        self.words = array("q", bytes(8 * at.BITS))

    def append(self, words: list[int]) -> int:
        start = len(self.words)
        self.words.fromlist(words)
        return start

    def append_bytes(self, raw: bytes) -> int:
        start = len(self.words)
        self.words.frombytes(raw)
        return start

    def reserve(self, count: int) -> int:
        return self.append_bytes(bytes(8 * count))


def pack(network: Network, model: FrozenModel, strategy: Strategy) -> tuple[Any, int]:
    """The memory up to the trail, and the most that one decision can add to the trail."""
    image, count = _Image(), len(network.domains)
    headroom = _pack_domains(image, network)
    if at.VALUE_SETS in network.listing[::3]:
        _pack_peers(image, network.peers)
    _pack_choices(image, model, count, strategy)

    m = image.words
    for region in (at.WEIGHTS, at.FIXED, at.SOLUTION):
        m[region] = image.reserve(count)
    m[at.LISTS] = image.reserve(count * at.EVENTS + 1)
    m[at.SCRATCH] = image.reserve(network.scratch + 3 * max(network.listing[1::3], default=0) + 3)
    m[at.VARIABLE_COUNT] = count
    m[at.OBJECTIVE] = model.objective.variable if model.objective else at.NONE
    m[at.MAXIMIZE] = bool(model.objective and model.objective.maximize)
    m[at.FRAME] = m[at.LAST_DECIDED] = m[at.SUSPECT] = at.NONE
    is_weighted = strategy.branching == "dom_wdeg"
    m[at.BUMP] = _FIRST_BUMP if is_weighted else 0
    restarts = strategy.restarts or ("geometric" if is_weighted and not model.order else "none")
    m[at.RESTART_AT] = at.NEVER if restarts == "none" else at.FIRST_RESTART
    m[at.LUBY_ROUND] = m[at.LUBY_TERM] = restarts == "luby"

    propagators = len(network.listing) // 3
    listing, scopes = image.append(network.listing), image.append(network.scopes)
    data = image.append_bytes(network.data.tobytes())
    records = image.reserve(propagators * at.PROPAGATOR_SIZE + len(network.scopes))
    m[at.TRAIL_TOP] = len(m)
    memory = np.frombuffer(m, np.int64)
    link(memory, listing, propagators, scopes, data, records)
    if not is_weighted:
        memory[m[at.WEIGHTS] :][:count] = 1
    return memory, headroom


def _pack_domains(image: _Image, network: Network) -> int:
    image.append(network.bits)
    # A small variable is saved once for each value that it loses, and a wide one once in all.
    saves = sum(map(int.bit_count, network.bits)) + 4
    for variable in [v for v, bits in enumerate(network.bits) if bits == WIDE]:
        record = _wide_record(network.domains[variable])
        image.words[at.BITS + variable] = ~image.append(record)
        saves += len(record)
    return 2 * saves + at.FRAME_SIZE


def _wide_record(domain: Domain) -> list[int]:
    low, high = domain[0], domain[-1]
    span = high - low + 1
    bitmap = []
    if span <= at.BITMAP_SPAN:
        bits = (1 << span) - 1 if len(domain) == span else sum(1 << (v - low) for v in domain)
        bitmap = array("q", _as_words([bits], (span + 63) // 64))
    return [0, low, len(bitmap), low, high, *bitmap]


def _pack_peers(image: _Image, peers: list[int]) -> None:
    width = (max(peers, default=0).bit_length() + 63) // 64
    image.words[at.PEER_WORDS] = width
    image.words[at.PEERS] = image.append_bytes(_as_words(peers, width))


def _pack_choices(image: _Image, model: FrozenModel, count: int, strategy: Strategy) -> None:
    """Unless the answer determines the rest, it is decided first, so that each is found once."""
    order, candidates, answers = list(model.order), list(range(count)), count
    if not model.determined:
        answer = dict.fromkeys(model.answer)
        order = [variable for variable in order if variable in answer]
        candidates, answers = [*answer, *(v for v in candidates if v not in answer)], len(answer)
    m = image.words
    m[at.ADVISED_COUNT] = len(order)
    if strategy.branching == "input_order":
        order += candidates[:answers]
    elif strategy.branching == "random":
        order += random.Random(strategy.seed).sample(candidates[:answers], answers)
    m[at.ORDER], m[at.ORDER_COUNT] = image.append(order), len(order)
    m[at.CANDIDATES], m[at.CANDIDATE_COUNT] = image.append(candidates), count
    m[at.ANSWER_COUNT] = answers


def _as_words(sets: Sequence[int], width: int) -> bytes:
    return b"".join([bits.to_bytes(8 * width, "little") for bits in sets])
