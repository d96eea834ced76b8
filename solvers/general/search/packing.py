"""Lays a network out in one array, as `engine.layout` describes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ....models.core.constraints import Domain
from ....models.core.model import FrozenModel
from .engine import layout as at
from .network import WIDE, Network

_FIRST_RESTART = 100
_FIRST_BUMP = 1 << 16


class _Image:
    """Memory that grows one region at a time."""

    def __init__(self, variable_count: int) -> None:
        self.head = np.zeros(at.BITS + variable_count, np.int64)
        self.parts: list[Any] = [self.head]
        self.size = len(self.head)

    def append(self, words: Any) -> int:
        self.parts.append(np.asarray(words, np.int64))
        self.size += len(words)
        return self.size - len(words)


def pack(network: Network, model: FrozenModel) -> tuple[Any, int]:
    """The memory up to the trail, and the most that one decision can add to the trail."""
    count = len(network.domains)
    image = _Image(count)
    registers = image.head
    headroom = _pack_domains(image, network)
    degrees = _pack_propagators(image, network)
    _pack_peers(image, network.peers)
    _pack_choices(image, model)
    registers[at.WEIGHTS] = image.append((degrees + 1) * (_FIRST_BUMP // 4))
    registers[at.SOLUTION] = image.append(np.zeros(count, np.int64))
    registers[at.VARIABLE_COUNT] = count
    registers[at.OBJECTIVE] = model.objective.variable if model.objective else at.NONE
    registers[at.MAXIMIZE] = bool(model.objective and model.objective.maximize)
    registers[at.FRAME] = registers[at.LAST_DECIDED] = at.NONE
    registers[at.BUMP] = _FIRST_BUMP
    registers[at.RESTART_AT] = at.NEVER if model.order else _FIRST_RESTART
    registers[at.TRAIL_TOP] = image.size
    return np.concatenate(image.parts), headroom


def _pack_domains(image: _Image, network: Network) -> int:
    words, records = list(network.bits), []
    for variable, bits in enumerate(words):
        if bits == WIDE:
            words[variable] = ~(image.size + len(records))
            records += _wide_record(network.domains[variable])
    image.head[at.BITS :] = words
    image.append(records)
    fixed = [variable for variable, domain in enumerate(network.domains) if len(domain) == 1]
    image.head[at.FIXED] = image.append(fixed + [0] * (len(words) - len(fixed)))
    image.head[at.FIXED_COUNT] = len(fixed)
    # A small variable is saved once for each value that it loses, and a wide one once in all.
    saves = sum(map(int.bit_count, network.bits)) + len(records) + 4
    return 2 * saves + at.FRAME_SIZE


def _wide_record(domain: Domain) -> list[int]:
    low, high = domain[0], domain[-1]
    span = high - low + 1
    bitmap = []
    if span <= at.BITMAP_SPAN:
        bits = (1 << span) - 1 if len(domain) == span else sum(1 << v - low for v in domain)
        bitmap = _words([bits], (span + 63) // 64).tolist()
    return [0, low, len(bitmap), low, high, *bitmap]


def _pack_propagators(image: _Image, network: Network) -> Any:
    """Lay out the propagators, all queued, and their watch lists. Returns variables' degrees."""
    registers, count = image.head, len(network.domains)
    kinds, priorities, arities, events, data = np.array(network.records, np.int64).reshape(-1, 5).T
    literals = np.array(network.scopes, np.int64)
    records = np.empty((len(kinds), at.PROPAGATOR_SIZE), np.int64)
    records[:, at.KIND], records[:, at.PRIORITY], records[:, at.ARITY] = kinds, priorities, arities
    records[:, at.SCOPE_AT] = image.append(literals) + arities.cumsum() - arities
    records[:, at.DATA_AT] = image.append(network.data) + data
    records[:, at.NEXT] = at.NONE
    addresses = image.size + at.PROPAGATOR_SIZE * np.arange(len(kinds))
    registers[at.QUEUES : at.BITS] = at.NONE
    for priority in range(at.PRIORITIES):
        [queued] = ((priorities == priority) & (kinds != at.EXCLUSION)).nonzero()
        if len(queued):
            records[queued[:-1], at.NEXT] = addresses[queued[1:]]
            registers[at.QUEUES + 2 * priority] = addresses[queued[0]]
            registers[at.QUEUES + 2 * priority + 1] = addresses[queued[-1]]
    image.append(records.ravel())

    # A clause waits for a plain literal's variable to be 0, and for a negated one's to be 1.
    variables = np.maximum(literals, ~literals)
    lists = variables * at.EVENTS + events.repeat(arities) + (literals < 0)
    watchers = image.append(addresses.repeat(arities)[lists.argsort(kind="stable")])
    starts = np.bincount(lists + 1, minlength=count * at.EVENTS + 1).cumsum()
    registers[at.LISTS] = image.append(watchers + starts)
    scratch = network.scratch + 3 * arities.max(initial=0) + 3
    registers[at.SCRATCH] = image.append(np.zeros(scratch, np.int64))
    return np.bincount(variables, minlength=count)


def _pack_peers(image: _Image, peers: list[int]) -> None:
    width = (max(peers, default=0).bit_length() + 63) // 64
    image.head[at.PEER_WORDS], image.head[at.PEERS] = width, image.append(_words(peers, width))


def _pack_choices(image: _Image, model: FrozenModel) -> None:
    """Unless the answer determines the rest, it is decided first, so that each is found once."""
    registers, count = image.head, len(image.head) - at.BITS
    order: Sequence[int] = model.order
    if model.determined:
        candidates, answers = np.arange(count), count
    else:
        answer = dict.fromkeys(model.answer)
        order = [variable for variable in order if variable in answer]
        candidates, answers = [*answer, *(v for v in range(count) if v not in answer)], len(answer)
    registers[at.ORDER], registers[at.ORDER_COUNT] = image.append(order), len(order)
    registers[at.CANDIDATES], registers[at.CANDIDATE_COUNT] = image.append(candidates), count
    registers[at.ANSWER_COUNT] = answers


def _words(sets: Sequence[int], width: int) -> Any:
    """Each set as `width` words."""
    return np.frombuffer(b"".join([bits.to_bytes(8 * width, "little") for bits in sets]), "<i8")
