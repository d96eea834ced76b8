"""Pictures of puzzles and results, and the playable page."""

from __future__ import annotations

from ..models.problem import Problem, Solution

__all__ = ["svg"]


def svg(puzzle: Problem, solution: Solution | None = None) -> str:
    """The puzzle as an `<svg>` element, for a file or a page, with the solution if one is given.

    A wrong solution is drawn too, above the rule that it breaks. The element has no ids, styles or
    scripts, so any number can share a page. A maze too large to draw raises `InputError`.
    """
    # Every command imports this package on its way to `terminal`, and few of them draw.
    from .pictures import picture
    from .rendering.svg import to_svg

    return to_svg(picture(puzzle, solution))
