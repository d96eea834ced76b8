"""Plays the page in a browser, as a person would."""

import json

import pytest

from kenzan.models import Maze, Sliding, Sudoku, load
from kenzan.view import page

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
SMALL = Sudoku(name="small", grid="1... .4.2 ..4. 4..1")
SMALL_SOLUTION = "1234341221434321"
X_WING = Sudoku(
    name="winged",
    grid="..5.2......6..7....4856..7.5....6.3...4...1...1.7....2.6..8421....6..4......9.3..",
)
# Asks for hints and applies them to the end. It gives each, with whether all of it was in view.
EVERY_HINT = """() => {
  const [node, hints] = [document.getElementById("status"), []];
  const ask = () => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "?", bubbles}));
  const bubbles = true;
  while (hints.length < 100 && !node.textContent.startsWith("Solved")) {
    ask();
    const isInView = node.getBoundingClientRect().bottom <= innerHeight;
    hints.push([node.textContent, isInView && node.scrollHeight <= node.clientHeight]);
    ask();
  }
  return hints;
}"""


@pytest.fixture
def play(tmp_path, open_page):
    def play(*puzzles, **device):
        page.write([page.game(puzzle, 60) for puzzle in puzzles], tmp_path / "page.html")
        tab = open_page(tmp_path / "page.html", reduced_motion="reduce", **device)
        tab.wait_for_selector("body[data-ready]")
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
        return tab

    return play


def status(tab):
    return tab.inner_text("#status")


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)
    return status(tab)


