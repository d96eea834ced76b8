"""The candidates that `exhaustive` tries: strings of letters, played by `verify`'s side alone."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator

from ...models.problem import Solution, Task, Unfinished
from ...models.sliding import Sliding
from ...models.sliding.verify import exits_of, is_goal, play
from ..run import Run

# Under these rules the way to a board has no bearing on what may follow it, or on its price.
_MEMORYLESS = frozenset({"multi_tile", "torus", "fixed", "weights"})
_PATIENCE_PLANS = 100_000
_QUICK_CELLS = 40_000  # summed over the plans tried; about a tenth of a second


def candidates(puzzle: Sliding, run: Run) -> Iterator[Solution]:
    """The plans that end at the goal, cheapest first, up to the cost of the first valid one."""
    return ({"moves": letters} for letters, at_goal in _beginnings(puzzle, run) if at_goal)


def impractical(puzzle: Sliding, task: Task) -> str | None:
    """Tries the search for a moment, since the size of a board says little about its depth."""
    cells = len(puzzle.start)
    if cells <= _QUICK_CELLS // 100:
        for tried, (letters, _) in enumerate(_beginnings(puzzle, Run(puzzle, task))):
            if tried * (cells + len(letters)) > _QUICK_CELLS:
                break
        else:
            return None
    return "there are too many plans to try them all"


def _beginnings(puzzle: Sliding, run: Run) -> Iterator[tuple[str, bool]]:
    """Each string that may begin a cheapest plan, and whether it has reached the goal."""
    exits, is_memoryless = exits_of(puzzle), _is_memoryless(puzzle)
    most_moves = math.inf if puzzle.settings.max_moves is None else puzzle.settings.max_moves
    # Steps that cost nothing are a run of one letter. Round a torus such a run repeats itself,
    # and twice round is enough to show a second plan.
    side = max(puzzle.height, puzzle.width)
    longest_run = 2 * side * (side - 1) if puzzle.settings.multi_tile else math.inf
    queue, best = [(0, 0, "", puzzle.start)], math.inf
    may_not_end = bool(puzzle.lists_read) and most_moves == math.inf
    cheapest: dict[tuple[object, ...], int] = {}
    while queue and queue[0][0] <= best:
        run.tick()
        cost, _, letters, board = heapq.heappop(queue)
        if is_memoryless and cheapest.setdefault((board, letters[-1:]), cost) < cost:
            continue
        if may_not_end and len(queue) > _PATIENCE_PLANS:
            raise Unfinished(f"plans that cost under {cost} do not settle it; add max_moves")
        yield letters, (has_ended := is_goal(puzzle, board))
        if has_ended:
            best = best if puzzle.violation({"moves": letters}) else cost
            continue
        for letter in exits:
            longer = play(puzzle, letters + letter, exits)
            run_length = len(longer.letters) - len(longer.letters.rstrip(letter))
            if not longer.fault and longer.length <= most_moves and run_length <= longest_run:
                heapq.heappush(queue, (longer.cost, len(letters), longer.letters, longer.board))


def _is_memoryless(puzzle: Sliding) -> bool:
    """Whether a plan that gets to a board by a dearer way than it could is never the cheapest."""
    listed = {rule.name for rule in puzzle.rules if rule not in puzzle.declared.rules}
    if puzzle.settings.max_moves is None:  # then the user's own rules can know only its lists
        return listed <= _MEMORYLESS and not puzzle.lists_read
    # Without weights the cheaper way is the shorter, and so keeps to the limit too.
    return not puzzle.declared.rules and listed - {"max_moves"} <= _MEMORYLESS - {"weights"}
