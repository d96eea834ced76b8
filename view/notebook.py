"""What Jupyter shows for a puzzle or a result. The package `kenzan` hands this to `display`."""

from __future__ import annotations

import warnings

from kenzan.display import MimeBundle

from ..models.errors import InputError, InputWarning
from ..models.problem import Problem
from ..solvers.result import Result
from .answers import result_picture
from .pictures import picture
from .rendering.svg import to_svg

_MOST_CHARACTERS = 3_000_000


def mime_bundle(puzzle: Problem, result: Result | None = None) -> MimeBundle:
    """Nothing, where a picture would be too heavy for a notebook, or its layers are at fault."""
    title = puzzle.name or ""
    try:
        drawn = result_picture(puzzle, result, title) if result else picture(puzzle, None, title)
    except InputError as error:
        if getattr(puzzle, "draw", None):  # its author will want to know what is wrong
            warnings.warn(f"cannot draw {error}", InputWarning, stacklevel=1)
        return {}
    text = to_svg(drawn)
    return {"image/svg+xml": text} if len(text) <= _MOST_CHARACTERS else {}
