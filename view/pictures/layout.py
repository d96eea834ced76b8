"""Makes larger pictures of smaller ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..palette import MUTED
from ..shapes import Group, Picture, Text, text_width


def stacked(pictures: Sequence[Picture], gap: float = 0) -> Picture:
    """One below the other, centred."""
    width, top, placed = max(each.width for each in pictures), 0.0, []
    for each in pictures:
        if each.height:
            placed.append(Group(each.shapes, complex((width - each.width) / 2, top)))
            top += each.height + gap
    return Picture(width, max(top - gap, 0), placed)


def tiled(pictures: Sequence[Picture], columns: int, gap: float = 0) -> Picture:
    """In rows, each in a slot as wide as the widest."""
    slot, top, placed = max(each.width for each in pictures) + gap, 0.0, []
    for first in range(0, len(pictures), columns):
        row = pictures[first : first + columns]
        for column, each in enumerate(row):
            left = column * slot + (slot - gap - each.width) / 2
            placed.append(Group(each.shapes, complex(left, top)))
        top += max(each.height for each in row) + gap
    return Picture(min(columns, len(pictures)) * slot - gap, top - gap, placed)


def padded(picture: Picture, margin: float) -> Picture:
    shapes = [Group(picture.shapes, complex(margin, margin))]
    return Picture(picture.width + 2 * margin, picture.height + 2 * margin, shapes)


def fitted(picture: Picture, width: float, height: float, most: float = 1) -> Picture:
    """Scaled, by at most `most`, to fit in a frame, at the middle of its top."""
    scale = min(most, width / picture.width, height / picture.height)
    left = (width - picture.width * scale) / 2
    return Picture(width, height, [Group(picture.shapes, left, scale)])


def scaled(picture: Picture, scale: float) -> Picture:
    return Picture(picture.width * scale, picture.height * scale, [Group(picture.shapes, 0, scale)])


def paragraphs(
    texts: Sequence[str], width: float, size: float = 13, colour: str = MUTED, bold: bool = False
) -> Picture:
    """Each text wrapped to the width."""
    top, shapes = 0.0, []
    for text in texts:
        for line in _wrapped(text, width / size / (1.12 if bold else 1)):
            shapes.append(Text((top + 0.65 * size) * 1j, line, size, colour, "start", bold))
            top += 1.3 * size
        top += 0.3 * size
    return Picture(width, top, shapes)


def _wrapped(text: str, ems: float) -> Iterator[str]:
    line, most = "", max(int(ems), 1)
    for word in text.split():
        is_long = text_width(word, 1) > ems
        pieces = [word[at : at + most] for at in range(0, len(word), most)] if is_long else [word]
        for piece in pieces:
            if line and text_width(f"{line} {piece}", 1) > ems:
                yield line
                line = ""
            line = f"{line} {piece}".lstrip()
    if line:
        yield line
