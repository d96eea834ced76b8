"""Explanations: conflicts are real and minimal, and differences are where they say."""

import random
from itertools import pairwise

from kenzan.compare import explain
from kenzan.models import Sudoku, load
from kenzan.models.schema import puzzle_from
from kenzan.view.terminal import narration

from support.sudoku import all_solutions, random_puzzle


def only(puzzle, labels):
    cells = [d * (f"r{i // 4 + 1}c{i % 4 + 1} = {d}" in labels) for i, d in enumerate(puzzle.cells)]
    return puzzle.replace(grid=cells, rules=[rule for rule in puzzle.rules if str(rule) in labels])


def test_sudoku_conflicts_are_minimal_by_brute_force():
    checked = 0
    for seed in range(70):
        puzzle = random_puzzle(random.Random(seed))
        if any(rule.name.startswith("all_") for rule in puzzle.rules) or all_solutions(puzzle):
            continue
        conflict = set(explain(puzzle).conflict)
        assert not all_solutions(only(puzzle, conflict))
        assert all(all_solutions(only(puzzle, conflict - {label})) for label in conflict)
        checked += 1
    assert checked > 10


def test_leaving_out_a_dot_does_not_tighten_the_negative_rule():
    rules = ["all_white_dots", {"white_dot": ["r1c1", "r1c2"]}, {"greater": ["r1c1", "r1c2"]}]
    told = explain(Sudoku(grid="12" + "." * 79, rules=rules))
    assert "greater: [r1c1, r1c2]" in told.conflict
    assert "all_white_dots" not in told.conflict


def test_two_solutions_and_where_they_differ():
    told = explain(Sudoku(grid=".....1..1.43.31."))
    first, second = (solution["grid"] for solution in told.result.solutions)
    cells = [(r, c) for r in range(4) for c in range(4) if first[r][c] != second[r][c]]
    assert told.differences == [f"r{r + 1}c{c + 1}" for r, c in cells]
    assert explain(load("diamond")).differences == ["1"]


def test_the_steps_of_a_sudoku_fill_in_its_solution():
    puzzle = load("sudoku-9")
    told = explain(puzzle)
    placed = {p["cell"]: p["digit"] for step in told.steps for p in step["placements"]}
    grid = told.result.solutions[0]["grid"]
    blanks = [(r, c) for r in range(9) for c in range(9) if not puzzle.grid[r][c]]
    assert placed == {f"r{r + 1}c{c + 1}": grid[r][c] for r, c in blanks}


def test_conflicts_of_the_other_kinds():
    maze = load("abc").with_rules({"max_length": 8}, {"min_length": 2})
    assert explain(maze).conflict == ["cycle: [A, B, C]", "max_length: 8"]
    assert explain(load("easy-8").with_rules({"max_moves": 5})).conflict == ["max_moves: 5"]
    model = load("queens").with_rules({"require": "q[0] == q[1]"})
    assert explain(model).conflict == ["require: distinct(q)", "require: q[0] == q[1]"]


def test_loyds_sign():
    sign = explain(load("loyd")).to_data()["sign"]
    assert sign["board"] == {"inversions": 1, "blank_row": 4, "blank_column": 4, "sign": -1}
    assert sign["goal"]["sign"] == 1


def test_a_model_with_an_objective_is_explained_by_its_best():
    variables = {name: {"min": 1, "max": 9} for name in "xy"}
    model = {"kind": "model", "variables": variables, "rules": [{"require": "x + y == 10"}]}
    assert explain(puzzle_from(model | {"maximize": "x * y"})).result.cost == 25
    several = explain(puzzle_from(model)).to_data()
    assert (several["steps"], several["differences"]) == ([], ["x", "y"])


def test_pencil_marks_come_first_and_before_each_direct_technique():
    puzzle = load("sudoku-9")
    lines = [each.plain for each in narration(puzzle, explain(puzzle).steps)]
    after_marks = [line.split(" (")[0] for grid, line in pairwise(lines) if "[7]" in grid]
    assert after_marks == ["1. hidden_single", *(f"{n}. hidden_pair" for n in (6, 7, 10))]
