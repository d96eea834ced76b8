"""Links that open a puzzle on another site."""

from __future__ import annotations

from typing import NamedTuple

from ..models.errors import InputError
from ..models.files.catalogue import sites
from ..models.puzzle import Puzzle
from ..solvers import solve

__all__ = ["Link", "link", "sites"]

_MOST_NAMED = 4


class Link(NamedTuple):
    """`warnings` say what the site will not check."""

    url: str
    warnings: tuple[str, ...]


def link(puzzle: Puzzle, site: str, timeout: float | None = 30) -> Link:
    """The solution is attached if it is the only one: a site calls any other answer wrong."""
    chosen = sites()[site]
    assert chosen.share
    try:
        if chosen.kind != puzzle.kind:
            raise InputError(f"it cannot hold {puzzle.kind_name} puzzles")
        url, unchecked = chosen.share(puzzle, None)
    except InputError as error:
        raise InputError(f"cannot write {site}: {puzzle.name or puzzle.kind}: {error}") from None
    if not (puzzle.rules or puzzle.extensions):
        return Link(url, ())
    result, notes = solve(puzzle, "auto", "unique", timeout=timeout), []
    if is_unique := result.complete and result.count == 1:
        url, _ = chosen.share(puzzle, result.solutions[0])
    if unchecked:
        more = f" and {len(unchecked) - _MOST_NAMED} more" * (len(unchecked) > _MOST_NAMED)
        notes.append(
            f"{site} cannot enforce {', '.join(unchecked[:_MOST_NAMED])}{more}, so the link has "
            "drawing and words for that" + ", with the solution attached" * is_unique
        )
    if not is_unique:
        found = "it has more than one" if result.count else "it has none"
        why = found if result.complete else f"none was proved unique ({result.reason})"
        notes.append(f"the link has no solution to check answers against: {why}")
    return Link(url, tuple(f"{puzzle.name or puzzle.kind}: {note}" for note in notes))
