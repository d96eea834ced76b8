"""How long the command takes on small inputs with an empty cache, beside importing its peers."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial

from .harness import Figure, benchmark, cpu_timed


@benchmark
def start_up() -> Iterator[Figure]:
    _, theirs = cpu_timed(partial(_python, "-c", "import numba, ortools.sat.python.cp_model"), 3)
    for command in ("--help", "solve abc sudoku-9 easy-8"):
        notices, ours = cpu_timed(partial(_python, "-m", "kenzan.cli", *command.split()), 3)
        assert not notices, "it waited for compiling or tables"
        what = f"kenzan {command} / importing Numba and OR-Tools"
        yield Figure(what, ours / theirs, detail=f"{ours:.2f} s against {theirs:.2f} s")


def _python(*arguments: str) -> bytes:
    with tempfile.TemporaryDirectory() as cache:
        settings = os.environ | {"KENZAN_CACHE": cache}
        command = [sys.executable, *arguments]
        return subprocess.run(command, env=settings, capture_output=True, check=True).stderr
