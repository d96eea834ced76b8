"""Agreement counts only between different programs, and says whether they share the rules' code."""

import shutil
import sys

import pytest

from kenzan.compare import compare
from kenzan.compare.report import write_report
from kenzan.compare.study import run_study
from kenzan.models import load
from kenzan.solvers import Solver, solve
from kenzan.solvers.outside import OutsideSolver
from kenzan.solvers.voice import are_independent, are_several

from support.command import kenzan

LOOP = load("diamond-loop")


class Borrower(Solver):
    rules = None

    def solve(self, puzzle, run):
        run.take(solve(puzzle, "cpsat", run.task).solutions)


@pytest.mark.parametrize(
    ("solvers", "verdict", "independent"),
    [
        (["cpsat", "dfs"], "agree", True),
        (["cpsat", "constraint", "exhaustive"], "agree", True),
        (["cpsat", "constraint"], "agree", False),
        (["cpsat", "constraint", "bitboard"], "agree", False),
        (["cpsat", Borrower()], "agree", False),
        (["exhaustive", Borrower()], "agree", False),
        (["cpsat", "cpsat,workers=2"], "inconclusive", False),
    ],
)
def test_who_is_independent(solvers, verdict, independent):
    data = compare(LOOP, solvers, "all").to_data()
    assert (data["verdict"], data["independent"]) == (verdict, independent)


def test_the_text_says_when_the_solvers_ran_one_model():
    assert "ran one model" in kenzan("compare", "diamond", "-s", "cpsat", "-s", "constraint").stdout
    assert "one model" not in kenzan("compare", "diamond", "-s", "cpsat", "-s", "dfs").stdout


def test_a_small_puzzle_gets_the_exhaustive_solver_by_default():
    comparison = compare(LOOP, task="best", timeout=60)
    assert comparison.independent and comparison.verdict == "agree"
    assert "exhaustive" in [result.solver for result in comparison.results]


@pytest.mark.parametrize(
    ("first", "second", "several", "independent"),
    [
        ("a.py:f", "./a.py:f", False, False),
        ("a.py:f", "copy.py:f", False, False),
        ("a.py:f", "a:f", False, False),
        ("a.py:f", "a.py:g", True, False),
        ("a.py:f", [sys.executable, "a.py"], True, False),
        ("a.py:f", "b.py:f", True, True),
        ([sys.executable, "a.py"], [sys.executable, "-u", "./a.py", "--fast"], False, False),
        ([sys.executable, "a.py"], [sys.executable, "b.py"], True, True),
        (["cat"], [shutil.which("cat"), "-u"], False, False),
    ],
)
def test_outside_programs(first, second, several, independent, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a": "f = g = print", "copy": "f = g = print", "b": "f = len"}.items():
        (tmp_path / f"{name}.py").write_text(text)
    voices = [OutsideSolver(first).voice(), OutsideSolver(second).voice()]
    assert (are_several(voices), are_independent(voices)) == (several, independent)


def test_two_names_are_one_voice_in_a_study(tmp_path):
    study = tmp_path / "study.yaml"
    study.write_text("puzzles: [diamond]\nsolvers: [dfs, {solver: dfs, name: again}]\nrepeats: 2")
    run_study(study, tmp_path / "out")
    summary = write_report(tmp_path / "out")
    assert (summary.outcomes["solved"], summary.confirmed, summary.independent) == (4, 0, 0)
