"""`search` against brute force, on random models of every constraint and every width of domain."""

import itertools
import math
import random

import pytest

from kenzan.models import Model, all_different, total
from kenzan.models.core.constraints import AllDifferent, Automaton, Clause, Element, Linear, Table
from kenzan.models.core.model import FrozenModel, Objective
from kenzan.models.verification import as_problem
from kenzan.solvers.general.search import Search, machine
from kenzan.solvers.run import Run
from kenzan.solvers.solving import solve

FLAGS = (0, 1)
DOMAINS = {
    "digits": [range(1, 6), range(1, 6), range(2, 5), (1, 3, 5), range(3, 4)],
    "top of a word": [range(59, 63), (0, 31, 62), range(61, 65), range(3)],
    "negative": [range(-2, 2), (-70, -1, 0, 70), range(4), range(-1, 0)],
    "vast": [(-(2**53), 0, 1, 2**53), range(2**53 - 2, 2**53 + 1), (0, 1, 2, 5000), range(3)],
}


def random_constraint(rng, domains):
    def literal():
        return rng.choice([0, 1, ~0, ~1])

    scope = tuple(rng.sample(range(len(domains)), rng.randint(1, 4)))
    loose = tuple(rng.choices(range(len(domains)), k=4))
    sample = [rng.choice(domains[v]) for v in scope]
    match rng.randrange(8):
        case 0:
            return AllDifferent(rng.choice([scope, scope, loose]))
        case 1:
            return Clause(tuple(literal() for _ in scope))
        case 2:
            rows = itertools.product(*([*domains[v], 7] for v in scope))
            return Table(scope, frozenset(row for row in rows if rng.random() < 0.6))
        case 3:
            return Element(loose[0], scope, loose[1])
        case 4:
            word = rng.choice([scope, loose])
            steps = itertools.product(range(3), {value for v in word for value in domains[v]})
            moves = frozenset((*step, rng.randrange(3)) for step in steps if rng.random() < 0.9)
            return Automaton(word, moves, frozenset(rng.sample(range(3), 2)))
    weights = tuple(rng.choice([1, 1, 1, 1, -1, 2, -4, 9]) for _ in scope)
    bound = sum(w * value for w, value in zip(weights, sample, strict=True)) + rng.choice([0, 0, 1])
    relation = rng.choice(["==", "==", "<=", "!="])
    return Linear(weights, scope, relation, bound, rng.choice([None, literal()]))


def random_model(rng, family):
    domains = (FLAGS, FLAGS, *rng.choices(DOMAINS[family], k=4))
    constraints = [random_constraint(rng, domains) for _ in range(rng.randint(0, 4))]
    if rng.random() < 0.3:
        constraints.append(AllDifferent(tuple(rng.sample(range(2, 6), 3))))
    answer = tuple(rng.sample(range(6), rng.choice([0, 2, 4, 6, 6])))
    return FrozenModel(
        domains=domains,
        names=tuple("abcdef"),
        constraints=tuple(constraints),
        labels=(None,) * len(constraints),
        answer=answer,
        determined=len(answer) == 6,
        objective=Objective(rng.randrange(6), maximize=rng.random() < 0.5),
        order=tuple(rng.sample(range(6), rng.choice([0, 0, 3]))),
    )


def new_run():
    return Run(as_problem(Model()), "all")


@pytest.mark.parametrize("work", [1, 10**6], ids=["pausing at every step", "in one go"])
@pytest.mark.parametrize("family", DOMAINS)
def test_every_task_agrees_with_brute_force(family, work, monkeypatch):
    monkeypatch.setattr(machine, "_WORK_PER_SLICE", work)
    rng = random.Random(f"{family} {work}")
    for _ in range(20 if work == 1 else 60):
        model = random_model(rng, family)
        truth = {row for row in itertools.product(*model.domains) if model.holds(row)}
        answers = sorted({tuple(row[v] for v in model.answer) for row in truth})

        found = [tuple(row) for row in Search().assignments(model, new_run(), math.inf)]
        assert truth.issuperset(found), model
        assert sorted(tuple(row[v] for v in model.answer) for row in found) == answers, model
        assert sum(Search().count(model, new_run())) == len(answers), model

        sign, cost = -1 if model.objective.maximize else 1, model.objective.variable
        better = [tuple(row) for row in Search().improvements(model, new_run())]
        losses = [sign * row[cost] for row in better]
        assert truth.issuperset(better), model
        assert losses == sorted(set(losses), reverse=True), model
        assert losses[-1:] == sorted(sign * row[cost] for row in truth)[:1], model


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
