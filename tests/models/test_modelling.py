"""The modelling layer, used from Python."""

import itertools
import pickle
import random

import pytest

from kenzan.models import InputError, Model, all_different, all_of, any_of, element, total, verify
from kenzan.models.core import flattener
from kenzan.models.core.checkpoints import watched
from kenzan.models.core.constraints import Automaton, Element, ExactlyOne, Linear, Maximum, Product
from kenzan.models.problem import Unfinished, solution_key
from kenzan.solvers import solve

import support.models

general = pytest.mark.parametrize("solver", ["cpsat", "constraint", "search"])


@general
def test_eight_queens(solver):
    model = Model()
    q = [model.int_var(1, 8, f"q{row}") for row in range(8)]
    for slope in (0, 1, -1):
        model.add(all_different(q[row] + slope * row for row in range(8)))
    assert solve(model, solver, "count").count == 92


@general
def test_send_more_money(solver):
    model = Model()
    digit = {letter: model.int_var(int(letter in "SM"), 9, letter) for letter in "SENDMORY"}

    def number(word):
        return sum(10**place * digit[letter] for place, letter in enumerate(reversed(word)))

    model.add([all_different(digit.values()), number("SEND") + number("MORE") == number("MONEY")])
    [solution] = solve(model, solver, "all").solutions
    assert solution["values"] == dict(zip("SENDMORY", [9, 5, 6, 7, 1, 0, 8, 2], strict=True))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda x: x == 1 or x == 2,
        lambda x: 1 < x < 3,
        lambda x: x in (1, 2),
        lambda x: max(x, 1),
        lambda x: x in {1, 2},
    ],
)
def test_python_logic_is_refused_rather_than_misread(misuse):
    with pytest.raises(TypeError, match="any_of"):
        misuse(Model().int_var(0, 5))


def test_forgotten_brackets_and_foreign_variables_are_refused():
    x = Model().int_var(0, 5)
    with pytest.raises(TypeError, match="brackets"):
        _ = x == 1 | x
    with pytest.raises(TypeError, match="whole numbers"):
        _ = x < 1.5
    with pytest.raises(InputError, match="another model"):
        Model().add(x == 1)


@general
def test_free_answer_variables_count_and_helpers_do_not(solver):
    model = Model()
    x = model.int_var(1, 3, "x")
    model.int_var(1, 4, "free")
    model.add(x < model.int_var(0, 3, answer=False))
    for _ in range(2):
        model.int_var(0, 9, answer=False)
    assert solve(model, solver, "count").count == 2 * 4


@general
def test_the_empty_model_has_one_solution(solver):
    assert solve(Model(), solver, "all").solutions == [{"values": {}}]


@general
def test_wide_domains(solver):
    model = Model()
    x, y = model.int_var(-(10**6), 10**6, "x"), model.int_var(0, 3, "y")
    model.add([x == 1001 * y + 777_000, all_different([x, y]), element([x, 5], y % 2) > 5])
    model.maximize(x + y)
    assert solve(model, solver, timeout=60).cost == 779_004


def test_verify_names_the_broken_constraint_and_works_out_the_cost():
    model = Model()
    x = [model.int_var(1, 10**6, name) for name in "ab"]
    model.add(x[0] < x[1], label="rising")
    model.minimize(total(x))
    assert verify(model, {"values": {"a": 2, "b": 1}}).reason == "breaks rising"
    assert verify(model, {"values": {"a": 2, "b": 900_000}}).cost == 900_002
    assert not verify(model, {"values": {"a": 0, "b": 1}})
    frozen = pickle.loads(pickle.dumps(model.freeze()))
    assert frozen.holds([1, 2, 3]) and not frozen.holds([2, 1, 3])


@general
@pytest.mark.parametrize(
    "constraint",
    [
        Product(0, 1, 2),
        Product(0, 0, 1),
        Maximum((0, 1), 2),
        Element(0, (1, 2, 0), 2),
        ExactlyOne((3, ~4)),
        Linear((2, -1), (0, 1), "!=", 1, guard=~3),
        Automaton((0, 1, 2), frozenset({(0, 1, 1), (1, -1, 0), (1, 2, 1)}), frozenset({1})),
    ],
    ids=repr,
)
def test_each_constraint_is_posted_as_it_evaluates(solver, constraint):
    model = Model()
    spans = [(-2, 3), (-2, 3), (-3, 4), (0, 1), (0, 1)]
    for low, high in spans:
        model.int_var(low, high)
    model.add(constraint)
    rows = itertools.product(*(range(low, high + 1) for low, high in spans))
    assert solve(model, solver, "count").count == sum(map(constraint.holds, rows))


@general
@pytest.mark.parametrize("with_tables", [True, False])
def test_random_expressions_mean_what_python_means(solver, with_tables, monkeypatch):
    if not with_tables:
        monkeypatch.setattr(flattener.tabulation, "fits", lambda *_: False)
    for seed in range(100, 180):
        puzzle = support.models.random_puzzle(random.Random(seed))
        truth = [solution for solution, _ in support.models.all_solutions(puzzle)]
        result = solve(puzzle, solver, "all", timeout=60)
        assert result.complete, (seed, result.reason)
        assert sorted(map(solution_key, result.solutions)) == sorted(map(solution_key, truth)), seed


@general
@pytest.mark.parametrize(
    ("condition", "count"),
    [
        (lambda x: ~all_of([]), 0),
        (lambda x: ~any_of([]), 3),
        (lambda x: ~any_of([True, x == 1]), 0),
        (lambda x: ~all_different([1, 2]) | (x == 1), 1),
        (lambda x: all_of([]).implies(x > 0), 2),
        (lambda x: all_of([]) + any_of([]) == x, 1),
    ],
)
def test_a_condition_with_a_known_value_still_negates(solver, condition, count):
    model = Model()
    model.add(condition(model.int_var(0, 2)))
    assert solve(model, solver, "count").count == count


def test_a_time_limit_stops_one_large_rule_as_it_expands():
    x, built = Model().int_var(0, 9), []

    def stages():
        built.extend(x != value for value in range(10_000))
        yield

    def tick():
        raise Unfinished

    with pytest.raises(Unfinished):
        next(watched(stages(), tick))
    assert len(built) < 2_000
