"""Which solvers `auto` tries on a sliding puzzle, and for how long."""

from __future__ import annotations

from collections.abc import Iterator

from ...models.problem import Task
from ...models.sliding import Sliding
from ..auto import Turn
from ..registry import get_solver
from .bfs import most_states
from .parity import ruled_out

_SMALL = 362_880  # the arrangements of a 3x3 board
_GLANCE_SECONDS = 0.3
# Beyond 4x4 a proof can take years, so `auto` settles for a valid plan. Name a solver to go on.
_MOST_CELLS_TO_PROVE = 16
_PATIENCE_SECONDS = 20


def lineup(puzzle: Sliding, task: Task) -> Iterator[Turn]:
    if ruled_out(puzzle) or most_states(puzzle) <= _SMALL:
        yield Turn(("bfs",))
        return
    # These two need no compiling and no tables. A plan in hand outlasts any time limit.
    first, second = Turn(("constructive",)), Turn(("bfs",), _GLANCE_SECONDS, share=0.5)
    yield from (second, first) if task == "one" else (first, second)

    ida = get_solver("ida")
    if not ida.refusal(puzzle, task):
        if len(puzzle.start) <= _MOST_CELLS_TO_PROVE:
            yield Turn(("ida",))
        elif not ida.impractical(puzzle, task):
            yield Turn(("ida",), _PATIENCE_SECONDS)
    elif get_solver("constructive").refusal(puzzle, task):
        yield Turn(("bfs", "cpsat"))
    else:
        yield Turn(("bfs", "cpsat"), _PATIENCE_SECONDS)
