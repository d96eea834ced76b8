"""Pictures in Jupyter."""

import dataclasses
import pickle
import subprocess
import sys
import tomllib

from kenzan.models import Maze, load
from kenzan.solvers import solve
from kenzan.view import notebook

from support import ROOT

SESSION = """
import sys
from kenzan.models import load
from kenzan.solvers import solve
puzzle = load("abc")
result = solve(puzzle, "dfs")
assert "kenzan.view" not in sys.modules
for shown in (puzzle, result):
    print("optimal" in shown._repr_mimebundle_(include=None, exclude=None)["image/svg+xml"])
"""


def test_puzzles_and_results_are_drawn_with_no_further_import(tmp_path):
    printed = subprocess.check_output([sys.executable, "-c", SESSION], cwd=tmp_path, text=True)
    assert printed.split() == ["False", "True"]


def test_the_package_has_a_version_and_loads_no_layer(tmp_path):
    code = "import kenzan, sys; print(kenzan.__version__, 'kenzan.models' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert printed.split() == [project["version"], "False"]


def test_a_result_is_no_heavier_for_knowing_its_puzzle():
    result = solve(load("abc"), "dfs")
    bare = dataclasses.replace(result)
    assert result == bare == pickle.loads(pickle.dumps(result))
    assert pickle.dumps(result) == pickle.dumps(bare)
    assert result.to_data() == bare.to_data()
    assert bare._repr_mimebundle_() == {}


def test_a_heavy_picture_is_left_out(monkeypatch):
    maze = Maze(grid="S.G")
    assert notebook.mime_bundle(maze)
    monkeypatch.setattr(notebook, "_MOST_CHARACTERS", 100)
    assert notebook.mime_bundle(maze) == {}
