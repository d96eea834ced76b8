"""The key `draw`: what its layers show, where, and what is said of a bad one."""

import json
import re

import pytest

from kenzan.data import examples, kinds
from kenzan.models import InputError, Maze, Sliding, Sudoku, load, load_kind
from kenzan.models.errors import InputWarning
from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve
from kenzan.view import svg, terminal
from kenzan.view.declared.picture import board
from kenzan.view.notebook import mime_bundle
from kenzan.view.palette import NAMED
from kenzan.view.pictures.cells import CELL
from kenzan.view.shapes import Box, Group, Lines, Text
from kenzan.view.sudoku.picture import backdrop

from support import public_data

ISLANDS = {"kind": "nurikabe", "clues": "1../.../.5."}
SEA = {"values": {"shaded": [[0, 1, 0], [1, 1, 0], [0, 0, 0]]}}
ZIGZAG = {"zigzag(line)": "all((b - a) * (c - b) < 0 for a, b, c in windows(line, 3))"}


def shown(puzzle, solution=None):
    return [line for line in terminal.picture(puzzle, solution).plain.splitlines() if line]


def words(puzzle, solution=None):
    return " ".join(re.findall(r">([^<]*)</text>", svg(puzzle, solution)))


def shapes(within, origin=0):
    """Each shape that is no group, with the point that its own are measured from."""
    for shape in within.shapes:
        is_group = isinstance(shape, Group)
        yield from shapes(shape, origin + shape.at) if is_group else [(shape, origin)]


@pytest.mark.parametrize(
    ("data", "values", "lines"),
    [
        (
            {"kind": "slitherlink", "clues": "3./.."},
            {"across": [[1, 1], [1, 1], [0, 0]], "down": [[1, 0, 1], [0, 0, 0]]},
            ["┏━━━━━━━┓", "┃ 3     ┃", "┗━━━━━━━┛", "·   ·   ·"],
        ),
        (
            {"kind": "masyu", "pearls": "bw./..."},
            {"across": [[1, 1], [1, 1]], "down": [[1, 0, 1]]},
            [" ●━━━○━━━┓", " ┃       ┃", " ┗━━━━━━━┛"],
        ),
        (ISLANDS, SEA["values"], ["1 ██·", "████·", "· 5 ·"]),
        ({"kind": "hitori", "numbers": "11"}, {"shaded": [[1, 0]]}, ["[1]  1"]),
        (
            {"kind": "nonogram", "rows": [[1, 1], []], "columns": "1/0/1"},
            {"shaded": [[1, 0, 1], [0, 0, 0]]},
            ["    1 0 1", "1 1 ██· ██", "    · · ·"],
        ),
        (
            {"kind": "fillomino", "clues": "2.."},
            {"sizes": [[2, 2, 1]]},
            ["┌───────┬───┐", "│ 2   2 │ 1 │", "└───────┴───┘"],
        ),
        ({"kind": "yin_yang", "stones": "w./.."}, {"shaded": [[0, 1], [0, 0]]}, ["○ ●", "○ ○"]),
    ],
    ids=lambda each: each.get("kind", "") if isinstance(each, dict) else "",
)
def test_a_bundled_kind_in_the_terminal(data, values, lines):
    assert shown(puzzle_from(data), {"values": values}) == lines


@pytest.mark.parametrize("name", sorted(kinds().keys() - {"knapsack", "n_queens", "tsp"}))
def test_a_change_to_any_entry_of_a_published_answer_shows(name):
    puzzle = puzzle_from(json.loads(public_data(f"pencil/{name}.jsonl").read_text().split("\n")[0]))
    values = puzzle.meta["solution"]["values"]
    before = board(puzzle, values).picture, shown(puzzle, {"values": values})
    for variable, rows in values.items():
        for r, c in ((r, c) for r in (0, -1) for c in (0, -1)):
            changed = json.loads(json.dumps(values))
            changed[variable][r][c] = rows[r][c] % 2 + 1 if name == "fillomino" else 1 - rows[r][c]
            assert board(puzzle, changed).picture != before[0]
            if name != "yin_yang" or puzzle.givens["stones"][r][c] is None:
                assert shown(puzzle, {"values": changed}) != before[1]


