"""Posts all-different: each value is taken at most once, and bounds leave room for all."""

from __future__ import annotations

from collections import defaultdict

from .....models.core.constraints import AllDifferent
from ..engine.propagators import HallIntervals
from .encoding import Encoding

_MOST_VALUES_LISTED = 256
_MOST_PIGEONS_FOR_CLAUSES = 9


def post_all_different(out: Encoding, constraint: AllDifferent) -> None:
    scope = constraint.variables
    if len(set(scope)) < len(scope):
        out.clause(())
        return
    if any(len(out.domains[variable]) > max(_MOST_VALUES_LISTED, len(scope)) for variable in scope):
        _keep_hall_intervals(out, scope)
        return
    takers: dict[int, list[int]] = defaultdict(list)
    for variable in scope:
        for value, literal in out.choices(variable).items():
            takers[value].append(literal)
    if len(takers) < len(scope):
        out.clause(())
    for literals in takers.values():
        out.exactly_one(literals) if len(takers) == len(scope) else out.at_most_one(literals)
    # Clauses are slow to count many pigeons. Intervals fill if values are few or sums push bounds.
    if len(takers) > len(scope) > _MOST_PIGEONS_FOR_CLAUSES and (
        len(takers) < 1.5 * len(scope) or all(map(out.has_view, scope))
    ):
        _keep_hall_intervals(out, scope)


def _keep_hall_intervals(out: Encoding, scope: tuple[int, ...]) -> None:
    for side in range(2):
        out.add(HallIntervals([out.view(variable) ^ side for variable in scope]))
