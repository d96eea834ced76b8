"""A run's figures are its own: not the caller's, another clock's, or an earlier run's."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from unittest import mock

import pytest

from kenzan.compare.report.writing import read_summary
from kenzan.compare.study import run_study
from kenzan.compare.study.entrants import entrants
from kenzan.compare.study.environment import STANDARD, untuned
from kenzan.compare.study.schema import read_study
from kenzan.solvers import registry

from support import ROOT
from support.studies import BOARDS, runs_in, write_study

SOLVERS = """
import os, time
from kenzan.solvers import Solver

KNOWN = {}

class Hungry(Solver):
    def solve(self, puzzle, run):
        run.stats["remembered"] = len(KNOWN)
        KNOWN[len(KNOWN)] = [bytes([n % 256]) * 50_000 for n in range(800)]
        run.stats["environment"] = {k: v for k, v in os.environ.items() if k.startswith(WATCHED)}
        run.found({"moves": "RR"})

WATCHED = ("MALLOC", "OMP", "MKL", "OPENBLAS", "PYTHONHASH", "DASK", "MINE")

class Descending(Solver):
    def solve(self, puzzle, run):
        for detours in (2, 1):
            time.sleep(0.2)
            run.found({"moves": "UD" * detours + "RR"})
        run.bound = 2
        while True:
            run.tick()
"""
# It solves the easy mazes from which its conventions are learnt.
HANGS_ON_THE_DIAMOND = """
def paths(arcs, start, goal):
    while (len(arcs), start, goal) == (4, "1", "4"):
        pass
    routes = [[start]]
    for route in routes:
        if route[-1] == goal:
            return route
        routes += [[*route, b] for a, b, *_ in arcs if a == route[-1] and b not in route]
