import re

import pytest

from kenzan.models import InputError, read
from kenzan.models.errors import InputWarning
from kenzan.solvers import solve

from support import public_data
from support.files import (
    GRID,
    ROWS,
    SAMPLES,
    SOLVED,
    ZEROS,
    entries_in,
    error_in,
    lines,
    puzzle_in,
    puzzles_in,
)

CELLS = tuple(map(int, ZEROS))


def banded(rows, border, outer=None):
    inside = [*rows[:3], border, *rows[3:6], border, *rows[6:]]
    return lines([outer, *inside, outer] if outer else inside)


def boxed(row, gap="", bar="|"):
    return bar.join(gap.join(row[left : left + 3]) for left in (0, 3, 6))


SAVED = "version: 1\n" + "".join(
    f"{digit}|-|{int(given == '.')}|" for given, digit in zip(GRID, SOLVED, strict=True)
)
ONE_GRID = {
    "line": GRID,
    "other blanks": lines([GRID.replace(".", "-", 9).replace(".", "x", 9).replace(".", "_")]),
    "comments": f"# easy\n// very\n{GRID}  # from the paper\n",
    "title": f"Source: the paper\nEasy, 2024\n-----------------\n\n{GRID}\n",
    "columns": f"{GRID} 1.2 easy\n",
    "solution after": f"{ZEROS},{SOLVED}\n",
    "solution before": f"{SOLVED};{GRID}\n",
    "header": f'Solution,Quizzes\n"{SOLVED}","{ZEROS}"\n',
    "hash": f"{'0123456789abcdef' * 4} {GRID}\n",
    "spaced line": " ".join(ZEROS),
    "comma line": ",".join(ZEROS),
    "rows on a line": " ".join(ROWS),
    "slashes": "/".join(ROWS),
    "rows": lines(ROWS),
    "spaced": lines(" ".join(row.replace(".", "0")) for row in ROWS),
    "dashes": lines(" ".join(row.replace(".", "-")) for row in ROWS),
    "bands": banded([boxed(row, " ", "   ") for row in ROWS], ""),
    "an empty row": lines([ROWS[0], "", *ROWS[1:]]),
    "double spaced": "\n\n".join(ROWS),
    "ss": banded([boxed(row) for row in ROWS], "-----------"),
    "old ss": banded([f"|{boxed(r)}|".replace(".", "X") for r in ROWS], "|---+---|", "*-----*"),
    "bordered": banded([boxed(row, " ", " | ") for row in ROWS], "------+-------+------"),
    "box drawing": banded([f"│ {boxed(row, ' ', ' │ ')} │" for row in ROWS], "├───┼───┤", "┌───┐"),
    "sdk": "#Aauthor\n#Dabout\n" + lines(ROWS),
    "sdk with progress": f"[Puzzle]\n{lines(ROWS)}[State]\n{lines(re.findall('.{9}', SOLVED))}",
    "dated": "2024-01-05\n" + lines(ROWS),
    "csv": SAMPLES["csv grid"],
    "csv with header": lines([",".join("ABCDEFGHI"), SAMPLES["csv grid"], ",,,,,,,,"]),
    "csv with last commas": lines(",".join(row) + "," for row in ROWS),
    "tsv": SAMPLES["csv grid"].replace(",", "\t"),
    "markdown": lines(f"| {' | '.join(row.replace('.', ' '))} |" for row in ROWS),
    "python": "[" + ",\n ".join(str(list(CELLS[at : at + 9])) for at in range(0, 81, 9)) + "]",
    "python on a line": str([list(CELLS[at : at + 9]) for at in range(0, 81, 9)]),
    "opensudoku": SAMPLES["opensudoku"],
    "saved game": f"<opensudoku><folder><game data='{SAVED}'/></folder></opensudoku>",
}


