"""`lcg` beside CP-SAT, puzzlekit and Pumpkin.

Times are CPU seconds, with model building. `KENZAN_SAMPLE=N` takes every Nth puzzle of a set, and
`KENZAN_SECONDS` changes the limit for each.
"""

from __future__ import annotations

import gc
import json
import os
import random
import subprocess
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import cycle, filterfalse
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

from kenzan.models.core.lowering import lower
from kenzan.models.errors import InputWarning
from kenzan.models.problem import TASKS
from kenzan.models.puzzle import Puzzle
from kenzan.models.schema import puzzle_from
from kenzan.solvers import Result, solve
from kenzan.solvers.general import check_conformance
from kenzan.solvers.general.lcg import Lcg
from kenzan.solvers.registry import get_solver
from kenzan.solvers.solving import attempt

from .harness import Figure, benchmark, cpu_timed, peer_path, public_data, run_alone
from .lcg_problems import KNOWN_COSTS, classics, mazes_and_boards
from .oracles import Truth, oracle
from .soak import FAMILIES

STEP = int(os.environ.get("KENZAN_SAMPLE", "1"))
SECONDS = float(os.environ.get("KENZAN_SECONDS", "10"))
HERE = Path(__file__).parent
PACKAGES = {"puzzlekit": "puzzlekit", "pumpkin": "pumpkin-solver"}

_LONG_SEARCH = """
from benchmarks.lcg_problems import golomb
from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve

result = solve(puzzle_from(golomb(18)), "lcg", timeout={seconds})
assert not result.complete
print(result.stats["conflicts"])
"""


class Timed(NamedTuple):
    result: Result
    seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s" + ("" if self.result.complete else " (unfinished)")


