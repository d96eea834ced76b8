"""Every solver on random puzzles of every kind, against brute force.

A cross-check is one solver's finished answer to one task. A seed fixes a puzzle and who is asked
about it, so `python -m benchmarks.soak FIRST LAST` runs or resumes any range of seeds.
"""

from __future__ import annotations

import random
import sys
import time
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import count, takewhile

from kenzan.models.errors import InputWarning
from kenzan.models.problem import TASKS
from kenzan.solvers.registry import get_solver, solver_names
from kenzan.solvers.solving import attempt

from .harness import Figure, benchmark
from .oracles import Truth, oracle

CHECKS = 1_000_000
SECONDS_EACH = 20

# Each family's share of the seeds. The cheapest puzzles get the most.
FAMILIES = {
    "maze": 82,
    "sliding": 5,
    "coefficients": 7,
    "models": 2,
    "plan": 1,
    "sudoku": 3,
    "classic": 1,
    "variant_sudoku": 1,
    "globals": 1,
    "lists": 1,
}
SETTINGS = [
    "cpsat,presolve=true",
    "cpsat,encoding=declarative",
    "search,encoding=declarative",
    "sat,lazy=false",
]
# The share of a family's puzzles that a solver is asked about, where that is not all of them.
SHARES = {
    "maze": {
        "cpsat": 0.002,
        "constraint": 0.002,
        "search": 0.004,
        "lcg": 0.004,
        "sat": 0.002,
        "frontier": 0.15,
        "pruned": 0.03,
        "exhaustive": 0.2,
    },
    "sliding": {
        "cpsat": 0.02,
        "constraint": 0.02,
        "search": 0.04,
        "lcg": 0.04,
        "sat": 0.02,
        "exhaustive": 0.3,
    },
    "plan": {"cpsat": 0.05, "constraint": 0.02, "search": 0.05, "lcg": 0.05, "sat": 0.05},
    "coefficients": {
        "cpsat": 0.15,
        "constraint": 0.1,
        "search": 0.1,
        "lcg": 0.1,
        "sat": 0.05,
        "auto": 0.1,
    },
    "models": {"cpsat": 0.1, "constraint": 0.1, "search": 0.2, "lcg": 0.2, "sat": 0.1, "auto": 0.1},
    "lists": {
        "cpsat": 0.05,
        "constraint": 0.01,
        "search": 0.03,
        "lcg": 0.03,
        "sat": 0.015,
        "exhaustive": 0.2,
        "auto": 0.1,
    },
    "globals": {
        "cpsat": 0.1,
        "constraint": 0.05,
        "search": 0.1,
        "lcg": 0.1,
        "sat": 0.05,
        "auto": 0.05,
    },
    "sudoku": {
        "cpsat": 0.02,
        "constraint": 0.02,
        "search": 0.1,
        "lcg": 0.1,
        "sat": 0.05,
        "exhaustive": 0.1,
        "auto": 0.1,
    },
    "variant_sudoku": {
        "cpsat": 0.03,
        "constraint": 0.02,
        "search": 0.1,
        "lcg": 0.1,
        "sat": 0.05,
        "exhaustive": 0.05,
    },
    "classic": {
        "cpsat": 0.02,
        "constraint": 0.02,
        "search": 0.1,
        "lcg": 0.1,
        "sat": 0.05,
        "exhaustive": 0.05,
        "auto": 0.3,
    },
}


@dataclass
class Tally:
    """The cross-checks so far and the CPU seconds that they took, by solver."""

    checks: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, float] = field(default_factory=dict)
    unfinished: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def run(self, seeds: Iterable[int]) -> Tally:
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            for seed in seeds:
                self._check(seed)
        return self

    def _check(self, seed: int) -> None:
        rng = random.Random(seed)
        [family] = rng.choices(list(FAMILIES), list(FAMILIES.values()))
        puzzle = oracle(family).random_puzzle(rng)
        truth = Truth(family, puzzle)
        for solver in _solvers(puzzle.kind):
            if rng.random() >= SHARES[family].get(solver.partition(",")[0], 1):
                continue
            for task in TASKS:
                if puzzle.ill_posed(task) or get_solver(solver).refusal(puzzle, task):
                    continue
                started = time.process_time()
                result = attempt(puzzle, solver, task, timeout=SECONDS_EACH, seed=seed)
                self.seconds[solver] = self.seconds.get(solver, 0) + time.process_time() - started
                (self.checks if result.complete else self.unfinished)[solver] += 1
                if fault := truth.fault(result):
                    self.faults.append(f"seed {seed} ({family}), {solver}, {task}: {fault}")


@cache
def _solvers(kind: str) -> list[str]:
    in_process = [name for name in solver_names() if name != "minizinc"]
    return [name for name in in_process + SETTINGS if get_solver(name).kind in (None, kind)]


@benchmark
def soak() -> Iterator[Figure]:
    tally, started = Tally(), time.process_time()
    tally.run(takewhile(lambda _: tally.checks.total() < CHECKS, count()))
    by_solver = "; ".join(f"{name} {checks:,}" for name, checks in tally.checks.most_common())
    yield Figure("cross-checks", tally.checks.total(), at_least=CHECKS, detail=by_solver)
    yield Figure("wrong answers", len(tally.faults), at_most=0, detail="; ".join(tally.faults[:5]))
    yield Figure(
        "answers left unfinished", tally.unfinished.total(), detail=str(dict(tally.unfinished))
    )
    yield Figure("CPU minutes", (time.process_time() - started) / 60, at_most=10)


def main(first: int, last: int) -> int:
    tally = Tally().run(range(first, last + 1))
    for name, seconds in sorted(tally.seconds.items()):
        done, left = tally.checks[name], tally.unfinished[name]
        print(f"{name:28}{done:10,} checks {left:7,} unfinished {seconds:7.1f} s")
    print(*tally.faults, sep="\n")
    print(
        f"{tally.checks.total():,} checks, {len(tally.faults)} wrong, {time.process_time():.0f} s"
    )
    return 1 if tally.faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
