"""`analyse` against brute force, on random small puzzles of each kind."""

import itertools
import json
import os
import pickle
import random
from dataclasses import replace
from functools import cache
from typing import Literal

import pytest
from typer.testing import CliRunner

from kenzan.cli.app import app
from kenzan.compare import Analyser, analyse
from kenzan.compare.analyse import analyser as reporting
from kenzan.compare.analyse import candidates
from kenzan.models import Kind, Maze, Model, Puzzle, Sudoku, all_different, kind, load, verify
from kenzan.models.kind import Draft
from kenzan.models.schema import puzzle_from
from kenzan.models.verification import as_problem
from kenzan.solvers.general.lcg import starter
from kenzan.solvers.general.lcg.session import Session
from kenzan.solvers.general.lcg.starter import Starter
from kenzan.view.terminal.candidates import candidates_picture

from support import maze, models, plan, sliding, sudoku, variant_sudoku

# More rounds make a soak test.
ROUNDS = int(os.environ.get("KENZAN_ROUNDS", "1"))

pytestmark = pytest.mark.filterwarnings("ignore::kenzan.models.errors.InputWarning")


@pytest.fixture(autouse=True)
def plain_python(monkeypatch):
    """Which engine answers must not depend on earlier tests, or on the machine's speed."""
    monkeypatch.setattr(Starter, "is_compiled", False)
    monkeypatch.setattr(starter, "_SECONDS_IN_PLAIN_PYTHON", float("inf"))
    monkeypatch.setattr(candidates, "_SECONDS_BEFORE_AUTO", float("inf"))


def seeds(count):
    return pytest.mark.parametrize("seed", range(count * ROUNDS))


def found_by(support):
    return lambda puzzle: [solution for solution, _ in support.all_solutions(puzzle)]


def union(solutions):
    """The values at each place of these solutions, some of which may be shorter."""
    first = solutions[0]
    if isinstance(first, dict):
        return {key: union([each[key] for each in solutions]) for key in first}
    if isinstance(first, list):
        steps = range(max(map(len, solutions)))
        return [union([each[i] for each in solutions if i < len(each)]) for i in steps]
    return sorted(set(solutions))


def without_rules(puzzle, but=()):
    for index, rule in enumerate(puzzle.rules):
        if rule.name not in but:
            yield str(rule), {"rules": puzzle.rules[:index] + puzzle.rules[index + 1 :]}


def without_entries(rows, key, label):
    for (r, row), c in itertools.product(enumerate(rows), range(len(rows[0]))):
        if row[c] is not None:
            blanked = [*map(list, rows)]
            blanked[r][c] = None
            yield label(r, c, row[c]), {key: blanked}


def givens_of(puzzle):
    return [[None if n == puzzle.blank else n for n in row] for row in puzzle.grid]


def without_givens(puzzle):
    return without_entries(givens_of(puzzle), "grid", lambda r, c, n: f"r{r + 1}c{c + 1} = {n}")


def with_changes(puzzle, changes):
    for _, (key, *indices), value in changes:
        if indices:
            rows = givens_of(puzzle) if key == "grid" else [*map(list, puzzle.givens[key])]
            rows[indices[0]][indices[1]] = value
        puzzle = puzzle.replace(**{key: rows if indices else [*getattr(puzzle, key), value]})
    return puzzle


def check(puzzle, brute_force, removals, marks=lambda solution: solution, unjudged=()):
    def as_set(solutions):
        return {json.dumps(each, sort_keys=True) for each in solutions}

    truth, known, removals = brute_force(puzzle), analyse(puzzle), list(removals)
    assert (known.complete, known.reason) == (True, None)
    assert known.count == len(known.solutions) == min(len(truth), 2)
    assert known.candidates == (union([marks(each) for each in truth]) if truth else None)
    assert (known.undecided, known.unchecked) == (None, [])
    assert (known.conflict is not None) == (not truth)
    spare = {
        label
        for label, changes in removals
        if as_set(brute_force(puzzle.replace(**changes))) == as_set(truth)
    }
    assert {*known.redundant, *known.needed} - {*unjudged} == {label for label, _ in removals}
    assert set(known.redundant) - set(unjudged) == spare
    if known.changes:

        def left(changes):
            changed = with_changes(puzzle, changes)
            return [each for each in truth if verify(changed, each)]

        assert len(left(known.changes)) == 1
        assert analyse(with_changes(puzzle, known.changes), clues=False).count == 1
    return known


