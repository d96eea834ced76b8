"""Spreads runs over processes on this machine."""

from __future__ import annotations

import threading
import time
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from itertools import islice

from .entrants import Entrant
from .measuring import WorkerProcess
from .records import Job, Record, Setup

Work = Iterator[tuple[Entrant, Setup, Job]]
Finished = list[tuple[Setup, str, Record]]  # with each run, its setup and its puzzle's key

POLL_SECONDS = 0.25
_SECONDS_BETWEEN_CHECKS = 1.0


def run_locally(work: Work, jobs: int) -> Generator[Finished, None, None]:
    """The runs as they finish. It yields at least every `POLL_SECONDS`, if need be nothing."""
    stopping, slots, here = threading.Event(), list[Slot](), threading.local()

    def tick() -> None:
        if stopping.is_set():
            raise CancelledError

    def run(entrant: Entrant, setup: Setup, job: Job) -> tuple[Setup, str, Record]:
        tick()
        if not hasattr(here, "slot"):
            here.slot = Slot()
            slots.append(here.slot)
        return setup, job.puzzle, here.slot.worker(entrant, setup).run(job, tick)

    pool, running = ThreadPoolExecutor(jobs), set[Future[tuple[Setup, str, Record]]]()
    try:
        while True:
            running |= {pool.submit(run, *each) for each in islice(work, 2 * jobs - len(running))}
            if not running:
                return
            done, running = wait(running, POLL_SECONDS, "FIRST_COMPLETED")
            yield [future.result() for future in done if not future.exception()]
            for future in done:
                future.result()
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)
        for slot in slots:
            slot.close()


class Slot:
    """Holds one worker process, and replaces it when the solver or its limits change."""

    def __init__(self) -> None:
        self._worker: WorkerProcess | None = None
        self._next_check = 0.0

    def worker(self, entrant: Entrant, setup: Setup) -> WorkerProcess:
        if self._worker is None or self._worker.setup != setup:
            self.close()
            self._worker, self._next_check = WorkerProcess(entrant, setup), 0.0
        if time.monotonic() >= self._next_check:
            self._worker.check_program()
            self._next_check = time.monotonic() + _SECONDS_BETWEEN_CHECKS
        return self._worker

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None