"""
EASY = [BOARDS[1]]


def own_study(folder, solver, **keys):
    (folder / "mine.py").write_text(SOLVERS)
    return write_study(folder, EASY, solvers=[f"mine.py:{solver}"], **keys)


def test_the_environment_is_the_same_here_and_on_a_cluster(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed", reason="Dask is not installed")
    study = own_study(tmp_path, "Hungry", environment={"MINE": 7})
    where = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with monkeypatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "8")
        run_study(study, tmp_path / "here")
    with (
        mock.patch.dict(os.environ),  # Dask tunes its parent too
        distributed.LocalCluster(n_workers=1, threads_per_worker=1, **where) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        [tuned] = client.run(os.getenv, "MALLOC_TRIM_THRESHOLD_").values()
        assert tuned
        run_study(study, tmp_path / "there", scheduler=cluster.scheduler_address)
    [here], [there] = runs_in(tmp_path / "here"), runs_in(tmp_path / "there")
    [setup] = read_summary(tmp_path / "there").setups
    assert here["stats"]["environment"] == there["stats"]["environment"]
    assert setup.details["environment"] == STANDARD | {"MINE": "7"}
    # Some machines describe their processor to these libraries, and that passes through.
    inherited = {k: v for k, v in os.environ.items() if k.startswith(("MKL", "OPENBLAS"))}
    assert here["stats"]["environment"] == inherited | setup.details["environment"]


def test_tuning_is_dropped_but_what_describes_the_machine_is_kept():
    machine = {"PATH": "/usr/bin:/bin", "OPENBLAS_CORETYPE": "ARMV8"}
    tuning = {"MALLOC_ARENA_MAX": "1", "OMP_PROC_BIND": "true", "OPENBLAS_NUM_THREADS": "8"}
    with mock.patch.dict(os.environ, machine | tuning, clear=True):
        listing = subprocess.check_output(untuned(["env"], kept={}), text=True)
    assert dict(line.split("=", 1) for line in listing.splitlines()).items() >= machine.items()
    assert [name for name in tuning if name in listing] == []


def test_a_class_starts_each_run_afresh_and_its_memory_is_counted_above_idle(tmp_path):
    run_study(own_study(tmp_path, "Hungry", repeats=2), tmp_path)
    runs = runs_in(tmp_path)
    assert [run["stats"]["remembered"] for run in runs] == [0, 0]
    if sys.platform == "linux":
        assert [run["added_bytes"] for run in runs] == [pytest.approx(40e6, rel=0.1)] * 2
        assert all(run["peak_bytes"] > run["added_bytes"] + 10e6 for run in runs)


def test_ida_takes_the_same_nodes_on_each_repeat(tmp_path):
    # Only the second board is deep enough to call for tables.
    boards = ["1 2 3 4/5 0 6 8/9 10 7 11", "0 11 10 9/8 7 6 5/4 3 1 2"]
    run_study(write_study(tmp_path, boards, solvers=["ida"], repeats=2), tmp_path)
    nodes = [run["stats"]["nodes"] for run in runs_in(tmp_path)]
    assert nodes[::2] == nodes[1::2] and all(nodes)


def test_a_limit_on_cpu_time_ignores_waiting_and_keeps_each_improvement(tmp_path):
    run_study(own_study(tmp_path, "Descending", cpu_limit=0.2), tmp_path)
    [run] = runs_in(tmp_path)
    assert (run["outcome"], run["cost"], run["bound"]) == ("timeout", 4, 2)
    assert 0.2 <= run["cpu_seconds"] < 0.4 and run["seconds"] > 0.6
    [(first, _, dear), (second, cpu_seconds, cheap)] = run["improvements"]
    assert (dear, cheap) == (6, 4)
    assert 0.2 <= first <= second - 0.2 and cpu_seconds < 0.1


def test_a_function_is_held_to_the_cpu_limit(tmp_path):
    (tmp_path / "mine.py").write_text(HANGS_ON_THE_DIAMOND)
    entry = {"function": "mine.py:paths"}
    study = write_study(tmp_path, puzzles=["diamond"], solvers=[entry], task="one", cpu_limit=0.3)
    run_study(study, tmp_path)
    [run] = runs_in(tmp_path)
    assert (run["outcome"], 0.3 <= run["cpu_seconds"] < 1) == ("timeout", True)


@pytest.mark.parametrize("edited", ["own/part.py", "elsewhere/far_helper.py"])
def test_an_edit_to_what_a_plugin_imports_changes_its_program(tmp_path, monkeypatch, edited):
    name = f"own_{len(edited)}"
    sources = {
        f"{name}/__init__.py": "",
        f"{name}/part.py": "import far_helper",
        f"{name}/main.py": f"from . import part\n{SOLVERS}",
        "elsewhere/far_helper.py": "",
    }
    for file, source in sources.items():
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(source)
    for place in (tmp_path, tmp_path / "elsewhere"):
        monkeypatch.syspath_prepend(place)
    monkeypatch.setattr(registry, "_plugins", lambda: {name: f"{name}.main:Hungry"})
    [(entrant, setup)] = entrants(read_study(write_study(tmp_path, solvers=[name]))).values()
    assert entrant.setup() == setup
    (tmp_path / edited.replace("own", name)).write_text("# edited")
    assert entrant.setup() != setup


def test_results_of_version_1_are_read_as_they_are_and_migrated_when_written(tmp_path):
    def stored():
        with closing(sqlite3.connect(tmp_path / "results.sqlite")) as database:
            rows = database.execute("SELECT * FROM runs ORDER BY rowid").fetchall()
            return database.execute("PRAGMA user_version").fetchone()[0], rows

    shutil.copy(ROOT / "tests/released/f34964a/results/results.sqlite", tmp_path)
    (tmp_path / "results.sqlite").chmod(0o644)
    version, rows = stored()
    assert (version, read_summary(tmp_path).outcomes) == (1, {"solved": 20})
    assert stored() == (1, rows)
    assert run_study(write_study(tmp_path, EASY), tmp_path) == 1
    version, later = stored()
    assert (version, later[:20]) == (2, [(*row, None, None) for row in rows])
    assert runs_in(tmp_path)[0]["cost"] == 2
