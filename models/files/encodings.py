"""Tells the encoding of a file that is not in UTF-8."""

from __future__ import annotations

import codecs
import warnings

from ..errors import InputWarning, Place

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_NARROW = ["cp1252", "cp932", "euc_jp"]  # cp932 is Shift-JIS as Windows writes it.
_WIDE_SAMPLE = 4096


def encoding_of(start: bytes, place: Place) -> str:
    """The encoding of the file that starts with these bytes."""
    is_wide = b"\0" in start[:_WIDE_SAMPLE]
    if not is_wide and _is_utf8(start):
        return "utf-8"
    from charset_normalizer import from_bytes

    if is_wide:
        sample, encodings = start[:_WIDE_SAMPLE], _WIDE
    else:  # The few names in a long list of numbers are all the evidence that there is.
        telling = [line for line in start.splitlines(keepends=True) if not line.isascii()]
        sample, encodings = b"".join(telling[:100]), _NARROW
    # A drawing is as untidy as text can be, so no reading is ruled out for that.
    best = from_bytes(sample, cp_isolation=encodings, threshold=10).best()
    encoding = best.encoding if best else "cp1252"
    if encodings is _NARROW:
        message = f"{place}: this is not UTF-8; read as {encoding}, unless you give --encoding"
        warnings.warn(message, InputWarning, stacklevel=2)
    return encoding


def _is_utf8(start: bytes) -> bool:
    """The library is not asked about these: it takes some short ones, such as S.G, for UTF-16."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeError:
        return False
    return True
