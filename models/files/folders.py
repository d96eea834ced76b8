"""The files that a name stands for: itself, a folder's, or a bundled example's."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from ...data import bundled
from ..errors import InputError, Place, unknown
from .sources import warn

_CLUTTER = (".git", ".DS_Store", "__pycache__", "__MACOSX")
# Prose and programs may quote a puzzle without being one.
_OTHER_SUFFIXES = {
    *(".md", ".rst", ".html", ".tex", ".py", ".ipynb", ".js", ".sh", ".toml", ".mzn", ".log"),
    *(".svg", ".png", ".jpg", ".jpeg", ".gif", ".pdf"),
}
_OTHER_NAMES = ("readme", "license", "licence", "copying", "changelog", "makefile")


def file_named(name: str) -> str:
    if name == "-" or os.path.exists(name):
        return name
    if name in bundled():
        return str(bundled()[name])
    hint = unknown("example", name, bundled()).partition("; ")[2]
    cause = f"no such file or example; {hint}" if hint.startswith("did") else "no such file"
    raise InputError(cause, place=Place(name))


def files_in(folder: Path) -> Iterator[Path]:
    """Those that may hold puzzles, in order, at any depth. The others are named in warnings."""
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        if path != folder and (reason := _reason_to_skip(path)):
            if path.name not in _CLUTTER:
                skip(path, reason)
        elif path.is_dir():
            try:
                waiting += sorted(path.iterdir(), reverse=True)
            except OSError as error:
                skip(path, f"cannot read it: {error.strerror}")
        else:
            yield path


def skip(path: Path, reason: str) -> None:
    warn(Place(str(path)), f"skipped: {reason}")


def _reason_to_skip(path: Path) -> str | None:
    if path.name.startswith(".") or path.name in _CLUTTER:
        return "hidden"
    if path.is_dir():
        return "a link to a folder" if path.is_symlink() else None
    if path.suffix.lower() in _OTHER_SUFFIXES or path.stem.lower() in _OTHER_NAMES:
        return "not a puzzle file, by its name"
    return None if path.is_file() else "not a regular file"
