"""Sudoku as outside solvers take and answer it."""

from __future__ import annotations

import random
import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from ...models.errors import brief
from ...models.problem import Solution, Task
from ...models.rules import Rule
from ...models.sudoku import Sudoku
from ...models.sudoku.grids import SYMBOLS, as_line, as_rows, default_box
from ..outside.callers import ArrayRows, Caller, FileText
from ..outside.conventions import Conventions
from ..outside.dialects.dialect import Dialect, Probe, Unreadable, as_lines, flattened, with_blank
from ..references import reference_result
from ..result import Result
from ..solving import solve

_BORDERS = re.compile(r"[\s|+\-=,;/\[\]()'\"\u2500-\u257f]+")
_DIGITS = {symbol: digit for digit, symbol in enumerate(SYMBOLS)} | dict.fromkeys("0_*", 0)
_SECONDS_FOR_A_GRID = 5
_CELL = re.compile(r"r(\d+)c(\d+)", re.IGNORECASE)
_CLUE_FORMS = ("clues", "cages", "cages_sum_last")
# What else may stand for a blank in each form.
_BLANKS = {"rows": ("-1", "None", ".", ""), "flat": ("-1", "None"), "chars": ("0", " ", "")}
_BLANKS |= {"spaced": ("-1", "."), "lines": (".",), "strings": (".",), "file": (".",)}


def _rows(puzzle: Sudoku, conventions: Conventions) -> list[list[Any]]:
    return with_blank(as_rows(puzzle.cells), conventions.blank)


def _symbols(puzzle: Sudoku, conventions: Conventions, blank: str) -> list[list[str]]:
    blank = blank if conventions.blank is None else conventions.blank
    return [
        [blank if each == "." else each for each in as_line(row)] for row in as_rows(puzzle.cells)
    ]


def _lines(puzzle: Sudoku, conventions: Conventions) -> str:
    return as_lines(_symbols(puzzle, conventions, "0"), "")


def _clues(puzzle: Sudoku) -> list[Any]:
    """The values of the rules that take one, with each cell as its row and column from 0."""

    def placed(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: placed(item) for key, item in value.items()}
        if isinstance(value, str) and (cells := _CELL.findall(value)):
            return [(int(row) - 1, int(column) - 1) for row, column in cells]
        is_cells = isinstance(value, list) and all(isinstance(item, str) for item in value)
        return placed(" ".join(value)) if is_cells else value

    return [placed(rule.value) for rule in puzzle.rules if _is_clue(puzzle, rule)]


def _is_clue(puzzle: Sudoku, rule: Rule) -> bool:
    return rule.name in puzzle.built_in_rules() and rule.value not in (None, True)


def _cages(puzzle: Sudoku) -> list[tuple[Any, Any]]:
    return [(each.get("sum"), each["cells"]) for each in _clues(puzzle) if _is_cage(each)]


def _is_cage(clue: Any) -> bool:
    return isinstance(clue, dict) and {"cells"} <= clue.keys() <= {"cells", "sum"}


