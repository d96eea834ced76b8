"""Maps a function over a stream in several processes, in order and in flat memory."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_AHEAD_FOR_EACH_JOB = 32


def ordered_map(
    function: Callable[[T], R],
    items: Iterable[T],
    jobs: int,
    is_light: Callable[[T], bool] = lambda item: False,
) -> Generator[R]:
    """Like `map`. Light items are not worth sending to another process."""
    if jobs == 1:
        yield from map(function, items)
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _serve_parent)
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(_done(function(item)) if is_light(item) else pool.submit(function, item))
            while pending and (pending[0].done() or len(pending) > _AHEAD_FOR_EACH_JOB * jobs):
                yield pending.popleft().result()
        while pending:
            yield pending[0].result()
            pending.popleft()
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _done(value: R) -> Future[R]:
    future: Future[R] = Future()
    future.set_result(value)
    return future


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()
