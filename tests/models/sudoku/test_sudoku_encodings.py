"""Templates, automata and implied sums must say just what the declarations do."""

import itertools
import random

import pytest

from kenzan.models import Sudoku
from kenzan.models.sudoku.tuned import automata
from kenzan.models.sudoku.tuned.implied import IMPLIED
from kenzan.solvers.solving import solve


def sandwich(line):
    first, last = sorted((line.index(1), line.index(len(line))))
    return sum(line[first + 1 : last])


def x_sum(line):
    return sum(line[: line[0]])


def skyscraper(line):
    return len(set(itertools.accumulate(line, max)))


@pytest.mark.parametrize("size", [4, 6, 9])
@pytest.mark.parametrize("clue_of", [sandwich, x_sum, skyscraper])
def test_a_line_is_accepted_for_its_own_clue_only(clue_of, size):
    rng = random.Random(size)
    lines = [rng.sample(range(1, size + 1), size) for _ in range(60)]
    lines += [sorted(lines[0]), sorted(lines[0], reverse=True)]
    for clue in range(size * (size + 1) // 2 + 2):
        [machine] = automata.encoding(clue_of.__name__, {"line": range(size), "clue": clue}, size)
        assert [machine.holds(line) for line in lines] == [clue_of(line) == clue for line in lines]


@pytest.mark.parametrize("digits", [(), (2,), (1, 1), (3, 1, 3), (4, 2, 1, 3), (1, 1, 2, 2, 3)])
def test_a_quadruple_counts_repeats(digits):
    rules = automata.encoding("quadruple", {"cells": range(4), "digits": digits}, 5)
    for held in itertools.product(range(1, 6), repeat=4):
        expected = all(held.count(digit) >= digits.count(digit) for digit in digits)
        assert all(rule.holds(held) for rule in rules) == expected


def name(cell):
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


def model_of(**keys):
    return next(Sudoku(**keys).stages("one", "default")).model


@pytest.mark.filterwarnings("ignore:.*is listed twice")
def test_implied_sums_hold_in_the_grid_that_the_cages_came_from():
    rng, implied = random.Random(1), 0
    for _ in range(30):
        digits = rng.sample(range(1, 10), 9)
        grid = [digits[(3 * r + r // 3 + c) % 9] for r in range(9) for c in range(9)]
        corners = [(rng.randrange(8), rng.randrange(7)) for _ in range(25)]
        blocks = [[9 * (r + y) + c + x for y in range(2) for x in range(3)] for r, c in corners]
        cages = [rng.choices(block, k=rng.randint(1, 5)) for block in blocks]  # they may overlap
        sums = [{"cells": [*map(name, c)], "sum": sum(grid[i] for i in c)} for c in cages]
        model = model_of(size=9, rules=[{"little_killer": value} for value in sums])
        assert model.holds(grid)
        implied += model.labels.count(IMPLIED)
    assert implied > 100


def test_a_users_own_sum_implies_the_rest_of_its_row():
    model = model_of(size=4, rules=[{"require": "r1c1 + r1c2 + r1c3 == 7"}])
    rules = zip(model.constraints, model.labels, strict=True)
    assert ((3,), 3) in [(rule.variables, rule.bound) for rule, label in rules if label == IMPLIED]


@pytest.mark.filterwarnings("ignore:.*is listed twice")
def test_a_template_tells_a_repeated_cell_from_two_cells():
    grid = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]
    for cells, holds in [(["r1c1", "r1c2"], True), (["r1c1", "r1c1"], False)] * 2:
        assert model_of(size=4, rules=[{"thermo": cells}]).holds(grid) == holds


@pytest.mark.parametrize(
    "text",
    [
        "all(a + b != 5 for a, b in pairs(1, 1))",
        "all(a < b for a, b in pairs(0, 2) if a > 2)",
        "all(a // (b - 1) < 3 for a, b in pairs(3, 3)) and r1c1 < r1c2",
        "all(a != k for k in (1, 2) for a in row(k)[: r1c1 - 2])",
        "all(i < 2 and row(1)[i * 3] > 0 for i in range(4))",
        "size == 5 and cell(5, 5) == 1",
        "row(1) and above(r2c3) and above(r3c2)",
    ],
)
def test_a_users_rule_means_the_same_in_parts_as_whole(text):
    puzzle = Sudoku(size=4, define={"above(x)": "x > r1c1"}, rules=[{"require": text}])
    grids = solve(Sudoku(size=4), "backtrack", "all").solutions
    model = next(puzzle.stages("one", "default")).model
    in_parts = [model.holds([*itertools.chain(*solution["grid"])]) for solution in grids]
    assert in_parts == [puzzle.violation(solution) is None for solution in grids]


def test_one_puzzles_rules_do_not_stay_on_the_shared_board():
    model_of(grid="1" + "." * 15, rules=["anti_king", {"require": "r1c2 > 2"}])
    assert len(model_of(size=4).constraints) == 12


def diagonal(down):
    return [9 * (step + down) + step for step in range(9 - down)]


def test_joint_sums_hold_in_the_grid_that_the_diagonals_came_from():
    rng, joined = random.Random(2), 0
    for _ in range(60):
        digits = rng.sample(range(1, 10), 9)
        grid = [digits[(3 * r + r // 3 + c) % 9] for r in range(9) for c in range(9)]
        lines = [diagonal(down) for down in rng.choices(range(5), k=4)]
        sums = [{"cells": [*map(name, c)], "sum": sum(grid[i] for i in c)} for c in lines]
        model = model_of(size=9, rules=[{"little_killer": value} for value in sums])
        assert model.holds(grid)
        joined += sum(len(rule.scope) > 9 for rule in model.constraints)
    assert joined > 5


def test_diagonals_that_are_too_high_together_fail_without_search():
    totals = {0: 60, 1: 56, 2: 50}  # each can be had alone, but together they hold at most 165
    rules = [
        {"little_killer": {"cells": [*map(name, diagonal(d))], "sum": totals[d]}} for d in totals
    ]
    result = solve(Sudoku(size=9, rules=rules), "search", "one", timeout=60)
    assert (result.status, result.stats["nodes"]) == ("unsolvable", 0)
