"""A study runs what it lacks, and nothing else."""

import json
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from kenzan.compare.report.writing import read_summary
from kenzan.compare.study import run_study
from kenzan.compare.study.entrants import entrants
from kenzan.compare.study.measuring import WorkerProcess
from kenzan.compare.study.records import Job
from kenzan.compare.study.schema import read_study
from kenzan.models import InputError

from support.studies import BOARDS, PROGRAM, answers_in, program, runs_in, write_study

DEEP = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"


def test_only_what_is_missing_is_run(tmp_path):
    out = tmp_path / "out"
    assert run_study(write_study(tmp_path, repeats=2), out, jobs=2) == 6
    first = runs_in(out)
    assert [(run["cost"], run["repeat"]) for run in first] == [
        (cost, repeat) for cost in (4, 2, 3) for repeat in (1, 2)
    ]
    assert all(run["cpu_seconds"] > 0 and run["peak_bytes"] > 2**20 for run in first)
    assert all(run["stats"]["nodes"] > 0 for run in first)
    assert run_study(tmp_path / "study.yaml", out) == 0

    # The copy of a board that is already there is a puzzle of its own.
    grown = write_study(tmp_path, [*BOARDS, BOARDS[1]], repeats=2, solvers=["ida", "bfs"])
    assert run_study(grown, out) == 2 + 8
    assert [run for run in runs_in(out) if run["solver"] == "bfs"][:6] == first


def test_changes_are_announced_and_never_mixed_in(tmp_path, capsys):
    def run(*boards, **keys):
        made = run_study(write_study(tmp_path, *boards, solvers=[program("none")], **keys), out)
        assert len(runs_in(out)) == 3
        return made, capsys.readouterr().err

    out = tmp_path / "out"
    assert run() == (3, "")
    made, said = run(timeout=20)
    assert (made, "the time limit changed" in said) == (3, True)
    assert run()[0] == 0  # the runs that were set aside come back
    made, said = run(["1 2 0/4 5 3", *BOARDS[1:]])
    assert (made, "1 of the puzzles changed" in said) == (1, True)
    (tmp_path / "program.py").write_text(PROGRAM + "# edited")
    made, said = run()
    assert (made, "its program changed" in said) == (3, True)
    assert read_summary(out).runs_set_aside == 7


def test_a_bad_edit_leaves_the_results_as_they_were(tmp_path):
    run_study(write_study(tmp_path), tmp_path / "out")
    before = runs_in(tmp_path / "out")
    with pytest.raises(InputError, match=r"boards\.jsonl:2"):
        run_study(write_study(tmp_path, [BOARDS[0], "1 2/3"]), tmp_path / "out")
    assert runs_in(tmp_path / "out") == before


def test_shards_share_the_work_and_merge(tmp_path):
    boards = {"generate": "sliding", "parameters": {"size": "2x3"}, "count": 12}
    study = write_study(tmp_path, puzzles=[boards])
    run_study(study, tmp_path / "whole")
    first = run_study(study, tmp_path / "parts", shard="1/2")
    assert 0 < first < 12
    assert read_summary(tmp_path / "parts").missing_runs == 12 - first
    assert run_study(study, tmp_path / "parts", shard="2/2") == 12 - first
    assert answers_in(tmp_path / "parts") == answers_in(tmp_path / "whole")
    assert run_study(study, tmp_path / "parts") == 0
    assert run_study(study, tmp_path / "parts", shard="1/3") == 0
    with pytest.raises(InputError, match="i/n"):
        run_study(study, tmp_path / "parts", shard="0/2")


@pytest.mark.parametrize(
    ("fault", "limits", "outcome"),
    [
        ("hangs", {"timeout": 1}, "timeout"),
        ("crashes", {}, "error"),
        ("swells", {"memory": "100 MiB"}, "memory"),
    ],
)
def test_a_failing_program_costs_one_run(tmp_path, fault, limits, outcome):
    run_study(write_study(tmp_path, solvers=[program(fault)], **limits), tmp_path / "out")
    assert [run["outcome"] for run in runs_in(tmp_path / "out")] == [outcome, "solved", "solved"]


@pytest.mark.parametrize(
    ("limits", "outcome"), [({"timeout": 0.3}, "timeout"), ({"memory": "80 MiB"}, "memory")]
)
def test_a_built_in_solver_is_held_to_the_limits(tmp_path, limits, outcome):
    run_study(write_study(tmp_path, [DEEP, BOARDS[0]], **limits), tmp_path / "out")
    assert [run["outcome"] for run in runs_in(tmp_path / "out")] == [outcome, "solved"]


