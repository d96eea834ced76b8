"""What pictures show, read back from their SVG."""

import itertools
import random
from xml.etree import ElementTree

import pytest

from kenzan.models import InputError, Maze, Model, Sliding, Sudoku, load
from kenzan.models.schema import puzzle_from
from kenzan.models.sudoku.rules.clues import clues
from kenzan.models.verification import as_problem
from kenzan.view import svg
from kenzan.view.maze.picture import walls
from kenzan.view.maze.picture.layout import places
from kenzan.view.maze.picture.roads import Roads
from kenzan.view.maze.picture.routes import RADIUS
from kenzan.view.sudoku.picture import backdrop
from kenzan.view.sudoku.picture.geometry import CELL

from support import maze as mazes
from support import sudoku as sudokus

ABC_PATH = [0, 9, 19, 6, 13, 18, 1, 10, 20, 7]
NASTY = '<b>&"$x$\x00'


def elements(text, name):
    return list(ElementTree.fromstring(text).iter(f"{{http://www.w3.org/2000/svg}}{name}"))


def texts(text):
    return [each.text for each in elements(text, "text")]


def words(text):
    return " ".join(texts(text))


def test_a_maze_shows_each_node_and_type_and_its_path():
    maze = load("abc")
    drawn = svg(maze, maze.solution(ABC_PATH))
    assert set(maze.graph.names) <= set(texts(drawn))
    assert [texts(drawn).count(each) for each in "ABC"] == [9, 8, 6]
    assert "1 → 2 → 6 → 10 → 11 → 7 → 3 → 4 → 8 → 12 → 16" in words(drawn)
    assert "cycle: [A, B, C]" in words(drawn)
    assert "Not a solution" not in words(drawn)
    [trail] = next(g for g in elements(drawn, "g") if g.get("data-tag") == "path")
    assert trail.get("d").count("M") == len(ABC_PATH)


