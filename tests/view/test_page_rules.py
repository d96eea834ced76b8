"""The page's scripts accept just the answers that brute force does."""

import itertools
import json
import random
from decimal import Decimal

import pytest

from kenzan.models import InputError, Maze, Sudoku, load, verify
from kenzan.models.core.constraints import AllDifferent
from kenzan.solvers import solve
from kenzan.solvers.sudoku.logic import Rating
from kenzan.view import page
from kenzan.view.maze import page as maze_page
from kenzan.view.page import conditions, formulas
from kenzan.view.sliding import page as sliding_page
from kenzan.view.sudoku import page as sudoku_page

from support import ROOT, lists
from support import maze as mazes
from support import sliding as slidings
from support import sudoku as sudokus

EVERY_PATH = """game => {
  const found = [];
  const extend = (edges) => {
    const state = new MazeState(game, edges);
    if (state.edges.length < edges.length) return;
    if (state.isAtGoal && !state.shortfall) found.push([edges, state.cost]);
    for (const edge of state.exits) if (!state.refusal(edge)) extend([...edges, edge]);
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
  const wasBroken = (_, at) => new SlidingState(game, game.start, plan.slice(0, at)).brokenRule;
  return state.letters === plan && state.isSolved && ![...plan].some(wasBroken) ? state.cost : null;
})"""
CLASHES = """([game, grids]) => grids.map((digits) =>
  new SudokuState(game, {history: [{digits, marks: digits, learnt: 0}]}).clashes())"""
# Plays as one who fills cells in their own order, and counts hints that take away nothing they see.
IDLE_HINTS = """game => {
  const state = new SudokuState(game, {});
  const found = {idle: 0, revived: 0, striking: 0};
  for (let turn = 0; !state.isSolved; turn++) {
    const own = (turn * 31) % 81;
    if (turn % 6 === 0) state.write(own, game.solution[own], false);
    if (state.isSolved) break;
    const hint = nextHint(state);
    const { digits, marks } = state.now;
    const isLive = (cell) => range(10).some((digit) => hasBit(hint.struck[cell], digit) &&
      !state.peers(cell).some((peer) => digits[peer] === digit) &&
      (!marks[cell] || hasBit(marks[cell], digit)));
    state.change(hint.apply);
    const strikes = () => hint.targets.length && hint.targets.every(isLive);
    if (String(digits) === String(state.now.digits)) found[strikes() ? "striking" : "idle"]++;
    found.revived += marks.some((bits, cell) => bits && state.now.marks[cell] & ~bits);
    // The player rules out a wrong candidate of their own accord.
    const cell = state.now.marks.findIndex((bits, c) => !state.now.digits[c] && bits & (bits - 1));
    const isWrong = (d) => d !== game.solution[cell] && hasBit(state.now.marks[cell], d);
    if (cell >= 0) state.write(cell, range(10).find(isWrong), true);
  }
  return found;
}"""
OWN_RULES = [
    "(r1c1 - 3) // (r1c2 - 2) == -1",
    "(r1c1 - 4) % (r2c2 - 3) < 1",
    "r1c1 == 2 or 6 // (r1c1 - 2) > 2",
    "row(2)[r1c1] > 2",
    "max(r1c1, r4c4) * min(r2c1, r3c3) > 4 if r1c4 > 2 else abs(r1c1 - r3c2) == 1",
    "(r1c1 - 1 and r2c3 - 2) + (r1c2 - 1 or 5) > 2",
    f"{'max(' * 50}r1c1{', r2c2)' * 50} == 2",
    "reduce(lambda s, d: (2 * s + d) % 5, row(1), 1) < 3",
    "connected([[d > 1 for d in line] for line in grid])",
    "connected([d != 2 for d in row(1)], [(0, 1), (1, 2), (2, 3), (0, 3, r2c1 > 2)])",
    "group_size([[d % 2 for d in line] for line in grid])[1][1] > 2",
    "group_sum([[d > 2 for d in line] for line in grid], grid)[0][0] >= 7",
    "runs(d > 2 for d in col(2)) == [1, 1] or sum(neighbours(grid, 0, r4c4 - 1)) == 7",
    "sorted(box(1)[:3], key=lambda d: -d, reverse=True)[1] == 2 and row(2) < row(3)[::-1]",
    "sum(by_label(['aab.', '.bb.', '....', 'a...'], grid)['a']) ** 2 > 49",
    "{1: 'ab', 2: 'b', 3: None}[r1c1] is None or any(a > 2 * b for a, b in pairs(3, -3))",
    "max([i for i, d in enumerate(col(1), 1) if d == i], default=9) in range(9, 1, -3)",
    "sum(zip(*grid)[0][-3:9:2] * 2 + (1,)) == 11",
]