@pytest.mark.parametrize("text", ONE_GRID.values(), ids=ONE_GRID)
def test_each_way_to_write_a_grid(text):
    puzzle = puzzle_in(text)
    assert puzzle.cells == CELLS and not puzzle.rules


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"{GRID}\n\n{GRID} 3.4", ["f:1", "f:3"]),
        (f"a7 {GRID} 1.2\nthe second: {GRID}", ["a7", "the second"]),
        (f"puzzle,rating,Label\n{GRID},1,a;b\npuzzle,rating,Label\n{GRID},2,", ["a;b", "f:4"]),
        (f",puzzle\n0,{GRID}", ["0"]),
        (f"Grid 01\n{lines(ROWS)}Grid 02\n{lines(ROWS)}", ["Grid 01", "Grid 02"]),
        (lines(ROWS * 2), ["f:1", "f:10"]),
    ],
)
def test_names(text, names):
    assert [puzzle.name for puzzle in puzzles_in(text)] == names


def test_other_columns_are_kept():
    assert puzzles_in(SAMPLES["csv"])[0].meta == {"solution": SOLVED}


@pytest.mark.parametrize(
    ("bad", "place", "cause"),
    [
        (GRID[:80], "f:2", "80 cells"),
        (f"{ZEROS[1:]},{SOLVED}", "f:2", "80 cells"),
        (GRID[:40] + "?" + GRID[41:], "f:2:41", "'?' is not"),
        (GRID[:40] + "A" + GRID[41:], "f:2:41", "'A' is not"),
        (f"{GRID} {GRID}", "f:2", "two puzzles"),
        ("no puzzle today", "f:2", "expected a grid"),
    ],
)
def test_a_bad_line_is_reported_and_the_rest_are_read(bad, place, cause):
    first, error, last = entries_in(lines([GRID, bad, GRID]))
    assert first.cells == last.cells == CELLS
    assert str(error.place) == place and cause in error.cause


@pytest.mark.parametrize("above", [GRID[:70], "id,puzzle\n1,5.3E+80"])
def test_a_bad_first_line_is_no_title(above):
    error, puzzle = entries_in(lines([above, f"2,{GRID}"]))
    assert isinstance(error, InputError) and puzzle.cells == CELLS


def test_a_line_cut_to_a_square_draws_a_warning():
    with pytest.warns(InputWarning, match="f:2: read as 8x8"):
        puzzles_in(lines([GRID, GRID.replace("9", ".")[:64]]))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROWS[1:], "f:1: a grid 9 cells wide has 9 rows, not 8"),
        ([*ROWS[:4], ROWS[4][1:], *ROWS[5:]], "f:5: this row has 8 cells, not 9"),
        ([*ROWS[:4], "4..8.o..1", *ROWS[5:]], "f:5: 'o' is not a blank or a digit of a 9x9 grid"),
    ],
)
def test_a_bad_grid_does_not_shift_the_next(rows, message):
    error, puzzle = entries_in(lines([*rows, "", *ROWS]))
    assert str(error) == message and puzzle.cells == CELLS


def test_an_empty_row_of_a_csv_grid_is_a_row():
    rows = SAMPLES["csv grid"].splitlines()
    assert puzzle_in(lines([",,,,,,,,", *rows[1:]])).cells == (0,) * 9 + CELLS[9:]


