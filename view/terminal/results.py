"""A result in words."""

from __future__ import annotations

from decimal import Decimal

from ...solvers.result import Result


def answer(result: Result) -> str:
    """Such as "40 solutions, cost 31", or why there is no answer."""
    if result.status == "unsolvable":
        return "no solution"
    if result.status != "solved":
        return f"{result.status}: {result.reason}"
    cost = "" if result.cost is None else f"cost {Decimal(result.cost):f}"
    if result.task == "best" and cost:
        found = f"{cost}, {'optimal' if result.complete else 'not proved optimal'}"
    elif result.count is None:
        found = f"solved, {cost}" if cost else "solved"
    elif result.task == "unique" and result.complete:
        found = "unique solution" if result.count == 1 else "more than one solution"
    else:
        bound = "" if result.complete else "at least "
        found = f"{bound}{result.count:,} solution{'s' * (result.count != 1)}"
    return found if result.complete else f"{found} ({result.reason})"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:,.1f} s"
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"
