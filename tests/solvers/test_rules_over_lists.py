"""Rules over a path's or a plan's lists. Each solver is held to brute force with `eval`."""

import itertools
import random

import pytest

from kenzan.models import InputError, Maze, Sliding, verify
from kenzan.models.maze.automaton import automaton_of
from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve

from support.lists import BOUNDED, UNBOUNDED, keeps, plans, random_maze, routes

NO_LEFT_TURN = 'all((a, b) not in zip("ULDR", "LDRU") for a, b in windows(headings, 2))'
FUEL = (
    'all(fuel >= 0 for fuel in accumulate(types, lambda f, t: 3 if t == "A" else f - 1, initial=3))'
)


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
