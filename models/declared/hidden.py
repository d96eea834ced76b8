"""Finds values for the variables outside the answer, on `verify`'s side."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..kind import frozen
from ..language.declared import Declared
from ..language.parse.definitions import Names
from ..problem import Solution
from .search import Search
from .variables import Extent, Witnessed, misfit


def completed(
    declared: Declared, known: Names, hidden: Mapping[str, Extent], solution: Solution
) -> Names:
    """The known names and the hidden ones, with values that keep the rules if any do.

    If none do, they are the values that came nearest, so that the rule they break is a fair reason.
    """
    if not hidden:
        return known
    if (values := witness_of(declared, known, hidden, solution)) is None:
        search = Search(declared, known, hidden)
        values = next(search.assignments(), None) or search.nearest_miss()
    return {**known, **values}


def witness_of(
    declared: Declared, known: Names, hidden: Mapping[str, Extent], solution: Solution
) -> dict[str, Any] | None:
    """The hidden values that the solver found, unless they fail to keep the rules."""
    if not isinstance(solution, Witnessed) or misfit(hidden, solution.hidden):
        return None
    values = {name: frozen(value) for name, value in solution.hidden.items()}
    return None if declared.violation({**known, **values}) else values
