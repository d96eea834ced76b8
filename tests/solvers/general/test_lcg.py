"""`lcg` as a whole: its options, its limits, and the questions that one session answers."""

import itertools
import random
from dataclasses import replace

import pytest

from kenzan.models import Model, all_different
from kenzan.models.schema import puzzle_from
from kenzan.models.verification import as_problem
from kenzan.solvers import solve
from kenzan.solvers.general import check_conformance
from kenzan.solvers.general.conformance import _DOMAINS, _random_model
from kenzan.solvers.general.lcg import Lcg, machine, session
from kenzan.solvers.general.lcg.engine import state, tidying
from kenzan.solvers.general.lcg.posting import groups
from kenzan.solvers.general.lcg.switches import with_switches
from kenzan.solvers.run import Run


def queens(n):
    model = Model()
    q = model.int_array(0, n - 1, shape=n, name="q")
    for slope in (-1, 0, 1):
        model.add(all_different(q[i] + slope * i for i in range(n)))
    return model


def ruler(marks):
    model = Model()
    mark = model.int_array(0, 1000, shape=marks, name="mark")
    model.add([mark[0] == 0, *(a < b for a, b in itertools.pairwise(mark))])
    model.add(all_different(b - a for a, b in itertools.combinations(mark, 2)))
    model.minimize(mark[-1])
    return model


def opened(model, solver=None):
    return (solver or Lcg()).session(model, Run(as_problem(Model()), "one"))


@pytest.mark.parametrize("restarts", ["adaptive", "luby", "geometric", "none"])
@pytest.mark.parametrize("branching", ["activity", "order", "mixed"])
def test_every_option_gives_the_known_answers(branching, restarts):
    solver = f"lcg,branching={branching},restarts={restarts}"
    assert solve(queens(8), solver, "count").count == 92
    assert solve(ruler(6), solver, "best").cost == 17


def test_plain_python_and_compiled_code_search_alike():
    plain, compiled = (solve(ruler(5), Lcg(compiled=each), "best") for each in (False, True))
    assert plain.cost == compiled.cost == 11
    assert plain.stats == compiled.stats and plain.stats["conflicts"] > 0


def test_it_conforms_when_it_pauses_and_tidies_at_every_step(monkeypatch):
    monkeypatch.setattr(machine.Interpreter, "work_per_slice", 40)
    monkeypatch.setattr(session, "_SOLUTIONS_FORBIDDEN", 1)
    monkeypatch.setattr(tidying, "_LONGEST_INTERVAL", 1)
    engine = state.Engine
    monkeypatch.setattr(state, "Engine", lambda **options: engine(**options, next_tidy=1))
    assert check_conformance(Lcg(compiled=False), 12, seed=1) == 12
    assert solve(ruler(5), Lcg(compiled=False), "best").cost == 11


def test_counts_survive_the_deletion_of_clauses():
    result = solve(queens(10), "lcg", "count")
    assert result.count == 724 and result.stats["conflicts"] > state.Engine().next_tidy


def test_a_seed_changes_the_search_and_repeats_it():
    found = [solve(queens(12), "lcg", "one", seed=seed).solutions for seed in (0, 1, 2, 1)]
    assert found[1] == found[3] and found[0] != found[1] != found[2]


def test_an_unfinished_optimum_comes_with_a_bound():
    result = solve(ruler(14), "lcg", "best", timeout=0.5)
    assert not result.complete and 13 <= result.bound <= 127


def test_a_cycle_of_bounds_and_a_pigeonhole_need_no_search():
    cycle, pigeons = Model(), Model()
    x, y, z = cycle.int_array(0, 10**12, shape=3)
    cycle.add([x < y, y <= z, (z <= x) | (z + 5 <= y)])
    pigeons.add(all_different(pigeons.int_array(0, 10, shape=12)))
    for model in (cycle, pigeons):
        result = solve(model, "lcg", "one", timeout=20)
        assert result.status == "unsolvable" and result.stats["conflicts"] < 100


def test_an_optimum_far_away_is_reached_in_leaps():
    model = Model()
    x, y = model.int_array(0, 2**52, shape=2)
    model.add(x < y)
    model.maximize(x)
    assert solve(model, "lcg", "best", timeout=20).cost == 2**52 - 1


def test_assumptions_cores_and_nogoods_match_brute_force():
    rng = random.Random(0)
    for choices in _DOMAINS * 10:
        model = _random_model(rng, (range(2), range(2), *rng.choices(choices, k=4)))
        truth, asked = list(filter(model.holds, itertools.product(*model.domains))), opened(model)
        for _ in range(12):
            tests = {}
            for x in rng.sample(range(6), 3):
                value, is_bound, negated = rng.choice(model.domains[x]), *rng.choices([0, 1], k=2)
                literal = (asked.at_least if is_bound else asked.equals)(x, value) ^ negated
                passes = {v for v in model.domains[x] if (v == value or (is_bound and v > value))}
                tests[literal] = (x, set(model.domains[x]) - passes if negated else passes)

            def meeting(literals, tests=tests, truth=truth):
                return [v for v in truth if all(v[tests[a][0]] in tests[a][1] for a in literals)]

            if (values := asked.solve(list(tests))) is None:
                assert not meeting(asked.core)
            else:
                assert tuple(values) in meeting(tests)
            if rng.random() < 0.3:
                asked.forbid(tests)
                truth = sorted(set(truth).difference(meeting(tests)))


def test_switches_leave_just_the_constraints_that_are_on():
    rng, compared = random.Random(1), 0
    for choices in _DOMAINS * 10:
        model = _random_model(rng, (range(2), range(2), *rng.choices(choices, k=4)))
        model = replace(model, labels=tuple(rng.choices("ab", k=len(model.constraints))))
        switched, switches = with_switches(model, "ab", lambda: None)
        asked, rows = opened(switched), list(itertools.product(*model.domains))
        if asked.solve() is None:
            continue
        for kept in ("", "a", "b", "ab"):
            pairs = zip(model.constraints, model.labels, strict=True)
            on = [each for each, label in pairs if label in kept]
            for row in rng.sample(rows, min(5, len(rows))):
                fixed = [*enumerate(row), *((switches[label], 1) for label in kept)]
                found = asked.solve([asked.equals(*each) for each in fixed])
                assert (found is not None) == all(each.holds(row) for each in on)
                compared += 1
    assert compared > 300


def test_groups_give_one_count_whether_whole_or_spelt_out(monkeypatch):
    clues = [[None] * 4 for _ in range(3)]
    clues[0][0], clues[2][2] = 3, 3
    puzzle = puzzle_from({"kind": "nurikabe", "clues": clues})
    whole = solve(puzzle, "lcg", "count")
    monkeypatch.setattr(groups, "_FEW_NODES", 0)
    spelt = solve(puzzle, "lcg", "count")
    assert whole.count == spelt.count == solve(puzzle, "exhaustive", "count").count > 1
    assert whole.stats != spelt.stats
