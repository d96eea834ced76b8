import random

import pytest

from kenzan.generate.maze.generator import hard_maze, typed_maze
from kenzan.models import Maze
from kenzan.models.problem import TASKS, Unfinished, solution_key
from kenzan.solvers import solve
from kenzan.solvers.registry import get_solver
from kenzan.solvers.run import Run

from support import cases
from support.maze import all_solutions, random_puzzle

WALK = {"path": "walk"}
TRIANGLE = {"start": 1, "goal": 4, "edges": [[1, 2], [2, 3], [3, 1], [3, 4]], "directed": True}


def grid(size, *rules):
    rows = ["." * size] * (size - 2)
    return Maze(grid=["S" + "." * (size - 1), *rows, "." * (size - 1) + "G"], rules=rules)


def assert_right(maze, solver, task):
    truth, result = all_solutions(maze), solve(maze, solver, task)
    if result.status == "unsupported" and solver == "dijkstra":
        return
    assert result.complete, result.reason
    assert result.status == ("solved" if truth else "unsolvable")
    assert result.count == {
        "unique": min(len(truth), 2),
        "count": len(truth),
        "all": len(truth),
    }.get(task)
    assert len(set(map(solution_key, result.solutions))) == len(result.solutions)
    if task == "best" and truth:
        assert result.cost == (max if maze.maximizes else min)(cost for _, cost in truth)


@pytest.mark.parametrize(
    ("solver", "mazes"),
    [("dfs", 150), ("dijkstra", 150), ("pruned", 150), ("cpsat", 50), ("exhaustive", 60)],
)
def test_random_mazes_against_brute_force(solver, mazes):
    for seed in range(mazes):
        maze = random_puzzle(random.Random(seed))
        for task in TASKS:
            assert_right(maze, solver, task)


@pytest.mark.parametrize("solver", ["dfs", "pruned", "cpsat", "auto", "exhaustive"])
def test_the_worked_cases(solver):
    for case in cases("maze"):
        maze, expect = Maze.from_data(case["puzzle"]), case["expect"]
        paths = sorted(path["nodes"] for path in solve(maze, solver, "all").solutions)
        assert len(paths) == expect["count"]
        assert paths == expect.get("nodes", paths)
        assert solve(maze, solver, "best").cost == expect.get("best_cost")


def test_cpsat_and_dfs_list_the_same_paths_across_5x5_nodes():
    modelled, searched = (solve(grid(5), name, "all").solutions for name in ("cpsat", "dfs"))
    assert len(modelled) == 8512
    assert sorted(map(solution_key, modelled)) == sorted(map(solution_key, searched))


def test_pruned_gives_published_counts():
    assert solve(grid(6), "pruned", "count").count == 1_262_816  # OEIS A007764
    assert solve(grid(5, "visit_all"), "pruned", "count").count == 104  # OEIS A001184


def test_walks_are_counted_without_listing_them():
    # Each step but the last may take either loop.
    maze = Maze(start=1, goal=2, edges=[[1, 1], [1, 1], [1, 2]], rules=[WALK, {"max_length": 200}])
    assert solve(maze, "pruned", "count").count == 2**200 - 1


def test_pruned_walls_nothing_off_wrongly():
    """Mazes large enough for the flood to run, against the search that has none."""
    for seed, rule in enumerate([{"visit": ["r1c5", "r5c1"]}, {"min_length": 19}, "longest"] * 2):
        rng = random.Random(seed)
        blocked = [f"r{rng.randint(2, 4)}c{rng.randint(2, 4)}" for _ in range(2)]
        maze = grid(5, rule).replace(blocked=blocked)
        assert solve(maze, "pruned", "count").count == solve(maze, "dfs", "count").count
        assert solve(maze, "pruned", "best").cost == solve(maze, "dfs", "best").cost


def tangled(seed):
    rng = random.Random(seed)
    maze = hard_maze(rng, 8, rng.uniform(0.4, 0.5))
    edges = [(*edge[:3], rng.choice([0, 0, 1, 2, 5])) for edge in maze.edges if rng.random() < 0.9]
    return maze.replace(edges=edges, rules=[{"cycle": list(rng.choice(["ABC", "ABCAC"]))}])


def test_the_relaxation_agrees_with_cpsat():
    walks = 0
    for maze in map(tangled, range(40)):
        best = solve(maze, "pruned", "best")
        assert best.complete
        assert best.cost == solve(maze, "cpsat", "best").cost
        assert solve(maze, "pruned", "unique").count == solve(maze, "cpsat", "unique").count
        walks += best.stats["nodes"] > 2
    assert walks > 5  # or else nothing was tangled


