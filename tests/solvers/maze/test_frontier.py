import itertools
import math
import random
import subprocess
import sys

import pytest

from kenzan.models.maze import Maze
from kenzan.models.problem import Unfinished
from kenzan.solvers import memory, solve
from kenzan.solvers.maze.frontier import Frontier, counting, sweep
from kenzan.solvers.maze.frontier.ordering import EdgeOrder, OrderSearch
from kenzan.solvers.maze.frontier.reading import graph_of
from kenzan.solvers.run import Run

from support import cases

# OEIS A007764: the paths between opposite corners of n x n nodes.
ACROSS = {
    2: 2,
    3: 12,
    6: 1262816,
    8: 789360053252,
    10: 41044208702632496804,
    11: 1568758030464750013214100,
}
ORDERS = [
    {"cycle": ["A", "B"]},
    {"cycle": {"types": ["A", "B", "C"], "first": "any"}},
    {"order": "A (B | C)* A?"},
    {"order": ".* A . ."},
    {"order": "(. .)*"},
    {"order": "(A | B)*"},
]


def no_clock():
    pass


def count(maze):
    result = solve(maze, "frontier", "count")
    assert result.complete, result.reason
    return result.count


def lattice(size):
    cells = itertools.product(range(size), repeat=2)
    steps = [((r, c), to) for r, c in cells for to in ((r, c + 1), (r + 1, c)) if size not in to]
    return [[r * size + c for r, c in step] for step in steps]


def square(size, *rules):
    return Maze(edges=lattice(size), start=0, goal=size * size - 1, rules=rules)


def brute_force(maze):
    """Every simple path from the start, judged by the maze itself."""
    graph, total = maze.graph, 0
    pending = [([maze.start_node], [])]
    while pending:
        nodes, edges = pending.pop()
        if nodes[-1] in maze.goal_nodes:
            total += maze.violation(maze.solution(edges)) is None
            continue
        for edge in graph.exits[nodes[-1]]:
            if (node := graph.across(edge, nodes[-1])) not in nodes:
                pending.append(([*nodes, node], [*edges, edge]))
    return total


def random_maze(rng):
    size = rng.randint(2, 10)
    if rng.random() < 0.3:
        pairs = [pair for pair in lattice(rng.randint(3, 4)) if rng.random() < 0.9]
    else:
        pairs = [rng.choices(range(size), k=2) for _ in range(rng.randint(size, 3 * size))]
    edges = [[*pair, rng.choice(["A", "A", "B", "B", "C", None])] for pair in pairs]
    nodes = sorted({node for pair in pairs for node in pair})
    rules = [
        (0.3, rng.choice(ORDERS)),
        (0.1, {"avoid": ["C"]}),
        (0.4, {"max_length": rng.randint(0, len(nodes))}),
        (0.2, {"min_length": rng.randint(0, len(nodes) - 1)}),
        (0.2, {"visit": rng.choices(nodes, k=rng.randint(1, 2))}),
        (0.1, "visit_all"),
    ]
    return Maze(
        edges=edges,
        start=rng.choice(nodes),
        goal=list(set(rng.choices(nodes, k=rng.choice([1, 1, 1, 3])))),
        blocked=rng.choices(nodes, k=rng.choice([0, 0, 0, 1])),
        directed=rng.random() < 0.25,
        rules=[rule for chance, rule in rules if rng.random() < chance],
    )


@pytest.mark.parametrize("size", ACROSS)
def test_square_grids_have_the_published_counts(size):
    assert count(square(size)) == ACROSS[size]


def test_the_worked_cases():
    checked = 0
    for case in cases("maze"):
        maze = Maze.from_data(case["puzzle"])
        if "count" in case["expect"] and not Frontier().refusal(maze, "count"):
            assert count(maze) == case["expect"]["count"], maze.name
            checked += 1
    assert checked >= 10


def test_random_mazes_agree_with_brute_force():
    mazes = [random_maze(random.Random(seed)) for seed in range(1000)]
    truth = [brute_force(maze) for maze in mazes]
    assert [count(maze) for maze in mazes] == truth
    assert sum(paths > 1 for paths in truth) > 200


def test_any_order_of_links_in_any_slices_gives_the_same_count(monkeypatch):
    monkeypatch.setattr(sweep, "_WORDS_A_CALL", 40)
    for seed in range(1000, 1400):
        rng = random.Random(seed)
        graph = graph_of(maze := random_maze(rng), no_clock)
        if graph.links:
            links = rng.sample(graph.links, len(graph.links))
            shuffled = sweep.FrontierSweep(graph, links, no_clock, lambda size: None)
            while not shuffled.done:
                shuffled.step()
            assert shuffled.paths == brute_force(maze), seed


