"""The user's cache of compiled kernels and tables. Anything in it can be deleted.

A file is its contents, then a CRC-32 of its name and those contents. Damaged machine code would
crash, and a damaged table would give wrong optima, so a process checks each file that it loads.
"""

import mmap
import os
import tempfile
import zlib
from pathlib import Path

import platformdirs

from .progress import notice

_CHECKSUM_BYTES = 4


def cache_folder(name: str) -> Path:
    """A folder under `KENZAN_CACHE` or the user's cache. It exists once a file is saved in it."""
    return Path(os.environ.get("KENZAN_CACHE") or platformdirs.user_cache_dir("kenzan")) / name


def load(path: Path) -> memoryview | None:
    """The file's contents, mapped into memory, or None if it is missing or damaged."""
    try:
        with path.open("rb") as file:
            whole = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, ValueError):  # an empty file cannot be mapped
        return None
    contents = whole[:-_CHECKSUM_BYTES]
    return contents if whole[-_CHECKSUM_BYTES:] == _checksum(path, contents) else None


def save(path: Path, contents: bytes | memoryview) -> None:
    """Readers see the whole file or none. If the disk will not take it, the work goes on."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix="partial-") as folder:
            partial = Path(folder) / path.name
            with partial.open("wb") as file:
                file.write(contents)
                file.write(_checksum(path, contents))
            partial.replace(path)
    except OSError as error:
        notice(f"cannot save {path} ({error.strerror}); it will be built again next time")


def _checksum(path: Path, contents: bytes | memoryview) -> bytes:
    return zlib.crc32(contents, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM_BYTES, "little")
