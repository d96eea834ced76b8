"""Runs kernels as plain Python, with every access through a raw pointer checked.

`install` must come before any kernel is imported, so this takes a process of its own:
`python -m support.checked search`.
"""

import functools
import operator
import sys
from importlib import import_module
from types import SimpleNamespace

import numpy as np

LANES = 32
WORD = 2**64


def signed(number):
    return (int(number) + WORD // 2) % WORD - WORD // 2


def widened(value):
    """Numba computes in 64 bits, where NumPy would stay in the width of a narrow array."""
    return int(value) if isinstance(value, np.integer) else value


def interpreted(function):
    return functools.wraps(function)(lambda *args: widened(function(*map(widened, args))))


def checked(index, length):
    if not 0 <= index < length:
        raise IndexError(f"a kernel reaches item {index} of {length}")
    return index


class Words:
    """A pointer into the memory of `search`."""

    def __init__(self, memory, offset=0):
        self.memory, self.offset = memory, offset

    def __getitem__(self, index):
        return self.memory.item(checked(self.offset + index, len(self.memory)))

    def __setitem__(self, index, value):
        self.memory[checked(self.offset + index, len(self.memory))] = signed(value)


class Vector:
    """The 32 lanes of `bitboard`."""

    def __init__(self, lanes):
        self.lanes = [int(lane) % 2**32 for lane in lanes]

    def __invert__(self):
        return self ^ -1


def lane_by_lane(operation):
    def method(self, other):
        others = other.lanes if isinstance(other, Vector) else [int(other)] * LANES
        return Vector(map(operation, self.lanes, others))

    return method


for name in ("and", "or", "xor", "add", "sub", "lshift", "rshift"):
    setattr(Vector, f"__{name}__", lane_by_lane(getattr(operator, f"__{name}__")))


def store(table, row, vector):
    table[checked(row, len(table))] = vector.lanes


class Record(np.record):
    """As in Numba, a field is an attribute, even where NumPy has one of that name."""

    size = property(lambda self: self["size"])


arrays_by_address = {}


def reader(dtype):
    """A read by address, for `ida`."""

    def read(address, index):
        array = arrays_by_address[address]
        assert array.dtype == dtype
        return array.item(checked(index, array.size))

    return read


STAND_INS = {
    "compiled.jit": dict.fromkeys(["kernel", "subroutine", "inlined"], interpreted),
    "compiled.bits": {
        "popcount": lambda word: (int(word) % WORD).bit_count(),
        "trailing_zeros": lambda word: (int(word) & -int(word) or WORD).bit_length() - 1,
        "leading_zeros": lambda word: 64 - (int(word) % WORD).bit_length(),
    },
    "general.search.engine.pointers": {
        "Words": Words,
        "start_of": Words,
        "words_at": lambda words, offset: Words(words.memory, words.offset + offset),
    },
    "sudoku.bitboard.vector": {
        "LANES": LANES,
        "load": lambda table, row: Vector(table[checked(row, len(table))]),
        "store": store,
        "shuffle": lambda source: lambda v: Vector(v.lanes[source(i)] for i in range(LANES)),
        "bit_counts": lambda v: Vector(map(int.bit_count, v.lanes)),
        "where_nonzero": lambda v: Vector(-bool(lane) for lane in v.lanes),
        "nonzero_lanes": lambda v: sum(bool(lane) << i for i, lane in enumerate(v.lanes)),
        "lane_max": lambda v: max(v.lanes),
    },
    "sliding.ida.pointers": {
        "uint16_at": reader(np.uint16),
        "int32_at": reader(np.int32),
        "int64_at": reader(np.int64),
        "prefetch": lambda address: None,  # it never faults
    },
}


def install():
    for module, names in STAND_INS.items():
        sys.modules[f"kenzan.solvers.{module}"] = SimpleNamespace(**names)


def search():
    from kenzan.models import Sudoku, load
    from kenzan.solvers import solve
    from kenzan.solvers.general import check_conformance
    from kenzan.solvers.general.search import Search

    assert check_conformance(Search(), 24) == 24
    assert solve(load("knight-thermo"), "search", "one").status == "solved"
    killer = Sudoku(size=4).with_rules({"cage": {"sum": 6, "cells": ["r1c2", "r1c3", "r2c3"]}})
    found, expected = (solve(killer, name, "count").count for name in ("search", "constraint"))
    assert found == expected > 0


def bitboard():
    from kenzan.models import Sudoku
    from kenzan.solvers import solve

    inkala = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"
    for grid, count in [(inkala, 1), ("0" * 81, 2), ("82" + inkala[2:], 0)]:
        result = solve(Sudoku(grid=grid), "bitboard", "unique")
        assert result.count == count, result.reason


def ida():
    from kenzan.models import Sliding
    from kenzan.solvers import Run, solve

    building, kernel, heuristic, solver = (
        import_module(f"kenzan.solvers.sliding.ida.{name}")
        for name in ("building", "kernel", "heuristic", "solver")
    )
    records = {"STEP": kernel, "MOVE": kernel, "PROGRESS": kernel, "LOOKUP": heuristic}
    for name, module in records.items():
        setattr(module, name, np.dtype((Record, getattr(module, name))))

    def wide_numbering(*shape):
        numbering = heuristic.numbering_for(*shape)
        return numbering._replace(reordered=numbering.reordered.astype(np.int64))

    building.numbering_for = wide_numbering  # it shifts 1 by entries of `reordered`

    def noting(make):
        def noted(*args):
            made = make(*args)
            arrays = made if isinstance(made, tuple) else [made]
            arrays_by_address.update((a.ctypes.data, a) for a in arrays if hasattr(a, "ctypes"))
            return made

        return noted

    heuristic.fetch, heuristic.numbering_for = map(
        noting, (heuristic.fetch, heuristic.numbering_for)
    )
    for board in ("4 5 0/1 2 3", "0 5 4/3 2 1", "4 1/2 3/0 5"):
        puzzle = Sliding(board=board)
        solver.Ida()._load(solver._board(puzzle), Run(puzzle, "count"))  # or it runs no kernel
        ours, truth = (solve(puzzle, name, "count") for name in ("ida", "bfs"))
        assert ours.count == truth.count, ours.reason
    assert arrays_by_address


if __name__ == "__main__":
    install()
    np.seterr(over="ignore")
    {"search": search, "bitboard": bitboard, "ida": ida}[sys.argv[1]]()
    assert "numba" not in sys.modules
