"""Runs the workbench's server in a thread of this process."""

import asyncio
import queue
import threading
from contextlib import contextmanager, suppress

from kenzan.compare.workbench.disk import TextFile
from kenzan.compare.workbench.server import serve
from kenzan.compare.workbench.session import Session
from kenzan.models.files.hints import NO_HINTS


@contextmanager
def serving(path):
    """The address of the page that edits this file."""
    started = queue.SimpleQueue()

    def announce(address):
        started.put((address, asyncio.current_task()))

    def run():
        with suppress(asyncio.CancelledError):
            asyncio.run(serve(Session(TextFile(path), NO_HINTS), 0, None, announce))

    (thread := threading.Thread(target=run, daemon=True)).start()
    address, task = started.get(timeout=120)
    try:
        yield address
    finally:
        task.get_loop().call_soon_threadsafe(task.cancel)
        thread.join()
