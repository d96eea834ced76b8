"""What a file format is. A kind lists its own as `CATALOGUE`, in `formats/catalogue.py`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from ..errors import InputError, Place
from ..kind import parts
from ..problem import Solution
from ..puzzle import LABELS, Puzzle
from .hints import Hints
from .sources import Fit, Source

Entry = Puzzle | InputError


class Shared(NamedTuple):
    """A link, and the names of the rules that it only draws and puts in words."""

    url: str
    unchecked: tuple[str, ...]


@dataclass(frozen=True)
class Format:
    """`kind` is None for Kenzan's own files. Between equal evidence the lowest `rank` wins."""

    name: str
    kind: str | None
    rank: int
    recognise: Callable[[Source], Fit]
    read: Callable[[Source], Iterator[Entry | Source]]  # A source is a text inside the file.
    write: Callable[[Sequence[Any]], str] | None = None
    # Whether a line is a whole puzzle, and could hardly be a part of one.
    is_telling: Callable[[str, Hints], bool] = lambda line, hints: False
    # Whether it is a list whose puzzles are read one by one, so that its head can be tried alone.
    is_list: bool = False
    # For a site's format: the link to a puzzle, with a solution attached if one is given.
    share: Callable[[Any, Solution | None], Shared] | None = None


def _keys(puzzle: Puzzle) -> dict[str, Any]:
    return {k: v for k, v in puzzle.to_data().items() if k != "define" and k not in LABELS}


@dataclass(frozen=True)
class Catalogue:
    """A kind's formats, and what else reading and writing files needs to know of it."""

    formats: Sequence[Format] = ()
    # Other names, which are file suffixes too, and the formats that they may stand for.
    aliases: Mapping[str, Sequence[Format]] = field(default_factory=dict)
    # The suffixes that only puzzle files have, so that a folder's reader never skips one.
    suffixes: Sequence[str] = ()
    # The puzzle in another program's JSON, or in a link; None if it is not of that sort.
    from_data: Callable[[Any, Place], Puzzle | None] = lambda data, place: None
    from_link: Callable[[str], Entry | None] = lambda text: None
    # The hints that only this kind takes, and the puzzle with the hints in place of its own keys.
    own_hints: frozenset[str] = frozenset()
    overridden: Callable[[Any, Hints], Puzzle] = lambda p, hints: p.replace(**hints.overrides)
    # All that decides the answers, however it is written.
    meaning: Callable[[Any], dict[str, Any]] = _keys


@cache
def catalogues() -> dict[str, Catalogue]:
    return {kind: each.CATALOGUE for kind, each in parts("models", "formats.catalogue").items()}


def catalogue_of(puzzle: Puzzle) -> Catalogue:
    return catalogues().get(puzzle.kind) or Catalogue()
