"""Sliding puzzles as outside solvers take and answer them."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, ClassVar, get_args

from ...models.directions import DIRECTIONS, OPPOSITES
from ...models.errors import brief
from ...models.problem import Solution, Task
from ...models.sliding import Sliding
from ...models.sliding.boards import NamedGoal
from ...models.sliding.invariants import goal_is_reachable
from ...models.sliding.moves import step
from ...models.sliding.verify import exits_of
from ..outside.callers import ArrayRows, FileText
from ..outside.conventions import Conventions, Moves
from ..outside.dialects.dialect import (
    Dialect,
    Illegal,
    Probe,
    Unreadable,
    as_lines,
    flattened,
    with_blank,
)
from ..outside.dialects.directions import as_letters
from ..references import reference_result
from ..result import Result

_BORDERS = re.compile(r"[\s|+=,;/\[\]()'\"\u2500-\u257f]+")
_BLANK_MARKS = {"_", "__", "x", "X", ".", "*", "-", "-1", "#", "b", "B", "None", "", " "}
_MOST_DIGITS = 9


def _rows(puzzle: Sliding, tiles: Sequence[Any]) -> list[list[Any]]:
    return [list(tiles[at : at + puzzle.width]) for at in range(0, len(tiles), puzzle.width)]


# How to write a board, given as rows with the solver's own blank.
_SPELLINGS: dict[str, Callable[[list[list[Any]]], Any]] = {
    "rows": list,
    "tuples": lambda rows: tuple(map(tuple, rows)),
    "flat": flattened,
    "flat_tuple": lambda rows: tuple(flattened(rows)),
    "array": ArrayRows,
    "text": lambda rows: as_lines([flattened(rows)]),
    "digits": lambda rows: as_lines([flattened(rows)], ""),
    "chars": lambda rows: [list(map(str, row)) for row in rows],
    "commas": lambda rows: as_lines([flattened(rows)], ","),
    "spaced": as_lines,
}


def _form(spelling: str, side: str) -> Callable[[Sliding, Conventions], Any]:
    def form(puzzle: Sliding, conventions: Conventions) -> Any:
        rows = _rows(puzzle, getattr(puzzle, side))
        return _SPELLINGS[spelling](with_blank(rows, conventions.blank))

    return form


def _is_told_the_goal(conventions: Conventions) -> bool:
    return any(name == "puzzle" or "goal" in name for name in conventions.forms)


class SlidingDialect(Dialect[Sliding]):
    forms: ClassVar = {
        **{name: _form(name, "start") for name in _SPELLINGS},
        **{f"goal_{name}": _form(name, "target") for name in _SPELLINGS},
        "goal": _form("rows", "target"),
        "flat_goal": _form("flat", "target"),
        "sized": lambda p, how: f"{p.height} {p.width}\n{_form('spaced', 'start')(p, how)}",
        "file": lambda puzzle, how: FileText(_form("spaced", "start")(puzzle, how)),
        "size": lambda puzzle, _: puzzle.width,
        "height": lambda puzzle, _: puzzle.height,
        "width": lambda puzzle, _: puzzle.width,
    }
    signatures = (
        *("rows", "tuples", "flat", "flat_tuple", "array", "text", "digits", "puzzle", "chars"),
        *("rows,goal", "flat,flat_goal", "flat,width", "flat,height,width", "file"),
        *(f"{name},goal_{name}" for name in ("flat_tuple", "tuples", "digits", "array", "chars")),
    )
    inputs = ("spaced", "size,spaced", "sized", "text", "digits", "rows", "puzzle", "commas")
    inputs += ("spaced,goal_spaced", "text,goal_text", "digits,goal_digits", "1,spaced")
    flags = ("blank", "goal", "moves")
    wordings: ClassVar = {"moves": get_args(Moves)}

    def truth(self, puzzle: Sliding, task: Task) -> Result:
        return reference_result(puzzle, task, ("bfs", "auto"))

    def questions(self, conventions: Conventions) -> Mapping[str, Sequence[Any]]:
        is_text = {"text", "digits", "spaced", "sized", "chars"}.intersection(conventions.forms)
        goals = ["standard"] if _is_told_the_goal(conventions) else get_args(NamedGoal)
        blanks = ("x", "_", "-1") if is_text else ("-1", "None", "_")
        return {"goal": goals, "blank": [None, *blanks * ("puzzle" not in conventions.forms)]}

    def spelt_out(self, puzzle: Sliding) -> dict[str, Any]:
        return super().spelt_out(puzzle) | {"goal": _rows(puzzle, puzzle.target)}

    def read(self, puzzle: Sliding, answer: Any, conventions: Conventions) -> Solution:
        if isinstance(answer, dict) and "moves" in answer:
            answer = answer["moves"]
        if not isinstance(answer, str | list):
            raise Unreadable(f"expected moves, not {brief(answer)}")
        try:
            if conventions.moves not in ("blank", "tile"):
                return {"moves": _followed(puzzle, answer, conventions.moves or "")}
            letters = as_letters(answer)
        except Unreadable:
            # Solvers have many ways to say that there is nothing to do.
            if isinstance(answer, str) and puzzle.start == puzzle.target:
                return {"moves": ""}
            raise
        return {"moves": letters.translate(OPPOSITES) if conventions.moves == "tile" else letters}

    def probe_key(self, conventions: Conventions) -> object:
        return conventions.goal, conventions.returns

    def probes(self, like: Sliding, conventions: Conventions) -> list[Probe]:
        rng, probes = random.Random(0), []
        solved = like.replace(goal=conventions.goal)
        for moves in (0, 4, 5) if conventions.returns == "bound" else (4, 3, 5, 6):
            board, trail = list(solved.target), [solved.target.index(0)]
            for _ in range(moves):
                exits = [step(solved, trail[-1], letter) for letter in DIRECTIONS]
                if onward := [cell for cell in exits if cell is not None and cell not in trail]:
                    trail.append(cell := rng.choice(onward))
                    board[trail[-2]], board[cell] = board[cell], 0
            probes.append(Probe(solved.replace(board=_rows(like, board)), True))
        board, cells = list(solved.target), [c for c, tile in enumerate(solved.target) if tile]
        for one, other in pairwise(cells[:3]):
            swapped = board.copy()
            swapped[one], swapped[other] = board[other], board[one]
            if not goal_is_reachable(puzzle := solved.replace(board=_rows(like, swapped))):
                probes.append(Probe(puzzle, False))
        return probes

    def fork(self, like: Sliding, conventions: Conventions) -> Sliding:
        """Half way round a square of four cells, where both ways back are equally short."""
        solved = like.replace(goal=conventions.goal)
        board = list(solved.target)
        for letter in "ULDRUL" if board[0] else "DRULDR":
            cell = step(solved, board.index(0), letter)
            board = board if cell is None else _moved(board, cell)
        return solved.replace(board=_rows(like, board))

    def refusal(self, puzzle: Sliding, task: Task, conventions: Conventions) -> str | None:
        if puzzle.has_open_goal and "puzzle" not in conventions.forms:
            return "it expects a goal with no ?"
        if puzzle.has_equal_tiles and "puzzle" not in conventions.forms:
            return "it expects all tiles to differ"
        if puzzle.has_open_goal and "puzzle" not in conventions.forms:
            return "it expects a goal that places every tile"
        is_square = puzzle.height == puzzle.width
        if not is_square and ("square" in conventions.assumptions or "size" in conventions.forms):
            return "it takes square boards only"
        if len(puzzle.tiles) > _MOST_DIGITS and "digits" in conventions.forms:
            return "it takes one digit for a tile"
        if _is_told_the_goal(conventions):
            return None
        is_its_own = puzzle.target == puzzle.replace(goal=conventions.goal).target
        return None if is_its_own else f"it solves for the goal {conventions.goal!r} only"

    def features(self, conventions: Conventions) -> frozenset[str]:
        return frozenset(["any_goal"] if _is_told_the_goal(conventions) else [])


def _followed(puzzle: Sliding, answer: str | list[Any], wording: str) -> str:
    """The letters of a plan whose steps are told by their tiles, cells, offsets or boards."""
    board, letters, exits = list(puzzle.start), [], exits_of(puzzle)
    if wording in ("boards", "reversed"):
        items, wording = _boards(puzzle, answer, is_reversed=wording == "reversed"), "boards"
    else:
        items = _items(answer, {"cells": 2, "offsets": 2}.get(wording))
    if items and items[0] == _told(puzzle, board, "", board.index(0), wording):
        items = items[1:]  # the list starts with where the plan starts
    for number, item in enumerate(items, 1):
        for letter in DIRECTIONS:
            cell = exits[letter][board.index(0)]
            if cell is not None and item == _told(puzzle, board, letter, cell, wording):
                board = _moved(board, cell)
                letters.append(letter)
                break
        else:
            raise Illegal(f"step {number}, {brief(item)}, does not slide a tile into the blank")
    return "".join(letters)


def _boards(puzzle: Sliding, answer: str | list[Any], is_reversed: bool) -> list[list[int]]:
    start, goal = list(puzzle.start), list(puzzle.target)
    if isinstance(answer, list):
        rows = (_cells(item, len(start)) if isinstance(item, str) else item for item in answer)
        boards = _items(
            [[*map(_tile, flattened(r))] if type(r) is list else r for r in rows], len(start)
        )
        return boards[::-1] if is_reversed else boards
    boards = _boards_in(puzzle, answer)[:: -1 if is_reversed else 1]
    # A program may first echo the board and the goal, and show a board once more at the end.
    boards = [board for board, _ in groupby(boards)]
    echoed = max((at for at, board in enumerate(boards[:3]) if board == start), default=0)
    if goal in boards[:echoed] or (boards[:2] == [start, goal] and boards[2:]):
        boards = boards[max(echoed, 2) :]
    return boards[: boards.index(goal) + 1] if goal in boards else boards


def _boards_in(puzzle: Sliding, text: str) -> list[list[Any]]:
    """The boards in a text, on one line or several. Lines of prose are passed over."""
    width, area, tiles = puzzle.width, len(puzzle.start), []
    for line in text.splitlines():
        cells = [*map(_tile, _cells(line.rpartition(":")[2], width, area))]
        is_board = len(cells) == width or not len(cells) % area
        tiles += cells if is_board and all(type(cell) is int for cell in cells) else []
    if len(tiles) % area or (text and not tiles):
        raise Unreadable(f"expected boards, not {brief(text)}")
    return [tiles[at : at + area] for at in range(0, len(tiles), area)]


def _cells(text: str, *lengths: int) -> list[str]:
    words = [word for word in _BORDERS.split(text) if word and not word.startswith("--")]
    is_packed = len(words) == 1 and len(words[0]) in lengths and re.search(r"\d", words[0])
    return list(words[0]) if is_packed else words


def _tile(cell: Any) -> Any:
    if isinstance(cell, list | dict):
        return cell
    if str(cell) in _BLANK_MARKS:
        return 0
    return int(cell) if isinstance(cell, str) and re.fullmatch(r"[0-9]{1,9}", cell) else cell


def _told(puzzle: Sliding, board: list[int], letter: str, cell: int, wording: str) -> Any:
    """How a solver tells of the blank's step to this cell."""
    return {
        "tiles": board[cell] or None,
        "indices": cell,
        "cells": list(divmod(cell, puzzle.width)),
        "offsets": list(DIRECTIONS[letter]) if letter else None,
        "boards": _moved(board, cell),
    }[wording]


def _moved(board: list[int], cell: int) -> list[int]:
    after = board.copy()
    after[board.index(0)], after[cell] = board[cell], 0
    return after


def _items(answer: str | list[Any], width: int | None) -> list[Any]:
    """The steps: numbers, or lists of `width` numbers."""
    items: list[Any]
    if isinstance(answer, list):
        items = [_numbers(item) if isinstance(item, str) else item for item in answer]
        items = [flattened(i) if isinstance(i, list) else i for i in items]
    else:
        items = _numbers(answer)
        if width:
            items = [items[at : at + width] for at in range(0, len(items), width)]
    if width is None:
        items = flattened(items) if any(isinstance(item, str) for item in answer) else items
    if not all(
        isinstance(item, list) and len(item) == width if width else type(item) is int
        for item in items
    ):
        shape = f"lists of {width} numbers" if width else "numbers"
        raise Unreadable(f"expected {shape}, not {brief(answer)}")
    return items


def _numbers(text: str) -> list[int]:
    if re.search(r"[^\d\s,/\-()\[\]]", text):
        raise Unreadable(f"expected numbers, not {brief(text)}")
    return [int(word) for word in re.findall(r"-?\d{1,9}", text)]


DIALECT = SlidingDialect()
