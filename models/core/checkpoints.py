"""Lets a solver's time limit stop the building of a large model, which knows nothing of clocks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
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


@contextmanager
def watching(tick: Callable[[], None]) -> Iterator[None]:
    """Have the checkpoints inside the block call `tick`."""
    token = _tick.set(tick)
    try:
        yield
    finally:
        _tick.reset(token)


def watched(items: Iterator[T], tick: Callable[[], None]) -> Iterator[T]:
    """The items, with `tick` called after each and at the checkpoints on the way to it."""
    while True:
        with watching(tick):
            made = list(islice(items, 1))
        if not made:
            return
        tick()
        yield made.pop()
