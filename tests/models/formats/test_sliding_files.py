import pytest

from kenzan.models import read

from support import public_data
from support.files import FIFTEEN, SOLVED, entries_in, error_in, lines, puzzle_in, puzzles_in

HARDEST = ((8, 6, 7), (2, 5, 4), (3, 0, 1))
TILES = tuple(map(int, FIFTEEN.split()))
OTHER = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"


@pytest.mark.parametrize("blank", "0_-x.*X9")
@pytest.mark.parametrize(
    "text",
    [
        "8 6 7\n2 5 4\n3 B 1\n",
        "8.0,6.0,7.0,\n2,5,4,\n3,B,1,\n",
        "867\n254\n3B1",
        "8,6,7\n2,5,4\n3,B,1\n",
        "The hardest\n\n8;6;7\n\n2;5;4\n3;B;1\n;;\n",
        "3\n 8  6  7\n 2  5  4\n 3  B  1\n",
        "+---+---+---+\n| 8 | 6 | 7 |\n| 2 | 5 | 4 |\n| 3 | B | 1 |\n+---+---+---+\n",
        "[[8, 6, 7],\n [2, 5, 4],\n [3, B, 1]]",
        "8 6 7/2 5 4/3 B 1",
        "867/254/3B1 # the hardest",
        "8,6,7/2,5,4/3,B,1",
        "8 6 7 2 5 4 3 B 1",
        "8,6,7,2,5,4,3,B,1",
        "8672543B1",
        "hardest: 8 6 7 2 5 4 3 B 1",
        'name,board,moves\nhardest,"8,6,7,2,5,4,3,B,1",31',
    ],
)
def test_each_way_to_write_a_board(text, blank):
    assert puzzle_in(text.replace("B", blank)).board == HARDEST


@pytest.mark.parametrize("text", ["8,6,7\n2,5,4\n3,,1", "8\t6\t7\n2\t5\t4\n3\t\t1"])
def test_an_empty_cell_is_the_blank(text):
    assert puzzle_in(text).board == HARDEST


@pytest.mark.parametrize(
    ("text", "hints", "goal"),
    [
        ("1 2\n0 3", {}, (1, 2, 3, 0)),
        ("1 2\n0 3", {"goal": "blank_first"}, (0, 1, 2, 3)),
        ("1 2/0 3", {"goal": "3 2 1 0"}, (3, 2, 1, 0)),
        ("# goal: blank_first\n1 2/0 3", {}, (0, 1, 2, 3)),
        ("# goal: blank_first\n1 2/0 3", {"goal": "standard"}, (1, 2, 3, 0)),
        ("Start:\n1 2\n0 3\nGoal:\n3 1\n2 0", {}, (3, 1, 2, 0)),
        ("Goal configuration\n3 1\n2 0\nInitial\n1 2\n0 3", {}, (3, 1, 2, 0)),
        ("Start: 1 2 0 3\nGoal: 3 1 2 0", {}, (3, 1, 2, 0)),
        ("target = [[3, 1], [2, 0]]\ninitial_state = 1 2/0 3", {}, (3, 1, 2, 0)),
        ("board,Goal state\n1 2 0 3,3 1 2 0", {}, (3, 1, 2, 0)),
        ("board,end\n1 2 0 3,noon", {}, (1, 2, 3, 0)),
        ("start,goal\n1 2 0 3,3 1 2 0", {}, (3, 1, 2, 0)),
        ("kind: sliding\nboard: 1 2/0 3", {"goal": "blank_first"}, (0, 1, 2, 3)),
    ],
)
def test_goals(text, hints, goal):
    puzzle = puzzle_in(text, **hints)
    assert (puzzle.start, puzzle.target) == ((1, 2, 0, 3), goal)


@pytest.mark.parametrize("before", [1, 150])
def test_a_goal_among_the_boards_is_not_taken_for_all_or_none(before):
    error = entries_in("1 2/0 3\n" * before + "# goal: blank_first\n1 0/2 3")[-1]
    assert str(error).startswith(f"f:{before + 1}: a goal line is for the whole file")


def test_lists_in_a_list_give_the_shape():
    assert puzzle_in(str([[*range(8)], [*range(8, 16)]])).width == 8