def test_a_solver_that_stops_looking_at_the_clock_is_killed(tmp_path):
    [(entrant, setup)] = entrants(read_study(write_study(tmp_path, timeout=0.5))).values()
    easy, deep = (json.dumps({"kind": "sliding", "board": board}) for board in (BOARDS[0], DEEP))
    others = set(psutil.Process().children(recursive=True))
    with closing(WorkerProcess(entrant, setup)) as bench:
        bench.run(Job("", easy, "best", 1))
        [worker] = [
            p for p in set(psutil.Process().children(recursive=True)) - others if not p.children()
        ]
        idle = worker.memory_info().rss

        def freeze_once_searching():
            if worker.memory_info().rss > idle + 2**20:
                worker.suspend()

        frozen = bench.run(Job("", deep, "best", 1), freeze_once_searching)
        assert (frozen.limit, frozen.result.status) == ("time", "unknown")
        assert bench.run(Job("", easy, "best", 1)).result.cost == 4


def test_a_function_is_found_beside_the_study_and_its_edits_are_noticed(tmp_path):
    source = "def paths(arcs, start, goal):\n    return None\n"
    (tmp_path / "mine.py").write_text(source)
    study = write_study(tmp_path, puzzles=["diamond"], solvers=["mine.py:paths"], task="one")
    assert run_study(study, tmp_path / "out") == 1
    assert runs_in(tmp_path / "out")[0]["status"] == "unsolvable"
    (tmp_path / "mine.py").write_text(source + "# edited")
    assert run_study(study, tmp_path / "out") == 1


def test_other_files_are_refused_and_left_alone(tmp_path):
    study, results = write_study(tmp_path), tmp_path / "results.sqlite"
    results.write_text("my notes, " * 50)
    with pytest.raises(InputError, match="not a database"):
        run_study(study, tmp_path)
    assert results.read_text() == "my notes, " * 50
    results.unlink()
    run_study(study, tmp_path)
    with closing(sqlite3.connect(results)) as database:
        database.execute("PRAGMA user_version = 3")
    for command in (lambda: run_study(study, tmp_path), lambda: read_summary(tmp_path)):
        with pytest.raises(InputError, match="version 2, not 3"):
            command()


@pytest.mark.parametrize(
    ("solver", "edited"),
    [
        ("mine.py:paths", "deeper.py"),
        ({"run": [sys.executable, "mine.py"]}, "deeper.py"),
        ({"run": [sys.executable, "-m", "mine"]}, "helper.py"),
        ("pack/main.py:paths", "pack/part.py"),
    ],
)
def test_an_edit_to_an_imported_module_changes_the_program(tmp_path, solver, edited):
    (tmp_path / "pack").mkdir()
    sources = {"mine.py": "from helper import x", "helper.py": "import os, deeper, mine"}
    sources |= {"pack/main.py": "from . import part", "pack/__init__.py": "", "pack/part.py": ""}
    for name, source in (sources | {"deeper.py": "", "other.py": ""}).items():
        (tmp_path / name).write_text(source)
    [(entrant, setup)] = entrants(read_study(write_study(tmp_path, solvers=[solver]))).values()
    (tmp_path / "other.py").write_text("# edited")
    assert entrant.setup() == setup
    (tmp_path / edited).write_text("# edited")
    assert entrant.setup() != setup


def test_each_new_process_is_warmed_up_on_another_puzzle(tmp_path):
    # It logs each call, and dies on the first board.
    logging = PROGRAM.replace(
        "    plan = plans.get(goal)",
        "    print(os.getpid(), *start, file=open('calls', 'a'))\n    plan = plans.get(goal)",
    )
    (tmp_path / "program.py").write_text(logging)
    boards = [BOARDS[0], "5 4 3/2 1 0"]
    run_study(write_study(tmp_path, boards, solvers=[program("crashes")]), tmp_path / "out")
    calls = [line.split(" ", 1) for line in (tmp_path / "calls").read_text().splitlines()]
    pids, asked = zip(*calls[-4:], strict=True)
    assert asked[1::2] == ("4 1 3 0 2 5", "5 4 3 2 1 0")
    assert asked[0] == asked[2] not in asked[1::2]
    assert pids[0] == pids[1] != pids[2] == pids[3]


def test_a_functions_cpu_time_includes_its_child_processes(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import os, time\n"
        "def paths(arcs, start, goal):\n"
        "    if len(arcs) == 4 and not os.fork():\n"
        "        while time.process_time() < 0.05:\n"
        "            pass\n"
        "        os._exit(0)\n"
        "    len(arcs) == 4 and os.wait()\n"
    )
    study = write_study(tmp_path, puzzles=["diamond"], solvers=["mine.py:paths"], task="one")
    run_study(study, tmp_path / "out")
    assert runs_in(tmp_path / "out")[0]["cpu_seconds"] > 0.02
