"""The model's invariants and the specialists' parity, both against exhaustive search."""

import random
from itertools import permutations

import pytest

from kenzan.models import Sliding
from kenzan.models.sliding import Sign, SignTest, sign_test
from kenzan.models.sliding.invariants import goal_is_reachable
from kenzan.solvers.sliding.ida.position import Position
from kenzan.solvers.sliding.parity import ruled_out

from support import sliding as truth


def check(target, height, width, settings, boards=None, rng=None):
    reachable = truth.reachable(target, height, width, settings)
    rules = [name if value is True else {name: value} for name, value in settings.items()]
    if boards is None:
        boards = rng.sample(sorted(reachable), min(len(reachable), 8))
        free = [cell for cell, tile in enumerate(target) if tile not in settings["fixed"]]
        for board in map(list, boards * 4):
            for _ in range(rng.randint(1, 2)):
                a, b = rng.sample(free, 2)
                board[a], board[b] = board[b], board[a]
            boards.append(tuple(board))
    for board in boards:
        goal = truth.rows(target, width)
        puzzle = Sliding(board=truth.rows(board, width), goal=goal, rules=rules)
        solvable = board in reachable
        assert goal_is_reachable(puzzle) == solvable, puzzle
        claims = [not ruled_out(puzzle)]
        if isinstance(test := sign_test(puzzle), SignTest):
            claims.append(test.passes)
        if not settings and not puzzle.has_equal_tiles:
            claims.append(Position.relabelled(height, width, board, target).is_solvable)
        for claim in claims:
            assert claim == solvable or (claim and "fixed" in settings), puzzle


@pytest.mark.parametrize("settings", [{}, {"torus": True}, {"fixed": [1]}], ids=str)
@pytest.mark.parametrize("equal", [False, True])
@pytest.mark.parametrize(("height", "width"), [(1, 2), (1, 4), (5, 1), (2, 2), (2, 3), (3, 2)])
def test_every_board_of_the_small_shapes(height, width, equal, settings):
    tiles = [min(tile, 2) if equal else tile for tile in range(height * width)]
    random.Random(height).shuffle(tiles)
    check(tuple(tiles), height, width, settings, boards=set(permutations(tiles)))


@pytest.mark.parametrize("seed", range(40))
def test_boards_cut_up_by_fixed_tiles(seed):
    rng = random.Random(seed)
    height, width = rng.choice([(2, 4), (2, 5), (3, 3), (3, 4)])
    free = [0, *rng.sample([1, 2, 3, 4, 5, 6, 7, 7], 6 if seed % 8 else 7)]
    cells = free + [9] * (height * width - len(free))
    rng.shuffle(cells)
    settings = {"fixed": [9] if 9 in cells else []} | ({"torus": True} if seed % 2 else {})
    check(tuple(cells), height, width, settings, rng=rng)


def test_loops_of_odd_length_round_a_torus():
    for target in [(1, 2, 3, 4, 0, 5, 6, 9, 9, 9), (1, 2, 3, 4, 0, 5, 6, 7, 9, 9)]:
        check(target, 2, 5, {"torus": True, "fixed": [9]}, rng=random.Random(0))


def test_the_sign_of_loyds_board():
    test = sign_test(Sliding(board="1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"))
    assert test == SignTest(board=Sign(1, 4, 4), goal=Sign(0, 4, 4))
    assert (test.board.value, test.goal.value, test.passes) == (-1, 1, False)


@pytest.mark.parametrize(
    ("board", "rules", "why"),
    [("2 1 0", [], "single line"), ("1 1/2 0", [], "equal"), ("1 2 3/4 5 0", ["torus"], "odd")],
)
def test_the_sign_test_says_when_it_does_not_apply(board, rules, why):
    assert why in sign_test(Sliding(board=board, rules=rules))
