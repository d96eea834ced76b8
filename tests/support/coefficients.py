"""Random small models with coefficients from 1 to 2**53, and their solutions by Python's `eval`."""

import itertools

from kenzan.models import InputError
from kenzan.models.schema import puzzle_from

TERMS = [
    *["{k} * {x}"] * 8,
    *("{k} * ({x} > {y})", "({k} if {x} == {y} else 1)", "{k} * {x} * {y}", "abs({k} * {x} - {y})"),
    *("max({k} * {x}, {y})", "({k} * {x}) // 3", "({k} * {x}) % 7", "[{k}, 1, -{k}][{x} % 3]"),
]


def random_puzzle(rng):
    while True:
        try:
            return puzzle_from(_random_data(rng))
        except InputError as error:
            if "2**53" not in error.cause:
                raise


def _random_data(rng):
    scale = 2 ** rng.randint(0, 53)
    spans = {name: rng.choice([(0, 1), (0, 1), (0, 2), (-1, 1), (0, 3)]) for name in "abcd"}
    names = list(spans)[: rng.randint(2, 4)]

    def coefficient():
        near = max(scale - rng.randint(0, 3), 1)
        return rng.choice([near, rng.randint(1, scale), rng.randint(1, scale), rng.randint(1, 9)])

    def total():
        return " ".join(
            f"{rng.choice('++-')} "
            + rng.choice(TERMS).format(k=coefficient(), x=name, y=rng.choice(names))
            for name in rng.sample(names, rng.randint(1, len(names)))
        )

    def comparison():
        """Its bound is at or beside a value that the sum takes, where rounding would show."""
        left = total()
        bound = eval(left, {name: rng.randint(*spans[name]) for name in names})
        relation = rng.choice(["<=", ">=", "<=", ">=", "==", "!="])
        return f"{left} {relation} {bound + rng.choice([0, 0, 0, 1, -1])}"

    def rule():
        return " or ".join(comparison() for _ in range(rng.choice([1, 1, 2])))

    return {
        "kind": "model",
        "variables": {name: {"min": spans[name][0], "max": spans[name][1]} for name in names},
        "rules": [{"require": rule()} for _ in range(rng.randint(1, 2))],
        rng.choice(["minimize", "maximize"]): total(),
    }


def all_solutions(puzzle):
    rule = compile(" and ".join(f"({each.value})" for each in puzzle.rules), "rule", "eval")
    objective = compile(puzzle.minimize or puzzle.maximize, "objective", "eval")
    rows = itertools.product(*(range(v.min, v.max + 1) for v in puzzle.variables.values()))
    assignments = (dict(zip(puzzle.variables, row, strict=True)) for row in rows)
    return [({"values": v}, eval(objective, {}, v)) for v in assignments if eval(rule, {}, v)]