@seeds(10)
def test_sudokus(seed):
    puzzle = sudoku.random_puzzle(random.Random(seed))
    known = check(puzzle, found_by(sudoku), [*without_givens(puzzle), *without_rules(puzzle)])
    assert bool(known.suggestions) == (known.count == 2)


@seeds(24)
def test_sudokus_compiled(seed, monkeypatch):
    """With tiny slices of work, `search` gives up at some point and `lcg` takes over."""
    monkeypatch.setattr(Starter, "is_compiled", True)
    if seed % 3:
        monkeypatch.setattr("kenzan.solvers.general.search.machine._WORK_PER_SLICE", 20 * seed)
        monkeypatch.setattr(candidates, "_IDLE_SLICES", seed % 3)
    puzzle = sudoku.random_puzzle(random.Random(-seed - 100))
    truth, known = found_by(sudoku)(puzzle), analyse(puzzle, clues=False)
    assert known.complete and known.count == min(len(truth), 2)
    assert known.candidates == (union(truth) if truth else None)


@seeds(4)
def test_sudokus_with_variables_and_other_digits(seed):
    puzzle = variant_sudoku.random_puzzle(random.Random(seed))
    rules = list(map(str, puzzle.rules))
    check(puzzle, found_by(variant_sudoku), without_givens(puzzle), unjudged=rules)


def test_a_dot_is_not_redundant_where_its_absence_would_be_a_clue():
    dots = [{"white_dot": ["r1c1", "r1c2"]}]
    assert "white_dot: [r1c1, r1c2]" in analyse(Sudoku(grid="12" + "." * 14, rules=dots)).redundant
    for grid in ("." * 16, "12" + "." * 14):
        rows = [[int(n) for n in "1243342121344312"[at : at + 4]] for at in range(0, 16, 4)]
        pairs = [(r, c, r + y, c + 1 - y) for r in range(4) for c in range(4) for y in (0, 1)]
        rules = [
            {"white_dot": [f"r{r + 1}c{c + 1}", f"r{y + 1}c{x + 1}"]}
            for r, c, y, x in pairs
            if max(y, x) < 4 and abs(rows[r][c] - rows[y][x]) == 1
        ]
        puzzle = Sudoku(grid=grid, rules=[*rules, "all_white_dots"])
        known = check(puzzle, found_by(sudoku), [*without_givens(puzzle), *without_rules(puzzle)])
        assert known.count and not any("white_dot:" in label for label in known.redundant)


def test_a_cage_is_not_kept_alive_by_the_sums_that_it_implies():
    cages = [{"cage": {"sum": 3, "cells": ["r1c1", "r1c2"]}}]
    assert analyse(Sudoku(size=4, rules=cages)).redundant == []
    cages.append({"cage": {"sum": 7, "cells": ["r1c3", "r1c4"]}})
    assert len(analyse(Sudoku(size=4, rules=cages)).redundant) == 2


def maze_marks(puzzle):
    return lambda path: {
        "nodes": {name: int(name in path["nodes"]) for name in puzzle.graph.names},
        "edges": [int(edge in path["edges"]) for edge in range(len(puzzle.edges))],
    }


@seeds(30)
def test_mazes(seed):
    puzzle = maze.random_puzzle(random.Random(seed))
    is_walk = {"path": "walk"} in puzzle.to_data().get("rules", ())
    endless = ["max_length"] * is_walk
    removals = [*without_rules(puzzle, but=["path", "longest", *endless])]
    removals += [(f"blocked: {node}", {"blocked": []}) for node in puzzle.blocked]
    unjudged = [str(rule) for rule in puzzle.rules if rule.name in endless]
    check(puzzle, found_by(maze), removals, maze_marks(puzzle), unjudged)


