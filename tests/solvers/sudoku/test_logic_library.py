"""HoDoKu's regression library: pencil marks, a technique, and what it must find there."""

from functools import cache

import pytest

from kenzan.models import Sudoku
from kenzan.solvers import Run
from kenzan.solvers.sudoku.logic.board import Board
from kenzan.solvers.sudoku.logic.layout import Layout
from kenzan.solvers.sudoku.logic.techniques import usual_ladder

from support import public_data

RECTANGLES = "unique_rectangle incomplete_rectangle"
PATTERNS = {
    "0000": "last_value",
    "0002": "hidden_single",
    "0003": "naked_single",
    "0100": "locked_candidates",
    "0101": "locked_candidates",
    "0110": "naked_pair",
    "0111": "naked_triple",
    "0200": "naked_pair",
    "0201": "naked_triple",
    "0202": "naked_quad",
    "0210": "hidden_pair",
    "0211": "hidden_triple",
    "0212": "hidden_quad",
    "0300": "x_wing",
    "0301": "swordfish",
    "0302": "jellyfish",
    "0400": "skyscraper",
    "0401": "two_string_kite",
    "0402": "empty_rectangle turbot_fish",
    "0403": "turbot_fish skyscraper two_string_kite",
    "0600": RECTANGLES,
    "0601": RECTANGLES,
    "0602": RECTANGLES,
    "0603": RECTANGLES,
    "0604": RECTANGLES,
    "0610": "bug",
    "0800": "xy_wing",
    "0801": "xyz_wing",
}
# Our chains settle one pencil mark a step, so these cases are spread over several deductions.
SPREAD_OUT = {
    "0404": "two_string_kite",
    "0405": "empty_rectangle turbot_fish",
    "0701": "x_chain",
    "0702": "chain",
    "0703": "chain",
    "0706": "chain",
    "0707": "chain",
    "0708": "chain",
}


def candidates(text):
    return {((int(r) - 1) * 9 + int(c) - 1, int(digit)) for digit, r, c in text.split()}


@cache
def library():
    lines = public_data("sudoku/reglib-1.3.txt").read_text(encoding="latin-1").splitlines()
    return [line.split(":")[1:7] for line in lines if line.startswith(":")]


def cases(code, techniques):
    """Each case's name, what it expects, and what each of our deductions does."""
    chosen = [case for case in library() if case[0].partition("-")[0] == code]
    assert chosen
    for name, _, grid, deleted, eliminations, placements in chosen:
        puzzle = Sudoku(grid=grid.replace("+", ""))
        board = Board(Layout.of(puzzle), puzzle.cells, Run(puzzle, "one"))
        for candidate in candidates(deleted):
            board.eliminate(*candidate)
        found = [
            (set(deduction.eliminations), set(deduction.placements))
            for rung in usual_ladder(techniques.split())
            for deduction in rung.deductions(board)
        ]
        yield f"{name} {grid}", (candidates(eliminations), candidates(placements)), found


@pytest.mark.parametrize("code", PATTERNS)
def test_one_finding_is_exactly_the_expected_one(code):
    failed = [
        name
        for name, expected, found in cases(code, PATTERNS[code])
        if (expected in found) == ("-x" in name)
    ]
    assert failed == []


@pytest.mark.parametrize("code", SPREAD_OUT)
def test_the_findings_cover_the_expected_one(code):
    for name, (eliminations, placements), found in cases(code, SPREAD_OUT[code]):
        assert eliminations <= set().union(*(lost for lost, _ in found)), name
        assert placements <= set().union(*(placed for _, placed in found)), name
