"""Small files of the shapes that public repositories have, each with its known answer."""

import warnings
from decimal import Decimal
from pathlib import Path

import pytest

from kenzan.models import InputError, load
from kenzan.models.errors import InputWarning
from kenzan.models.files.reading import entries
from kenzan.solvers import solve

pytestmark = pytest.mark.filterwarnings("ignore::kenzan.models.errors.InputWarning")
FILES, FPUZZLES = (Path(__file__).parent / "samples" / name for name in ("files", "fpuzzles"))


@pytest.mark.parametrize(
    ("file", "hints", "cost"),
    [
        ("grid01.csv", {"start": "r1c1", "goal": "r5c5"}, 12),
        ("grid01.csv", {"start": "r1c1", "goal": "r5c5", "wall": "1"}, 12),
        ("roads.gr", {"start": 1, "goal": 3}, 10),
        ("snail.txt", {"goal": "snail"}, 1),
        ("shift-jis.csv", {"start": "東京", "goal": "大阪"}, 3),
        ("yed.graphml", {"start": "n0", "goal": "n2", "weight": "EdgeLabel"}, 2),
        ("yed.graphml", {"start": "home", "goal": "inn", "weight": "EdgeLabel"}, 2),
        ("igraph.graphml", {"start": "home", "goal": "inn"}, 2),
        ("igraph.graphml", {"start": "n0", "goal": "n1"}, 2),
        ("snap.txt", {"start": 0, "goal": 120}, 120),
        ("counted-edges.txt", {"start": 0, "goal": 3}, Decimal("0.8")),
        ("nodelink.json", {"start": "a", "goal": "c"}, 2),
        ("roads.dot", {"start": "a", "goal": "c"}, 2),
        ("pacman.lay", {}, 6),
        ("ab.txt", {}, 6),
        ("mouse.txt", {}, 3),
    ],
)
def test_costs(file, hints, cost):
    puzzle = load(FILES / file, **hints)
    assert solve(puzzle, "dijkstra" if puzzle.kind == "maze" else "bfs", "best").cost == cost


@pytest.mark.parametrize(
    ("file", "hints", "warning"),
    [
        ("grid01.csv", {"start": 1, "goal": 5}, "it may be a grid"),
        ("yed.graphml", {"start": "n0", "goal": "n2"}, "not read: .'edgelabel'"),
        ("snail.txt", {}, "names no goal, so it is the standard one"),
    ],
)
def test_doubts(file, hints, warning):
    with pytest.warns(InputWarning, match=warning):
        load(FILES / file, **hints)


@pytest.mark.parametrize(
    ("file", "first_row"),
    [
        ("nested.json", [1, 3, 2, 4]),
        ("wrapped.json", [1, 3, 2, 4]),
        ("question.txt", [1, 2, 3, 4, 5, 6, 7, 8, 9]),
        ("hodoku.txt", [1, 2, 3, 4, 5, 6, 7, 8, 9]),
        ("v4.opensudoku", [3, 2, 4, 8, 7, 6, 5, 9, 1]),
    ],
)
def test_sudokus(file, first_row):
    [solution] = solve(load(FILES / file), "backtrack", "all").solutions
    assert list(solution["grid"][0]) == first_row


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("grid01.csv", "say --format cells or --format matrix"),
        ("snap.txt", "give --start NODE and --goal NODE"),
        ("counted-edges.txt", "give --start NODE and --goal NODE"),
        ("excel-mangled.csv", "a spreadsheet has turned this grid into the number"),
        ("formula.cnf", "CNF, which Kenzan does not read"),
    ],
)
def test_one_message_with_the_cause(file, message):
    [error] = entries(FILES / file)
    assert isinstance(error, InputError) and message in error.cause


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("given_marks", 72),
        ("rsl_latin", 576),
        *((name, 288) for name in ("cage0", "lk0", "renban_loop", "xv_blank")),
        *((name, 288) for name in ("fog", "foglight", "metadata")),
        ("entropic4", 12 * 12),  # 1 and 4 with a 2 or a 3, in any order, and 12 grids for each row
        ("whisper_export", 6 * 24),
    ],
)
def test_f_puzzles_counts(name, count):
    with warnings.catch_warnings(action="error", category=InputWarning):
        assert solve(load(FPUZZLES / f"{name}.json"), "constraint", "count").count == count


def test_a_little_killer_goes_where_it_points():
    [rule] = load(FPUZZLES / "lk_nocells.json").rules
    assert rule.value == {"cells": ["r1c2", "r2c3", "r3c4"], "sum": 6}


@pytest.mark.parametrize(
    ("name", "setting"),
    [("modular_value", "value"), ("even_extra", "cells"), ("cell_unknown", "bogusConstraint")],
)
def test_f_puzzles_settings_that_are_not_read(name, setting):
    with pytest.raises(InputError, match=f"the setting '{setting}'"):
        load(FPUZZLES / f"{name}.json")
