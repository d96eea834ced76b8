import itertools
import time

import pytest

from kenzan.generate import bank
from kenzan.generate.bank import generate
from kenzan.generate.maze import HardMazeOrder, MazeOrder
from kenzan.generate.sliding import SlidingOrder
from kenzan.generate.sliding.generator import solved_board
from kenzan.generate.sudoku import SudokuOrder
from kenzan.models import InputError, Sudoku, read
from kenzan.solvers import Unfinished, solve

from support.command import kenzan

BOARDS = SlidingOrder(solved_board(2, 2))
SUDOKU = SudokuOrder(Sudoku(size=9), needs=("naked_triple",))


def fill(path, count, order=BOARDS, **options):
    list(generate(order, count, out=path, **options))
    return path.read_bytes()


def test_a_run_cut_off_anywhere_continues_to_the_same_file(tmp_path):
    whole = fill(tmp_path / "whole.jsonl", 6)
    line_ends = [at for at, byte in enumerate(whole) if byte == ord("\n")]
    for cut in {0, 1, *range(5, len(whole), 37), *(at + d for at in line_ends for d in (-1, 0, 1))}:
        (path := tmp_path / "cut.jsonl").write_bytes(whole[:cut])
        assert fill(path, 6) == whole


def test_the_number_of_processes_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(bank, "_SECONDS_ALONE", 0)
    alone = fill(tmp_path / "one.jsonl", 3, SUDOKU, seed=5)
    assert fill(tmp_path / "two.jsonl", 3, SUDOKU, seed=5, jobs=2) == alone
    assert fill(tmp_path / "other.jsonl", 3, SUDOKU, seed=6) != alone


def test_other_runs_in_the_bank_are_kept_and_never_repeated(tmp_path):
    first = fill(path := tmp_path / "bank.jsonl", 8)
    with pytest.raises(Unfinished, match=r"4 of 8 made.*repeats"):
        fill(path, 8, seed=1)
    assert path.read_bytes().startswith(first)
    boards = [puzzle.fingerprint() for puzzle in read(path)]
    assert len(boards) == len(set(boards)) == 12


@pytest.mark.parametrize(
    "text", [b"my notes", b"kind: maze\n", b'[1]\n{"kind": "su', b"\xff\xfe\n"]
)
def test_a_file_that_is_not_a_bank_is_left_alone(tmp_path, text):
    (path := tmp_path / "notes.jsonl").write_bytes(text)
    with pytest.raises(InputError, match=r"notes\.jsonl:1"):
        fill(path, 1)
    assert path.read_bytes() == text


def test_two_runs_cannot_share_a_bank(tmp_path):
    pytest.importorskip("fcntl")
    running = generate(BOARDS, 2, out=(path := tmp_path / "bank.jsonl"))
    next(running)
    with pytest.raises(InputError, match="another run"):
        fill(path, 2)
    running.close()


def test_an_impossible_request_ends_at_the_time_limit():
    done = kenzan("generate", "sudoku", "--rating", "1.3-1.4", "--timeout", 0.2)
    assert (done.returncode, done.stdout) == (3, "")
    assert "0 of 1 made: the time limit" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "task", "expected"),
    [
        (["maze", "--size", "3x4"], "count", {"count": 1}),
        (["sliding", "--size", "2x3", "--distance", 9], "best", {"cost": 9}),
        (["sliding", "--size", "2x3", "--unsolvable"], "best", {"status": "unsolvable"}),
    ],
)
def test_the_other_kinds(tmp_path, arguments, task, expected):
    path = tmp_path / "bank.jsonl"
    done = kenzan("generate", *arguments, "--count", 2, "--out", path, "--json")
    assert done.returncode == 0
    assert done.records == [puzzle.to_data() for puzzle in read(path)]
    assert len(done.records) == 2
    for puzzle in read(path):
        assert expected.items() <= solve(puzzle, task=task).to_data().items()


@pytest.mark.parametrize(
    "order",
    [MazeOrder(700, 700), HardMazeOrder(700), SlidingOrder(solved_board(2, 4), distance=36)],
)
def test_long_work_stops_when_the_clock_passes_the_limit(order, monkeypatch):
    """This clock gains a second at each look, so an order that seldom looks would be filled."""
    monkeypatch.setattr(time, "monotonic", itertools.count().__next__)
    with pytest.raises(Unfinished, match="0 of 1 made: the time limit of 20 s ran out"):
        next(generate(order, timeout=20))