@pytest.mark.parametrize("seed", range(40))
def test_no_node_or_label_of_a_maze_hides_another(seed):
    maze = mazes.random_puzzle(random.Random(seed))
    roads = Roads(maze)
    assert all(abs(a - b) > 2 * RADIUS for a, b in itertools.combinations(roads.centres, 2))
    for edge, route in enumerate(roads.routes):
        ends = (maze.graph.tails[edge], maze.graph.heads[edge])
        assert [route[0], route[-1]] == pytest.approx([roads.centres[end] for end in ends])
        assert all(0 < p.real < roads.width and 0 < p.imag < roads.height for p in route)
        for other in range(edge):
            if {maze.graph.tails[other], maze.graph.heads[other]} == set(ends):
                beside = roads.routes[other]
                assert abs(route[len(route) // 2] - beside[len(beside) // 2]) > 17
    for solution, _ in mazes.all_solutions(maze)[:2]:
        assert "Not a solution" not in words(svg(maze, solution))


def test_an_edge_goes_round_a_node_in_its_way():
    edges, positions = [[1, 2], [2, 3], [1, 3]], {1: [0, 0], 2: [0, 1], 3: [0, 2]}
    roads = Roads(Maze(start=1, goal=3, edges=edges, positions=positions))
    assert min(abs(point - roads.centres[1]) for point in roads.routes[2]) > RADIUS + 8


@pytest.mark.parametrize(
    "positions", [{1: [0, 0]}, {1: [5, 5], 2: [5, 5], 3: [5, 5]}, {1: [1e308, 0], 2: [-1e308, 0]}]
)
def test_odd_positions_still_part_the_nodes(positions):
    points = places(Maze(start=1, goal=3, edges=[[1, 2], [2, 3]], positions=positions))
    assert all(0.4 < abs(a - b) < 10 for a, b in itertools.combinations(points, 2))


def test_a_large_maze_drops_its_labels_and_a_huge_one_is_refused(monkeypatch):
    maze = Maze(start=0, goal=6000, edges=[[n, n + 1, "A"] for n in range(6000)])
    assert "too large to label" in words(svg(maze))
    monkeypatch.setattr("kenzan.view.maze.picture.roads._MOST_EDGES", 5999)
    with pytest.raises(InputError, match="can hold 5,999 edges"):
        svg(maze)


@pytest.mark.parametrize("name", Sudoku.built_in_rules())
def test_no_sudoku_rule_is_invisible(name):
    """Different clues give different pictures, whether or not their cells suit the notation."""
    rng, seen = random.Random(name), {svg(Sudoku(size=9)): "no rule"}
    for _ in range(12):
        puzzle = Sudoku(size=9, rules=[sudokus.random_rule(rng, name, 9)])
        arguments = clues(puzzle)[0].arguments
        meaning = {k: sorted(v) if k == "cells" else v for k, v in arguments.items()}
        meaning = {k: v for k, v in meaning.items() if k in ("cells", "total", "clue", "line")}
        assert seen.setdefault(svg(puzzle), meaning) == meaning


@pytest.mark.parametrize(
    "rule",
    [
        {"white_dot": ["r1c1", "r3c3"]},
        {"thermo": ["r1c1", "r1c3"]},
        {"cage": {"cells": ["r1c1", "r2c2"], "sum": 5}},
        {"little_killer": {"cells": ["r2c2", "r3c3"], "sum": 5}},
        {"quadruple": {"cells": ["r1c4", "r2c1"], "digits": [1]}},
        {"clone": {"cells": ["r1c1", "r1c2"], "copy": ["r3c4", "r3c3"]}},
        {"require": "r1c1 < r4c4"},
        {"whisper": ["r1c1", "r1c2", "r2c2", "r1c1"]},
        "anti_king",
    ],
    ids=str,
)
def test_what_the_notation_cannot_say_is_put_in_words(rule):
    puzzle = Sudoku(size=4, rules=[rule])
    assert str(puzzle.rules[0]) in words(svg(puzzle))


def test_lines_that_look_like_one_are_told_apart():
    halves = [{"renban": ["r1c1", "r1c2"]}, {"renban": ["r1c2", "r1c3"]}]
    assert "renban: [r1c2, r1c3]" in words(svg(Sudoku(size=4, rules=halves)))


def test_a_dot_lies_between_its_cells():
    [group] = backdrop(Sudoku(size=4, rules=[{"black_dot": ["r2c3", "r3c3"]}])).picture.shapes
    assert group.shapes[-1].centre == complex(2.5, 2) * CELL


def test_a_scattered_region_is_lettered():
    assert texts(svg(Sudoku(size=4, regions=sudokus.JIGSAWS[0]))) == []
    assert sorted(texts(svg(Sudoku(size=4, regions="AAABBBBACCDDCCDD")))) == [*"AAAABBBB"]


def test_a_plan_is_drawn_step_by_step():
    drawn = texts(svg(Sliding(board="0 1/3 2"), {"moves": "RD"}))
    assert drawn[:12] == ["Start", *"132", "1: R", *"132", "2: D", *"123"]


def test_a_long_plan_shows_some_of_its_boards():
    drawn = svg(Sliding(board="0 1/3 2"), {"moves": "RL" * 5000 + "RD"})
    assert "One board in 17 is shown" in words(drawn)
    assert texts(drawn)[texts(drawn).index("10,002") :][1:4] == [*"123"]


def test_a_model_shows_its_values_and_no_code():
    variables = {"x": {"min": 1, "max": 3}}
    puzzle = puzzle_from({"kind": "model", "variables": variables, "rules": [{"require": "x > 2"}]})
    assert words(svg(puzzle)) == "x from 1 to 3 The file has 1 rule with no sentence to show."
    model = Model()
    model.int_var(1, 3, "y")
    assert texts(svg(as_problem(model), {"values": {"y": 2}})) == ["y = 2"]


@pytest.mark.parametrize("name", ["abc", "easy-8", None])
@pytest.mark.parametrize(
    "answer",
    [{}, [], 7, {"moves": "UUUU"}, {"moves": 3}, {"grid": [[1] * 4] * 4}, {"grid": [[]]},
     {"nodes": ["1", "9"], "edges": [0]}, {"nodes": ["1"], "edges": [99]}],
    ids=str,
)  # fmt: skip
def test_a_wrong_answer_is_called_wrong(name, answer):
    assert "Not a solution: " in words(svg(load(name) if name else Sudoku(size=4), answer))


def test_users_text_stays_text():
    drawn = svg(Maze(name=NASTY, start=NASTY, goal=2, edges=[[NASTY, 2, NASTY]]))
    assert texts(drawn).count(NASTY.replace("\x00", "\ufffd")) == 2


def test_thin_walls_stand_just_where_no_edge_goes():
    edges = [["r1c1", "r1c2"], ["r1c2", "r2c2"], ["r2c1", "r2c2"]]
    maze = Maze(edges=edges, start="r1c1", goal="r2c1")
    assert walls.suits(maze)
    strokes = walls.board(maze).shapes[2].parts
    middles = [(a + b) / 2 / walls.CELL for line in strokes for a, b in itertools.pairwise(line)]
    assert [at for at in middles if 0 < at.real < 2 and 0 < at.imag < 2] == [0.5 + 1j]
    for odd in (edges[0], ["r1c1", "r2c2"], ["r1c1", "r2c1", "A"], ["r1c1", "r2c1", None, 2]):
        assert not walls.suits(maze.replace(edges=[*edges, odd]))
