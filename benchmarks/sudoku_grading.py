"""The grader against its labels and Sukaku Explainer, and the generator against plain digging.

KENZAN_SUKAKU is a class path for Sukaku Explainer: its jar, or a folder with its classes and
resources. KENZAN_DIGGING_SECONDS shortens the digging baseline.
"""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from kenzan.generate.bank import generate
from kenzan.generate.sudoku import SudokuOrder
from kenzan.generate.sudoku.classic import Classic
from kenzan.models import Sudoku, read
from kenzan.solvers import Run, solve
from kenzan.solvers.sudoku.logic import Rating, rate

from .harness import Figure, benchmark, cpu_timed, peer_path, public_data

NEEDS = (
    *("locked_candidates", "naked_pair", "hidden_pair", "naked_triple", "hidden_triple"),
    *("x_wing", "swordfish", "xy_wing", "xyz_wing", "unique_rectangle"),
)
_TURNS, _PUZZLES_A_TURN = 20, 15


@benchmark
def grading_accuracy() -> Iterator[Figure]:
    puzzles, labels = _labelled()
    ratings, unsound = [], 0
    for puzzle in puzzles:
        rating = rate(puzzle)
        ratings.append(rating.rating or 0)
        unsound += _unsound_steps(puzzle, rating)
    yield Figure("puzzles not solved", ratings.count(0), at_most=0, detail=f"of {len(puzzles)}")
    yield Figure("steps that contradict the solution", unsound, at_most=0)
    # Every second line played no part in tuning the grader.
    for part, chosen in (("all", slice(None)), ("held out", slice(1, None, 2))):
        ours, theirs = np.array(ratings)[chosen], labels[chosen]
        error = np.abs(ours - theirs).round(1)
        close = 100 * np.mean(error[theirs <= 4.4] <= 0.1)
        correlation = np.corrcoef(_ranks(ours), _ranks(theirs))[0, 1]
        yield Figure(f"% within 0.1, up to 4.4 ({part})", close, at_least=95)
        yield Figure(f"% within 0.3 ({part})", 100 * np.mean(error <= 0.3), at_least=85)
        yield Figure(f"% exact ({part})", 100 * np.mean(error == 0))
        yield Figure(f"rank correlation ({part})", correlation, at_least=0.97)


@benchmark
def grading_soundness() -> Iterator[Figure]:
    unsound = steps = unsolved = 0
    for puzzle in read(public_data("sudoku/top1465.sdm")):
        rating = rate(puzzle)
        unsound += _unsound_steps(puzzle, rating)
        steps += len(rating.steps)
        unsolved += rating.status != "rated"
    detail = f"of {steps:,}; {unsolved} puzzles not solved"
    yield Figure("top1465 steps that contradict the solution", unsound, at_most=0, detail=detail)


@benchmark
def grading_speed() -> Iterator[Figure]:
    class_path = peer_path("KENZAN_SUKAKU", "Sukaku Explainer")
    everything, _ = _labelled()
    rate(everything[-1])
    puzzles = everything[3::8]
    theirs, their_seconds = cpu_timed(partial(_sukaku_ratings, class_path, puzzles))
    ours, our_seconds = cpu_timed(lambda: [rate(puzzle).rating for puzzle in puzzles])
    equal = sum(a == b for a, b in zip(ours, theirs, strict=True))
    detail = f"{our_seconds:.1f} s and {their_seconds:.0f} s; {equal} of {len(ours)} ratings equal"
    speedup = their_seconds / our_seconds
    yield Figure("times faster than Sukaku Explainer", speedup, at_least=10, detail=detail)


@benchmark
def generating_needs() -> Iterator[Figure]:
    for technique in NEEDS:
        order = SudokuOrder(Sudoku(size=9), needs=(technique,), symmetry="point")
        order.prepare()
        puzzles, seconds = cpu_timed(partial(list, generate(order, 10)))
        assert all(rate(puzzle).hardest == technique for puzzle in puzzles)
        yield Figure(f"seconds a puzzle that needs {technique}", seconds / 10, at_most=10)


@benchmark
def generating_hard() -> Iterator[Figure]:
    """The generator and the digger take turns, so that drift hits them alike."""
    order = SudokuOrder(Sudoku(size=9), rating=(9, 12), symmetry="point", unpaired=2)
    order.prepare()
    digger = Classic(np.random.default_rng(0), "point", 2, Run(Sudoku(size=9), "unique"))
    budget = float(os.environ.get("KENZAN_DIGGING_SECONDS", 20 * 60))
    source = generate(order, _TURNS * _PUZZLES_A_TURN)
    seconds, ratings = 0.0, []
    for _ in range(_TURNS):
        puzzles, spent = cpu_timed(partial(list, islice(source, _PUZZLES_A_TURN)))
        assert all(solve(puzzle, "cpsat", "unique").count == 1 for puzzle in puzzles)
        seconds += spent
        ratings += _dig_and_grade(digger, budget / _TURNS)
    a_minute = 60 * _TURNS * _PUZZLES_A_TURN / seconds
    yield Figure("puzzles rated 9 to 12 a CPU-minute", a_minute, at_least=1)

    hard = sum(rating >= 9 for rating in ratings)
    ratio = a_minute / (60 * _poisson_upper_bound(hard) / budget)
    detail = f"digging found {hard} among {len(ratings):,} in {budget:g} s"
    yield Figure("times the upper bound of digging's yield", ratio, at_least=20, detail=detail)


def _dig_and_grade(digger: Classic, seconds: float) -> list[float]:
    end, ratings = time.process_time() + seconds, []
    while time.process_time() < end:
        ratings += [rate(Sudoku.from_cells(cells)).rating or 0 for cells in digger.dug(50)]
    return ratings


def _poisson_upper_bound(seen: int) -> float:
    """The mean at which so few would be seen one time in twenty."""
    means = np.linspace(seen + 1, 2 * seen + 10, 10_000)[:, None]
    counts = np.arange(seen + 1)
    log_factorials = np.log(np.maximum(counts, 1)).cumsum()
    at_most_seen = np.exp(counts * np.log(means) - means - log_factorials).sum(axis=1)
    return float(means[np.argmax(at_most_seen <= 0.05), 0])


def _labelled() -> tuple[list[Sudoku], np.ndarray]:
    rows = [line.split() for line in public_data("sudoku/se_rated.txt").read_text().splitlines()]
    return [Sudoku(grid=row[1]) for row in rows], np.array([float(row[2]) for row in rows])


def _unsound_steps(puzzle: Sudoku, rating: Rating) -> int:
    solution = [digit for row in solve(puzzle, "bitboard").solutions[0]["grid"] for digit in row]
    return sum(
        any(solution[cell] == digit for cell, digit in step.eliminations)
        or any(solution[cell] != digit for cell, digit in step.placements)
        for step in rating.steps
    )


def _ranks(values: np.ndarray) -> np.ndarray:
    """Equal values share the mean of their ranks."""
    ordered = np.sort(values)
    return (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")) / 2


def _sukaku_ratings(class_path: Path, puzzles: list[Sudoku]) -> list[float]:
    with tempfile.NamedTemporaryFile("w") as grids:
        grids.writelines("".join(map(str, puzzle.cells)) + "\n" for puzzle in puzzles)
        grids.flush()
        java = ["java", "-XX:+UseSerialGC", "-cp", str(class_path), "diuf.sudoku.test.serate"]
        options = ["--format=%r", "--threads=1", f"--input={grids.name}"]
        output = subprocess.run(java + options, capture_output=True, text=True, check=True).stdout
    return [float(rating) for rating in output.split()]
