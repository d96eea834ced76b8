"""Sets puzzles in a browser, as a person would. The tests share one server and its warm worker."""

import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from kenzan.models import load
from kenzan.solvers import solve

from support.workbench import serving

SUDOKU = """\
# My first variant.
kind: sudoku   # four by four
grid: |
  ....
  ....
  ....
  ....

# Rules come last.
rules:
  - diagonals  # both of them
"""
INVENTION = "define:\n  falls(line): all(a > b for a, b in windows(line, 2))  # downhill\n"
MAZE = "# Open ground.\nkind: maze\ngrid: |  # S to G\n  S...\n  ....\n  ...G\n"
# Twenty pigeons do not fit in nineteen holes, which no search by learning shows in a lifetime.
ENDLESS = """\
kind: model
variables: {sits: {min: 0, max: 1, shape: [20, 19]}}
rules:
  - require: all(any(pigeon) for pigeon in sits)
  - require: all(not (a and b) for hole in zip(*sits) for i, a in enumerate(hole) for b in hole[:i])
"""
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("workbench") / "puzzle.yaml"


@pytest.fixture(scope="module")
def address(path):
    with serving(path) as address:
        yield address


@pytest.fixture
def edit(browser, address, path):
    """Saves a text as another editor would, and opens the page. It may load nothing else."""
    contexts, faults = [], []

    def edit(text, **device):
        path.write_text(text)
        contexts.append(browser.new_context(**device))
        tab = contexts[-1].new_page()
        tab.set_default_timeout(120_000)  # The worker may have to compile the engine first.
        tab.on("pageerror", faults.append)
        tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
        tab.on("request", lambda each: each.url.startswith(address) or faults.append(each.url))
        tab.goto(address)
        tab.locator("#lines", has_text=text.splitlines()[0]).wait_for()
        return tab

    yield edit
    for context in contexts:
        context.close()
    assert faults == []


def status(tab):
    tab.wait_for_selector("body:not([data-busy]):is([data-final], [data-state=error])")
    return tab.inner_text("#status")


def spot(tab, name):
    return tab.locator(f'#spots [data-tag="{name}"]')


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def flagged(tab, sort):
    return {each.get_attribute("data-tag") for each in tab.locator(f"#spots .{sort}").all()}


def test_a_rule_is_invented_and_clues_are_clicked_until_the_sudoku_is_unique(edit, path):
    tab = edit(SUDOKU)
    assert status(tab) == "More than one solution"
    tab.fill("#text", SUDOKU + INVENTION.replace("2))", "2)"))
    assert status(tab) == "The text has an error"
    assert "falls(line)" in tab.inner_text("#lines .wrong")
    tab.fill("#text", SUDOKU + INVENTION)
    status(tab)

    tab.select_option("#rule", "falls")
    spot(tab, "r1c1").click()
    for name in ("r1c2", "r1c3"):
        spot(tab, name).click(modifiers=["Shift"])
    press(tab, "Add")
    givens = {}
    for name in (f"r{row}c{column}" for row in "1234" for column in "1234"):
        if status(tab) == "Unique":
            break
        spot(tab, name).click()
        possible = re.findall(r"\b\d\b", tab.inner_text("#selection"))
        if possible[1:]:
            tab.keyboard.press(possible[-1])
            givens[name] = int(possible[-1])
    assert status(tab) == "Unique" and givens

    puzzle = load(path)
    assert {str(cell): digit for cell, digit in puzzle.givens.items()} == givens
    assert solve(puzzle, "exhaustive", "count").count == 1
    with_rule = SUDOKU + "  - falls: [r1c1, r1c2, r1c3]\n" + INVENTION
    assert re.sub(r"(?m)^  [.1-4]{4}$", "  ....", path.read_text()) == with_rule
    assert tab.input_value("#text") == path.read_text()

    spot(tab, "r1c3").click()
    press(tab, "4")
    assert status(tab) == "No solution" and "r1c3" in flagged(tab, "conflict")
    press(tab, "Undo")
    assert status(tab) == "Unique" and not flagged(tab, "conflict")


def test_a_rule_is_invented_and_walls_are_tapped_until_the_maze_is_unique(edit, path):
    tab = edit(MAZE, viewport={"width": 360, "height": 740}, has_touch=True)
    assert status(tab) == "More than one solution"
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    tab.select_option("#rule", "Invent a rule…")
    tab.fill("[name=name]", "never(way)")
    tab.fill("[name=means]", "way not in headings")
    press(tab, "Add")
    for way in "LU":
        tab.fill("[name=way]", way)
        press(tab, "Add")
        status(tab)
    for name in ("r2c1", "r1c3", "r3c2", "r3c3"):
        assert status(tab) == "More than one solution"
        spot(tab, name).tap()
    assert status(tab) == "Unique"

    grid = "# Open ground.\nkind: maze\ngrid: |  # S to G\n  S.#.\n  #...\n  .##G\n"
    rules = "define:\n  never(way): way not in headings\nrules:\n  - never: L\n  - never: U\n"
    assert path.read_text() == grid + rules
    assert solve(load(path), "exhaustive", "count").count == 1


def test_an_edit_cancels_a_search_that_would_not_end(edit):
    tab = edit(ENDLESS)
    assert tab.inner_text("#status") == "Searching…"
    tab.fill("#text", "kind: n_queens\nn: 3\n")
    assert status(tab) == "No solution"


def test_only_the_page_itself_is_answered(address):
    own = urlsplit(address)

    def answer(path, **headers):
        connection = HTTPConnection(own.hostname, own.port)
        connection.request("GET", path, headers=headers)
        code = connection.getresponse().status
        connection.close()
        return code

    assert own.hostname == "127.0.0.1"
    for name, extra, welcome in (("", {}, 200), ("main.js", {}, 200), ("socket", UPGRADE, 101)):
        assert answer(own.path + name, Origin=f"http://{own.netloc}", **extra) == welcome
        assert answer(f"/guess/{name}", **extra) == 403
        assert answer(own.path + name, Host=f"rebound.example:{own.port}", **extra) == 403
        for origin in ("http://other.example", f"http://127.0.0.1:{own.port + 1}", "null"):
            assert answer(own.path + name, Origin=origin, **extra) == 403
    assert (
        answer("/") == answer(own.path + "../board.py") == answer(own.path + "..%2Fboard.py") == 404
    )
