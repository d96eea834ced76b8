"""Whether a large study holds its memory flat, and its report stays small."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from kenzan.compare.report.writing import read_summary

from .harness import Figure, Missing, benchmark, cpu_timed, peer_module

_SOLVERS = ["bfs", "ida"]


@benchmark
def large_study(runs: int = 100_000) -> Iterator[Figure]:
    """The same study at a twentieth of its size is the yardstick."""
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        small_peak = _bench(small, runs // 20)
        large_peak, seconds = cpu_timed(lambda: _bench(large, runs))
        assert read_summary(large).outcomes == {"solved": runs}
        yield Figure(
            f"peak memory of `bench`, {runs:,} runs over {runs // 20:,}",
            large_peak / small_peak,
            at_most=1.25,
            detail=f"{large_peak / 2**20:.0f} MiB for all its processes",
        )
        yield Figure("CPU milliseconds for each run, solving included", 1000 * seconds / runs)
        peak, seconds = cpu_timed(lambda: _peak_of("report", large))
        page = large / "report.html"
        detail = f"written in {seconds:.0f} CPU-seconds and {peak / 2**20:.0f} MiB"
        yield Figure("size of the report in kB", page.stat().st_size / 1000, 1000, detail=detail)
        yield Figure("seconds to open it in Chromium", _seconds_to_open(page), at_most=1)


def _bench(folder: Path, runs: int) -> int:
    folder.mkdir()
    boards = ("1 2 3/4 0 5", "1 2 3/0 4 5", "0 2 3/1 4 5", "4 1 3/0 2 5", "4 1 3/2 0 5")
    with (folder / "boards.jsonl").open("w") as file:
        for number in range(runs // len(_SOLVERS)):
            print(json.dumps({"kind": "sliding", "board": boards[number % len(boards)]}), file=file)
    (folder / "study.yaml").write_text(json.dumps({"puzzles": "boards.jsonl", "solvers": _SOLVERS}))
    return _peak_of("bench", folder / "study.yaml", "--out", folder)


def _peak_of(*arguments: str | os.PathLike[str]) -> int:
    """The most resident memory that the command and its descendants had together."""
    command, peak = [sys.executable, "-m", "kenzan.cli", *arguments], 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        root = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [root, *root.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.2)
    assert process.returncode == 0
    return peak


def _seconds_to_open(page: Path) -> float:
    if not (chromium := shutil.which("chromium")):
        raise Missing("chromium on PATH")
    with peer_module("playwright.sync_api").sync_playwright() as driver:
        tab = driver.chromium.launch(executable_path=chromium).new_page()
        started = time.perf_counter()
        tab.goto(page.as_uri(), wait_until="load")
        return time.perf_counter() - started
