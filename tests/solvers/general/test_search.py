"""`search` against brute force, and on models that reach its special cases."""

import itertools
import random
from collections import Counter

import pytest

from kenzan.models import Model, all_different, total
from kenzan.models.core.constraints import AllDifferent, Clause, Table
from kenzan.models.core.model import FrozenModel
from kenzan.models.schema import puzzle_from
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


@pytest.mark.parametrize(("step", "offset"), [(1, 0), (3, 0), (5, -(10**12))])
def test_a_pigeonhole_among_roomier_variables_is_seen(step, offset):
    holes = range(offset + 1, offset + 1 + 12 * step, step)
    domains = (*[holes] * 13, *[range(offset + 1, offset + 37)] * 2)
    everything = tuple(range(15))
    model = FrozenModel(domains, ("",) * 15, (AllDifferent(everything),), (None,), everything)
    run = Run(as_problem(Model()), "count", timeout=60)
    assert sum(Search().count(model, run)) == 0
    assert run.stats["nodes"] < 1000


@pytest.mark.parametrize("seed", range(20))
def test_looking_for_pigeonholes_loses_no_solution(seed):
    rng, offset = random.Random(seed), -100 * (seed % 2)
    values = range(offset, offset + 12)
    domains = [tuple(sorted(rng.sample(values[: rng.choice([7, 12])], 4))) for _ in range(10)]
    taken = Counter([frozenset()])
    for domain in domains:
        taken = sum(
            (Counter({s | {v}: n for s, n in taken.items() if v not in s}) for v in domain),
            Counter(),
        )
    everything = tuple(range(10))
    model = FrozenModel((*domains,), ("",) * 10, (AllDifferent(everything),), (None,), everything)
    assert sum(Search(branching="input_order").count(model, new_run())) == taken.total()


@pytest.mark.parametrize(
    ("rule", "count"),
    [
        ("x < y and y < x", 0),
        ("x == y + 1 and y == z + 1 and z == x + 1", 0),
        ("2 * x < 3 * y and 3 * y + z <= 2 * x", 0),
        ("max(x, y) < z and z <= x", 0),
        ("x < y and (y < x or y == 1) and z == 0", 1),
        # These creep for many slices, and then stop at the one solution.
        ("4000 * x <= 3999 * y and y <= x and z == 0", 1),
    ],
)
def test_bounds_that_chase_each_other_are_settled(rule, count):
    variables = {name: {"min": 0, "max": 10**12} for name in "xyz"}
    puzzle = puzzle_from({"kind": "model", "variables": variables, "rules": [{"require": rule}]})
    result = solve(puzzle, "search", "count", timeout=60)
    assert (result.complete, result.count) == (True, count)


def test_the_time_limit_stops_bounds_that_creep():
    model = Model()
    x, y = model.int_var(0, 2**25, "x"), model.int_var(0, 2**25, "y")
    model.add([2**25 * x <= (2**25 - 1) * y, y <= x])
    result = solve(model, "search", "one", timeout=0.001)
    assert (result.status, result.complete) == ("unknown", False)


def test_a_long_chain_of_clauses_is_counted():
    size = 3000
    chain = tuple(Clause((~v, v + 1)) for v in range(size - 1))
    model = FrozenModel((FLAGS,) * size, ("",) * size, chain, (None,) * len(chain), (*range(size),))
    assert sum(Search().count(model, new_run())) == size + 1


def test_auto_answers_a_small_model_without_compiling():
    result = solve(queens(6), "auto", "count")
    assert (result.count, result.stats["by"]) == (4, "cpsat")
