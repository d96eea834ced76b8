"""Importing f-puzzles files and links."""

import json

import pytest

from kenzan.compare import compare
from kenzan.models import InputError, Sudoku, load, read, verify
from kenzan.models.errors import InputWarning

from support import public_data
from support.sudoku import all_solutions

GRIDS = [solution["grid"] for solution, _ in all_solutions(Sudoku(size=4))]
TOUCHING = [((r, c), (r + y, c + 1 - y)) for r in range(4) for c in range(4) for y in (0, 1)]


@pytest.fixture
def imported(tmp_path):
    def make(first_cell=None, **keys):
        grid = [[{} for _ in range(4)] for _ in range(4)]
        grid[0][0] = first_cell or {}
        file = tmp_path / "puzzle.json"
        file.write_text(json.dumps({"size": 4, "grid": grid} | keys, indent=1))
        return load(file)

    return make


@pytest.mark.filterwarnings("ignore::kenzan.models.errors.InputWarning")
def test_published_variants_are_unique_and_links_match_files():
    path = public_data("sudoku/fpuzzles_variants.jsonl")
    records = list(map(json.loads, path.read_text().splitlines()))
    for puzzle, record in zip(read(path), records, strict=True):
        linked = load(f"https://f-puzzles.com/?load={record['fpuzzles_lz']}")
        assert linked.fingerprint() == puzzle.fingerprint()
        comparison = compare(puzzle, ["cpsat", "search"], "unique")
        assert comparison.verdict == "agree"
        [solution] = comparison.results[0].solutions
        assert "".join(str(d) for row in solution["grid"] for d in row) == record["solution"]


@pytest.mark.parametrize(
    ("keys", "keeps"),
    [
        ({"first_cell": {"value": 2}}, lambda g: True),
        ({"first_cell": {"value": 2, "given": True}}, lambda g: g[0][0] == 2),
        ({"first_cell": {"givenPencilMarks": [1, 4]}}, lambda g: g[0][0] in (1, 4)),
        ({"diagonal+": True}, lambda g: len({g[3 - i][i] for i in range(4)}) == 4),
        (
            {"difference": [{"cells": ["R1C1", "R1C2"], "value": "3"}]},
            lambda g: g[0][0] * g[0][1] == 4,
        ),
        ({"ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}, lambda g: g[0][0] * g[0][1] == 3),
        (
            {"whispers": [{"lines": [["R1C1", "R1C2"]], "value": "3"}]},
            lambda g: g[0][0] * g[0][1] == 4,
        ),
        ({"whispers": [{"lines": [["R1C1", "R1C2"]]}]}, lambda g: abs(g[0][0] - g[0][1]) >= 2),
        ({"antiking": "false"}, lambda g: True),
        ({"killercage": [{"cells": ["R1C1", "R4C4"]}]}, lambda g: g[0][0] != g[3][3]),
        ({"xsum": [{"cell": "R5C1", "value": "3"}]}, lambda g: (g[3][0], g[2][0]) == (2, 1)),
        (
            {"maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}]},
            lambda g: g[0][0] > g[1][0] and g[0][1] > max(g[1][1], g[0][2]),
        ),
        (
            {"negative": ["xv"]},
            lambda g: all(g[r][c] + g[y][x] != 5 for (r, c), (y, x) in TOUCHING if max(y, x) < 4),
        ),
        (
            {"arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R2C1", "R2C2"], ["R1C1", "R2C3"]]}]},
            lambda g: g[0][0] == g[1][0] + g[1][1] == g[1][2],
        ),
    ],
)
def test_constraints_mean_what_f_puzzles_means(imported, keys, keeps):
    puzzle = imported(**keys)
    assert [bool(verify(puzzle, {"grid": grid})) for grid in GRIDS] == list(map(keeps, GRIDS))


def test_an_unknown_constraint_is_refused_by_name(imported):
    with pytest.raises(InputError, match=r"puzzle\.json:\d+.*'nabner'"):
        imported(nabner=[{"lines": [["R1C1", "R1C2"]]}])


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"killercage": [{"cells": ["R1C1", "R1C2"], "sum": 3}]}, "the setting 'sum'"),
        ({"thermometer": [{"cells": ["R1C1", "R1C2"]}]}, "the setting 'cells'"),
        ({"thermometer": [{}]}, "needs its 'lines'"),
        ({"metadata": {"antiknight": True}}, "the setting 'antiknight'"),
    ],
)
def test_no_part_of_a_constraint_is_dropped(imported, keys, cause):
    with pytest.raises(InputError, match=cause):
        imported(**keys)


def test_a_drawing_that_stands_for_an_unlisted_constraint_gets_a_warning(imported):
    with pytest.warns(InputWarning, match="decoration"):
        imported(line=[{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Nabner"}])


def test_free_text_rules_get_a_warning(imported):
    with pytest.warns(InputWarning, match="free-text"):
        imported(ruleset="Digits in the corners are prime.")


def test_a_damaged_link_is_bad_input():
    with pytest.raises(InputError, match="damaged"):
        load("https://f-puzzles.com/?load=N4IgzglgXgpiBcBOANCALhNAbO8QGEsI")
