"""A process that runs one search at a time, and stays warm from one to the next.

It reads a pickled `Job` from each line, where an empty line cancels the job under way. It answers
with a line of JSON for each piece of news, and `null` when it is ready for more.
"""

from __future__ import annotations

import asyncio
import base64
import json
import os
import pickle
import queue
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress

from ...models.errors import InputError
from ..analyse import warm_up
from .jobs import Job, News

# A job that takes longer to stop, as in another library's code, loses its process.
_SECONDS_TO_STOP = 2.0
_LONGEST_LINE = 2**28


class Worker:
    """The server's end. The process starts with the first job."""

    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._ready: asyncio.Task[asyncio.subprocess.Process] | None = None
        self._turn = asyncio.Lock()

    async def run(self, job: Job, tell: Callable[[News], None]) -> None:
        """Pass on the job's news until it ends. Cancelling this cancels the job."""
        async with self._turn:
            self._ready = self._ready or asyncio.create_task(self._start())
            try:
                process = await asyncio.shield(self._ready)
                await self._follow(process, job, tell)
            except EOFError:
                self._ready = None
                tell({"failure": "the search ended without an answer; its memory may have run out"})

    async def close(self) -> None:
        if self._ready:
            self._ready.cancel()
            await asyncio.gather(self._ready, return_exceptions=True)
        await self._kill()

    async def _follow(
        self, process: asyncio.subprocess.Process, job: Job, tell: Callable[[News], None]
    ) -> None:
        _send(process, base64.b64encode(pickle.dumps(job)))
        try:
            await _hear(process, tell)
        except asyncio.CancelledError:
            self._ready = asyncio.create_task(self._stop_job(process))
            raise

    async def _stop_job(self, process: asyncio.subprocess.Process) -> asyncio.subprocess.Process:
        _send(process, b"")
        with suppress(TimeoutError, EOFError):
            await asyncio.wait_for(_hear(process), _SECONDS_TO_STOP)
            return process
        return await self._start()

    async def _start(self) -> asyncio.subprocess.Process:
        await self._kill()
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=_LONGEST_LINE,
            start_new_session=True,  # Ctrl-C is for the server, which then ends this process.
        )
        await _hear(self._process)
        return self._process

    async def _kill(self) -> None:
        if self._process and self._process.returncode is None:
            self._process.kill()
            await self._process.communicate()


def _send(process: asyncio.subprocess.Process, line: bytes) -> None:
    assert process.stdin
    process.stdin.write(line + b"\n")


async def _hear(
    process: asyncio.subprocess.Process, tell: Callable[[News], None] = lambda news: None
) -> None:
    assert process.stdout
    while (news := json.loads(await process.stdout.readuntil())) is not None:
        tell(news)


def _listen(jobs: queue.SimpleQueue[Job]) -> None:
    job = None
    try:
        for line in sys.stdin:
            if line.strip():
                jobs.put(job := pickle.loads(base64.b64decode(line)))
            elif job:
                job.cancel()
    finally:
        os._exit(0)  # The server has gone, so nobody waits for the search.


def _news_of(job: Job) -> Iterator[News]:
    try:
        yield from job
    except InputError as error:
        yield {"failure": str(error)}
    except Exception as crash:
        yield {"failure": f"{type(crash).__name__}: {crash}"}


def main() -> None:
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Whatever a solver prints must not pass for news.
    warnings.simplefilter("ignore")  # The server has shown those about the puzzle.
    waiting = queue.SimpleQueue[Job]()
    threading.Thread(target=_listen, args=[waiting], daemon=True).start()
    warm_up()
    while True:
        print("null", file=channel, flush=True)
        for news in _news_of(waiting.get()):
            print(json.dumps(news), file=channel, flush=True)


if __name__ == "__main__":
    main()
