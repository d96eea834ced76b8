"""Users' text, made safe for a terminal."""

from rich.text import Text

_ESCAPES = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160))}
_ESCAPES |= dict.fromkeys(range(0xD800, 0xE000), "?")


def plain(value: object, style: str = "") -> Text:
    """Text with no markup, and with control characters spelt out."""
    return Text(str(value).translate(_ESCAPES), style)