class SudokuDialect(Dialect[Sudoku]):
    forms: ClassVar = {
        "rows": _rows,
        "array": lambda puzzle, how: ArrayRows(_rows(puzzle, how)),
        "flat": lambda puzzle, how: flattened(_rows(puzzle, how)),
        "text": lambda puzzle, how: "".join(flattened(_symbols(puzzle, how, "."))),
        "digits": lambda puzzle, how: "".join(flattened(_symbols(puzzle, how, "0"))),
        "chars": lambda puzzle, how: _symbols(puzzle, how, "."),
        "strings": lambda puzzle, how: _lines(puzzle, how).splitlines(),
        "spaced": lambda puzzle, how: as_lines(_rows(puzzle, how)),
        "commas": lambda puzzle, how: as_lines(_rows(puzzle, how), ","),
        "lines": _lines,
        "file": lambda puzzle, how: FileText(_lines(puzzle, how)),
        "size": lambda puzzle, _: puzzle.size,
        "box": lambda puzzle, _: puzzle.box,
        "clues": lambda puzzle, _: _clues(puzzle),
        "cages": lambda puzzle, _: _cages(puzzle),
        "cages_sum_last": lambda puzzle, _: [cage[::-1] for cage in _cages(puzzle)],
    }
    signatures = ("rows", "text", "digits", "flat", "chars", "array", "puzzle", "rows,size")
    signatures += ("strings", "rows,0,0", "0,0,rows", "rows,0", "chars,0,0", "file")
    inputs = ("text", "digits", "spaced", "lines", "rows", "puzzle", "size,spaced", "commas")
    inputs += ("1,spaced", "1,lines")
    flags = ("blank",)

    def truth(self, puzzle: Sudoku, task: Task) -> Result:
        return reference_result(puzzle, task, ("backtrack", "cpsat"))

    def likely_takes(self, like: Sudoku, caller: Caller, declared: Conventions) -> Sequence[str]:
        usual = super().likely_takes(like, caller, declared)
        if not _clues(like):
            return usual
        told = [f"rows,{form}" for form in _CLUE_FORMS] + [f"{form},rows" for form in _CLUE_FORMS]
        return ["puzzle", *usual] if caller.is_program else [*told, "puzzle", *usual]

    def questions(self, conventions: Conventions) -> Mapping[str, Sequence[Any]]:
        blanks = (_BLANKS[name] for name in conventions.forms if name in _BLANKS)
        return {"blank": (None, *next(blanks, ()))}

    def features(self, conventions: Conventions) -> frozenset[str]:
        is_told = {"puzzle", *_CLUE_FORMS}.intersection(conventions.forms)
        return frozenset(["clues"] if is_told else [])

    def shows_understanding(self, puzzle: Sudoku, solution: Solution) -> bool:
        """It has kept the givens and filled in the blanks."""
        pairs = zip(puzzle.cells, flattened(solution["grid"]), strict=True)
        return all(type(said) is int and said > 0 and given in (0, said) for given, said in pairs)

    def spelt_out(self, puzzle: Sudoku) -> dict[str, Any]:
        return super().spelt_out(puzzle) | {
            "grid": with_blank(as_rows(puzzle.cells), None),
            "box": list(puzzle.box),
        }

    def read(self, puzzle: Sudoku, answer: Any, conventions: Conventions) -> Solution:
        return {"grid": [list(row) for row in as_rows(self._cells(puzzle, answer))]}

    def split(self, puzzle: Sudoku, text: str) -> list[Any]:
        """The grids in the text. Lines of prose between them are passed over."""
        size, area, cells = puzzle.size, puzzle.size**2, []
        highest = max(puzzle.digit_range[-1], 9)
        for line in text.splitlines():
            words = [word for word in _BORDERS.split(line) if word]
            whole = [word for word in words if len(word) == area]
            after_prompt = line.rpartition(":")[2].split()
            for symbols in (*whole, words, "".join(words), after_prompt):
                digits = [_digit(symbol) for symbol in symbols]
                is_in_range = all(type(digit) is int and digit <= highest for digit in digits)
                if is_in_range and len(digits) in (size, area):
                    cells += digits
                    break
        if len(cells) % area or (text and not cells):
            raise Unreadable(f"expected a {size}x{size} grid, not {brief(text)}")
        return [cells[start : start + area] for start in range(0, len(cells), area)]

    def is_sentinel(self, puzzle: Sudoku, answer: Any, conventions: Conventions) -> bool:
        if conventions.unsolvable_as not in ("blank", "unchanged"):
            return super().is_sentinel(puzzle, answer, conventions)
        try:
            cells = self._cells(puzzle, answer)
        except Unreadable:
            return False
        if conventions.unsolvable_as == "blank":
            return not any(cells)
        return tuple(cells) == puzzle.cells or 0 in cells

    def probes(self, like: Sudoku, conventions: Conventions) -> list[Probe]:
        rng, size, full, probes = random.Random(0), like.size, _full_grid(like), []
        for blanks in (size, 2, 3):
            holes = rng.sample(range(size * size), blanks)
            cells = [0 if cell in holes else digit for cell, digit in enumerate(full)]
            probes.append(Probe(like.replace(grid=as_rows(cells)), True))
        for row in (0, size - 1):
            # The blank's row needs one digit, which has been moved into the blank's column.
            blank, other = row * size, (size - 1 - row) * size
            cells = [0 if digit == full[blank] else digit for digit in full]
            cells[other] = full[blank]
            probes.append(Probe(like.replace(grid=as_rows(cells)), False))
        clash = [full[1], *full[1:-1], 0]
        return [*probes, Probe(like.replace(grid=as_rows(clash)), False)]

    def fork(self, like: Sudoku, conventions: Conventions) -> Sudoku:
        return like.replace(grid=as_rows([digit if digit > 2 else 0 for digit in _full_grid(like)]))

    def refusal(self, puzzle: Sudoku, task: Task, conventions: Conventions) -> str | None:
        forms = set(conventions.forms)
        if puzzle.regions and "puzzle" not in forms:
            return "it is not told the regions"
        if puzzle.box != default_box(puzzle.size) and not forms & {"puzzle", "box"}:
            return "it is not told the shape of the boxes"
        is_caged = all(map(_is_cage, _clues(puzzle)))
        if not is_caged and forms & {"cages", "cages_sum_last"} and "clues" not in forms:
            return "it is told of no clues but cages"
        return None

    def _cells(self, puzzle: Sudoku, answer: Any) -> list[Any]:
        size, given = puzzle.size, answer
        if isinstance(answer, dict):
            by_cell = [answer[key] for key in sorted(answer, key=_in_reading_order)]
            answer = answer.get("grid", by_cell)
        if isinstance(answer, list) and [type(row) for row in answer] == [str] * size:
            answer = "\n".join(answer)
        if isinstance(answer, str) and answer:
            return self.split(puzzle, answer)[-1]  # a program may echo the puzzle first
        if isinstance(answer, list):
            is_square = all(len(row) == size for row in answer if isinstance(row, list))
            if is_square and len(cells := flattened(answer)) == size * size:
                return [_digit(cell) for cell in cells]
        raise Unreadable(f"expected a {size}x{size} grid, not {brief(given)}")


def _in_reading_order(key: str) -> str:
    """Keys such as "A1", "(0, 10)" or "80", with their numbers made one width."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(4), key)


def _digit(cell: Any) -> Any:
    if isinstance(cell, str):
        is_number = cell.isascii() and cell.isdigit() and len(cell) <= 2
        return int(cell) if is_number else _DIGITS.get(cell.upper(), cell)
    return 0 if cell in (None, -1) else cell


def _full_grid(like: Sudoku) -> list[int]:
    size, (height, width) = like.size, like.box
    if like.rules or like.regions:
        empty = like.replace(grid=[[0] * size] * size)
        for solution in solve(empty, "cpsat", "one", timeout=_SECONDS_FOR_A_GRID).solutions:
            return flattened(solution["grid"])
    return [
        (row % height * width + row // height + column) % size + 1
        for row in range(size)
        for column in range(size)
    ]


DIALECT = SudokuDialect()
