"""The rule language: what it accepts, what it refuses, and where it says the fault is."""

import itertools
import random

import pytest

from kenzan.models import InputError, Sudoku, all_different, load, verify
from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve

import support.models
import support.sudoku

GRIDS = [solution["grid"] for solution, _ in support.sudoku.all_solutions(Sudoku(size=4))]


def count(*rules, **keys):
    return solve(Sudoku(size=4, rules=rules, **keys), "cpsat", "count").count


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("__import__('os')", "unknown function '__import__'"),
        ("__import__('os').system('true')", "attribute access"),
        ("r1c1.real == 1", "attribute access"),
        ("9**9**9 > r1c1", "too large"),
        ("r1c1 in range(10**9)", "expands to more than"),
        ("all(a != b for a in range(9999) for b in range(9999))", "expands to more than"),
        ("len([0] * 10**9) > 1", "expands to more than"),
        ("-" * 5000 + "1", "nests"),
        ("(" * 5000 + "1" + ")" * 5000, "brackets|nest"),
        ("r1c1 / 2 == 1", "use '//'"),
        ("r1c1 == 1.5", "whole numbers"),
        ("row(1)[4] == 1", "index 4 is outside"),
        ("cell(0, 1) == 1", "no row 0"),
        ("r1c5 == 1", "unknown name 'r1c5'"),
        ("distnct(row(1))", "did you mean 'distinct'"),
        ("(lambda: 1)()", "only a function's name"),
        ("r1c1 = 1", "cannot read"),
        ("r1c1 == 1, r1c2 == 2", "one expression"),
        ("[a > 1 for a in row(1)]", r"all\(\.\.\.\)"),
        ("r1c1 != 'r1c2'", "not the text"),
        ("cell(1) == 1", r"expected cell\(r, c\)"),
        ("", "one expression"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_rules_are_refused_on_loading(text, cause):
    with pytest.raises(InputError, match=cause):
        Sudoku(size=4, rules=[{"require": text}])


def test_recursion_and_blow_up_in_definitions_are_refused():
    with pytest.raises(InputError, match=r"recursive: \w uses \w uses \w"):
        Sudoku(size=4, define={"f(x)": "g(x)", "g(x)": "f(x)"})
    doubling = {f"f{i}(x)": f"f{i + 1}(max(x, x))" for i in range(40)} | {"f40(x)": "x > 0"}
    with pytest.raises(InputError, match="expands to more than"):
        Sudoku(size=4, define=doubling, rules=[{"f0": "r1c1"}])


def test_an_error_points_at_its_line_and_column(tmp_path):
    file = tmp_path / "p.yaml"
    file.write_text(
        "kind: sudoku\nsize: 4\nrules:\n  - require: >\n      r1c1 == 1\n      or sise > 2\n"
    )
    with pytest.raises(InputError, match=r"p\.yaml:6:10: .*'sise'; did you mean 'size'"):
        load(file)


def test_includes_are_relative_and_cycles_are_refused(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "p.yaml").write_text("kind: sudoku\nsize: 4\ninclude: [lib/a.yaml]\nrules: [low]\n")
    (tmp_path / "lib/a.yaml").write_text("include: [b.yaml]\ndefine:\n  low: corner < 2\n")
    (tmp_path / "lib/b.yaml").write_text("define:\n  corner: r1c1\n")
    assert solve(load(tmp_path / "p.yaml"), "cpsat", "count").count == 288 // 4
    (tmp_path / "lib/b.yaml").write_text("define:\n  corner: r1c11\n")
    with pytest.raises(InputError, match=r"b\.yaml:2:11: "):
        load(tmp_path / "p.yaml")
    (tmp_path / "lib/b.yaml").write_text("include: [a.yaml]\n")
    with pytest.raises(InputError, match=r"cycle: a\.yaml includes b\.yaml includes a\.yaml"):
        load(tmp_path / "p.yaml")


def test_definitions_take_a_value_or_a_mapping():
    define = {
        "zigzag(line)": "all((b - a) * (c - b) < 0 for a, b, c in windows(line, 3))",
        "apart(cells, by)": "abs(cells[0] - cells[1]) == by",
    }
    rules = [{"zigzag": ["r1c1", "r1c2", "r1c3"]}, {"apart": {"cells": ["r2c1", "R4C4"], "by": 2}}]
    truth = sum(
        g[0][1] in (max(g[0][:3]), min(g[0][:3])) and abs(g[1][0] - g[3][3]) == 2 for g in GRIDS
    )
    assert count(*rules, define=define) == truth
    with pytest.raises(InputError, match="needs by"):
        count({"apart": {"cells": ["r2c1", "r4c4"]}}, define=define)
    with pytest.raises(InputError, match="r9c9"):
        count({"zigzag": ["r1c1", "r1c2", "r9c9"]}, define=define)


def test_variables_can_pick_cells():
    truth = sum(g[0][0] < 4 and g[g[0][0]][g[1][1] - 1] == 2 for g in GRIDS)
    assert count({"require": "cell(r1c1 + 1, r2c2) == 2"}) == truth


def test_a_python_function_is_a_rule():
    def corners(s):
        yield all_different([s.r1c1, s.cell(s.size, s.size)])
        yield ~(s.row(1)[0] == 1)

    def keeps(grid):
        return grid[0][0] not in (1, grid[3][3])

    puzzle = Sudoku(size=4, rules=[corners])
    assert count(corners) == sum(map(keeps, GRIDS))
    assert all(bool(verify(puzzle, {"grid": grid})) == keeps(grid) for grid in GRIDS)


def test_verify_rejects_exactly_what_python_rejects():
    for seed in range(60):
        puzzle = support.models.random_puzzle(random.Random(seed))
        truth = {str(solution): cost for solution, cost in support.models.all_solutions(puzzle)}
        x, y, q = (range(v.min, v.max + 1) for v in puzzle.variables.values())
        for row in itertools.product(x, y, q, q, q):
            solution = {"values": {"x": row[0], "y": row[1], "q": list(row[2:])}}
            verdict = verify(puzzle, solution)
            assert bool(verdict) == (str(solution) in truth), (seed, row)
            assert verdict.cost == truth.get(str(solution))


def test_a_model_file_with_arrays_and_an_objective():
    puzzle = puzzle_from(
        {
            "kind": "model",
            "variables": {"m": {"min": 1, "max": 9, "shape": [3, 3]}},
            "rules": [
                {"require": "distinct(v for line in m for v in line)"},
                {"require": "all(sum(m[i]) == sum(r[i] for r in m) == 15 for i in range(3))"},
                {"require": "m[0][0] + m[2][2] == m[0][2] + m[2][0] == 15 - m[1][1]"},
            ],
            "maximize": "10 * m[0][0] + m[0][1]",
        }
    )
    assert solve(puzzle, "cpsat", "count").count == 8
    assert solve(puzzle, "cpsat").solutions == [
        {"values": {"m": [[8, 3, 4], [1, 5, 9], [6, 7, 2]]}}
    ]


def test_choosing_between_lists_that_double_is_refused():
    define = {"f0(x)": "[x, x]"} | {f"f{n + 1}(x)": f"f0(f{n}(x))" for n in range(40)}
    with pytest.raises(InputError, match="expands to more than"):
        count({"require": "len(f40(1) if r1c1 == 1 else f40(2)) == 2"}, define=define)