def click(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()
    return status(tab)


def reload(tab):
    tab.reload()
    tab.wait_for_selector("body[data-ready]")


def watch(tab, name):
    tab.clock.install()
    click(tab, name)
    tab.clock.run_for(60_000)
    return status(tab)


def test_a_sudoku_is_played_to_its_end_by_touch(play):
    tab = play(SMALL, **PHONE)
    for cell, digit in enumerate(SMALL_SOLUTION):
        if not SMALL.cells[cell]:
            assert "Solved" not in status(tab)
            tab.get_by_role("gridcell").nth(cell).tap()
            tab.get_by_role("button", name=digit).tap()
    assert status(tab).startswith("Solved")


def test_pencil_marks_clashes_and_undo_survive_a_reload(play):
    tab = play(SMALL)
    assert (
        press(tab, "Shift+Digit2", "Space", "3", "Space", "ArrowRight", "1")
        == "This breaks the rule that no digit repeats in row 1."
    )
    reload(tab)
    cells = tab.get_by_role("gridcell")
    labels = [cells.nth(cell).get_attribute("aria-label") for cell in range(3)]
    assert labels == ["r1c1, 1, given, clash", "r1c2, empty, pencilled 2 3", "r1c3, 1, clash"]
    assert press(tab, "?") == "r1c3 is not 1."
    assert press(tab, "Control+z") == "10 cells to fill."


def test_a_full_grid_that_breaks_a_rule_is_not_solved(play):
    puzzle = Sudoku(grid="." + SMALL_SOLUTION[1:], rules=[{"require": "r1c1 > r1c2"}])
    tab = play(puzzle)
    assert "no solution" in status(tab)
    assert press(tab, "1") == "This breaks the rule “r1c1 > r1c2”."


def test_a_bank_is_searched_by_technique_and_hints_finish_the_puzzle(play):
    tab = play(SMALL, X_WING, **PHONE)
    tab.get_by_label("Technique").select_option("x_wing")
    assert tab.inner_text("h1") == "winged"
    hints = dict(tab.evaluate(EVERY_HINT))
    assert all(hints.values())
    assert status(tab).startswith("Solved")
    assert {"X-wing", "Hidden single"} <= {hint.partition(":")[0] for hint in hints}
    reload(tab)
    assert tab.get_by_role("option", selected=True).last.inner_text() == "✓ 3.2 · winged"
    assert tab.get_by_label("Technique").input_value() == "x_wing"
    tab.get_by_label("Rating").select_option("1")
    assert tab.inner_text("h1") == "small"


def test_a_sliding_puzzle_is_played_to_its_end(play):
    tab = play(Sliding(board="0 1 2/4 5 3"))
    assert click(tab, "Tile 5, row 2, column 2") == "That tile has no free run to the gap."
    assert click(tab, "Tile 2, row 1, column 3") == "2 moves."
    assert press(tab, "Backspace") == "0 moves."
    press(tab, "ArrowLeft", "ArrowLeft")
    reload(tab)
    assert press(tab, "ArrowUp") == "Solved in 3 moves! None do better."


def test_watching_claims_no_more_than_is_known(play):
    tab = play(Sliding(board="2 1 3/4 5 0"), Sliding(board="0 1 2/4 5 3"))
    assert click(tab, "Watch the solution") == "This board has no solution."
    assert click(tab, "Shuffle") == "0 moves."
    assert "may be far from the best" in watch(tab, "Watch the solution")
    assert tab.locator(".tile.home").count() == 5
    assert click(tab, "Back to my game") == "0 moves."
    click(tab, "Next")
    assert click(tab, "Watch the solution") == "A best solution: 3 moves."


def test_a_maze_is_walked_to_its_end_in_order(play):
    tab = play(load("abc"), **PHONE)
    assert "in the order A, B, C, and round again, starting with A" in tab.inner_text("#captions")
    assert press(tab, "2") == "At 2 after 1 step."
    assert press(tab, "2") == "No road leads there from here."
    assert press(tab, "6", "1", "0") == "At 10 after 3 steps."
    assert click(tab, "Restart") == "At 1 after 0 steps."
    assert click(tab, "Undo restart") == "At 10 after 3 steps."
    click(tab, "Restart")
    assert press(tab, "ArrowRight", "ArrowRight") == "C cannot come next. B is due."
    assert click(tab, "To 6 by B") == "At 6 after 2 steps."
    for node in (10, 11, 7, 3, 4, 8, 12, 16):
        assert "Solved" not in status(tab)
        box = tab.locator("svg text").get_by_text(str(node), exact=True).bounding_box()
        tab.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert status(tab) == "Solved in 10 steps! None do better."


def test_wolves_are_hidden_until_met_and_the_search_backtracks(play):
    tab = play(load("wolves"))
    wolves = tab.locator("[data-tag^=wolf]:visible")
    assert wolves.count() == 0
    assert press(tab, *["ArrowRight"] * 3) == "A wolf is at 4! Try another way."
    assert wolves.count() == 1
    assert (
        watch(tab, "Watch the blind search") == "The blind search reached a goal, after 30 steps."
    )
    assert wolves.count() == 4
    assert click(tab, "Back to my game") == "At 3 after 2 steps."


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        ("visit_all", "You are at a goal, but you have not been to r2c1."),
        ("longest", "You reached a goal in 1 step. The longest costs 3."),
    ],
)
def test_reaching_the_goal_is_not_always_solving(play, rule, verdict):
    assert press(play(Maze(grid="SG ..", rules=[rule])), "ArrowRight") == verdict


def test_a_tap_on_a_grid_steps_towards_it(play):
    tab = play(Maze(grid="S...G"), **PHONE)
    tab.locator(".map svg").tap()
    assert status(tab) == "At r1c2 after 1 step."


def test_names_stay_text_and_damaged_progress_is_dropped(play):
    name = "</script><img src=x>$script"
    maze = Maze(name=name, start=1, goal=name, edges=[[1, name, name]])
    tab = play(maze, SMALL, Sliding(board="0 1/3 2"))
    assert tab.inner_text("h1") == name
    assert click(tab, f"To {name} by {name}").startswith("Solved")
    click(tab, "Next")
    press(tab, "2")
    click(tab, "Next")
    damaged = (
        '{"progress": {"history": [{"digits": [1]}], "edges": [9], "pushes": [], "shuffle": 1}}'
    )
    tab.evaluate("text => Object.keys(localStorage).forEach(k => localStorage[k] = text)", damaged)
    reload(tab)
    shown = [status(tab), click(tab, "Next"), click(tab, "Next")]
    assert shown == ["At 1 after 0 steps.", "10 cells to fill.", "0 moves."]


