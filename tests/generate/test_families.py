from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenzan.generate.families import Scope, supplier_for
from kenzan.generate.strategies import mazes, sliding_puzzles, sudokus
from kenzan.models import verify
from kenzan.models.rules import Rule
from kenzan.solvers import solve
from kenzan.solvers.maze.dialect import has_twin_edges
from kenzan.solvers.outside.conventions import Conventions

from support.planted import sliding

few = settings(max_examples=25, deadline=None, derandomize=True, database=None)
CYCLE = (Rule("cycle", ["A", "B", "C"]),)
SCOPES = [
    ("sudoku", Scope(sizes=("6",)), "backtrack"),
    ("sliding", Scope(sizes=("2x4",), conventions=Conventions(goal="blank_first")), "ida"),
    ("sliding", Scope(sizes=("2x2",)), "bfs"),
    ("maze", Scope(rules=CYCLE, features=frozenset({"weights", "goals"})), "dfs"),
    ("maze", Scope(features=frozenset({"grid", "ends"})), "dfs"),
]


def firsts(kind, scope, number=3):
    return {f.name: list(islice(f.puzzles, number)) for f in supplier_for(kind, scope).families()}


@pytest.mark.parametrize(("kind", "scope", "solver"), SCOPES)
def test_families_are_seeded_and_in_scope_and_mirrors_carry_solutions(kind, scope, solver):
    supplier, families = supplier_for(kind, scope), firsts(kind, scope)
    assert families == firsts(kind, scope)
    for puzzle in (puzzle for puzzles in families.values() for puzzle in puzzles):
        assert supplier.admits(puzzle)
        image, back = supplier.mirror(puzzle)
        assert supplier.mirror(image)[0].fingerprint() == puzzle.fingerprint()
        assert all(verify(puzzle, back(each)) for each in solve(image, solver, "one").solutions)


def test_another_seed_gives_other_puzzles():
    assert firsts("maze", Scope(seed=1)) != firsts("maze", Scope(seed=2))


def test_sudoku_families_are_what_their_names_say():
    families = firsts("sudoku", Scope(), 4)

    def counts(name):
        return {solve(puzzle, "backtrack", "unique").count for puzzle in families[name]}

    assert counts("full grids") == counts("one solution and no given to spare") == {1}
    assert counts("a cell with no candidate") == counts("full grids with a clash") == {0}
    assert counts("empty and nearly empty grids") == {2}


@pytest.mark.parametrize("rules", [(), CYCLE, (Rule("order", "(A | B) C*"),)])
def test_the_plain_signature_gets_plain_mazes(rules):
    for puzzles in firsts("maze", Scope(rules=rules, features=frozenset({"types"})), 30).values():
        for maze in puzzles:
            assert not (has_twin_edges(maze) or maze.directed or maze.start in maze.blocked)
            assert len(maze.goal) == 1
            assert set(maze.graph.weights) <= {1}


def test_reversed_lines_soon_reach_a_board_that_pairwise_conflicts_get_wrong():
    families = supplier_for("sliding", Scope("best")).families()
    tangled = next(family for family in families if "reverse" in family.name)
    assert any(
        len(sliding.letters(puzzle.board, "pairwise linear conflict")) > solve(puzzle, "ida").cost
        for puzzle in islice(tangled.puzzles, 20)
    )


@pytest.mark.parametrize("solvable", [True, False])
@pytest.mark.parametrize(
    ("strategy", "options", "solver"),
    [
        (sudokus, {"size": 6}, "backtrack"),
        (sudokus, {"size": 4, "rules": ["diagonals"]}, "backtrack"),
        (sliding_puzzles, {"height": 2, "width": 3}, "bfs"),
        (mazes, {"types": "AB", "max_weight": 3}, "dijkstra"),
    ],
)
@few
@given(data=st.data())
def test_strategies_keep_their_promise(strategy, options, solver, solvable, data):
    puzzle = data.draw(strategy(solvable=solvable, **options))
    assert solve(puzzle, solver, "one").status == ("solved" if solvable else "unsolvable")
