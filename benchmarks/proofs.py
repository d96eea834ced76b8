"""Proofs: `drat-trim` checks Kenzan's, and Kenzan's checker takes those that come with `drat-trim`.

KENZAN_DRAT_TRIM is a checkout of marijnheule/drat-trim in which the program has been built.
"""

from __future__ import annotations

import random
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from kenzan.generate.maze.generator import CRITICAL_DENSITY, hard_maze
from kenzan.models import Puzzle, load, read
from kenzan.solvers import drat_fault, prove, solve

from .harness import Figure, benchmark, cpu_timed, peer_path, public_data

MUTANTS = 200
SECONDS_EACH = 60


def _checkout() -> Path:
    return peer_path("KENZAN_DRAT_TRIM", "a built checkout of drat-trim")


def _peer_accepts(formula: Path, proof: Path, *flags: str) -> bool:
    command = [_checkout() / "drat-trim", formula, proof, *flags]
    return b"s VERIFIED" in subprocess.run(command, capture_output=True, check=False).stdout


def _cases() -> Iterator[tuple[str, Puzzle]]:
    yield "a 17-clue sudoku is unique", next(iter(read(public_data("sudoku/clue17_sample.txt"))))
    mazes = (hard_maze(random.Random(seed), 12, CRITICAL_DENSITY) for seed in range(100))
    unsolvable = (maze for maze in mazes if solve(maze, "pruned", "one").status == "unsolvable")
    yield "a 12x12 typed maze has no path", next(unsolvable)
    *_, largest = read(public_data("pencil/nurikabe.jsonl"))
    yield f"{largest.name} is unique", largest.replace(task="unique")
    yield "hardest-8 needs 31 moves", load("hardest-8")


@benchmark
def proofs() -> Iterator[Figure]:
    _checkout()
    for claim, puzzle in _cases():
        with tempfile.TemporaryDirectory() as folder:
            prove(load("diamond"), Path(folder, "warm"), "sat")  # compiles the checker
            result, seconds = cpu_timed(partial(prove, puzzle, folder, "sat"))
            assert (result.proof, result.reason) == ("checked", None), result
            pairs = [(each, each.with_suffix(".drat")) for each in Path(folder).glob("*.cnf")]
            theirs = [cpu_timed(partial(_peer_accepts, *pair)) for pair in pairs]
            ours = sum(cpu_timed(partial(drat_fault, *pair))[1] for pair in pairs)
            detail = (
                f"{sum(proof.stat().st_size for _, proof in pairs) / 1e3:,.0f} kB of DRAT; solving,"
                f" proving and checking take {seconds:.2f} s, of which the checker {ours:.2f} s;"
                f" drat-trim takes {sum(seconds for _, seconds in theirs):.2f} s"
            )
        accepted = sum(verdict for verdict, _ in theirs)
        what = f"{claim}: refutations that drat-trim accepts"
        yield Figure(what, accepted, at_least=len(pairs), detail=detail)


@benchmark
def proof_checker() -> Iterator[Figure]:
    examples = sorted((_checkout() / "examples").glob("*.drat"))
    pairs = [(proof.with_suffix(".cnf"), proof) for proof in examples]
    accepted = sum(drat_fault(*pair) is None for pair in pairs)
    yield Figure("drat-trim's example proofs that Kenzan accepts", accepted, at_least=len(pairs))
    rng, rejected, differences = random.Random(0), 0, 0
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(MUTANTS):
            formula, proof = rng.choice(pairs)
            steps = proof.read_text().splitlines(keepends=True)
            del steps[rng.randrange(len(steps))]
            (mutant := Path(folder, "mutant.drat")).write_text("".join(steps))
            is_accepted = drat_fault(formula, mutant) is None
            rejected += not is_accepted
            differences += is_accepted != _peer_accepts(formula, mutant, "-f")
    what = f"of {MUTANTS} with a step removed, those that drat-trim -f judges otherwise"
    yield Figure(what, differences, at_most=0, detail=f"Kenzan rejects {rejected}")


@benchmark
def pencil_proofs() -> Iterator[Figure]:
    for file in sorted(public_data("pencil").glob("*.jsonl")):
        runs = []
        for puzzle in read(file):
            with tempfile.TemporaryDirectory() as folder:
                work = partial(prove, puzzle, folder, "sat", "unique", timeout=SECONDS_EACH)
                runs.append(cpu_timed(work))
        assert all(result.proof != "failed" for result, _ in runs)
        times = sorted(seconds for result, seconds in runs if result.proof == "checked")
        detail = f"median {times[len(times) // 2]:.2f} s, most {times[-1]:.1f} s" if times else ""
        what = f"{file.stem}: of {len(runs)}, those that sat solves with a checked proof"
        yield Figure(what, len(times), detail=detail)
