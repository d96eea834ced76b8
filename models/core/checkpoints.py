"""Lets a solver's time limit stop the building of a large model, which knows nothing of clocks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")

_tick: ContextVar[Callable[[], None] | None] = ContextVar("tick", default=None)


def checkpoint(progress: int) -> None:
    """Call this with a rising count in any long loop. It may raise to stop the work."""
    if progress % 1024 == 1023 and (tick := _tick.get()):
        tick()


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items, with a checkpoint after each 1,024. A tight loop pays next to nothing for it."""

    def batches(rest: Iterator[T]) -> Iterator[Iterable[T]]:
        for first in rest:
            yield (first,)
            yield islice(rest, 1023)
            if tick := _tick.get():
                tick()

    return chain.from_iterable(batches(iter(items)))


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