def large(size, side):
    """The digits of a valid grid, with a third of them blank."""
    full = [(r * side + r // side + c) % size + 1 for r in range(size) for c in range(size)]
    return tuple(0 if (at * at + at // 7) % 3 == 0 else d for at, d in enumerate(full))


@pytest.mark.parametrize(
    ("side", "symbols"),
    [
        (4, ".123456789ABCDEFG"),
        (4, "0123456789abcdefg"),
        (4, ".0123456789ABCDEF"),
        (4, "-ABCDEFGHIJKLMNOP"),
        (4, [str(number) for number in range(17)]),
        (4, [".", *map(str, range(16))]),
        (5, ".123456789ABCDEFGHIJKLMNOP"),
        (5, ".ABCDEFGHIJKLMNOPQRSTUVWXY"),
        (3, ".123456789"),
        (2, ".1234"),
    ],
)
def test_alphabets(side, symbols):
    size, gap = side * side, "" if isinstance(symbols, str) else " "
    cells = large(size, side)
    written = [symbols[digit] for digit in cells]
    rows = [gap.join(written[at : at + size]) for at in range(0, size * size, size)]
    assert puzzle_in(gap.join(rows)).cells == puzzle_in(lines(rows)).cells == cells


def test_a_zero_that_is_neither_digit_nor_blank():
    text = "".join(".123456789ABCDEFG"[digit] for digit in large(16, 4))
    assert "is 0 a digit or a blank?" in error_in(text.replace(".", "0", 1))


def test_pencil_marks_keep_their_eliminations():
    fresh = "1 2 34 34\n34 34 1234 1234\n234 134 1234 1234\n234 134 1234 1234\n"
    assert not puzzle_in(fresh).rules
    marked = puzzle_in(fresh.replace("234 134", "34 134", 1))
    every = solve(puzzle_in(fresh), "backtrack", "all").solutions
    left = [each for each in every if each["grid"][2][0] != 2]
    assert 0 < len(left) == solve(marked, "constraint", "count").count < len(every)


def test_bordered_and_one_line_pencil_marks():
    marks = [d if d != "." else "123456789" for d in GRID]
    marks[2] = "14"
    rows = ["| " + "  ".join(marks[at : at + 9]) + " |" for at in range(0, 81, 9)]
    line = "".join(d if d in cell else "." for cell in marks for d in "123456789")
    for text in (banded(rows, ":-----+-----:", ".-----.-----."), line):
        puzzle = puzzle_in(text)
        assert (puzzle.cells, list(map(str, puzzle.rules))) == (CELLS, ["require: r1c3 in [1, 4]"])


@pytest.mark.parametrize(
    ("file", "count", "name"),
    [
        ("top1465.sdm", 1465, "top1465.sdm:1"),
        ("top95.txt", 95, "top95.txt:1"),
        ("clue17_sample.txt", 1967, "clue17_sample.txt:1"),
        ("hardest_110626.txt", 375, "HardestSudokusThread-00001;tarx0134"),
        ("se_rated.txt", 2009, "0000183b305c"),
        ("hard_variants.jsonl", 6, "Wecoc #1"),
        ("formats/gs6-medium.opensudoku", 100, "opensudoku:11"),
        ("formats/kaggle_style.csv", 50, "csv:2"),
        ("formats/p096_sudoku.txt", 50, "Grid 01"),
        ("formats/snow2005.sdm", 100, "sdm:1"),
    ],
)
def test_public_lists(file, count, name):
    puzzles = list(read(public_data(f"sudoku/{file}")))
    assert len(puzzles) == count and puzzles[0].name.endswith(name)


def test_project_euler_has_its_published_answer():
    puzzles = read(public_data("sudoku/formats/p096_sudoku.txt"))
    corners = (solve(each, "backtrack", "one").solutions[0]["grid"][0][:3] for each in puzzles)
    assert sum(100 * a + 10 * b + c for a, b, c in corners) == 24702


@pytest.mark.parametrize(("top", "side"), [("012345678",) * 2, ("ABCDEFGHI", "123456789")])
def test_labels_do_not_make_a_larger_grid(top, side):
    rows = [["", *top], *([label, *row] for label, row in zip(side, ROWS, strict=True))]
    assert puzzle_in(lines(map(",".join, rows))).grid == puzzle_in(GRID).grid


def test_jigsaw_regions_beside_a_grid_are_not_dropped():
    assert "jigsaw regions" in error_in(f"{GRID} {''.join(digit * 9 for digit in '123456789')}")


def test_a_column_of_rules_draws_a_warning():
    with pytest.warns(InputWarning, match="f:1: the column 'rules' sets no rule"):
        puzzle_in(f"puzzle,rules\n{GRID},anti_knight")


@pytest.mark.parametrize("first", [GRID[:12], GRID.replace(".", "o")])
def test_a_damaged_first_line_is_no_title(first):
    error, *puzzles = entries_in(lines([first, GRID, GRID]))
    assert str(error).startswith("f:1: expected a grid") and len(puzzles) == 2
