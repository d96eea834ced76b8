"""How soon the workbench's page shows the outcome of an edit, by the clock in the browser.

Each 9x9 f-puzzle is opened as published, and as a draft that lacks every third given and rule.
Some givens are erased and put back, and digits of the solution are given and erased.
"""

from __future__ import annotations

import random
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from kenzan.models import Sudoku, read
from kenzan.models.files.native import write_yaml
from kenzan.models.sudoku.rules.names import cell_names
from kenzan.solvers import solve

from .harness import Figure, Missing, benchmark, peer_module, public_data

_CELLS_EDITED = 3
_TIME_LIMIT = 10
# Presses a key, and gives the milliseconds until the new status, and until all the candidates.
_TIMED_KEY = """key => new Promise(resolve => {
  const [body, started, times] = [document.body, performance.now(), []];
  const observer = new MutationObserver(() => {
    if (body.matches("[data-busy], [data-stale]")) return;
    times[0] ??= performance.now() - started;
    if (document.getElementById("detail").textContent.includes("Finding the candidates")) return;
    observer.disconnect();
    resolve([times[0], performance.now() - started]);
  });
  observer.observe(body, { attributes: true, childList: true, subtree: true });
  body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""


@benchmark
def workbench_latency() -> Iterator[Figure]:
    with warnings.catch_warnings(action="ignore"):
        found = list(read(public_data("sudoku/fpuzzles_variants.jsonl")))
    puzzles = [each for each in found if isinstance(each, Sudoku) and each.size == 9]
    yield from latency(puzzles, "published variants", lambda puzzle: puzzle)
    yield from latency(puzzles, "drafts", draft)


def draft(puzzle: Sudoku) -> Sudoku:
    seen = count(1)
    cells = [digit if digit and next(seen) % 3 else 0 for digit in puzzle.cells]
    rules = [rule for number, rule in enumerate(puzzle.rules, 1) if number % 3]
    return puzzle.replace(grid=cells, rules=rules)


def latency(
    puzzles: list[Sudoku], sort: str, shown: Callable[[Sudoku], Sudoku]
) -> Iterator[Figure]:
    rng, times = random.Random(0), []
    with tempfile.TemporaryDirectory() as folder, _page(path := Path(folder, "p.yaml")) as tab:
        for number, published in enumerate(puzzles):
            puzzle, solution = shown(published), solve(published, task="one").solutions[0]
            path.write_text(f"# Number {number}.\n{write_yaml([puzzle])}", encoding="utf-8")
            tab.locator("#lines", has_text=f"# Number {number}.").wait_for()
            tab.wait_for_selector("body:not([data-stale])")
            for cell, keys in _edits(puzzle, solution["grid"], rng):
                tab.click(f'#spots [data-tag="{cell}"]')
                times += [tab.evaluate(_TIMED_KEY, key) for key in keys]
    status, candidates = zip(*times, strict=True)
    for what, taken, target in (("the status", status, 300), ("all candidates", candidates, None)):
        detail = f"{len(taken)} edits; nine in ten within {quantiles(taken, n=10)[-1]:,.0f} ms"
        what = f"ms from a key to {what}, median on {len(puzzles)} {sort}"
        yield Figure(what, median(taken), at_most=target, detail=detail)


def _edits(
    puzzle: Sudoku, solution: list[list[int]], rng: random.Random
) -> Iterator[tuple[str, list[str]]]:
    """Cells, each with two keys that change it and then change it back."""
    digits = [digit for row in solution for digit in row]
    givens = [cell for cell, given in enumerate(puzzle.cells) if given]
    cells = rng.sample(givens, min(len(givens), _CELLS_EDITED - 1))
    cells += rng.sample(sorted(set(range(81)) - set(givens)), _CELLS_EDITED - len(cells))
    for cell in cells:
        keys = [str(digits[cell]), "Delete"]
        yield cell_names(9)[cell], keys[::-1] if cell in givens else keys


@contextmanager
def _page(path: Path) -> Iterator[Any]:
    if not (chromium := shutil.which("chromium")):
        raise Missing("Chromium, as `chromium` on PATH")
    command = [sys.executable, "-m", "kenzan.cli", "edit", path, "--no-open"]
    command += ["--timeout", str(_TIME_LIMIT)]
    with (
        peer_module("playwright.sync_api").sync_playwright() as driver,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            assert server.stdout
            tab = driver.chromium.launch(executable_path=chromium).new_page()
            tab.set_default_timeout(120_000)
            tab.goto(server.stdout.readline().strip())
            yield tab
        finally:
            server.terminate()
