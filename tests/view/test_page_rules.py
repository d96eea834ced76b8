"""The page's scripts accept just the answers that brute force does."""

import itertools
import json
import random
from decimal import Decimal

import pytest

from kenzan.models import InputError, Maze, Sudoku, verify
from kenzan.models.core.constraints import AllDifferent
from kenzan.solvers.sudoku.logic import Rating
from kenzan.view import page
from kenzan.view.maze import page as maze_page
from kenzan.view.page import conditions
from kenzan.view.sliding import page as sliding_page
from kenzan.view.sudoku import page as sudoku_page

from support import ROOT
from support import maze as mazes
from support import sliding as slidings
from support import sudoku as sudokus

EVERY_PATH = """game => {
  const found = [];
  const extend = (edges) => {
    const state = new MazeState(game, edges);
    if (state.edges.length < edges.length) return;
    if (state.isAtGoal && !state.shortfall) found.push([edges, state.cost]);
    for (const edge of state.exits) extend([...edges, edge]);
  };
  extend([]);
  return found;
}"""
SOLVING_GRIDS = """([game, grids]) => grids.map((digits) => {
  const state = new SudokuState(game, {history: [{digits, marks: digits, learnt: 0}]});
  const hiding = (cell) => (state.now.digits[cell] = 0, state.clashes().length);
  return [state.isSolved, state.isSolved && range(16).some(hiding)];
})"""
PLAYED = """([game, plans]) => plans.map((plan) => {
  const state = new SlidingState(game, game.start, plan);
  return state.letters === plan && state.isSolved ? state.cost : null;
})"""
OWN_RULES = [
    "(r1c1 - 3) // (r1c2 - 2) == -1",
    "(r1c1 - 4) % (r2c2 - 3) < 1",
    "r1c1 == 2 or 6 // (r1c1 - 2) > 2",
    "row(2)[r1c1] > 2",
    "max(r1c1, r4c4) * min(r2c1, r3c3) > 4 if r1c4 > 2 else abs(r1c1 - r3c2) == 1",
    "(r1c1 - 1 and r2c3 - 2) + (r1c2 - 1 or 5) > 2",
]


@pytest.fixture(scope="module")
def scripts(browser):
    tab = browser.new_page()
    for name in ("dom", "conditions", "sudoku-state", "sliding-state", "maze-state"):
        tab.add_script_tag(path=next(ROOT.glob(f"view/*/assets/{name}.js")))
    return tab


@pytest.fixture(autouse=True)
def no_solvers(monkeypatch):
    """The rules must be enforced with no solution to lean on."""
    monkeypatch.setattr(sudoku_page, "rate", lambda *_, **__: Rating(name=None, status="unknown"))
    monkeypatch.setattr(sudoku_page, "_answer", lambda *_: {})
    for kind in (maze_page, sliding_page):
        monkeypatch.setattr(kind, "answer_data", lambda *_: {})


def run(scripts, function, puzzle, *more):
    """The game goes as JSON, as it does to the page."""
    data = [page.game(puzzle, 0), *more] if more else page.game(puzzle, 0)
    return scripts.evaluate(f"text => ({function})(JSON.parse(text))", json.dumps(data))


def test_mazes(scripts):
    for seed in range(80):
        maze = mazes.random_puzzle(random.Random(seed))
        found = sorted((edges, Decimal(cost)) for edges, cost in run(scripts, EVERY_PATH, maze))
        assert found == sorted((s["edges"], cost) for s, cost in mazes.all_solutions(maze)), maze


def test_sudokus(scripts):
    rng, squares = random.Random(0), sudokus.latin_squares()
    rules = [sudokus.random_rule(rng, name, 4) for name in sudokus.rules_for(4)]
    puzzles = [Sudoku(size=4, rules=[rule]) for rule in rules]
    puzzles += [Sudoku(size=4, regions=regions) for regions in sudokus.JIGSAWS]
    for puzzle in puzzles:
        sample, valid = rng.sample(squares, 100), sudokus.all_solutions(puzzle)
        judged = run(scripts, SOLVING_GRIDS, puzzle, [flat(rows) for rows in sample])
        grids = [solution["grid"] for solution, _ in valid]
        assert judged == [[[*map(list, rows)] in grids, False] for rows in sample], puzzle


def flat(rows):
    return [digit for row in rows for digit in row]


@pytest.mark.parametrize("rule", OWN_RULES)
def test_own_rules_keep_pythons_meaning(scripts, rule):
    puzzle, sample = Sudoku(size=4, rules=[{"require": rule}]), sudokus.latin_squares()[::4]
    expected = [[bool(verify(puzzle, {"grid": rows})), False] for rows in sample]
    assert run(scripts, SOLVING_GRIDS, puzzle, [flat(rows) for rows in sample]) == expected
    assert [True, False] in expected


def test_sliding_plans_and_shuffles(scripts):
    solved = shuffles = 0
    plans = ["".join(p) for length in range(5) for p in itertools.product("UDLR", repeat=length)]
    for seed in range(50):
        puzzle = slidings.random_puzzle(random.Random(seed))
        costs = [verify(puzzle, {"moves": plan}).cost for plan in plans]
        assert run(scripts, PLAYED, puzzle, plans) == costs, puzzle
        solved += any(costs)
        if shuffle := run(scripts, "shuffled", puzzle):
            board, goal = (
                slidings.rows(b, puzzle.width) for b in (shuffle["start"], puzzle.target)
            )
            assert verify(puzzle.replace(board=board, goal=goal), {"moves": shuffle["plan"]})
            shuffles += 1
    assert solved > 10
    assert shuffles > 25


def test_a_rule_that_cannot_be_enforced_is_refused_by_name(monkeypatch):
    def corners(_):
        return AllDifferent((0, 3, 12, 15))

    with pytest.raises(InputError, match="cannot enforce the rule 'corners'"):
        page.game(Sudoku(size=4, rules=[corners]), 0)
    monkeypatch.setattr(maze_page, "_ENFORCED", ())
    with pytest.raises(InputError, match="cannot enforce the rule 'visit_all'"):
        page.game(Maze(grid="S.G", rules=["visit_all"]), 0)


def test_an_operator_that_the_script_lacks_is_refused(monkeypatch):
    monkeypatch.setattr(conditions, "_SCRIPT_OPERATORS", {"=="})
    with pytest.raises(InputError, match="cannot enforce the rule 'require: r1c1 % r2c2 == 1'"):
        page.game(Sudoku(size=4, rules=[{"require": "r1c1 % r2c2 == 1"}]), 0)


def test_a_rule_too_deep_for_the_page_is_refused():
    rule = {"require": f"{'max(' * 50}r1c1{', r2c2)' * 50} == 2"}
    with pytest.raises(InputError, match="the page cannot enforce"):
        page.game(Sudoku(size=4, rules=[rule]), 10)
