"""Steps on a board, as letters, words, points of the compass or arrows."""

from __future__ import annotations

import re
from typing import Any

from ....models.errors import brief
from .dialect import Unreadable

_PLAIN = {"UP", "DOWN", "LEFT", "RIGHT"}
_WORDS = {*_PLAIN, "NORTH", "SOUTH", "WEST", "EAST"}
_SYNONYMS = str.maketrans("NSWE↑↓←→", "UDLR" * 2)


def as_letters(answer: str | list[Any]) -> str:
    """The steps in a list or a text. Whole words count even among other words."""
    text = answer if isinstance(answer, str) else " ".join(map(str, answer))
    words = re.findall(r"[^\s,;>\-\[\]'\"]+", text.upper())
    letters = "".join(word[0] if word in _WORDS else word for word in words)
    # One alphabet at a time, or a word such as "unsure" would pass for a plan.
    if not any(set(letters) <= set(alphabet) for alphabet in ("UDLR", "NSWE", "↑↓←→")):
        if told := [word for word in re.findall(r"[A-Z]+", text.upper()) if word in _WORDS]:
            return as_letters([word for word in told if (word in _PLAIN) == (told[-1] in _PLAIN)])
        raise Unreadable(f"expected the letters U, D, L and R, not {brief(answer)}")
    return letters.translate(_SYNONYMS)
