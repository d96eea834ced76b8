"""A click changes what it should in the text, and nothing else."""

import json
import random
from pathlib import Path

import pytest

from kenzan.compare.workbench.reading import Reader
from kenzan.compare.workbench.starters import blank_boards, example_texts
from kenzan.models import InputError, Maze
from kenzan.models.files.editing import puzzle_data, rewritten
from kenzan.models.files.hints import NO_HINTS

SMALL = "kind: sudoku\nsize: 4\n"
ROADS = "kind: maze\nstart: 1\ngoal: 3\nedges:\n- [1, 2, A]  # low\n- [2, 3, null, 5]  # high\n"


def read(text, index=0):
    reading = Reader(Path("p.yaml"), NO_HINTS).read(text, index)
    assert reading.error is None
    return reading


def clicked(text, tool, spots="", index=0, **fields):
    return read(text, index).after_tool(tool, spots.split(",") if spots else [], fields)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "|  # g\n  1...\n  ....\n  ....\n  ....\n\n",
            "|  # g\n  13..\n  ....\n  ....\n  ....\n\n",
        ),
        ("1000000000000002  # g\n", '"1300000000000002"  # g\n'),
        ("'1 . | . . / . . | . . / . . | . . / . . | . .'\n", None),
        ("1... ....\n  .... ....  # g\n", "13.. ....\n  .... ....  # g\n"),
        (
            "\n  - 1.42  # a\n  - ....\n  - ....\n  - ....\n",
            '\n  - "1342"  # a\n  - ....\n  - ....\n  - ....\n',
        ),
        ("\n- [1,0,0,0] # a\n" + "- [0,0,0,0]\n" * 3, "\n- [1,3,0,0] # a\n" + "- [0,0,0,0]\n" * 3),
    ],
)
def test_a_digit_goes_into_the_grid_however_it_is_written(before, after):
    text = "# é\nkind: sudoku\ngrid: {}# end\nname: n\n"
    expected = after or before.replace("1 .", "1 3")
    assert clicked(text.format(before), "3", "r1c2") == text.format(expected)


def test_erasing_uses_the_blank_that_the_grid_has():
    text = "kind: sudoku\ngrid: 1200 0000 0000 0000\n"
    assert clicked(text, "Erase", "r1c2") == text.replace("12", "10")
    zero = "size: 4\ndigits: {min: 0, max: 3}\nkind: sudoku\n"
    assert read(clicked(zero, "0", "r1c2")).puzzle.grid[0] == (None, 0, None, None)


@pytest.mark.parametrize(
    ("tool", "spots", "fields", "line"),
    [
        ("anti_king", "", {}, "anti_king"),
        ("thermo", "r2c2,r1c1", {}, "thermo: [r2c2, r1c1]"),
        ("cage", "r1c1,r1c2", {"sum": "5"}, "cage: {cells: [r1c1, r1c2], sum: 5}"),
        (
            "quadruple",
            "r1c1,r1c2",
            {"digits": "12"},
            "quadruple: {cells: [r1c1, r1c2], digits: [1, 2]}",
        ),
        ("x_sum", "r4c2", {"clue": "3"}, "x_sum: {line: c2, clue: 3, from_end: true}"),
        ("x_sum", "r1c1,r1c2", {"clue": "3"}, "x_sum: {line: r1, clue: 3}"),
        ("Require…", "", {"condition": "r1c1 in [1, 2]"}, "require: r1c1 in [1, 2]"),
        ("Require…", "", {"condition": "[r1c1] == [1]"}, 'require: "[r1c1] == [1]"'),
        ("low", "r1c1", {}, "low: r1c1"),
        ("few", "r1c1", {}, "few: [r1c1]"),
        ("gap", "r1c1,r3c3", {"n": "2"}, "gap: {a: r1c1, b: r3c3, n: 2}"),
    ],
)
def test_a_rule_is_laid_on_the_selection(tool, spots, fields, line):
    define = "define:\n  low(x): x < 3\n  few(xs): sum(xs) < 3\n  gap(a, b, n): a - b == n\n"
    text = clicked(SMALL + define, tool, spots, **fields)
    assert text == f"{SMALL}{define}rules:\n  - {line}\n"
    [rule] = read(text).rules()
    assert read(read(text).without_rule(str(rule))).rules() == []