def test_numbers_before_and_after_the_tiles():
    numbered = puzzles_in(lines([f"12 {FIFTEEN} 9", f"2 {OTHER} 1"]))
    assert [each.name for each in numbered] == ["12", "2"] and numbered[0].start == TILES
    assert puzzles_in(lines([f"{FIFTEEN} 9", f"{OTHER} 1", f"{OTHER} 1"]))[0].start == TILES


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (f"{FIFTEEN} 7", "17 tiles do not make a square"),
        (FIFTEEN.replace("13", "12"), "tile 12 comes 2 times; if that is meant, say --kind"),
        (FIFTEEN.replace("13", "31"), "has no tile 13"),
        (FIFTEEN.replace("13", "l3"), "expected a board"),
        (f"{FIFTEEN},{OTHER}", "two boards"),
    ],
)
@pytest.mark.parametrize("at", [0, 1])
def test_a_bad_line_is_reported_and_the_rest_are_read(bad, cause, at):
    rows = [FIFTEEN, FIFTEEN]
    rows.insert(at, bad)
    found = entries_in(lines(rows))
    error = found.pop(at)
    assert error.place.line == at + 1 and cause in error.cause
    assert [each.start for each in found] == [TILES, TILES]


def test_square_boards_need_nothing_between_them():
    boards = puzzles_in("8 6 7\n2 5 4\n3 0 1\n" * 2)
    assert [(each.name, each.board) for each in boards] == [("f:1", HARDEST), ("f:4", HARDEST)]


def test_equal_tiles_need_the_kind():
    assert "--kind sliding" in error_in("1 1 2\n2 0 5")
    assert puzzle_in("1 1 2\n2 0 5", kind="sliding").board == ((1, 1, 2), (2, 0, 5))


def test_a_line_that_is_not_square_needs_its_shape():
    assert "put a / after each row" in error_in("1 2 3 4 5 6 7 8 0 9 10 11")


def test_sixteen_numbers_are_told_apart_by_their_values():
    assert puzzle_in(FIFTEEN).kind == "sliding"
    assert puzzle_in("1 0 0 4 0 0 1 0 0 1 0 0 4 0 0 1").kind == "sudoku"


def test_nine_rows_of_nine_are_told_apart_by_their_columns():
    solved = [" ".join(SOLVED[at : at + 9]) for at in range(0, 81, 9)]
    assert puzzle_in(lines(solved)).kind == "sudoku"
    assert len(puzzles_in("8 6 7 2 5 4 3 0 1\n" * 9)) == 9
    for doubtful in (lines(solved).replace("9", "0"), lines([solved[1], *solved[1:]])):
        assert "say --kind sudoku or --kind sliding" in error_in(doubtful).replace(
            "sliding or --kind sudoku", "sudoku or --kind sliding"
        )
        assert puzzle_in(doubtful, kind="sudoku").size == 9
        assert len(puzzles_in(doubtful, kind="sliding")) == 9


def test_a_board_longer_than_the_head():
    rows = (" ".join(str(120 * r + c) for c in range(120)) for r in range(120))
    assert puzzle_in(lines(rows)).start == tuple(range(120 * 120))


def test_public_lists():
    korf = list(read(public_data("sliding/korf100.tsv"), goal="blank_first"))
    assert [each.name for each in korf] == [str(number) for number in range(1, 101)]
    for each in korf:
        ways = (
            zip(divmod(at, 4), divmod(t, 4), strict=True) for at, t in enumerate(each.start) if t
        )
        assert sum(abs(a - b) for way in ways for a, b in way) == int(each.meta["manhattan"])
        assert each.target == tuple(range(16))
    assert [each.width for each in read(public_data("sliding/korf_felner50.tsv"))] == [5] * 50
    assert [each.width for each in read(public_data("sliding/antipodes80.txt"))] == [4] * 17


@pytest.mark.parametrize(
    "goal", ["1 2 3/8 0 4/7 6 5", "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7", "1 2/0 3/5 4", "1/2/0"]
)
def test_the_snail_goal(goal):
    puzzle = puzzle_in(goal, goal="snail")
    assert puzzle.target == puzzle.start
