"""How long the command takes on small inputs with an empty cache, beside importing its peers."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial

from .harness import Figure, benchmark, cpu_timed, peer_path


@benchmark
def start_up() -> Iterator[Figure]:
    _, theirs = cpu_timed(partial(_python, "-c", "import numba, ortools.sat.python.cp_model"), 3)
    for command in ("--help", "solve abc sudoku-9 easy-8"):
        notices, ours = cpu_timed(partial(_python, "-m", "kenzan.cli", *command.split()), 3)
        assert not notices, "it waited for compiling or tables"
        what = f"kenzan {command} / importing Numba and OR-Tools"
        yield Figure(what, ours / theirs, detail=f"{ours:.2f} s against {theirs:.2f} s")


@benchmark
def cold_demo() -> Iterator[Figure]:
    """This is by the clock, since it compiles on several cores. The release has fewer examples."""
    release, seconds = peer_path("KENZAN_RELEASE", "a Python that has the last release"), []
    for python in (sys.executable, str(release)):
        started = time.perf_counter()
        _python("-P", "-m", "kenzan.cli", "compare", python=python)
        seconds.append(time.perf_counter() - started)
    detail = f"{seconds[0]:.0f} s against {seconds[1]:.0f} s, on {os.cpu_count()} cores"
    yield Figure(
        "the demo on a cold cache / the release's", seconds[0] / seconds[1], 1.5, detail=detail
    )


def _python(*arguments: str, python: str = sys.executable) -> bytes:
    with tempfile.TemporaryDirectory() as cache:
        settings = os.environ | {"KENZAN_CACHE": cache}
        command = [python, *arguments]
        return subprocess.run(command, env=settings, capture_output=True, check=True).stderr
