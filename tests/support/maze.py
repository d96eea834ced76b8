"""Random tiny mazes, and a brute force that shares no code with Kenzan."""

import re
from collections import Counter
from decimal import Decimal

from kenzan.models.maze import Maze

TYPES = "ABC"

# Each of the user's rules that the mazes may have, with what it means.
REQUIREMENTS = {
    "length % 2 == 0": lambda nodes, types, cost: len(types) % 2 == 0,
    "cost <= 4": lambda nodes, types, cost: cost <= 4,
    "cost > length": lambda nodes, types, cost: cost > len(types),
    "visits(1) or length < 3": lambda nodes, types, cost: "1" in nodes or len(types) < 3,
    "not visits(1)": lambda nodes, types, cost: "1" not in nodes,
    "uses('A') != 1": lambda nodes, types, cost: types.count("A") != 1,
    "2 * uses('A') >= length": lambda nodes, types, cost: 2 * types.count("A") >= len(types),
}


def random_pattern(rng, depth=2):
    def part():
        return random_pattern(rng, depth - 1)

    if depth == 0:
        return rng.choice([*TYPES, ".", "."])
    repeat = rng.choice(["*", "*", "+", "?", "{2}", "{0,2}", "{1,}"])
    return rng.choice([f"({part()}){repeat}", f"{part()} {part()}", f"({part()} | {part()})"])


def random_puzzle(rng):
    """A maze with a random mix of rules and finitely many solutions, more often some than none."""
    while True:
        maze = _random_maze(rng)
        count = len(all_solutions(maze))
        if count <= 60 and (count or rng.random() < 0.15):
            return maze


def _random_maze(rng):
    size = rng.randint(2, 6)
    weights = rng.choice([[1], [1], [0, 1, 2, 3], [0, 0, 1], [0.5, 1, 1.2, 2]])
    types = [*TYPES[: rng.randint(1, 3)] * 3, None]
    edges = [[rng.randrange(size), 1, "A", rng.choice(weights)]]
    for _ in range(rng.randint(size - 1, size + 3)):
        ends = rng.sample(range(size), 2) if rng.random() < 0.9 else [rng.randrange(size)] * 2
        edges.append([*ends, rng.choice(types), rng.choice(weights)])
    rng.shuffle(edges)
    goals = [size - 1] if rng.random() < 0.85 else rng.sample(range(size + 1), rng.randint(1, 2))
    nodes = sorted({0, *goals, *(node for edge in edges for node in edge[:2])})
    blocked = [rng.choice(nodes)] if rng.random() < 0.2 else []
    rules = _random_rules(rng, nodes)
    directed = rng.random() < 0.25
    return Maze(start=0, goal=goals, edges=edges, blocked=blocked, directed=directed, rules=rules)


def _random_rules(rng, nodes):
    cycle = rng.choices(TYPES, [3, 2, 1], k=rng.randint(1, 3))
    limit = rng.choice([0, 1, 2, 3, 3, 4, 4, 5, 5])
    options = [
        {"cycle": cycle},
        {"cycle": {"types": cycle, "first": "any"}},
        {"order": random_pattern(rng)},
        {"order": f"{random_pattern(rng, 1)} .*"},
        {"avoid": [rng.choice(TYPES)]},
        {"min_length": rng.randint(0, 4)},
        {"max_length": limit},
        {"visit": rng.sample(nodes, rng.randint(1, 2))},
        "visit_all",
        {"before": rng.sample(nodes, 2)},
        {"before": rng.sample(nodes, 2)},
        "longest",
        "longest",
        {"require": rng.choice(list(REQUIREMENTS))},
    ]
    walk = [{"path": "walk"}, {"max_length": limit}]
    kind = rng.choice([[], [], [{"path": "simple"}], [{"path": "trail"}], walk])
    return kind + rng.sample(options, rng.choice([0, 1, 1, 2, 2, 3]))


def all_solutions(puzzle):
    """Each solution of a maze that lists its edges, with its cost."""
    data = puzzle.to_data()
    rules = [(rule.name, rule.value) for rule in puzzle.rules]
    edges = [(str(e[0]), str(e[1]), *e[2:], *[None, 1][len(e) - 2 :]) for e in data["edges"]]
    named = {data["start"], *puzzle.goal, *(node for edge in edges for node in edge[:2])}
    open_nodes = named - set(puzzle.blocked)
    found = []
    for nodes, crossed in _routes(puzzle, edges, rules):
        types = [edges[edge][2] for edge in crossed]
        cost = sum(Decimal(str(edges[edge][3])) for edge in crossed)
        if set(nodes) <= open_nodes and all(
            _keeps(name, value, nodes, types, cost, open_nodes) for name, value in rules
        ):
            found.append(({"nodes": nodes, "edges": crossed}, cost))
    return found


def _routes(puzzle, edges, rules):
    kind = dict(rules).get("path", "simple")
    limit = dict(rules)["max_length"] if kind == "walk" else len(edges)
    routes = [([puzzle.start], [])]
    for nodes, crossed in routes:
        if max(Counter({"simple": nodes, "trail": crossed}.get(kind)).values(), default=0) > 1:
            continue
        if nodes[-1] in puzzle.goal:
            yield nodes, crossed
        elif len(crossed) < limit:
            for index, (tail, head, _, _) in enumerate(edges):
                ways = {(tail, head)} if puzzle.directed else {(tail, head), (head, tail)}
                routes += [([*nodes, b], [*crossed, index]) for a, b in ways if a == nodes[-1]]


def matches(pattern, types):
    """By Python's own regular expressions, for types of one letter."""
    return bool(re.fullmatch(pattern.replace(" ", ""), "".join(t or "-" for t in types)))


def _keeps(name, value, nodes, types, cost, open_nodes):
    def follows(cycle):
        return types == (cycle * len(types))[: len(types)]

    def cycle():
        if isinstance(value, list):
            return follows(value)
        ring = value["types"]
        return any(follows(ring[turn:] + ring[:turn]) for turn in range(len(ring)))

    def before():
        key, door = map(str, value)
        return all(key in nodes[:place] for place, node in enumerate(nodes) if node == door)

    return {
        "cycle": cycle,
        "order": lambda: matches(value, types),
        "avoid": lambda: not set(value) & set(types),
        "min_length": lambda: len(types) >= value,
        "max_length": lambda: len(types) <= value,
        "visit": lambda: all(str(node) in nodes for node in value),
        "visit_all": lambda: set(nodes) == open_nodes,
        "before": before,
        "require": lambda: REQUIREMENTS[value](nodes, types, cost),
        "path": lambda: True,  # `_routes` keeps it
        "longest": lambda: True,
    }[name]()
