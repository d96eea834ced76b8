"""Reads DIMACS and textual DRAT into arrays of literals, with a 0 after each clause."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ....models.errors import InputError, Place

MOST_VARIABLES = 100_000_000

_BYTES_A_BLOCK = 1 << 20
_DELETE = MOST_VARIABLES + 1  # stands for the letter d
_COMMENT = re.compile(rb"^[ \t]*c.*", re.MULTILINE)
_HEADER = re.compile(rb"\s*p\s+cnf\s+(\d{1,18})\s+(\d{1,18})\s")
_LITERAL = re.compile(rb"-?\d{1,9}")

Literals = NDArray[np.int32]


def read_formula(path: Path, tick: Callable[[], None]) -> Literals:
    header, parts = None, [np.zeros(0, np.int32)]
    for line, block in _blocks(path, tick):
        if header is None and block.strip():
            if not (header := _HEADER.match(block + b"\n")):
                break
            block = b"\n" * header[0].count(b"\n") + block[header.end() :]
        parts.append(_numbers(block, Place(str(path), line)))
    if header is None:
        raise InputError("it does not start with `p cnf`, as DIMACS does", place=Place(str(path)))
    literals, (variables, clauses) = _joined(parts, path), map(int, header.groups())
    if (found := np.count_nonzero(literals == 0)) != clauses:
        cause = f"it promises {clauses:,} clauses, but has {found:,}"
        raise InputError(cause, place=Place(str(path)))
    if (highest := np.abs(literals).max(initial=0)) > variables:
        cause = f"it promises {variables:,} variables, but uses {highest}"
        raise InputError(cause, place=Place(str(path)))
    return literals


def read_proof(path: Path, tick: Callable[[], None]) -> tuple[Literals, NDArray[np.bool_]]:
    """The clauses of all its steps, and for each step whether it is a deletion."""
    parts = [np.zeros(0, np.int32)]
    for line, block in _blocks(path, tick):
        parts.append(_numbers(block, Place(str(path), line), may_delete=True))
    words = _joined(parts, path)
    firsts = np.flatnonzero(np.concatenate(([True], words == 0))[:-1])
    is_deletion, literals = words[firsts] == _DELETE, words[words != _DELETE]
    if len(literals) + np.count_nonzero(is_deletion) != len(words):
        raise InputError("it has a `d` inside a clause", place=Place(str(path)))
    return literals, is_deletion


def _blocks(path: Path, tick: Callable[[], None]) -> Iterator[tuple[int, bytes]]:
    """Runs of whole lines, with comments blanked, each after the number of its first line."""
    try:
        with path.open("rb") as file:
            line = 1
            while block := file.read(_BYTES_A_BLOCK) + file.readline():
                tick()
                yield line, _COMMENT.sub(b"", block) if b"c" in block else block
                line += block.count(b"\n")
    except OSError as error:
        cause = f"cannot be read: {(error.strerror or str(error)).lower()}"
        raise InputError(cause, place=Place(str(path))) from None


def _numbers(block: bytes, start: Place, may_delete: bool = False) -> Literals:
    deletions = block.count(b"d") if may_delete else 0
    words = (block.replace(b"d", b" %d " % _DELETE) if deletions else block).split()
    try:
        numbers = np.fromiter(map(int, words), np.int32, len(words))
    except (ValueError, OverflowError):
        raise _first_fault(block, start, may_delete) from None
    if np.count_nonzero((numbers > MOST_VARIABLES) | (numbers < -MOST_VARIABLES)) != deletions:
        raise _first_fault(block, start, may_delete)
    return numbers


def _first_fault(block: bytes, start: Place, may_delete: bool) -> InputError:
    if b"\0" in block:
        return InputError("it is binary, and only text can be checked", place=Place(start.file))
    for number, line in enumerate(block.split(b"\n"), start.line or 1):
        for word in line.split():
            is_literal = _LITERAL.fullmatch(word) and abs(int(word)) <= MOST_VARIABLES
            if not (is_literal or (may_delete and word == b"d")):
                shown = word[:20].decode(errors="replace")
                cause = f"{shown!r} is not a literal of a variable up to {MOST_VARIABLES:,}"
                return InputError(cause, place=Place(start.file, number))
    raise AssertionError("the block has no fault")


def _joined(parts: list[Literals], path: Path) -> Literals:
    if (words := np.concatenate(parts))[-1:].any():
        raise InputError("its last clause does not end with 0", place=Place(str(path)))
    return words
