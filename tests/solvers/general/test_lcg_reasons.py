"""Each reason that a propagator of `lcg` gives is checked against brute force.

The engine runs as plain Python on one propagator, and takes random decisions.
"""

import functools
import itertools
import random

import networkx as nx
import numpy as np
import pytest

from kenzan.models.core.constraints import Automaton
from kenzan.solvers.general.lcg.engine import propagators as p
from kenzan.solvers.general.lcg.engine.analysis import add_causes
from kenzan.solvers.general.lcg.engine.integers import at_least, get_max, get_min
from kenzan.solvers.general.lcg.engine.literals import DEFERRED, KIND_MASK, LISTED
from kenzan.solvers.general.lcg.engine.loading import load
from kenzan.solvers.general.lcg.engine.propagation import propagate
from kenzan.solvers.general.lcg.engine.state import FALSE, NONE, TRUE, Engine
from kenzan.solvers.general.lcg.engine.trail import backtrack, decide
from kenzan.solvers.general.lcg.posting import graphs, tables
from kenzan.solvers.general.lcg.posting.diagrams import of_table
from kenzan.solvers.general.lcg.posting.encoding import Encoding

BIT = range(2)


def at_most(rng):
    weights, bound = sorted(rng.choices([1, 2, 5], k=6), reverse=True), rng.randint(1, 9)
    out = Encoding([BIT] * 6)
    out.add(p.AtMost(weights, [out.literal(x) for x in range(6)], bound))
    return out, lambda v: sum(w * x for w, x in zip(weights, v, strict=True)) <= bound


def sum_at_most(rng):
    domains = rng.choice([[range(-2, 3), (0, 3, 7), range(6)], [range(3)] + [BIT] * 8])
    weights, bound = rng.choices([-3, -1, 1, 2, 4], k=len(domains)), rng.randint(-4, 6)
    out = Encoding([*domains, BIT])
    views = [out.view(x) ^ (weight < 0) for x, weight in enumerate(weights)]
    out.add(p.SumAtMost([*map(abs, weights)], views, bound, out.literal(len(domains))))
    return out, lambda v: not v[-1] or sum(map(int.__mul__, weights, v)) <= bound


def precedences(rng):
    out, gaps = Encoding([range(6)] * 3 + [BIT] * 3), rng.choices([-2, -1, 0, 1, 2], k=3)
    for x, gap in enumerate(gaps):
        after, guard = out.view((x + 1) % 3), out.literal(3 + x)
        out.add(p.Precedence(out.view(x), gap, after, guard, out.precedence_records))
    return out, lambda v: all(not v[3 + x] or v[x] + gaps[x] <= v[(x + 1) % 3] for x in range(3))


def element(rng):
    out = Encoding([range(3), *(range(low, low + 4) for low in rng.choices(range(4), k=4))])
    for side in BIT:
        items = [out.view(x) ^ side for x in (1, 2, 3)]
        out.add(p.BoundsElement([*out.choices(0).values()], items, out.view(4) ^ side))
    return out, lambda v: v[1 + v[0]] == v[4]


def all_different(rng):
    out = Encoding([range(low, low + rng.randint(2, 4)) for low in rng.choices(range(4), k=5)])
    for side in BIT:
        out.add(p.HallIntervals([out.view(x) ^ side for x in range(5)]))
    return out, lambda v: len(set(v)) == 5


def diagram(rng):
    rows = frozenset(rng.sample(list(itertools.product(range(3), repeat=5)), 25))
    out, scope = Encoding([range(3)] * 5), rng.choice([(0, 1, 2, 3, 4), (0, 1, 2, 1, 4)])
    tables._post_diagram(out, scope, of_table(rows, 5))
    return out, lambda v: tuple(v[x] for x in scope) in rows


def automaton(rng):
    moves = {(state, value): rng.randrange(4) for state in range(4) for value in range(3)}
    moves, accepting = (
        dict(rng.sample(sorted(moves.items()), 9)),
        frozenset(rng.sample(range(4), 2)),
    )
    out, transitions = Encoding([range(3)] * 5), frozenset((*k, to) for k, to in moves.items())
    tables.post_automaton(out, Automaton(tuple(range(5)), transitions, accepting))
    return out, lambda v: functools.reduce(lambda *step: moves.get(step), v, 0) in accepting


def random_edges(rng, size, count):
    return rng.choices(list(itertools.combinations(range(size), 2)), k=count)


def components(size, edges, present):
    graph = nx.empty_graph(size)
    graph.add_edges_from(itertools.compress(edges, present))
    return list(nx.connected_components(graph))


def connectivity(rng):
    size, switched = rng.choice([(8, 0), (4, 5)])
    edges, out = random_edges(rng, size, switched or 11), Encoding([BIT] * (size + switched))
    present = [out.literal(size + x) if switched else TRUE for x in range(len(edges))]
    arcs = graphs.arcs_of(size, [(*edge, on) for edge, on in zip(edges, present, strict=True)])
    out.add(graphs._connectivity([out.literal(x) for x in range(size)], arcs))

    def holds(v):
        counts = [v[a] and v[b] and (not switched or v[size + x]) for x, (a, b) in enumerate(edges)]
        return sum(v[min(part)] for part in components(size, edges, counts)) <= 1

    return out, holds


