import pytest

from kenzan.models import verify

from support.planted import SPECIMENS

# These take seconds to shrink or to confirm, and are left to the benchmark.
SLOW = {
    "givens checked in lines only",
    "gives up after 200 guesses",
    "a depth limit of 30",
    "the blank counted in the heuristic",
    "the blank counted in inversions",
    "a closed set kept between calls",
    "pairwise linear conflict",
    "recursion on a long corridor",
    "counts only to 1,000",
    "stops counting at 1,000",
    "an item taken twice",
    "columns checked by their sums",
    "a clue of 0 taken for a run",
    "shaded cells may touch in a column",
    "distances taken for symmetric",
    "a cage may repeat a digit",
    "boards closed when first seen",
    "a visited set that ignores depth",
}
SMALLEST = {
    "greedy by worth for weight": ("n = 2", "n = 3"),
    "the highest digit never tried": "9x9, 1 blank",
    "counts only to two": "blanks",
    "odd-width parity on even boards": "3x2, 1 move from the goal",
    "a stack for a queue": "5 nodes, 5 edges",
    "the order skipped on the last edge": "2 nodes, 1 edge",
    "a visited set that ignores the edge type": "4 nodes, 4 edges",
}
TWINS = {(each.solver, str(each.options)): each for each in SPECIMENS}.values()


def test_there_are_ten_bugs_for_each_kind():
    for kind in ("sudoku", "sliding", "maze"):
        assert len({each.bug for each in SPECIMENS if each.kind == kind}) >= 10


@pytest.mark.parametrize(
    "specimen", [s for s in SPECIMENS if s.bug not in SLOW], ids=lambda s: s.name
)
def test_a_planted_bug_is_caught_confirmed_and_shrunk(specimen):
    report = specimen.check(is_buggy=True, first=True, budget=120)
    [finding] = report.findings
    assert report.verdict == "fail"
    assert finding.fault in specimen.faults.split()
    assert finding.confirmed
    assert finding.repeatable
    assert finding.size.endswith(SMALLEST.get(specimen.bug, ""))
    assert all(verify(finding.puzzle, each) for each in finding.expected.solutions)


@pytest.mark.parametrize("specimen", TWINS, ids=lambda s: s.name)
def test_its_twin_passes(specimen):
    report = specimen.check(is_buggy=False, max_puzzles=24, budget=120)
    report.raise_for_faults()
    assert not report.notes
