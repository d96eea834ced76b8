"""The sudoku schema, and each built-in rule against a predicate written apart from it."""

import pickle
import random

import pytest

from kenzan.models import InputError, Sudoku, read, verify
from kenzan.solvers import solve

from support import public_data
from support.classic import shuffled_grid
from support.sudoku import PREDICATES, all_solutions, keeps_rules, random_rule, rules_for

RULES = list(Sudoku.built_in_rules())


def test_every_rule_has_a_predicate():
    assert set(RULES) == set(PREDICATES)


@pytest.mark.parametrize("name", rules_for(4))
def test_solution_sets_on_4x4(name):
    rng = random.Random(name)
    for _ in range(3):
        marks = [random_rule(rng, mark, 4) for mark in ("white_dot", "v_pair") if "all_" in name]
        puzzle = Sudoku(size=4, rules=[random_rule(rng, name, 4), *marks])
        truth = sorted(solution["grid"] for solution, _ in all_solutions(puzzle))
        assert sorted(s["grid"] for s in solve(puzzle, "search", "all").solutions) == truth


@pytest.mark.parametrize("name", RULES)
def test_verify_and_the_model_on_larger_grids(name):
    """Random grids mostly break a rule, so solved ones are tried as well."""
    rng, outcomes = random.Random(name), set()
    for size in (size for size in (6, 9, 6, 9) if name in rules_for(size)):
        puzzle = Sudoku(size=size, rules=[random_rule(rng, name, size)])
        found = solve(puzzle, "search", "one", timeout=60)
        assert found.complete, found.reason
        for grid in [
            *(s["grid"] for s in found.solutions),
            *(shuffled_grid(rng, size) for _ in range(12)),
        ]:
            outcomes.add(expected := keeps_rules(puzzle, grid))
            assert bool(verify(puzzle, {"grid": grid})) == expected
            assert solve(puzzle.replace(grid=grid), "search", "count").count == expected
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    "grid",
    [
        "1..4 .... .... 4..1",
        "1004000000004001",
        "1 0 0 4\n0 0 0 0\n0 0 0 0\n4 0 0 1\n",
        "1.|.4\n..|..\n--+--\n..|..\n4.|.1",
        ["1..4", "....", "0000", 4001],
        [[1, 0, 0, 4], [0] * 4, [None] * 4, [4, ".", 0, 1]],
        [1, 0, 0, 4, *[0] * 8, 4, 0, 0, 1],
    ],
)
def test_ways_to_write_a_grid(grid):
    assert Sudoku(grid=grid).grid == ((1, 0, 0, 4), (0,) * 4, (0,) * 4, (4, 0, 0, 1))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"grid": "123"}, "grid: 3 cells"),
        ({"grid": "5" + "." * 15}, "r1c1 is 5"),
        ({"grid": "1?" + "." * 14}, "character 2: '\\?' is not a digit"),
        ({"grid": ["1234", "12", "1234", "1234"]}, r"grid\[1\]: this row has 2"),
        ({"grid": "." * 16, "size": 9}, "size: the grid is 4x4"),
        ({"size": 26}, "size: should be less"),
        ({"size": 6, "box": [2, 2]}, "box: a box must have 6"),
        ({"size": 4, "regions": "A" * 16}, "region 'A' has 16 cells"),
        ({"gird": "." * 16}, "did you mean 'grid'"),
        ({"size": 4, "version": 2}, "reads version 1"),
        ({"size": 4, "rules": ["anti_night"]}, "did you mean 'anti_knight'"),
        ({"size": 4, "rules": [{"thermo": ["r1c1", "r5c1"]}]}, r"thermo\[1\]: r5c1 is outside"),
        ({"size": 4, "rules": [{"cage": {"cells": ["r1c1"], "summ": 3}}]}, "did you mean 'sum'"),
        ({"size": 4, "rules": [{"anti_king": False}]}, "takes no value"),
        ({"size": 4, "rules": ["thermo"]}, "expected cells"),
        ({"size": 4, "rules": [{"entropic": ["r1c1"]}]}, "divides by 3"),
    ],
)
def test_bad_sudokus(keys, message):
    with pytest.raises(InputError, match=message):
        Sudoku(**keys)


@pytest.mark.parametrize("size", [4, 6, 7, 12, 16, 25])
def test_every_size_round_trips_and_solves(size):
    rng = random.Random(size)
    cells = [digit * (rng.random() < 0.7) for row in shuffled_grid(rng, size) for digit in row]
    puzzle = Sudoku.from_cells(cells)
    assert Sudoku.from_data(puzzle.to_data()) == puzzle == pickle.loads(pickle.dumps(puzzle))
    assert solve(puzzle, "cpsat", "one").status == "solved"


@pytest.mark.parametrize(
    "answer", [{}, {"grid": None}, {"grid": [[True] * 4] * 4}, {"grid": "abcd"}, []]
)
def test_verify_copes_with_anything(answer):
    assert not verify(Sudoku(size=4), answer)


def test_hard_variants_accept_their_published_solutions():
    for puzzle in read(public_data("sudoku/hard_variants.jsonl")):
        assert verify(puzzle, {"grid": Sudoku(grid=puzzle.meta["solution"]).grid})
