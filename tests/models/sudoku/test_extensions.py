"""A sudoku's own digits and variables, and built-in rules that are called in expressions."""

import itertools
import json
import math
import random
import re

import pytest

from kenzan.compare import compare
from kenzan.compare.explain import explain
from kenzan.generate.sudoku import SudokuOrder
from kenzan.models import InputError, Sudoku, load, verify
from kenzan.models.errors import InputWarning
from kenzan.models.files.converting import converted
from kenzan.models.sudoku.rules.library import callable_rules
from kenzan.solvers import Solver, solve
from kenzan.solvers.sudoku import rate
from kenzan.view import terminal
from kenzan.view.pictures import picture
from kenzan.view.rendering.svg import to_svg

from support import ROOT, variant_sudoku
from support.sudoku import all_solutions, random_rule, rules_for

FULL = "1234/3412/2143/4321"
FROM_ZERO = {"min": 0, "max": 3}
BIT = {"min": 0, "max": 1}
CALLS = variant_sudoku.MEANINGS | variant_sudoku.NEEDS_THIRDS
ABOUT_PLACES = [name for name in rules_for(4) if name != "distinct"]
ABOUT_PLACES = [name for name in ABOUT_PLACES if callable_rules()[name].reads_places]


def keys_of(solutions):
    return sorted(json.dumps(each, sort_keys=True) for each in solutions)


def listed_by(solver, puzzle):
    result = solve(puzzle, solver, "all")
    assert result.complete, result.reason
    return keys_of(result.solutions)


def requiring(text, **keys):
    return Sudoku(**{"size": 4} | keys, rules=[{"require": text}])


def test_every_built_in_rule_has_its_call_tested():
    tested = {call.partition("(")[0] for call in CALLS} | {*ABOUT_PLACES, "windoku"}
    assert tested == set(callable_rules())


@pytest.mark.parametrize("call", CALLS)
def test_a_call_has_its_plain_meaning_on_any_numbers_on_both_sides(call):
    rng, outcomes = random.Random(call), set()
    for length in (2, 3, 4):
        variables = {"d": {"min": -4, "max": 8, "shape": [length]}, "k": {"min": -20, "max": 40}}
        keys = {"grid": FULL, "digits": {"min": 0, "max": 5}, "variables": variables}
        puzzle = requiring(call.format(d="d", k="k"), **keys)
        model, grid = next(puzzle.stages("one", "declarative")).model, list(map(list, puzzle.grid))
        cases = [(rng.choices(range(-2, 8), k=length), rng.randint(0, 5)) for _ in range(400)]
        cases.sort(key=lambda case: CALLS[call](*case, range(6)))
        for d, k in cases[:10] + cases[-10:]:
            outcomes.add(truth := CALLS[call](d, k, range(6)))
            assert bool(verify(puzzle, {"grid": grid, "values": {"d": d, "k": k}})) == truth, (d, k)
            assert model.holds([*itertools.chain(*grid), *d, k]) == truth, (d, k)
    assert outcomes == {True, False}


@pytest.mark.parametrize("name", ABOUT_PLACES)
def test_a_negated_call_on_cells_leaves_the_grids_that_the_listed_rule_does_not(name):
    rule, plain = random_rule(random.Random(name), name, 4), Sudoku(grid="12.." + "." * 12)
    every, kept = (
        keys_of(solution for solution, _ in all_solutions(each))
        for each in (plain, plain.with_rules(rule))
    )
    cells = "" if rule == name else f"[{', '.join(rule[name])}]"
    puzzle = plain.with_rules({"require": f"not {name}({cells})"})
    rest = [each for each in every if each not in kept]
    assert listed_by("search", puzzle) == listed_by("exhaustive", puzzle) == rest


@pytest.mark.parametrize("seed", range(8))
def test_solvers_list_what_brute_force_lists(seed):
    puzzle = variant_sudoku.random_puzzle(random.Random(seed))
    truth = keys_of(solution for solution, _ in variant_sudoku.all_solutions(puzzle))
    for solver in ("search", "search,encoding=declarative", "cpsat", "exhaustive"):
        assert listed_by(solver, puzzle) == truth


