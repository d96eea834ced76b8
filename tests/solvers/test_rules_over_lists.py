"""Rules over a path's or a plan's lists. Each solver is held to brute force with `eval`."""

import functools
import itertools
import random

import pytest

from kenzan.models import InputError, Maze, Sliding, verify
from kenzan.models.maze.automaton import automaton_of
from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve
from kenzan.view.maze import page as maze_page
from kenzan.view.sliding import page as sliding_page

from support.models import PYTHON

ORACLE = PYTHON | {
    "reduce": functools.reduce,
    "accumulate": lambda *args, **named: list(itertools.accumulate(*args, **named)),
    "zip": lambda *lists: list(zip(*lists, strict=False)),
}
NO_LEFT_TURN = 'all((a, b) not in zip("ULDR", "LDRU") for a, b in windows(headings, 2))'
FUEL = (
    'all(fuel >= 0 for fuel in accumulate(types, lambda f, t: 3 if t == "A" else f - 1, initial=3))'
)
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
            }
        elif len(edges) < most:
            for edge, (tail, head, *_) in enumerate(maze.edges):
                if str(nodes[-1]) in (tail, head):
                    there = int(tail) + int(head) - nodes[-1]
                    if not {"simple": there in nodes, "trail": edge in edges}.get(kind):
                        pending.append(([*nodes, there], [*edges, edge]))


@pytest.mark.parametrize("form", BOUNDED + UNBOUNDED)
def test_every_maze_solver_counts_what_python_counts(form):
    rng = random.Random(form)
    words, w = rng.choice([("types", "'A'"), ("headings", "'D'")])
    text = form.format(words=words, w=w, numbers=rng.choice(["nodes", "weights"]))
    text = rng.choice([text, f"not ({text})"])
    kind = rng.choice(["simple", "trail", "walk"])
    maze = random_maze(rng, [{"require": text}, {"path": kind}, {"max_length": 6}])
    costs = [sum(names["weights"]) for names in routes(maze, kind, 6) if keeps(text, names)]
    assert bool(automaton_of(maze).others) == (form in UNBOUNDED)
    for solver in ("dfs", "pruned", "exhaustive", "cpsat"):
        assert solve(maze, solver, "count").count == len(costs), (text, solver)
    for solver in ["pruned", "dfs"] + ["dijkstra"] * (kind == "walk" and form in BOUNDED):
        result = solve(maze, solver, "best")
        assert (result.complete, result.cost) == (True, min(costs, default=None)), (text, solver)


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


@pytest.mark.parametrize("form", BOUNDED + UNBOUNDED)
def test_every_sliding_solver_counts_what_python_counts(form):
    rng = random.Random(form)
    numbers = rng.choice(["tiles", "[b[0][1] for b in boards]"][: 1 + (form in BOUNDED)])
    text = form.format(words="moves", w=rng.choice(["'L'", "'D'"]), numbers=numbers)
    text = rng.choice([text, f"not ({text})"])
    board, goal = [[1, 0, 3], [4, 2, 5]], rng.choice([[1, 2, 3, 4, 5, 0], [*"???", 2, *"??"]])
    is_multi = rng.random() < 0.25
    most = 3 if is_multi else 6
    rules = [{"require": text}, {"max_moves": most}, *["multi_tile"] * is_multi]
    puzzle = Sliding(board=board, goal=[goal[:3], goal[3:]], rules=rules)
    costs = [names["length"] for names in plans(board, goal, most, is_multi) if keeps(text, names)]
    for solver in ("bfs", "exhaustive", "cpsat"):
        assert solve(puzzle, solver, "count").count == costs.count(min(costs or [0])), (
            text,
            solver,
        )


def test_a_step_function_may_take_whole_boards():
    text = "reduce(lambda s, b: s + (b[0][0] == 0), boards, 0) == 2"
    puzzle = Sliding(board="1 0 3/4 2 5", rules=[{"require": text}])
    every = plans([[1, 0, 3], [4, 2, 5]], [1, 2, 3, 4, 5, 0], 6, False)
    cost = min(names["length"] for names in every if keeps(text, names))
    assert [solve(puzzle, solver).cost for solver in ("bfs", "cpsat")] == [cost, cost]


