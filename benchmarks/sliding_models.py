"""CP-SAT's two sliding encodings, and the constructive solver."""

from __future__ import annotations

import csv
import random
from collections.abc import Iterator
from functools import partial

from kenzan.data import examples
from kenzan.generate.sliding.generator import solvable, solved_board
from kenzan.models import Sliding, load
from kenzan.solvers import solve

from .harness import Figure, benchmark, cpu_timed, public_data, run_alone

_KORF = ("12", "42", "55", "79")
_KORF_SECONDS = 300

_LARGE_BOARD = """
import random
from kenzan.generate.sliding.generator import solvable, solved_board
from kenzan.solvers import solve

result = solve(solvable(random.Random(0), solved_board(100, 100)), "constructive", "one")
assert result.status == "solved", result.reason
print(result.cost)
"""


@benchmark
def sliding_encodings() -> Iterator[Figure]:
    """Model building is included."""
    puzzle = load(examples()["hardest-8"])
    solve(Sliding(board="1 0 2"), "cpsat")  # imports OR-Tools
    tuned, quick = cpu_timed(partial(solve, puzzle, "cpsat"), repeats=3)
    textbook, slow = cpu_timed(partial(solve, puzzle, "cpsat,encoding=textbook"))
    assert all(result.complete and result.cost == 31 for result in (tuned, textbook))
    what = "cpsat on the 31-move board, times faster than the textbook encoding"
    yield Figure(what, slow / quick, at_least=5, detail=f"{quick:.2f} s against {slow:.1f} s")


@benchmark
def sliding_cpsat_korf() -> Iterator[Figure]:
    with public_data("sliding/korf100.tsv").open() as file:
        instances = {row["id"]: row for row in csv.DictReader(file, delimiter="\t")}
    proved, times = 0, []
    for number in _KORF:
        tiles = instances[number]["tiles"].split()
        puzzle = Sliding(board=[tiles[i : i + 4] for i in range(0, 16, 4)], goal="blank_first")
        result, seconds = cpu_timed(partial(solve, puzzle, "cpsat", timeout=_KORF_SECONDS))
        assert not result.complete or result.cost == int(instances[number]["optimal"])
        proved += result.complete
        times.append(f"{number}: {seconds:.1f} s")
    what = "cpsat, proved of Korf's 12, 42, 55 and 79"
    yield Figure(what, proved, at_least=len(_KORF), detail=", ".join(times))


@benchmark
def sliding_constructive() -> Iterator[Figure]:
    """Every time includes verifying the plan."""
    rng, rates = random.Random(0), {}
    for side, boards in ((10, 50), (30, 10), (100, 2)):
        puzzles = [solvable(rng, solved_board(side, side)) for _ in range(boards)]
        runs = [cpu_timed(partial(solve, puzzle, "constructive", "one")) for puzzle in puzzles]
        assert all(result.status == "solved" for result, _ in runs)
        moves = sum(len(result.solutions[0]["moves"]) for result, _ in runs)
        rates[side] = sum(seconds for _, seconds in runs) / moves * 1e6
        what = f"constructive on {side}x{side}, mean moves over n³"
        yield Figure(what, moves / boards / side**3, at_most=3, detail=f"{boards} boards")
    what = "constructive, time for a move on 100x100 over that on 30x30"
    detail = f"{rates[100]:.2f} and {rates[30]:.2f} µs"
    yield Figure(what, rates[100] / rates[30], at_most=1.5, detail=detail)


@benchmark
def sliding_constructive_memory() -> Iterator[Figure]:
    [moves], megabytes = run_alone(_LARGE_BOARD)
    what = "constructive on 100x100, peak memory in MB"
    yield Figure(what, megabytes, at_most=1000, detail=f"{int(moves):,} moves")
