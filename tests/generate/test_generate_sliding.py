import random
import time
from collections import Counter

import pytest

from kenzan.generate.sliding.generator import at_distance, solvable, solved_board, unsolvable
from kenzan.models import InputError
from kenzan.solvers import Unfinished, solve

from support import sliding as truth


@pytest.mark.parametrize(
    ("height", "width", "settings"),
    [(2, 2, {}), (1, 5, {}), (1, 4, {"torus": None}), (2, 3, {"fixed": [1]})],
)
def test_solvable_boards_are_uniform(height, width, settings):
    template = solved_board(height, width, rules=[{k: v} for k, v in settings.items()])
    boards, rng = truth.reachable(template.target, height, width, settings), random.Random(0)
    drawn = Counter(solvable(rng, template).start for _ in range(50 * len(boards)))
    assert set(drawn) == boards
    assert 25 < min(drawn.values()) <= max(drawn.values()) < 80


def test_unsolvable_boards_have_no_plan():
    template, rng = solved_board(2, 3), random.Random(0)
    boards = truth.reachable(template.target, 2, 3, {})
    assert not boards & {unsolvable(rng, template).start for _ in range(40)}
    with pytest.raises(InputError, match="can be solved"):
        unsolvable(rng, solved_board(3, 3, rules=["torus"]))


def test_other_rules_decide_what_is_solvable():
    template, rng = solved_board(2, 2, rules=[{"max_moves": 2}]), random.Random(0)
    for _ in range(10):
        assert truth.all_solutions(solvable(rng, template))
        assert not truth.all_solutions(unsolvable(rng, template))


@pytest.mark.parametrize(
    ("shape", "keys", "distance"),
    [
        ((2, 3), {}, 0),
        ((2, 3), {}, 21),
        ((2, 3), {"rules": ["multi_tile"]}, 20),
        ((2, 3), {"rules": [{"weights": {1: 3}}], "goal": "blank_first"}, 17),
        ((4, 4), {}, 8),
        ((6, 6), {"rules": [{"fixed": [1]}]}, 10),
    ],
)
def test_boards_at_a_distance(shape, keys, distance):
    first, again = (
        at_distance(random.Random(1), solved_board(*shape, **keys), distance) for _ in "12"
    )
    assert first == again
    assert solve(first, "bfs").cost == distance


@pytest.mark.parametrize(("rules", "prover"), [([], "cpsat"), ([{"fixed": [1]}], "bfs")])
def test_a_distance_too_far_to_list_is_still_exact(rules, prover):
    puzzle = at_distance(random.Random(2), solved_board(5, 5, rules=rules), 12)
    assert solve(puzzle, prover).cost == 12


@pytest.mark.parametrize(
    ("shape", "distance"), [((2, 3), 22), ((1, 30), 30), ((4, 4), 81), ((2, 2), -1)]
)
def test_an_impossible_distance_is_refused(shape, distance):
    with pytest.raises(InputError, match="distance"):
        at_distance(random.Random(0), solved_board(*shape), distance)


def test_a_deadline_ends_the_search():
    with pytest.raises(Unfinished):
        at_distance(random.Random(0), solved_board(4, 4), 80, deadline=time.monotonic())