def test_two_tabs_share_one_game_and_keys_stay_with_the_board(play):
    older = play(SMALL, Sliding(board="0 1 2/4 5 3"), load("diamond"))
    newer = older.context.new_page()
    newer.goto(older.url)
    newer.wait_for_selector("body[data-ready]")
    assert press(newer, "2", "ArrowRight", "3") == "8 cells to fill."
    older.get_by_text("8 cells to fill.").wait_for()
    assert press(older, "ArrowDown", "ArrowLeft", "3") == "7 cells to fill."
    newer.close()

    for name in ("Next", "Next", "Next", "Undo"):
        click(older, name)
    assert press(older, "Space", "Space") == "8 cells to fill."
    older.focus("#puzzle")
    assert press(older, "ArrowDown", "ArrowLeft", "1", "s", "d") == "7 cells to fill."
    # On a French keyboard, a digit needs Shift.
    shifted = {"key": "4", "code": "Digit4", "shiftKey": True}
    older.get_by_role("gridcell").nth(3).click()
    older.dispatch_event("[aria-selected=true]", "keydown", shifted)
    assert status(older) == "6 cells to fill."


def test_a_shuffle_can_be_undone_and_earns_no_tick(play):
    tab = play(Sliding(name="loyd", board="2 1/3 0"), SMALL)
    press(tab, "ArrowDown")
    click(tab, "Shuffle")
    opposite = {"U": "ArrowDown", "D": "ArrowUp", "L": "ArrowRight", "R": "ArrowLeft"}
    [saved] = tab.evaluate("Object.values(localStorage).filter(v => v.includes('shuffle'))")
    plan = json.loads(saved)["progress"]["shuffle"]["plan"]
    assert press(tab, *map(opposite.get, plan)).startswith("Solved")
    assert tab.get_by_role("option", selected=True).last.inner_text() == "loyd"
    reload(tab)
    assert press(tab, *["Backspace"] * (len(plan) + 1)).startswith("1 move. This board cannot")


def test_progress_from_the_released_page_opens_and_newer_rules_are_played(play):
    old = [SMALL, load("abc"), Sliding(board="0 1 2/4 5 3")]
    newer = ("no-left-turn", "resting-tiles", "top-row", "yin-yang-sudoku", "zero-to-eight")
    tab = play(*old, *map(load, newer))
    history = [{"digits": [1, 2, *SMALL.cells[2:]], "marks": [0] * 16, "learnt": 0}]
    stored = [{"history": history}, {"edges": [0], "met": []}, {"shuffle": None, "pushes": ["RR"]}]
    for puzzle, progress in zip(old, stored, strict=True):
        entry = [f"kenzan:1:{puzzle.fingerprint()[:16]}", json.dumps({"progress": progress})]
        tab.evaluate("([key, text]) => localStorage.setItem(key, text)", entry)
    reload(tab)
    shown = [status(tab), click(tab, "Next"), click(tab, "Next")]
    assert shown == ["9 cells to fill.", "At 2 after 1 step.", "2 moves."]
    click(tab, "Next")
    assert press(tab, "ArrowUp", "ArrowUp", "ArrowLeft").startswith("That would break the rule")
    click(tab, "Next")
    assert press(tab, "ArrowDown").startswith("This breaks the rule")
    click(tab, "Next")
    assert press(tab, "ArrowDown", "ArrowLeft", "ArrowUp").startswith("Solved in 3 moves")
    click(tab, "Next")
    square = ["1", "ArrowRight", "1", "ArrowDown", "1", "ArrowLeft", "1"]
    assert press(tab, ".", *square) == "This breaks the rule “No 2x2 square is of one colour”."
    click(tab, "Next")
    press(tab, "0")
    assert tab.get_by_role("gridcell").first.get_attribute("aria-label").startswith("r1c1, 0")
