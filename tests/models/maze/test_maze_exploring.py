import random
from itertools import groupby

from kenzan.data import examples
from kenzan.models import Maze, load
from kenzan.solvers.maze.exploring import explore

from support.maze import all_solutions, random_puzzle


def told(maze):
    runs = groupby(explore(maze), key=lambda step: step["move"])
    return ", ".join(" ".join([move, *(step["node"] for step in steps)]) for move, steps in runs)


def test_the_walk_among_the_wolves():
    assert told(load(examples()["wolves"])) == (
        "forward 2 3, blocked 4, forward 7 11 12 13, blocked 16, forward 8 5, blocked 4, "
        "back 8 13 12 11, blocked 15 10, back 7 3 2 1, forward 6 9, blocked 10, "
        "forward 14 17 18 19 20 21"
    )


def test_without_positions_it_follows_the_edges():
    assert told(Maze(start=1, goal=2, edges=[[3, 1], [1, 2]])) == "forward 3, back 1, forward 2"


def test_it_enters_each_cell_of_a_plain_maze_once():
    steps = list(explore(Maze(grid=["S....#G"] + [".....#."] * 4)))
    assert sum(step["move"] == "forward" for step in steps) == 24


def test_it_ends_on_a_solution_if_there_is_one():
    for seed in range(250):
        maze = random_puzzle(random.Random(seed))
        route = [maze.start]
        for step in explore(maze):
            if step["move"] != "blocked":
                route = [*route, step["node"]] if step["move"] == "forward" else route[:-1]
        assert route in ([path["nodes"] for path, _ in all_solutions(maze)] or [[maze.start]]), seed
