"""Known answers: `expect`, `--expect`, and what a file publishes."""

from dataclasses import replace

import pytest

from kenzan.compare import compare
from kenzan.models import Sliding, Sudoku, load
from kenzan.solvers import solve
from kenzan.solvers.expecting import contradiction, published_contradictions

from support.command import kenzan

LOOP = load("diamond-loop")  # four paths, of which the shortest costs 2


@pytest.mark.parametrize(
    ("expect", "contradicted_under"),
    [
        ({"count": 4, "cost": 2}, ""),
        ({"count": 0}, "one unique count all best"),
        ({"count": 1}, "unique count all"),
        ({"count": 2}, "count all"),
        ({"count": 5}, "count all"),
        ({"cost": 1}, "all best"),
        ({"cost": 99}, "one unique all best"),
        ({"solution": [1, 2, 4]}, ""),
        ({"solution": {"nodes": ["1", "4"], "edges": [0]}}, "one unique count all best"),
    ],
)
def test_each_task_checks_what_it_can(expect, contradicted_under):
    puzzle = LOOP.replace(expect=expect)
    tasks = ("one", "unique", "count", "all", "best")
    assert " ".join(t for t in tasks if solve(puzzle, "dfs", t).unexpected) == contradicted_under


def test_no_solution_contradicts_all_but_a_count_of_none():
    blocked = LOOP.with_rules({"max_length": 1})
    for expect, fits in [({"count": 0}, True), ({"count": 1}, False), ({"cost": 2}, False)]:
        assert (solve(blocked.replace(expect=expect), "dfs").unexpected is None) == fits


def test_an_unfinished_answer_contradicts_only_what_it_has_passed():
    count = replace(solve(LOOP, "dfs", "count"), complete=False)
    assert "at least 4" in contradiction(LOOP.replace(expect={"count": 3}), count)
    assert contradiction(LOOP.replace(expect={"count": 9}), count) is None
    best = replace(solve(LOOP, "dfs", "best"), complete=False)
    assert contradiction(LOOP.replace(expect={"cost": 3}), best)
    assert contradiction(LOOP.replace(expect={"cost": 1}), best) is None
    assert contradiction(LOOP.replace(expect={"cost": 1}), replace(best, bound=2))


def test_solvers_that_agree_with_each_other_can_still_disagree_with_expect():
    comparison = compare(LOOP.replace(expect={"count": 5}), ["dfs", "constraint"], "count")
    assert (comparison.verdict, comparison.blame) == ("disagree", [])
    assert [evidence.fault for evidence in comparison.evidence] == ["unexpected"]


@pytest.mark.parametrize(
    ("puzzle", "right", "wrong"),
    [
        (Sliding(board="1 2 3/0 4 5"), {"optimal": "2", "solution": "RR"}, {"length": "4"}),
        (LOOP, {"optimal": "2.00000001"}, {"optimal": "2.41421356"}),
        (
            Sudoku(grid="123. 3412 2143 4321"),
            {"solution": "1234341221434321", "moves": "7"},
            {"solution": "1233341221434321"},
        ),
    ],
)
def test_published_answers(puzzle, right, wrong):
    result = solve(puzzle)
    assert list(published_contradictions(puzzle.replace(meta=right), result)) == []
    assert len(list(published_contradictions(puzzle.replace(meta=wrong), result))) == 1


def test_the_command_exits_1_on_expect_and_only_warns_of_a_published_answer():
    text = "kind: sliding\nboard: 1 2 3/0 4 5\nmeta: {optimal: 4}"
    done = kenzan("solve", "-", input=text)
    assert done.returncode == 0 and "warning" in done.stderr and "optimal 4" in done.stderr
    done = kenzan("solve", "-", "--expect", "cost=3", "--json", input=text)
    assert done.returncode == 1 and "expected cost 3" in done.records[0]["unexpected"]
    assert kenzan("solve", "-", "--expect", "cots=3", input=text).returncode == 2


def test_the_bulk_path_checks_the_count(tmp_path):
    full = "".join(str((3 * r + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))
    lines = ["." + full[1:]] * 1200
    lines[700] = full.replace("1", ".").replace("2", ".")
    (tmp_path / "list.txt").write_text("\n".join(lines))
    done = kenzan("solve", tmp_path / "list.txt", "--json", "--expect", "count=1")
    assert (done.returncode, len(done.records)) == (1, 1200)
    assert [i for i, record in enumerate(done.records) if "unexpected" in record] == [700]


def test_a_study_takes_a_changed_expectation_without_running_again(tmp_path):
    study = tmp_path / "study.yaml"
    study.write_text("puzzles: [{file: diamond, expect: {cost: 2}}]\nsolvers: [dfs]")
    assert kenzan("bench", study, "--out", tmp_path / "out").returncode == 0
    done = kenzan("bench", study, "--out", tmp_path / "out", "--expect", "cost=3")
    assert done.returncode == 1 and "0 new runs" in done.stdout and "expected cost" in done.stdout
