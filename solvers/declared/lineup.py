"""The order in which `auto` tries solvers on a model."""

from __future__ import annotations

from collections.abc import Iterator

from ...models.declared.puzzle import CustomPuzzle
from ...models.problem import Problem, Task
from ..auto import Turn, is_about_shapes

_FEW_VARIABLES = 150


def lineup(puzzle: Problem, task: Task) -> Iterator[Turn]:
    if _has_large_shapes(puzzle):
        yield Turn(("lcg", "search" if task in ("count", "all") else "cpsat"), head_start=2)
        return
    # CP-SAT needs no compiling, so a small model never waits for that.
    yield Turn(("cpsat",), seconds=2, share=0.25)
    if task in ("count", "all"):
        # `search` is far quicker at each solution and each node; `lcg` learns from its failures.
        yield Turn(("search", "lcg"), head_start=1)
        yield Turn(("cpsat",))
    else:
        # `lcg` is the quicker learner, and only CP-SAT has a linear relaxation.
        yield Turn(("lcg", "cpsat"), head_start=0.2)


def _has_large_shapes(puzzle: Problem) -> bool:
    if not isinstance(puzzle, CustomPuzzle) or not is_about_shapes(puzzle):
        return False
    return sum(extent.size for extent in puzzle.extents.values()) > _FEW_VARIABLES
