"""Random 4x4 sudokus with their own digits and variables, whose rules call built-in ones.

Each call has a plain meaning here, on any numbers `d`, a clue `k`, and the puzzle's digits.
"""

import itertools
from collections import Counter

from kenzan.models import Sudoku

from .sudoku import differ


def steps(d):
    return [b - a for a, b in itertools.pairwise(d)]


def in_classes(d, classify):
    return all(differ([classify(x) for x in d[i : i + 3]]) for i in range(len(d)))


def zipper(d):
    sums = {d[i] + d[~i] for i in range(len(d) // 2)}
    return len(sums | ({d[len(d) // 2]} if len(d) % 2 else set())) == 1


def sandwich(d, k):
    first, last = sorted([d.index(min(d)), d.index(max(d))])
    return differ(d) and sum(d[first + 1 : last]) == k


def seen(d):
    return len(set(itertools.accumulate(d, max)))


MEANINGS = {
    "even({d})": lambda d, k, digits: not any(x & 1 for x in d),
    "odd({d})": lambda d, k, digits: all(x & 1 for x in d),
    "palindrome({d})": lambda d, k, digits: d == d[::-1],
    "thermo({d})": lambda d, k, digits: min(steps(d)) > 0,
    "slow_thermo({d})": lambda d, k, digits: d == sorted(d),
    "arrow({d})": lambda d, k, digits: d[0] == sum(d[1:]),
    "renban({d})": lambda d, k, digits: set(steps(sorted(d))) == {1},
    "whisper({d})": lambda d, k, digits: min(map(abs, steps(d))) >= len(digits) / 2,
    "zipper({d})": lambda d, k, digits: zipper(d),
    "between({d})": lambda d, k, digits: all(
        min(d[0], d[-1]) < x < max(d[0], d[-1]) for x in d[1:-1]
    ),
    "modular({d})": lambda d, k, digits: in_classes(d, lambda x: x % 3),
    "white_dot({d}[:2])": lambda d, k, digits: d[0] - d[1] in (1, -1),
    "black_dot({d}[0], {d}[1])": lambda d, k, digits: d[0] == 2 * d[1] or d[1] == 2 * d[0],
    "x_pair({d}[:2])": lambda d, k, digits: d[0] + d[1] == 10,
    "v_pair({d}[:2])": lambda d, k, digits: d[0] + d[1] == 5,
    "greater({d}[0], {d}[1])": lambda d, k, digits: d[0] > d[1],
    "cage({d})": lambda d, k, digits: differ(d),
    "cage({d}, {k})": lambda d, k, digits: differ(d) and sum(d) == k,
    "little_killer({d}, {k})": lambda d, k, digits: sum(d) == k,
    "sandwich({d}, {k})": lambda d, k, digits: sandwich(d, k),
    "x_sum({d}, {k})": lambda d, k, digits: 0 <= d[0] <= len(d) and sum(d[: d[0]]) == k,
    "skyscraper({d}, {k})": lambda d, k, digits: seen(d) == k,
    "quadruple({d}, [{k}, 2])": lambda d, k, digits: Counter([k, 2]) <= Counter(d),
    "clone({d}[:-1], {d}[1:])": lambda d, k, digits: len(set(d)) == 1,
}
NEEDS_THIRDS = {
    "entropic({d})": lambda d, k, digits: in_classes(
        d, lambda x: (x - digits[0]) * 3 // len(digits)
    )
}


def random_puzzle(rng):
    """`flag` says whether the first call holds or the second fails; `k` is the clue of both."""
    low, spare = rng.choice([0, 0, 1, 3]), rng.random() < 0.3
    shifts = rng.sample(range(low, low + 4), 4)
    full = [shifts[(2 * r + r // 2 + c) % 4] for r in range(4) for c in range(4)]
    given = rng.sample(range(16), 11 if spare else 4)
    calls = [[rng.choice(list(MEANINGS)), rng.sample(range(16), rng.randint(2, 4))] for _ in "ab"]
    first, second = (
        call.format(d=f"[{', '.join(f'grid[{c // 4}][{c % 4}]' for c in cells)}]", k="k")
        for call, cells in calls
    )
    return Sudoku(
        grid=[digit if cell in given else None for cell, digit in enumerate(full)],
        digits={"min": low, "max": low + 3 + spare},
        box=rng.choice([None, "none"]),
        variables={
            "k": {"min": 1, "max": 3, "answer": rng.random() < 0.5},
            "flag": {"min": rng.randint(0, 1), "max": 1},
        },
        rules=[{"require": f"flag == ({first} or not {second})"}],
        meta={"calls": calls},
    )


def all_grids(puzzle):
    """Each grid that keeps the givens and the houses, as one list."""
    digits = range(puzzle.digits.min, puzzle.digits.max + 1) if puzzle.digits else range(1, 5)

    def sees(a, b):
        in_one_box = puzzle.box == (2, 2) and (a // 8, a % 4 // 2) == (b // 8, b % 4 // 2)
        return a // 4 == b // 4 or a % 4 == b % 4 or in_one_box

    givens = {cell: d for cell, d in enumerate(itertools.chain(*puzzle.grid)) if d in digits}
    grids = [givens]
    for cell in sorted(set(range(16)) - set(givens)):
        grids = [
            grid | {cell: digit}
            for grid in grids
            for digit in set(digits) - {d for other, d in grid.items() if sees(cell, other)}
        ]
    return digits, [[grid[cell] for cell in range(16)] for grid in grids]


def all_solutions(puzzle):
    digits, grids = all_grids(puzzle)
    found = []
    for grid, k in itertools.product(grids, (1, 2, 3)):
        first, second = (
            MEANINGS[call]([grid[cell] for cell in cells], k, digits)
            for call, cells in puzzle.meta["calls"]
        )
        values = {"flag": int(first or not second)}
        values |= {"k": k} if puzzle.variables["k"].answer else {}
        solution = {"grid": [grid[at : at + 4] for at in range(0, 16, 4)], "values": values}
        if values["flag"] >= puzzle.variables["flag"].min and (solution, None) not in found:
            found.append((solution, None))
    return found
