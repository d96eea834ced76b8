"""How puzzles and results become pictures in Jupyter, although drawing lies in a layer above.

The package's metadata names the function that draws, as the entry point `kenzan.display: notebook`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

MimeBundle = dict[str, str]


def mime_bundle(*shown: object) -> MimeBundle:
    """The picture of a puzzle, or of a puzzle and its result. With none, Jupyter shows the repr."""
    return draw(*shown) if (draw := _drawer()) else {}


@cache
def _drawer() -> Callable[..., MimeBundle] | None:
    from importlib.metadata import entry_points

    found = entry_points(group="kenzan.display", name="notebook")
    return next((each.load() for each in found), None)
