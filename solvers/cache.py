"""The user's cache of compiled kernels and tables. Anything in it can be deleted."""

import os
import tempfile
from functools import cache
from pathlib import Path

import platformdirs


def cache_folder(name: str) -> Path:
    """A folder under `KENZAN_CACHE` or the user's cache; a temporary one if that is read-only."""
    folder = Path(os.environ.get("KENZAN_CACHE") or platformdirs.user_cache_dir("kenzan")) / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = Path(_fallback().name) / name
        folder.mkdir(parents=True, exist_ok=True)
    return folder


@cache
def _fallback() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="kenzan-")
