"""Builds each table once, and keeps it in the user's cache as 64-bit words."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np

from ...cache import load, save
from ...progress import notice, progress
from .building import COPIES_IN_MEMORY, build
from .numbering import numbering_for
from .patterns import TableId


def fetch(table: TableId, reserve: Callable[[int], None]) -> np.ndarray:
    """The table's bits, mapped from its file, which is built if it is missing or damaged."""
    numbering = numbering_for(table.height, table.width, table.size)
    path, words = table.path, len(numbering.taken) * numbering.words
    if (bits := _mapped(path, words)) is not None:
        return bits
    reserve(COPIES_IN_MEMORY * 8 * words)
    what = f"the pattern table {path.stem}"
    if path.exists():
        notice(f"{path} is damaged; building it again")
    else:
        notice(f"building {what} ({max(8 * words / 1e6, 0.1):.1f} MB); this happens once")
    with progress(f"Building {what}", total=1) as advance:
        built = build(table, advance).ravel()
    save(path, built.data)
    bits = _mapped(path, words)
    return built if bits is None else bits


def _mapped(path: Path, words: int) -> np.ndarray | None:
    contents = load(path)
    return np.frombuffer(contents, np.int64) if contents and len(contents) == 8 * words else None
