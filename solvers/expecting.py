"""Holds a result against what is known about its puzzle: `expect`, or a published answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any

from ..models.errors import brief
from ..models.expectation import Expectation
from ..models.kind import part
from ..models.problem import Cost, Problem, Solution, Task, solution_key
from ..models.puzzle import Puzzle
from ..models.verification import verify
from ..models.words import counted
from .result import Result

# The keys of `meta` under which readers keep a file's own answers.
_PUBLISHED_COST = re.compile(r"optim(al|um)|((optimal|solution)[ _]?)?(length|cost|moves)")
_PUBLISHED_SOLUTION = re.compile(r"solutions?|answer")
_NUMBER = re.compile(r"[0-9]{1,30}(\.[0-9]{1,30})?")
# Published lengths with decimals are sums of rounded square roots.
_ROUNDING = Decimal("1e-5")


def expecting(puzzle: Puzzle, known: Expectation | None) -> Puzzle:
    """The puzzle with these expectations laid over its own."""
    if known is None:
        return puzzle
    own = puzzle.expect.model_dump(exclude_none=True) if puzzle.expect else {}
    return puzzle.replace(expect=own | known.model_dump(exclude_none=True))


def contradiction(puzzle: Problem, result: Result) -> str | None:
    """How a verified result, even an unfinished one, contradicts the puzzle's `expect`."""
    if not isinstance(puzzle, Puzzle) or (known := puzzle.expect) is None or not _says(result):
        return None
    if known.count is not None and (found := _against_count(known.count, result)):
        return f"expected {counted(known.count, 'solution')}, but {found}"
    if known.cost is not None and (found := _against_cost(puzzle, known.cost, result)):
        return f"expected cost {known.cost:f}, but {found}"
    solution = expected_solution(puzzle)
    if solution is not None and (found := _against_solution(puzzle, solution, result)):
        return f"the expected solution {found}"
    return None


def expected_solution(puzzle: Problem) -> Solution | None:
    """The solution under `expect`, which may be written as an outside solver would give it."""
    if not isinstance(puzzle, Puzzle) or puzzle.expect is None:
        return None
    if (written := puzzle.expect.solution) is None or verify(puzzle, written):
        return written
    return next(_readings(puzzle, written), written)


def untested(puzzle: Puzzle, task: Task) -> Iterator[str]:
    """Advice on each part of `expect` that even a finished answer to the task cannot confirm."""
    if (known := puzzle.expect) is None:
        return
    if known.count and task not in ("count", "all") and (task, known.count) != ("unique", 1):
        yield f"the task {task!r} cannot confirm an expected count; --task count can"
    if known.cost is not None and task not in ("best", "all"):
        yield f"the task {task!r} may not confirm an expected cost; --task best can"


def published_contradictions(puzzle: Puzzle, result: Result) -> Iterator[str]:
    """How a verified result contradicts a length or a solution that the puzzle's file gave."""
    if not _says(result) or "alphabet" in puzzle.meta:
        return
    for key, written in puzzle.meta.items():
        if _PUBLISHED_COST.fullmatch(key) and _NUMBER.fullmatch(str(written)):
            cost = Decimal(str(written))
            last_place = Decimal(1).scaleb(int(cost.as_tuple().exponent))
            slack = last_place + cost * _ROUNDING if last_place < 1 else 0
            has_costs = result.cost is not None or not result.solutions
            if has_costs and (found := _against_cost(puzzle, cost, result, slack)):
                yield f"the file gives {key} {written}, but {found}"
        elif _PUBLISHED_SOLUTION.fullmatch(key) and isinstance(written, str) and written:
            faults = [_against_solution(puzzle, s, result) for s in _readings(puzzle, written)]
            if faults and all(faults):
                yield f"the file's solution {brief(written)} {faults[0]}"


def _says(result: Result) -> bool:
    return result.status not in ("error", "unsupported")


def _against_count(count: int, result: Result) -> str | None:
    least = len(result.solutions) if result.count is None else result.count
    is_exact = result.status == "unsolvable" or _is_counted_out(result)
    if least > count or (is_exact and least != count):
        return f"found {'' if is_exact else 'at least '}{least:,}"
    return None


def _against_cost(puzzle: Puzzle, cost: Cost, result: Result, slack: Cost = 0) -> str | None:
    if result.status == "unsolvable":
        return "found no solution"
    sign = -1 if puzzle.maximizes else 1
    if result.bound is not None and sign * (result.bound - cost) > slack:
        return f"no solution beats {result.bound}"
    if not result.solutions:
        return None
    if (best := _best_cost(puzzle, result)) is None:
        return "this puzzle's solutions have no cost"
    if _is_optimal(puzzle, result):
        return f"the best costs {best}" if abs(best - cost) > slack else None
    return f"a solution costs {best}" if sign * (cost - best) > slack else None


def _against_solution(puzzle: Puzzle, solution: Solution, result: Result) -> str | None:
    if solution in result.solutions:
        return None
    if not (known := verify(puzzle, solution)):
        return f"breaks a rule: {known.reason}"
    if result.status == "unsolvable":
        return "is valid, but none was found"
    if not result.solutions:
        return None
    best = _best_cost(puzzle, result)
    if _is_optimal(puzzle, result) and puzzle.prefers(known.cost, best):
        return f"costs {known.cost}, but the best found costs {best}"
    belongs = _is_counted_out(result) and not (puzzle.counts_cheapest and known.cost != best)
    if belongs and solution_key(solution) not in map(solution_key, result.solutions):
        return "is valid, but is not among those found"
    return None


def _is_counted_out(result: Result) -> bool:
    """Whether `count` is the number of all solutions. The task `unique` stops at two."""
    stopped_early = result.count is None or (result.task == "unique" and result.count > 1)
    return result.complete and not stopped_early


def _is_optimal(puzzle: Puzzle, result: Result) -> bool:
    """Whether the result claims that no solution is better than the best that it shows."""
    seeks_best = result.task == "best" or (puzzle.counts_cheapest and result.task != "one")
    return (result.complete and seeks_best) or _is_counted_out(result)


def _best_cost(puzzle: Puzzle, result: Result) -> Cost | None:
    costs = [cost for each in result.solutions if (cost := puzzle.cost(each)) is not None]
    return (max if puzzle.maximizes else min)(costs, default=None)


def _readings(puzzle: Puzzle, written: Any) -> Iterator[Solution]:
    """What a grid on one line, a list of nodes or a string of moves may mean, likeliest first."""
    from .outside.conventions import Conventions
    from .outside.dialects import Illegal, Unreadable

    if (module := part(puzzle.kind, "solvers", "dialect")) is None:
        if isinstance(written, dict) and "values" not in written:
            yield {"values": written}
        return
    written = str(written) if isinstance(written, int) else written
    for conventions in Conventions().variations(module.DIALECT.wordings):
        with suppress(Unreadable, Illegal):
            yield module.DIALECT.read(puzzle, written, conventions)
