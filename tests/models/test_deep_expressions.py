"""An expression built in a loop may nest far deeper than Python recurses."""

import pytest

from kenzan.models import InputError, Model, Sudoku, verify
from kenzan.solvers import solve


def stirred(value, times):
    for step in range(times):
        value = abs(value - step % 3) % 5
    return value


@pytest.mark.parametrize(("solver", "times"), [("search", 1000), ("cpsat", 60), ("constraint", 60)])
def test_a_deep_expression_means_what_it_does_on_numbers(solver, times):
    model = Model()
    x = model.int_var(0, 9, "x")
    model.add(stirred(x, times) == stirred(3, times))
    found = sorted(each["values"]["x"] for each in solve(model, solver, "all").solutions)
    assert found == [x for x in range(10) if stirred(x, times) == stirred(3, times)]


def test_a_deep_python_rule_is_checked():
    grid = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    for value in range(5):
        puzzle = Sudoku(size=4, rules=[lambda s, value=value: stirred(s.r1c1, 30) == value])
        assert bool(verify(puzzle, {"grid": grid})) == (value == stirred(1, 30))


def test_negations_nest():
    model = Model()
    x, y = model.bool_var("x"), model.bool_var("y")
    condition = x == 1
    for _ in range(600):
        condition = ~(condition & (y == 1))
    model.add(condition)
    assert solve(model, "search", "count").count == 3


def test_a_long_chain_in_a_rule_gives_its_first_true_operand():
    chain = " or ".join(["r1c1 - r3c3", "r2c2"] * 300)
    short, long = ({"require": f"({text}) == 1"} for text in ("r1c1 - r3c3 or r2c2", chain))
    counts = [
        solve(Sudoku(size=4, rules=[rule]), "search", "count").count for rule in (short, long)
    ]
    assert counts[0] == counts[1] and 0 < counts[0] < 288


def test_a_deep_part_that_may_fail_is_refused_when_it_is_added():
    model = Model()
    with pytest.raises(InputError, match="nests more than 120 deep"):
        model.add(stirred(6 // model.int_var(0, 3), 1000) == 1)
