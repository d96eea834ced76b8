"""Decodes the relations and automata that ISS packs into text, as tables that a digit indexes."""

from __future__ import annotations

import base64
import re
import string
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple
from urllib.parse import unquote

from kenzan.models.core.dfa import DEAD, Dfa
from kenzan.models.core.pattern import parse_pattern

_BASE64 = f"{string.ascii_uppercase}{string.ascii_lowercase}{string.digits}-_"


class Machine(NamedTuple):
    """It starts in state 0, and `moves[state][digit]` is the next state."""

    moves: list[list[int]]
    final: list[int]


def set_bits(text: str) -> list[int]:
    """The positions of the ones, where each letter holds six bits, lowest first."""
    sextets = enumerate(map(_BASE64.index, text))
    return [6 * at + bit for at, sextet in sextets for bit in range(6) if sextet >> bit & 1]


def relation(key: str, values: range) -> list[list[int]]:
    table = [[0] * values.stop for _ in range(values.stop)]
    for a, b in (divmod(bit, len(values)) for bit in set_bits(key)):
        table[values[a]][values[b]] = 1
    return table


def regex_machine(encoded: str, values: range) -> Machine:
    is_quoted = "%" in encoded
    regex = unquote(encoded) if is_quoted else base64.urlsafe_b64decode(f"{encoded}==").decode()

    def as_words(match: re.Match[str]) -> str:
        if match[0].startswith("{"):
            return match[0]
        return f"({' | '.join(str(v) for v in values if re.fullmatch(match[0], str(v)))})"

    dfa = Dfa.of([parse_pattern(re.sub(r"\{.*?\}|\[.*?\]|\d", as_words, regex))])

    def step(state: int, digit: int) -> int:
        return DEAD if state == DEAD else dfa.step(state, str(digit))

    return _explored(0, step, dfa.accepting.__contains__, values.stop)


def nfa_machine(encoded: str, values: range) -> Machine:
    """The number after the highest value is the mark between a line's segments."""
    bits = _Bits(base64.urlsafe_b64decode(f"{encoded}=="))
    is_packed, state_width, symbols = bits.take(2), bits.take(4) + 1, bits.take(4) + 1
    starts, others = bits.take(state_width), bits.take(state_width)
    accepting_starts = bits.take(starts)
    accepting = {state for state in range(starts) if accepting_starts >> state & 1}
    accepting |= set(range(starts, starts + others))
    # Each state begins with a mask of the symbols that it reads, or with how many moves it has.
    head_width = symbols if is_packed else bits.take(4)
    moves: dict[tuple[int, int], set[int]] = defaultdict(set)
    state = 0
    while head_width and bits.left >= head_width:
        head = bits.take(head_width)
        masked = (symbol for symbol in range(symbols) if head >> symbol & 1)
        listed = (bits.take(max((symbols - 1).bit_length(), 1)) for _ in range(head))
        for symbol in masked if is_packed else listed:
            moves[state, values.start + symbol].add(bits.take(state_width))
        state += 1

    def step(states: frozenset[int], digit: int) -> frozenset[int]:
        return frozenset(after for each in states for after in moves[each, digit])

    return _explored(frozenset(range(starts)), step, accepting.intersection, values.stop + 1)


class _Bits:
    def __init__(self, data: bytes) -> None:
        self._number, self.left = int.from_bytes(data), 8 * len(data)

    def take(self, width: int) -> int:
        self.left -= width
        return self._number >> self.left & (1 << width) - 1


def _explored(
    start: Hashable, step: Callable[[Any, int], Hashable], accepts: Callable[[Any], Any], width: int
) -> Machine:
    states, numbers, moves = [start], {start: 0}, []
    for state in states:
        following = [step(state, digit) for digit in range(width)]
        for after in following:
            if after not in numbers:
                numbers[after] = len(states)
                states.append(after)
        moves.append([numbers[after] for after in following])
    return Machine(moves, [numbers[state] for state in states if accepts(state)])