@seeds(30)
def test_graph_search_alone_settles_a_maze_with_no_rules(seed, monkeypatch):
    rng = random.Random(seed)
    edges = [rng.sample(range(10), 2) for _ in range(rng.randint(10, 16))]
    puzzle = Maze(start=0, goal=rng.sample(range(1, 10), rng.randint(1, 2)), edges=edges)
    monkeypatch.delattr(Session, "solve")
    truth = [*map(maze_marks(puzzle), found_by(maze)(puzzle))]
    assert analyse(puzzle, clues=False).candidates == (union(truth) if truth else None)


def test_parallel_edges_are_told_apart_by_their_types():
    known = analyse(Maze(start=0, goal=1, edges=[[0, 1, "A"], [0, 1, "B"]]))
    assert known.suggestions in (["require: types == ['A']"], ["require: types == ['B']"])


@pytest.mark.parametrize("grid", ["11" + "." * 14, "1234 3412 2143 4...", "12" + "." * 14])
def test_auto_counts_where_lcg_is_slow(grid, monkeypatch):
    truth = analyse(puzzle := Sudoku(grid=grid), clues=False)
    monkeypatch.setattr(candidates, "_SECONDS_BEFORE_AUTO", 0)
    known = analyse(puzzle, clues=False)
    assert (known.complete, known.count, known.candidates) == (True, truth.count, truth.candidates)


def test_a_question_that_is_put_off_is_asked_again(monkeypatch):
    truth = analyse(puzzle := Sudoku(grid="12.. .... .... ...1"))
    monkeypatch.setattr(candidates, "_FIRST_SECONDS", 1e-9)
    assert analyse(puzzle).candidates == truth.candidates


def test_an_endless_walk_may_go_into_a_dead_end_and_back():
    edges = [["s", "a"], ["a", "b"], ["b", "c"], ["s", "g"], ["g", "beyond"]]
    known = analyse(Maze(start="s", goal="g", edges=edges, rules=[{"path": "walk"}]))
    assert known.complete
    assert known.candidates["edges"] == [[0, 1], [0, 1], [0, 1], [1], [0]]


@seeds(20)
def test_declared_models(seed):
    puzzle = models.random_puzzle(random.Random(seed))
    check(puzzle, found_by(models), without_rules(puzzle))


@cache
def shadings(rows, columns):
    cells = itertools.product((0, 1), repeat=rows * columns)
    return [
        [list(each[at : at + columns]) for at in range(0, len(each), columns)] for each in cells
    ]


@cache
def loops():
    """Each loop around the cells of a 2x3 grid."""
    empty, found = puzzle_from({"kind": "slitherlink", "clues": "... / ..."}), []
    for inside in shadings(2, 3):
        padded = [[0] * 5, *([0, *row, 0] for row in inside), [0] * 5]
        across = [[padded[r][c] ^ padded[r + 1][c] for c in (1, 2, 3)] for r in range(3)]
        down = [[padded[r][c] ^ padded[r][c + 1] for c in range(4)] for r in (1, 2)]
        found.append({"values": {"across": across, "down": down}})
    return [each for each in found if verify(empty, each)]


@seeds(5)
@pytest.mark.parametrize("kind", ["slitherlink", "nurikabe"])
def test_declared_kinds(kind, seed):
    """Taking a number from a Nurikabe loses solutions, as well as gaining some."""
    rng = random.Random(seed)
    rows = [[rng.choice([None, None, None, 1, 2, 3]) for _ in range(3)] for _ in range(2)]
    every = (
        loops() if kind == "slitherlink" else [{"values": {"shaded": s}} for s in shadings(2, 3)]
    )
    check(
        puzzle_from({"kind": kind, "clues": rows}),
        lambda puzzle: [each for each in every if verify(puzzle, each)],
        without_entries(rows, "clues", lambda r, c, n: f"clues[{r}][{c}] = {n}"),
    )


