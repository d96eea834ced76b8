"""What each of ISS's constraints says, as uses of Kenzan's rules and of those in `rules.yaml`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby, pairwise, product
from typing import Any, NamedTuple

from . import tables
from .board import GRID, REGIONS, Board, Cell, Cells, group_name
from .text import Item


@dataclass(frozen=True)
class Use:
    """A rule with its arguments: numbers, cells, names and lists of them.

    The arguments of `or` are its branches, each a list of uses that hold together.
    """

    rule: str
    args: dict[str, Any] = field(default_factory=dict)


class Outside(NamedTuple):
    """A row or a column, read from one end."""

    name: str
    from_end: bool
    cells: Cells


Uses = Iterator[Use]

_SETTINGS = {"Shape", "NoBoxes", "RegionSize", "Var", "Jigsaw", "SearchPriority"}
_BARE = {
    "AntiKing": ["anti_king"],
    "AntiConsecutive": ["non_consecutive"],
    "AntiTaxicab": ["anti_taxicab"],
    "ChaosConstruction": ["chaos"],
    "Doppelganger": ["doppelganger"],
    "DutchFlatmates": ["dutch_flatmates"],
    "GlobalEntropy": ["global_entropy"],
    "GlobalMod": ["global_mod"],
    "StrictKropki": ["all_white_dots", "all_black_dots"],
    "StrictXV": ["all_xv"],
}
_ON_CELLS = {
    "AllDifferent": "distinct",
    "Arrow": "arrow",
    "Between": "between",
    "CountingCircles": "counting_circles",
    "DoubleArrow": "double_arrow",
    "Entropic": "entropic",
    "EqualityCage": "equality_cage",
    "Palindrome": "palindrome",
    "Renban": "renban",
    "Thermo": "thermo",
    "Zipper": "zipper",
}
_ON_NUMBER_AND_CELLS = {"Lockout": ("lockout", "gap"), "RellikCage": ("rellik", "total")}
_ON_BORDERS = {
    "BlackDot": "black_dot",
    "WhiteDot": "white_dot",
    "GreaterThan": "greater",
    "X": "x_pair",
    "V": "v_pair",
}
_OUTSIDE = {
    "Sandwich": "sandwich",
    "XSum": "x_sum",
    "Skyscraper": "skyscraper",
    "HiddenSkyscraper": "first_hidden",
    "NumberedRoom": "numbered_room",
    "FullRank": "ranked",
}
_KNIGHT_MOVES = ((1, 2), (2, 1), (1, -2), (2, -1))


class Reader:
    """Turns items into uses of rules, and gathers the tables that those name in `data`.

    `has_regions` says that the puzzle's own boxes or regions are the ones that ISS means.
    """

    def __init__(self, board: Board, items: Sequence[Item], *, has_regions: bool) -> None:
        self.data: dict[str, Any] = {}
        self._board, self._has_regions = board, has_regions
        self._ties = next((item.args[0] for item in items if item.type == "FullRankTies"), "")
        self._shift = (0, 0)

    def uses(self, items: Sequence[Item]) -> list[Use]:
        return [use for item in items if item.type not in _SETTINGS for use in self._uses(item)]

    def _uses(self, item: Item) -> Uses:
        kind, args = item.type, item.args
        if kind in _BARE:
            yield from map(Use, _BARE[kind])
        elif kind in _ON_CELLS:
            cells = self._cells(args)
            # ISS lets a cell be listed twice among those that differ.
            yield _on(_ON_CELLS[kind], _once(cells) if kind == "AllDifferent" else cells)
        elif kind in _ON_NUMBER_AND_CELLS:
            rule, key = _ON_NUMBER_AND_CELLS[kind]
            yield Use(rule, {"cells": self._cells(args[1:]), key: int(args[0])})
        elif kind in _ON_BORDERS:
            pairs = combinations(_once(self._cells(args)), 2)
            yield from (_on(_ON_BORDERS[kind], [a, b]) for a, b in pairs if a.touches(b))
        elif kind in _OUTSIDE:
            yield from self._outside(_OUTSIDE[kind], *args)
        elif kind == "And":
            yield from self.uses(item.children)
        elif kind == "Or":
            yield Use("or", {"branches": [self.uses([child]) for child in item.children]})
        elif kind == "Replicate":
            yield from self._replicated(item.children, *args)
        else:
            yield from _METHODS[kind](self, *args)

    def _replicated(self, children: list[Item], targets: str, origin: str = "R1C1") -> Uses:
        first = self._board.cell(origin)
        group = self._board.cells(first.group)
        for offset in tables.set_bits(targets):
            target = group[group.index(first) + offset]
            self._shift = target.row - first.row, target.column - first.column
            yield from self.uses(children)
        self._shift = (0, 0)

    def _given(self, *givens: str) -> Uses:
        for cell, *options in (given.split("_") for given in givens):
            yield Use("among", {"cells": self._cells([cell]), "options": list(map(int, options))})

    def _anti_knight(self) -> Uses:
        if self._board.is_sudoku:
            yield Use("anti_knight")
            return
        for cell, move in product(self._board.cells(GRID), _KNIGHT_MOVES):
            if self._board.holds(other := cell.moved(*move)):
                yield _on("distinct", [cell, other])

    def _diagonal(self, way: str) -> Uses:
        corner = Cell(GRID, 0, self._board.width - 1 if int(way) > 0 else 0)
        yield _on("distinct", self._board.diagonal_from(corner))

    def _windoku(self) -> Uses:
        if self._board.width == 9:
            yield Use("windoku")
        else:
            yield from (_on("distinct", window) for window in self._board.blocks(gap=1))

    def _disjoint_sets(self) -> Uses:
        if self._has_regions and self._board.has_boxes:
            yield Use("disjoint_groups")
        else:
            yield from (_on("distinct", list(c)) for c in zip(*self._board.blocks(), strict=True))

    def _region_same_values(self) -> Uses:
        board = self._board
        houses = board.rows + board.columns + board.boxes + board.pieces
        largest = max(map(len, houses))
        yield Use("same_digits", {"groups": [each for each in houses if len(each) == largest]})

    def _cage(self, total: str, *names: str) -> Uses:
        cells = self._cells(names)
        if int(total) and cells == _once(cells):
            yield Use("cage", {"cells": cells, "total": int(total)})
            return
        yield _on("distinct", _once(cells))
        if int(total):
            yield from self._sum(total, *names)

    def _sum(self, head: str, *names: str) -> Uses:
        total, _, weights = head.partition("_=_")
        cells = self._cells(names)
        factors = list(map(int, weights.split("_"))) if weights else [1] * len(cells)
        yield Use("weighted_sum", {"cells": cells, "weights": factors, "total": int(total)})

    def _little_killer(self, total: str, start: str) -> Uses:
        cells = self._board.diagonal_from(self._board.cell(start))
        yield Use("little_killer", {"cells": cells, "total": int(total)})

    def _lunchbox(self, total: str, *names: str) -> Uses:
        yield Use("sandwich", {"line": self._cells(names), "clue": int(total)})

    def _pill_arrow(self, length: str, *names: str) -> Uses:
        cells, cut = self._cells(names), int(length)
        yield Use("pill_arrow", {"pill": sorted(cells[:cut]), "shaft": cells[cut:]})

    def _whisper(self, first: str, *others: str) -> Uses:
        gap, names = (int(first), others) if first.isdigit() else (5, (first, *others))
        yield Use("far_apart", {"cells": self._cells(names), "gap": gap})

    def _modular(self, modulus: str, *names: str) -> Uses:
        cells, m = self._cells(names), int(modulus)
        yield _on("modular", cells) if m == 3 else Use("modular_by", {"cells": cells, "m": m})

    def _sum_line(self, total: str, *names: str) -> Uses:
        """A loop may be cut anywhere, so its first cell may carry on any unfinished sum."""
        cells = self._cells([name for name in names if name != "LOOP"])
        starts = int(total) if "LOOP" in names else 1
        yield Use("sum_line", {"cells": cells, "total": int(total), "starts": starts})

    def _region_sum_line(self, *names: str) -> Uses:
        cells, regions = self._cells(names), self._board.boxes or self._board.pieces
        region_of = {cell: number for number, each in enumerate(regions) for cell in each}
        stretches = [list(stretch) for _, stretch in groupby(cells, region_of.get)]
        is_built_in = self._has_regions
        yield _on("region_sum", cells) if is_built_in else Use("same_sums", {"groups": stretches})

    def _equal_sum(self, *names: str) -> Uses:
        yield Use("same_sums", {"groups": self._segments(names)})

    def _same_values(self, sets: str, *names: str) -> Uses:
        cells, length = self._cells(names), len(names) // int(sets)
        groups = [cells[at : at + length] for at in range(0, len(cells), length)]
        yield _on("equal", cells) if length == 1 else Use("same_digits", {"groups": groups})

    def _quad(self, corner: str, *digits: str) -> Uses:
        [first] = self._cells([corner])
        cells = [first.moved(*move) for move in product((0, 1), repeat=2)]
        yield Use("quadruple", {"cells": cells, "digits": list(map(int, digits))})

    def _contain_at_least(self, digits: str, *names: str) -> Uses:
        wanted = list(map(int, digits.split("_")))
        yield Use("quadruple", {"cells": self._cells(names), "digits": wanted})

    def _contain_exact(self, digits: str, *names: str) -> Uses:
        wanted = list(map(int, digits.split("_")))
        tallies = [[wanted.count(digit), digit] for digit in dict.fromkeys(wanted)]
        yield Use("tallied", {"cells": self._cells(names), "tallies": tallies})

    def _look_and_say(self, clue: str, *names: str) -> Uses:
        tallies = [[int(times), int(d)] for times, d in zip(clue[::2], clue[1::2], strict=True)]
        yield Use("tallied", {"cells": self._cells(names), "tallies": tallies})

    def _count_distinct(self, *names: str) -> Uses:
        count, *cells = self._cells(names)
        yield Use("count_distinct", {"count": count, "cells": cells})

    def _value_indexing(self, *names: str) -> Uses:
        value, index, *cells = self._cells(names)
        yield Use("points_at", {"value": value, "index": index, "cells": cells})

    def _indexing(self, axis: str, *names: str) -> Uses:
        board, cells = self._board, self._cells(names)
        if board.is_sudoku:
            yield _on("row_indexer" if axis == "R" else "column_indexer", cells)
            return
        for cell in cells:
            line = board.columns[cell.column] if axis == "R" else board.rows[cell.row]
            yield Use("points_at", {"value": line.index(cell) + 1, "index": cell, "cells": line})

    def _outside(self, rule: str, *args: str) -> Uses:
        (name, *clues), board = args[::-1] if rule == "sandwich" else args, self._board
        number = int(name[1:])
        cells = (board.rows if name[0] == "R" else board.columns)[number - 1]
        if rule == "skyscraper" and (0 in board.values or not board.is_sudoku):
            rule = "buildings_seen"  # to ISS, a 0 is no building
        for clue, way in zip(clues, (1, -1), strict=False):
            if clue:
                line = Outside(name.lower(), way < 0, cells[::way])
                yield Use(rule, {"line": line, "clue": int(clue)})
                if rule == "ranked" and self._ties not in ("any", "none"):
                    yield Use("untied", {"line": line})

    def _full_rank_ties(self, ties: str) -> Uses:
        if ties == "none":
            yield Use("no_ties")

    def _pairs(self, key: str, args: Sequence[str], pairs_of: Callable[[Cells], Any]) -> Uses:
        table = self._stored("relation", tables.relation(key, self._board.values))
        for line in _lines(args):
            pairs = list(map(list, pairs_of(self._cells(line))))
            yield Use("related", {"table": table, "pairs": pairs})

    def _regex(self, encoded: str, *args: str) -> Uses:
        return self._accepted(tables.regex_machine(encoded, self._board.values), args)

    def _nfa(self, encoded: str, *args: str) -> Uses:
        return self._accepted(tables.nfa_machine(encoded, self._board.values), args)

    def _accepted(self, machine: tables.Machine, args: Sequence[str]) -> Uses:
        moves, mark = self._stored("moves", machine.moves), self._board.values.stop
        for line in _lines(args):
            cells = [mark if name == "-" else self._cells([name])[0] for name in line]
            yield Use("accepted", {"moves": moves, "final": machine.final, "cells": cells})

    def _connected_values(self, prefix: str, values: str, size: str = "") -> Uses:
        area = {"rows": group_name(prefix), "options": list(map(int, values.split("_")))}
        yield Use("one_area", area)
        if size:
            yield Use("area_size", area | {"count": int(size)})

    def _chaos_arrow(self, control: str, extra: str = "", *names: str) -> Uses:
        [count] = self._cells([control])
        here, ways = count._replace(group=REGIONS), ((0, -1), (0, 1), (-1, 0), (1, 0))
        arms = self._segments(names) or [self._board.ray(here, *way) for way in ways]
        yield Use("reach", {"count": count, "extra": int(extra or 0), "arms": arms})

    def _chaos_count(self, control: str, extra: str = "", *names: str) -> Uses:
        [count] = self._cells([control])
        here = count._replace(group=REGIONS)
        around = (here.moved(*move) for move in product((0, -1, 1), repeat=2))
        cells = self._cells(names) or list(filter(self._board.holds, around))
        yield Use("alike", {"count": count, "extra": int(extra or 0), "cells": cells})

    def _cells(self, names: Sequence[str]) -> Cells:
        return [self._board.cell(name).moved(*self._shift) for name in names]

    def _segments(self, names: Sequence[str]) -> list[Cells]:
        return [
            self._cells(list(run)) for is_mark, run in groupby(names, "-".__eq__) if not is_mark
        ]

    def _stored(self, prefix: str, table: list[list[int]]) -> str:
        name = next((k for k, known in self.data.items() if known == table), None)
        name = name or f"{prefix}{len(self.data) + 1}"
        self.data[name] = table
        return name


def _on(rule: str, cells: Cells) -> Use:
    return Use(rule, {"cells": cells})


def _once(cells: Cells) -> Cells:
    return list(dict.fromkeys(cells))


def _lines(args: Sequence[str]) -> list[list[str]]:
    """An empty argument, or a title that starts with `_`, comes between two lines."""
    runs = groupby(args, lambda arg: arg[:1] in ("", "_"))
    return [list(run) for is_gap, run in runs if not is_gap]


def _every_pair(cells: Cells) -> Iterator[tuple[Cell, Cell]]:
    return combinations(cells, 2)


_OLD_KEY = str.maketrans("-_", "_-")
_METHODS: dict[str, Callable[..., Uses]] = {
    "AntiKnight": Reader._anti_knight,
    "Binary": lambda self, key, *args: self._pairs(key.translate(_OLD_KEY), args, pairwise),
    "BinaryX": lambda self, key, *args: self._pairs(key.translate(_OLD_KEY), args, _every_pair),
    "Cage": Reader._cage,
    "ChaosArrow": Reader._chaos_arrow,
    "ChaosCount": Reader._chaos_count,
    "ConnectedValues": Reader._connected_values,
    "ContainAtLeast": Reader._contain_at_least,
    "ContainExact": Reader._contain_exact,
    "CountDistinct": Reader._count_distinct,
    "Diagonal": Reader._diagonal,
    "DisjointSets": Reader._disjoint_sets,
    "EqualSum": Reader._equal_sum,
    "FullRankTies": Reader._full_rank_ties,
    "Given": Reader._given,
    "Indexing": Reader._indexing,
    "LittleKiller": Reader._little_killer,
    "LookAndSay": Reader._look_and_say,
    "Lunchbox": Reader._lunchbox,
    "Modular": Reader._modular,
    "NFA": Reader._nfa,
    "Pair": lambda self, key, *args: self._pairs(key, args, pairwise),
    "PairX": lambda self, key, *args: self._pairs(key, args, _every_pair),
    "PillArrow": Reader._pill_arrow,
    "Quad": Reader._quad,
    "Regex": Reader._regex,
    "RegionSameValues": Reader._region_same_values,
    "RegionSumLine": Reader._region_sum_line,
    "SameValues": Reader._same_values,
    "Sum": Reader._sum,
    "SumLine": Reader._sum_line,
    "ValueIndexing": Reader._value_indexing,
    "Whisper": Reader._whisper,
    "Windoku": Reader._windoku,
}