def test_a_target_lies_where_its_entry_is_drawn():
    puzzle = load_kind("slitherlink")(clues="../.3")
    drawn = board(puzzle, {"across": [[0, 0], [0, 0], [0, 1]], "down": [[None] * 3] * 2})
    at = {(each.name, each.index): each.centre for each in drawn.targets}
    assert len(at) == 4 + 6 + 6
    [three] = [each.at + by for each, by in shapes(drawn.picture) if isinstance(each, Text)]
    *_, (edges, by) = [each for each in shapes(drawn.picture) if isinstance(each[0], Lines)]
    assert at["clues", (1, 1)] == three
    assert at["across", (2, 1)] == three + CELL / 2 * 1j == sum(edges.parts[0]) / 2 + by
    assert at["down", (1, 1)] == three - CELL / 2


def test_an_unsolved_puzzle_gives_nothing_away_and_a_partial_answer_is_drawn():
    puzzle = puzzle_from(ISLANDS | {"draw": [{"shade": "[[not x for x in r] for r in shaded]"}]})
    assert shown(puzzle)[:4] == ["· · ·"] * 3 + ["clues ="]
    assert board(load_kind("n_queens")(n=2), {"q": [1, None]}).picture.width > 2 * CELL


@pytest.mark.parametrize(
    ("layer", "lines"),
    [
        ({"text": "[7, 8]", "side": "right"}, ["· · 7", "· · 8"]),
        ({"text": "[[1, 2], 3]", "side": "bottom"}, ["· ·", "· ·", "1 3", "2"]),
        ({"text": "[[1], [None]]", "as": {1: "<"}}, ["·<·", "· ·"]),
        ({"text": [5, 6], "at": "[(1, 0), r1c2]"}, ["· 6", "5 ·"]),
        ({"circles": ["r1c1", "r2c2"]}, ["○ ·", "· ○"]),
        ({"dots": ["r1c1", "r1c2"], "colour": "black"}, ["·●·", "· ·"]),
        ({"lines": 2, "at": "[[(0, 0), (0, 1)]]"}, ["═══", "· ·"]),
        ({"shade": "[[1, 2], [0, 1]]"}, ["o g", "· o", "1 is orange, 2 is green"]),
        ({"shade": '{"r2c1": "red"}'}, ["· ·", "r ·"]),
        ({"pieces": "[[4, 4], [0, 1]]"}, ["4 4", "· 1"]),
        ({"note": "[1, 2]", "says": "Order"}, ["· ·", "· ·", "Order: 1 2"]),
    ],
    ids=str,
)
def test_a_layer_puts_its_entries_in_their_places(layer, lines):
    variables = {"x": {"min": 0, "max": 1}}
    puzzle = puzzle_from(
        {"kind": "model", "variables": variables, "draw": [{"board": [2, 2]}, layer]}
    )
    assert shown(puzzle) == lines
    assert shown(puzzle, {"values": {"x": 1}}) == [*lines, "x = 1"]
    assert svg(puzzle) != svg(puzzle.replace(draw=puzzle.draw[:1]))


def test_with_no_draw_the_answer_goes_over_the_clues_and_hides_none():
    grid = {"min": 1, "max": 9, "shape": [1, 2]}
    keys = {"parameters": {"clues": grid}, "variables": {"digit": grid}, "clues": [[1, 2]]}
    puzzle = puzzle_from({"kind": "model", "rules": [{"require": "digit[0][0] == 1"}], **keys})
    solution = {"values": {"digit": [[1, 7]]}}
    assert shown(puzzle, solution) == [" 1  7/2"]
    assert sorted(re.findall(r"\d", words(puzzle, solution).partition("The")[0])) == [*"127"]
    assert "==" not in words(puzzle)


