"""Small random puzzles that call each global constraint, alone, negated and nested."""

import itertools

from kenzan.models import verify
from kenzan.models.schema import puzzle_from

VARIABLES = {"b": {"min": 0, "max": 1, "shape": [3]}, "n": {"min": -1, "max": 2, "shape": [2]}}


def _list(items):
    return f"[{', '.join(map(str, items))}]"


def _bit(rng):
    return rng.choice([0, 1, 1, "b[0]", "b[1]", "b[2]", "not b[0]", "n[0] > 0", "n[1]"])


def _number(rng):
    return rng.choice([0, 1, 2, "n[0]", "n[1]", "n[0] + 1", "b[0]", "b[1] + b[2]", "2 * b[1]"])


def _row(rng, item, length):
    return _list(item(rng) for _ in range(length))


def _grid(rng, item, height, width):
    return _list(_row(rng, item, width) for _ in range(height))


def _graph(rng):
    ends = [rng.choices(range(4), k=2) for _ in range(rng.randint(2, 5))]
    edges = _list(_list([*pair, *[_bit(rng)] * rng.randint(0, 1)]) for pair in ends)
    return f"connected({_row(rng, _bit, 4)}, {edges})"


def _of_a_group(rng, amounts):
    grid = _grid(rng, rng.choice([_bit, _number]), 2, 3)
    call = f"group_sum({grid}, {_grid(rng, amounts, 2, 3)})" if amounts else f"group_size({grid})"
    cells = [f"{call}[{rng.randrange(2)}][{rng.randrange(3)}]" for _ in range(2)]
    return f"{cells[0]} {rng.choice(['==', '==', '<='])} {rng.choice([1, 2, 3, cells[1], 'n[0]'])}"


def _lists(rng, count, length):
    return ", ".join(_row(rng, _number, length) for _ in range(count))


CALLS = {
    "connected": lambda rng: f"connected({_grid(rng, _bit, rng.randint(1, 3), 3)})",
    "graph": _graph,
    "group_size": lambda rng: _of_a_group(rng, None),
    "group_sum": lambda rng: _of_a_group(rng, rng.choice([_number, lambda r: r.choice([0, 0, 1])])),
    "loop": lambda rng: f"loop({_grid(rng, _bit, 2, 2)}, {_grid(rng, _bit, 1, 3)})",
    "circuit": lambda rng: f"circuit({_lists(rng, 1, rng.randint(1, 3))})",
    "inverse": lambda rng: f"inverse({_lists(rng, 2, rng.randint(1, 3))})",
    "no_overlap": lambda rng: f"no_overlap({_lists(rng, 2, 3)})",
    "cumulative": lambda rng: f"cumulative({_lists(rng, 3, 3)}, {_number(rng)})",
    "runs": lambda rng: f"runs({_row(rng, _bit, 5)}) == {_list(rng.choices([1, 1, 2, 3], k=2))}",
    "open runs": lambda rng: f"runs({_row(rng, _bit, 4)}) == {_lists(rng, 1, rng.randint(0, 2))}",
    "longest run": lambda rng: f"max(runs({_row(rng, _bit, 4)})) == {_number(rng)}",
    "neighbours": lambda rng: (
        f"sum(neighbours({_grid(rng, _bit, 2, 3)}, {_number(rng)}, {_number(rng)})) == 2"
    ),
    "order": lambda rng: rng.choice(["<", "<=", ">", ">="]).join(
        _row(rng, _number, rng.randint(2, 3)) for _ in "ab"
    ),
}
CONTEXTS = ("{0}", "not ({0})", "({0}) or b[0]", "({0}) if b[1] else ({1})", "({0}) + ({1}) == 1")


def puzzle(rule):
    return puzzle_from({"kind": "model", "variables": VARIABLES, "rules": [{"require": rule}]})


def solutions_by_trial(made):
    """Every assignment that `verify` accepts."""
    bits, numbers = itertools.product((0, 1), repeat=3), itertools.product(range(-1, 3), repeat=2)
    answers = ({"b": list(b), "n": list(n)} for b, n in itertools.product(bits, numbers))
    return [values for values in answers if verify(made, {"values": values})]


def random_case(rng, name, context):
    """A puzzle that some assignments solve and some do not, and those that do."""
    while True:
        made = puzzle(context.format(CALLS[name](rng), CALLS[rng.choice(list(CALLS))](rng)))
        if 0 < len(solutions := solutions_by_trial(made)) < 128:
            return made, solutions
