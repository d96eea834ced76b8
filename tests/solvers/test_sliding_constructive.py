import random
from itertools import permutations, product

import pytest

from kenzan.models import Sliding
from kenzan.models.sliding import sign_test
from kenzan.solvers import solve

from support import sliding as truth


def shuffled(rng, tiles, width):
    return truth.rows(rng.sample(tiles, len(tiles)), width)


@pytest.mark.parametrize(("height", "width"), list(product(range(2, 9), repeat=2)))
def test_it_solves_exactly_the_boards_that_pass_the_sign_test(height, width):
    rng, tiles = random.Random(f"{height}x{width}"), range(height * width)
    for goal in ["standard"] * 4 + ["blank_first", shuffled(rng, tiles, width)]:
        puzzle = Sliding(board=shuffled(rng, tiles, width), goal=goal)
        result = solve(puzzle, "constructive", "one")
        assert result.complete
        assert result.status == ("solved" if sign_test(puzzle).passes else "unsolvable")
        if result.status == "unsolvable" and goal == "standard":
            form = truth.rows(puzzle.target, width)
            form[-1][-2], form[-2][-1] = form[-2][-1], form[-1][-2]
            assert result.stats["almost_standard"] == form


@pytest.mark.parametrize(
    ("target", "width", "rules"),
    [
        ((1, 2, 3, 4, 5, 0), 3, []),
        ((1, 2, 0, 3, 4, 5), 2, ["torus"]),
        ((1, 0, 2, 2, 3, 3), 3, ["torus", "multi_tile"]),
        ((1, 0, 2, 3, 4, 5), 3, ["torus"]),
        ((1, 0, 1, 2), 2, []),
        ((1, 0, 1, 2), 4, []),
        ((1, 2, 0, 3), 1, [{"weights": {1: 2}}]),
    ],
)
def test_every_board_of_a_small_shape(target, width, rules):
    settings = {"torus": True} if "torus" in rules else {}
    reachable = truth.reachable(target, len(target) // width, width, settings)
    for board in set(permutations(target)):
        puzzle = Sliding(
            board=truth.rows(board, width), goal=truth.rows(target, width), rules=rules
        )
        status = solve(puzzle, "constructive", "one").status
        assert status == ("solved" if board in reachable else "unsolvable"), puzzle


def test_it_claims_a_best_plan_only_when_it_has_one():
    proved = 0
    for seed in range(150):
        puzzle = truth.random_puzzle(random.Random(seed))
        result, expected = solve(puzzle, "constructive", "best"), truth.all_solutions(puzzle)
        assert result.status != "error", result
        if result.complete:
            proved += 1
            assert result.cost == (expected[0][1] if expected else None), puzzle
    assert proved > 25


def test_plans_average_under_three_n_cubed():
    rng, lengths = random.Random(0), []
    while len(lengths) < 3:
        result = solve(Sliding(board=shuffled(rng, range(900), 30)), "constructive", "one")
        lengths += [len(solution["moves"]) for solution in result.solutions]
    assert sum(lengths) / len(lengths) < 3 * 30**3
