"""Which solvers `auto` tries on a sliding puzzle, and for how long."""

from __future__ import annotations

from collections.abc import Iterator

from ...models.problem import Task
from ...models.sliding import Sliding
from ..auto import Turn
from ..registry import get_solver
from .bfs import FEW_STATES, most_states
from .parity import ruled_out

SOLVERS = {
    "bfs": "..bfs:BreadthFirst",
    "ida": ".ida:Ida",
    "constructive": ".constructive:Constructive",
}

_TINY = 1_000
_GLANCE_SECONDS = 0.3
# Where a proof could take years, `auto` settles for a valid plan. Name a solver to go on.
_PATIENCE_SECONDS = 20


def lineup(puzzle: Sliding, task: Task) -> Iterator[Turn]:
    if get_solver("bfs").refusal(puzzle, task):  # a rule that no specialist knows
        yield Turn(("cpsat",))
        return
    ida, states = get_solver("ida"), most_states(puzzle)
    suits_ida = not ida.refusal(puzzle, task)
    if ruled_out(puzzle) or states <= (_TINY if suits_ida else FEW_STATES):
        yield Turn(("bfs",))
        return
    yield Turn(("constructive",))  # a plan in hand outlasts any time limit
    if not suits_ida:
        yield Turn(("bfs",), _GLANCE_SECONDS, share=0.5)  # a shallow board need not load CP-SAT
        if get_solver("constructive").refusal(puzzle, task) and len(puzzle.start) <= 16:
            yield Turn(("bfs", "cpsat"))
        else:
            yield Turn(("bfs", "cpsat"), _PATIENCE_SECONDS)
    elif _is_always_provable(puzzle):
        yield Turn(("ida",))  # it starts in plain Python, and compiles only for a deep board
    elif not ida.impractical(puzzle, task):
        yield Turn(("ida",), _PATIENCE_SECONDS)


def _is_always_provable(puzzle: Sliding) -> bool:
    """Narrow boards have far longer plans than square ones with as many cells."""
    return len(puzzle.start) <= (16 if min(puzzle.height, puzzle.width) > 2 else 12)
