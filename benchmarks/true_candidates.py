"""The candidates of `analyse`, beside one `unique` and the Interactive Sudoku Solver's own.

The puzzles are the f-puzzles set with a third of each one's clues taken out at random. A clue is a
given, or a rule that is drawn on the board. Each time is the least of three passes, on a puzzle
made afresh, and includes building the model and verifying every solution.
"""

from __future__ import annotations

import gc
import json
import math
import random
import subprocess
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from kenzan.compare.analyse import Analyser, Analysis, warm_up
from kenzan.models import Sudoku, read
from kenzan.solvers import solve

from .harness import Figure, benchmark, cpu_timed, peer_path, public_data

TIME_LIMIT, PASSES = 20, 3


@benchmark
def true_candidates() -> Iterator[Figure]:
    with warnings.catch_warnings(action="ignore"):  # about their free-text rules
        published = read(public_data("sudoku/fpuzzles_variants.jsonl"))
        puzzles = [thinned(each) for each in published if isinstance(each, Sudoku)]
        warm_up()
        gc.freeze()  # or one puzzle, by chance, would pay for a sweep of all the imported modules
        _, unique = _timed(partial(solve, task="unique", timeout=TIME_LIMIT), puzzles)
        analyses, ours = _timed(_candidates, puzzles)
    what = f"candidates of {len(puzzles)} thinned f-puzzles"
    yield Figure(f"{what}: settled in {TIME_LIMIT} s", sum(map(math.isfinite, ours)))
    yield _ratio(f"{what} / one unique, median", ours, unique, at_most=10)
    peers = iss_candidates(puzzles)
    for puzzle, known, peer in zip(puzzles, analyses, peers, strict=True):
        if peer and known.complete:
            none = [[[]] * puzzle.size] * puzzle.size
            found = known.candidates["grid"] if known.candidates else none
            assert found == peer["grid"], f"the candidates of {puzzle.name} differ"
    theirs = [peer["seconds"] if peer else math.inf for peer in peers]
    yield Figure(f"{what}: settled by ISS", sum(map(math.isfinite, theirs)))
    yield _ratio(f"{what} / ISS, median", ours, theirs, at_most=1)
    totals = [sum(min(each, TIME_LIMIT) for each in times) for times in (ours, theirs)]
    detail = f"{totals[0]:.1f} s against {totals[1]:.1f} s, with each cut off at the limit"
    yield Figure(f"{what} / ISS, total", totals[0] / totals[1], at_most=1, detail=detail)


def thinned(puzzle: Sudoku, seed: int = 0) -> Sudoku:
    drawn = [index for index, rule in enumerate(puzzle.rules) if rule.value is not None]
    clues = [*puzzle.givens, *drawn]
    gone = random.Random(seed).sample(clues, len(clues) // 3)
    rows = [
        [0 if (r, c) in gone else given for c, given in enumerate(row)]
        for r, row in enumerate(puzzle.grid)
    ]
    return puzzle.replace(grid=rows, rules=[r for i, r in enumerate(puzzle.rules) if i not in gone])


def iss_candidates(puzzles: list[Sudoku]) -> list[dict[str, Any] | None]:
    checkout = peer_path("KENZAN_ISS", "a checkout of sigh/Interactive-Sudoku-Solver")
    listing = [
        {"rows": p.grid, "regions": p.regions, "rules": [(r.name, r.value) for r in p.rules]}
        for p in puzzles
    ]
    script = Path(__file__).with_name("iss_candidates.mjs")
    command = ["node", script, checkout.resolve(), str(TIME_LIMIT), str(PASSES)]
    return json.loads(subprocess.check_output(command, input=json.dumps(listing), text=True))


def _candidates(puzzle: Sudoku) -> Analysis:
    """The analysis as far as the candidates. Where there are none, it would go on to a conflict."""
    for known in Analyser(puzzle, timeout=TIME_LIMIT, clues=False):
        if known.count is not None and known.undecided is None:
            return replace(known, complete=True)
    return Analysis(name=puzzle.name)


def _timed(work: Callable[[Sudoku], Any], puzzles: list[Sudoku]) -> tuple[list[Any], list[float]]:
    """Each answer and its least CPU time, which is infinite if the answer is not complete."""
    answers, times = [None] * len(puzzles), [math.inf] * len(puzzles)
    for number in range(PASSES):
        for index, puzzle in enumerate(puzzles):
            if number == 0 or math.isfinite(times[index]):
                answer, seconds = cpu_timed(partial(work, puzzle.replace()))
                answers[index] = answer
                times[index] = min(times[index], seconds if answer.complete else math.inf)
    return answers, times


def _ratio(what: str, ours: list[float], theirs: list[float], at_most: float) -> Figure:
    ratios = [min(a, TIME_LIMIT) / min(b, TIME_LIMIT) for a, b in zip(ours, theirs, strict=True)]
    medians = f"{median(ours) * 1e3:.0f} ms against {median(theirs) * 1e3:.1f} ms"
    detail = f"{medians}; from {min(ratios):.2g} to {max(ratios):.3g}"
    return Figure(what, median(ratios), at_most=at_most, detail=detail)
