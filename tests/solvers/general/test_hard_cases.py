"""Models on which a general solver once gave a wrong answer, crashed or overran its time."""

import itertools
from dataclasses import replace

import pytest

from kenzan.models import InputError, Model, all_different, element, total
from kenzan.models.core.constraints import AllDifferent, Clause, Linear, Table
from kenzan.models.core.model import Objective
from kenzan.models.verification import as_problem
from kenzan.solvers import Run, Unfinished, solve
from kenzan.solvers.general.cpsat import CpSat
from kenzan.solvers.general.python_constraint import PythonConstraint
from kenzan.solvers.general.search.posting import post


def three_bits():
    model = Model()
    a, b, c = model.bool_array(3)
    model.add(a >= 1)
    model.maximize((10**10 * a + c) * b)
    return model


def purchases():
    model = Model()
    buy, plan = model.bool_array(5), model.bool_array(3)

    def dot(numbers, variables):
        return total(n * v for n, v in zip(numbers, variables, strict=True))

    spent = dot([800000945, 1200000145, 1100000229, 1200000008, 600000725], buy)
    model.add([total(plan) == 1, (plan[0] == 0) | (spent <= 2307778653)])
    model.add(plan[2] + buy[1] + buy[2] <= 1)
    model.maximize(dot([8, 6, 3, 7, 6], buy) - dot([5, 4, 1], plan))
    return model


def false_no_solution():
    model = Model()
    q = model.int_array(1, 4, 4)
    model.add(10**10 * q[3] - 5 * 10**9 * q[1] + 10**10 * q[2] >= 65 * 10**9)
    model.add(5 * 10**9 * q[1] + (10**10 + 2) * q[3] <= 5 * 10**10)
    model.minimize((10**10 * q[2] + q[1]) * q[0])
    return model


def no_rules():
    model = Model()
    a, b, c = model.int_array(0, 3, 3)
    model.maximize(element([62 * 10**12 * c, -4, a + b], c % 3))
    return model


@pytest.mark.parametrize("solver", ["auto", "cpsat", "cpsat,presolve=true", "cpsat,workers=4"])
@pytest.mark.parametrize(
    ("build", "cost"),
    [(three_bits, 10**10 + 1), (purchases, 23), (false_no_solution, 3 * 10**10 + 1)],
)
def test_optima_past_32_bits(solver, build, cost):
    result = solve(build(), solver)
    assert (result.complete, result.cost) == (True, cost)


@pytest.mark.parametrize("solver", ["auto", "cpsat,presolve=true"])
def test_a_count_leaves_the_objective_out(solver):
    result = solve(no_rules(), solver, "count")
    assert result.count == 64
    assert "large_numbers" not in result.stats


def test_an_unused_objective_still_needs_a_value_and_still_gives_the_cost():
    model = Model()
    x = model.int_var(-1, 1, "x")
    model.minimize(6 // x)
    assert solve(model, "cpsat", "count").count == 2
    result = solve(model, "cpsat", "one")
    assert result.cost == 6 // result.solutions[0]["values"]["x"]


def test_auto_confirms_an_answer_that_rests_on_large_numbers():
    assert solve(three_bits()).stats["confirmed_by"] == "constraint"


def test_auto_does_not_pass_on_a_false_optimum(monkeypatch):
    def gives_up_early(self, model, run):
        return itertools.islice(self.assignments(model.with_cost("<=", 0), run, 1), 1)

    monkeypatch.setattr(CpSat, "improvements", gives_up_early)
    result = solve(three_bits())
    assert (result.complete, result.cost) == (False, 10**10 + 1)
    assert "disagree" in result.reason


@pytest.mark.parametrize("task", ["one", "count"])
def test_cpsat_refutes_more_pigeons_than_holes(task):
    model = Model()
    model.add(all_different(model.int_array(1, 13, 14)))
    assert solve(model, "cpsat", task, timeout=60).status == "unsolvable"


class Brief(Run):
    """Stops a solver as soon as it has a solution."""

    def tick(self):
        if self.count:
            raise Unfinished


@pytest.mark.parametrize("solver", [CpSat(), PythonConstraint()], ids=["cpsat", "constraint"])
@pytest.mark.parametrize("sign", [1, -1])
def test_an_unfinished_best_has_a_bound_that_the_optimum_keeps(solver, sign):
    model = Model()
    x, y = model.int_array(0, 20, 2)
    model.add([x * y == 60, x != y])
    (model.minimize if sign > 0 else model.maximize)(sign * (x + y))
    run = Brief(as_problem(model), "best")
    with pytest.raises(Unfinished):
        solver.solve(run.puzzle, run)
    assert 0 <= sign * run.bound <= 16


def test_posting_a_large_model_looks_at_the_clock(monkeypatch):
    made, original = [], Linear.__init__
    monkeypatch.setattr(Linear, "__init__", lambda *a, **k: made.append(original(*a, **k)))

    class Counting(Run):
        def tick(self):
            if len(made) > 2000:
                raise Unfinished

    model = Model()
    model.add(all_different(model.int_array(1, 1000, 1000)))
    with pytest.raises(Unfinished):
        PythonConstraint().solve(puzzle := as_problem(model), Counting(puzzle, "one"))
    assert len(made) < 4000


def test_branching_on_another_models_variable_is_refused():
    with pytest.raises(InputError, match="not a variable of this model"):
        Model().branch_on([Model().int_array(0, 1, 1000)[-1]])


@pytest.mark.parametrize(
    "fault",
    [
        {"order": (999,)},
        {"answer": (-1,)},
        {"objective": Objective(2)},
        {"domains": (range(2), range(0))},
        {"constraints": (AllDifferent((0, -1)),)},
        {"constraints": (Clause((~7,)),)},
        {"constraints": (Clause((0, 1)),)},
        {"constraints": (Linear((1,), (0,), "<=", 0, guard=~1),)},
        {"constraints": (Linear((1,), (0, 1), "<=", 0),)},
        {"constraints": (Table((0, 1), frozenset({(0, 1, 2)})),)},
    ],
    ids=repr,
)
def test_search_refuses_a_malformed_model_before_its_kernel_sees_it(fault):
    model = Model()
    model.add(model.bool_var() < model.int_var(0, 5000))
    with pytest.raises(InputError, match="malformed"):
        post(replace(model.freeze(), **fault), lambda: None)
