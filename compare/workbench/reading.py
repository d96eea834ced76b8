"""Turns the workbench's text into a puzzle and its board, and a click into a new text."""

from __future__ import annotations

import io
import json
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from ...models.errors import InputError, InputWarning, KeyPath, Place, unknown
from ...models.files.detection import choose
from ...models.files.editing import puzzle_data, rewritten
from ...models.files.format import catalogues
from ...models.files.hints import Hints
from ...models.files.reading import source_entries
from ...models.files.sources import Source, source_from
from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ...view.workbench import board_of
from ...view.workbench.board import Board, Click, Data


@dataclass
class Reading:
    """One puzzle of a text, or the error that is in its place.

    `data` is the puzzle as it is written, if clicks can change it.
    """

    text: str
    index: int = 0
    has_next: bool = False
    error: InputError | None = None
    puzzle: Puzzle | None = None
    board: Board | None = None
    data: Data | None = None
    warnings: list[str] = field(default_factory=list)

    def rules(self) -> list[Rule]:
        """The rules that this file lists. A declared kind's own are not among them."""
        if self.data is not None:
            return [Rule.parse(entry) for entry in self.data.get("rules") or ()]
        return list(self.puzzle.rules) if self.puzzle else []

    def after(self, change: Callable[[Board, Data], None]) -> str:
        """The text once `change` has been made to a copy of the data."""
        if self.board is None or self.data is None:
            raise InputError("mend the text first" if self.error else "this file takes no clicks")
        change(self.board, data := json.loads(json.dumps(self.data)))  # which parts aliased values
        return rewritten(self.text, self.index, data)

    def after_tool(self, name: str, spots: list[str], fields: dict[str, str]) -> str:
        def use(board: Board, data: Data) -> None:
            tools = {tool.name: tool for tool in board.tools}
            if name not in tools:
                raise InputError(unknown("tool", name, tools))
            if gone := [spot for spot in spots if spot not in board.spots]:
                raise InputError(f"{gone[0]} is not on the board")
            tools[name].apply(Click(data, spots, fields))

        return self.after(use)

    def with_clues(self, changes: list[tuple[KeyPath, Any]]) -> str:
        def add(board: Board, data: Data) -> None:
            board.add_clues(Click(data), {path: value for path, value in changes if path[1:]})
            for (key, *inner), value in changes:
                if not inner:
                    listed = data.get(str(key)) or []
                    Click(data).set(str(key), [*_as_list(listed), value])

        return self.after(add)

    def without_rule(self, label: str) -> str:
        def remove(board: Board, data: Data) -> None:
            if label in (labels := list(map(str, self.rules()))):
                del data["rules"][labels.index(label)]

        return self.after(remove)

    def to_data(self) -> dict[str, Any]:
        shown = {"index": self.index, "hasNext": self.has_next, "warnings": self.warnings}
        if not (self.puzzle and self.board):
            return shown
        labels = map(str, self.rules())
        return shown | {
            "kind": self.puzzle.kind_name,
            "summary": self.puzzle.summary(),
            "board": self.board.to_data(),
            "rules": [{"label": each, "spots": self.board.spots_in(each)} for each in labels],
            "takesClicks": self.data is not None,
        }


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


@dataclass(frozen=True)
class Reader:
    """Reads a text as Kenzan would if it were in this file."""

    path: Path
    hints: Hints

    def read(self, text: str, index: int) -> Reading:
        """The puzzle of this index, or the last if there are too few."""
        reading = Reading(text, index)
        with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
            try:
                entries = list(islice(source_entries(self._source(text)), index + 2))
                reading.index, reading.has_next = (
                    min(index, len(entries) - 1),
                    index + 2 == len(entries),
                )
                if isinstance(entry := entries[reading.index], InputError):
                    raise entry
                reading.puzzle, reading.board = entry, board_of(entry)
                reading.data = self._own_data(text, reading.index)
            except InputError as error:
                reading.error = error
            except Exception as crash:  # Whatever is typed, the text must stay on the page.
                reading = Reading(text, index, error=InputError(f"{type(crash).__name__}: {crash}"))
        reading.warnings = list(dict.fromkeys(str(each.message) for each in caught or ()))
        return reading

    def _source(self, text: str) -> Source:
        stream, hints = (
            io.BytesIO(text.encode(errors="replace")),
            replace(self.hints, encoding="utf-8"),
        )
        return source_from(stream, str(self.path), self.path.parent, hints)

    def _own_data(self, text: str, index: int) -> Data | None:
        """Clicks change only Kenzan's own YAML and JSON, where it says all about the puzzle."""
        if choose(self._source(text))[0].name in ("yaml", "jsonl") and not self.hints.overrides:
            with suppress(InputError):  # Several lines of JSON are not YAML.
                data = puzzle_data(text, index)
                if not any(own.from_data(data, Place("")) for own in catalogues().values()):
                    return data
        return None
