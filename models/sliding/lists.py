"""The lists `moves`, `tiles` and `boards` over a model's variables. `verify` has its own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..core.expressions import Expr, Value, Var, bounds, weighted_sum
from ..core.model import Model
from ..directions import DIRECTIONS
from ..language.translate.lists import LEAST_ROOM, padded, spread
from ..language.translate.values import Translation, VariableList, pick
from .action import Move, Origins
from .puzzle import Sliding

_Ranks = Sequence[Value]  # a board, as the rank of the tile in each cell


def plan_lists(
    puzzle: Sliding,
    model: Model,
    every_move: Sequence[Move],
    taken: Sequence[Mapping[Move, Value]],
    boards: Sequence[_Ranks],
) -> dict[str, Any]:
    """The lists, given which move is taken at each time, and the board before and after each."""
    runs = {(move.start, move.letters): move for move in every_move}
    steps: list[tuple[Value, dict[str, Any]]] = []  # whether a step is made, and its items
    for flags, before, after in zip(taken, boards, boards[1:], strict=False):
        if not (moves := list(flags)):
            return free_lists(puzzle, model, 0)  # no plan has this length
        chosen = model.derived_var(0, max(len(moves) - 1, 0))
        model.add(chosen == weighted_sum(enumerate(flags.values())))
        for count in range(1, max(len(move.letters) for move in moves) + 1):
            is_made = pick([len(move.letters) >= count for move in moves], chosen)
            begun = [_beginning(move, count, runs) for move in moves]
            cells = range(len(before))
            items = {
                "moves": [list(DIRECTIONS).index(move.letters[0]) for move in moves],
                "tiles": [before[origin] for origin, _ in begun],
                "boards": [tuple(before[to.get(cell, cell)] for cell in cells) for _, to in begun],
            }
            known = {} if puzzle.settings.multi_tile else {"boards": tuple(after)}
            coded = {n: known.get(n) or pick(items[n], chosen) for n in puzzle.lists_read}
            steps.append((is_made, {n: _item(puzzle, model, n, c) for n, c in coded.items()}))
    return _lists(puzzle, model, steps)


def free_lists(puzzle: Sliding, model: Model, most: int = LEAST_ROOM) -> dict[str, Any]:
    """Lists of up to `most` steps over unconstrained variables."""
    model.add((length := model.derived_var(0, LEAST_ROOM)) <= most)
    steps = [_any_items(puzzle, model, is_free=most > 0) for _ in range(LEAST_ROOM)]
    return {
        name: _listed(puzzle, name, length, [step[name] for step in steps])
        for name in puzzle.lists_read
    }


def _beginning(move: Move, count: int, runs: Mapping[tuple[int, str], Move]) -> tuple[int, Origins]:
    """After a move's first steps: where the last tile slid came from, and where each cell's did."""
    part = runs[move.start, move.letters[:count]]
    earlier = runs.get((move.start, part.letters[:-1]))
    return earlier.origins.get(part.end, part.end) if earlier else part.end, part.origins


def _lists(
    puzzle: Sliding, model: Model, steps: list[tuple[Value, dict[str, Any]]]
) -> dict[str, Any]:
    """Each has room to spare, so that an index past its end breaks a rule and is not bad input."""
    spare, found = _any_items(puzzle, model, is_free=False), {}
    for name in puzzle.lists_read:
        members = tuple((is_made, items[name]) for is_made, items in steps)
        count, placed = len(steps), tuple(item for _, item in members)
        if puzzle.settings.multi_tile and steps:
            count, placed = spread(VariableList(members), Translation())
        length = model.derived_var(bounds(count)[0], max(len(placed) + 1, LEAST_ROOM))
        model.add(length == count)
        found[name] = _listed(puzzle, name, length, [*placed, spare[name]])
    return found


def _listed(puzzle: Sliding, name: str, length: Expr, items: list[Any]) -> Any:
    if name == "boards":
        return padded(length + 1, [puzzle.board, *items], length.high + 1)
    return padded(length, items, length.high)


def _any_items(puzzle: Sliding, model: Model, *, is_free: bool) -> dict[str, Any]:
    def code(high: int) -> Value:
        variable = model.derived_var(0, high)
        model.add(is_free or variable == 0)
        return variable

    top = len(puzzle.tiles)
    board = tuple(code(top) for _ in puzzle.start) if "boards" in puzzle.lists_read else ()
    codes = {"moves": code(len(DIRECTIONS) - 1), "tiles": code(top), "boards": board}
    return {name: _item(puzzle, model, name, codes[name]) for name in puzzle.lists_read}


def _item(puzzle: Sliding, model: Model, name: str, code: Any) -> Any:
    """The item for a letter's place among the directions, a rank or a board of ranks."""
    if name == "boards":
        tiles = [_item(puzzle, model, "tiles", rank) for rank in code]
        width = puzzle.width
        return tuple(tuple(tiles[left : left + width]) for left in range(0, len(tiles), width))
    options = list(DIRECTIONS if name == "moves" else puzzle.ranks)
    if isinstance(code, Expr) and not (type(code) is Var and code.high == len(options) - 1):
        model.add((named := model.derived_var(0, len(options) - 1)) == code)
        code = named
    return pick(options, code)
