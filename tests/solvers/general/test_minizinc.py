"""`minizinc` gives the known answers, keeps globals whole, and says when it cannot run."""

import shutil

import pytest

from kenzan.compare.agreement import suited
from kenzan.models import Model, all_different, load
from kenzan.solvers import solve
from kenzan.solvers.general import check_conformance
from kenzan.solvers.registry import get_solver

needs_minizinc = pytest.mark.skipif(not shutil.which("minizinc"), reason="minizinc is not on PATH")


@needs_minizinc
def test_it_conforms():
    # One of each four has values past 2^30, which it gives up.
    assert check_conformance(get_solver("minizinc"), 4) >= 3


@needs_minizinc
def test_all_different_and_table_reach_gecode_whole():
    model = Model()
    x = model.int_array(1, 5, shape=5, name="x")
    model.add(all_different(x))
    model.add_table(x[:3], [(1, 2, 3), (2, 3, 5), (5, 1, 4), (4, 4, 1)])
    result = solve(model, "minizinc,solver=gecode", "count")
    assert (result.count, result.stats["integer_constraints"]) == (3 * 2, 2)


@needs_minizinc
def test_a_limit_that_runs_out_is_no_answer():
    model = Model()
    model.add(all_different(model.int_array(1, 30, shape=30)))
    result = solve(model, "minizinc", "count", timeout=0.5)
    assert (result.complete, "time limit" in result.reason) == (False, True)


@needs_minizinc
def test_a_solver_that_is_not_there_is_named():
    assert "did you mean 'gecode'" in solve(load("queens"), "minizinc,solver=gecod").reason


def test_compare_does_not_depend_on_it(monkeypatch):
    assert "minizinc" not in suited(load("queens"), "count")
    monkeypatch.setenv("PATH", "")
    result = solve(load("queens"), "minizinc")
    assert (result.status, result.reason) == ("unsupported", "minizinc is not on PATH")