@pytest.mark.parametrize("solver", ["dfs", "dijkstra", "cpsat"])
def test_endless_walks_are_settled_under_a_rule_with_bounded_memory(solver):
    rules = [{"path": "walk"}, {"require": NO_LEFT_TURN}, {"require": "distinct(headings[-2:])"}]
    result = solve(Maze(grid="#G# S.. #.#", rules=rules), solver, "one")
    assert (result.complete, result.solutions[0]["nodes"][-1]) == (True, "r1c2")
    rules.append({"require": "all(a + b not in 'UDU LRL' for a, b in windows(headings, 2))"})
    assert solve(Maze(grid="#G# S.. #.#", rules=rules), solver, "one").status == "unsolvable"


def test_a_search_turns_back_as_soon_as_the_fuel_runs_out():
    edges = [[a, b, "B"] for a, b in itertools.combinations(range(11), 2) if b - a < 3]
    maze = Maze(start=0, goal=10, edges=edges, rules=[{"require": FUEL}])
    result = solve(maze, "dfs", "count")
    assert result.count == 0
    assert result.stats["nodes"] < 25 < solve(maze.replace(rules=[]), "dfs", "count").count


@pytest.mark.parametrize(
    ("rule", "keys"),
    [
        ({"require": "2 in nodes"}, {}),
        ({"require": "'2' in nodes"}, {}),
        ({"require": "reduce(lambda s, n: s or n == '2', nodes, False)"}, {}),
        ({"require": "any(red[n] for n in nodes)"}, {"data": {"red": {1: 0, "2": 1, "z": 0}}}),
        ({"has_two": "nodes"}, {"define": {"has_two(s)": "any(n == 2 for n in s)"}}),
        ({"require": "length == nodes"}, {"define": {"nodes": "2"}}),
        ({"require": "sum(weights) * 2 == 3"}, {}),
        ({"require": "None in types"}, {}),
    ],
)
@pytest.mark.parametrize("solver", ["dfs", "constraint"])
def test_names_numbers_and_decimals(rule, keys, solver):
    edges = [[1, 2, None, 0.5], [2, "z", "A"], [1, "z", "A"]]
    maze = Maze(start=1, goal="z", edges=edges, rules=[rule], **keys)
    assert [each["edges"] for each in solve(maze, solver, "all").solutions] == [[0, 1]]


def test_what_cannot_be_enforced_is_refused():
    with pytest.raises(InputError, match="position of node 1"):
        Maze(start=1, goal=2, edges=[[1, 2]], rules=[{"require": NO_LEFT_TURN}])
    maze = Maze(grid="S. .G", rules=[{"require": NO_LEFT_TURN}])
    ruled = Sliding(board="1 2/0 3", rules=[{"require": "'U' not in moves"}])
    open_goal = Sliding(board="1 2/0 3", goal="? 1/? ?")
    for page, puzzle in ((maze_page, maze), (sliding_page, ruled), (sliding_page, open_goal)):
        with pytest.raises(InputError, match="the page"):
            page.game(puzzle, 1)
    refused = [(maze, "frontier", "count"), (maze, "dijkstra", "one")]
    refused += itertools.product((ruled, open_goal), ("ida", "constructive"), ["one"])
    assert {solve(*each).status for each in refused} == {"unsupported"}


@pytest.mark.parametrize(
    ("board", "goal", "cost"),
    [
        *(("1 2/0 3", "? 1/? ?", 3), ("1 2/0 3", "1 ?/? ?", 0), ("1 2/0 3", "? ?/? 0", 1)),
        *(("1 2 0", "2 ? ?", None), ("1 2/0 3", "2 1/3 ?", None), ("1 1/0 3", "? 3/1 ?", 3)),
    ],
)
def test_a_goal_may_leave_cells_open(board, goal, cost):
    puzzle = puzzle_from(Sliding(board=board, goal=goal).replace(name="x").to_data())
    results = [solve(puzzle, solver, "best") for solver in ("bfs", "exhaustive", "constraint")]
    assert {(result.complete, result.cost) for result in results} == {(True, cost)}
    for solution in results[0].solutions:
        assert not any(verify(puzzle, {"moves": solution["moves"] + more}) for more in "UDLR")
