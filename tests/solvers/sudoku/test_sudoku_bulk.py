"""The bulk path must print what the ordinary path prints, apart from `seconds`."""

import json
import random
import re
import threading

import numpy as np
import pytest

from kenzan.models import InputError, Sudoku
from kenzan.models.files.reading import entries
from kenzan.solvers import solve
from kenzan.solvers.bulk import Records, entries_or_records
from kenzan.solvers.sudoku import bulk
from kenzan.solvers.sudoku.bitboard.batch import Batch
from kenzan.solvers.sudoku.bulk.check import check

FULL = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
ODD_LINES = [
    "",
    "# a comment",
    "12343412........",
    FULL + " # a remark",
    FULL[:80],
    FULL[:40] + "?" + FULL[41:],
    FULL[:40] + "é" + FULL[41:],
    FULL[:80] + "_",
    FULL + "\r" + FULL,
]


@pytest.fixture(autouse=True)
def short_chunks(monkeypatch):
    monkeypatch.setattr(bulk, "_LINES_A_CHUNK", 64)
    monkeypatch.setattr(bulk, "_FEWEST_LINES", 64)


def plain_lines(count):
    rng = random.Random(0)
    lines = []
    for _ in range(count):
        cells = [rng.choice(".0") if rng.random() < 0.45 else digit for digit in FULL]
        if rng.random() < 0.1:
            cells[rng.randrange(81)] = "5"
        lines.append("".join(cells))
    return lines


def written(folder, lines, name="grids.txt", newline="\n"):
    (folder / name).write_bytes(newline.join(lines).encode())
    return str(folder / name)


def printed(items, task, solver="bitboard"):
    lines = []
    for item in items:
        if isinstance(item, Records):
            lines += bytes(item.text).decode().splitlines()
        elif isinstance(item, InputError):
            lines.append(str(item))
        else:
            lines.append(json.dumps(solve(item, solver, task).to_data()))
    return [re.sub(r'"seconds": [\d.e-]+', '"seconds"', line) for line in lines]


def answered_in_bulk(items):
    return sum(item.count for item in items if isinstance(item, Records))


@pytest.mark.parametrize(
    ("task", "jobs", "newline"),
    [(None, 1, "\n"), ("one", 2, "\r\n"), ("count", 3, "\n"), ("all", 2, "\n")],
)
def test_prints_what_the_ordinary_path_prints(tmp_path, task, jobs, newline):
    lines = plain_lines(300)
    lines[125:125] = ODD_LINES
    path = written(tmp_path, ["# a title", *lines, *ODD_LINES, FULL], newline=newline)
    items = list(entries_or_records(path, "bitboard", task, None, jobs))
    assert answered_in_bulk(items) > 150
    assert printed(items, task) == printed(entries(path), task)


def test_auto_says_who_answered_and_any_file_name_survives(tmp_path):
    path = written(tmp_path, plain_lines(200), name=f"{'9' * 19} é{{1}}'.txt")
    items = list(entries_or_records(path, "auto", None, 1, 1))
    assert answered_in_bulk(items) == 200
    # By the end of a long list, `auto` has turned to the same solver.
    assert printed(items, None)[100:] == printed(entries(path), None, "auto")[100:]


def test_lines_before_a_fault_in_the_file_are_answered(tmp_path):
    path = written(tmp_path, [*plain_lines(150), "\0", FULL])
    lines = printed(entries_or_records(path, "bitboard", None, None, 2), None)
    assert lines == printed(entries(path), None)
    assert len(lines) == 151 and "not a text file" in lines[-1]


@pytest.mark.parametrize(
    ("count", "solver", "task", "timeout"),
    [(60, "auto", None, None), (200, "dlx", None, None), (200, "auto", None, 0)],
)
def test_leaves_other_work_to_the_ordinary_path(tmp_path, count, solver, task, timeout):
    path = written(tmp_path, plain_lines(count))
    assert list(entries_or_records(path, solver, task, timeout, 1)) == list(entries(path))


def test_a_grid_that_takes_long_goes_to_the_path_with_a_clock(tmp_path, monkeypatch):
    step = Batch.step
    monkeypatch.setattr(Batch, "step", lambda batch: step(batch, 10))
    path = written(tmp_path, [*[FULL] * 100, "." * 81, FULL])
    items = list(entries_or_records(path, "auto", None, None, 1))
    assert answered_in_bulk(items) == 101
    assert items[-2] == Sudoku(size=9, grid="." * 81, name=f"{path}:101")


def test_a_wrong_solution_is_not_printed(tmp_path, monkeypatch):
    step = Batch.step

    def spoil(batch):
        step(batch)
        batch.solutions[-1, 0, 80] = 1

    monkeypatch.setattr(Batch, "step", spoil)
    path = written(tmp_path, [FULL[:80] + "."] * 128)
    items = list(entries_or_records(path, "auto", None, None, 1))
    assert [item.name for item in items if isinstance(item, Sudoku)] == [
        f"{path}:64",
        f"{path}:128",
    ]


def test_stopping_early_leaves_no_threads(tmp_path):
    before = threading.active_count()
    items = entries_or_records(written(tmp_path, plain_lines(1000)), "auto", None, None, 2)
    next(items)
    items.close()
    assert threading.active_count() == before


def is_sound(givens, *solutions):
    sound = np.ones(1, bool)
    grids, found = np.array([givens], np.uint8), np.array([solutions], np.uint8)
    check(grids, np.array([len(solutions)]), found, sound)
    return sound[0]


def test_the_check_catches_each_kind_of_fault():
    empty, good = np.zeros(81, int), np.array(list(map(int, FULL)))
    other = good % 9 + 1
    assert is_sound(good, good) and is_sound(empty, good, other)
    assert not is_sound(good, other)
    assert not is_sound(empty, good, good)
    bad_rows, bad_columns = good.copy(), good.copy()
    bad_rows[[0, 9]], bad_columns[[0, 1]] = good[[9, 0]], good[[1, 0]]
    bad_boxes = [(r + c) % 9 + 1 for r in range(9) for c in range(9)]
    for bad in (bad_rows, bad_columns, bad_boxes, good - 1, good + 1, good + 64):
        assert not is_sound(empty, bad)
        assert not is_sound(empty, good, bad)
