"""The model and `verify` each give the maze's rules their meaning, with no help from the other."""

import random
from collections import Counter
from dataclasses import dataclass

import pytest

from kenzan.compare import compare
from kenzan.models import InputError, Maze, verify
from kenzan.models.core.checkpoints import watched
from kenzan.models.maze.model import model
from kenzan.models.maze.names import path_names
from kenzan.models.maze.rules import RULES, MazeRule, terms_of
from kenzan.models.problem import Unfinished
from kenzan.solvers import solve
from kenzan.solvers.maze.exploring import explore
from kenzan.solvers.maze.rulebook import Rulebook
from kenzan.view.maze.page import game

from support.maze import all_solutions, random_pattern, random_puzzle

FORK = {"start": 1, "goal": 3, "edges": [(1, 3, "A"), (1, 2, "B"), (2, 3, "C")]}


@pytest.mark.parametrize("solver", ["dfs", "dijkstra", "exhaustive"])
def test_the_side_of_verify_needs_nothing_of_the_models(solver):
    answered = 0
    for maze in map(random_puzzle, map(random.Random, range(500, 560))):
        costs = [cost for _, cost in all_solutions(maze)]
        # Only whether the task is well posed may still be asked of the terms.
        kept = {key: getattr(terms_of(maze), key) for key in ("path", "max_length")}
        vars(terms_of(maze)).update(dict.fromkeys(vars(terms_of(maze)), object()) | kept)
        vars(maze.graph)["exits"] = None
        if (result := solve(maze, solver, "best")).status != "unsupported":
            assert result.complete
            assert result.cost == (max if maze.maximizes else min)(costs, default=None)
            answered += 1
    assert answered > 15


def test_a_mistake_in_the_automaton_is_no_agreement():
    maze = Maze(**FORK, rules=[{"cycle": ["B", "C"]}])
    terms_of(maze).restrict_types(avoided=["C"])
    assert solve(maze, "cpsat").status == "unsolvable"
    assert {solve(maze, name).cost for name in ("dfs", "exhaustive")} == {2}


@pytest.mark.parametrize("solver", ["dfs", "exhaustive", "cpsat"])
@pytest.mark.parametrize(("first", "costs"), [("A", [1]), ("B", [2]), ("C", []), ("any", [1, 2])])
def test_a_cycle_begins_where_it_is_told_to(solver, first, costs):
    maze = Maze(**FORK, rules=[{"cycle": {"types": ["C", "A", "B"], "first": first}}])
    assert sorted(map(maze.cost, solve(maze, solver, "all").solutions)) == costs


def test_both_sides_see_the_same_orders_as_needing_no_memory():
    seen = Counter()
    texts = [random_pattern(random.Random(seed)) for seed in range(150)]
    for rule in [{"cycle": ["A", "A"]}, *({"order": text} for text in [*texts, "A* A*", ".* | A"])]:
        maze = Maze(**FORK, rules=[rule])
        assert Rulebook(maze).allows_shortcuts() == terms_of(maze).forgetful, rule
        seen[terms_of(maze).forgetful] += 1
    assert min(seen[True], seen[False]) > 5