@pytest.fixture(scope="module")
def scripts(browser):
    tab = browser.new_page()
    shared = ("dom", "conditions", "formula-values", "formula-functions", "formulas")
    kinds = ("sudoku-clashes", "sudoku-state", "sudoku-hints", "sliding-state", "maze-state")
    for name in (*shared, *kinds):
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
def test_own_rules_keep_pythons_meaning(scripts, monkeypatch, rule):
    puzzle, sample = Sudoku(size=4, rules=[{"require": rule}]), sudokus.latin_squares()[::4]
    expected = [[bool(verify(puzzle, {"grid": rows})), False] for rows in sample]
    assert run(scripts, SOLVING_GRIDS, puzzle, [flat(rows) for rows in sample]) == expected
    assert [True, False] in expected
    monkeypatch.setattr(conditions, "_MOST_QUICK", 0)  # so that it goes as a formula
    assert run(scripts, SOLVING_GRIDS, puzzle, [flat(rows) for rows in sample]) == expected


def test_rules_over_a_paths_or_a_plans_lists(scripts):
    plans = ["".join(p) for length in range(5) for p in itertools.product("UDLR", repeat=length)]
    solved = 0
    for seed in range(60):
        puzzle = lists.random_puzzle(random.Random(seed))
        solutions = list(lists.every_solution(puzzle))
        if puzzle.kind == "maze":
            found = sorted(edges for edges, _ in run(scripts, EVERY_PATH, puzzle))
            assert found == sorted(solution["edges"] for solution, _ in solutions), puzzle
        else:
            costs = {solution["moves"]: cost for solution, cost in solutions}
            assert run(scripts, PLAYED, puzzle, plans) == list(map(costs.get, plans)), puzzle
        solved += bool(solutions)
    assert solved > 15


def test_a_rule_clashes_just_when_its_blanks_cannot_be_filled(scripts):
    rng, clashed = random.Random(0), 0
    blank = dict.fromkeys(itertools.product(range(1, 5), repeat=2), 0)
    for name in ("thermo", "arrow", "renban", "whisper", "zipper", "between", "modular", "cage"):
        puzzle = Sudoku(size=4, rules=[rule := sudokus.random_rule(rng, name, 4)])
        cells = rule[name]["cells"] if isinstance(rule[name], dict) else rule[name]
        places = list(map(sudokus.place, cells))
        kept = [
            digits
            for digits in itertools.product(range(1, 5), repeat=len(places))
            if sudokus.PREDICATES[name](
                blank | dict(zip(places, digits, strict=True)),
                rule[name],
                puzzle,
            )
        ]
        partial = [each for each in itertools.product(range(5), repeat=len(places)) if any(each)]
        partial = rng.sample(partial, 20) if kept else []
        held = [dict(zip(places, digits, strict=True)) for digits in partial]
        grids = [[each.get((r, c), 0) for r in range(1, 5) for c in range(1, 5)] for each in held]
        for digits, clashes in zip(partial, run(scripts, CLASHES, puzzle, grids), strict=True):
            fits = any(all(a in (0, b) for a, b in zip(digits, k, strict=True)) for k in kept)
            assert any("repeats in" not in c["label"] for c in clashes) != fits, (rule, digits)
            clashed += not fits
    assert clashed > 50


