"""A plan as text: a board for each step, or else a line for each."""

from __future__ import annotations

from collections.abc import Collection

from rich.text import Text

from ...models.plan.puzzle import PlanPuzzle
from ...models.problem import Solution
from ..layers.characters import characters, side_by_side
from ..layers.marks import written
from ..shapes import shortened
from ..terminal.text import plain
from .frames import Frame, board, frames, thinned

_MOST_BOARDS = 32
_MOST_ACTIONS = 500


def picture(puzzle: PlanPuzzle, solution: Solution | None) -> Text:
    every = frames(puzzle, solution)
    shown, notes = thinned(every, _MOST_BOARDS)
    boards = [_board(puzzle, frame) for frame in shown]
    if all(boards):
        lines = list(side_by_side(boards))
    else:
        width = max(len(frame.label) for frame in shown)
        lines = [plain(frame.label.ljust(width + 3), "cyan") + _state(frame) for frame in shown]
    # Where the pictures do not tell every action, the list does.
    actions = solution["actions"] if solution else []
    if len(shown) <= len(actions) or any(frame.label.endswith("…") for frame in shown):
        more = f" ... ({len(actions):,} in all; --json has them)" * (len(actions) > _MOST_ACTIONS)
        lines += [*map(plain, notes), plain(", ".join(actions[:_MOST_ACTIONS]) + more, "cyan")]
    return Text("\n").join(lines)


def _board(puzzle: PlanPuzzle, frame: Frame) -> list[Text]:
    made = board(puzzle, frame.state)
    if not made or not (lines := characters(made)):
        return []
    rest = _state(frame, left_out=made.read)
    return [plain(frame.label, "cyan"), *lines, *map(plain, made.notes), *[rest] * bool(rest)]


def _state(frame: Frame, left_out: Collection[str] = ()) -> Text:
    values = (f"{k} = {written(v)}" for k, v in frame.state.items() if k not in left_out)
    return plain(shortened(", ".join(values), 200))
