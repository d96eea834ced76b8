"""Options change how a general solver searches, and never what it answers."""

import random

import pytest

from kenzan.models import InputError, Model, load, total
from kenzan.solvers import solve
from kenzan.solvers.general import check_conformance
from kenzan.solvers.registry import get_solver


def knapsack(unit=1):
    rng, model = random.Random(3), Model()
    items = [(rng.randint(20, 90), rng.randint(20, 90), model.bool_var(f"t{n}")) for n in range(18)]
    model.add(total(weight * taken for weight, _, taken in items) <= 400)
    model.maximize(total(unit * worth * taken for _, worth, taken in items))
    best = [0] * 401
    for weight, worth, _ in items:
        best = [max(b, best[n - weight] + worth) if n >= weight else b for n, b in enumerate(best)]
    return model, unit * best[-1]


@pytest.mark.parametrize("unit", [1, 10**10])
@pytest.mark.parametrize(
    "setting", ["relative_gap_limit=0.9", "absolute_gap_limit=1e15", "stop_after_first_solution=1"]
)
def test_a_gap_never_passes_for_an_optimum(setting, unit):
    model, best = knapsack(unit)
    result = solve(model, f"cpsat,presolve=false,{setting}")
    assert (result.status, result.complete) == ("solved", False)
    assert result.cost <= best <= result.bound


def test_presolve_stays_off_on_large_numbers():
    from ortools.sat.python import cp_model

    solve_plainly, presolved = cp_model.CpSolver.solve, []

    def spy(solver, *arguments):
        presolved.append(solver.parameters.cp_model_presolve)
        return solve_plainly(solver, *arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cp_model.CpSolver, "solve", spy)
        for unit in (1, 10**10):
            model, best = knapsack(unit)
            assert solve(model, "cpsat,presolve=false,cp_model_presolve=true").cost == best
    assert presolved == [True, False]


@pytest.mark.parametrize(
    "setting", ["search_branching=fixed_search", "symmetry_level=3", "cp_model_presolve=true"]
)
def test_parameters_keep_a_count(setting):
    result = solve(load("queens"), f"cpsat,{setting}", "count")
    assert (result.count, result.complete) == (92, True)


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ("linearisation_level=2", "did you mean 'linearization_level'"),
        ("linearization_level=high", "cannot be 'high'"),
        ("linearization_level=1 num_workers:8", "cannot be"),
        ("search_branching=fixed_serch", "did you mean 'fixed_search'"),
        ("num_workers=8", "use the option workers"),
        ("use_exact_lp_reason=false", "can make an answer wrong"),
    ],
)
def test_a_bad_parameter_is_named(setting, complaint):
    with pytest.raises(InputError, match=complaint):
        get_solver(f"cpsat,{setting}")


@pytest.mark.parametrize("branching", ["first_fail", "input_order", "random"])
def test_every_branching_of_search_conforms(branching):
    assert check_conformance(get_solver(f"search,branching={branching}"), 60, seed=2) >= 54


def test_input_order_finds_the_first_solution_in_that_order():
    result = solve(load("queens"), "search,branching=input_order", "one")
    assert result.solutions[0]["values"]["q"] == [1, 5, 8, 6, 3, 7, 2, 4]


def test_each_kind_of_restart_searches_differently_and_still_ends():
    model = Model()
    holes = model.int_array(1, 7, shape=8)
    model.add(abs(a - b) >= 1 for n, a in enumerate(holes) for b in holes[:n])
    results = [solve(model, f"search,restarts={each}") for each in ("geometric", "luby", "none")]
    assert {result.status for result in results} == {"unsolvable"}
    assert len({result.stats["nodes"] for result in results}) == 3
