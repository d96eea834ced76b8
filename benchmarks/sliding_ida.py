"""`ida` on the public sliding sets: nodes, proofs, its tables' cost, and speed beside a peer."""

from __future__ import annotations

import csv
import json
import math
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial

from kenzan.models.sliding import Sliding
from kenzan.solvers import solve

from .harness import Figure, benchmark, cpu_timed, peer_path, public_data, run_alone

LARGE = "ida,tables=large"

_PEER = """
import json, sys, time
import slidingpuzzle
board = slidingpuzzle.from_rows(*json.loads(sys.argv[1]))
started = time.process_time()
result = slidingpuzzle.search(board)
print(json.dumps([len(result.solution), time.process_time() - started]))
"""
_BUILD = """
from kenzan.solvers.sliding.ida.heuristic import Heuristic
from kenzan.solvers.sliding.ida.patterns import views_for
Heuristic(views_for(4, 4, 0, "large"), lambda size: None)
"""


@benchmark
def ida_korf100() -> Iterator[Figure]:
    yield _korf100("ida", at_most=60e6)


@benchmark
def ida_large_korf100() -> Iterator[Figure]:
    yield _korf100(LARGE, at_most=6e6)


@benchmark
def ida_beside_slidingpuzzle() -> Iterator[Figure]:
    python = peer_path("KENZAN_SLIDINGPUZZLE", "a Python that has slidingpuzzle 0.1.5")
    [row] = [row for row in _rows("korf100.tsv") if row["id"] == "12"]
    puzzle, optimal = _puzzle(row["tiles"], "blank_first"), int(row["optimal"])
    # The peer's goal has the blank last: turn the board half round and number it backwards.
    turned = [[-tile % 16 for tile in line[::-1]] for line in puzzle.board[::-1]]
    length, theirs = json.loads(subprocess.check_output([python, "-c", _PEER, json.dumps(turned)]))
    if length != optimal:
        raise AssertionError(f"slidingpuzzle found {length} moves, not {optimal}")
    _prove(puzzle, "ida", optimal)
    _, ours = cpu_timed(partial(_prove, puzzle, "ida", optimal), repeats=5)
    detail = f"{ours * 1000:.2f} ms against {theirs:.1f} s for its default A*; tables loaded"
    yield Figure("Korf's 12, times faster", theirs / ours, at_least=500, detail=detail)


@benchmark
def ida_large_build() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as empty:
        (_, megabytes), seconds = cpu_timed(partial(run_alone, _BUILD, KENZAN_CACHE=empty))
    detail = f"{seconds:.0f} CPU s from an empty cache, compiling included"
    yield Figure("7-8 tables, peak memory in GB", megabytes / 1000, at_most=6, detail=detail)


@benchmark
def ida_antipodes() -> Iterator[Figure]:
    lines = public_data("sliding/antipodes80.txt").read_text().splitlines()
    boards = [(_puzzle(line, "standard"), 80) for line in lines]
    _, detail = _prove_all(boards, LARGE)
    yield Figure("80-move boards proved", len(boards), at_least=17, detail=detail)


@benchmark
def ida_korf_felner() -> Iterator[Figure]:
    row = min(_rows("korf_felner50.tsv"), key=lambda row: int(row["kf2002_nodes"]))
    board = _puzzle(row["tiles"], "blank_first"), int(row["optimal"])
    nodes, detail = _prove_all([board], "ida")
    detail += f"; Korf and Felner generated {int(row['kf2002_nodes']):,}"
    yield Figure(f"5x5 instance {row['id']} proved, nodes", nodes, detail=detail)


def _korf100(solver: str, at_most: float) -> Figure:
    rows = _rows("korf100.tsv")
    boards = [(_puzzle(row["tiles"], "blank_first"), int(row["optimal"])) for row in rows]
    nodes, detail = _prove_all(boards, solver)
    return Figure("Korf's 100, nodes", nodes, at_most=at_most, detail=detail)


def _prove_all(boards: list[tuple[Sliding, int]], solver: str) -> tuple[int, str]:
    solve(boards[0][0], solver, "best", timeout=2)  # so that the time leaves out loading tables
    nodes, seconds = cpu_timed(lambda: sum(_prove(p, solver, optimal) for p, optimal in boards))
    moves = sum(optimal for _, optimal in boards)
    return nodes, f"{moves:,} moves in all, {nodes:,} nodes, {seconds:.1f} CPU s"


def _prove(puzzle: Sliding, solver: str, optimal: int) -> int:
    """How many nodes it takes to prove the published length."""
    result = solve(puzzle, solver, "best")
    if not result.complete or result.cost != optimal:
        raise AssertionError(f"{puzzle.board} takes {optimal} moves, but: {result}")
    return result.stats["nodes"]


def _rows(name: str) -> list[dict[str, str]]:
    lines = public_data(f"sliding/{name}").read_text().splitlines()
    return list(csv.DictReader(lines, delimiter="\t"))


def _puzzle(text: str, goal: str) -> Sliding:
    tiles = [int(tile) for tile in text.split()]
    side = math.isqrt(len(tiles))
    return Sliding(board=[tiles[at : at + side] for at in range(0, len(tiles), side)], goal=goal)
