"""Recognises one outside program under different names."""

from __future__ import annotations

import hashlib
import inspect
import os
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from ..voice import Voice


def function_voice(function: str | Callable[..., Any]) -> Voice:
    """Two functions of one file are two programs, which may well share a mistake."""
    if isinstance(function, str):
        place, _, name = function.rpartition(":")
        file = place if place.endswith((".py", ".ipynb")) else place.replace(".", os.sep) + ".py"
        source = _content(file) or place
        return Voice((source, name), frozenset({source}))
    while isinstance(function, partial):
        function = function.func
    code = getattr(inspect.unwrap(function), "__code__", None)
    source = code and (_content(code.co_filename) or code.co_filename)
    return Voice(code or type(function), frozenset({source or type(function).__module__}))


def expression_voice(text: str, imports: Sequence[str]) -> Voice:
    return Voice(text, frozenset(_content(each) or each for each in imports))


def command_voice(command: Sequence[str]) -> Voice:
    """A command is known by its executable, and by the script, module or class that it runs."""
    first, *arguments = command
    executable = _content(shutil.which(first) or first) or first
    inline = (word for flag, word in pairwise(arguments) if flag in ("-m", "-c", "-e"))
    if script := next(inline, None) or next(filter(None, map(_content, arguments)), None):
        return Voice((executable, script), frozenset({script}))
    subcommand = [word for word in arguments[:1] if word[:1].isalpha()]
    return Voice((executable, *subcommand), frozenset({executable}))


def _content(path: str) -> str | None:
    """A name for a file that its copies and links have too."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return None
    with open(path, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
