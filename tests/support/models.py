"""Random small models as `kind: model` puzzles, and their solutions by Python's own `eval`."""

import itertools

from kenzan.models.schema import puzzle_from

SCALARS = ["x", "y", "q[0]", "q[1]", "q[-1]"]
PYTHON = {
    "distinct": lambda items: len(items := list(items)) == len(set(items)),
    "windows": lambda items, n: [items[i : i + n] for i in range(len(items) - n + 1)],
}
NUMBERS = [
    *("{n} + {n}", "{n} - {n}", "{n} * {n}", "{n} // {n}", "{n} % {n}", "-{n}", "{v} ** 2"),
    *("abs({n})", "min({n}, {n})", "max({n}, {n}, {n})", "{n} if {c} else {n}", "{c}"),
    *("q[{v}]", "[{n}, {n}][1]", "{n} or {n}", "{n} and {n}", "sum({l})", "len({l})"),
    *("max({l})", "min({l})", "2 ** abs({v})", "[3, 1, -2][{v}]"),
]
CONDITIONS = [
    *("{n} == {n}", "{n} != {n}", "{n} < {n}", "{n} >= {n}", "{n} <= {n} < {n}"),
    *("{c} and {c}", "{c} or {c}", "{c} or {c} or {c}", "not {c}", "{c} == {c}"),
    *("{n} in {l}", "{n} not in {l}", "distinct({l})", "[{n}, {n}] <= [{n}, {n}]"),
    *("all({n} // i != 1 for i in {l})", "any(i > {n} for i in {l})", "[{n}, {n}] == q[:2]"),
    "all(a != b for a, b in windows(q, 2))",
]
LISTS = [
    *("q", "[{n}, {n}, {n}]", "q[:{v}]", "q[{v}:]", "range({v})", "range({v}, {v})"),
    *("[i for i in q if i > {n}]", "[i + j for i in q[:2] if {c} for j in [{n}, 1]]", "q + [{n}]"),
]


def random_text(rng, forms, depth):
    def part(letter):
        if letter == "v" or (letter == "n" and (depth == 0 or rng.random() < 0.4)):
            is_variable = letter == "v" or rng.random() < 0.7
            return rng.choice(SCALARS) if is_variable else f"({rng.randint(-2, 3)})"
        if depth == 0:
            return "q" if letter == "l" else f"({part('v')} < {part('n')})"
        inner = {"n": NUMBERS, "c": CONDITIONS, "l": LISTS}[letter]
        return f"({random_text(rng, inner, depth - 1)})"

    first, *rest = rng.choice(forms).split("{")
    return first + "".join(part(piece[0]) + piece[2:] for piece in rest)


def random_puzzle(rng):
    def span(width):
        low = rng.randint(-2, 1)
        return {"min": low, "max": low + rng.randint(0, width)}

    data = {
        "kind": "model",
        "variables": {"x": span(4), "y": span(3), "q": span(2) | {"shape": [3]}},
        "rules": [
            {"require": random_text(rng, CONDITIONS, rng.randint(0, 2))}
            for _ in range(rng.randint(1, 2))
        ],
    }
    if rng.random() < 0.5:
        data[rng.choice(["minimize", "maximize"])] = random_text(rng, NUMBERS, 1)
    return puzzle_from(data)


def all_solutions(puzzle):
    x, y, q = (range(v.min, v.max + 1) for v in puzzle.variables.values())
    rules = [compile(rule.value, "rule", "eval") for rule in puzzle.rules]
    objective = compile(puzzle.minimize or puzzle.maximize or "None", "objective", "eval")
    found = []
    for row in itertools.product(x, y, q, q, q):
        values = {"x": row[0], "y": row[1], "q": list(row[2:])}
        try:
            if all(eval(rule, PYTHON | values) for rule in rules):
                found.append(({"values": values}, eval(objective, PYTHON | values)))
        except (ZeroDivisionError, IndexError, ValueError):
            continue
    return found
