"""Nothing is lost or repeated when commands are killed, collide, or lose a worker."""

import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import psutil
import pytest

from kenzan.compare.study import run_study

from support.studies import answers_in, program, runs_in, write_study

# It sleeps, so that a study lasts long enough to be interrupted and costs next to no CPU time.
DAWDLER = "import time; time.sleep(0.03)"


def slow_study(folder, count):
    boards = {"generate": "sliding", "parameters": {"size": "2x3", "distance": 4}, "count": count}
    study = write_study(folder, puzzles=[boards], solvers=[program("none")], repeats=2)
    script = folder / "program.py"
    script.write_text(
        script.read_text().replace("    plan = plans", f"    {DAWDLER}\n    plan = plans")
    )
    return study


def bench(study, out, *flags):
    command = [sys.executable, "-m", "kenzan.cli", "bench", study, "--out", out, *flags]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def recorded(out):
    if not (out / "results.sqlite").exists():
        return []
    with closing(sqlite3.connect(out / "results.sqlite", timeout=60)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        if not database.execute("SELECT * FROM sqlite_master").fetchall():
            return []
        return database.execute("SELECT puzzle, setup, repeat, finished FROM runs").fetchall()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
def test_ten_kills_lose_and_repeat_nothing(tmp_path):
    study, out, rng, kept = slow_study(tmp_path, 60), tmp_path / "out", random.Random(7), set()
    for kill in range(10):
        with bench(study, out) as command:
            if kill % 2:  # among the runs; the other kills fall while it starts and plans
                wait_until(lambda c=command, old=kept: len(recorded(out)) > len(old) or c.poll())
            time.sleep(rng.uniform(0, 0.3 if kill % 2 else 0.8))
            helpers = psutil.Process(command.pid).children(recursive=True)
            command.kill()
        assert command.returncode == -9
        earlier, kept = kept, set(recorded(out))
        assert earlier <= kept
        wait_until(lambda helpers=helpers: all(map(is_gone, helpers)))
    assert run_study(study, out) == 120 - len(kept)
    assert kept < set(recorded(out))
    assert len({row[:3] for row in recorded(out)}) == len(recorded(out)) == 120
    assert {(run["outcome"], run["cost"]) for run in runs_in(out)} == {("solved", 4)}


def test_two_commands_on_one_folder_take_turns(tmp_path):
    study, out = slow_study(tmp_path, 10), tmp_path / "out"
    with bench(study, out) as one, bench(study, out) as other:
        said = sorted(command.communicate()[0].splitlines()[0] for command in (one, other))
    assert said == ["Made 0 new runs.", "Made 20 new runs."]
    assert (one.returncode, other.returncode, len(recorded(out))) == (0, 0, 20)


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_same_answers(tmp_path):
    pytest.importorskip("distributed", reason="Dask is not installed")
    study, out, card = slow_study(tmp_path, 60), tmp_path / "cluster", tmp_path / "scheduler.json"
    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def dask(*words):
            command = [sys.executable, "-m", "dask", *words, *private, "--scheduler-file", card]
            setting = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
            process = stack.enter_context(subprocess.Popen(command, env=setting, cwd=tmp_path))
            stack.callback(process.kill)
            return process

        dask("scheduler", "--port", "0")
        workers = [dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        command = stack.enter_context(bench(study, out, "--scheduler", address))
        stack.callback(command.kill)
        doomed = psutil.Process(workers[0].pid)
        wait_until(lambda: recorded(out) and doomed.children())
        helpers = doomed.children(recursive=True)
        doomed.kill()
        assert len(recorded(out)) < 120
        assert command.wait(120) == 0
        wait_until(lambda: all(map(is_gone, helpers)))
    run_study(study, tmp_path / "local", jobs=3)
    assert len(recorded(out)) == 120
    assert answers_in(out) == answers_in(tmp_path / "local")
