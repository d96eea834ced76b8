"""What the searches tell the page."""

from pathlib import Path

import pytest

from kenzan.compare.workbench.jobs import Analysing, CrossChecking
from kenzan.compare.workbench.reading import Reader
from kenzan.models import Maze, Sudoku
from kenzan.models.files.hints import NO_HINTS
from kenzan.solvers import solve


def read(text):
    return Reader(Path("p.yaml"), NO_HINTS).read(text, 0)


def last_news(puzzle):
    return list(Analysing(puzzle, None))[-1]


@pytest.mark.parametrize(
    "text",
    [
        "kind: sudoku\nsize: 4\n",
        "kind: maze\ngrid: S.. ... ..G\n",
        "kind: slitherlink\nclues: ../..\n",
        "kind: n_queens\nn: 4\n",
    ],
)
def test_the_suggested_clues_go_into_the_text_and_make_it_unique(text):
    news = last_news(read(text).puzzle)
    assert news["state"] == "many"
    assert (
        solve(read(read(text).with_clues(news["changes"])).puzzle, "exhaustive", "count").count == 1
    )


def test_a_cells_options_are_its_digits_in_all_solutions():
    puzzle = Sudoku(grid="12.. ..1. .... ....", rules=[{"thermo": ["r4c1", "r4c2"]}])
    grids = [each["grid"] for each in solve(puzzle, "exhaustive", "all").solutions]
    assert len(grids) > 1
    assert last_news(puzzle)["options"] == {
        f"r{r + 1}c{c + 1}": sorted({str(grid[r][c]) for grid in grids})
        for r in range(4)
        for c in range(4)
    }


def test_no_border_is_drawn_beside_a_cell_that_is_not_certain():
    board = read("kind: fillomino\nclues: 1../...\n").board

    def strokes(last):
        sizes = [[[1], [2], [2]], [[3], [3], last]]
        return board.layer(board.marks({"values": {"sizes": sizes}}, None)).count("<path")

    assert strokes([1, 3]) == board.to_data()["picture"].count("<path") < strokes([3])


def test_a_kind_with_no_board_lists_its_candidates():
    listing = last_news(read("kind: n_queens\nn: 4\n").puzzle)["listing"]
    assert listing == ["q[0]: 2, 3", "q[1]: 1, 4", "q[2]: 1, 4", "q[3]: 2, 3"]


@pytest.mark.parametrize(("shown", "verdict"), [(2, "agree"), (None, "agree"), (1, "disagree")])
def test_the_cross_check_judges_the_pages_own_status_too(shown, verdict):
    [news] = CrossChecking(Maze(grid="S. .G"), shown, None)
    assert news["verdict"] == verdict