@benchmark
def lcg_pencil() -> Iterator[Figure]:
    """An unfinished run counts as its limit, which favours whoever did not finish."""
    ratios, missed, improper = defaultdict[str, list[float]](list), [], []
    for data in (puzzles := _pencil()):
        ours, theirs = (_timed(puzzle_from(data), each, "unique") for each in ("lcg", "cpsat"))
        ratios[data["kind"]].append(ours.seconds / theirs.seconds)
        if not ours.result.complete:
            missed.append(data["name"])
        elif theirs.result.complete:
            assert ours.result.count == theirs.result.count, data["name"]
        if ours.result.complete and ours.result.count == 1:
            assert ours.result.solutions == [data["meta"]["solution"]], data["name"]
        elif ours.result.complete:
            improper.append(data["name"])
    proved = len(puzzles) - len(missed) - len(improper)
    detail = f"of {len(puzzles)}; unfinished: {missed}; with a second solution: {improper}"
    yield Figure("proved unique", proved, at_least=196 * len(puzzles) // 200, detail=detail)
    everything = [ratio for each in ratios.values() for ratio in each]
    yield Figure("lcg / cpsat, geometric mean", geometric_mean(everything), at_most=0.1)
    for genre, each in ratios.items():
        yield Figure(f"lcg / cpsat on {genre}", geometric_mean(each), at_most=0.5)


@benchmark
def lcg_puzzlekit() -> Iterator[Figure]:
    puzzles = [data for data in _pencil() if data["kind"] != "fillomino"]  # which it lacks
    answers, ratios = _ask_peer("puzzlekit", puzzles), defaultdict[str, list[float]](list)
    for data, (_, seconds) in zip(puzzles, answers, strict=True):
        ratios[data["kind"]].append(seconds / _timed(puzzle_from(data), "lcg", "unique").seconds)
    detail = ", ".join(f"{genre} {geometric_mean(each):.1f}" for genre, each in ratios.items())
    detail += f"; it solved {sum(is_done for is_done, _ in answers)} of {len(answers)}"
    mean = geometric_mean([ratio for each in ratios.values() for ratio in each])
    yield Figure("times faster than puzzlekit finds one solution", mean, at_least=10, detail=detail)


@benchmark
def lcg_mazes_and_boards() -> Iterator[Figure]:
    mazes = []
    for puzzle in list(mazes_and_boards())[::STEP]:
        limit = SECONDS if puzzle.kind == "maze" else 30 * SECONDS
        ours, theirs = (_timed(puzzle, each, seconds=limit) for each in ("lcg", "cpsat"))
        if ours.result.complete and theirs.result.complete:
            assert ours.result.status == theirs.result.status, puzzle.name
            assert puzzle.task == "one" or ours.result.cost == theirs.result.cost, puzzle.name
        ratio = ours.seconds / theirs.seconds
        if puzzle.kind == "maze":
            mazes.append(ratio)
        else:
            yield Figure(
                f"lcg / cpsat on {puzzle.name}", ratio, 0.5, detail=f"{ours} against {theirs}"
            )
    detail = f"from {min(mazes):.2f} to {max(mazes):.2f}"
    yield Figure("lcg / cpsat on hard 30x30 mazes", geometric_mean(mazes), 0.5, detail=detail)


@benchmark
def lcg_classics() -> Iterator[Figure]:
    for puzzle in classics():
        ours, theirs = (_timed(puzzle, each) for each in ("lcg", "cpsat"))
        if ours.result.complete and puzzle.name in KNOWN_COSTS:
            assert ours.result.cost == KNOWN_COSTS[puzzle.name]
        detail = f"{ours}; cpsat {theirs}"
        seconds = ours.seconds if ours.result.complete else float("inf")
        yield Figure(f"lcg on {puzzle.name}, s", seconds, at_most=10, detail=detail)


@benchmark
def lcg_pumpkin() -> Iterator[Figure]:
    """Pumpkin gets the lowered model, so its time leaves out the building that `lcg` pays for."""
    puzzles = list(classics())
    answers = _ask_peer("pumpkin", map(_lowered, puzzles))
    for puzzle, (is_done, seconds) in zip(puzzles, answers, strict=True):
        ours = _timed(puzzle, "lcg")
        detail = f"{ours} against {seconds:.2f} s" + ("" if is_done else " (unfinished)")
        yield Figure(f"lcg / Pumpkin on {puzzle.name}", ours.seconds / seconds, detail=detail)


@benchmark
def lcg_memory() -> Iterator[Figure]:
    get_solver("lcg").prepare(next(classics()), "best")  # compiling takes memory of its own
    runs = [run_alone(_LONG_SEARCH.format(seconds=times * SECONDS)) for times in (12, 60)]
    (_, early), ([conflicts], late) = runs
    detail = f"{late:.0f} against {early:.0f} MB; {int(conflicts):,} conflicts"
    what = f"peak memory after {60 * SECONDS:g} s over that after {12 * SECONDS:g} s"
    yield Figure(what, late / early, at_most=1.2, detail=detail)


@benchmark
def lcg_bounds_checked() -> Iterator[Figure]:
    """The conformance suite, the soak's puzzles and published ones, with each index checked."""
    program = f"from benchmarks.lcg import soaked; print(*soaked(range({1000 // STEP})))"
    (models, checks, puzzles, faults), _ = run_alone(program, NUMBA_BOUNDSCHECK="1")
    detail = f"{models} random models, {checks} cross-checks, {puzzles} published puzzles"
    yield Figure("wrong answers and stray indices", int(faults), at_most=0, detail=detail)


def soaked(seeds: range) -> tuple[int, int, int, int]:
    """The models, tasks and published puzzles that `lcg` answers, and the faults among them."""
    checks, faults = 0, list[str]()
    for seed, family in zip(seeds, cycle(FAMILIES), strict=False):
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            puzzle = oracle(family).random_puzzle(random.Random(seed))
            truth = Truth(family, puzzle)
            for task in filterfalse(puzzle.ill_posed, TASKS):
                result = attempt(puzzle, "lcg", task, timeout=SECONDS, seed=seed)
                checks += result.complete
                if fault := truth.fault(result):
                    faults.append(f"seed {seed} ({family}), {task}: {fault}")
    published = [solve(puzzle_from(data), "lcg", "unique", timeout=SECONDS) for data in _pencil()]
    faults += [f"{each.name}: {each.reason}" for each in published if each.status != "solved"]
    print(*faults, sep="\n", file=sys.stderr, end="")
    return check_conformance(Lcg(), len(seeds), seeds.start), checks, len(published), len(faults)


def _pencil() -> list[dict[str, Any]]:
    files = sorted(public_data("pencil").glob("*.jsonl"))
    return [json.loads(line) for file in files for line in file.read_text().splitlines()][::STEP]


def _timed(puzzle: Puzzle, solver: str, task: Any = None, seconds: float = SECONDS) -> Timed:
    get_solver(solver).prepare(puzzle, "one")
    gc.freeze()  # or one run, by chance, would pay for a sweep of all the imported modules
    timed = Timed(*cpu_timed(lambda: solve(puzzle, solver, task, timeout=seconds)))
    assert timed.result.status != "error", timed.result.reason
    return timed


def _lowered(puzzle: Puzzle) -> dict[str, Any]:
    [stage] = puzzle.stages(puzzle.default_task, puzzle.encodings[0])
    model = lower(stage.model, keep_counts=False)
    return {
        "domains": [[d[0], d[-1], d if isinstance(d, tuple) else None] for d in model.domains],
        "constraints": [[type(each).__name__, asdict(each)] for each in model.constraints],
        "minimize": model.objective and model.objective.variable,
    }


def _ask_peer(peer: str, jobs: Iterable[dict[str, Any]]) -> Sequence[tuple[bool, float]]:
    python = peer_path(f"KENZAN_{peer.upper()}", f"a Python that has the package {PACKAGES[peer]}")
    command = [python, HERE / "peers" / f"{peer}_timer.py", str(SECONDS)]
    listing = json.dumps(list(jobs), default=list)
    return json.loads(subprocess.check_output(command, input=listing, text=True).splitlines()[-1])
