"""Other solvers find in an exported model what brute force found in the puzzle."""

import json
import math
import shutil
import subprocess

import pytest
from ortools.sat.python import cp_model
from typer.testing import CliRunner

from kenzan.cli.app import app
from kenzan.models import InputError, Maze, Sliding, load, verify
from kenzan.models.export.minizinc import to_minizinc
from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve
from kenzan.solvers.general.cpsat.exporting import to_cpsat
from kenzan.solvers.general.horizon import whole_model

from support import cases

needs_minizinc = pytest.mark.skipif(not shutil.which("minizinc"), reason="minizinc is not on PATH")

TRIANGLE = {"start": 1, "goal": 3, "edges": [[1, 2, "A", 1], [2, 3, "A", 1], [1, 3, "A", 5]]}
SLOW = ("hardest-8", "conflict-trap")
SMALL = [
    case
    for case in cases()
    if case["expect"].get("count", math.inf) <= 400 and case["puzzle"].get("name") not in SLOW
]


def gecode(text, tmp_path, *flags):
    (tmp_path / "model.mzn").write_text(text, encoding="utf-8")
    command = ["minizinc", "--solver", "gecode", *flags, str(tmp_path / "model.mzn")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    lines = done.stdout.splitlines()
    assert lines[-1] in ("==========", "=====UNSATISFIABLE=====")
    return [json.loads(line) for line in lines if line.startswith("{")]


def cpsat(text):
    model, solver, found = cp_model.CpModel(), cp_model.CpSolver(), []
    assert model.proto.parse_text_format(text)

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.append(self.objective_value)

    solver.parameters.enumerate_all_solutions = not model.has_objective()
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False
    solver.parameters.catch_sigint_signal = False
    assert solver.solve(model, Collector()) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return found


@needs_minizinc
@pytest.mark.parametrize("case", SMALL[::2], ids=lambda case: case["puzzle"].get("name"))
def test_gecode_and_cpsat_find_the_known_count(case, tmp_path):
    whole = whole_model(puzzle_from(case["puzzle"]), "count")
    assert (
        len(gecode(to_minizinc(whole), tmp_path, "-a", "--non-unique")) == case["expect"]["count"]
    )
    assert len(cpsat(to_cpsat(whole))) == case["expect"]["count"]


@needs_minizinc
@pytest.mark.parametrize(
    "puzzle",
    [
        Maze(**TRIANGLE, rules=[{"path": "walk"}, {"max_length": 9}]),
        Sliding(board="0 3/2 1", rules=[{"weights": {1: 3}}]),
        Sliding(board="1 0 2/4 5 3", rules=["torus", {"weights": {2: 4}}]),
        Sliding(board="1 2/3 0"),
        Sliding(board="2 1/3 0"),
    ],
    ids=["walks", "weights", "weighted torus", "solved", "unsolvable"],
)
def test_a_series_of_models_is_exported_whole(puzzle, tmp_path):
    expected = solve(puzzle, "dfs" if puzzle.kind == "maze" else "bfs", "count").count
    whole = whole_model(puzzle, "count")
    assert len(gecode(to_minizinc(whole), tmp_path, "-a", "--non-unique")) == expected
    assert len(cpsat(to_cpsat(whole))) == expected


def test_the_cheapest_walk_may_be_longer_than_the_shortest():
    assert cpsat(to_cpsat(whole_model(Maze(**TRIANGLE, rules=[{"path": "walk"}]))))[-1] == 2


@needs_minizinc
def test_gecode_optimises_arithmetic_and_names_stay_comments(tmp_path):
    puzzle = puzzle_from(
        {
            "kind": "model",
            "name": "a\nconstraint false;",
            "variables": {"x": {"min": -3, "max": 5}, "q": {"min": 0, "max": 1, "shape": [2]}},
            "rules": [{"require": "q[x % 2] == 1 and max(x, 2) * x != 25 and sum(q) == 1"}],
            "maximize": "x * x + q[0]",
        }
    )
    best = gecode(to_minizinc(whole_model(puzzle)), tmp_path)[-1]
    assert best == {"x": 4, "q[0]": 1, "q[1]": 0}
    assert verify(puzzle, {"values": {"x": 4, "q": [1, 0]}}).cost == 17


def test_the_file_states_its_horizon():
    assert "cost of exactly 31" in to_minizinc(whole_model(load("hardest-8")))[:400]


def test_the_file_states_the_unit_of_a_decimal_cost():
    text = to_cpsat(whole_model(Maze(start=1, goal=2, edges=[[1, 2, "A", 1.25]])))
    assert ("the cost times 100," in text, cpsat(text)[-1]) == (True, 125)


def test_endlessly_many_walks_are_refused():
    with pytest.raises(InputError, match="max_length"):
        whole_model(Maze(**TRIANGLE, rules=[{"path": "walk"}]), "count")


def test_convert_writes_one_model(tmp_path):
    def convert(*words):
        return CliRunner().invoke(app, ["convert", *words])

    assert "solve :: " in convert("abc", "--to", "minizinc").stdout
    assert convert("diamond", "--task", "count", "--out", str(tmp_path / "m.pbtxt")).exit_code == 0
    assert len(cpsat((tmp_path / "m.pbtxt").read_text())) == 2
    assert "one puzzle's model, not 2" in str(convert("abc", "loyd", "--to", "cpsat").exception)
