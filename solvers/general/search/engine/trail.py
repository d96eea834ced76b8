"""Remembers old words, so that undoing a decision costs only as much as it changed."""

from ....compiled.jit import subroutine
from . import layout as at
from .pointers import Words


@subroutine
def save(m: Words, address: int) -> None:
    top = m[at.TRAIL_TOP]
    m[top], m[top + 1] = address, m[address]
    m[at.TRAIL_TOP] = top + 2


@subroutine
def push_frame(m: Words) -> int:
    frame = m[at.TRAIL_TOP]
    m[frame + at.PARENT] = m[at.FRAME]
    m[at.FRAME], m[at.TRAIL_TOP] = frame, frame + at.FRAME_SIZE
    m[at.EPOCH] += 1
    return frame


@subroutine
def pop_frame(m: Words) -> None:
    """Go back to just before the latest decision."""
    frame, top = m[at.FRAME], m[at.TRAIL_TOP]
    while top > frame + at.FRAME_SIZE:
        top -= 2
        m[m[top]] = m[top + 1]
    m[at.FRAME], m[at.TRAIL_TOP] = m[frame + at.PARENT], frame
    m[at.EPOCH] += 1
