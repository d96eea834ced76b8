"""A board and its goal on two labelled lines, as in textbooks: `Start: ...` and `Goal: ...`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from ...errors import InputError, brief
from ...files.sources import Fit, Source
from ...files.text import content, narrowed
from .. import Sliding
from .lines import board_in
from .tiles import GOAL_WORDS, START_WORDS, is_board, sliding_from

_LABELLED = re.compile(
    rf"\s*(?:{START_WORDS}|(?P<goal>{GOAL_WORDS}))\s*[:=](?P<board>[^#]*+).*", re.IGNORECASE
)


def recognise(source: Source) -> Fit:
    found = [each for line in source.head if (each := _LABELLED.fullmatch(narrowed(line)))]
    sides = {bool(each["goal"]) for each in found if _is_board(each["board"])}
    return Fit.MARKED if len(sides) == 2 else Fit.NONE


def read(source: Source) -> Iterator[Sliding | InputError]:
    found: list[tuple[int, re.Match[str]]] = []
    for number, line in source.all_lines():
        if labelled := _LABELLED.fullmatch(narrowed(line)):
            found.append((number, labelled))
        elif found and _is_board(text := content(line)):
            cause = f"is {brief(text.strip())} a start or a goal? Put 'Start:' or 'Goal:' before it"
            raise InputError(cause, place=source.place(number))
    starts, goals = (
        [line for line in found if bool(line[1]["goal"]) == is_goal] for is_goal in (0, 1)
    )
    if len(goals) not in (1, len(starts)):
        cause = f"has {len(starts)} starts and {len(goals)} goals; give one goal, or one for each"
        raise InputError(cause, place=source.place())
    for index, (number, start) in enumerate(starts):
        place, goal = source.place(number), goals[index % len(goals)][1]["board"]
        try:
            rows = board_in(start["board"])
            yield sliding_from(rows, source.hints, name=str(place), goal=board_in(goal))
        except InputError as error:
            yield error.at(place)


def _is_board(text: str) -> bool:
    """Four digits in one word are more likely a node's name."""
    try:
        return len(text.strip()) > 4 and is_board(list(chain(*board_in(text))))
    except InputError:
        return False
