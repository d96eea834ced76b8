"""The wheel, installed outside the checkout, beside a user's own `models` and `solvers`."""

import os
import shutil
import subprocess
import sys

import pytest
from typer.main import get_group

from kenzan.cli.app import app

from support import ROOT

STUDY = "puzzles: [maze.yaml]\nsolvers: [dfs, dijkstra]\ntimeout: 60\n"
COMMANDS = [
    "solve abc",
    "compare abc sudoku-6 -s cpsat -s auto --task one",
    "explain loyd",
    "analyse diamond",
    "rate sudoku-6",
    "check sudoku backtrack --size 4 --max-puzzles 25",
    "generate sliding --size 2x3 --jobs 1",
    "convert abc --out maze.yaml",
    "bench study.yaml --out results",
    "report results",
    "draw knight-thermo --out picture.svg",
    "play sudoku-6 --out page.html --no-open",
    "edit --help",
    "list rules",
    "schema",
]
FOLDERS = ["data", "models", "solvers", "generate", "view", "compare", "cli"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    for folder in ("kenzan", *FOLDERS):
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, source)
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", site, source]
    subprocess.run(install, check=True)
    return site


@pytest.mark.slow
def test_the_wheel_holds_every_file(site):
    def files(root):
        found = (path for folder in FOLDERS for path in (root / folder).rglob("*.*"))
        return {path.relative_to(root) for path in found if path.suffix != ".pyc"}

    assert files(site / "kenzan") == files(ROOT)


@pytest.mark.slow
def test_the_wheel_runs_every_command(site, tmp_path):
    (tmp_path / "models.py").write_text("raise SystemExit('the wrong models')")
    (tmp_path / "solvers").mkdir()
    (tmp_path / "solvers" / "__init__.py").write_text("raise SystemExit('the wrong solvers')")
    (tmp_path / "study.yaml").write_text(STUDY)
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "text": True}
    where = [
        sys.executable,
        "-c",
        "import kenzan.models; print(kenzan, kenzan.models)",
    ]
    assert subprocess.check_output(where, **options).count(str(site)) == 2

    registered = get_group(app).list_commands(None)
    assert {command.split()[0] for command in COMMANDS} == set(registered)
    for command in COMMANDS:
        done = subprocess.run(
            [site / "bin" / "kenzan", *command.split()], capture_output=True, **options
        )
        assert done.returncode == 0, (command, done.stderr)