def test_a_removed_rule_takes_only_its_own_comment():
    text = SMALL + "rules:\n  # lines\n  - anti_king  # one\n  - diagonals  # two\n# end\n"
    text = read(text).without_rule("anti_king")
    assert text == SMALL + "rules:\n  # lines\n  - diagonals  # two\n# end\n"
    text = clicked(read(text).without_rule("diagonals"), "anti_king")
    assert "# lines\n" in text and "\n  - anti_king\n" in text and text.endswith("# end\n")


@pytest.mark.parametrize(
    ("tool", "spots", "old", "new"),
    [
        ("Type", "1 - 2", "[1, 2, A]", "[1, 2, B]"),
        ("Type", "2 - 3", "null", "A"),
        ("Cut", "1 - 2", "- [1, 2, A]  # low\n", ""),
        ("Join", "1,1 - 2,3", "# high\n", "# high\n- [1, 3]\n"),
        ("Goal", "2", "goal: 3", "goal: 2"),
        ("Block", "2", "# high\n", "# high\nblocked: [2]\n"),
    ],
)
def test_a_maze_of_edges(tool, spots, old, new):
    assert clicked(ROADS, tool, spots) == ROADS.replace(old, new)


def test_walls_in_cells_and_between_them():
    plain = "kind: maze\ngrid: S.. ..G  # two rows\n"
    assert clicked(plain, "Wall", "r1c2") == plain.replace("S..", "S#.")
    assert clicked(plain, "Start", "r2c1") == plain.replace("S.. ..G", "... S.G")
    # Without quotes, this wall would start a comment.
    assert clicked(plain, "Wall", "r2c1") == plain.replace("S.. ..G", '"S.. #.G"')
    thin = (
        "kind: maze\nstart: r1c1\ngoal: r2c2\nedges: [[r1c1, r1c2], [r2c2, r1c2], [r1c1, r2c1]]\n"
    )
    closed = clicked(thin, "Wall", "r1c2 - r2c2")
    assert closed == thin.replace("[r2c2, r1c2], ", "")
    assert clicked(closed, "Wall", "r2c1 - r2c2") == closed.replace("]]", "], [r2c1, r2c2]]")


def test_tiles_slide_swap_and_are_fixed():
    text = "kind: sliding\nboard: 1 2 3 / 4 5 _  # start\n"
    assert clicked(text, "Slide", "board r2c1") == text.replace("4 5 _", "_ 4 5")
    assert clicked(text, "Swap", "board r1c1,board r2c2") == text.replace(
        "1 2 3 / 4 5", "5 2 3 / 4 1"
    )
    assert read(clicked(text, "Slide", "goal r1c3")).puzzle.target == (1, 2, 0, 4, 5, 3)
    assert read(clicked(text, "Fix", "board r1c2")).puzzle.settings.fixed == {2}
    with pytest.raises(InputError, match="cannot slide"):
        clicked(text, "Slide", "board r1c1")


@pytest.mark.parametrize(
    ("text", "tool", "spots", "fields", "old", "new"),
    [
        ("kind: slitherlink\nclues: |\n  3-\n  --\n", "2", "clues[1][0]", {}, "--", "2-"),
        ("kind: masyu\npearls: w . / . .\n", "Next clue", "pearls[0][0]", {}, "w .", "b ."),
        ("kind: nurikabe\nclues: [[1, null]]\n", "Erase", "shaded[0][0]", {}, "1,", "null,"),
        (
            "kind: nurikabe\nclues: |\n  1.\n",
            "Set clues…",
            "shaded[0][1]",
            {"value": "12"},
            "1.",
            "1 12",
        ),
        ("kind: star_battle\nregions: ab/bb\n", "a", "star[1][0]", {}, "/bb", "/ab"),
        (
            "kind: nonogram\nrows: [[3]]\ncolumns: [[1], [], [1]]\n",
            "Set rows…",
            "rows[0]",
            {"value": "1 1"},
            "[3]",
            "[1, 1]",
        ),
    ],
)
def test_the_clues_of_declared_kinds(text, tool, spots, fields, old, new):
    assert clicked(text, tool, spots, **fields) == text.replace(old, new)


