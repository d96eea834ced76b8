"""Small pieces of English."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    """Words such as "1, 2 and 3"."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def capitalised(words: str) -> str:
    """With a capital at the start, and the rest as it is."""
    return words[:1].upper() + words[1:]
