"""The conformance suite: tries a general solver on random small models, against brute force."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Iterator, Sequence

from ...models.core import constraints as c
from ...models.core.model import FrozenModel, Model, Objective
from ...models.problem import Unfinished
from ...models.verification import as_problem
from ..run import Run
from .driver import GeneralSolver

_SECONDS_EACH = 60
# Variables 0 and 1 are Booleans, and the other four draw their domains from one of these rows.
_DOMAINS: list[list[c.Domain]] = [
    [range(1, 6), range(1, 6), range(2, 5), (1, 3, 5), range(3, 4)],
    [range(59, 63), (0, 31, 62), range(61, 65), range(3)],
    [range(-2, 2), (-70, -1, 0, 70), range(4), range(-1, 0)],
    [(-(2**53), 0, 1, 2**53), range(2**53 - 2, 2**53 + 1), (0, 1, 2, 5000), range(3)],
]


def check_conformance(solver: GeneralSolver, models: int = 200, seed: int = 0) -> int:
    """Raise an `AssertionError` that shows the model, unless the solver answers each one right.

    A solver may give a model up by raising `Unfinished`. This returns how many it answered.
    """
    solver.prepare(as_problem(Model()), "all")
    rng, answered = random.Random(seed), 0
    for choices in itertools.islice(itertools.cycle(_DOMAINS), models):
        model = _random_model(rng, (range(2), range(2), *rng.choices(choices, k=4)))
        try:
            fault = next(_faults(solver, model), None)
        except Unfinished:
            continue
        except Exception as crash:
            raise AssertionError(f"the solver raises {crash!r} on {model}") from crash
        if fault:
            raise AssertionError(f"{fault}, on {model}")
        answered += 1
    if not answered:
        raise AssertionError("the solver gives every model up")
    if not _obeys_its_time_limit(solver):
        raise AssertionError("the solver goes on past its time limit; call run.tick() often")
    return answered


def _faults(solver: GeneralSolver, model: FrozenModel) -> Iterator[str]:
    def read(assignments: Iterator[Sequence[int]], most: int = 10_000) -> list[tuple[int, ...]]:
        return [tuple(values[:6]) for values in itertools.islice(assignments, most)]

    def answers(rows: Sequence[tuple[int, ...]]) -> list[list[int]]:
        return sorted([row[variable] for variable in model.answer] for row in rows)

    assert model.objective is not None
    truth = list(filter(model.holds, itertools.product(*model.domains)))
    expected = [answer for answer, _ in itertools.groupby(answers(truth))]
    listed = read(solver.assignments(model, _run(), math.inf))
    two = read(solver.assignments(model, _run(), 2), 2)
    better = read(solver.improvements(model, _run()))
    for row in {*listed, *two, *better}.difference(truth):
        yield f"the solver gives {row}, which is no solution"
    if answers(listed) != expected:
        yield f"assignments() lists {answers(listed)}, where the answers are {expected}"
    if len(set(map(tuple, answers(two)))) != min(len(expected), 2):
        yield f"assignments() with a limit of 2 gives {two}, where there are {len(expected)}"
    if (count := sum(solver.count(model, _run()))) != len(expected):
        yield f"count() gives {count}, where there are {len(expected)}"
    sign, cost = -1 if model.objective.maximize else 1, model.objective.variable
    losses = [sign * row[cost] for row in better]
    if losses != sorted(set(losses), reverse=True):
        yield f"improvements() gives {better}, which do not each beat the last"
    if losses[-1:] != sorted(sign * row[cost] for row in truth)[:1]:
        yield f"improvements() ends with {better[-1:]}, which is not optimal"


def _obeys_its_time_limit(solver: GeneralSolver) -> bool:
    model = Model()
    model.bool_array(16)
    try:
        sum(solver.count(model.freeze(), _run(timeout=0)))
    except Unfinished:
        return True
    return False


def _run(timeout: float = _SECONDS_EACH) -> Run:
    return Run(as_problem(Model()), "all", timeout)


def _random_model(rng: random.Random, domains: tuple[c.Domain, ...]) -> FrozenModel:
    constraints = tuple(_random_constraint(rng, domains) for _ in range(rng.randint(0, 4)))
    answer = tuple(rng.sample(range(6), rng.choice([0, 2, 4, 6, 6])))
    return FrozenModel(
        domains=domains,
        names=tuple("abcdef"),
        constraints=constraints,
        labels=(None,) * len(constraints),
        answer=answer,
        determined=len(answer) == 6,
        objective=Objective(rng.randrange(6), maximize=rng.random() < 0.5),
        order=tuple(rng.sample(range(6), rng.choice([0, 0, 3]))),
    )


def _random_constraint(rng: random.Random, domains: tuple[c.Domain, ...]) -> c.Constraint:
    scope = tuple(rng.sample(range(6), rng.randint(1, 4)))
    loose = tuple(rng.choices(range(6), k=4))  # these may repeat
    literals = tuple(rng.choices([0, 1, ~0, ~1], k=3))

    def linear() -> c.Constraint:
        weights = {variable: rng.choice([1, 1, 1, 1, -1, 2, -4, 9]) for variable in scope}
        bound = sum(w * rng.choice(domains[v]) for v, w in weights.items()) + rng.choice([0, 0, 1])
        relations: list[c.Relation] = ["==", "==", "<=", "!="]
        guard = rng.choice([None, literals[0]])
        return c.Linear(tuple(weights.values()), scope, rng.choice(relations), bound, guard)

    def table() -> c.Constraint:
        rows = itertools.product(*([*domains[v], 7] for v in scope))
        return c.Table(scope, frozenset(row for row in rows if rng.random() < 0.6))

    def automaton() -> c.Constraint:
        word = rng.choice([scope, loose])
        steps = itertools.product(range(3), sorted({x for v in word for x in domains[v]}))
        moves = frozenset((*step, rng.randrange(3)) for step in steps if rng.random() < 0.9)
        return c.Automaton(word, moves, frozenset(rng.sample(range(3), 2)))

    def circuit() -> c.Constraint:
        taken, other, _ = literals
        return c.Circuit(((0, 1, taken), (1, 0, other), (0, 0, ~taken), (1, 1, ~other)))

    makers: list[Callable[[], c.Constraint]] = [
        *(linear, linear, linear, linear, table, automaton, circuit),
        lambda: c.AllDifferent(rng.choice([scope, scope, loose])),
        lambda: c.AllDifferent(tuple(rng.sample(range(2, 6), 3))),
        lambda: c.Clause(literals[: len(scope)]),
        lambda: c.ExactlyOne(literals[:2]),
        lambda: c.Element(loose[0], scope, loose[1]),
        lambda: c.Maximum(scope, loose[0]),
        lambda: c.Product(rng.choice([0, 1]), loose[0], loose[1]),
    ]
    return rng.choice(makers)()
