"""Writes a file whole or not at all."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import InputError, Place


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Generator[Path]:
    """A temporary path with the same suffix, which becomes `path` if the block succeeds.

    If it fails, a file that was at `path` is as it was. An `OSError` becomes an `InputError`.
    """
    try:
        if os.path.isdir(path):
            raise InputError("is a folder; name a file", place=Place(os.fspath(path)))
        if os.path.exists(path) and not os.path.isfile(path):
            yield Path(path)  # A device or a pipe has no content to keep, and must stay what it is.
        else:
            with _draft_of(Path(os.path.realpath(path))) as draft:
                yield draft
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = f"cannot be written: {(error.strerror or str(error)).lower()}"
        raise InputError(cause, place=Place(os.fspath(path))) from None


@contextmanager
def _draft_of(target: Path) -> Generator[Path]:
    if target.exists():
        os.close(os.open(target, os.O_WRONLY))  # Renaming would get round a read-only file.
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".kenzan-{secrets.token_hex(8)}{target.suffix}")
    try:
        draft.touch(exist_ok=False)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
