"""Users' text, made safe for a terminal."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from rich.text import Text

_ESCAPES = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160))}
_ESCAPES |= dict.fromkeys(range(0xD800, 0xE000), "?")


def plain(value: object, style: str = "") -> Text:
    """Text with no markup, and with control characters spelt out."""
    return Text(str(value).translate(_ESCAPES), style)


def listed(values: Mapping[str, Any]) -> Iterator[Text]:
    """A line for each value, or for each row of a grid."""
    for name, value in json.loads(json.dumps(dict(values), default=str)).items():
        is_matrix = isinstance(value, list) and any(isinstance(row, list) for row in value)
        rows = [f"{name} =", *(f"  {row}" for row in value)] if is_matrix else [f"{name} = {value}"]
        yield from map(plain, rows)
