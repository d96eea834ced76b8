"""The global constraints mean the same to every solver and to `verify`, wherever they stand."""

import itertools
import pickle
import random

import pytest

from kenzan import models
from kenzan.models import InputError, Model, value_of, verify
from kenzan.models.core import flattener
from kenzan.models.core.constraints import Groups, reach
from kenzan.models.core.lowering import lower
from kenzan.solvers import solve
from kenzan.solvers.general import GeneralSolver
from kenzan.solvers.registry import get_solver, solver_names
from kenzan.solvers.run import Run

from support.globals import CALLS, CONTEXTS, assignments, puzzle, random_case, satisfying

SOLVERS = [
    n for n in solver_names() if n != "minizinc" and isinstance(get_solver(n), GeneralSolver)
]


def grid(height, width, low=0, high=1):
    return {"min": low, "max": high, "shape": [height, width]}


def listed(result):
    assert result.complete, result.reason
    return sorted((each["values"] for each in result.solutions), key=str)


@pytest.mark.parametrize("name", CALLS)
def test_solvers_and_verify_agree_with_brute_force(name, monkeypatch):
    monkeypatch.setattr(flattener, "_MOST_ROWS_REQUIRED", 0)  # or a table would hide the rewrites
    rng = random.Random(name)
    for context in (*CONTEXTS[:2], rng.choice(CONTEXTS[2:])):
        made, expected = random_case(rng, name, context)
        assert [each for each in assignments() if verify(made, {"values": each})] == expected
        for solver in SOLVERS:
            assert listed(solve(made, solver, "all")) == sorted(expected, key=str), solver
        assert solve(made, "search", "count").count == len(expected)


@pytest.mark.parametrize("seed", range(8))
def test_clues_about_groups_agree_with_brute_force(seed, monkeypatch):
    monkeypatch.setattr(reach, "_MOST_LAYERS", seed // 4 * 9)  # large groups go another way
    rng, expected, rule = random.Random(seed), [], ""
    cells = list(itertools.product(range(2), range(4)))
    boards = [
        {"g": [list(bits[:4]), list(bits[4:])]} for bits in itertools.product((0, 1), repeat=8)
    ]
    while not expected:
        clued, (r, c) = rng.sample(cells, 2), rng.choice(cells)
        marks = [[int((i, j) in clued) for j in range(4)] for i in range(2)]
        other = [
            f"all(g[r][c] or group_sum(g, {marks})[r][c] == 1 for r, c in {cells})",
            f"group_size(g)[{r}][{c}] > 2 and group_sum(g, g)[{r}][{c}] != 3",
        ][seed % 2]
        clues = [f"group_size(g)[{i}][{j}] == {rng.randint(1, 4)}" for i, j in clued]
        expected = satisfying(rule := " and ".join([*clues, other]), boards)
    made = puzzle(rule, {"g": grid(2, 4)})
    assert solve(made, "search", "count").count == len(expected)
    assert answers_without_keeping_counts(made) == len(expected)


def answers_without_keeping_counts(made):
    """How many answers CP-SAT finds one by one, on the encodings that it uses when not counting."""
    [stage] = made.stages("all", made.encodings[0])
    return len(list(get_solver("cpsat").assignments(stage.model, Run(made, "all"), limit=2)))


# The first two are in the OEIS, as A059525 (here with the empty set) and A140517.
@pytest.mark.parametrize(
    ("rule", "variables", "count"),
    [
        ("connected(g)", {"g": grid(3, 3)}, 219),
        ("loop(a, d)", {"a": grid(3, 2), "d": grid(2, 3)}, 13),
        ("not loop(a, d)", {"a": grid(3, 2), "d": grid(2, 3)}, 2**12 - 13),
        ("circuit(g[0])", {"g": grid(1, 5, 0, 4)}, 24),
        ("inverse(g[0], g[1])", {"g": grid(2, 4, -1, 4)}, 24),
        ("group_size(g) == g", {"g": grid(2, 3, 1, 6)}, 33),
        ("runs(g[0]) == [2, 1, 1]", {"g": grid(1, 9)}, 20),
    ],
)
def test_counts_are_the_known_ones(rule, variables, count):
    made = puzzle(rule, variables)
    assert solve(made, "search", "count").count == count
    assert count > 100 or answers_without_keeping_counts(made) == count


def test_a_clue_in_every_cell_works_the_groups_out_once():
    """Worked out for each of the 1,600 cells, they would pass the limit on a rule's steps."""
    lines = "[[(r + c) % 2 for c in range(40)] for r in range(40)]"
    rule = f"all(group_sum(g, {lines})[r][c] == 800 for r in range(40) for c in range(40))"
    made = puzzle(rule, {"g": grid(40, 40)})
    assert verify(made, {"values": {"g": [[1] * 40] * 40}})
    [stage] = made.stages("one", made.encodings[0])
    [groups] = [c for c in lower(stage.model, [Groups]).constraints if isinstance(c, Groups)]
    assert [len(measure.totals) for measure in groups.measures] == [1600]


def test_groups_are_worked_out_again_when_a_name_changes_or_they_may_raise():
    for rule in (
        "all(group_size([[b[0], x, b[2]]])[0][1] == 2 for x in [b[1], 1 - b[1]])",
        "all(not b[i] or group_size([[1 // b[2], b[1]]])[0][i] == 2 for i in range(2))",
    ):
        expected = satisfying(rule, assignments())
        assert listed(solve(puzzle(rule), "search", "all")) == sorted(expected, key=str)


def test_a_model_built_in_python_can_call_them_all():
    model = Model()
    shaded, order = model.bool_array((2, 3), "shaded"), model.int_array(0, 2, (2, 3), "order")
    sizes = models.group_size(shaded)
    model.add([models.connected(shaded), sizes[0, 0] == 3, models.runs(shaded[0]) == [2]])
    model.add([models.runs(shaded[1]) != [], models.total(models.neighbours(shaded, 0, 0)) == 2])
    model.add([models.circuit(order[0]), models.inverse(*order), models.lex_less(*order)])
    [solution] = solve(model, "cpsat", "all").solutions
    assert value_of([sizes, order], solution) == [[[3, 3, 3], [3, 3, 3]], [[1, 2, 0], [2, 0, 1]]]
    assert value_of(shaded, solution) == [[1, 1, 0], [1, 0, 0]]
    assert pickle.loads(pickle.dumps(model.freeze())).holds(list(solution["values"].values()))


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("connected(b)", "expected a list"),
        ("connected([b, n])", "rows of one length"),
        ("connected(b, [(0, 3)])", "from 0 to 2, not 3"),
        ("connected(b, [(0, n[0])])", "are constants"),
        ("group_sum([b], [n])[0][0]", "the same shape"),
        ("loop([b, b], [b])", "`down` must be 1 by 4, not 1 by 3"),
        ("no_overlap(b, n)", "one length, not 3 and 2"),
        ("cumulative(b, b, b)", r"expected cumulative\(starts, lengths, demands, capacity\)"),
    ],
)
def test_a_misuse_is_named(rule, cause):
    with pytest.raises(InputError, match=cause):
        puzzle(rule)