@pytest.mark.parametrize("name", [name for name in rules_for(4) if "indexer" not in name])
@pytest.mark.parametrize(("low", "high"), [(0, 3), (1, 5)])
def test_a_listed_rule_means_the_same_to_both_sides_under_other_digits(name, low, high):
    rule = random_rule(random.Random(name), name, 4)
    rule = {name: rule[name] | {"digits": [2]}} if name == "quadruple" else rule
    grid = "12../..../..../...." if high == 3 else "123./3.1./21../...."
    puzzle = Sudoku(grid=grid, digits={"min": low, "max": high}, rules=[rule])
    assert listed_by("search", puzzle) == listed_by("exhaustive", puzzle)


@pytest.mark.parametrize("solver", ["search", "exhaustive"])
def test_an_indexer_cannot_point_off_the_grid(solver):
    keys = {"grid": "..../3412/2143/4321", "rules": [{"column_indexer": "r1c1"}]}
    for digits in ({"min": 0, "max": 4}, {"min": 1, "max": 5}):
        found = solve(Sudoku(digits=digits, **keys), solver, "all").solutions
        assert {each["grid"][0][0] for each in found} == {1}


@pytest.mark.parametrize(("high", "total"), [(3, 1), (4, 7)])
def test_implied_sums_hold_for_other_digits(high, total):
    cage = {"cage": {"cells": "r1c1 r1c2", "sum": total}}
    puzzle = Sudoku(grid="..../..../10.2/2.0.", digits={"min": 0, "max": high}, rules=[cage])
    _, grids = variant_sudoku.all_grids(puzzle)
    assert solve(puzzle, "search", "count").count == sum(g[0] + g[1] == total for g in grids) > 0


def test_no_boxes_leaves_the_latin_squares():
    for solver in ("search", "backtrack", "dlx"):
        assert solve(Sudoku(size=4, box="none"), solver, "count").count == 576
    with pytest.warns(InputWarning, match="there are no boxes"):
        Sudoku(size=4, box="none", rules=[{"region_sum": "r1c1 r2c1"}])


def test_a_zero_is_a_given_only_where_it_is_a_digit():
    as_text = Sudoku(grid="0.../..../..../...3", digits=FROM_ZERO)
    as_rows = Sudoku(grid=[[0, *[None] * 3], *[["."] * 4] * 2, "...3"], digits=FROM_ZERO)
    assert as_text == as_rows == Sudoku.from_data(as_text.to_data())
    assert as_text.givens == {(0, 0): 0, (3, 3): 3}
    assert "but 0 is given" in verify(as_text, {"grid": [[1, 0, 2, 3]] * 4}).reason
    assert Sudoku(grid="0000/0000/0000/0003").replace(digits=FROM_ZERO).givens == {(3, 3): 3}
    assert Sudoku(size=4, digits={"min": 1, "max": 4}).to_data() == Sudoku(size=4).to_data()


def test_a_hidden_variable_is_found_by_verify_and_counts_once():
    hidden = {"min": 0, "max": 9, "answer": False}
    puzzle = requiring("r1c1 + x == 2 * y and x < 1", variables={"x": hidden, "y": hidden})
    solutions = json.loads(json.dumps(solve(puzzle, "search", "all").solutions))
    assert len(solutions) == 144 and solutions[0]["values"] == {} and verify(puzzle, solutions[0])
    odd = list(map(list, Sudoku(grid=FULL).grid))
    assert "breaks" in verify(puzzle, {"grid": odd, "values": {}}).reason


