"""Mazes and sliding puzzles with rules over their lists, and brute force with Python's `eval`."""

import functools
import itertools

from kenzan.models import Maze, Sliding

from .models import PYTHON

ORACLE = PYTHON | {
    "reduce": functools.reduce,
    "accumulate": lambda *args, **named: list(itertools.accumulate(*args, **named)),
    "zip": lambda *lists: list(zip(*lists, strict=False)),
}
# `words` is a list of letters, of which {w} is one, and `numbers` a list of numbers.
BOUNDED = [
    *("all(a != b for a, b in windows({words}, 2))", "not any(a == {w} for a in {words}[1:-1])"),
    *("sum(a == {w} for a in {words}) <= 1", "1 < len([a for a in {words} if a != {w}]) < 4"),
    *("{words}[0] == {w} or {words}[-2] != {w}", "{w} in {words}[:2] and {numbers}[-1] > 1"),
    *("{words}[3] != {w}", "distinct(a for a in {numbers} if a > 2)", "len({words}) % 2 == 0"),
    *("max({numbers}) - min({numbers}[1:]) > 1", "sum({numbers}[-2:]) > 3", "{w} not in {words}"),
    "all(a <= b or w == {w} for a, b, w in zip({numbers}, {numbers}[1:], {words}))",
    "reduce(lambda s, a: (2 * s + a) % 3, {numbers}, 1) == 1",
    "reduce(max, [a % 3 for a in {numbers}]) == 2",
    "any(s == 0 for s in accumulate({numbers}, lambda s, a: 4 // (a - s) % 3, initial=0)[1:])",
    "any(6 // (a - 2) > 2 for a in {numbers})",
    "all(a != {w} for i, a in enumerate({words}) if i % 2)",
    "all(a != b for a, b in windows([{w}] + {words}, 2))",
    "any(a == 4 for a in accumulate({numbers}))",
]
UNBOUNDED = [
    *("{words} == {words}[::-1]", "{numbers}[length // 2] > 1", "sorted({numbers})[1] == 2"),
    "all({numbers}[i] != {numbers}[i - 2] for i in range(2, len({numbers})))",
    "all(sum(a == n for a in {numbers}) < 3 for n in range(4)) and {words}[0] != {w}",
]


def keeps(text, names):
    try:
        return bool(eval(text, ORACLE | names))
    except (ArithmeticError, IndexError, TypeError, ValueError):
        return False


def random_maze(rng, rules):
    pairs = [(n, n + 1) for n in (0, 1, 3, 4, 6, 7)] + [(n, n + 3) for n in range(6)]
    edges = [[*rng.sample(pair, 2), "AB"[i % 2], rng.randint(1, 3)] for i, pair in enumerate(pairs)]
    positions = {node: divmod(node, 3) for node in range(9)}
    return Maze(start=0, goal=rng.choice([4, 5, 8]), edges=edges, positions=positions, rules=rules)


def routes(maze, kind, most):
    pending = [([0], [])]
    while pending:
        nodes, edges = pending.pop()
        if str(nodes[-1]) in maze.goal:
            steps = [b - a for a, b in itertools.pairwise(nodes)]
            yield {
                "nodes": nodes,
                "types": [maze.edges[edge].type for edge in edges],
                "weights": [maze.edges[edge].weight for edge in edges],
                "headings": [{1: "R", -1: "L", 3: "D", -3: "U"}[step] for step in steps],
                "length": len(edges),
                "edges": edges,
            }
        elif len(edges) < most:
            for edge, (tail, head, *_) in enumerate(maze.edges):
                if str(nodes[-1]) in (tail, head):
                    there = int(tail) + int(head) - nodes[-1]
                    if not {"simple": there in nodes, "trail": edge in edges}.get(kind):
                        pending.append(([*nodes, there], [*edges, edge]))


def plans(board, goal, most, is_multi):
    pending = [([], [], [board])]
    while pending:
        moves, tiles, boards = pending.pop()
        flat = [tile for row in boards[-1] for tile in row]
        length = len(list(itertools.groupby(moves))) if is_multi else len(moves)
        if length > most:
            continue
        if all(wanted in ("?", tile) for tile, wanted in zip(flat, goal, strict=True)):
            yield {"moves": moves, "tiles": tiles, "boards": boards, "length": length}
            continue
        row, column = divmod(blank := flat.index(0), 3)
        ways = {"U": (row, -3), "D": (not row, 3), "L": (column, -1), "R": (column < 2, 1)}
        for letter, (has_room, step) in ways.items():
            if has_room:
                after = list(flat)
                after[blank], after[blank + step] = (tile := flat[blank + step]), 0
                pending.append(
                    ([*moves, letter], [*tiles, tile], [*boards, [after[:3], after[3:]]])
                )


def random_rule(rng, words, numbers):
    def part():
        name, letter = rng.choice(words)
        form = rng.choice(BOUNDED * 3 + UNBOUNDED)
        return form.format(words=name, w=repr(letter), numbers=rng.choice(numbers))

    shape = rng.choice(["{}", "not ({})", "({}) or ({})", "({}) and not ({})", "({}) == ({})"])
    return {"require": shape.format(part(), part())}


def random_puzzle(rng):
    if rng.random() < 0.7:
        rule = random_rule(rng, [("types", "A"), ("headings", "D")], ["nodes", "weights"])
        kind = {"path": rng.choice(["simple", "trail", "walk"])}
        maze = random_maze(rng, [rule, {"max_length": rng.randint(2, 8)}, kind])
        return maze.replace(goal=rng.sample(range(9), rng.randint(1, 2)))
    rule = random_rule(rng, [("moves", "L"), ("moves", "D")], ["tiles"])
    is_multi = rng.random() < 0.25
    return Sliding(
        board=rng.choice(["1 0 3/4 2 5", "0 2 3/1 4 5", "1 2 3/4 5 0"]),
        goal=rng.choice(["1 2 3/4 5 0", "? ? ?/2 ? ?", "? 0 ?/? 5 ?", "? ? 3/? ? 0"]),
        rules=[
            rule,
            {"max_moves": rng.randint(0, 3 if is_multi else 6)},
            *["multi_tile"] * is_multi,
        ],
    )


def every_solution(puzzle):
    rule, most, *others = puzzle.rules
    if puzzle.kind == "maze":
        for names in routes(puzzle, others[0].value, most.value):
            if keeps(rule.value, names):
                nodes = list(map(str, names["nodes"]))
                yield {"nodes": nodes, "edges": names["edges"]}, sum(names["weights"])
        return
    data = puzzle.to_data()
    goal = [tile for row in data["goal"] for tile in row]
    for names in plans(data["board"], goal, most.value, bool(others)):
        if keeps(rule.value, names):
            yield {"moves": "".join(names["moves"])}, names["length"]


def all_solutions(puzzle):
    """Of a sliding puzzle, only the cheapest."""
    found = list(every_solution(puzzle))
    least = min((cost for _, cost in found), default=0)
    return [pair for pair in found if puzzle.kind == "maze" or pair[1] == least]


def is_solution(puzzle, solution):
    return any(solution == each for each, _ in every_solution(puzzle))
