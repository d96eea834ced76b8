import json
import random
from itertools import product

import pytest

from kenzan.models import InputError, Sliding

from support import sliding as truth

ROWS = ((1, 2, 3), (4, 0, 5))


@pytest.mark.parametrize(
    "board",
    ["1 2 3/4 0 5", "1,2,3\n4,_,5\n", "123/4x5", "1 2 3 / 4 6 5", ["1 2 3", [4, ".", "05"]]],
)
def test_ways_to_write_a_board(board):
    assert Sliding(board=board).board == ROWS


def test_goals():
    assert Sliding(board="7 2/0 2").target == (2, 2, 7, 0)
    assert Sliding(board="7 2/0 2", goal="blank_first").target == (0, 2, 2, 7)
    assert Sliding(board="7 2/0 2", goal="2 0/7 2").target == (2, 0, 7, 2)


@pytest.mark.parametrize(
    ("keys", "path", "cause"),
    [
        ({"board": [[1, 2], [0]]}, ("board", 1), "row 2 has 1 cells"),
        ({"board": [[1, -2], [3, 0]]}, ("board", 0, 1), "a tile is a number"),
        ({"board": [[True, 0]]}, ("board", 0, 0), "a tile is a number"),
        ({"board": [1, 2, 0]}, ("board", 0), "a row of tiles"),
        ({"board": "1 0/0 2"}, ("board",), "exactly one blank"),
        ({"board": "1 2/3 9"}, ("board",), "exactly one blank"),
        ({"board": ""}, ("board",), "no cells"),
        ({"goal": "standrad"}, ("goal",), "did you mean 'standard'"),
        ({"goal": "1 2/3 4/5 0"}, ("goal",), "is 3x2"),
        ({"goal": "1 2 3/4 4 0"}, ("goal",), "2 of tile 4"),
        ({"rules": ["tours"]}, ("rules", 0), "did you mean 'torus'"),
        ({"rules": [{"torus": False}]}, ("rules", 0, "torus"), "takes nothing"),
        ({"rules": ["max_moves"]}, ("rules", 0), "takes a number"),
        ({"rules": [{"max_moves": -1}]}, ("rules", 0, "max_moves"), "greater than or equal"),
        ({"rules": [{"max_moves": 3}, {"max_moves": 4}]}, ("rules", 1, "max_moves"), "earlier"),
        ({"rules": [{"fixed": [1, 9]}]}, ("rules", 0, "fixed", 1), "no tile 9"),
        ({"rules": [{"fixed": [0]}]}, ("rules", 0, "fixed", 0), "the blank"),
        ({"rules": [{"weights": {1: 0}}]}, ("rules", 0, "weights", 1), "greater than or equal"),
        ({"rules": [{"weights": {1: 2}}, {"weights": {1: 3}}]}, ("rules", 1, "weights"), "earlier"),
        ({"rules": [{"weights": {1: 2}}, "multi_tile"]}, ("rules", 1), "keep one"),
        ({"rules": [{"require": "length > 2"}]}, ("rules",), "needs max_moves"),
        ({"rules": [lambda v: v.length > 2]}, ("rules",), "needs max_moves"),
        ({"rules": [{"max_moves": 5}, {"require": "moved(9)"}]}, ("rules", 1, "require"), "tile 9"),
    ],
)
def test_bad_input_names_its_place(keys, path, cause):
    with pytest.raises(InputError, match=cause) as error:
        Sliding(**{"board": ROWS} | keys)
    assert error.value.path == path


def test_puzzles_survive_json():
    for seed in range(60):
        puzzle = truth.random_puzzle(random.Random(seed))
        back = Sliding.from_data(json.loads(json.dumps(puzzle.to_data())))
        assert (back.start, back.target, back.settings) == (
            puzzle.start,
            puzzle.target,
            puzzle.settings,
        )
        assert Sliding.from_data(puzzle.to_data()) == puzzle


@pytest.mark.parametrize(
    ("solution", "rules", "cause"),
    [
        ("R", [], "looks like"),
        ({"moves": ["R"]}, [], "should be text"),
        ({"moves": "Lr"}, [], "step 2 is 'r'"),
        ({"moves": "D"}, [], "off the board"),
        ({"moves": "L"}, [], "short of the goal"),
        ({"moves": "RLR"}, [], "goes on after"),
        ({"moves": "LRR"}, [{"fixed": [4]}], "fixed tile 4"),
        ({"moves": "LRR"}, [{"max_moves": 2}], "3 moves"),
        ({"moves": "R"}, [{"max_moves": 3}, {"require": "moved(4) > 0"}], "moved"),
    ],
)
def test_violations(solution, rules, cause):
    assert cause in Sliding(board=ROWS, rules=rules).violation(solution)


def test_the_cheapest_plans_that_pass_are_those_of_the_brute_force():
    plans = [{"moves": "".join(s)} for length in range(5) for s in product("UDLR", repeat=length)]
    for seed in range(80):
        puzzle = truth.random_puzzle(random.Random(seed))
        expected = truth.all_solutions(puzzle)
        valid = [(plan, puzzle.cost(plan)) for plan in plans if not puzzle.violation(plan)]
        cheap = [pair for pair in valid if not expected or pair[1] <= expected[0][1]]
        short = [pair for pair in expected if len(pair[0]["moves"]) < 5]
        assert sorted(cheap, key=str) == sorted(short, key=str), puzzle
