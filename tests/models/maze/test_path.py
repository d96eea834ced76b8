"""The building blocks: orders, the circuit and the path variable."""

import random
from itertools import product

import pytest

from kenzan.models import InputError, Model, Path
from kenzan.models.core.constraints import Circuit
from kenzan.models.core.dfa import DEAD, Dfa
from kenzan.models.core.pattern import parse_pattern
from kenzan.models.maze import derivatives
from kenzan.solvers import solve

from support.maze import matches, random_pattern

ROADS = [(1, 2, "bus", 3), (2, 3, "rail", 4), (1, 3, "air", 9), (1, 3, "rail", 8)]


def accepts(dfa, types):
    state = 0
    for each in types:
        if (state := dfa.step(state, each)) == DEAD:
            return False
    return state in dfa.accepting


def test_the_automaton_and_the_judge_match_as_python_does():
    words = [word for size in range(5) for word in product(["A", "B", None], repeat=size)]
    texts = [random_pattern(random.Random(seed), 3) for seed in range(120)]
    for text in [*texts, "", "A |", "(A*)*", "(A?){2,3} B", "A{0}", "A{,2}", "(A* B){2,}"]:
        pattern = parse_pattern(text)
        dfa = Dfa.of([pattern])
        for word in words:
            assert (
                accepts(dfa, word) == derivatives.matches(pattern, word) == matches(text, word)
            ), text


def test_the_judge_does_not_backtrack():
    assert not derivatives.matches(parse_pattern("((A*)* | A A)* B"), ["A"] * 20_000)


@pytest.mark.parametrize("solver", ["constraint", "cpsat"])
def test_a_circuit_means_the_same_natively_and_rewritten(solver):
    for seed in range(25):
        rng, model = random.Random(seed), Model()
        nodes = range(rng.randint(2, 4))
        ends = [(a, (a + 1) % len(nodes)) for a in nodes]
        ends += [rng.sample(nodes, 2) for _ in range(3)]
        ends += [(a, a) for a in nodes if seed % 2 or rng.random() < 0.5]
        literals = [rng.choice([v := model.bool_var().index, ~v]) for _ in ends]
        circuit = Circuit(tuple((*pair, lit) for pair, lit in zip(ends, literals, strict=True)))
        model.add(circuit)
        expected = sum(map(circuit.holds, product((0, 1), repeat=len(ends))))
        assert solve(model, solver, "count").count == expected > 0


def test_a_path_in_a_plain_model():
    model = Model()
    path = Path(model, ROADS, start=1, goal=3, order="bus* rail*")
    assert solve(model, "cpsat", "count").count == 2
    model.minimize(path.cost)
    result = solve(model, "cpsat", "best")
    assert result.cost == 7
    assert path.decode(result.solutions[0]["values"]) == {"nodes": ["1", "2", "3"], "edges": [0, 1]}


def test_two_paths_that_share_no_edge():
    model = Model()
    there, back = Path(model, ROADS, 1, 3, name="there"), Path(model, ROADS, 3, 1, name="back")
    model.add(there.crosses(edge) + back.crosses(edge) <= 1 for edge in range(len(ROADS)))
    assert solve(model, "cpsat", "count").count == 3 * 2


def test_what_a_path_cannot_reach_is_still_an_expression():
    model = Model()
    path = Path(model, [*ROADS, (8, 9)], 1, 3)
    model.add(path.visits(2) & ~path.visits(9) & ~(path.uses("boat") > 0))
    assert solve(model, "cpsat", "count").count == 1


def test_a_walk_needs_a_bound():
    with pytest.raises(InputError, match="max_length"):
        Path(Model(), ROADS, 1, 3, kind="walk")
