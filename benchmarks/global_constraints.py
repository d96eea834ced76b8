"""`cpsat` on the global constraints: published pencil puzzles, and tours."""

from __future__ import annotations

import json
import math
import os
import random
import statistics
from collections.abc import Iterator
from typing import Any

from kenzan.models.problem import Task
from kenzan.models.schema import puzzle_from
from kenzan.solvers import Result, solve

from .harness import Figure, benchmark, cpu_timed, public_data

SECONDS_EACH = 20
IS_A_JUMP = "abs(i // 8 - j // 8) * abs(i % 8 - j % 8) == 2"
KNIGHTS_TOUR = {
    "kind": "model",
    "variables": {"next": {"min": 0, "max": 63, "shape": [64]}},
    "rules": [
        {"require": "circuit(next)"},
        {"require": f"all({IS_A_JUMP} for i, j in enumerate(next))"},
    ],
}


@benchmark
def pencil_cpsat() -> Iterator[Figure]:
    """Every puzzle of up to 100 cells, or every Nth of each genre under `KENZAN_SAMPLE=N`."""
    _timed(KNIGHTS_TOUR, "one")  # loads OR-Tools
    missed, tried = [], 0
    for file in sorted(public_data("pencil").glob("*.jsonl")):
        puzzles = [
            data for data in map(json.loads, file.read_text().splitlines()) if _is_small(data)
        ]
        times = []
        for data in puzzles[:: int(os.environ.get("KENZAN_SAMPLE", "1"))]:
            result, seconds = _timed(data, "unique")
            times.append(seconds)
            if not result.complete or result.solutions != [data["meta"]["solution"]]:
                missed.append(data["name"])
        tried += len(times)
        detail = f"median {statistics.median(times):.2f} s of {len(times)}"
        yield Figure(f"{file.stem}: slowest, s", max(times), SECONDS_EACH, detail=detail)
    detail = f"of {tried} {' '.join(missed)}"
    yield Figure("not proved to have just the published solution", len(missed), 0, detail=detail)


@benchmark
def tours_cpsat() -> Iterator[Figure]:
    _timed(KNIGHTS_TOUR, "one")  # loads OR-Tools
    runs = [_timed(_cities(random.Random(seed), 17), "best") for seed in range(10)]
    runs.append(_timed(KNIGHTS_TOUR, "one"))
    assert all(result.complete and result.solutions for result, _ in runs)
    *salesmen, knight = (seconds for _, seconds in runs)
    detail = f"median {statistics.median(salesmen):.2f} s"
    yield Figure("17 cities proved optimal: slowest of 10, s", max(salesmen), 1, detail=detail)
    yield Figure("an 8x8 knight's tour, s", knight, 1)


def _timed(data: dict[str, Any], task: Task) -> tuple[Result, float]:
    return cpu_timed(lambda: solve(puzzle_from(data), "cpsat", task, timeout=SECONDS_EACH))


def _is_small(data: dict[str, Any]) -> bool:
    return math.prod(map(int, data["name"].rpartition("_")[2].split("x"))) <= 100


def _cities(rng: random.Random, count: int) -> dict[str, Any]:
    places = [(rng.randrange(1000), rng.randrange(1000)) for _ in range(count)]
    return {"kind": "tsp", "distances": [[round(math.dist(a, b)) for b in places] for a in places]}
