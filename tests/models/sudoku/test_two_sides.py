"""The model and `verify` state each rule apart, and must still mean the same by it."""

import itertools
import random
import warnings
from dataclasses import replace

import pytest

from kenzan.compare import compare
from kenzan.models import Sudoku, verify
from kenzan.models.errors import InputWarning
from kenzan.models.sudoku import grids
from kenzan.models.sudoku.rules import arguments
from kenzan.models.sudoku.rules.library import BuiltInRule, library
from kenzan.models.sudoku.tuned import automata, encoding
from kenzan.solvers import solve
from kenzan.solvers.sudoku import rate
from kenzan.solvers.sudoku.exhaustive import impractical

from support.classic import shuffled_grid
from support.sudoku import all_solutions, keeps_rules, random_puzzle, random_rule, rules_for

SPECIALISTS = ["backtrack", "dlx", "bitboard", "logic"]


def grids_of(solutions):
    return sorted(solution["grid"] for solution in solutions)


def listed_by(solver, puzzle):
    result = solve(puzzle, solver, "all")
    assert result.complete, result.reason
    return grids_of(result.solutions)


def model_accepts(puzzle, grid, name):
    model = next(puzzle.stages("one", name)).model
    return model.holds([*itertools.chain(*grid)])


@pytest.mark.parametrize("name", rules_for(4))
def test_exhaustive_and_the_declarative_model_list_what_brute_force_lists(name):
    rng = random.Random(name)
    marks = [random_rule(rng, mark, 4) for mark in ("black_dot", "v_pair") if "all_" in name]
    puzzle = Sudoku(grid="2" + "." * 15, rules=[random_rule(rng, name, 4), *marks])
    truth = grids_of(solution for solution, _ in all_solutions(puzzle))
    for solver in ("exhaustive", "search,encoding=declarative"):
        assert listed_by(solver, puzzle) == truth


def test_both_encodings_have_the_same_solutions():
    rng = random.Random(3)
    for _ in range(15):
        puzzle = random_puzzle(rng).with_rules({"require": "r2c2 + box(4)[1] != 5"})
        solvers = ("search", "search,encoding=declarative", "exhaustive")
        first, *others = (listed_by(each, puzzle) for each in solvers)
        assert others == [first, first]


@pytest.mark.parametrize("size", [9, 12])
@pytest.mark.parametrize("name", [name for name in rules_for(12) if name in rules_for(9)])
def test_a_large_grid_gets_one_verdict_from_verify_and_from_each_model(name, size):
    """No solver picks these grids, so a model that forbids too much cannot hide."""
    rng = random.Random(name)
    for _ in range(3):
        grid = shuffled_grid(rng, size)
        drawn = (Sudoku(size=size, rules=[random_rule(rng, name, size)]) for _ in range(4))
        for puzzle in drawn:
            if is_kept := bool(verify(puzzle, {"grid": grid})):
                break
        assert [model_accepts(puzzle, grid, each) for each in puzzle.encodings] == [is_kept] * 2


