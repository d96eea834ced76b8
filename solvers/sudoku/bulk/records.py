"""Writes the JSON of many results by filling in copies of a few.

Results with the same count differ only in their line number, their digits and their guesses. The
templates come from the ordinary `Result`, so the two ways of printing cannot drift apart.
"""

import json
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...compiled.jit import kernel, subroutine
from ...result import Result

_ZERO = ord("0")
# Stands in for a number, and is longer than any.
_GAP = 10**19 - 1


class Template(NamedTuple):
    """A record's bytes, cut where its line number and its count of guesses go.

    `digits[k, cell]` is the place in `body` of that cell of solution k.
    """

    head: np.ndarray
    body: np.ndarray
    tail: np.ndarray
    digits: np.ndarray


def template(result: Callable[[int, int, int], Result]) -> Template:
    """Cut up `result(line, digit, guesses)`, whose solutions have that digit in every cell."""

    def pieces(digit: int) -> list[np.ndarray]:
        record = json.dumps(result(_GAP, digit, _GAP).to_data()) + "\n"
        return [np.frombuffer(text.encode(), np.uint8) for text in record.rsplit(str(_GAP), 2)]

    (head, body, tail), (_, other_body, _) = pieces(1), pieces(2)
    digits = np.flatnonzero(body != other_body).astype(np.uint32).reshape(-1, 81)
    return Template(head, body, tail, digits)


def records(
    templates: tuple[Template, ...],
    first_line: int,
    counts: np.ndarray,
    solutions: np.ndarray,
    guesses: np.ndarray,
) -> memoryview:
    """A line of JSON for each grid, from the template for its count."""
    longest = max(len(t.head) + len(t.body) + len(t.tail) for t in templates) + 2 * len(str(_GAP))
    out = np.empty(longest * len(counts), np.uint8)
    return out.data[: _spell(templates, first_line, counts, solutions, guesses, out)]


@kernel
def _spell(
    templates: tuple[Template, ...],
    first_line: int,
    counts: np.ndarray,
    solutions: np.ndarray,
    guesses: np.ndarray,
    out: np.ndarray,
) -> int:
    end = 0
    for grid in range(len(counts)):
        head, body, tail, digits = templates[counts[grid]]
        end += _copy(head, out[end:])
        end += _spell_number(first_line + grid, out[end:])
        end += _spell_body(body, digits, solutions[grid], out[end:])
        end += _spell_number(guesses[grid], out[end:])
        end += _copy(tail, out[end:])
    return end


@subroutine
def _spell_body(
    body: np.ndarray, digits: np.ndarray, solutions: np.ndarray, out: np.ndarray
) -> int:
    _copy(body, out)
    for solution in range(len(digits)):
        for cell in range(81):
            out[digits[solution, cell]] = _ZERO + solutions[solution, cell]
    return len(body)


@subroutine
def _spell_number(number: int, out: np.ndarray) -> int:
    length, power = 1, 10
    while power <= number:
        length, power = length + 1, power * 10
    for place in range(length - 1, -1, -1):
        out[place] = _ZERO + number % 10
        number //= 10
    return length


@subroutine
def _copy(text: np.ndarray, out: np.ndarray) -> int:
    for place in range(len(text)):
        out[place] = text[place]
    return len(text)
