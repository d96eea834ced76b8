"""Checking an answer must not search again for what the solver has already found."""

import pickle
from dataclasses import dataclass

import pytest

from kenzan.compare import compare
from kenzan.models import Model, Path, all_different, total, verify
from kenzan.solvers import solve
from kenzan.solvers.general.cpsat import CpSat


def hidden_sum():
    model = Model()
    hidden = [model.int_var(0, 9, answer=False) for _ in range(12)]
    model.maximize(model.int_var(3, 3, "x") + total(hidden))
    return model


def test_a_cost_may_depend_on_many_hidden_variables():
    assert solve(hidden_sum(), "cpsat").cost == 3 + 12 * 9


def test_hidden_variables_may_be_hard_to_find():
    model = Model()
    x, root = model.int_var(10**14, 10**14 + 9, "x"), model.int_var(0, 5 * 10**7, answer=False)
    model.add(root * root == x)
    model.add(all_different(model.int_var(0, 13, answer=False) for _ in range(14)))
    [solution] = pickle.loads(pickle.dumps(solve(model, "cpsat").solutions))
    assert solution == {"values": {"x": 10**14}}
    assert verify(model, solution)


def test_a_long_path_in_a_model():
    model = Model()
    model.minimize(Path(model, [(i, i + 1) for i in range(3000)], 0, 3000).cost)
    assert solve(model, "cpsat").cost == 3000


def test_an_answer_that_was_changed_is_checked_afresh():
    model = Model()
    model.add(model.int_var(0, 3, "x") == 2 * model.int_var(1, 3, answer=False))
    [solution] = solve(model, "cpsat").solutions
    solution["values"]["x"] = 3
    assert not verify(model, solution)


@dataclass(frozen=True)
class StopsEarly(CpSat):
    def improvements(self, model, run):
        yield next(self.assignments(model.with_cost("<=", 50), run, 1))


@pytest.mark.parametrize("solvers", [["cpsat", StopsEarly()], [StopsEarly(), "cpsat"]])
def test_a_poor_cost_for_the_right_answer_is_blamed(solvers):
    assert compare(hidden_sum(), solvers).blame == ["StopsEarly"]
