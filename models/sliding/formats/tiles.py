"""Tiles as words, and the test that tells a board from other numbers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ...errors import InputError, Place
from ...files.hints import Hints, notes
from ...files.sources import Source, warn
from ...files.text import content, delimiter_of, own_fields
from .. import Sliding
from ..boards import read_board, written

_WORD = re.compile(r"[^\s,;|\"'\[\](){}\u2500-\u257f]+")
ONE_GOAL = "a goal line is for the whole file; put it at the top, or use a column 'goal'"
_SUFFIX = r"(?:[ _-]?(?:state|board|position|config(?:uration)?|tiles))?"
START_WORDS = rf"(?:start(?:ing)?|initial){_SUFFIX}"
GOAL_WORDS = rf"(?:goal|target|final|end|desired){_SUFFIX}"
_TILE = re.compile(r"[0-9]{1,10}")
_BLANK = re.compile(r"0+|_+|--?|\.\.?|[xX*\u00b7\u25a1]|")


def tiles_in(text: str) -> list[str]:
    """The tiles, with "0" for the blank however it is written; none if there is anything else."""
    words = _WORD.findall(text)
    if delimiter_of([text]) and "[" not in text and "(" not in text:
        columns = own_fields(text)
        words = columns if [column for column in columns if column] == words else words
    tiles = ["0" if _BLANK.fullmatch(word) else word.lstrip("0") for word in words]
    tiles = [tile.removesuffix(".0") or "0" for tile in tiles]
    if len(words) > 1 and words[-1] == "" and tiles.count("0") > 1:
        tiles.pop()  # a comma at the end
    return tiles if all(map(_TILE.fullmatch, tiles)) else []


def row_in(text: str) -> list[str]:
    """Like `tiles_in`, but one word, such as 867, is a tile for each character."""
    word = text.strip(" \t,;\"'[]()")
    return tiles_in(" ".join(word) if _WORD.fullmatch(word) else text)


def is_board(tiles: Sequence[str]) -> bool:
    """Whether they are each of 1 to n - 1 once, and a blank or n."""
    found, usual = set(tiles), set(map(str, range(1, len(tiles))))
    return len(tiles) > 2 and usual < found and found - usual <= {"0", str(len(tiles))}


def sliding_from(rows: list[list[str]], hints: Hints, **keys: Any) -> Sliding:
    if not all(rows):
        raise InputError(f"row {rows.index([]) + 1} has something that is no tile and no blank")
    try:
        board = read_board(rows)
    except InputError as error:
        raise InputError(error.cause) from None
    tiles = [tile for row in rows for tile in row]
    if not hints.is_sure and not is_board(tiles):
        [(commonest, times)] = Counter(tiles).most_common(1)
        missing = min(set(range(1, len(tiles) + 2)) - set(map(int, tiles)))
        cause = f"tile {commonest} comes {times} times" if times > 1 else f"has no tile {missing}"
        raise InputError(f"{cause}; if that is meant, say --kind sliding")
    if (goal := hints.goal if hints.goal is not None else keys.get("goal")) is not None:
        keys["goal"] = shaped(goal, len(board[0]))
    return Sliding(board=board, **keys)


def saying_the_goal(
    entries: Iterator[Sliding | InputError], source: Source
) -> Iterator[Sliding | InputError]:
    """The entries, with one warning if a board's goal had to be assumed."""
    for entry in entries:
        is_assumed = isinstance(entry, Sliding) and "goal" not in entry.model_fields_set
        if is_assumed:
            assumed = "names no goal, so it is the standard one, with the blank last"
            warn(Place(source.name), f"{assumed}; --goal takes blank_first, snail or a board")
        yield entry
        if is_assumed:
            break
    yield from entries


def is_goal_label(text: str) -> bool:
    return bool(re.fullmatch(GOAL_WORDS, text, re.IGNORECASE))


def noted_hints(source: Source, lines: list[str]) -> Hints:
    """A `# goal:` line is for the whole file. Among the boards it would seem to be for some."""
    goals = [n for n, line in enumerate(lines, 1) if "goal" in notes([line])]
    if goals and _is_among_boards(goals[0], lines):
        raise InputError(ONE_GOAL, place=source.place(goals[0]))
    if goals[1:]:
        raise InputError(ONE_GOAL, place=source.place(goals[1]))
    return source.hints.with_notes(lines)


def _is_among_boards(number: int, lines: list[str]) -> bool:
    before, after = map(content, lines[: number - 1]), map(content, lines[number:])
    follows_one = any(row_in(text) or "/" in text for text in before)
    return follows_one and any(re.search("[0-9]", text) for text in after)


def shaped(goal: Any, width: int) -> Any:
    """A goal on one line takes the board's shape."""
    if not isinstance(goal, str):
        return goal
    if "/" in goal or not (tiles := row_in(goal)):
        return re.sub(r"(?i)^blank[- ]first$", "blank_first", goal.strip().lower())
    return [tiles[start : start + width] for start in range(0, len(tiles), width)]


def slashed(rows: Sequence[Sequence[int]]) -> str:
    return "/".join(" ".join(str(written(tile)) for tile in row) for row in rows) + "/" * (
        len(rows) == 1
    )


def goal_text(puzzle: Sliding) -> str:
    return puzzle.goal if isinstance(puzzle.goal, str) else slashed(puzzle.goal)


def goal_note(puzzles: Sequence[Sliding]) -> str:
    goal, *others = set(map(goal_text, puzzles))
    if others:
        raise InputError("it holds one goal for all its boards")
    return "" if goal == "standard" else f"# goal: {goal}\n"
