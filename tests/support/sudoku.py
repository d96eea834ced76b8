"""Random small sudokus, and each rule as a plain predicate written apart from its declaration.

A predicate takes the grid as a dict from (row, column), counted from 1, and the rule's value.
"""

import itertools
import math
from collections import Counter
from functools import cache

from kenzan.models import Sudoku

JIGSAWS = ["AAABCABBCCDBCDDD", "AAAABBCCBBCCDDDD", "ABBBAACBADCCDDDC"]


def place(name):
    return tuple(map(int, name[1:].split("c")))


def digits(grid, names):
    return [grid[place(name)] for name in names]


def size_of(grid):
    return math.isqrt(len(grid))


def differ(values):
    return len(set(values)) == len(values)


def apart(grid, distances):
    return [
        (p, q)
        for p, q in itertools.combinations(grid, 2)
        if sorted((abs(p[0] - q[0]), abs(p[1] - q[1]))) in distances
    ]


def box_of(puzzle, r, c):
    if puzzle.regions:
        return puzzle.regions[(r - 1) * puzzle.size + c - 1]
    return (r - 1) // puzzle.box[0], (c - 1) // puzzle.box[1]


def on_digits(test):
    return lambda grid, cells, puzzle: test(digits(grid, cells), size_of(grid))


def on_line(measure):
    def predicate(grid, value, puzzle):
        axis, number = "rc".index(value["line"][0]), int(value["line"][1:])
        line = [grid[p] for p in sorted(grid) if p[axis] == number]
        return measure(line[::-1] if value.get("from_end") else line) == value["clue"]

    return predicate


def unless_marked(marks, relation):
    def predicate(grid, _, puzzle):
        marked = [set(map(place, rule.value)) for rule in puzzle.rules if rule.name in marks]
        plain = [(p, q) for p, q in apart(grid, [[0, 1]]) if {p, q} not in marked]
        return not any(relation(grid[p], grid[q]) for p, q in plain)

    return predicate


def extreme(sign):
    def predicate(grid, cells, puzzle):
        inside = set(map(place, cells))
        sides = [side for pair in apart(grid, [[0, 1]]) for side in (pair, pair[::-1])]
        return all(
            sign * (grid[p] - grid[q]) > 0 for p, q in sides if p in inside and q not in inside
        )

    return predicate


def in_classes(classify):
    def test(d, n):
        return all(differ([classify(x, n) for x in d[i : i + 3]]) for i in range(len(d)))

    return on_digits(test)


def disjoint_groups(grid, _, puzzle):
    seen, groups = Counter(), {}
    for p in sorted(grid):
        groups.setdefault(seen[box_of(puzzle, *p)], []).append(grid[p])
        seen[box_of(puzzle, *p)] += 1
    return all(map(differ, groups.values()))


def region_sum(grid, cells, puzzle):
    sums, last = [], None
    for p in map(place, cells):
        if box_of(puzzle, *p) != last:
            sums.append(0)
        sums[-1] += grid[p]
        last = box_of(puzzle, *p)
    return len(set(sums)) == 1


