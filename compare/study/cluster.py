"""Spreads runs over a Dask cluster.

Dask cannot stop a hung task and costs tens of milliseconds for each, so a task is a batch of runs,
and Kenzan's supervisor works inside it.
"""

from __future__ import annotations

import logging
import threading
import time
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from itertools import groupby, islice
from queue import Empty, SimpleQueue
from typing import Any

from ...models.errors import InputError
from ...solvers.progress import notice
from .entrants import Entrant
from .local import POLL_SECONDS, Finished, Slot, Work
from .records import Job, Setup

_BATCH_SECONDS = 2.0
_LARGEST_BATCH = 500
_CONNECT_SECONDS = 10
_IDLE_SECONDS = 10.0


def run_on_cluster(work: Work, address: str) -> Generator[Finished, None, None]:
    """The runs as their batches finish. Dask gives a dead worker's batches to another."""
    sizes = dict[str, int]()
    batches, done, running = _batches(work, sizes), SimpleQueue[Any](), set[Any]()
    with _quiet(), _connect(address) as client:
        if not (threads := sum(client.nthreads().values())):
            notice(f"{address} has no workers yet; waiting for one")
        while True:
            for batch in islice(batches, max(2 * threads + 1 - len(running), 0)):
                running.add(future := client.submit(run_batch, *batch, pure=False))
                future.add_done_callback(done.put)
            if not running:
                return
            try:
                future = done.get(timeout=POLL_SECONDS)
            except Empty:
                yield []
            else:
                running.remove(future)
                finished, seconds = _outcome(future, address)
                sizes[finished[0][0].key] = _next_size(finished, seconds)
                yield finished
            threads = _threads(client, address)


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs pages of tracebacks for a lost scheduler, which we report in one line."""
    loggers = [logging.getLogger(f"distributed.{part}") for part in ("client", "utils")]

    def has_no_traceback(record: logging.LogRecord) -> bool:
        return not record.exc_info

    for logger in loggers:
        logger.addFilter(has_no_traceback)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeFilter(has_no_traceback)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise InputError(
            "--scheduler needs Dask; install Kenzan with its extra 'cluster'"
        ) from None
    try:
        get_address_host_port(address)  # a client given a malformed address hangs on its way out
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None


def _threads(client: Any, address: str) -> int:
    try:
        return sum(client.nthreads().values())
    except (OSError, AttributeError):  # a closed client has no scheduler to ask
        raise _broken(address, "the scheduler has gone") from None


def _outcome(future: Any, address: str) -> tuple[Finished, float]:
    try:
        return future.result()
    except InputError:
        raise
    except CancelledError:
        raise _broken(address, "the scheduler has gone, or has cancelled the work") from None
    except Exception as error:
        raise _broken(address, " ".join(f"{type(error).__name__}: {error}".split())) from None


def _broken(address: str, why: str) -> InputError:
    return InputError(f"the cluster at {address} failed ({why}); the finished runs are kept")


def _batches(work: Work, sizes: dict[str, int]) -> Iterator[tuple[Entrant, Setup, list[Job]]]:
    for (entrant, setup), items in groupby(work, key=lambda each: each[:2]):
        while jobs := [job for _, _, job in islice(items, sizes.get(setup.key, 1))]:
            yield entrant, setup, jobs


def _next_size(finished: Finished, seconds: float) -> int:
    """About `_BATCH_SECONDS` of work. It grows slowly, since easy puzzles often come first."""
    fitting = int(len(finished) * _BATCH_SECONDS / max(seconds, 1e-6))
    return max(1, min(fitting, 2 * len(finished), _LARGEST_BATCH))


# On a worker: the slots between batches, each with the timer that closes it if none follows.
_idle: list[tuple[Slot, threading.Timer]] = []
_idle_lock = threading.Lock()


def run_batch(entrant: Entrant, setup: Setup, jobs: list[Job]) -> tuple[Finished, float]:
    """Runs on a Dask worker. Returns the runs, and how long they took together."""
    with _idle_lock:
        slot, timer = _idle.pop() if _idle else (Slot(), None)
    if timer:
        timer.cancel()
    started = time.perf_counter()
    try:
        finished = [(setup, job.puzzle, slot.worker(entrant, setup).run(job)) for job in jobs]
    except BaseException:
        slot.close()
        raise
    _rest(slot)
    return finished, time.perf_counter() - started


def _rest(slot: Slot) -> None:
    def close_if_idle() -> None:
        with _idle_lock:
            if (slot, timer) in _idle:
                _idle.remove((slot, timer))
                slot.close()

    timer = threading.Timer(_IDLE_SECONDS, close_if_idle)
    timer.daemon = True
    with _idle_lock:
        _idle.append((slot, timer))
    timer.start()
