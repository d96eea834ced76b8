"""The hand-written sudoku solvers against brute force, known cases, CP-SAT and each other."""

import random
import subprocess
import sys

import pytest

from kenzan.models import Sudoku
from kenzan.models.problem import solution_key
from kenzan.solvers import solve
from kenzan.solvers.registry import get_solver

from support import cases
from support.sudoku import JIGSAWS, all_solutions, random_rule

ANY_SIZE = ["backtrack", "dlx"]
ALL = [*ANY_SIZE, "bitboard"]
EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
# Peter Norvig's grid that has no solution, and that plain search takes ages to refute.
IMPOSSIBLE = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."


def keys(solutions):
    return sorted(map(solution_key, solutions))


def dug(rng, height, width, blanks):
    """A shuffled full grid with some cells blanked."""
    size = height * width
    digits = rng.sample(range(1, size + 1), size)
    cells = [digits[(r * width + r // height + c) % size] for r in range(size) for c in range(size)]
    for cell in rng.sample(range(len(cells)), blanks):
        cells[cell] = 0
    return Sudoku.from_cells(cells, box=(height, width))


@pytest.mark.parametrize("solver", ANY_SIZE)
def test_lists_what_brute_force_lists(solver):
    rng = random.Random(1)
    for _ in range(40):
        names = rng.sample(
            ["diagonals", "distinct", "disjoint_groups", "anti_knight"], rng.randrange(3)
        )
        puzzle = Sudoku.from_cells(
            [rng.randint(1, 4) if rng.random() < 0.12 else 0 for _ in range(16)],
            regions=rng.choice([None, *JIGSAWS]),
            rules=[random_rule(rng, name, 4) for name in names],
        )
        truth = keys(solution for solution, _ in all_solutions(puzzle))
        assert keys(solve(puzzle, solver, "all").solutions) == truth
        assert solve(puzzle, solver, "count").count == len(truth)
        assert solve(puzzle, solver, "unique").count == min(2, len(truth))
        for task in ("one", "best"):
            result = solve(puzzle, solver, task)
            assert (result.complete, len(result.solutions)) == (True, min(1, len(truth)))


@pytest.mark.parametrize("solver", ALL)
def test_known_cases(solver):
    answered = 0
    for case in cases("sudoku"):
        result = solve(Sudoku.from_data(case["puzzle"]), solver, "count", timeout=30)
        if result.status != "unsupported":
            assert (result.complete, result.count) == (True, case["expect"]["count"])
            answered += 1
    assert answered >= 4


def test_all_three_list_the_same_classic_solutions():
    rng = random.Random(2)
    counts = set()
    for _ in range(40):
        cells = list(dug(rng, 3, 3, rng.randint(35, 50)).cells)
        if rng.random() < 0.4:
            cells[cells.index(0)] = rng.randint(1, 9)
        puzzle = Sudoku.from_cells(cells)
        first, *others = (keys(solve(puzzle, solver, "all").solutions) for solver in ALL)
        assert others == [first, first]
        assert solve(puzzle, "bitboard", "unique").count == min(2, len(first))
        assert len(solve(puzzle, "bitboard", "best").solutions) == min(1, len(first))
        counts.add(min(3, len(first)))
    assert counts == {0, 1, 2, 3}


def test_long_searches_lose_nothing_between_steps():
    puzzle = Sudoku(grid="." * 18 + EASY[18:])
    listed = keys(solve(puzzle, "bitboard", "all").solutions)
    assert len(set(listed)) == len(listed) > 2000
    assert keys(solve(puzzle, "dlx", "all").solutions) == listed
    puzzle = Sudoku(grid="." * 20 + EASY[20:])
    count = solve(puzzle, "dlx", "count").count
    assert solve(puzzle, "bitboard", "count").count == count > 20_000


@pytest.mark.parametrize(("side", "blanks"), [(4, 90), (4, 125), (5, 200), (5, 260)])
def test_dlx_agrees_with_cpsat_on_large_grids(side, blanks):
    puzzle = dug(random.Random(blanks), side, side, blanks)
    ours, theirs = (solve(puzzle, solver, "all") for solver in ("dlx", "cpsat"))
    assert ours.complete and theirs.complete and ours.count
    assert keys(ours.solutions) == keys(theirs.solutions)


@pytest.mark.parametrize("solver", ALL)
def test_a_time_limit_gives_only_a_lower_bound(solver):
    result = solve(Sudoku(size=9), solver, "count", timeout=0.05)
    assert not result.complete and "time limit" in result.reason


@pytest.mark.parametrize("solver", ["dlx", "bitboard", "auto"])
def test_refutes_a_sparse_grid(solver):
    assert solve(Sudoku(grid=IMPOSSIBLE), solver, timeout=60).status == "unsolvable"


@pytest.mark.parametrize("solver", ANY_SIZE)
def test_a_group_larger_than_the_digits_needs_no_search(solver):
    cells = [f"r{row}c{column}" for row in range(1, 10) for column in (row, 10 - row)]
    puzzle = Sudoku(size=9, rules=[{"distinct": sorted(set(cells))}])
    assert solve(puzzle, solver, timeout=10).status == "unsolvable"


@pytest.mark.parametrize("solver", ALL)
@pytest.mark.parametrize(
    "rule",
    [
        {"require": "r1c3 > 1"},
        {"thermo": ["r1c3", "r1c4"]},
        {"cage": {"cells": ["r1c3", "r1c4"], "sum": 10}},
    ],
)
def test_refuses_rules_that_it_would_ignore(solver, rule):
    assert solve(Sudoku(grid=EASY, rules=[rule]), solver).status == "unsupported"


@pytest.mark.parametrize("solver", ALL)
def test_impractical(solver):
    impractical = get_solver(solver).impractical
    assert impractical(Sudoku(size=9), "count")
    assert not impractical(Sudoku(size=9), "unique")
    assert not impractical(Sudoku(grid=EASY), "all")
    assert not impractical(Sudoku(grid="11" + "." * 79), "count")


@pytest.mark.parametrize(
    "keys", [{"size": 25}, {"size": 6, "rules": [{"thermo": ["r1c1", "r2c2", "r3c3"]}]}]
)
def test_auto_takes_any_sudoku(keys):
    result = solve(Sudoku(**keys), timeout=60)
    assert (result.complete, result.count) == (True, 2)


def test_an_easy_puzzle_does_not_wait_for_numba():
    program = (
        "import sys; from kenzan.models import Sudoku; from kenzan.solvers import solve\n"
        f"print(solve(Sudoku(grid={EASY!r})).count, {{'numba', 'ortools'}} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1 set()\n"


def test_dlx_loses_and_repeats_nothing_when_it_starts_again(monkeypatch):
    monkeypatch.setattr("kenzan.solvers.sudoku.dlx._WORK_A_STEP", 20)
    puzzle = Sudoku(grid="." * 14 + EASY[14:])
    listed = keys(solve(puzzle, "dlx", "all").solutions)
    assert listed == keys(solve(puzzle, "bitboard", "all").solutions)
    assert solve(puzzle, "dlx", "count").count == len(listed) > 2
    assert solve(Sudoku(grid=IMPOSSIBLE), "dlx").status == "unsolvable"
