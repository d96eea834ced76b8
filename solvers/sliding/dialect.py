"""Sliding puzzles as outside solvers take and answer them."""

from __future__ import annotations

import random
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, ClassVar, get_args

from ...models.directions import DIRECTIONS, OPPOSITES
from ...models.errors import brief
from ...models.problem import Solution, Task
from ...models.sliding import Sliding
from ...models.sliding.invariants import goal_is_reachable
from ...models.sliding.moves import step
from ...models.sliding.verify import exits_of
from ..outside.conventions import Conventions, Goal, Moves
from ..outside.dialects.dialect import Dialect, Illegal, Probe, Unreadable, as_lines, flattened
from ..outside.dialects.directions import as_letters

_NOTHING_TO_DO = re.compile(r"[a-z ]*already solved[.!]?", re.IGNORECASE)
_TOLD_THE_GOAL = {"puzzle", "goal", "flat_goal"}


def _rows(puzzle: Sliding, tiles: Sequence[int]) -> list[list[int]]:
    return [list(tiles[at : at + puzzle.width]) for at in range(0, len(tiles), puzzle.width)]


class SlidingDialect(Dialect[Sliding]):
    forms: ClassVar = {
        "rows": lambda puzzle: _rows(puzzle, puzzle.start),
        "array": lambda puzzle: _rows(puzzle, puzzle.start),
        "tuples": lambda puzzle: puzzle.board,
        "flat": lambda puzzle: list(puzzle.start),
        "flat_tuple": lambda puzzle: puzzle.start,
        "text": lambda puzzle: as_lines([puzzle.start]),
        "digits": lambda puzzle: as_lines([puzzle.start], ""),
        "spaced": lambda puzzle: as_lines(puzzle.board),
        "sized": lambda puzzle: as_lines([(puzzle.height, puzzle.width), *puzzle.board]),
        "goal": lambda puzzle: _rows(puzzle, puzzle.target),
        "flat_goal": lambda puzzle: list(puzzle.target),
        "height": lambda puzzle: puzzle.height,
        "width": lambda puzzle: puzzle.width,
    }
    signatures = (
        *("rows", "tuples", "flat", "flat_tuple", "array", "text", "digits", "puzzle"),
        *("rows,goal", "flat,flat_goal", "flat,width", "flat,height,width"),
    )
    inputs = ("spaced", "sized", "text", "digits", "rows", "puzzle")
    questions: ClassVar = {"goal": get_args(Goal)}
    wordings: ClassVar = {"moves": get_args(Moves)}

    def spelt_out(self, puzzle: Sliding) -> dict[str, Any]:
        return super().spelt_out(puzzle) | {"goal": _rows(puzzle, puzzle.target)}

    def read(self, puzzle: Sliding, answer: Any, conventions: Conventions) -> Solution:
        if isinstance(answer, dict) and "moves" in answer:
            answer = answer["moves"]
        if not isinstance(answer, str | list):
            raise Unreadable(f"expected moves, not {brief(answer)}")
        if isinstance(answer, str) and _NOTHING_TO_DO.fullmatch(answer):
            return {"moves": ""}
        if conventions.moves in ("blank", "tile"):
            letters = as_letters(answer)
            is_reversed = conventions.moves == "tile"
            return {"moves": letters.translate(OPPOSITES) if is_reversed else letters}
        return {"moves": _followed(puzzle, answer, conventions.moves or "")}

    def probes(self, like: Sliding, conventions: Conventions) -> list[Probe]:
        rng, probes = random.Random(0), []
        solved = like.replace(goal=conventions.goal)
        for moves in (2, 3, 4, 5):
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
        if _TOLD_THE_GOAL.intersection(conventions.forms):
            return None
        is_its_own = puzzle.target == puzzle.replace(goal=conventions.goal).target
        return None if is_its_own else f"it solves for the goal {conventions.goal!r} only"

    def features(self, conventions: Conventions) -> frozenset[str]:
        is_told = _TOLD_THE_GOAL.intersection(conventions.forms)
        return frozenset({conventions.goal or "standard", *(["any_goal"] if is_told else [])})


def _followed(puzzle: Sliding, answer: str | list[Any], wording: str) -> str:
    """The letters of a plan whose steps are told by their tiles, cells, offsets or boards."""
    board, letters, exits = list(puzzle.start), [], exits_of(puzzle)
    items = _items(answer, {"cells": 2, "offsets": 2, "boards": len(board)}.get(wording))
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
        items = [_numbers(item, width) if isinstance(item, str) else item for item in answer]
        items = [flattened(i) if isinstance(i, list) else i for i in items]
    else:
        items = _numbers(answer, 0)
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


def _numbers(text: str, width: int | None) -> list[int]:
    if re.search(r"[^\d\s,/\-()\[\]]", text):
        raise Unreadable(f"expected numbers, not {brief(text)}")
    is_packed = len(text) == width and text.isdigit()  # a board such as "123456780"
    return [int(word) for word in re.findall(r"\d" if is_packed else r"-?\d{1,9}", text)]


DIALECT = SlidingDialect()
