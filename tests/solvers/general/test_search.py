"""`search` against brute force, and on models that reach its special cases."""

import itertools
import random

import pytest

from kenzan.models import Model, all_different, total
from kenzan.models.core.constraints import AllDifferent, Clause, Table
from kenzan.models.core.model import FrozenModel
from kenzan.models.verification import as_problem
from kenzan.solvers.general.search import Search
from kenzan.solvers.run import Run
from kenzan.solvers.solving import solve

FLAGS = (0, 1)


def new_run():
    return Run(as_problem(Model()), "all")


def queens(size):
    model = Model()
    rows = [model.int_var(0, size - 1, f"q{i}") for i in range(size)]
    for slope in (-1, 0, 1):
        model.add(all_different(row + slope * i for i, row in enumerate(rows)))
    return model


def test_restarts_neither_lose_nor_repeat_a_solution():
    assert solve(queens(10), "search", "count").count == 724


def test_domains_wider_than_a_word_keep_their_holes():
    result = solve(queens(70), "search", "one")
    assert result.status == "solved"
    assert result.stats["nodes"] < 20_000


def test_sums_of_different_digits_count_the_magic_squares():
    model = Model()
    square = [[model.int_var(1, 9, f"r{r}c{c}") for c in range(3)] for r in range(3)]
    model.add(all_different(itertools.chain(*square)))
    diagonals = [[square[i][i] for i in range(3)], [square[i][2 - i] for i in range(3)]]
    model.add(total(line) == 15 for line in [*square, *zip(*square, strict=True), *diagonals])
    assert solve(model, "search", "count").count == 8


@pytest.mark.parametrize("seed", range(30))
def test_one_relation_on_every_pair_of_a_group(seed):
    rng = random.Random(seed)
    pairs = [pair for pair in itertools.combinations(range(6), 2) if rng.random() < 0.8]
    rows = frozenset([*pairs, *(pair[::-1] for pair in pairs[seed % 3 == 0 :])])
    related = [*itertools.combinations(range(3), 2), *itertools.combinations(range(1, 4), 2)]
    groups = (AllDifferent((0, 1, 2)), AllDifferent((1, 2, 3)))
    rules = (*groups, *(Table(pair, rows) for pair in related))
    model = FrozenModel((range(6),) * 4, tuple("abcd"), rules, (None,) * len(rules), (0, 1, 2, 3))
    truth = sum(map(model.holds, itertools.product(*model.domains)))
    assert sum(Search().count(model, new_run())) == truth


@pytest.mark.parametrize("sign", [1, -1])
def test_a_vast_cost_does_not_improve_one_step_at_a_time(sign):
    model = Model()
    x, y = model.int_var(0, 10**15, "x"), model.int_var(0, 10**15, "y")
    model.add([x <= 7 * 10**14 + 3, y <= x])
    (model.maximize if sign > 0 else model.minimize)(sign * (x + y))
    result = solve(model, "search", "best")
    assert (result.complete, result.cost) == (True, sign * (14 * 10**14 + 6))


def test_the_time_limit_stops_bounds_that_creep():
    model = Model()
    x, y = model.int_var(0, 2**50, "x"), model.int_var(0, 2**50, "y")
    model.add([x < y, y < x])
    result = solve(model, "search", "one", timeout=0.05)
    assert (result.status, result.complete) == ("unknown", False)


def test_a_long_chain_of_clauses_is_counted():
    size = 3000
    chain = tuple(Clause((~v, v + 1)) for v in range(size - 1))
    model = FrozenModel((FLAGS,) * size, ("",) * size, chain, (None,) * len(chain), (*range(size),))
    assert sum(Search().count(model, new_run())) == size + 1


def test_auto_answers_a_small_model_without_compiling():
    result = solve(queens(6), "auto", "count")
    assert (result.count, result.stats["by"]) == (4, "cpsat")