@pytest.mark.parametrize("name", ["anti_knight", "anti_king", "disjoint_groups"])
def test_a_rule_about_the_whole_board_takes_a_grid_that_keeps_it(name):
    grid = [[(3 * r + r // 3 + c) % 9 + 1 for c in range(9)] for r in range(9)]
    puzzle = Sudoku(size=9, rules=[name])
    assert keeps_rules(puzzle, grid) and verify(puzzle, {"grid": grid})
    assert all(model_accepts(puzzle, grid, each) for each in puzzle.encodings)


@pytest.mark.parametrize(
    "text",
    [
        "cell(r1c1, r2c2) > cell(2, 3)",
        "row(r1c1 + 1)[0] == 2 or col(r1c2 - 1)[3] == 1",
        "box(r4c4 - 1)[2] > box(2)[1]",
        "sum(a * b for a, b in pairs(-2, 1)) > 36 and pairs(4, 0) == []",
        "pairs(1, -1)[2][0] < pairs(0, 3)[1][1]",
    ],
)
@pytest.mark.parametrize("regions", [None, "DDDDBBCCBBCCAAAA"])
def test_the_names_mean_the_same_on_both_sides(text, regions):
    puzzle = Sudoku(size=4, regions=regions, rules=[{"require": text}])
    assert listed_by("exhaustive", puzzle) == listed_by("search", puzzle) != []


def plant_in_the_houses(patch):
    boxes = grids.boxes
    patch.setattr(grids, "boxes", lambda h, w: (*boxes(h, w)[:-1], (0, 7, 9, 14)))


def plant_in_the_pairs(patch):
    pairs = grids.offset_pairs
    patch.setattr(
        grids, "offset_pairs", lambda size, down, right: pairs(size, down, abs(right) - 1)
    )


def plant_in_the_arguments(patch):
    read = arguments._cell_list
    patch.setattr(arguments, "_cell_list", lambda *args: read(*args)[::-1])


def plant_in_an_automaton(patch):
    patch.setitem(automata._OUTSIDE_CLUES, "x_sum", lambda size, clue: automata._x_sum(size, 2))


def plant_in_a_declaration(patch):
    patch.setitem(library(), "v_pair", replace(library()["v_pair"], rule="a + b == 10"))


@pytest.mark.parametrize(
    ("plant", "rules"),
    [
        (plant_in_the_houses, []),
        (plant_in_the_pairs, ["anti_knight"]),
        (plant_in_the_arguments, [{"thermo": "r1c1 r1c2 r1c3"}, {"require": "r1c1 == 1"}]),
        (plant_in_an_automaton, [{"x_sum": {"line": "r1", "clue": 5}}]),
        (plant_in_a_declaration, [{"v_pair": "r1c1 r1c2"}]),
    ],
)
def test_a_model_that_loses_solutions_is_contradicted(plant, rules, monkeypatch):
    truth = solve(Sudoku(size=4, rules=rules), "search", "count").count
    monkeypatch.setattr(encoding, "_boards", {})
    plant(monkeypatch)
    puzzle = Sudoku(size=4, rules=rules)
    assert solve(puzzle, "exhaustive", "count").count == truth
    assert compare(puzzle, ["search", "exhaustive"], task="count").verdict == "disagree"


def test_a_new_rule_is_obeyed_or_refused(monkeypatch):
    entry = {"takes": "cells", "means": "Low", "rule": "max(cells) < 3", "check": "max(held) <= 2"}
    monkeypatch.setitem(library(), "low", BuiltInRule(name="low", **entry))
    small, classic = (Sudoku(size=size, rules=[{"low": "r1c1"}]) for size in (4, 9))
    assert {solve(small, each, "count").count for each in ("search", "exhaustive")} == {144}
    refusing = set(SPECIALISTS) - {"logic"}
    assert {solve(classic, each).status for each in refusing} == {"unsupported"}
    assert rate(small).steps[0].eliminations == ((0, 3), (0, 4))


def test_a_rule_cannot_be_added_without_its_check():
    with pytest.raises(TypeError, match="verify would ignore"):
        BuiltInRule(name="low", takes="cells", means="Low", rule="max(cells) < 3")


@pytest.mark.parametrize(
    "rule",
    [
        {"cage": {"cells": ["r1c1", "r1c2", "r1c2"], "sum": 7}},
        {"little_killer": {"cells": "r1c2 r2c3 R1C2", "sum": 7}},
        {"quadruple": {"cells": "r1c2 r2c2 r1c2", "digits": [1]}},
        {"clone": {"cells": "r3c1 r4c4", "copy": "r1c2 r1c2"}},
        {"thermo": "r1c2 r2c2 r1c2"},
        {"even": "r1c2 r2c2 r1c2"},
        {"whisper": "r1c1 r1c2 r1c2"},
    ],
)
def test_a_cell_that_is_listed_twice_gets_a_warning(rule):
    with pytest.warns(InputWarning, match="r1c2 is listed twice"):
        puzzle = Sudoku(size=4, rules=[rule])
    assert len({solve(puzzle, each, "count").count for each in ("search", "exhaustive")}) == 1


def test_a_line_may_close():
    with warnings.catch_warnings(action="error"):
        Sudoku(size=9, rules=[{"whisper": "r1c1 r1c2 r2c2 r2c1 r1c1"}])


def test_exhaustive_joins_a_comparison_where_rules_leave_few_grids():
    grid = shuffled_grid(random.Random(1), 6)
    dominoes = [(r, c) for r in range(6) for c in range(0, 6, 2)]
    cages = [
        {"cage": {"cells": f"r{r + 1}c{c + 1} r{r + 1}c{c + 2}", "sum": sum(grid[r][c : c + 2])}}
        for r, c in dominoes
    ]
    killer = Sudoku(grid=[grid[0], *[[0] * 6] * 5], rules=cages)
    assert impractical(killer, "count") is None
    assert grid in listed_by("exhaustive", killer) == listed_by("search", killer)
    assert impractical(Sudoku(size=6), "count") and impractical(Sudoku(size=9), "one")