def wandering(rng, size=9):
    """A large maze, and a path in it that keeps some of its rules by design and some by luck."""
    graph = Maze(grid=["S" + "." * (size - 2) + "G", *["." * size] * (size - 1)]).graph
    kind, nodes, edges = rng.choice(["simple", "trail", "walk"]), [len(graph.names) // 2], []
    for _ in range(rng.randint(8, 16 if kind == "walk" else 40)):
        ahead = {edge: graph.across(edge, nodes[-1]) for edge in graph.exits[nodes[-1]]}
        used = {"simple": [e for e in ahead if ahead[e] in nodes], "trail": edges}.get(kind, [])
        if free := [edge for edge in ahead if edge not in used]:
            edges.append(rng.choice(free))
            nodes.append(ahead[edges[-1]])
    nodes, edges = [*map(str, nodes), "out"], [*edges, len(graph.tails)]
    ends = [*zip(graph.tails, graph.heads, strict=True), nodes[-2:]]
    turn = rng.randrange(3)
    types = {edge: "ABC"[step % 3] for step, edge in enumerate(edges, turn)}
    rules = [
        {"cycle": {"types": list("ABC"), "first": rng.choice(["any", "ABC"[turn], "B"])}},
        {"order": f".* {random_pattern(rng, 1)} .*"},
        {"avoid": rng.choice("DDDA")},
        {"min_length": len(edges) + rng.choice([-3, 0, 0, 1])},
        {"visit": rng.sample(nodes, 2) + [0] * (rng.random() < 0.2)},
        {"before": rng.sample(sorted(set(nodes)), 2)},
        {"require": f"uses('A') <= {len(edges) // 3 + 1} and cost >= length"},
    ]
    limit = {"max_length": len(edges) + rng.choice([-1, 0, 0, 0, 2])}
    roads = [
        (*pair, types.get(edge) or rng.choice("ABCD"), rng.choice([0.5, 1, 2]))
        for edge, pair in enumerate(ends)
    ]
    rules = [{"path": kind}, limit, *rng.sample(rules, 2)]
    maze = Maze(start=nodes[0], goal="out", edges=roads, rules=rules)
    return maze, {"nodes": nodes, "edges": edges}


def test_the_model_of_a_large_maze_holds_just_the_paths_that_verify_accepts():
    verdicts = Counter()
    for maze, solution in map(wandering, map(random.Random, range(30))):
        built = model(maze, optimise=False)
        path, crossings = built["path"], Counter(solution["edges"])
        maze.declared.post(built, path_names(maze, path))
        built.add(path.crosses(edge) == crossings[edge] for edge in range(len(maze.edges)))
        held = [path.decode(each["values"]) for each in solve(built, "cpsat", "all").solutions]
        assert (solution in held) == bool(verify(maze, solution)), maze.rules
        verdicts[solution in held] += 1
    assert min(verdicts[True], verdicts[False]) >= 8


@pytest.fixture
def exactly():
    @dataclass(frozen=True)
    class ExactlyRule(MazeRule):
        name, takes, meaning = "exactly", "a number", "The path has just this many edges"

        length: int

        @classmethod
        def parse(cls, value, maze):
            return cls(value)

        def post(self, model, path, maze):
            model.add(path.length == self.length, "exactly")

        def fault(self, route):
            return None if len(route.edges) == self.length else "the length is wrong"

    yield
    del RULES["exactly"]


def test_a_new_rule_is_obeyed_or_refused_and_never_ignored(exactly):
    maze = Maze(**FORK, rules=[{"exactly": 2}])
    assert not verify(maze, {"nodes": ["1", "3"], "edges": [0]})
    for solver in ("cpsat", "constraint", "exhaustive", "auto"):
        assert (solve(maze, solver).cost, solve(maze, solver, "count").count) == (2, 1)
    for solver, task in {
        "dfs": "one",
        "dijkstra": "one",
        "pruned": "one",
        "frontier": "count",
    }.items():
        assert "'exactly'" in solve(maze, solver, task).reason
    assert compare(maze, ["cpsat", "exhaustive"]).verdict == "agree"
    assert [step["node"] for step in explore(maze)][-2:] == ["2", "3"]
    with pytest.raises(InputError, match="exactly"):
        game(maze, 1)


def test_a_new_rule_may_ask_for_a_longer_walk_than_the_others_could(exactly):
    maze = Maze(start=1, goal=2, edges=[(1, 1), (1, 2)], rules=[{"path": "walk"}, {"exactly": 30}])
    assert solve(maze, "cpsat").cost == 30


@pytest.mark.parametrize(
    "build",
    [
        lambda: Maze(grid="S" + "." * 3000 + "G"),
        lambda: Maze(start=0, goal=1, edges=[(node, node + 1) for node in range(3000)]),
    ],
)
def test_a_time_limit_reaches_the_building_of_a_graph(build):
    def out_of_time():
        raise Unfinished("out of time")

    built = []
    with pytest.raises(Unfinished):
        next(watched((built.append(build()) for _ in "1"), out_of_time))
    assert not built
