import random

import pytest

from kenzan.generate.maze.generator import hard_maze, open_grid, typed_maze
from kenzan.models import InputError
from kenzan.solvers import Unfinished, solve


@pytest.mark.parametrize(
    "rules",
    [
        [],
        ["visit_all"],
        [{"order": "A (B | C)* A"}],
        [{"path": "trail"}, {"visit": [5, 21]}],
        [{"path": "walk"}],
        [{"require": "length == 14"}],
    ],
)
def test_typed_mazes_have_exactly_one_solution(rules):
    for seed in range(3):
        maze = typed_maze(random.Random(seed), 5, 5, rules)
        assert maze == typed_maze(random.Random(seed), 5, 5, rules)
        assert all(rule in maze.to_data()["rules"] for rule in rules)
        result = solve(maze, "cpsat", "unique")
        assert (result.count, result.complete) == (1, True)


def test_typed_mazes_have_false_trails():
    maze = typed_maze(random.Random(0), 10, 10)
    search = solve(maze, "dfs", "count")
    assert search.stats["nodes"] > 2 * solve(maze, "dfs").cost
    assert solve(maze.replace(rules=[]), "pruned", "unique").count == 2
    assert maze.positions["12"] == (1, 1)


def test_a_large_typed_maze_has_one_solution():
    assert solve(typed_maze(random.Random(0), 25, 25), "cpsat", "unique").count == 1


def test_an_impossible_request_ends():
    with pytest.raises(Unfinished):
        typed_maze(random.Random(0), 4, 4, [{"max_length": 3}])
    with pytest.raises(InputError):
        typed_maze(random.Random(0), 1, 1)


def test_the_hard_family_has_each_type_with_probability_p():
    maze = hard_maze(random.Random(0), 30, 0.3)
    assert len(maze.edges) / (3 * 2 * 30 * 29) == pytest.approx(0.31, abs=0.02)
    assert {edge.type for edge in maze.edges if edge[:2] == ("1", "2")} == set("ABC")
    assert {edge.type for edge in maze.edges if edge[:2] == ("899", "900")} == set("ABC")


def test_open_grids():
    assert open_grid(random.Random(0), 2, 3).grid == "S..\n..G\n"
    assert open_grid(random.Random(0), 2, 3, walls=1).grid == "S##\n##G\n"
