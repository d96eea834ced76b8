"""Classic problems of constraint programming, and hard cases of Kenzan's own kinds."""

from __future__ import annotations

import csv
import math
import random
from collections.abc import Iterator
from typing import Any

from kenzan.data import examples
from kenzan.generate.maze.generator import hard_maze
from kenzan.models import Sliding, load
from kenzan.models.puzzle import Puzzle
from kenzan.models.schema import puzzle_from

from .global_constraints import KNIGHTS_TOUR
from .harness import public_data

# Each job is its machines and times, in order: Fisher and Thompson (1963), and Lawrence (1984).
JOB_SHOPS = {
    "ft06": """2 1 0 3 1 6 3 7 5 3 4 6 / 1 8 2 5 4 10 5 10 0 10 3 4 / 2 5 3 4 5 8 0 9 1 1 4 7 /
        1 5 0 5 2 5 3 3 4 8 5 9 / 2 9 1 3 4 5 5 4 0 3 3 1 / 1 3 3 3 5 9 0 10 4 4 2 1""",
    "la01": """1 21 0 53 4 95 3 55 2 34 / 0 21 3 52 4 16 2 26 1 71 / 3 39 4 98 1 42 2 31 0 12 /
        1 77 0 55 4 79 2 66 3 77 / 0 83 3 34 2 64 1 19 4 37 / 1 54 2 43 4 79 0 92 3 62 /
        3 69 4 77 1 87 2 87 0 93 / 2 38 0 60 1 41 3 24 4 83 / 3 17 1 49 4 25 0 44 2 98 /
        4 77 3 79 2 43 1 75 0 96""",
}
KNOWN_COSTS = {"ft06": 55, "la01": 666, "Golomb 10": 55}
KORF = ("12", "42", "55", "79")


def classics() -> Iterator[Puzzle]:
    made = [job_shop(name) for name in JOB_SHOPS]
    made += [golomb(10), quasigroup(30, random.Random(0)), tour(17, random.Random(0))]
    return map(puzzle_from, [*made, KNIGHTS_TOUR | {"name": "knight's tour", "task": "one"}])


def mazes_and_boards() -> Iterator[Puzzle]:
    for seed in range(10):
        yield hard_maze(random.Random(seed), 30).replace(name=f"maze {seed}", task="one")
    yield load(examples()["hardest-8"]).replace(task="best")
    with public_data("sliding/korf100.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["id"] in KORF:
                board = [row["tiles"].split()[i : i + 4] for i in range(0, 16, 4)]
                yield Sliding(
                    name=f"Korf {row['id']}", board=board, goal="blank_first", task="best"
                )


def job_shop(name: str) -> dict[str, Any]:
    jobs = [[*map(int, job.split())] for job in JOB_SHOPS[name].split("/")]
    machine, time = [job[::2] for job in jobs], [job[1::2] for job in jobs]
    n, m = len(jobs), len(machine[0])
    steps = f"for j in range({n}) for k in range({m}) if machine[j][k] == on"
    return {
        "kind": "model",
        "name": name,
        "task": "best",
        "data": {"machine": machine, "time": time},
        "variables": {"start": {"min": 0, "max": sum(map(sum, time)), "shape": [n, m]}},
        "rules": _required(
            f"all(s[k] + t[k] <= s[k + 1] for s, t in zip(start, time) for k in range({m - 1}))",
            f"all(no_overlap([start[j][k] {steps}], [time[j][k] {steps}]) for on in range({m}))",
        ),
        "minimize": "max(s[-1] + t[-1] for s, t in zip(start, time))",
    }


def golomb(marks: int) -> dict[str, Any]:
    return {
        "kind": "model",
        "name": f"Golomb {marks}",
        "task": "best",
        "variables": {"mark": {"min": 0, "max": marks**2, "shape": [marks]}},
        "rules": _required(
            "mark[0] == 0 and all(a < b for a, b in windows(mark, 2))",
            f"distinct([mark[j] - mark[i] for j in range({marks}) for i in range(j)])",
            "mark[1] - mark[0] < mark[-1] - mark[-2]",
        ),
        "minimize": "mark[-1]",
    }


def quasigroup(order: int, rng: random.Random) -> dict[str, Any]:
    """A shuffled cyclic square with 42 in 100 of its cells blanked, which is about the hardest."""
    rows, columns, symbols = (rng.sample(range(order), order) for _ in range(3))
    given = [[symbols[(r + c) % order] for c in columns] for r in rows]
    blanks = set(rng.sample(range(order**2), round(0.42 * order**2)))
    clues = [[r, c, given[r][c]] for r in rows for c in columns if r * order + c not in blanks]
    return {
        "kind": "model",
        "name": f"quasigroup {order}",
        "task": "one",
        "data": {"clues": clues},
        "variables": {"cell": {"min": 0, "max": order - 1, "shape": [order, order]}},
        "rules": _required(
            "all(cell[r][c] == value for r, c, value in clues)",
            "all(distinct(row) for row in cell)",
            f"all(distinct([row[c] for row in cell]) for c in range({order}))",
        ),
    }


def tour(cities: int, rng: random.Random) -> dict[str, Any]:
    places = [(rng.randrange(1000), rng.randrange(1000)) for _ in range(cities)]
    distances = [[round(math.dist(a, b)) for b in places] for a in places]
    return {"kind": "tsp", "name": f"{cities} cities", "task": "best", "distances": distances}


def _required(*conditions: str) -> list[dict[str, str]]:
    return [{"require": condition} for condition in conditions]
