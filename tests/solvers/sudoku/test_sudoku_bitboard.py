import os
import re
import subprocess
import sys

import numpy as np
import pytest

from kenzan.models import Sudoku, verify
from kenzan.solvers import Unfinished, solve
from kenzan.solvers.sudoku.bitboard.batch import NO_LIMIT, Batch, solve_grids

from support import public_data

FULL = np.array([(r * 3 + r // 3 + c) % 9 + 1 for r in range(9) for c in range(9)])


def random_grids(count):
    """From nearly empty to full, many with a wrong digit or two."""
    rng = np.random.default_rng(0)
    grids = FULL * (rng.random((count, 81)) < rng.random((count, 1)))
    return np.where(rng.random((count, 81)) < 0.01, rng.integers(1, 10, (count, 81)), grids)


def test_a_batch_agrees_with_dancing_links():
    grids = random_grids(300)
    batch = solve_grids(grids, limit=2, keep=2)
    assert set(batch.counts) == {0, 1, 2}
    for grid, count, solutions in zip(grids, batch.counts, batch.solutions, strict=True):
        puzzle = Sudoku.from_cells(grid)
        assert count == solve(puzzle, "dlx").count
        assert not solutions[count:].any()
        for solution in solutions[:count]:
            assert verify(puzzle, {"grid": solution.reshape(9, 9).tolist()})


def test_every_clash_of_two_givens_is_refuted():
    grids = []
    for house in Sudoku(size=9).houses:
        for digit, (first, second) in enumerate(zip(*np.triu_indices(9, 1), strict=True)):
            grids.append(np.zeros(81, int))
            grids[-1][[house[first], house[second]]] = digit % 9 + 1
    batch = solve_grids(grids)
    assert not batch.counts.any() and not batch.guesses.any()


def test_stopping_after_every_board_changes_nothing():
    grids = random_grids(100)
    whole, stepped = solve_grids(grids, limit=5, keep=3), Batch(grids, limit=5, keep=3)
    while not stepped.finished:
        stepped.step(1)
    for name in ("counts", "guesses", "solutions"):
        assert (getattr(whole, name) == getattr(stepped, name)).all()


def test_tick_can_stop_an_endless_count():
    ticks = []

    def tick():
        ticks.append(None)
        if len(ticks) == 3:
            raise Unfinished

    with pytest.raises(Unfinished):
        solve_grids([0] * 81, limit=NO_LIMIT, tick=tick)


@pytest.mark.parametrize("grid", [[10] * 81, [-1] * 81, [256] * 81, [0] * 80])
def test_refuses_what_is_not_a_grid(grid):
    with pytest.raises(ValueError):
        Batch(grid)


@pytest.mark.parametrize(
    ("name", "most_guesses"),
    [("clue17_sample.txt", 1), ("top1465.sdm", 14), ("hardest_110626.txt", 210)],
)
def test_public_sets_are_unique_in_few_guesses(name, most_guesses):
    lines = re.findall(r"^[.0-9]{81}", public_data(f"sudoku/{name}").read_text(), re.MULTILINE)
    batch = solve_grids([Sudoku(grid=line).cells for line in lines])
    assert set(batch.counts) == {1}
    assert batch.guesses.mean() <= most_guesses


def test_a_processor_without_wide_vectors_gets_the_same_answers(tmp_path):
    grids = random_grids(300)
    np.save(tmp_path / "grids.npy", grids)
    program = (
        "import numpy; from kenzan.solvers.sudoku.bitboard.batch import solve_grids\n"
        "numpy.save('solutions.npy', solve_grids(numpy.load('grids.npy'), 2, 2).solutions)"
    )
    environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, check=True)
    assert (np.load(tmp_path / "solutions.npy") == solve_grids(grids, 2, 2).solutions).all()
