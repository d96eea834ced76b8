"""The solve paths of published variants, with every step checked against the published solution.

A puzzle is *finished without a guess* when no step is ever taken back, and none follows a
supposition further than a what-if does: one candidate, no second supposition inside it, and a
contradiction within ten steps. So a puzzle that needs a classic chain does not count.
"""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from statistics import median
from typing import NamedTuple

from kenzan.models import Sudoku, read
from kenzan.models.problem import Unfinished
from kenzan.solvers import Run, solve
from kenzan.solvers.sudoku.logic.step import Deduction
from kenzan.solvers.sudoku.logic.techniques import UNIQUENESS, USUAL, usual_ladder
from kenzan.solvers.sudoku.logic.variant.what_if import LONGEST, length_of
from kenzan.solvers.sudoku.logic.walk import Impossible, refusal, repertoire, starting_board, walk

from .harness import Figure, benchmark, cpu_timed, public_data
from .iss_collection import restated

FPUZZLES = "sudoku/fpuzzles_variants.jsonl"
FPUZZLES_SECONDS, ISS_SECONDS = 60, 2
CHAINS = {name for name in USUAL if name.endswith(("chain", "cycle", "nishio", "plus"))}


class Path(NamedTuple):
    name: str
    steps: list[Deduction]
    is_finished: bool
    is_sound: bool

    @property
    def longest(self) -> int:
        """The length of its longest what-if; 0 for none, and more than any for a chain."""
        if any(step.technique in CHAINS for step in self.steps):
            return LONGEST + 1
        what_ifs = (step for step in self.steps if step.technique == "what_if")
        return max((length_of(step.tenths / 10) for step in what_ifs), default=0)


@benchmark
def fpuzzles_solve_paths() -> Iterator[Figure]:
    lines = public_data(FPUZZLES).read_text(encoding="utf-8").splitlines()
    with warnings.catch_warnings(action="ignore"):  # about their free-text rules
        puzzles = [each for each in read(public_data(FPUZZLES)) if isinstance(each, Sudoku)]
    sample = list(zip(puzzles, lines, strict=True))[:: int(os.environ.get("KENZAN_SAMPLE", 1))]
    cases = [(puzzle, _published(puzzle, json.loads(line)["solution"])) for puzzle, line in sample]
    timed = [cpu_timed(partial(_path, *case, FPUZZLES_SECONDS)) for case in cases]
    yield from _figures([path for path, _ in timed], at_least=28 * len(cases) // 35)
    seconds = [each for _, each in timed]
    yield Figure("seconds a path, median", median(seconds), detail=f"{max(seconds):.1f} at most")


@benchmark
def iss_solve_paths() -> Iterator[Figure]:
    published = [p for p in restated() if isinstance(p, Sudoku) and p.meta["solution"]]
    taken = [puzzle for puzzle in published if not refusal(puzzle)]
    detail = f"of {len(published)} sudokus with a solution; the rest have `digits` or `variables`"
    yield Figure("puzzles taken", len(taken), detail=detail)
    grids = ([digit for row in puzzle.meta["solution"] for digit in row] for puzzle in taken)
    yield from _figures([_path(*case, ISS_SECONDS) for case in zip(taken, grids, strict=True)])


def _published(puzzle: Sudoku, text: str) -> list[int]:
    """The digits that the text runs together. On a large grid, it takes a solver to part them."""
    if puzzle.size <= 9:
        return list(map(int, text))
    digits = [digit for row in solve(puzzle, "auto").solutions[0]["grid"] for digit in row]
    assert "".join(map(str, digits)) == text, puzzle.name
    return digits


def _path(puzzle: Sudoku, solution: Sequence[int], seconds: float) -> Path:
    """The steps of `rate`, less the uniqueness techniques and its search for a second solution."""
    usual, rungs = repertoire(puzzle)
    ladder = usual_ladder(set(usual) - UNIQUENESS, rungs)
    steps: list[Deduction] = []
    is_finished = False
    try:
        with suppress(Unfinished):
            board = starting_board(puzzle, Run(puzzle, "unique", seconds))
            steps.extend(walk(board, ladder))
            is_finished = board.grid == list(solution)
    except Impossible:
        return Path(str(puzzle.name), steps, is_finished=False, is_sound=False)
    is_sound = all(
        all(solution[cell] != digit for cell, digit in step.eliminations)
        and all(solution[cell] == digit for cell, digit in step.placements)
        for step in steps
    )
    return Path(str(puzzle.name), steps, is_finished, is_sound)


def _figures(paths: list[Path], at_least: int | None = None) -> Iterator[Figure]:
    wrong = [path.name for path in paths if not path.is_sound]
    detail = "; ".join(wrong) or f"{sum(len(path.steps) for path in paths):,} steps checked"
    yield Figure("paths with a step against the solution", len(wrong), at_most=0, detail=detail)
    lengths = [path.longest for path in paths if path.is_finished]
    short, plain, direct = (sum(length <= most for length in lengths) for most in (LONGEST, 5, 0))
    detail = f"of {len(paths)}; {direct} with no what-if, {plain} with none over 5 steps"
    yield Figure("finished without a guess", short, at_least=at_least, detail=detail)
    yield Figure("finished with classic chains", len(lengths) - short)
