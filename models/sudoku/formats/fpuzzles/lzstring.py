"""LZString's base64 form, in which f-puzzles links carry their puzzle."""

from __future__ import annotations

import string

from ....errors import InputError

MOST_CHARACTERS = 5_000_000

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_SEXTETS = {symbol: f"{value:06b}" for value, symbol in enumerate(_ALPHABET)}
_NEW_BYTE, _NEW_WORD, _END = 0, 1, 2
_DAMAGED = "the link is damaged or cut short"


def compress(text: str) -> str:
    """The inverse of `decompress`. A code is as wide as the reader's table then needs."""
    raw = text.encode("utf-16-be", "surrogatepass")
    units = "".join([chr(raw[at] << 8 | raw[at + 1]) for at in range(0, len(raw), 2)])
    codes: dict[str, int] = {}
    bits: list[str] = []

    def put(value: int, width: int) -> None:
        bits.append(f"{value:0{width}b}"[::-1])

    start, previous, known = 0, "", _END + 1  # The reader learns each phrase one code later.
    while start < len(units):
        width, end = known.bit_length(), start + 1
        if is_new := units[start] not in codes:
            is_byte = ord(units[start]) < 256
            put(_NEW_BYTE if is_byte else _NEW_WORD, width)
            put(ord(units[start]), 8 if is_byte else 16)
            codes[units[start]], known = known, known + 1
        if previous:
            codes[previous + units[start]], known = known, known + 1
        if not is_new:
            while end < len(units) and units[start : end + 1] in codes:
                end += 1
            put(codes[units[start:end]], width)
        start, previous = end, units[start:end]
    put(_END, known.bit_length())
    stream = "".join(bits)
    sextets = (stream[at : at + 6].ljust(6, "0") for at in range(0, len(stream) + 1, 6))
    packed = "".join([_ALPHABET[int(sextet, 2)] for sextet in sextets])
    return packed + "=" * (-len(packed) % 4)


def decompress(payload: str) -> str:
    """An LZW stream: each code is a phrase seen before, or announces a new UTF-16 unit."""
    try:
        bits = "".join([_SEXTETS[symbol] for symbol in payload.rstrip("=")])
    except KeyError as error:
        raise InputError(f"{_DAMAGED}: it holds {error.args[0]!r}") from None
    position = 0

    def take(width: int) -> int:
        nonlocal position
        position += width
        if position > len(bits):
            raise InputError(_DAMAGED)
        return int(bits[position - width : position][::-1], 2)

    phrases = ["", "", ""]
    written: list[str] = []
    length = 0
    while (code := take(len(phrases).bit_length())) != _END:
        if code in (_NEW_BYTE, _NEW_WORD):
            phrases.append(phrase := chr(take(8 if code == _NEW_BYTE else 16)))
        elif code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and written:
            phrase = written[-1] + written[-1][0]
        else:
            raise InputError(_DAMAGED)
        if written:
            phrases.append(written[-1] + phrase[0])
        written.append(phrase)
        if (length := length + len(phrase)) > MOST_CHARACTERS:
            raise InputError(f"the link unpacks to more than {MOST_CHARACTERS:,} characters")
    return "".join(written).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
