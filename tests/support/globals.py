"""Small random puzzles that call each global constraint, and what those mean, said naively."""

import contextlib
import itertools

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
    "connected": lambda rng: f"connected({_grid(rng, _bit, 2, 3)})",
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
    "filtered runs": lambda rng: f"runs(x > 0 for x in {_row(rng, _number, 4)} if x != 2) == [1]",
    "neighbours": lambda rng: (
        f"sum(neighbours({_grid(rng, _bit, 2, 3)}, {_number(rng)}, {_number(rng)})) == 2"
    ),
    "order": lambda rng: rng.choice(["<", "<=", ">", ">="]).join(
        _row(rng, _number, rng.randint(2, 3)) for _ in "ab"
    ),
}
CONTEXTS = ("{0}", "not ({0})", "({0}) or b[0]", "({0}) if b[1] else ({1})", "({0}) + ({1}) == 1")


def _closure(node, pairs):
    group = {node}
    for _ in pairs:
        group |= {end for pair in pairs if group & set(pair) for end in pair}
    return group


def _cells(grid):
    return list(itertools.product(range(len(grid)), range(len(grid[0]))))


def _beside(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def connected(items, edges=None):
    if edges is None:
        chosen = {(r, c) for r, c in _cells(items) if items[r][c]}
        pairs = [pair for pair in itertools.combinations(chosen, 2) if _beside(*pair)]
    else:
        chosen = {node for node, item in enumerate(items) if item}
        pairs = [edge[:2] for edge in edges if chosen >= set(edge[:2]) and [*edge, 1][2]]
    return not chosen or _closure(min(chosen), pairs) == chosen


def group_sum(grid, amounts=None):
    pairs = itertools.combinations(_cells(grid), 2)
    pairs = [(a, b) for a, b in pairs if _beside(a, b) and grid[a[0]][a[1]] == grid[b[0]][b[1]]]
    return [
        [
            sum(amounts[i][j] if amounts else 1 for i, j in _closure((r, c), pairs))
            for c in range(len(row))
        ]
        for r, row in enumerate(grid)
    ]


def loop(across, down):
    lines = [((r, c), (r, c + 1)) for r, c in _cells(across) if across[r][c]]
    lines += [((r, c), (r + 1, c)) for r, c in _cells(down) if down[r][c]]
    ends = [end for line in lines for end in line]
    return bool(ends) and all(ends.count(e) == 2 and _closure(e, lines) == set(ends) for e in ends)


def circuit(after):
    orders = itertools.permutations(range(len(after)))
    return any(all(after[order[i - 1]] == node for i, node in enumerate(order)) for order in orders)


def no_overlap(starts, lengths):
    orders = itertools.permutations(zip(starts, lengths, strict=True))
    in_turn = (all(sum(a) <= b[0] for a, b in itertools.pairwise(order)) for order in orders)
    return min(lengths) >= 0 and any(in_turn)


def cumulative(starts, lengths, demands, capacity):
    tasks = list(zip(starts, lengths, demands, strict=True))
    loads = (sum(d for s, n, d in tasks if time in range(s, s + n)) for time in range(-2, 8))
    return min(lengths + demands) >= 0 and max(loads) <= capacity


def neighbours(grid, r, c):
    _cells(grid).index((r, c))
    return [grid[i][j] for i, j in _cells(grid) if _beside((i, j), (r, c))]


MEANINGS = {
    **{each.__name__: each for each in (connected, group_sum, loop, circuit, no_overlap)},
    "cumulative": cumulative,
    "neighbours": neighbours,
    "group_size": group_sum,
    "inverse": lambda a, b: sorted(a) == list(range(len(a))) and b == [*map(a.index, sorted(a))],
    "runs": lambda items: [len(list(run)) for on, run in itertools.groupby(items, bool) if on],
}


def puzzle(rule, variables=VARIABLES):
    return puzzle_from({"kind": "model", "variables": variables, "rules": [{"require": rule}]})


def assignments():
    bits, numbers = itertools.product((0, 1), repeat=3), itertools.product(range(-1, 3), repeat=2)
    return [{"b": list(b), "n": list(n)} for b, n in itertools.product(bits, numbers)]


def satisfying(rule, candidates):
    """The assignments on which Python finds the rule true."""
    code, found = compile(rule, "rule", "eval"), []
    for values in candidates:
        with contextlib.suppress(ValueError, ZeroDivisionError):
            found += [values] * bool(eval(code, MEANINGS | values))
    return found


def random_case(rng, name, context):
    """A puzzle that some assignments solve and some do not, and those that do."""
    while True:
        rule = context.format(CALLS[name](rng), CALLS[rng.choice(list(CALLS))](rng))
        if 0 < len(solutions := satisfying(rule, assignments())) < len(assignments()):
            return puzzle(rule), solutions


def random_puzzle(rng):
    return random_case(rng, rng.choice(list(CALLS)), rng.choice(CONTEXTS))[0]


def all_solutions(made):
    return [({"values": each}, None) for each in satisfying(made.rules[0].value, assignments())]