@pytest.mark.parametrize(("least", "most"), [(0, 11), (0, 4), (5, 8), (11, 11)])
def test_complete_graphs_by_length(least, most):
    rules = [{"min_length": least}, {"max_length": most}]
    maze = Maze(edges=list(itertools.combinations(range(12), 2)), start=0, goal=1, rules=rules)
    assert count(maze) == sum(math.perm(10, n - 1) for n in range(max(least, 1), most + 1))


def test_counts_of_any_size_by_length():
    # Each stage is crossed by one of two edges, or by a detour of two.
    stage = [(0, 2), (0, 2), (0, 1), (1, 2)]
    edges = [(2 * n + a, 2 * n + b) for n in range(300) for a, b in stage]
    maze = Maze(edges=edges, start=0, goal=600)
    assert count(maze) == 3**300
    few_detours = sum(math.comb(300, n) * 2 ** (300 - n) for n in range(41))
    assert count(maze.with_rules({"max_length": 340})) == few_detours


def test_a_tight_limit_tames_a_wide_frontier():
    assert count(square(40, {"max_length": 79})) == math.comb(78, 39)


def test_hamiltonian_paths_have_the_published_count():
    assert count(square(7, "visit_all")) == 111712  # OEIS A001184


def test_a_long_corridor_needs_no_recursion():
    assert count(Maze(grid="S" + "." * 20_000 + "G")) == 1


def test_the_order_found_does_not_depend_on_how_a_grid_is_listed():
    edges = lattice(12)
    by_rows = EdgeOrder.of(graph_of(square(12), no_clock).links, no_clock)
    random.Random(0).shuffle(edges)
    links = graph_of(square(12).replace(edges=edges), no_clock).links
    assert OrderSearch(links, no_clock).improve(100_000).cost < 1.1 * by_rows.cost


def test_a_restart_on_a_better_order_counts_nothing_twice(monkeypatch):
    sweeps = []

    def recorded(*arguments):
        sweeps.append(sweep.FrontierSweep(*arguments))
        return sweeps[-1]

    monkeypatch.setattr(counting, "FrontierSweep", recorded)
    monkeypatch.setattr(counting, "_first_order", lambda search: search.best)
    edges = lattice(6)
    random.Random(0).shuffle(edges)
    assert count(square(6).replace(edges=[[0, 35], *edges])) == ACROSS[6] + 1
    assert len(sweeps) > 1
    assert sweeps[0].paths > 0


class CutShort(Run):
    def __init__(self, maze, ticks):
        super().__init__(maze, "count")
        self.ticks = ticks

    def tick(self):
        self.ticks -= 1
        if self.ticks < 0:
            raise Unfinished


def test_a_count_cut_short_is_a_lower_bound():
    maze = square(5).replace(goal=[2, 24])
    partial = []
    for ticks in itertools.count(0, 7):
        try:
            Frontier().solve(maze, run := CutShort(maze, ticks))
            break
        except Unfinished:
            partial.append(run.count)
    assert 0 < max(partial) <= run.count == brute_force(maze)


def test_it_stops_before_memory_runs_out(monkeypatch):
    monkeypatch.setattr(memory, "spare_bytes", lambda: 1 << 23)
    result = solve(square(25), "frontier", "count")
    assert (result.status, result.complete) == ("unknown", False)
    assert "memory" in result.reason


@pytest.mark.parametrize(
    "rule", [{"path": "trail"}, {"before": [1, 2]}, {"require": "length > 3"}], ids=str
)
def test_it_refuses_rules_that_it_cannot_keep(rule):
    assert solve(square(3, rule), "frontier", "count").status == "unsupported"


def test_auto_turns_to_it_when_paths_are_too_many_to_list():
    free, limited = square(10), square(30, {"max_length": 58})
    for maze, paths in ((free, ACROSS[10]), (limited, math.comb(58, 29))):
        result = solve(maze, "auto", "count")
        assert (result.count, result.stats["by"]) == (paths, "frontier")


def test_wide_mazes_are_impractical():
    assert Frontier().impractical(square(10), "count") is None
    assert "frontier" in Frontier().impractical(square(30), "count")


def test_importing_it_loads_nothing_heavy():
    code = "import sys, kenzan.solvers.maze.frontier; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
