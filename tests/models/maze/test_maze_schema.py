import json
import pickle
import random
from decimal import Decimal

import pytest

from kenzan.data import examples
from kenzan.models import InputError, Maze, load

from support import cases
from support.maze import all_solutions, random_puzzle

LINE = {"start": 1, "goal": 3, "edges": [[1, 2, "A"], [2, 3, "B"]]}


def test_data_and_pickles_round_trip():
    mazes = [random_puzzle(random.Random(seed)) for seed in range(40)]
    mazes += [
        Maze(grid="S.\n#G"),
        Maze(start=1, goal=2, edges=[[1, 2, None, "123456789012.000001"]]),
    ]
    for maze in mazes:
        assert Maze.from_data(json.loads(json.dumps(maze.to_data()))) == maze
        assert pickle.loads(pickle.dumps(maze)) == maze


def test_the_examples_are_the_worked_cases():
    for case in cases("maze")[:6]:
        assert load(examples()[case["puzzle"]["name"]]) == Maze.from_data(case["puzzle"])


def test_a_grid_numbers_its_edges_row_by_row_and_right_before_down():
    graph = Maze(grid="S..\n.#G").graph
    ends = [
        f"{graph.names[a]}-{graph.names[b]}" for a, b in zip(graph.tails, graph.heads, strict=True)
    ]
    assert ends == ["r1c1-r1c2", "r1c1-r2c1", "r1c2-r1c3", "r1c3-r2c3"]


def test_names_are_text_and_costs_are_exact():
    maze = Maze(start="1", goal="03", edges=[[1, 3, None, 0.1], ["3", "03", None, "0.20"]])
    path = {"nodes": ["1", "3", "03"], "edges": [0, 1]}
    assert maze.violation(path) is None
    assert maze.cost(path) == Decimal("0.3")


@pytest.mark.parametrize(
    ("change", "path", "words"),
    [
        ({"edges": [[1, 2], [3]]}, ("edges", 1), "[from, to]"),
        ({"edges": [[1, None]]}, ("edges", 0, 1), "a name"),
        ({"edges": [[1, 2, "A", -1]]}, ("edges", 0, 3), "from 0"),
        ({"edges": [[1, 2, "A", "nan"]]}, ("edges", 0, 3), "from 0"),
        ({"edges": [[1, 2, "A", True]]}, ("edges", 0, 3), "a number"),
        ({"edges": [[1, 2, "A", 0.1234567]]}, ("edges", 0, 3), "six decimal"),
        ({"edges": None}, ("edges",), "missing"),
        ({"goal": []}, ("goal",), "missing"),
        ({"grid": "SG"}, ("grid",), "not both"),
        ({"grid": "SG", "edges": None}, ("start",), "already marks"),
        ({"grid": "S.\nG", "edges": None}, ("grid",), "row 2"),
        ({"grid": "SxG", "edges": None}, ("grid",), "'x'"),
        ({"rules": [{"visit": [9]}]}, ("rules", 0, "visit", 0), "unknown node"),
        ({"rules": [{"before": [2, 2]}]}, ("rules", 0, "before"), "two different"),
        ({"rules": [{"longest": False}]}, ("rules", 0, "longest"), "no value"),
        ({"rules": ["avoid"]}, ("rules", 0, "avoid"), "needs a value"),
        ({"rules": [{"cycle": []}]}, ("rules", 0, "cycle"), "at least one"),
        (
            {"rules": [{"cycle": {"types": ["A"], "frist": "any"}}]},
            ("rules", 0, "cycle", "frist"),
            "'first'",
        ),
        ({"rules": [{"path": "walk"}, {"path": "trail"}]}, ("rules", 1, "path"), "earlier"),
        ({"rules": [{"max_length": 2}, {"max_length": 3}]}, ("rules", 1, "max_length"), "earlier"),
        ({"rules": [{"order": "(A"}]}, ("rules", 0, "order"), "never closed"),
        ({"rules": [{"order": "A{3,2}"}]}, ("rules", 0, "order"), "wrong way"),
        ({"rules": [{"order": "[AB]*"}]}, ("rules", 0, "order"), "not a type"),
        ({"rules": [{"order": "(" * 999}]}, ("rules", 0, "order"), "nest"),
        ({"rules": [{"order": "(A{999}){999}"}]}, ("rules", 0, "order"), "too large"),
        ({"rules": [{"order": ".* A .{30}"}]}, ("rules", 0, "order"), "too intricate"),
        ({"rules": [{"require": "visits(9)"}]}, ("rules", 0, "require"), "unknown node"),
        ({"rules": [{"require": "uses('Z') > 0"}]}, ("rules", 0, "require"), "unknown edge type"),
    ],
)
def test_bad_input_names_its_place(change, path, words):
    with pytest.raises(InputError) as caught:
        Maze(**LINE | change)
    assert caught.value.path == path
    assert words in caught.value.cause


@pytest.mark.parametrize(
    "junk",
    [
        None,
        {"nodes": ["1", "2", "3"]},
        {"nodes": 3, "edges": []},
        {"nodes": [], "edges": []},
        {"nodes": [["1"]], "edges": []},
        {"nodes": ["1", "2", "3"], "edges": [0, -1]},
        {"nodes": ["1", "2", "3"], "edges": [False, True]},
        {"nodes": ["1", "2", "3"], "edges": [1, 0]},
    ],
)
def test_junk_is_no_solution(junk):
    assert Maze(**LINE).violation(junk)


def test_the_judge_accepts_just_the_walks_that_brute_force_does():
    for seed in range(250):
        maze = random_puzzle(random.Random(seed))
        right = [solution for solution, _ in all_solutions(maze)]
        loose = maze.replace(
            rules=[{"path": "walk"}, {"max_length": 3}], blocked=[], directed=False
        )
        for path in [solution for solution, _ in all_solutions(loose)] + right:
            assert (maze.violation(path) is None) == (path in right), (seed, path)


def test_a_blocked_node_on_no_edge_is_probably_a_slip():
    with pytest.warns(UserWarning, match="'9' is on no edge"):
        Maze(start=1, goal=2, edges=[[1, 2]], blocked=[9])
