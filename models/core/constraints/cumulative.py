"""Tasks that share a limited resource."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from ..expressions import Value, all_of, bounds, if_else, total
from .base import Rewriter
from .globals import GlobalConstraint, parts


@dataclass(frozen=True, slots=True)
class Cumulative(GlobalConstraint):
    """At no time do the running tasks demand more than the capacity.

    The variables are the starts, the lengths, the demands and last the capacity. Only a start may
    be negative. A task runs from its start until just before its end.
    """

    def holds(self, values: Sequence[int]) -> bool:
        *read, capacity = [values[v] for v in self.variables]
        starts, lengths, demands = parts(read, 3)
        changes = []
        for start, length, demand in zip(starts, lengths, demands, strict=True):
            changes += [(start, demand), (start + length, -demand)]
        loads = accumulate((change for _, change in sorted(changes)), initial=0)
        return min((*lengths, *demands), default=0) >= 0 and max(loads) <= capacity

    def decompose(self, args: Sequence[Value], out: Rewriter) -> Value:
        """The load only rises where a task starts, so those are the times to check."""
        starts, lengths, demands = parts(args[:-1], 3)
        tasks = list(zip(starts, lengths, demands, strict=True))
        fits = [total(_load(*task, time) for task in tasks) <= args[-1] for time in starts]
        return all_of((*(each >= 0 for each in (*lengths, *demands, args[-1])), *fits))


def _load(start: Value, length: Value, demand: Value, time: Value) -> Value:
    is_running = length > 0 if time is start else all_of((start <= time, time < start + length))
    low, high = bounds(demand)
    return low * is_running if low == high else if_else(is_running, demand, 0)
