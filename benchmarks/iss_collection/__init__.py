"""The Interactive Sudoku Solver's collection of variants, restated in the rule language.

`restated()` yields the puzzles. `text` parses ISS's own text, `board` finds its cells, `statements`
says what each constraint means in the rules of `rules.yaml`, and `restating` writes the keys.
"""

from __future__ import annotations

import gc
import json
import os
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from kenzan.models import verify
from kenzan.models.puzzle import Puzzle
from kenzan.models.schema import puzzle_from
from kenzan.solvers import Result, solve
from kenzan.solvers.registry import get_solver

from ..harness import Figure, benchmark, cpu_timed, peer_path, public_data
from .restating import restate

SECONDS_EACH = 10


def restated_data() -> Iterator[dict[str, Any]]:
    """Each puzzle's keys. Its `meta` has `iss`, the text, and `solution`: rows, or None."""
    lines = public_data("sudoku/iss_variants.jsonl").read_text(encoding="utf-8").splitlines()
    for entry in map(json.loads, lines[:: int(os.environ.get("KENZAN_SAMPLE", 1))]):
        meta = {key: entry["meta"][key] for key in ("source", "solution", "uses", "iss")}
        yield restate(meta["iss"]) | {"name": entry["name"], "task": "unique", "meta": meta}


def restated() -> Iterator[Puzzle]:
    return map(puzzle_from, restated_data())


def grid_of(solution: dict[str, Any]) -> list[list[int]]:
    return solution["grid"] if "grid" in solution else solution["values"]["grid"]


def is_misanswered(puzzle: Puzzle, result: Result) -> bool:
    """Whether the result is an error, or rules the published solution out."""
    if result.status in ("error", "unsupported"):
        return True
    published = puzzle.meta["solution"]
    has_all = result.complete and len(result.solutions) < 2
    return bool(published) and has_all and published not in map(grid_of, result.solutions)


def accepts_published(puzzle: Puzzle) -> bool:
    """Whether `verify` takes the published grid. A solver adds the variables, which it lacks."""
    published = puzzle.meta["solution"]
    if not getattr(puzzle, "variables", None):
        return bool(verify(puzzle, {"grid": published}))
    filled = puzzle.with_rules({"require": f"grid == {published}"})
    found = solve(filled, "lcg", "one", timeout=6 * SECONDS_EACH).solutions
    return bool(found) and bool(verify(puzzle, found[0]))


@benchmark
def iss_restated() -> Iterator[Figure]:
    puzzles = list(restated())
    sudokus = sum(puzzle.kind == "sudoku" for puzzle in puzzles)
    target, detail = 250 * len(puzzles) // 270, f"of {len(puzzles)}"
    yield Figure("restated as kind: sudoku", sudokus, at_least=target, detail=detail)
    published = [puzzle for puzzle in puzzles if puzzle.meta["solution"]]
    yield _none("published solutions refused", [p for p in published if not accepts_published(p)])


@benchmark
def iss_settled() -> Iterator[Figure]:
    """`auto` may race two solvers, and ISS has one thread. So what counts is CPU time."""
    entries = list(restated_data())
    theirs = _ask_iss([data["meta"]["iss"] for data in entries])
    for name in ("search", "lcg", "cpsat"):
        get_solver(name).prepare(puzzle_from(entries[0]), "unique")
    gc.freeze()  # or one puzzle, by chance, would pay for a sweep of all the imported modules
    missed, wrong, disputed, ratios, on_the_clock = [], [], [], [], 0
    for data, peer in zip(entries, theirs, strict=True):
        (puzzle, result), seconds = cpu_timed(partial(_load_and_solve, data))
        on_the_clock += result.complete
        if is_misanswered(puzzle, result):
            wrong.append(puzzle)
        if not result.complete or seconds > SECONDS_EACH:
            missed.append(puzzle)
        elif peer:
            ratios.append(seconds / peer[1])
            disputed += [puzzle] * (result.count != peer[0])
    beyond_iss = [data["name"] for data, peer in zip(entries, theirs, strict=True) if not peer]
    total, limit = len(entries), f"in {SECONDS_EACH} s each"
    target, detail = total - len(beyond_iss), f"of {total}. Missed: {'; '.join(beyond_iss)}"
    yield Figure(f"settled by ISS {limit}", target, detail=detail)
    detail = f"of {total}. Missed: {_names(missed)}"
    yield Figure(f"settled by auto {limit}", total - len(missed), at_least=target, detail=detail)
    yield Figure(f"settled by auto {limit} on the clock, with two threads", on_the_clock)
    yield Figure("auto / ISS where both settle, geometric mean", geometric_mean(ratios))
    yield _none("wrong answers", wrong)
    yield Figure("counts that ISS disputes", len(disputed), detail=_names(disputed))


def _load_and_solve(data: dict[str, Any]) -> tuple[Puzzle, Result]:
    puzzle = puzzle_from(data)
    return puzzle, solve(puzzle, "auto", timeout=SECONDS_EACH)


def _ask_iss(texts: list[str]) -> list[tuple[int, float] | None]:
    """For each puzzle that ISS settles: how many solutions it has, up to two, and the CPU time."""
    checkout = peer_path("KENZAN_ISS", "a checkout of sigh/Interactive-Sudoku-Solver")
    script = Path(__file__).with_name("settling.mjs")
    command = ["node", script, checkout.resolve(), str(SECONDS_EACH)]
    return json.loads(subprocess.check_output(command, input=json.dumps(texts), text=True))


def _none(what: str, puzzles: list[Puzzle]) -> Figure:
    return Figure(what, len(puzzles), at_most=0, detail=_names(puzzles))


def _names(puzzles: list[Puzzle]) -> str:
    return "; ".join(str(puzzle.name) for puzzle in puzzles)
