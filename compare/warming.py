"""Fills an empty cache of kernels on several cores, where one would compile solver after solver."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from ..models.puzzle import Puzzle
from ..solvers.cache import cache_folder
from ..solvers.parallel import ordered_map
from ..solvers.registry import get_solver
from .agreement import REFERENCE, suited

_MOST_JOBS = 4  # each loads Numba, and there are few compiled solvers


def compile_ahead(puzzles: Iterable[Puzzle]) -> None:
    """Prepare the solvers that suit these puzzles, unless some kernel is stored already."""
    jobs = min(os.cpu_count() or 1, _MOST_JOBS)
    if jobs == 1 or cache_folder("kernels").exists():
        return
    wanted: dict[str, list[Puzzle]] = defaultdict(list)
    for puzzle in puzzles:
        for name in suited(puzzle, puzzle.default_task):
            wanted[name].append(puzzle)
    del wanted[REFERENCE]  # it compiles nothing, and is slow to import
    list(ordered_map(_prepare, wanted.items(), jobs))


def _prepare(job: tuple[str, list[Puzzle]]) -> None:
    name, puzzles = job
    with suppress(Exception):  # the solver's own run will fail too, and report it
        for puzzle in puzzles:
            get_solver(name).prepare(puzzle, puzzle.default_task)
