"""Finds the puzzle in a link of f-puzzles or SudokuPad."""

from __future__ import annotations

import re
from typing import Any
from urllib.parse import unquote

from ....errors import InputError, Place
from ....files.documents import parse_json
from .lzstring import decompress

_ADDRESS = re.compile(
    r"https?://|www\.|(?:f-puzzles\.com|(?:\w+\.)?sudokupad\.\w+|tinyurl\.com|bit\.ly)/"
)
_PACKED = re.compile(
    r"(?:[?&]load=|(?:^|[/=])(?P<prefix>fpuzzles|fpuz|scl|ctc|scf)(?=[^?&#]{20})|^(?=N4Ig))"
    r"(?P<payload>[^?&#]+)"
)
_BARE = re.compile(r"(?:fpuzzles|fpuz|scl|ctc)?N4I[\w+/=% ]{30}")
_OWN_FORMAT = (
    "this is in SudokuPad's own format, which holds drawings and no rules; "
    "ask the setter for the f-puzzles link, or write a puzzle file"
)
_SHORT = (
    "this link does not carry its puzzle, and Kenzan fetches nothing; open it in a browser and "
    "copy the long one, which has ?load= or fpuz in it (in f-puzzles, Export gives it)"
)


def is_link(text: str) -> bool:
    text = text.strip()
    return bool(_ADDRESS.match(text) or _BARE.match(text))


def carries_a_puzzle(text: str) -> bool:
    return is_link(text) and bool(_PACKED.search(text.strip()))


def unpacked(link: str) -> Any:
    """The JSON that a link, or the packed part of one, holds."""
    if not (packed := _PACKED.search(link.strip())):
        raise InputError(_SHORT)
    try:
        text = decompress(unquote(packed["payload"]).replace(" ", "+"))
        data = parse_json(text, Place("link")).data
    except InputError:
        if packed["prefix"] in ("scl", "ctc", "scf"):  # These are seldom plain JSON.
            raise InputError(_OWN_FORMAT) from None
        raise
    if not isinstance(data, dict) or "grid" not in data:
        is_own = isinstance(data, dict) and "cells" in data
        raise InputError(_OWN_FORMAT if is_own else "this link does not hold an f-puzzles grid")
    return data