def test_a_hidden_variable_can_be_drawn():
    hidden = {"min": 0, "max": 3, "shape": [1, 1], "answer": False}
    variables = {"x": {"min": 0, "max": 1}, "y": hidden}
    keys = {"rules": [{"require": "y[0][0] == x + 2"}], "draw": [{"text": "y"}]}
    puzzle = puzzle_from({"kind": "model", "variables": variables, **keys})
    assert shown(puzzle, {"values": {"x": 1}}) == ["3", "x = 1"]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        ({"text": "clues"}, "draw: should be a list of layers"),
        ([{"txt": "clues"}], "draw[0].txt: unknown mark 'txt'; did you mean 'text'?"),
        ([{"text": "clue"}], "draw[0].text: unknown name 'clue'; did you mean 'clues'?"),
        ([{"text": "clues", "shade": "shaded"}], "draw[0].shade: a layer has one mark"),
        ([{"text": "clues", "color": "red"}], "did you mean 'colour'?"),
        ([{"text": "clues", "colour": None}], "needs its quotes"),
        ([{"text": "clues", "colour": 'red" onload="x'}], "unknown colour"),
        ([{"text": "clues["}], "the brackets do not match"),
    ],
    ids=str,
)
def test_a_badly_written_layer_is_refused_on_reading(draw, message):
    with pytest.raises(InputError, match=re.escape(message)):
        puzzle_from(ISLANDS | {"draw": draw})


@pytest.mark.parametrize(
    ("layer", "message"),
    [
        ({"text": "clues[9]"}, "has no value"),
        ({"text": "[1, 2, 3]"}, "is a list, and no grid"),
        ({"text": "[[1]]"}, "is 1x1, which does not fit the 3x3 board"),
        ({"text": "range(6)", "side": "top"}, "has length 6, but the board has 3 columns"),
        ({"edges": "shaded"}, "should have one row or one column more or fewer"),
        ({"lines": ["r1c1", "r9c9"]}, "'r9c9' is off the 3x3 board"),
    ],
    ids=str,
)
def test_a_layer_that_does_not_suit_the_puzzle_is_named_and_costs_no_answer(layer, message):
    puzzle = puzzle_from(ISLANDS | {"name": "isles", "draw": [{"text": "clues"}, layer]})
    with pytest.raises(
        InputError, match=re.escape(f"isles: draw[1].{next(iter(layer))}: {message}")
    ):
        svg(puzzle, SEA)
    with pytest.warns(InputWarning, match=re.escape(message)):
        assert mime_bundle(puzzle, solve(puzzle, "exhaustive")) == {}
    *answer, complaint = shown(puzzle, SEA)
    assert "  [1, 1, 0]" in answer and message in complaint


def test_a_fault_in_a_kinds_layers_is_placed_in_its_file(tmp_path):
    text = kinds()["hitori"].read_text().partition("draw:")[0]
    (tmp_path / "mine.yaml").write_text(f"{text}draw: [text: number]\n")
    with pytest.raises(InputError, match=rf"mine.yaml:{len(text.splitlines()) + 1}:8: draw\[0\]"):
        load_kind(tmp_path / "mine.yaml")(numbers="12")


@pytest.mark.parametrize(
    "plain", [puzzle_from(ISLANDS), Sudoku(size=4), Maze(grid="S.G"), load("hanoi")], ids=type
)
def test_layers_are_kept_in_files_and_out_of_the_hash(plain):
    drawn = plain.replace(draw=[{"board": [1, 3]}, {"shade": ["r1c1"], "colour": {1: "red"}}])
    assert drawn.fingerprint() == plain.fingerprint()
    assert puzzle_from(json.loads(json.dumps(drawn.to_data()))) == drawn != plain
    assert drawn.to_data()["kind"] == plain.to_data()["kind"]
    assert NAMED["red"] in svg(drawn)


def test_a_kind_with_no_layers_says_so():
    with pytest.raises(InputError, match="draw: a sliding puzzle's picture has no layers"):
        Sliding(board="1 2/0 3", draw=[{"text": "board"}])


def test_a_board_that_is_too_large_gives_way_to_its_values():
    puzzle = load_kind("knapsack")(weights=[1] * 301, worth=[1] * 301, capacity=0)
    solution = {"values": {"take": [0] * 301}}
    assert shown(puzzle, solution) == [f"take = {[0] * 301}"]
    assert "too large to draw" in words(puzzle, solution)


