"""Printing, and the exit code."""

from __future__ import annotations

import json
import sys
from enum import IntEnum
from functools import cache
from typing import Any, NoReturn

import typer
from rich.console import Console, RenderableType
from rich.text import Text

from ..view.terminal import plain


class Exit(IntEnum):
    SETTLED = 0
    FAULT = 1
    BAD_INPUT = 2
    UNSETTLED = 3


_BY_RANK = (Exit.BAD_INPUT, Exit.FAULT, Exit.UNSETTLED)


class Outcome:
    """Gathers how each puzzle went into the command's exit code."""

    def __init__(self) -> None:
        self._seen: set[Exit] = set()

    def note(self, code: Exit) -> None:
        self._seen.add(code)

    def bad_input(self, error: object) -> None:
        complain(error)
        self.note(Exit.BAD_INPUT)

    def exit(self) -> NoReturn:
        raise typer.Exit(next((code for code in _BY_RANK if code in self._seen), Exit.SETTLED))


@cache
def console() -> Console:
    """Markup is off, so that nothing a user wrote is taken for a style."""
    width = None if sys.stdout.isatty() else 120
    return Console(markup=False, highlight=False, emoji=False, width=width)


def show(*parts: RenderableType) -> None:
    """Print, leaving long lines of text whole so that they can be copied."""
    console().print(*parts, soft_wrap=all(isinstance(part, Text | str) for part in parts))


def show_indented(text: Text) -> None:
    for line in text.split() if text else ():
        show(Text("  ") + line)


def print_json(data: Any) -> None:
    print(json.dumps(data, default=repr), flush=True)


def print_bytes(text: bytes | memoryview) -> None:
    sys.stdout.buffer.write(text)
    sys.stdout.buffer.flush()


def complain(message: object) -> None:
    print(f"kenzan: {plain(message)}", file=sys.stderr, flush=True)