@seeds(8)
def test_sliding_puzzles(seed):
    puzzle = sliding.random_puzzle(random.Random(seed))
    truth = [{"moves": list(each["moves"])} for each in found_by(sliding)(puzzle)]
    known = analyse(puzzle, clues=False)
    assert known.complete and known.count == min(len(truth), 2)
    assert known.candidates == (union(truth) if truth else None)


def test_a_limit_on_the_moves_is_redundant_if_the_shortest_plans_keep_it():
    easy = load("easy-8")
    assert analyse(easy.with_rules({"max_moves": 40})).redundant == ["max_moves: 40"]
    assert analyse(easy.with_rules({"max_moves": 1})).redundant == []


@seeds(6)
def test_plans(seed):
    puzzle = plan.random_puzzle(random.Random(seed))
    truth, known = found_by(plan)(puzzle), analyse(puzzle, clues=False)
    assert known.complete and known.count == min(len(truth), 2)
    assert known.candidates == (union(truth) if truth else None)


def test_a_model_built_in_python_with_a_wide_variable():
    m = Model()
    x, y, far = m.int_var(1, 3, "x"), m.int_var(1, 3, "y"), m.int_var(0, 10**9, "far")
    m.add(all_different([x, y]), "differ")
    m.add(x < y, "rising")
    m.add(far == 10**8 * x + y, "far")
    known = analyse(m)
    assert known.candidates["values"] == {
        "x": [1, 2],
        "y": [2, 3],
        "far": [100_000_002, 100_000_003, 200_000_003],
    }
    assert (known.complete, known.redundant, len(known.suggestions)) == (True, ["differ"], 1)
    m.add(x == 3, "three")
    assert sorted(analyse(m).conflict) == ["rising", "three"]


class Pair(Puzzle):
    kind: Literal["pair"] = "pair"


def pair_model(puzzle):
    m = Model()
    x, y = m.int_array(1, 4, shape=2, name="pair")
    m.add(x + y == 4)
    return m


def pair_in_order(puzzle, task):
    """Its solutions are not just its variables, so they have to be listed."""
    draft = Draft.of(pair_model(puzzle))
    draft.model.add(draft.model["pair"][0] >= draft.model["pair"][1])
    yield replace(draft, decode=lambda values: {"values": {"pair": sorted(values[:2])}})


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"model": pair_model}, [[1, 2, 3], [1, 2, 3]]),
        ({"encodings": {"sorted": pair_in_order}}, [[1, 2], [2, 3]]),
    ],
)
def test_a_kind_that_brings_only_a_model_and_verify(keys, expected, monkeypatch):
    def fault(puzzle, solution):
        return None if sum(solution["values"]["pair"]) == 4 else "the sum is not 4"

    keys |= {"free_names": lambda puzzle, m: {"pair": m.int_array(1, 4, shape=2)}}
    monkeypatch.setitem(kind._registered, "pair", Kind(puzzle=Pair, verify=fault, **keys))
    known = analyse(Pair(rules=[{"require": "max(pair) < 4"}]))
    assert (known.complete, known.candidates) == (True, {"values": {"pair": expected}})
    assert known.redundant == ["require: max(pair) < 4"]


def test_too_many_values_are_left_undecided(monkeypatch):
    monkeypatch.setattr(candidates, "MOST_VALUES", 5)
    m = Model()
    m.int_var(0, 10**9, "x")
    known = analyse(m)
    assert not known.complete and "more than 5 values" in known.reason
    [*_, (_, highest)] = known.undecided["values"]["x"]
    assert highest == 10**9


def assert_lies_between(known, truth):
    grids = (each["grid"] for each in (known.candidates, known.undecided, truth))
    for found, still_open, true in zip(*map(itertools.chain.from_iterable, grids), strict=True):
        assert set(found) <= set(true) <= {*found, *still_open}


def test_whenever_it_is_stopped_what_it_says_is_true(monkeypatch):
    puzzle = Sudoku(grid="12.. .... .... ...1")
    truth, solve = analyse(puzzle), Session.solve
    for allowed in range(1, 14):
        analyser, calls = Analyser(puzzle), itertools.count(1)

        def limited(*arguments, analyser=analyser, calls=calls, allowed=allowed):
            if next(calls) > allowed:
                analyser.cancel()
            return solve(*arguments)

        monkeypatch.setattr(Session, "solve", limited)
        *_, known = analyser
        assert (known.complete, known.reason) == (False, "cancelled")
        assert known.count == (2 if allowed > 1 else None)
        assert len(known.unchecked) == 3
        assert_lies_between(known, truth.candidates)


