"""`bitboard` beside tdoku, and the command line on a million grids beside the bare kernel.

KENZAN_TDOKU is the path of tdoku (github.com/t-dillon/tdoku) built as a shared library.
"""

from __future__ import annotations

import ctypes
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .harness import Figure, benchmark, cpu_timed, peer_path, public_data

_SETS = {"clue17_sample.txt": 0.7, "top1465.sdm": 1.0, "hardest_110626.txt": 1.0}
_ROUNDS = 30
_MANY = 1_000_000


@benchmark
def bitboard_against_tdoku() -> Iterator[Figure]:
    """Both sides prove each grid unique, from a compiled loop; only ours spells out solutions."""
    from kenzan.solvers.sudoku.bitboard.batch import solve_grids

    tdoku = _tdoku()
    for name, target in _SETS.items():
        grids = _read(name)
        lines = _as_lines(grids)
        ours = theirs = float("inf")
        for _ in range(_ROUNDS):  # Taking turns shares any noise between the two.
            batch, seconds = cpu_timed(lambda grids=grids: solve_grids(grids, limit=2))
            counts, peer_seconds = cpu_timed(lambda lines=lines: tdoku(lines))
            ours, theirs = min(ours, seconds), min(theirs, peer_seconds)
            assert (batch.counts == 1).all() and (counts == 1).all()
            assert _are_solutions(grids, batch.solutions[:, 0])
        detail = f"{ours / len(grids) * 1e6:.2f} against {theirs / len(grids) * 1e6:.2f} µs a grid"
        yield Figure(f"time against tdoku, {name}", ours / theirs, at_most=target, detail=detail)


@benchmark
def million_sudokus() -> Iterator[Figure]:
    """`kenzan solve --json` as a whole process, on disguised copies of top1465, into a file."""
    from kenzan.solvers.sudoku.bitboard.batch import solve_grids

    grids = _disguised(_read("top1465.sdm"), _MANY)
    solve_grids(grids[:1])
    batch, kernel = cpu_timed(lambda: solve_grids(grids, limit=2))
    with tempfile.TemporaryDirectory() as folder:
        tenth, whole, out = (Path(folder, name) for name in ("tenth.sdm", "whole.sdm", "out"))
        _as_lines(grids[: _MANY // 10]).tofile(tenth)
        _as_lines(grids).tofile(whole)
        _solve(tenth, out, jobs=1)  # This one may compile.
        small = _solve(tenth, out, jobs=1)
        runs = []
        for jobs in (1, 2) * 3:
            runs.append(_solve(whole, out, jobs))
            _check_records(out, batch.solutions[:, 0])
    one, two = (min(runs[turn::2], key=lambda run: run.wall) for turn in (0, 1))
    detail = f"{_MANY / one.cpu:,.0f} against {_MANY / kernel:,.0f} grids a second"
    yield Figure("rate against the kernel's", kernel / one.cpu, at_least=0.5, detail=detail)
    detail = f"{one.memory / 1e6:.0f} against {small.memory / 1e6:.0f} MB"
    growth = one.memory / small.memory
    yield Figure("memory against a tenth of the file", growth, at_most=1.1, detail=detail)
    detail = f"{one.wall:.2f} against {two.wall:.2f} s on the clock"
    yield Figure("speed-up with --jobs 2", one.wall / two.wall, at_least=1.6, detail=detail)


def _tdoku() -> Callable[[np.ndarray], np.ndarray]:
    """Counts up to two solutions of each line. Calling from Python would add to tdoku's time."""
    import numba

    library = ctypes.CDLL(str(peer_path("KENZAN_TDOKU", "tdoku as a shared library")))
    solve, pointer = library.TdokuSolverDpllTriadSimd, ctypes.c_void_p
    solve.argtypes = [pointer, ctypes.c_size_t, ctypes.c_uint32, pointer, pointer]
    solve.restype = ctypes.c_size_t

    @numba.njit
    def count_all(lines: np.ndarray, solution: np.ndarray, guesses: np.ndarray) -> np.ndarray:
        counts = np.zeros(len(lines), np.int64)
        for index in range(len(lines)):
            line = lines.ctypes.data + 82 * index
            counts[index] = solve(line, 2, 0, solution.ctypes.data, guesses.ctypes.data)
        return counts

    return lambda lines: count_all(lines, np.zeros(82, np.uint8), np.zeros(1, np.uint64))


def _read(name: str) -> np.ndarray:
    lines = re.findall(r"^[.0-9]{81}", public_data(f"sudoku/{name}").read_text(), re.MULTILINE)
    return np.array([[int(digit) for digit in line.replace(".", "0")] for line in lines], np.uint8)


def _as_lines(grids: np.ndarray) -> np.ndarray:
    symbols = np.frombuffer(b".123456789\n", np.uint8)
    return symbols[np.pad(grids, ((0, 0), (0, 1)), constant_values=10)]


def _disguised(grids: np.ndarray, count: int) -> np.ndarray:
    """Copies of the grids with digits, bands, stacks, rows and columns shuffled."""
    random = np.random.default_rng(0)
    copies = []
    for _ in range(count // len(grids) + 1):
        rows, columns = (
            np.concatenate([3 * band + random.permutation(3) for band in random.permutation(3)])
            for _ in range(2)
        )
        digits = np.array([0, *random.permutation(9) + 1], np.uint8)
        copies.append(digits[grids[:, (9 * rows[:, None] + columns).ravel()]])
    return np.concatenate(copies)[:count]


def _are_solutions(grids: np.ndarray, solutions: np.ndarray) -> bool:
    rows = solutions.reshape(-1, 9, 9)
    boxes = solutions.reshape(-1, 3, 3, 3, 3).swapaxes(2, 3).reshape(-1, 9, 9)
    houses = np.concatenate([rows, rows.swapaxes(1, 2), boxes])
    keeps_givens = ((grids == 0) | (grids == solutions)).all()
    return bool(keeps_givens and (np.sort(houses) == np.arange(1, 10)).all())


@dataclass(frozen=True)
class _Usage:
    wall: float
    cpu: float
    memory: int


def _solve(puzzles: Path, out: Path, jobs: int) -> _Usage:
    import psutil

    command = [Path(sys.executable).with_name("kenzan"), "solve", "--json", f"--jobs={jobs}"]

    def run() -> tuple[float, int]:
        started, memory = time.perf_counter(), 0
        process = psutil.Popen([*command, puzzles], stdout=file)
        while process.poll() is None:
            memory = max(memory, process.memory_info().rss)
            time.sleep(0.02)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        return time.perf_counter() - started, memory

    with out.open("wb") as file:
        (wall, memory), cpu = cpu_timed(run)
    return _Usage(wall, cpu, memory)


def _check_records(out: Path, solutions: np.ndarray) -> None:
    with out.open("rb") as lines:
        for index, (line, solution) in enumerate(zip(lines, solutions, strict=True)):
            if index % 100 == 0:
                record = json.loads(line)
                assert record["name"].endswith(f":{index + 1}") and record["complete"]
                assert record["solutions"] == [{"grid": solution.reshape(9, 9).tolist()}]
