"""Lets a solver's time limit stop the building of a large model, which knows nothing of clocks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_tick: ContextVar[Callable[[], None] | None] = ContextVar("tick", default=None)


def checkpoint(progress: int) -> None:
    """Call this with a rising count in any long loop. It may raise to stop the work."""
    if progress % 1024 == 1023 and (tick := _tick.get()):
        tick()


def watched(items: Iterator[T], tick: Callable[[], None]) -> Iterator[T]:
    """The items, with `tick` called after each and at the checkpoints on the way to it."""
    while True:
        token = _tick.set(tick)
        try:
            item = next(items)
        except StopIteration:
            return
        finally:
            _tick.reset(token)
        tick()
        yield item