def test_the_relaxation_hands_over_when_it_runs_out_of_levels(monkeypatch):
    expected = [solve(tangled(seed), "pruned", "best").cost for seed in range(20)]
    monkeypatch.setattr("kenzan.solvers.maze.pruned.relaxation._MOST_LEVELS", 2)
    assert [solve(tangled(seed), "pruned", "best").cost for seed in range(20)] == expected


def test_unbounded_walks_agree_across_solvers():
    for seed in range(60):
        maze = random_puzzle(random.Random(seed))
        dropped = ("path", "max_length", "longest", "require")
        maze = maze.replace(rules=[WALK, *(r for r in maze.rules if r.name not in dropped)])
        for task, key in (("best", "cost"), ("unique", "count")):
            results = [solve(maze, name, task) for name in ("dfs", "dijkstra", "cpsat")]
            assert all(result.complete for result in results)
            assert len({getattr(result, key) for result in results}) == 1, (seed, task)


@pytest.mark.parametrize("solver", ["dfs", "cpsat", "auto"])
def test_unbounded_walks_under_the_users_rules(solver):
    def best(requirement):
        return solve(Maze(**TRIANGLE, rules=[WALK, {"require": requirement}]), solver, "best")

    assert (best("length > 10").cost, best("length > 10").complete) == (12, True)
    assert best("length % 3 == 1").status == "unknown"


@pytest.mark.parametrize(("task", "rules"), [("count", []), ("all", []), ("best", ["longest"])])
def test_endless_questions_are_refused(task, rules):
    result = solve(Maze(**TRIANGLE, rules=[WALK, *rules]), "auto", task)
    assert (result.status, "max_length" in result.reason) == ("unsupported", True)


@pytest.mark.parametrize("solver", ["dfs", "dijkstra", "pruned"])
def test_a_long_corridor_needs_no_recursion(solver):
    assert solve(Maze(grid="S" + "." * 5000 + "G"), solver).cost == 5001


@pytest.mark.parametrize("solver", ["dfs", "pruned"])
def test_a_time_limit_is_no_answer(solver):
    assert not solve(grid(9), solver, "count", timeout=0.05).complete
    assert get_solver(solver).impractical(grid(9), "count")
    assert not get_solver(solver).impractical(grid(5), "count")


@pytest.mark.parametrize("solver", ["dfs", "exhaustive", "frontier", "cpsat"])
def test_a_time_limit_stops_the_listing_of_a_large_mazes_exits(solver):
    class Impatient(Run):
        def tick(self):
            self.stats["ticks"] = self.stats.get("ticks", 0) + 1
            if self.stats["ticks"] > 3:
                raise Unfinished

    maze = grid(70)
    with pytest.raises(Unfinished):
        get_solver(solver).solve(maze, Impatient(maze, "count"))
    assert not any(key.endswith(("exits", "ways_out")) for key in vars(maze) | vars(maze.graph))


def test_exhaustive_keeps_to_what_it_can_settle():
    exhaustive, endless = get_solver("exhaustive"), Maze(**TRIANGLE, rules=[WALK])
    assert exhaustive.impractical(grid(6), "one") and exhaustive.impractical(endless, "one")
    assert not exhaustive.impractical(grid(4), "count")
    assert solve(endless, "exhaustive", "unique").count == 2
    assert not solve(endless, "exhaustive", "best").complete
    assert solve(endless.replace(edges=[[1, 4]]), "exhaustive").complete


def test_dfs_sees_that_a_hard_maze_is_beyond_it():
    mazes = (hard_maze(random.Random(seed), 30, 0.55) for seed in range(3))
    assert all(get_solver("dfs").impractical(maze, "best") for maze in mazes)


def test_a_second_path_is_found_just_when_there_is_one():
    counts = set()
    for seed in range(150):
        maze = typed_maze(rng := random.Random(seed), 4, 5)
        extra = [(*rng.choice(maze.edges)[:2], rng.choice("ABC")) for _ in range(3)]
        limit = [{"max_length": rng.randint(9, 15)}] * (seed % 2)
        maze = maze.replace(edges=[*maze.edges, *extra]).with_rules(*limit)
        counts.add(count := solve(maze, "dfs", "unique").count)
        assert solve(maze, "pruned", "unique").count == count
    assert counts == {0, 1, 2}


def test_a_key_far_from_the_straight_way():
    result = solve(grid(30, {"before": ["r30c1", "r30c30"]}), "pruned")
    assert (result.cost, result.complete) == (58, True)


def test_auto_compiles_nothing_for_small_or_plain_mazes():
    assert solve(grid(60)).stats["by"] == "dijkstra"
    assert solve(grid(3, "visit_all")).stats["by"] == "dfs"
