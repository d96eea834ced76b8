"""Lets puzzles and results show as pictures in Jupyter without knowing the layer that draws."""

from collections.abc import Callable

MimeBundle = dict[str, str]

_drawers: list[Callable[..., MimeBundle]] = []


def draw_with(drawer: Callable[..., MimeBundle]) -> None:
    _drawers.append(drawer)


def mime_bundle(*shown: object) -> MimeBundle:
    """The picture of a puzzle, or of a puzzle and its result. With none, Jupyter shows the repr."""
    return _drawers[-1](*shown) if _drawers else {}
