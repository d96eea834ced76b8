"""One class makes a constraint usable anywhere in an expression, and counts stay right."""

import itertools
import pickle
from dataclasses import dataclass

import pytest

from kenzan.models import Model, all_different, if_else, total
from kenzan.models.core.constraints import GlobalConstraint, GlobalFunction
from kenzan.models.core.expressions import all_of, any_of
from kenzan.models.core.lowering import lower
from kenzan.solvers import solve

RING = ((0, 1), (1, 2), (2, 3), (3, 4), (4, 0))


def group_of(node, items):
    group = {node}
    for _ in items:
        group |= {n for e in RING if group & set(e) and items[e[0]] == items[e[1]] for n in e}
    return group


def linked(args, edges, out):
    """Whether a path of equal items joins two nodes, by Warshall's algorithm on new variables."""
    nodes = range(len(args))
    joined = {(a, b): int(a == b) for a in nodes for b in nodes}
    for a, b in edges:
        joined[a, b] = joined[b, a] = args[a] == args[b]
    for via in nodes:
        for a, b in itertools.combinations(nodes, 2):
            either = any_of([joined[a, b], all_of([joined[a, via], joined[via, b]])])
            joined[a, b] = joined[b, a] = out.expression(out.variable(either))
    return joined


@dataclass(frozen=True)
class GroupSize(GlobalFunction):
    node: int

    def apply(self, args):
        return len(group_of(self.node, args))

    def bounds(self, args):
        return 1, len(args)

    def decompose(self, args, out):
        joined = out.once(("groups", *map(out.variable, args)), lambda: linked(args, RING, out))
        return total(joined[self.node, other] for other in range(len(args)))


@dataclass(frozen=True)
class Connected(GlobalConstraint):
    edges: tuple

    def holds(self, values):
        items = [values[v] for v in self.variables]
        chosen = {node for node, item in enumerate(items) if item}
        return not chosen or group_of(min(chosen), items) == chosen

    def decompose(self, args, out):
        joined = linked(args, self.edges, out)
        return all_of(any_of([args[a] == 0, args[b] == 0, j]) for (a, b), j in joined.items())


def is_one_arc(bits):
    return sum(bits[a] != bits[b] for a, b in RING) <= 2


def size(node, items):
    return len(group_of(node, items))


CASES = {
    "required": (lambda x: Connected.of(x, RING), is_one_arc),
    "negated": (lambda x: ~Connected.of(x, RING), lambda x: not is_one_arc(x)),
    "guarded": (lambda x: x[0] | Connected.of(x, RING), lambda x: x[0] or is_one_arc(x)),
    "counted": (
        lambda x: Connected.of(x, RING) + x[1] + x[2] == 2,
        lambda x: is_one_arc(x) + x[1] + x[2] == 2,
    ),
    "repeats and constants": (
        lambda x: Connected.of([x[0], 0, x[0], 1 - x[1], x[2]], RING),
        lambda x: is_one_arc([x[0], 0, x[0], 1 - x[1], x[2]]),
    ),
    "a function in a branch": (
        lambda x: if_else(x[0], GroupSize(1)(x), GroupSize(3)(x) + 1) == 3,
        lambda x: (size(1, x) if x[0] else size(3, x) + 1) == 3,
    ),
    "nested": (
        lambda x: ~all_different([GroupSize(0)(x), GroupSize(2)(x), 2]),
        lambda x: len({size(0, x), size(2, x), 2}) < 3,
    ),
    "an argument that may raise": (
        lambda x: x[1] | ~Connected.of([1 // x[0], *x[1:]], RING),
        lambda x: x[1] or (x[0] and not is_one_arc(x)),
    ),
    "tabulated": (
        lambda x: GroupSize(0)([x[0], x[1], 1, 1, 0]) == 2,
        lambda x: size(0, [x[0], x[1], 1, 1, 0]) == 2,
    ),
}


@pytest.mark.parametrize("solver", ["cpsat", "constraint", "search"])
@pytest.mark.parametrize("case", CASES)
def test_it_means_what_its_definition_says_wherever_it_stands(solver, case):
    build, truth = CASES[case]
    model = Model()
    model.add(build(model.bool_array(5)))
    rows = list(itertools.product((0, 1), repeat=5))
    expected = [row for row in rows if truth(row)]
    assert 0 < len(expected) < len(rows)
    assert list(filter(pickle.loads(pickle.dumps(model.freeze())).holds, rows)) == expected
    assert solve(model, solver, "count").count == len(expected)
    found = solve(model, solver, "all").solutions
    assert sorted(tuple(each["values"].values()) for each in found) == expected


def test_a_required_condition_reaches_a_solver_that_posts_it_natively():
    model = Model()
    model.add(Connected.of(model.bool_array(5)[::-1], RING))
    assert lower(model.freeze(), [Connected]).constraints == (Connected((4, 3, 2, 1, 0), RING),)


def test_on_plain_numbers_it_is_a_plain_number():
    assert Connected.of([1, 0, 1, 0, 0], RING) is False
    assert GroupSize(0)([1, 0, 0, 1, 1]) == 3
