"""What declaring a rule costs, beside posting it to OR-Tools by hand."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import combinations

from kenzan.models import Sudoku
from kenzan.solvers import solve

from .harness import Figure, benchmark, cpu_timed

ANTI_KNIGHT = "all(a != b for a, b in pairs(1, 2) + pairs(1, -2) + pairs(2, 1) + pairs(2, -1))"
KNIGHT_MOVES = [
    (a, b) for a, b in combinations(range(81), 2) if abs(a // 9 - b // 9) * abs(a % 9 - b % 9) == 2
]


@benchmark
def declared_anti_knight() -> Iterator[Figure]:
    grids = [_minimal_puzzle(random.Random(seed)) for seed in range(12)]

    def declared() -> list[list[int]]:
        puzzles = (Sudoku.from_cells(grid, rules=[{"require": ANTI_KNIGHT}]) for grid in grids)
        return [_digits(puzzle, "cpsat") for puzzle in puzzles]

    answers, ours = cpu_timed(declared, repeats=3)
    for settings, is_lean in (("its own settings", False), ("Kenzan's settings", True)):
        same, theirs = cpu_timed(lambda lean=is_lean: [_by_hand(g, lean) for g in grids], repeats=3)
        assert same == answers
        detail = f"{ours:.2f} s against {theirs:.2f} s for {len(grids)} puzzles, reading included"
        yield Figure(f"require / OR-Tools by hand, {settings}", ours / theirs, 2, detail=detail)


def _digits(puzzle: Sudoku, solver: str) -> list[int]:
    return [digit for row in solve(puzzle, solver, "one").solutions[0]["grid"] for digit in row]


def _minimal_puzzle(rng: random.Random) -> list[int]:
    first_row = rng.sample(range(1, 10), 9)
    cells = _digits(Sudoku.from_cells(first_row + [0] * 72, rules=["anti_knight"]), "search")
    for cell in rng.sample(range(81), 81):
        fewer = [*cells[:cell], 0, *cells[cell + 1 :]]
        if solve(Sudoku.from_cells(fewer, rules=["anti_knight"]), "search").count == 1:
            cells = fewer
    return cells


def _by_hand(givens: list[int], is_lean: bool) -> list[int]:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    digits = [model.new_int_var(given or 1, given or 9, "") for given in givens]
    for i in range(9):
        corner = 27 * (i // 3) + 3 * (i % 3)
        model.add_all_different(digits[9 * i : 9 * i + 9])
        model.add_all_different(digits[i::9])
        model.add_all_different(digits[corner + 9 * r + c] for r in range(3) for c in range(3))
    for a, b in KNIGHT_MOVES:
        model.add(digits[a] != digits[b])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if is_lean:
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.symmetry_level = 0
        solver.parameters.linearization_level = 0
    assert solver.solve(model) == cp_model.OPTIMAL
    return [solver.value(digit) for digit in digits]