def single_cycle(rng):
    edges = [(0, 1), (1, 2), (0, 2), (3, 4), (3, 4), *random_edges(rng, 5, 3)]
    out = Encoding([BIT] * 13)
    arcs = graphs.arcs_of(5, [(*edge, out.literal(5 + x)) for x, edge in enumerate(edges)])
    visited = [out.literal(node) for node in range(5)]
    graphs._none_or_two(out, visited, arcs)
    out.add(p.SingleCycle(visited, *arcs, [0] * 5, [0] * 5))

    def holds(v):
        ends = sum(itertools.compress(edges, v[5:]), ())
        if any(ends.count(node) != 2 * v[node] for node in range(5)):
            return False
        return sum(v[min(part)] for part in components(5, edges, v[5:])) <= 1

    return out, holds


def reachability(rng):
    ends = [(0, 1), (1, 2), (2, 0), *rng.sample(list(itertools.permutations(range(4), 2)), 4)]
    out = Encoding([BIT] * 11)
    visited = [out.literal(node) for node in range(4)]
    arcs = [(a, b, out.literal(4 + x)) for x, (a, b) in enumerate(ends)]
    for a, b, present in arcs:
        out.clauses(present ^ 1, [visited[a], visited[b]])
    for each in graphs._reachability(visited, arcs):
        out.add(each)

    def holds(v):
        graph = nx.DiGraph(itertools.compress(ends, v[4:]))
        graph.add_nodes_from(itertools.compress(range(4), v))
        return all(v[node] for node in graph) and (not graph or nx.is_strongly_connected(graph))

    return out, holds


def group_totals(rng):
    edges, asked = random_edges(rng, 5, 5), rng.sample(range(5), 3)
    amounts = rng.sample([range(1, 2), range(1, 2), range(1, 2), range(1), range(3)], 5)
    out = Encoding([*amounts, *[BIT] * 5, *[range(1, 4)] * 3])
    arcs = graphs.arcs_of(5, [(*edge, out.literal(5 + x)) for x, edge in enumerate(edges)])
    totals = [out.view(10 + asked.index(node)) if node in asked else NONE for node in range(5)]
    room = ([0] * 5 for _ in range(11))
    out.add(p.GroupTotals([*map(out.view, range(5))], totals, *arcs[:3], *room))
    parts = {on: components(5, edges, on) for on in itertools.product(BIT, repeat=5)}

    def holds(v):
        sums = {node: sum(v[x] for x in part) for part in parts[v[5:10]] for node in part}
        return tuple(sums[node] for node in asked) == v[10:]

    return out, holds


MAKERS = [
    *(at_most, sum_at_most, precedences, element, all_different),
    *(diagram, automaton, connectivity, reachability, single_cycle, group_totals),
]


class Trial:
    def __init__(self, out, holds):
        out.complete()
        self.out, self.holds, self.s = out, holds, Engine(work=10**9)
        self.s.program, self.s.propagators = out.flush()
        load(self.s)
        self.solutions = list(filter(holds, itertools.product(*out.domains)))
        self.variables = list(out._views)
        self.values = {
            literal: (x, value)
            for x, domain in enumerate(out.domains)
            if len(domain) == 2 or x in out._listed
            for value, literal in out.choices(x).items()
        }
        self.checked = 0

    def is_true(self, literal, v):
        if (view := self.s.view_of[literal]) != NONE:
            return (-1 if view & 1 else 1) * v[self.variables[view >> 1]] >= self.s.bound_of[
                literal
            ]
        if literal in self.values:
            return v[self.values[literal][0]] == self.values[literal][1]
        return literal != FALSE and (literal == TRUE or not self.is_true(literal ^ 1, v))

    def check(self, literal, reason, position):
        s = self.s
        if reason == NONE or reason & KIND_MASK not in (LISTED, DEFERRED):
            return
        s.causes.clear()
        add_causes(s, literal, reason)
        assert all(s.truth[c] > 0 and s.position_of[c >> 1] < position for c in s.causes)
        for v in self.solutions:
            assert self.is_true(literal, v) or not all(self.is_true(c, v) for c in s.causes)
        self.checked += 1

    def descend(self, rng):
        """Decide at random until a conflict or a solution. False if there is no solution at all."""
        s = self.s
        backtrack(s, 0)
        while (holds := propagate(s)) and (options := self.options(rng)):
            decide(s, rng.choice(options)())
        for position, literal in enumerate(s.trail):
            self.check(literal, s.reason_of[literal >> 1], position)
        if holds:
            values = self.out.values(*map(np.array, (s.truth, s.lower)))
            assert self.holds(tuple(values.tolist()))
        else:
            self.check(s.failed_literal, s.failed_reason, len(s.trail))
        return holds or bool(s.decisions)

    def options(self, rng):
        s = self.s
        literals = [lambda x=x: x for x, truth in enumerate(s.truth) if not truth]
        return literals + [
            lambda x=x: at_least(s, x, rng.randint(get_min(s, x) + 1, get_max(s, x)))
            for x in range(len(s.lower))
            if get_min(s, x) < get_max(s, x)
        ]


@pytest.mark.parametrize("make", MAKERS)
def test_every_reason_implies_its_literal_and_every_fixed_point_is_a_solution(make, monkeypatch):
    monkeypatch.setattr(p.precedence, "_RAISES_BETWEEN_CHECKS", 1)
    checked = 0
    for seed in range(10):
        trial = Trial(*make(rng := random.Random(seed)))
        if trial.s.is_refuted or not all(trial.descend(rng) for _ in range(20)):
            assert not trial.solutions
        checked += trial.checked
    assert checked > 50


def test_every_propagator_is_tried():
    made = {type(each) for make in MAKERS for each in make(random.Random(0))[0]._propagators}
    assert made == set(p.PROPAGATORS)
