"""Shares the time budget among the families of puzzles, so that none takes it all."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from ...generate.families import Family
from ...models.puzzle import Puzzle
from .report import Coverage

_MOST_HANGS_IN_A_ROW = 3
_MOST_REPEATS_IN_A_ROW = 100
_MOST_STRAYS_IN_A_ROW = 40
# A family sits out while it has had this many times the average, and more than a moment.
_GREED, _MOMENT = 2, 0.3
# Families that have hung sit out while hangs have had this share of the time.
_SHARE_FOR_HANGS = 0.25


@dataclass
class Track:
    """One family's progress."""

    family: Family
    coverage: Coverage
    seconds: float = 0.0
    hangs_in_a_row: int = 0
    strays_in_a_row: int = 0  # puzzles that were out of scope
    is_over: bool = False

    @property
    def is_out_of_scope(self) -> bool:
        """Whether it dealt puzzles, and none of them was put to the solver."""
        tried = self.coverage.checked + self.coverage.unsettled + self.coverage.timeouts
        return self.strays_in_a_row > 0 and not tried


class Schedule:
    """Deals a puzzle from each family in turn. Only slowness changes the order of a seed."""

    def __init__(
        self, families: Iterable[Family], deadline: float, is_in_scope: Callable[[Puzzle], bool]
    ) -> None:
        self._is_in_scope = is_in_scope
        self.tracks = [Track(family, Coverage(family.name)) for family in families]
        self.deadline, self.seconds_lost = deadline, 0.0
        self._seen: set[str] = set()
        self._started = time.monotonic()

    def __iter__(self) -> Iterator[tuple[Track, Puzzle]]:
        for number in count():
            if not (live := [track for track in self.tracks if not track.is_over]):
                return
            for track in self._due(live, number):
                if (started := time.monotonic()) >= self.deadline:
                    return
                if (puzzle := self._next(track)) and self._admits(track, puzzle):
                    yield track, puzzle
                if number > track.family.first_round:  # the first turn pays for imports and tables
                    track.seconds += time.monotonic() - started

    def note_answer(self, track: Track) -> None:
        track.hangs_in_a_row = 0

    def note_hang(self, track: Track, seconds: float) -> None:
        self.seconds_lost += seconds
        track.hangs_in_a_row += 1
        if track.hangs_in_a_row == _MOST_HANGS_IN_A_ROW:
            track.is_over = track.coverage.abandoned = True

    def _admits(self, track: Track, puzzle: Puzzle) -> bool:
        is_in_scope = self._is_in_scope(puzzle)
        track.strays_in_a_row = 0 if is_in_scope else track.strays_in_a_row + 1
        track.is_over = track.strays_in_a_row == _MOST_STRAYS_IN_A_ROW
        return is_in_scope

    def _due(self, live: list[Track], number: int) -> list[Track]:
        if self.seconds_lost > _SHARE_FOR_HANGS * (time.monotonic() - self._started):
            live = [track for track in live if not track.coverage.timeouts] or live
        fair = max(_GREED * sum(track.seconds for track in live) / len(live), _MOMENT)
        return [t for t in live if t.seconds <= fair and t.family.first_round <= number]

    def _next(self, track: Track) -> Puzzle | None:
        """The family's next puzzle that none has dealt yet."""
        family, coverage = track.family, track.coverage
        for repeats, puzzle in enumerate(family.puzzles):
            if (key := puzzle.fingerprint()) not in self._seen or family.is_exhaustive:
                self._seen.add(key)
                return puzzle
            if repeats == _MOST_REPEATS_IN_A_ROW:
                break
        track.is_over = True
        coverage.exhausted = family.is_exhaustive and not (coverage.timeouts or coverage.unsettled)
        return None
