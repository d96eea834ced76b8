"""`sat` and its encodings, against brute force. MiniSat reads the exported formulas."""

import itertools
import random

import pytest
from pysat.formula import CNF
from pysat.solvers import Minisat22

from kenzan.compare.agreement import suited
from kenzan.models import Model, load
from kenzan.models.core.constraints import Circuit, Connected, Linear, Loop
from kenzan.models.core.model import FrozenModel
from kenzan.models.export.whole import WholeModel
from kenzan.models.problem import Unfinished
from kenzan.solvers import Run, solve
from kenzan.solvers.general import check_conformance
from kenzan.solvers.general.exporting import exported
from kenzan.solvers.general.sat import Sat, cadical, encoding, solver
from kenzan.solvers.general.sat.dimacs import to_cnf
from kenzan.solvers.general.sat.encoding import cnf, sums


def solutions_of(text):
    """The answer in each solution of the whole formula, read by the key in its comments."""
    key = [line.split()[1:] for line in text.splitlines() if line.startswith(("c var ", "c bits "))]
    found = []
    with Minisat22(CNF(from_string=text).clauses) as peer:
        for variable in range(1, int(text.partition("\np cnf ")[2].split()[0]) + 1):
            peer.add_clause([variable, -variable])
        for true in map(set, peer.enum_models()):
            found.append(tuple(value_of(kind, words, true) for kind, _, *words in key))
    return sorted(found)


def value_of(kind, words, true):
    if kind == "var":
        [value] = [int(v) for v, literal in (w.split(":") for w in words) if int(literal) in true]
        return value
    low, step, *bits = map(int, words)
    return low + step * sum(2**place for place, bit in enumerate(bits) if bit in true)


def assert_exact(domains, constraint):
    names = tuple(f"x{n}" for n in range(len(domains)))
    model = FrozenModel(tuple(domains), names, (constraint,), (None,), tuple(range(len(names))))
    truth = [row for row in itertools.product(*domains) if constraint.holds(row)]
    assert solutions_of(to_cnf(WholeModel(model, ()))) == truth, model
    for lazy in (True, False):
        listed = Sat(lazy=lazy).assignments(model, Run(load("diamond"), "all"), 1e9)
        assert sorted(map(tuple, listed)) == truth, model
    return len(truth)


@pytest.mark.parametrize(("unary", "clauses"), [(400, 200_000), (400, 60), (400, 0), (2, 200_000)])
def test_every_way_to_encode_a_sum(unary, clauses, monkeypatch):
    monkeypatch.setattr(encoding, "_MOST_UNARY_VALUES", unary)
    monkeypatch.setattr(sums, "_CLAUSES_FOR_A_SUM", clauses)
    rng = random.Random(unary + clauses)
    for _ in range(30):
        if rng.random() < 0.3:
            terms, weights = [range(2)] * 7, rng.choices([2, -2], k=7)
        else:
            terms = rng.choices([range(2), range(-2, 1), (-3, 0, 4), range(1, 8, 3)], k=4)
            terms = terms[: rng.randint(1, 4)]
            weights = rng.choices([1, 1, -1, 3, -5, 2**40], k=len(terms))
        bound = sum(w * rng.choice(d) for w, d in zip(weights, terms, strict=True))
        relation, guard = rng.choice(["<=", "==", "!="]), rng.choice([None, 0, ~0])
        scope = tuple(range(1, len(terms) + 1))
        linear = Linear(tuple(weights), scope, relation, bound + rng.choice([0, 0, 1]), guard)
        assert_exact([range(2), *terms], linear)


def test_connectivity_by_cuts_and_by_elimination():
    rng, pairs = random.Random(0), list(itertools.combinations(range(7), 2))
    ladder = ((0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3), (0, 3), (1, 4), (2, 5))
    assert assert_exact([range(2)] * 9, Loop(tuple(range(9)), 6, ladder)) == 14
    for _ in range(6):
        edges = tuple(rng.sample(pairs, 9))
        assert_exact([range(2)] * 7, Connected(tuple(range(7)), 7, edges))
        assert_exact([range(2)] * 9, Connected((0,) * 7 + tuple(range(9)), 7, edges))
        arcs = [(0, 1), (1, 0), (2, 3), (3, 4), (4, 2), (1, 2), (4, 0), (rng.choice([1, 3]), 4)]
        arcs = [*dict.fromkeys(arcs), *((node, node) for node in rng.sample(range(5), 3))]
        assert_exact([range(2)] * len(arcs), Circuit(tuple((*a, n) for n, a in enumerate(arcs))))


def test_it_conforms_in_binary_and_in_the_shortest_slices(monkeypatch):
    monkeypatch.setattr(encoding, "_MOST_UNARY_VALUES", 2)
    monkeypatch.setattr(cadical, "_FIRST_SLICE", 1)
    assert check_conformance(Sat(lazy=False), 40, seed=1) == 40


def test_a_wide_cost_is_optimised():
    model = Model()
    x, y = model.int_var(-(2**52), 2**52, "x"), model.int_var(-(2**49), 2**49, "y")
    model.add([x == 7 * y + 3, y % 10 == 1])
    model.maximize(x)
    assert solve(model, "sat").cost == 7 * (2**49 - 1) + 3


@pytest.mark.parametrize(("name", "task"), [("queens", "count"), ("diamond-loop", "count")])
def test_an_exported_formula_has_the_puzzles_count(name, task):
    puzzle = load(name).replace(task=task)
    assert len(solutions_of(exported([puzzle], "cnf"))) == {"queens": 92, "diamond-loop": 4}[name]


def test_a_limit_stops_it_in_the_middle_of_a_search():
    model = Model()
    holes = model.int_array(0, 12, 14, "holes")
    model.add(a != b for a, b in itertools.combinations(holes, 2))
    run = Run(load("diamond"), "one")
    tick = run.tick
    run.tick = lambda: (run.stats.get("conflicts") and run.cancel(), tick())
    with pytest.raises(Unfinished, match="cancelled"):
        next(Sat().assignments(model.freeze(), run, 1))


def test_a_formula_past_the_limit_is_given_up(monkeypatch):
    monkeypatch.setattr(cnf, "MOST_CLAUSES", 1000)
    result = solve(load("hardest-8"), "sat")
    assert result.status == "unknown" and "more than 1,000 clauses" in result.reason


def test_without_python_sat_it_is_left_out(monkeypatch):
    assert "sat" in suited(load("queens"), "count") and "python-sat 1." in Sat().outside_version()
    monkeypatch.setattr(solver, "find_spec", lambda name: None)
    assert "sat" not in suited(load("queens"), "count")
    result = solve(load("queens"), "sat")
    assert result.status == "unsupported" and "pip install python-sat" in result.reason