def test_json_stays_json():
    text = '{\n\t"kind": "sudoku",\n\t"size": 4\n}\n'
    for tool, spots in (("thermo", "r1c1,r1c2"), ("anti_king", ""), ("2", "r1c1"), ("3", "r1c2")):
        text = clicked(text, tool, spots)
    data = json.loads(text)
    assert text.startswith('{\n\t"kind": "sudoku",\n\t"size": 4')
    assert data["rules"] == [{"thermo": ["r1c1", "r1c2"]}, "anti_king"]
    assert data["grid"].split() == ["23..", "....", "....", "...."]


@pytest.mark.parametrize(
    "text",
    [
        "# two\n---\nsize: 4\nkind: sudoku\n---\n# second\nsize: 6\nkind: sudoku\n",
        "- kind: sudoku  # first\n  size: 4\n- kind: sudoku\n  size: 6\n",
        '[{"kind": "sudoku", "size": 4},\n {"kind": "sudoku", "size": 6}]\n',
    ],
)
def test_one_puzzle_among_several(text):
    edited = clicked(clicked(text, "diagonals", index=1), "5", "r1c1", index=1)
    assert read(edited, 0).puzzle == read(text, 0).puzzle
    assert read(edited, 1).puzzle.summary() == "6x6, 1 givens"
    assert list(map(str, read(edited, 1).rules())) == ["diagonals"]
    assert (read(edited, 0).has_next, read(edited, 5).index) == (True, 1)


def test_what_two_puzzles_share_is_not_changed_for_one():
    text = (
        "- {kind: sudoku, size: 4, rules: &r [diagonals]}\n- {kind: sudoku, size: 4, rules: *r}\n"
    )
    for index in (0, 1):
        with pytest.raises(InputError, match="alias"):
            clicked(text, "anti_king", index=index)


@pytest.mark.parametrize(
    "text", ["1... .... .... ....\n", "S.#\n..G\n", '{"kind": "sudoku", "size": 4}\n' * 2]
)
def test_other_formats_are_shown_but_take_no_clicks(text):
    shown = read(text).to_data()
    assert "<svg" in shown["board"]["picture"] and not shown["takesClicks"]
    with pytest.raises(InputError, match="takes no clicks"):
        read(text).without_rule("any")


def test_every_starter_and_example_has_a_board_and_takes_a_rule():
    for text in (blank_boards() | example_texts()).values():
        data = puzzle_data(text, 0)
        edited = rewritten(
            text, 0, data | {"rules": [*data.get("rules", ()), {"require": "1 < 2"}]}
        )
        assert [
            line for line in edited.splitlines() if line in text.splitlines()
        ] == text.splitlines()
    for text in blank_boards().values():
        assert read(text).board.spots


def test_random_strokes_leave_the_maze_that_was_drawn():
    rng, rows = random.Random(1), [list("S..."), list("...."), list("...G")]
    text = "kind: maze\ngrid: S... .... ...G  # kept\n"
    for _ in range(25):
        r, c = divmod(rng.randrange(1, 11), 4)
        rows[r][c] = "#" if rows[r][c] == "." else "."
        text = clicked(text, "Wall", f"r{r + 1}c{c + 1}")
        assert read(text).puzzle.grid == Maze(grid=list(map("".join, rows))).grid
    assert text.endswith("  # kept\n")
