"""Boards drawn a row to a line, with empty lines or titles between them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, takewhile, zip_longest

from ...errors import InputError
from ...files.sources import Fit, Source
from ...files.text import content
from .. import Sliding
from .tiles import (
    goal_note,
    is_board,
    is_goal_label,
    noted_hints,
    row_in,
    saying_the_goal,
    sliding_from,
    tiles_in,
)

_BORDER = re.compile(r"---|==|[+\[\]\u2500\u2501\u2550]")


@dataclass
class _Block:
    line: int
    title: str | None
    texts: list[str] = field(default_factory=list)

    @cached_property
    def rows(self) -> list[list[str]]:
        is_column = any(len(text.strip()) == 1 for text in self.texts[1:] or self.texts)
        has_words = any(len(tiles_in(text)) > 1 for text in self.texts)
        ends_alike = all(text.endswith((",", ";", "\t")) for text in self.texts)
        texts = [text[:-1] for text in self.texts] if ends_alike else self.texts
        rows = list(map(tiles_in if is_column or has_words else row_in, texts))
        if len(rows) > 2 and len(rows[0]) != len(rows[1]):
            height, width = str(len(rows) - 1), str(len(rows[1]))
            if rows[0] in ([width], [height, width], [width, height]):
                return rows[1:]  # The size comes first.
        return rows

    @property
    def tiles(self) -> list[str]:
        return list(chain(*self.rows))


def recognise(source: Source) -> Fit:
    blocks = list(islice(_blocks(enumerate(source.head, 1)), 20))
    tall = [block for block in blocks if len(block.rows) > 1 and all(block.rows)]
    if boards := [block for block in tall if is_board(block.tiles)]:
        in_boards, in_all = (sum(len(block.texts) for block in each) for each in (boards, blocks))
        return Fit.FITS if 4 * in_boards >= in_all or source.is_cut else Fit.ODD
    tiles = blocks[0].tiles if blocks else []
    if source.is_cut and len(blocks) == 1 and len(set(tiles)) == len(tiles) > 0:
        return Fit.ODD  # The board goes on past the head.
    odd = [tiles for block in tall if (tiles := block.tiles).count("0") == 1]
    if any(len(b.rows) > len(b.rows[0]) and 4 * len(set(b.tiles)) < 3 * len(b.tiles) for b in tall):
        return Fit.FAINT if odd else Fit.NONE  # So many repeats are no typing mistake.
    if any(max(map(int, tiles)) <= len(tiles) for tiles in odd):
        return Fit.ODD
    return Fit.FAINT if odd else Fit.NONE


def read(source: Source) -> Iterator[Sliding | InputError]:
    return saying_the_goal(_read(source), source)


def _read(source: Source) -> Iterator[Sliding | InputError]:
    lines = source.all_lines()
    hints = noted_hints(source, [line for _, line in lines])
    for block, goal in _with_goals(list(_blocks(lines))):
        place, keys = source.place(block.line), {"goal": goal.rows} if goal else {}
        try:
            yield sliding_from(block.rows, hints, name=block.title or str(place), **keys)
        except InputError as error:
            yield error.at(place)


def write(puzzles: Sequence[Sliding]) -> str:
    return goal_note(puzzles) + "\n".join(map(_drawn, puzzles))


def _drawn(puzzle: Sliding) -> str:
    digits = len(str(max(puzzle.start)))
    return "".join(" ".join(f"{tile:{digits}}" for tile in row) + "\n" for row in puzzle.board)


def _with_goals(blocks: list[_Block]) -> Iterator[tuple[_Block, _Block | None]]:
    """A goal is for the board before it; if the file opens with one, for the boards after it."""
    if all(map(_is_goal, blocks)):
        yield from ((block, None) for block in blocks)
        return
    goal = None
    for block, after in zip_longest(blocks, blocks[1:]):
        if _is_goal(block):
            goal = block
        elif _is_goal(blocks[0]):
            yield block, goal
        else:
            yield block, after if after and _is_goal(after) else None


def _is_goal(block: _Block) -> bool:
    return is_goal_label(block.title or "")


def _blocks(lines: Iterable[tuple[int, str]]) -> Iterator[_Block]:
    """Empty lines separate boards, unless all the rows under a title make one board."""
    for paragraphs in _stretches(lines):
        first = paragraphs[0]
        whole = _Block(first.line, first.title, [t for each in paragraphs for t in each.texts])
        yield from [whole] if is_board(whole.tiles) else chain(*map(_unstacked, paragraphs))


def _unstacked(block: _Block) -> list[_Block]:
    """Square boards may follow each other with nothing between them."""
    side = len(block.rows[0])
    starts = range(0, len(block.texts), max(side, 1))
    parts = (_Block(block.line + at, None, block.texts[at : at + side]) for at in starts)
    boards = list(takewhile(lambda part: len(part.texts) == side and is_board(part.tiles), parts))
    return boards if len(boards) == len(starts) > 1 else [block]


def _stretches(lines: Iterable[tuple[int, str]]) -> Iterator[list[_Block]]:
    paragraphs: list[_Block] = []
    title, is_parted = None, True
    for number, line in lines:
        if not (text := content(line)):
            is_parted = True
        elif not any(map(str.isalnum, text)) and _BORDER.search(text):
            continue
        elif _is_row(text):
            if is_parted:
                paragraphs.append(_Block(number, title))
            paragraphs[-1].texts.append(text)
            title, is_parted = None, False
        else:
            if paragraphs:
                yield paragraphs
            paragraphs, title, is_parted = [], text.strip(' \t,;:"'), True
    if paragraphs:
        yield paragraphs


def _is_row(text: str) -> bool:
    """Whether this looks like a row, even with a typing mistake, and so is not a title."""
    words = re.split(r"[\s,;|]+", text.strip())
    has_slip = 2 * sum(map(str.isdigit, words)) > len(words)
    return has_slip or bool(tiles_in(text) or row_in(text))
