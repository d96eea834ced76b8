"""`kenzan draw` and `kenzan play`, as commands."""

import os
import re
import sys
from pathlib import Path

import matplotlib.image
import pytest

from kenzan.models import InputError, Maze, Sudoku
from kenzan.models.errors import InputWarning
from kenzan.solvers import solve
from kenzan.view import drawing, page
from kenzan.view.shapes import Group, Text

from support.command import kenzan

SUDOKU = '{"kind": "sudoku", "grid": "1... .4.2 ..4. 4..1"}\n'


def texts(shapes):
    for shape in shapes:
        if isinstance(shape, Group):
            yield from texts(shape.shapes)
        elif isinstance(shape, Text):
            yield shape.text


def test_a_maze_is_drawn_solved_and_a_sudoku_blank(tmp_path):
    out = tmp_path / "both.svg"
    assert kenzan("draw", "abc", "-", "-s", "dfs", "-o", out, input=SUDOKU).returncode == 0
    assert "Cost 10, optimal" in out.read_text()
    assert "Unique" not in out.read_text()


def test_a_limit_that_ran_out_is_said_and_the_puzzle_still_drawn(tmp_path):
    done = kenzan("draw", "hardest-8", "-s", "bfs", "--timeout", 0, "-o", tmp_path / "a.svg")
    assert done.returncode == 3
    assert "Unknown: " in (tmp_path / "a.svg").read_text()


def test_a_png_has_its_shapes_where_the_svg_does(tmp_path):
    """The names would be broken mathematics, and the user's style would blacken the paper."""
    maze = Maze(name=r"$\nonsense{$", grid="S# .G")
    with matplotlib.rc_context({"savefig.facecolor": "black", "text.usetex": True}):
        drawing.write([(maze, None)], tmp_path / "a.png")
    pixels = matplotlib.image.imread(tmp_path / "a.png")[..., :3]
    assert pixels[0, 0].tolist() == [1, 1, 1]
    rows, columns = (abs(pixels * 255 - [0x1D, 0x23, 0x30]).sum(axis=2) < 2)[80:].nonzero()
    assert (columns.min(), columns.max() + 1) == (pixels.shape[1] // 2, pixels.shape[1] // 2 + 64)
    assert rows.max() - rows.min() + 1 == pytest.approx(64, abs=1)


def test_a_missing_letter_is_one_warning(tmp_path):
    with pytest.warns(InputWarning, match="no font") as caught:
        drawing.write([(Maze(name="\U00010900\U000f0000", grid="SG"), None)], tmp_path / "a.pdf")
    assert len(caught) == 1


def test_a_booklet_has_the_puzzles_and_then_their_solutions(tmp_path):
    puzzles = [Sudoku(name=f"p{n}", size=9, meta={"rating": 1.5}) for n in range(7)]
    result = solve(puzzles[0], "backtrack", "unique")
    entries = [(puzzle, result) for puzzle in puzzles]
    pages = [list(texts(each.shapes)) for each in drawing.booklet(entries)]
    assert [each[0] for each in pages] == ["Puzzles", "Puzzles", "Solutions"]
    assert pages[1] == ["Puzzles", "7. p6, rated 1.5", "2"]
    assert pages[2].count("9") == 7 * 9
    drawing.write(entries, tmp_path / "a.pdf")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "a.pdf").read_bytes())) == 3


@pytest.mark.parametrize(("name", "count"), [("a.gif", 1), ("a", 1), ("a.svg", 101)])
def test_an_unfit_target_is_refused(name, count):
    with pytest.raises(InputError, match=r"\.pdf"):
        drawing.check_target(Path(name), count)


@pytest.mark.parametrize(("command", "name"), [("draw", "a.svg"), ("play", "a.html")])
def test_a_bad_puzzle_never_costs_an_existing_file(command, name, tmp_path):
    out, lines = tmp_path / name, SUDOKU + '{"kind": "sudoku", "grid": "12"}\n'
    arguments = [command, "-", "--out", out, *["--no-open"] * (command == "play")]
    assert kenzan(*arguments, input=lines).returncode == 2
    assert out.stat().st_size > 1000
    out.write_text("mine")
    done = kenzan(*arguments, input=lines)
    assert (done.returncode, out.read_text()) == (2, "mine")
    assert "left as it was" in done.stderr


def test_play_with_no_screen_says_where_the_page_is(tmp_path):
    if sys.platform != "linux":
        pytest.skip("only Linux can be without a screen")
    bare = {k: v for k, v in os.environ.items() if not k.endswith(("DISPLAY", "BROWSER"))}
    done = kenzan("play", "diamond", cwd=tmp_path, env=bare)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "Wrote diamond.html; open it in a browser to play\n"
    assert "default-src 'none'" in (tmp_path / "diamond.html").read_text()


def test_the_default_name_replaces_only_a_page_of_ours(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page.write([], Path("bank.html"))
    assert page.target(None, "puzzles/bank.jsonl") == Path("bank.html")
    Path("bank.html").write_text("<p>mine</p>")
    with pytest.raises(InputError, match="not one of Kenzan's pages"):
        page.target(None, "puzzles/bank.jsonl")


def test_the_page_is_opened_by_its_address(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    assert page.open_in_browser(tmp_path / "a b.html")
    assert opened == [f"{tmp_path.resolve().as_uri()}/a%20b.html"]