def test_a_defined_line_is_drawn_unasked_and_a_layer_can_put_it_in_words():
    puzzle = Sudoku(size=4, define=ZIGZAG, rules=[{"zigzag": ["r1c1", "r1c2", "r2c3"]}])
    said = puzzle.replace(draw=[{"lines": "zigzag", "colour": "red", "says": "Up and down"}])
    for each in (puzzle, said):
        line, _ = next(shapes(backdrop(each).picture))
        assert line.parts == [[CELL * at for at in (0.5 + 0.5j, 1.5 + 0.5j, 2.5 + 1.5j)]]
    assert "zigzag(line) means" in words(puzzle)
    assert words(said) == "Red lines: Up and down."
    assert "zigzag: [r2c3, r2c4]" in words(said.with_rules({"zigzag": ["r2c3", "r2c4"]}))


def test_a_defined_rules_other_arguments_label_its_mark():
    define = {"gap(a, b, by)": "abs(a - b) == by"}
    rules = [{"gap": {"a": "r1c1", "b": "r2c1", "by": 3}}]
    puzzle = Sudoku(size=4, define=define, rules=rules, draw=[{"dots": "gap"}])
    *_, (dot, _), (label, _) = shapes(backdrop(puzzle).picture)
    assert isinstance(dot, Box) and dot.centre == label.at == CELL * (0.5 + 1j)
    assert label.text == "3"


def test_a_sudokus_variables_are_on_its_grid():
    puzzle = load("yin-yang-sudoku")
    [solution] = solve(puzzle, "exhaustive", "one").solutions
    digits = re.findall(r"(\[?)\d", "".join(shown(puzzle, solution)))
    assert [len(each) for each in digits] == [
        x for row in solution["values"]["shaded"] for x in row
    ]
    for each in (puzzle, puzzle.replace(draw=None)):
        shading, _ = next(shapes(backdrop(each, solution).picture))
        assert len(shading.parts) == digits.count("[") and "shaded =" not in words(each, solution)


def test_a_mazes_nodes_take_colours():
    assert shown(load("coloured-nodes"))[0].split() == ["Sr", "g", "r", "g"]
    keys = {"data": {"tint": {2: "purple"}}, "start": 1, "goal": 2, "edges": [[1, 2]]}
    assert NAMED["purple"] in svg(Maze(**keys, draw=[{"shade": "tint"}]))
    with pytest.raises(InputError, match="a map of edges takes shade and text"):
        svg(Maze(**keys, draw=[{"regions": "tint"}]))


def test_a_plan_has_a_board_or_a_row_for_each_step():
    puzzle = load("two-blanks").replace(tiles="1 0 0", target="0 0 1")
    plan = {"actions": ["slide(0, 0, R)", "slide(0, 1, R)"]}
    assert shown(puzzle, plan)[1].split() == [*"1··", *"·1·", *"··1"]
    assert words(puzzle, plan).startswith("Start 1 1: slide(0, 0, R) 1 2: slide(0, 1, R) 1")
    towers = load("hanoi").replace(discs=1, draw=None)
    assert shown(towers, {"actions": ["move(0, 2)"]})[-1] == "1: move(0, 2)   peg = 2"


def test_a_long_plan_shows_some_states_and_every_action():
    puzzle = load("hanoi").replace(discs=1)
    plan = {"actions": ["move(0, 1)", "move(0, 0)"] * 40 + ["move(0, 2)"]}
    assert shown(puzzle, plan)[-2:] == ["One state in 3 is shown.", ", ".join(plan["actions"])]
    assert "81: move(0, 2)" in words(puzzle, plan)


@pytest.mark.parametrize("name", ["queens", "hanoi", "chaos"])
@pytest.mark.parametrize(
    "answer", [{}, 7, {"values": {"q": [1]}}, {"actions": ["no"]}, {"grid": [[1] * 4] * 4}], ids=str
)
def test_a_wrong_answer_is_called_wrong(name, answer):
    puzzle = load(examples()[name])
    assert "Not a solution: " in words(puzzle, answer) and shown(puzzle, answer)
