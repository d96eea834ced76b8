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
        small_peaks = _bench(small, runs // 20)
        peaks, seconds = cpu_timed(lambda: _bench(large, runs))
        assert read_summary(large).outcomes == {"solved": runs}
        for whose, peak in peaks.items():
            what = f"peak memory of {whose}, {runs:,} runs over {runs // 20:,}"
            yield Figure(what, peak / small_peaks[whose], 1.25, detail=f"{peak / 2**20:.0f} MiB")
        yield Figure("CPU milliseconds for each run, solving included", 1000 * seconds / runs)
        peaks, seconds = cpu_timed(lambda: _peaks_of("report", large))
        page = large / "report.html"
        detail = f"written in {seconds:.0f} CPU-seconds and {peaks['the command'] / 2**20:.0f} MiB"
        yield Figure("size of the report in kB", page.stat().st_size / 1000, 1000, detail=detail)
        yield Figure("seconds to open it in Chromium", _seconds_to_open(page), at_most=1)


def _bench(folder: Path, runs: int) -> dict[str, int]:
    folder.mkdir()
    boards = ("1 2 3/4 0 5", "1 2 3/0 4 5", "0 2 3/1 4 5", "4 1 3/0 2 5", "4 1 3/2 0 5")
    with (folder / "boards.jsonl").open("w") as file:
        for number in range(runs // len(_SOLVERS)):
            print(json.dumps({"kind": "sliding", "board": boards[number % len(boards)]}), file=file)
    (folder / "study.yaml").write_text(json.dumps({"puzzles": "boards.jsonl", "solvers": _SOLVERS}))
    return _peaks_of("bench", folder / "study.yaml", "--out", folder)


def _peaks_of(*arguments: str | os.PathLike[str]) -> dict[str, int]:
    """The most resident memory that the command had, and that its descendants had together."""
    command, own, theirs = [sys.executable, "-m", "kenzan.cli", *arguments], 0, 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        root = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.Error):
                own = max(own, root.memory_info().rss)
                family = root.children(recursive=True)
                theirs = max(theirs, sum(each.memory_info().rss for each in family))
            time.sleep(0.1)
    assert process.returncode == 0
    return {"the command": own, "its solvers": theirs}


def _seconds_to_open(page: Path) -> float:
    if not (chromium := shutil.which("chromium")):
        raise Missing("chromium on PATH")
    with peer_module("playwright.sync_api").sync_playwright() as driver:
        tab = driver.chromium.launch(executable_path=chromium).new_page()
        started = time.perf_counter()
        tab.goto(page.as_uri(), wait_until="load")
        return time.perf_counter() - started
