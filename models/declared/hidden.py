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

    If none do, they keep as many of the first rules as any can, so the next one is to blame.
    """
    if not hidden:
        return known
    values, how_many = witness_of(declared, known, hidden, solution), len(declared.rules)
    while values is None:
        values = next(Search(declared, known, hidden, how_many).assignments(), None)
        how_many -= 1
    return {**known, **values}


def witness_of(
    declared: Declared, known: Names, hidden: Mapping[str, Extent], solution: Solution
) -> dict[str, Any] | None:
    """The hidden values that the solver found, unless they fail to keep the rules."""
    if not isinstance(solution, Witnessed) or misfit(hidden, solution.hidden):
        return None
    values = {name: frozen(value) for name, value in solution.hidden.items()}
    return None if declared.violation({**known, **values}) else values