def test_reports_on_the_way_are_true_too(monkeypatch):
    puzzle = Sudoku(grid="1..." + "." * 12, rules=[{"thermo": ["r2c2", "r3c3"]}])
    truth = union(found_by(sudoku)(puzzle))
    monkeypatch.setattr(Starter, "is_compiled", True)
    monkeypatch.setattr(reporting, "_SECONDS_BETWEEN_REPORTS", 0)
    early = [known for known in Analyser(puzzle, clues=False) if known.undecided]
    assert early
    for known in early:
        assert_lies_between(known, truth)


def test_the_count_comes_first_and_each_report_can_be_pickled():
    first, *_, last = map(pickle.loads, map(pickle.dumps, Analyser(Sudoku(size=4))))
    assert (first.count, first.complete, last.complete) == (2, False, True)
    assert first.undecided and last.candidates == {"grid": [[[1, 2, 3, 4]] * 4] * 4}


def test_a_witness_that_breaks_a_rule_spoils_everything(monkeypatch):
    solve, calls = Session.solve, itertools.count()

    def wrong(*arguments):
        values = solve(*arguments)
        return (values and next(calls) > 2 and [1] * len(values)) or values

    monkeypatch.setattr(Session, "solve", wrong)
    known = analyse(Sudoku(size=4))
    assert (known.failed, known.count, known.candidates) == (True, None, None)
    assert "breaks a rule" in known.reason


@pytest.mark.parametrize(("seconds", "compiles"), [(float("inf"), False), (0, True)])
def test_it_compiles_only_when_plain_python_is_slow(monkeypatch, seconds, compiles):
    monkeypatch.setattr(starter, "_SECONDS_IN_PLAIN_PYTHON", seconds)
    assert analyse(Sudoku(size=4)).complete
    assert Starter.is_compiled == compiles


def test_the_command(tmp_path):
    file = tmp_path / "draft.yaml"
    file.write_text("{kind: sudoku, grid: 1234 34.. .... 4...}")
    shown = CliRunner().invoke(app, ["analyse", str(file), "--json"])
    record = json.loads(shown.stdout)
    assert (shown.exit_code, record["complete"], record["count"]) == (0, True, 2)
    assert record["candidates"]["grid"][1] == [[3], [4], [1, 2], [1, 2]]
    assert "r1c1 = 1" in record["redundant"]
    stopped = CliRunner().invoke(app, ["analyse", str(file), "--timeout", "0"])
    assert stopped.exit_code == 3 and "not complete" in stopped.stdout


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("{kind: sudoku, grid: 1234 34.. .... 4...}", ["3 4 | 12 12"]),
        ("{kind: maze, grid: S..#. .#... ...#. ....G}", ["+ on some paths", "S++#."]),
        ("{kind: nonogram, rows: [[1], [1]], columns: [[1], [1]]}", ["1 ? ?"]),
        ("{kind: n_queens, n: 6}", ["2..5 1|3|4|6"]),
        (
            "{kind: model, variables: {z: {min: 0, max: 1, shape: [2, 1, 2]}}}",
            ["z[1] = 0|1 0|1"],
        ),
    ],
)
def test_the_pictures(text, lines, tmp_path):
    (file := tmp_path / "draft.yaml").write_text(text)
    shown = " ".join(CliRunner().invoke(app, ["analyse", str(file)]).stdout.split())
    assert [line for line in lines if line not in shown] == []


def test_undecided_values_are_marked_without_colour():
    m = Model()
    m.int_var(0, 1000, "x")
    found, still_open = {"values": {"x": [0, 2]}}, {"values": {"x": [1, [3, 1000]]}}
    assert "x = 0|2?1|3..1000" in candidates_picture(as_problem(m), found, still_open).plain
