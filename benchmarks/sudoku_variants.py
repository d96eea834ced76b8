"""`search` and `auto` on variant sudokus, beside CP-SAT and the Interactive Sudoku Solver.

Each solver takes a set in a fresh process, one pass, building each model on the clock. So what
is cached about a rule is paid for by the first puzzle to use it, and no puzzle is seen twice.
"""

from __future__ import annotations

import gc
import json
import math
import subprocess
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean

from kenzan.models import Sudoku, read, verify
from kenzan.models.problem import Unfinished
from kenzan.solvers.registry import get_solver
from kenzan.solvers.run import Run

from .harness import Figure, benchmark, cpu_timed, peer_path, public_data

FPUZZLES, HARD = "sudoku/fpuzzles_variants.jsonl", "sudoku/hard_variants.jsonl"
TIME_LIMIT = 30
# Loads the solver's code with rules that neither set has.
WARM_UP = {"size": 4, "rules": [{"require": "r1c1 * r1c2 == 6 and r2c2 + r3c3 + r4c4 < 9"}]}


@benchmark
def fpuzzles_search() -> Iterator[Figure]:
    ours, theirs = _best_times(FPUZZLES, ["search", "cpsat"], passes=3)
    ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
    detail = f"{geometric_mean(ours) * 1e3:.1f} ms against {geometric_mean(theirs) * 1e3:.0f} ms"
    what = f"search / cpsat on {len(ratios)} f-puzzles"
    yield Figure(f"{what}, geometric mean", geometric_mean(ratios), at_most=0.05, detail=detail)
    yield Figure(f"{what}, worst", max(ratios), at_most=1)


@benchmark
def auto_variants() -> Iterator[Figure]:
    """What `auto` adds to `search`. It gives the small grids to CP-SAT, to spare them compiling."""
    for name, what, passes in ((FPUZZLES, "f-puzzles", 3), (HARD, "hard variants", 1)):
        ours, alone = _best_times(name, ["auto", "search"], passes)
        ratios = [a / b for a, b in zip(ours, alone, strict=True)]
        detail = f"{geometric_mean(ours) * 1e3:.1f} ms; the worst ratio is {max(ratios):.2f}"
        label = f"auto / search on {len(ratios)} {what}, geometric mean"
        yield Figure(label, geometric_mean(ratios), detail=detail)


@benchmark
def hard_variants_cpsat() -> Iterator[Figure]:
    ours, theirs = _best_times(HARD, ["search", "cpsat"], passes=1)
    for puzzle, a, b in zip(_puzzles(HARD), ours, theirs, strict=True):
        peer = f"{b:.2f} s" if math.isfinite(b) else f"unfinished after {TIME_LIMIT} s"
        ratio, detail = a / min(b, TIME_LIMIT), f"{a:.3f} s against {peer}"
        yield Figure(f"search / cpsat on {puzzle.name}", ratio, at_most=1, detail=detail)


@benchmark
def hard_variants_iss() -> Iterator[Figure]:
    checkout = peer_path("KENZAN_ISS", "a checkout of sigh/Interactive-Sudoku-Solver")
    script, puzzles = Path(__file__).with_name("iss.mjs"), _puzzles(HARD)
    listing = json.dumps([puzzle.to_data() for puzzle in puzzles])
    output = subprocess.check_output(["node", script, checkout.resolve()], input=listing, text=True)
    [ours] = _best_times(HARD, ["auto"], passes=1)
    for puzzle, a, (grid, b) in zip(puzzles, ours, json.loads(output), strict=True):
        assert grid == puzzle.meta["solution"], f"the peer misread {puzzle.name}"
        detail = f"{a:.3f} s against {b:.3f} s"
        yield Figure(f"auto / ISS on {puzzle.name}", a / b, at_most=1, detail=detail)


def _puzzles(name: str) -> list[Sudoku]:
    with warnings.catch_warnings(action="ignore"):  # about their free-text rules
        return [puzzle for puzzle in read(public_data(name)) if isinstance(puzzle, Sudoku)]


def _best_times(name: str, solvers: list[str], passes: int) -> list[list[float]]:
    """Each solver's least time on each puzzle. They take turns, so that drift hits them alike."""
    public_data(name)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = [pool.submit(_one_pass, name, solver).result() for solver in solvers * passes]
    by_solver = (runs[index :: len(solvers)] for index in range(len(solvers)))
    return [[min(times) for times in zip(*own, strict=True)] for own in by_solver]


def _one_pass(name: str, solver: str) -> list[float]:
    """The CPU time to prove each puzzle unique; infinite where the time limit ran out."""
    engine, puzzles, warm_up = get_solver(solver), _puzzles(name), Sudoku(**WARM_UP)
    for each in map(get_solver, ("search", "lcg", "auto") if solver == "auto" else (solver,)):
        each.prepare(warm_up, "unique")
        each.solve(warm_up, Run(warm_up, "unique"))
    gc.freeze()  # or one puzzle, by chance, would pay for a sweep of all the imported modules
    times = []
    for puzzle in puzzles:
        run = Run(puzzle, "unique", TIME_LIMIT)
        try:
            times.append(cpu_timed(partial(engine.solve, puzzle, run))[1])
        except Unfinished:
            times.append(math.inf)
        else:
            assert run.count == 1 and verify(puzzle, run.solutions[0]), f"{solver}: {puzzle.name}"
    return times
