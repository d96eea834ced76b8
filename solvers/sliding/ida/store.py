"""Keeps tables in the user's cache.

A file is the table's 64-bit words, then a CRC-32 of its name and those words. A damaged table
would give wrong optima with full confidence, so a process checks each file before it uses it.
"""

from __future__ import annotations

import mmap
import os
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from ...progress import notice, progress
from .building import COPIES_IN_MEMORY, build
from .numbering import numbering_for
from .patterns import Table

_CHECKSUM_BYTES = 4


def fetch(table: Table, reserve: Callable[[int], None]) -> np.ndarray:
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
    try:
        _save(path, built)
    except OSError as error:
        notice(f"cannot save {path} ({error.strerror}); it will be built again next time")
        return built
    bits = _mapped(path, words)
    return built if bits is None else bits


def _mapped(path: Path, words: int) -> np.ndarray | None:
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size != 8 * words + _CHECKSUM_BYTES:
                return None
            contents = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except OSError:
        return None
    bits = np.frombuffer(contents, np.int64, words)
    return bits if contents[-_CHECKSUM_BYTES:] == _checksum(path, bits) else None


def _save(path: Path, bits: np.ndarray) -> None:
    """Readers see the whole file or none. Two builders write the same bytes, so either may win."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix="partial-") as folder:
        partial = Path(folder) / path.name
        with partial.open("wb") as file:
            file.write(bits.data)
            file.write(_checksum(path, bits))
        partial.replace(path)


def _checksum(path: Path, bits: np.ndarray) -> bytes:
    return zlib.crc32(bits.data, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES, "little")
