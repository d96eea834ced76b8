"""Carries out what the pages ask, keeps the searches in step, and tells every page the outcome."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from pydantic import validate_call

from ...models.errors import InputError, unknown
from ...models.puzzle import Puzzle
from .jobs import Analysing, CrossChecking, Job, News, Sharing
from .session import Session
from .worker import Worker

_SECONDS_BETWEEN_LOOKS = 0.2
_EDITS = ("type", "use", "add_clues", "remove_rule", "undo", "redo", "choose", "turn_to", "save")


class Page(Protocol):
    def show(self, changes: dict[str, Any]) -> None: ...

    def close(self) -> None: ...


class Workbench:
    """`shown` is all that a page shows: the `session`, and the latest news of each search."""

    def __init__(self, session: Session, timeout: float | None) -> None:
        self.session, self._timeout = session, timeout
        self.pages: set[Page] = set()
        self.shown: dict[str, Any] = {}
        self._turn = asyncio.Lock()
        # Comparing cannot be stopped in the middle, so it must not cost the analysis its process.
        self._analyst, self._helper = Worker(), Worker()
        self._searches: dict[str, asyncio.Task[None]] = {}
        self._searched: Any = None

    async def run(self) -> None:
        """Follow the file until this is cancelled."""
        try:
            self._publish(self.session.to_data())
            while True:
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
                async with self._turn:
                    await self._follow_disk()
        finally:
            self._cancel_searches()
            await asyncio.gather(*self._searches.values(), return_exceptions=True)
            await asyncio.gather(self._analyst.close(), self._helper.close())

    async def obey(self, command: str, arguments: dict[str, Any]) -> None:
        """Raises an `InputError` if the command is refused."""
        async with self._turn:
            await self._follow_disk()
            if command in _EDITS:
                edit = partial(validate_call(getattr(self.session, command)), **arguments)
                self._publish(await asyncio.to_thread(self._after, edit))
            elif (puzzle := self.session.reading.puzzle) is None:
                raise InputError("mend the text first")
            elif command == "cross_check":
                count = (self.shown["analysis"] or {}).get("count")
                self._ask("comparison", CrossChecking(puzzle, count, self._timeout))
            elif command == "share":
                self._ask("link", Sharing(puzzle, str(arguments.get("site"))))
            else:
                raise InputError(unknown("command", command, ()))

    def _after(self, edit: Callable[[], None]) -> dict[str, Any]:
        edit()
        return self.session.to_data()

    async def _follow_disk(self) -> None:
        if await asyncio.to_thread(self.session.follow_disk):
            self._publish(await asyncio.to_thread(self.session.to_data))

    def _publish(self, session: dict[str, Any]) -> None:
        """A change to a comment leaves the puzzle as it was, and so leaves its searches."""
        puzzle: Puzzle | None = self.session.reading.puzzle
        changes: dict[str, Any] = {"session": session}
        if (data := puzzle and puzzle.to_data()) != self._searched or not self.shown:
            self._searched = data
            self._cancel_searches()
            changes |= {"analysis": None, "comparison": None, "link": None}
            if puzzle:
                self._start("analysis", Analysing(puzzle, self._timeout), self._analyst)
        self._tell(changes)

    def _ask(self, topic: str, job: Job) -> None:
        self._tell({topic: {"isWaiting": True}})
        self._start(topic, job, self._helper)

    def _start(self, topic: str, job: Job, worker: Worker) -> None:
        def tell(news: News) -> None:
            self._tell({topic: news})

        if topic in self._searches:
            self._searches[topic].cancel()
        self._searches[topic] = asyncio.create_task(worker.run(job, tell))

    def _cancel_searches(self) -> None:
        for search in self._searches.values():
            search.cancel()

    def _tell(self, changes: dict[str, Any]) -> None:
        self.shown |= changes
        for page in self.pages:
            page.show(changes)
