"""Solvers in files and programs, through the command line and the pytest plugin."""

import json
import shlex
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from kenzan.compare import check

quick = partial(check, budget=120, max_puzzles=30, first=True)

BREADTH_FIRST = """
def solve(arcs, start, goal):
    print("[red]thinking")
    paths = [[start]]
    for path in paths:
        if path[-1] == goal:
            return path
        seen = {each[-1] for each in paths}
        paths += [[*path, head] for tail, head, _ in arcs if tail == path[-1] and head not in seen]
"""
SERVER = """
import json, sys
from models import solve
for line in sys.stdin:
    maze = json.loads(line)
    arcs = [edge[:3] for edge in maze["edges"]]
    arcs += [] if maze["directed"] else [(b, a, t) for a, b, t in arcs]
    arcs = [a for a in arcs if a[0] not in maze["goal"] and a[1] not in maze["blocked"]]
    goals = [] if maze["start"] in maze["blocked"] else maze["goal"]
    paths = [path for goal in goals if (path := solve(arcs, maze["start"], goal))]
    print(json.dumps({"nodes": paths[0]} if paths else None), flush=True)
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A user's folder, with a `models` and a `solvers` of its own."""
    (tmp_path / "models.py").write_text(BREADTH_FIRST)
    (tmp_path / "solvers").mkdir()
    (tmp_path / "solvers" / "__init__.py").write_text("from models import solve\n")
    (tmp_path / "solvers" / "mine.py").write_text(
        "from . import solve\n"
        "class Mine:\n"
        "    def hasty(self, arcs, start, goal):\n"
        "        return solve(arcs, start, goal) if arcs else None\n"
    )
    monkeypatch.chdir(tmp_path)
    return tmp_path


def kenzan(*words):
    return subprocess.run(
        [sys.executable, "-m", "kenzan.cli", *words], capture_output=True, text=True
    )


def test_a_finding_is_printed_and_its_command_replays_it(project):
    found = kenzan("check", "maze", "solvers/mine.py:Mine.hasty", "--first")
    assert found.returncode == 1
    assert "false_unsolvable: 1 node, 0 edges" in found.stdout
    assert "thinking" not in found.stdout + found.stderr
    replayed = kenzan(
        *shlex.split(found.stdout.partition("Replay:")[2].splitlines()[0])[1:], "--json"
    )
    report = json.loads(replayed.stdout)
    assert (replayed.returncode, report["verdict"], report["checked"]) == (1, "fail", 1)
    [finding] = report["findings"]
    assert (finding["fault"], finding["puzzle"]["edges"]) == ("false_unsolvable", [])
    assert Path(finding["file"]).exists()


def test_another_python_needs_only_its_standard_library(project):
    bare = project / "python"
    bare.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -S -E "$@"\n')
    bare.chmod(0o755)
    quick("maze", "solvers:solve", python=bare).raise_for_faults()
    call = "models.solve([arc for arc in arcs], start=start, goal=goal)"
    quick("maze", call=call, imports=["models"], python=bare).raise_for_faults()


def test_a_program_kept_alive_gets_whole_puzzles(project):
    (project / "server.py").write_text(SERVER)
    command = [sys.executable, "-S", "server.py"]
    quick("maze", command, keep_alive=True, max_puzzles=300).raise_for_faults()
    [finding] = quick("maze", command, keep_alive=True, task="best", max_puzzles=None).findings
    assert finding.fault == "suboptimal"  # it takes no notice of weights, or of a nearer goal


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_c_program(tmp_path):
    source = Path(__file__).with_name("solver.c")
    for name, flags in (("sound", []), ("trusting", ["-DTRUSTING"])):
        subprocess.run(["cc", "-O2", *flags, source, "-o", tmp_path / name], check=True)
    report = quick("sudoku", [tmp_path / "sound"], timeout=1)
    assert report.verdict == "pass"
    assert report.conventions.to_data() == {"takes": "digits", "unsolvable_exit": 1}
    [finding] = quick("sudoku", [tmp_path / "trusting"], unsolvable_exit=1).findings
    assert (finding.fault, finding.expected.status) == ("invalid", "unsolvable")


@pytest.mark.skipif(not shutil.which("qqwing"), reason="needs qqwing")
@pytest.mark.parametrize(
    "script",
    [
        "qqwing --solve --one-line",
        "echo {text} | qqwing --solve --puzzle",
        "qqwing --solve < {file}",
    ],
)
def test_qqwing_passes(script):
    quick("sudoku", ["sh", "-c", script]).raise_for_faults()


def test_no_process_is_left_after_ctrl_c(project):
    (project / "stuck.py").write_text(
        "import os, time\n"
        "def solve(rows):\n"
        "    if os.fork() == 0:\n"
        "        open('forked', 'w').close()\n"
        "    time.sleep(600)\n"
    )
    command = [
        sys.executable,
        "-m",
        "kenzan.cli",
        "check",
        "sudoku",
        "stuck.py:solve",
        "--budget=600",
    ]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        while not (project / "forked").exists():
            assert process.poll() is None
            time.sleep(0.02)
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate()[1]
    assert len(family) == 3
    assert psutil.wait_procs(family, timeout=30)[1] == []


def test_the_fixture_fails_a_test_and_costs_nothing_until_then(project):
    (project / "test_mine.py").write_text(
        "import sys\n"
        "from solvers.mine import Mine\n"
        "def test_unused():\n"
        "    assert 'kenzan.cli.pytest_plugin' in sys.modules\n"
        "    assert not {'kenzan.models', 'pydantic', 'typer'} & set(sys.modules)\n"
        "def test_hasty(kenzan_check):\n"
        "    kenzan_check('maze', Mine().hasty)\n"
    )
    command = [sys.executable, "-m", "pytest", "-q", "--kenzan-seed=3"]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    assert "1 failed, 1 passed" in output
    assert "false_unsolvable: 1 node" in output
    assert list(project.glob(".pytest_cache/**/maze-false_unsolvable-*.yaml"))
