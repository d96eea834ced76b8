"""Numbers from 0 up as lists of bits, lowest first: adders, and comparisons with a constant."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from .cnf import FALSE, TRUE, Cnf


def at_least(cnf: Cnf, bits: Sequence[int], bound: int) -> int:
    if bound <= 0 or bound >> len(bits):
        return TRUE if bound <= 0 else FALSE
    so_far = TRUE  # whether the lower bits reach those of the bound
    for place, bit in enumerate(bits):
        so_far = (cnf.all_of if bound >> place & 1 else cnf.any_of)((bit, so_far))
    return so_far


def equals(cnf: Cnf, bits: Sequence[int], value: int) -> int:
    if value < 0 or value >> len(bits):
        return FALSE
    return cnf.all_of(bit if value >> place & 1 else -bit for place, bit in enumerate(bits))


def total(cnf: Cnf, terms: Iterable[tuple[int, int]]) -> list[int]:
    """The sum of the positive weights whose literals are true, added up column by column."""
    columns: defaultdict[int, deque[int]] = defaultdict(deque)
    for weight, literal in terms:
        for place in range(weight.bit_length()):
            if weight >> place & 1 and literal != FALSE:
                columns[place].append(literal)
    bits: list[int] = []
    while columns:
        column = columns.pop(place := len(bits), deque([FALSE]))
        while len(column) > 1:
            inputs = [column.popleft() if column else FALSE for _ in range(3)]
            parity, carry = _full_adder(cnf, inputs)
            column.append(parity)
            columns[place + 1].append(carry)
        bits.append(column[0])
    return bits


def _full_adder(cnf: Cnf, inputs: list[int]) -> tuple[int, int]:
    parity, carry = cnf.new(), cnf.new()
    a, b, c = inputs
    for i, j, k in product((1, -1), repeat=3):
        cnf.clause(-i * a, -j * b, -k * c, i * j * k * parity)
    for sign in (1, -1):
        for one, other in combinations(inputs, 2):
            cnf.clause(-sign * one, -sign * other, sign * carry)
        for each in inputs:  # implied, but it lets the outputs propagate back
            cnf.clause(-sign * parity, -sign * carry, sign * each)
    return parity, carry