@pytest.mark.parametrize(
    "keys",
    [
        {"define": {"grid": "r1c1"}, "rules": [{"require": "grid == 1"}]},
        {"data": {"grid": 1, "arrow": 0}, "rules": [{"require": "r1c1 == grid + arrow"}]},
        {"variables": {"grid": BIT}, "rules": [{"require": "r1c1 == grid"}]},
        {"variables": {"box": BIT, "even": BIT}, "rules": [{"require": "r1c1 == box == even"}]},
        {"rules": [{"require": "all(cage == 1 for cage in [r1c1])"}]},
        {"rules": [lambda s: s.thermo([s.grid[0][0], 2]) & s.minimum([s.r1c1])]},
    ],
)
def test_the_users_own_names_win(keys):
    puzzle = Sudoku(grid="..../..../..../4321", **keys)
    for solver in ("search", "search,encoding=declarative", "exhaustive"):
        assert solve(puzzle, solver, "count").count == 3


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"digits": {"min": 1, "max": 3}}, "digits: a row of 4 needs at least 4 digits, not 3"),
        ({"digits": {"min": 3, "max": 0}}, "digits: min is above max"),
        ({"digits": "0-3"}, "digits: should be like {min: 0, max: 8}"),
        ({"digits": {"min": -1, "max": 2}}, "digits.min"),
        ({"digits": {"min": 2, "max": 5}, "grid": FULL}, "r1c1 is 1, but digits run from 2 to 5"),
        ({"box": "no"}, "box: should be [rows, columns] or none"),
        ({"variables": {"r1c1": BIT}}, "the name 'r1c1' is taken"),
        ({"rules": [{"require": "cage()"}]}, "expected cage(cells, sum)"),
        ({"rules": [{"require": "anti_king(r1c1)"}]}, "expected anti_king()"),
        ({"rules": [{"require": "renban([])"}]}, "renban(): the list is empty"),
        ({"rules": [{"require": "greater(row(1))"}]}, "takes two digits, not 4"),
        ({"rules": [{"require": "maximum([r1c1 + 1])"}]}, "only cells of the grid"),
        ({"rules": [{"require": "renban([r1c1] * 5000)"}]}, "renban(): this expands to more than"),
        ({"rules": [{"require": "entropic(row(1))"}]}, "divides by 3"),
    ],
)
def test_bad_input_is_named(keys, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        Sudoku(**{"size": 4} | keys)


class Classic(Solver):
    """Was written before a sudoku had these keys."""

    kind = "sudoku"

    def solve(self, puzzle, run):
        raise AssertionError("it should not have been asked")


@pytest.mark.parametrize(
    "keys",
    [
        {"digits": {"min": 0, "max": 8}},
        {"digits": {"min": 1, "max": 12}},
        {"variables": {"x": BIT}},
    ],
)
def test_nothing_takes_it_for_a_classic_sudoku(keys):
    puzzle, [key] = Sudoku(size=9, **keys), keys
    for solver in ("backtrack", "dlx", "bitboard", "logic", Classic()):
        assert key in solve(puzzle, solver).reason
    assert key in rate(puzzle).reason
    for to in ("lines", "grid", "opensudoku", "csv", "ss"):
        with pytest.raises(InputError, match=f"cannot write {to}"):
            converted([puzzle], to)
    assert f"{key}:" in converted([puzzle], "yaml")


def test_pictures_show_zeros_and_values():
    puzzle = requiring(
        "x == r1c1", grid="0123/2301/1032/321.", digits=FROM_ZERO, variables={"x": BIT}
    )
    [solution] = solve(puzzle, "search").solutions
    lines = terminal.picture(puzzle).plain.splitlines()
    assert (lines[0], lines[-1]) == ("0 1 | 2 3", "3 2 | 1 .")
    assert terminal.picture(puzzle, solution).plain.endswith("3 2 | 1 0\nx = 0")
    assert [to_svg(picture(puzzle, each)).count(">0<") for each in (None, solution)] == [3, 4]


def test_explain_names_a_given_zero_and_a_variable_that_is_free():
    clash = Sudoku(grid="0..0/..../..../....", digits=FROM_ZERO)
    assert explain(clash).conflict == ["r1c1 = 0", "r1c4 = 0"]
    assert explain(Sudoku(grid=FULL, variables={"x": BIT})).differences == ["x"]


def test_a_generated_puzzle_has_one_solution_with_its_variables():
    template = requiring("x <= r1c1", digits=FROM_ZERO, variables={"x": BIT})
    puzzle = SudokuOrder(template).attempt(random.Random(0), math.inf)
    [solution] = solve(puzzle, "exhaustive", "all").solutions
    assert solution["grid"][0][0] == 0 and len(puzzle.givens) < 8


@pytest.mark.parametrize("name", ["chaos", "yin-yang-sudoku", "zero-to-eight"])
def test_an_example_is_short_and_unique_to_independent_solvers(name):
    path = ROOT / "data" / "examples" / f"{name}.yaml"
    comparison = compare(load(path), ["search", "exhaustive"])
    assert comparison.verdict == "agree" and comparison.independent
    assert comparison.results[0].count == 1 and len(path.read_text().splitlines()) <= 25


def test_a_rules_name_is_free_for_data_and_variables_but_not_for_a_definition():
    rules = [{"require": "r1c1 == renban + cage"}, {"renban": ["r1c1", "r1c2"]}]
    keys = {"data": {"renban": 3}, "variables": {"cage": {"min": 1, "max": 1}}, "rules": rules}
    assert solve(Sudoku(size=4, **keys), "search", "count").count == 288 // 12  # a 4, then a 3
    with pytest.raises(InputError, match="the name 'renban' is taken"):
        Sudoku(size=4, define={"renban(cells)": "sum(cells) == 3"})