def zipper(d, n):
    sums = {a + b for a, b in zip(d[: len(d) // 2], d[::-1], strict=False)}
    return len(sums | ({d[len(d) // 2]} if len(d) % 2 else set())) == 1


def sandwich(line):
    first, last = sorted((line.index(1), line.index(len(line))))
    return sum(line[first + 1 : last])


OUTSIDE = {
    "sandwich": sandwich,
    "x_sum": lambda line: sum(line[: line[0]]),
    "skyscraper": lambda line: len(set(itertools.accumulate(line, max))),
}
ON_NOTHING = {
    "diagonals": lambda g, _, z: (
        differ([g[r, c] for r, c in g if r == c])
        and differ([g[r, c] for r, c in g if r + c == z.size + 1])
    ),
    "windoku": lambda g, _, z: all(
        differ([g[r, c] for r, c in g if abs(r - y) < 2 and abs(c - x) < 2])
        for y, x in [(3, 3), (3, 7), (7, 3), (7, 7)]
    ),
    "disjoint_groups": disjoint_groups,
    "anti_knight": lambda g, _, z: all(g[p] != g[q] for p, q in apart(g, [[1, 2]])),
    "anti_king": lambda g, _, z: all(g[p] != g[q] for p, q in apart(g, [[0, 1], [1, 1]])),
    "non_consecutive": unless_marked((), lambda a, b: a - b in (1, -1)),
    "all_white_dots": unless_marked(("white_dot", "black_dot"), lambda a, b: a - b in (1, -1)),
    "all_black_dots": unless_marked(("white_dot", "black_dot"), lambda a, b: a / b in (2, 0.5)),
    "all_xv": unless_marked(("x_pair", "v_pair"), lambda a, b: a + b in (5, 10)),
}
ON_CELLS = {
    "distinct": on_digits(lambda d, n: differ(d)),
    "even": on_digits(lambda d, n: not any(x & 1 for x in d)),
    "odd": on_digits(lambda d, n: all(x & 1 for x in d)),
    "palindrome": on_digits(lambda d, n: d == d[::-1]),
    "thermo": on_digits(lambda d, n: d == sorted(set(d))),
    "slow_thermo": on_digits(lambda d, n: d == sorted(d)),
    "arrow": on_digits(lambda d, n: 2 * d[0] == sum(d)),
    "renban": on_digits(lambda d, n: sorted(d) == list(range(min(d), min(d) + len(d)))),
    "whisper": on_digits(lambda d, n: all(abs(a - b) >= n / 2 for a, b in itertools.pairwise(d))),
    "zipper": on_digits(zipper),
    "between": on_digits(lambda d, n: all((x - d[0]) * (x - d[-1]) < 0 for x in d[1:-1])),
    "region_sum": region_sum,
    "entropic": in_classes(lambda x, n: math.ceil(3 * x / n)),
    "modular": in_classes(lambda x, n: x % 3),
    "minimum": extreme(-1),
    "maximum": extreme(1),
    "column_indexer": lambda g, cells, z: all(g[r, g[r, c]] == c for r, c in map(place, cells)),
    "row_indexer": lambda g, cells, z: all(g[g[r, c], c] == r for r, c in map(place, cells)),
}
ON_PAIRS = {
    "white_dot": on_digits(lambda d, n: max(d) == min(d) + 1),
    "black_dot": on_digits(lambda d, n: max(d) == 2 * min(d)),
    "x_pair": on_digits(lambda d, n: sum(d) == 10),
    "v_pair": on_digits(lambda d, n: sum(d) == 5),
    "greater": on_digits(lambda d, n: d[1] < d[0]),
}
PREDICATES = {
    **ON_NOTHING,
    **ON_CELLS,
    **ON_PAIRS,
    **{name: on_line(measure) for name, measure in OUTSIDE.items()},
    "cage": lambda g, v, z: differ(d := digits(g, v["cells"])) and v.get("sum", sum(d)) == sum(d),
    "little_killer": lambda g, v, z: sum(digits(g, v["cells"])) == v["sum"],
    "quadruple": lambda g, v, z: Counter(v["digits"]) <= Counter(digits(g, v["cells"])),
    "clone": lambda g, v, z: digits(g, v["cells"]) == digits(g, v["copy"]),
}


def rules_for(size):
    unfit = {"windoku": size != 9, "entropic": size % 3}
    return [name for name in PREDICATES if not unfit.get(name)]


def random_rule(rng, name, size):
    def cells(count):
        r, c = rng.randint(1, size), rng.randint(1, size)
        near = sorted(
            itertools.product(range(1, size + 1), repeat=2),
            key=lambda p: abs(p[0] - r) + abs(p[1] - c) + rng.random(),
        )
        return [f"r{y}c{x}" for y, x in near[:count]]

    count = rng.randint(2, 4)
    if name in ON_NOTHING:
        return name
    if name == "palindrome":  # cells that touch would mostly share a house
        return {name: rng.sample(cells(size * size), count)}
    if name in ON_CELLS or name in ON_PAIRS:
        return {name: cells(2 if name in ON_PAIRS else count)}
    if name in OUTSIDE:
        clue = OUTSIDE[name](rng.sample(range(1, size + 1), size))
        line = f"{rng.choice('rc')}{rng.randint(1, size)}"
        return {name: {"line": line, "clue": clue, "from_end": rng.random() < 0.5}}
    total = sum(rng.sample(range(1, size + 1), count))
    extra = {
        "cage": {"sum": total} if rng.random() < 0.7 else {},
        "little_killer": {"sum": total},
        "quadruple": {"digits": rng.choices(range(1, size + 1), k=rng.randint(1, 2))},
        "clone": {"copy": cells(count)},
    }
    return {name: {"cells": cells(count)} | extra[name]}


def keeps_rules(puzzle, rows):
    grid = {(r, c): digit for r, row in enumerate(rows, 1) for c, digit in enumerate(row, 1)}
    return all(PREDICATES[rule.name](grid, rule.value, puzzle) for rule in puzzle.rules)


def random_puzzle(rng):
    """A 4x4: plain half the time, and otherwise with a mix of rules."""
    cells = [rng.randint(1, 4) if rng.random() < 0.15 else 0 for _ in range(16)]
    names = rng.sample(rules_for(4), rng.choice([0, 0, 1, 2, 3]))
    regions = rng.choice(JIGSAWS) if rng.random() < 0.2 else None
    return Sudoku.from_cells(cells, regions=regions, rules=[random_rule(rng, n, 4) for n in names])


@cache
def latin_squares():
    rows = list(itertools.permutations(range(1, 5)))
    squares = [[]]
    for _ in range(4):
        longer = ([*square, row] for square in squares for row in rows)
        squares = [s for s in longer if all(map(differ, zip(*s, strict=True)))]
    return squares


def all_solutions(puzzle):
    def fits(rows):
        spots = [(r, c, rows[r][c]) for r in range(4) for c in range(4)]
        return (
            all(puzzle.grid[r][c] in (0, digit) for r, c, digit in spots)
            and differ([(box_of(puzzle, r + 1, c + 1), digit) for r, c, digit in spots])
            and keeps_rules(puzzle, rows)
        )

    return [({"grid": list(map(list, rows))}, None) for rows in latin_squares() if fits(rows)]