@pytest.mark.parametrize(
    ("rule", "digits", "words"),
    [
        (
            {"thermo": "r1c1 r1c2 r1c3"},
            [5, 0, 3],
            "thermometer at r1c1, r1c2, r1c3: the digits rise",
        ),
        ({"thermo": "r1c1 r1c2 r1c3 r1c4 r1c5"}, [3, 0, 0, 0, 6], "thermometer"),
        ({"cage": {"cells": "r1c1 r1c2 r1c3", "sum": 7}}, [9, 0, 8], "differ and sum to 7"),
        ({"cage": {"cells": "r1c1 r1c2 r1c3 r1c4", "sum": 10}}, [5], "cage"),
        ({"arrow": "r1c1 r1c2 r1c3 r1c4"}, [0, 5, 0, 4], "arrow"),
        ("anti_knight", [0, 0, 1, *[0] * 10, 1], "anti-knight rule: cells a knight's move apart"),
    ],
)
def test_a_clash_shows_across_blanks_in_a_players_words(scripts, rule, digits, words):
    [[clash]] = run(scripts, CLASHES, Sudoku(size=9, rules=[rule]), [(digits + [0] * 81)[:81]])
    assert words in clash["label"]
    assert sorted(clash["places"]) == [cell for cell, digit in enumerate(digits) if digit]


def test_hints_heed_the_players_digits_and_marks(scripts, monkeypatch):
    monkeypatch.undo()
    grid = "100007093030020008089600500005300900010080002600004000300000010040000007007000300"
    game = page.game(Sudoku(grid=grid), None)
    found = scripts.evaluate(f"text => ({IDLE_HINTS})(JSON.parse(text))", json.dumps(game))
    assert (found["idle"], found["revived"]) == (0, 0)
    assert found["striking"] > 3


@pytest.mark.parametrize("name", ["yin-yang-sudoku", "chaos"])
def test_variables_are_judged_with_the_digits(scripts, name):
    rng, puzzle = random.Random(0), load(name)
    [solution], [(key, extent)] = solve(puzzle, "cpsat").solutions, puzzle.extents.items()
    answers = [solution["values"][key]]
    for cell in range(16):
        rows = [list(row) for row in answers[0]]
        rows[cell // 4][cell % 4] = rng.randint(extent.low, extent.high)
        answers.append(rows)
    filled = [flat(solution["grid"]) + [v - extent.low + 1 for v in flat(a)] for a in answers]
    expected = [bool(verify(puzzle, solution | {"values": {key: rows}})) for rows in answers]
    assert [not each for each in run(scripts, CLASHES, puzzle, filled)] == expected
    parts = [
        [d * (rng.random() < 0.7 or at < 16) for at, d in enumerate(filled[0])] for _ in range(30)
    ]
    assert not any(run(scripts, CLASHES, puzzle, parts))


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


def test_what_neither_a_tree_nor_a_formula_can_hold_is_refused():
    with pytest.raises(
        InputError, match=r"cannot enforce the rule .*circuit.*because of 'circuit'"
    ):
        page.game(Sudoku(size=4, rules=[{"require": "circuit([d - 1 for d in row(1)])"}]), 0)
    with pytest.raises(InputError, match="because of 'weights'"):
        page.game(
            Maze(edges=[[1, 2, "A", 0.5]], start=1, goal=2, rules=[{"require": "weights[0] > 0"}]),
            0,
        )
    with pytest.raises(InputError, match="cannot play 'x'"):
        page.game(Sudoku(size=4, variables={"x": {"min": 0, "max": 1}}), 0)


def test_the_script_has_the_functions_that_python_counts_on(scripts):
    assert set(scripts.evaluate("Object.keys(FUNCTIONS)")) == formulas.FUNCTIONS
