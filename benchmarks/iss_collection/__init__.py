"""The Interactive Sudoku Solver's collection of variants, restated in the rule language.

`restated()` yields the puzzles. `text` parses ISS's own text, `board` finds its cells, `statements`
says what each constraint means in the rules of `rules.yaml`, and `restating` writes the keys.
"""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterator
from typing import Any

from kenzan.models import verify
from kenzan.models.puzzle import Puzzle
from kenzan.models.schema import puzzle_from
from kenzan.solvers import Result, solve

from ..harness import Figure, benchmark, public_data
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
    results = [(puzzle, solve(puzzle, "auto", timeout=SECONDS_EACH)) for puzzle in puzzles]
    counts = Counter(result.count for _, result in results if result.complete)
    detail = f"{counts[0]} with no solution, {counts[1]} with one, {counts[2]} with more"
    yield Figure(f"settled by auto in {SECONDS_EACH} s each", counts.total(), detail=detail)
    yield _none("wrong answers", [p for p, result in results if is_misanswered(p, result)])


def _none(what: str, puzzles: list[Puzzle]) -> Figure:
    return Figure(what, len(puzzles), at_most=0, detail="; ".join(str(p.name) for p in puzzles))
