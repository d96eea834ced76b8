"""The commands, run as a user runs them."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from support.command import KENZAN, kenzan

GRID = ".....1..1.43.31."
PLUGIN = '''
from kenzan.solvers import Solver

class Never(Solver):
    """Says no."""
    rules = None
    def solve(self, puzzle, run):
        pass
'''


def test_every_example_agrees():
    done = kenzan("compare", "--json")
    assert done.returncode == 0, done.stderr
    assert len(done.records) == len(kenzan("list", "examples", "--json").records)
    assert {record["verdict"] for record in done.records} == {"agree"}
    assert not any("time limit" in (r["reason"] or "") for c in done.records for r in c["results"])


def test_a_result_has_the_documented_keys():
    [result] = kenzan("solve", "abc", "-s", "dfs", "--task", "all", "--json").records
    assert list(result) == [
        *("name", "solver", "task", "status", "complete", "count", "cost", "bound", "solutions"),
        *("reason", "seconds", "stats"),
    ]
    assert (result["count"], result["cost"], result["solutions"][0]["nodes"][:3]) == (
        1,
        10,
        ["1", "2", "6"],
    )


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_bad_line_is_reported_and_the_rest_are_answered_in_order(jobs):
    lines = [GRID, "1234", *[GRID] * 5]
    done = kenzan("solve", "-", "--json", "--jobs", jobs, input="\n".join(lines))
    assert done.returncode == 2
    assert [record["name"] for record in done.records] == [
        f"<stdin>:{n}" for n in (1, 3, 4, 5, 6, 7)
    ]
    assert "<stdin>:2" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("solve loyd", 0),
        ("solve abc -s bitboard", 3),
        ("solve queens -s constraint --timeout 0", 3),
        ("solve abc nowhere.yaml -s bitboard", 2),
        ("solve abc -s cpsta", 2),
        ("solve abc -s cpsat,workers=many", 2),
        ("solve abc --timeout nan", 2),
        ("solve abc --rule anti_knight", 2),
        ("compare abc -s dfs", 3),
        ("explain loyd wolves", 0),
    ],
)
def test_exit_codes(arguments, code):
    assert kenzan(*arguments.split()).returncode == code


def test_a_malformed_file_gets_its_place_and_cause(tmp_path):
    (tmp_path / "bad.yaml").write_text("kind: maze\nstart: 1\ngaol: 2\nedges: [[1, 2]]\n")
    done = kenzan("solve", "bad.yaml", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "kenzan: bad.yaml:3:1: gaol: unknown key 'gaol'; did you mean 'goal'?\n"


def test_names_stay_text():
    puzzle = {"kind": "sudoku", "name": "[red]x[/bold]\x1b[2J", "grid": GRID}
    assert "[red]x[/bold]\\x1b[2J" in kenzan("solve", "-", input=json.dumps(puzzle)).stdout


def test_another_package_adds_a_solver_by_entry_point(tmp_path):
    (tmp_path / "never.py").write_text(PLUGIN)
    info = tmp_path / "never-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: never\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[kenzan.solvers]\nnever = never:Never\n")
    done = kenzan("compare", "diamond", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 1
    assert "never is wrong: it says that there is no solution" in done.stdout


@pytest.mark.parametrize("arguments", ["-s cpsat", "-s search", "-s bitboard --jobs 2"])
def test_ctrl_c_stops_quietly_and_leaves_nothing_behind(arguments, tmp_path):
    (tmp_path / "grids.txt").write_text("1" * 81 + "\n" + "." * 81 + "\n")
    command = [*KENZAN, "solve", "grids.txt", "--task", "count", "--json", *arguments.split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as process:
        assert json.loads(process.stdout.readline())["count"] == 0
        time.sleep(0.5)
        children = psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "Traceback" not in errors
    _, alive = psutil.wait_procs(children, timeout=1)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []


@pytest.mark.parametrize("arguments", ["--help", "solve abc sudoku-9 easy-8 loyd"])
def test_help_and_small_puzzles_load_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "kenzan.cli", *arguments.split()]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"ortools", "numba", "matplotlib", "pandas", "distributed"}


def test_the_lists_and_the_schema():
    for what, member in {"solvers": "ida", "rules": "thermo", "techniques": "x_wing"}.items():
        assert member in [record["name"] for record in kenzan("list", what, "--json").records]
    assert "anti_knight" in kenzan("list", "rules").stdout
    assert "grid" in json.loads(kenzan("schema").stdout)["$defs"]["Sudoku"]["properties"]


def test_a_solver_is_listed_once_for_each_kind_that_it_takes():
    rows = kenzan("list", "solvers", "--json").records
    assert {row["kind"] for row in rows if row["name"] == "bfs"} == {"plan", "sliding"}


def test_a_goal_on_no_edge_gets_a_hint():
    done = kenzan("solve", "-", input="{kind: maze, start: 1, goal: 22, edges: [[1, 2]]}")
    assert done.returncode == 0
    assert "'22' is on no edge" in done.stderr


def test_help_lists_the_commands_without_importing_them():
    command = [sys.executable, "-X", "importtime", "-m", "kenzan.cli", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Run a study, or whatever it still lacks." in done.stdout
    assert "kenzan.cli.groups" in done.stderr
    assert "kenzan.compare" not in done.stderr
