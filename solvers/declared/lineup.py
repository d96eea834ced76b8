"""The order in which `auto` tries solvers on a model."""

from __future__ import annotations

from collections.abc import Iterator

from ...models.problem import Problem, Task
from ..auto import Turn


def lineup(puzzle: Problem, task: Task) -> Iterator[Turn]:
    # CP-SAT needs no compiling, so a small model never waits for that.
    yield Turn(("cpsat",), seconds=2, share=0.25)
    if task in ("count", "all"):
        # `search` is far quicker at each solution and each node; `lcg` learns from its failures.
        yield Turn(("search", "lcg"))
        yield Turn(("cpsat",))
    else:
        # `lcg` is the quicker learner, and only CP-SAT has a linear relaxation.
        yield Turn(("lcg", "cpsat"))
