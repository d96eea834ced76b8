"""The benchmark's restating of the Interactive Sudoku Solver's puzzles."""

import sys

import pytest

from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve

from support import ROOT, public_data

sys.path.append(str(ROOT))
from benchmarks.iss_collection import accepts_published, restate, restated_data


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (".Shape~4x4", 288),
        (".Shape~4x4~0-3.NoBoxes.~R1C1_0_1", 288),
        (".Shape~4x4.Or.~R1C1_1.And.~R1C1_2.~R1C2_1.End.End", 72 + 24),
        (".Shape~4x4.Regex~MVteMl0uKg~R1C1~R1C2~R1C3~R1C4", 48),  # 1[^2].*
        (".Shape~4x4.Var~A~~1.SameValues~2~VA~R1C1.~VA_1_2_3", 216),
    ],
)
def test_a_small_puzzle_has_the_count_that_symmetry_gives(text, count):
    assert solve(puzzle_from(restate(text)), "search", "count").count == count


def test_a_sample_of_published_solutions_is_accepted(monkeypatch):
    public_data("sudoku/iss_variants.jsonl")
    monkeypatch.setenv("KENZAN_SAMPLE", "18")
    plain = [d for d in restated_data() if d["meta"]["solution"] and "variables" not in d]
    assert len(plain) > 7 and all(accepts_published(puzzle_from(data)) for data in plain)
