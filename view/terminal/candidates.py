"""The values that each place can take, as text. A kind may give a `candidates.picture`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from rich.text import Text

from ...models.kind import part
from ...models.problem import Problem
from .text import plain

_MOST_RUNS = 12
_WIDEST_ROW = 100

Shaped = dict[str, Any]


def candidates_picture(puzzle: Problem, candidates: Shaped, undecided: Shaped | None) -> Text:
    """Both are shaped like a solution, with a list of values at each place."""
    if own := part(puzzle.kind, "view", "candidates"):
        return own.picture(puzzle, candidates, undecided)
    return Text("\n").join([*listed(candidates, undecided), *legend(undecided)])


def legend(undecided: Shaped | None) -> list[Text]:
    return [Text("The values after a ? are undecided.", "yellow")] if undecided else []


def listed(found: Any, undecided: Any, name: str = "") -> Iterator[Text]:
    """Each named number, list or grid, with its entries lined up."""
    if isinstance(found, dict):
        for key, item in found.items():
            yield from listed(item, undecided and undecided[key], key)
        return
    depth = _depth(found)
    if depth == 0:
        yield Text.assemble(plain(f"{name} = "), _entry(found, undecided))
        return
    opens = undecided or [None] * len(found)
    lines = {1: [(found, undecided)], 2: zip(found, opens, strict=True)}.get(depth, ())
    rows = [_row(*line) for line in lines]
    width = max((len(entry) for row in rows for entry in row), default=0)
    if not rows or (width > 3 and (width + 2) * max(map(len, rows)) > _WIDEST_ROW):
        for index, (item, still_open) in enumerate(zip(found, opens, strict=True)):
            yield from listed(item, still_open, f"{name}[{index}]")
        return
    yield plain(f"{name} =")
    for row in rows:
        yield Text.assemble(*(Text(" " * (width + 2 - len(entry))) + entry for entry in row))


def _depth(found: list[Any]) -> int:
    """How many lists lie around the lists of values."""
    return 1 + _depth(found[0]) if found and isinstance(found[0], list) else 0


def _row(found: list[Any], undecided: list[Any] | None) -> list[Text]:
    return list(map(_entry, found, undecided or [None] * len(found)))


def _entry(values: Sequence[Any], undecided: Sequence[Any] | None) -> Text:
    entry = plain(_runs(values), "cyan" if len(values) == 1 and not undecided else "dim")
    return entry + plain(f"?{_runs(undecided)}", "yellow") if undecided else entry


def _runs(values: Sequence[Any]) -> str:
    """Such as `1|3..6`. A value may itself be a run's two ends."""
    runs: list[str] = []
    for _, group in groupby(enumerate(values), _run_of):
        run = [value for _, value in group]
        if isinstance(run[0], list) or len(run) > 2:
            first, *_, last = run[0] if isinstance(run[0], list) else run
            run = [f"{first}..{last}"]
        runs += map(str, run)
    rest = f"|... ({len(values):,} values)" if len(runs) > _MOST_RUNS else ""
    return "|".join(runs[:_MOST_RUNS]) + rest


def _run_of(numbered: tuple[int, Any]) -> object:
    """Equal for whole numbers that follow each other."""
    index, value = numbered
    return value - index if isinstance(value, int) else (index,)
