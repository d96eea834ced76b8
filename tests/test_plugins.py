"""Another package adds a kind, rules and a general solver, and a subclass cannot drop a rule."""

import os
import shutil
import subprocess
import sys
from typing import Literal
from xml.etree import ElementTree

import pytest

from kenzan.compare import compare
from kenzan.models import InputError, Model, Puzzle, Sudoku
from kenzan.models.problem import Stage
from kenzan.solvers import solve

from support import ROOT
from support.command import kenzan

# There are eight magic squares of order 3, and two have each even number in a given corner.
PUZZLES = """
- {kind: magic, name: all, size: 3, task: count, rules: [odd_centre]}
- {kind: magic, name: corner, size: 3, task: count, rules: [require: "square[0][0] == 2"]}
"""
CONFLICT = "{kind: magic, size: 3, rules: [require: 'square[0][0] == square[2][2]']}"
STUDY = "puzzles: [magic.yaml]\nsolvers: [cpsat, chronological]\ntimeout: 60\n"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    source = shutil.copytree(ROOT / "tests" / "plugin", folder / "source")
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", folder / "site"]
    subprocess.run([*install, source], check=True)
    for name, text in {"magic": PUZZLES, "conflict": CONFLICT, "study": STUDY}.items():
        (folder / f"{name}.yaml").write_text(text)

    def run(command, code=0):
        environment = os.environ | {"PYTHONPATH": str(folder / "site")}
        done = kenzan(*command.split(), cwd=folder, env=environment)
        assert done.returncode == code, done.stdout + done.stderr
        return done

    run.folder = folder
    return run


def test_its_puzzles_are_solved_and_obey_require(run):
    assert [each["count"] for each in run("solve magic.yaml --json").records] == [8, 2]


def test_its_solver_joins_a_comparison_and_shares_the_model(run):
    for comparison in run("compare magic.yaml -s cpsat -s chronological --json").records:
        assert (comparison["verdict"], comparison["independent"]) == ("agree", False)


def test_its_rule_works_on_a_built_in_kind(run):
    command = 'compare diamond-loop --task count --rule {"even_path":1} -s cpsat -s dfs --json'
    [comparison] = run(command).records
    assert comparison["independent"]
    assert [result["count"] for result in comparison["results"]] == [2, 2]
    assert "The middle number is odd" in run("list rules --json").stdout


@pytest.mark.slow
def test_its_puzzles_are_explained_drawn_and_studied(run):
    [explanation] = run("explain conflict.yaml --json").records
    assert "require: square[0][0] == square[2][2]" in explanation["conflict"]
    run("draw magic.yaml --solution --out magic.svg")
    assert "square" in "".join(ElementTree.parse(run.folder / "magic.svg").getroot().itertext())
    run("bench study.yaml --out results --jobs 1")
    run("report results")
    assert "chronological" in (run.folder / "results" / "report.html").read_text()


@pytest.mark.parametrize("command", ["play magic.yaml --no-open", "check magic cpsat"])
def test_what_it_brings_nothing_for_is_refused(run, command):
    assert "magic" in run(command, code=2).stderr


class Forgetful(Puzzle):
    """A subclass that builds its own stages, and leaves the user's rules out of them."""

    kind: Literal["digit"] = "digit"

    def blank_names(self, model):
        return {"x": model.int_var(0, 9, "x")}

    def stages(self, task, encoding):
        model = Model()
        self.add_rules(model, self.blank_names(model))
        yield Stage(model.freeze(), lambda values: {"values": {"x": values[0]}})

    def add_rules(self, model, names):
        pass

    def violation(self, solution):
        return None


class Careful(Forgetful):
    def add_rules(self, model, names):
        self.declared.post(model, names)


def test_a_subclass_with_its_own_stages_cannot_ignore_a_rule():
    assert solve(Forgetful(), "cpsat", "count").count == 10
    assert solve(Careful(rules=[{"require": "x > 6"}]), "cpsat", "count").count == 3
    with pytest.raises(InputError, match="would ignore this rule"):
        Forgetful(rules=[{"require": "x > 6"}])


def test_python_code_that_both_sides_run_is_no_independent_agreement():
    model = Model()
    model.add(model.int_var(0, 9, "x") > 6)
    grid = "1234 3412 2143 43.."
    for puzzle in (model, Sudoku(grid=grid, rules=[lambda s: s.r4c4 == 1])):
        comparison = compare(puzzle, ["cpsat", "exhaustive"], "count")
        assert (comparison.verdict, comparison.independent) == ("agree", False)
    declared = Sudoku(grid=grid, rules=[{"require": "r4c4 == 1"}])
    assert compare(declared, ["cpsat", "exhaustive"], "count").independent
