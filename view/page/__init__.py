"""The playable page: one file, which holds its puzzles, styles and scripts.

Python works out all that needs a solver and hands it over as a *game*, which is JSON. The scripts
in `assets/` only present it, and hold the player to the rules. A kind's `page` module gives
`game`, and lists its own styles and scripts as `ASSETS`.
"""

from __future__ import annotations

import os
import sys
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...models.errors import InputError, Place
from ...models.files.writing import replacing
from ...models.kind import part, parts
from ...models.puzzle import Puzzle
from ..answers import short_name
from .document import GENERATOR, assemble

Game = dict[str, Any]

_MOST_GAMES = 5_000


def game(puzzle: Puzzle, timeout: float) -> Game:
    """Raises an `InputError` for a puzzle whose rules the page could not enforce."""
    if (own := part(puzzle.kind, "view", "page")) is None:
        raise InputError(f"the page plays {', '.join(parts('view', 'page'))}; not a {puzzle.kind}")
    details = own.game(puzzle, timeout)
    identity = {"id": puzzle.fingerprint()[:16], "kind": puzzle.kind, "name": short_name(puzzle)}
    return identity | {"summary": puzzle.summary()} | details


def check_count(count: int) -> None:
    if count > _MOST_GAMES:
        raise InputError(f"a page holds up to {_MOST_GAMES:,} puzzles, not {count:,}")


def usual_timeout(count: int) -> float:
    """The seconds for each of this many puzzles. Running out costs hints, never correctness."""
    return min(10, max(0.5, 400 / max(count, 1)))


def target(out: Path | None, source: str) -> Path:
    """Where the page goes. A name that the user did not choose never replaces a file of theirs."""
    if out is not None:
        if out.suffix.lower() not in (".html", ".htm"):
            raise InputError("a page's name ends in .html", place=Place(str(out)))
        return out
    path = Path(f"{Path(source).stem.strip('-.') or 'puzzles'}.html")
    if path.is_file():
        with path.open("rb") as file:
            if GENERATOR.encode() not in file.read(1000):
                cause = "exists and is not one of Kenzan's pages; choose a name with --out"
                raise InputError(cause, place=Place(str(path)))
    return path


def write(games: Sequence[Game], path: Path) -> None:
    with replacing(path) as draft:
        draft.write_bytes(assemble(games).encode())


def open_in_browser(page: Path | str) -> bool:
    """Whether it opened. With no screen, Python would start a text browser, which cannot play."""
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, screens)):
        return False
    try:
        return webbrowser.open(page.resolve().as_uri() if isinstance(page, Path) else page)
    except (webbrowser.Error, OSError):
        return False
