import itertools
import os
import threading
import time
from dataclasses import replace
from functools import partial

import networkx
import pytest

from kenzan.compare import check
from kenzan.compare.check import confirmation as confirming
from kenzan.models import InputError, load
from kenzan.solvers import references, solve

from support.planted import maze, sliding, sudoku

quick = partial(check, budget=120, max_puzzles=30, first=True)
shortest = partial(maze.on_arcs, bug=None)


def test_a_closure_that_no_pickle_could_hold_is_checked_and_left_untouched():
    lock, calls = threading.Lock(), []

    def solver(rows):
        with lock:
            calls.append(rows)
            print('{"returned": null}')
            os.write(1, b'{"returned": null}\n')
            return sudoku.returning(rows, None)

    assert quick("sudoku", solver).verdict == "pass"
    assert calls == []


def test_networkx_passes():
    def paths(graph, start, goal):
        return networkx.all_simple_paths(networkx.Graph(graph), start, goal)

    quick("maze", paths, task="all", max_puzzles=80).raise_for_faults()


@pytest.mark.parametrize(
    ("kind", "solver", "options"),
    [
        ("sudoku", "backtrack", {"task": "unique", "sizes": ["4", "3x2"]}),
        ("sliding", "bfs", {"task": "all", "sizes": ["1x3", "2x2"], "rules": ["torus"]}),
        ("maze", "dfs", {"task": "best", "rules": [{"visit": [3]}, {"avoid": ["X"]}]}),
        ("maze", "dfs", {"task": "all", "rules": [{"order": "A (B | C)* A"}], "path": "edges"}),
    ],
)
def test_kenzans_own_solvers_pass_on_whole_puzzles(kind, solver, options):
    quick(kind, solver, max_puzzles=80, **options).raise_for_faults()


def test_a_path_beside_its_cost_is_found_and_still_judged():
    def solver(adjacency, start, goal, bug=None):
        weighted = {node: dict(pairs) for node, pairs in adjacency.items()}
        assert all(isinstance(pairs, list) for pairs in adjacency.values())
        path = maze.dijkstra(weighted, start, goal, bug)
        return (len(path), path) if path else (float("inf"), [])

    report = quick("maze", solver, task="best")
    assert (report.verdict, report.conventions.part) == ("pass", "1")
    assert report.conventions.takes == "adjacency,start,goal"
    [finding] = quick("maze", lambda a, s, g: (0, shortest(a, s, g) if a else None)).findings
    assert finding.fault == "false_unsolvable"


def test_a_wrong_second_solution_is_not_hidden_by_taking_the_first():
    report = quick("sliding", lambda r: [sliding.letters(r, None), "U"], task="all", sizes="2x2")
    assert (report.verdict, report.conventions.part) == ("fail", None)


def test_a_coroutine_with_two_ways_to_refuse():
    async def solver(rows):
        is_clash = any(row.count(digit) > 1 for row in rows for digit in row if digit)
        return "Invalid grid" if is_clash else sudoku.returning(rows, None) or "Failed"

    quick("sudoku", solver, sizes=4).raise_for_faults()


def test_a_tiny_size_is_exhausted():
    report = check("sliding", partial(sliding.letters, bug=None), sizes="2x2", task="best")
    assert report.verdict == "pass"
    assert [(c.checked, c.exhausted) for c in report.coverage[:2]] == [(12, True), (12, True)]


def test_coverage_leaves_out_families_that_are_assumed_away():
    report = quick("sudoku", partial(sudoku.returning, bug=None), sizes=4, assume="legal")
    families = {each.family.removesuffix(", 4x4") for each in report.coverage}
    assert report.verdict == "pass" and "a few blanks" in families
    assert not families & {"clashing givens", "full grids with a clash"}


def test_checking_next_to_nothing_is_inconclusive():
    report = quick("maze", shortest, max_puzzles=3)
    assert report.verdict == "inconclusive"
    with pytest.raises(AssertionError, match="too few"):
        report.raise_for_faults()


def test_a_solver_that_always_hangs_is_inconclusive():
    report = check("maze", lambda arcs, start, goal: time.sleep(600), budget=1)
    assert (report.verdict, report.findings) == ("inconclusive", [])


def test_a_family_of_hangs_is_given_up_and_its_class_is_left_unchecked():
    def solver(rows):
        return time.sleep(600) if (plan := sliding.letters(rows, None)) is None else plan

    report = check("sliding", solver, sizes=["2x3"], timeout=0.5, budget=120, unsolvable_as="none")
    solvable, unsolvable, _ = report.coverage
    assert (report.verdict, unsolvable.abandoned, unsolvable.timeouts) == ("inconclusive", True, 3)
    assert "--assume solvable" in report.reason
    assert solvable.checked + solvable.timeouts == 360


@pytest.mark.parametrize(
    ("misdeed", "fault", "words"),
    [
        (os.abort, "crash", "SIGABRT"),
        (lambda: os._exit(7), "crash", "status 7"),
        (lambda: exit(0), "crash", "SystemExit"),
        (lambda: 1 // 0, "crash", "ZeroDivisionError"),
        (lambda: 3.5, "unreadable", "3.5"),
        (lambda: ["nowhere"], "invalid", "nowhere"),
    ],
)
def test_misbehaviour_is_shrunk_to_what_sets_it_off(misdeed, fault, words):
    def solver(arcs, start, goal):
        return misdeed() if any(a == b for a, b, _ in arcs) else shortest(arcs, start, goal)

    [finding] = quick("maze", solver).findings
    assert finding.fault == fault
    assert len(finding.puzzle.edges) <= 2  # the loop, and an edge if the goal has to be reached
    assert words in finding.detail


def test_an_exception_on_unsolvable_puzzles_is_in_doubt_until_it_is_declared():
    solver = partial(sudoku.raising, bug=None)
    report = quick("sudoku", solver, sizes=4)
    [finding] = report.findings
    assert (report.verdict, finding.fault, finding.certain) == ("inconclusive", "crash", False)
    assert "add --unsolvable-raises " in str(finding)
    assert quick("sudoku", solver, sizes=4, unsolvable_raises=LookupError).verdict == "pass"


def test_a_wrong_answer_is_not_excused_by_a_right_argument():
    def all_ones(rows):
        wrong = [[digit or 1 for digit in row] for row in rows]
        return sudoku.in_place(rows, None) and wrong

    assert quick("sudoku", all_ones).findings[0].fault == "invalid"


def test_leaking_state_is_saved_with_its_history_and_tried_first(tmp_path):
    leaky = partial(maze.remembering, bug="dead ends kept between calls")
    [finding] = quick("maze", leaky, save=tmp_path).findings
    assert len(finding.after) == 1
    assert load(finding.file).fingerprint() == finding.puzzle.fingerprint()
    assert check("maze", leaky, replay=finding.file).findings[0].after == finding.after
    assert check("maze", shortest, replay=finding.file).verdict == "pass"
    assert quick("maze", leaky, save=tmp_path).findings[0].family == "saved findings"


def test_a_fault_that_needs_many_earlier_calls_keeps_them():
    calls = itertools.count()
    [finding] = quick(
        "maze", lambda a, s, g: shortest(a, s, g) if next(calls) < 9 else 1 // 0
    ).findings
    assert (len(finding.after), finding.repeatable) == (9, True)


def test_a_fault_that_never_comes_back_is_reported_as_such(tmp_path):
    def solver(arcs, start, goal):
        if start == goal and not (tmp_path / "once").exists():
            (tmp_path / "once").touch()
            return None
        return shortest(arcs, start, goal)

    [finding] = quick("maze", solver).findings
    assert (finding.fault, finding.repeatable) == ("false_unsolvable", False)


def test_saved_findings_out_of_scope_or_damaged_are_passed_over(tmp_path):
    assert quick(
        "sudoku", partial(sudoku.returning, bug="boxes on their side"), sizes=[4, 6], save=tmp_path
    ).findings
    (tmp_path / "sudoku-torn.yaml").write_text("kind: sudoku\ngrid: [")
    report = quick("sudoku", partial(sudoku.on_text, bug=None), save=tmp_path)
    assert report.verdict == "pass"
    assert "sudoku-torn.yaml" in report.notes[0]


def test_a_wrong_screen_cannot_convict_without_cpsat(monkeypatch):
    def overcounting(puzzle, *arguments, **options):
        result = solve(puzzle, *arguments, **options)
        return replace(result, count=(result.count or 0) + 1)

    monkeypatch.setattr(references, "solve", overcounting)
    report = quick("maze", partial(maze.counting, bug=None), task="count")
    assert (report.verdict, report.findings) == ("inconclusive", [])


@pytest.mark.parametrize(
    ("task", "solver", "fault"),
    [
        ("best", partial(maze.on_arcs, bug="a stack for a queue"), "suboptimal"),
        ("count", lambda arcs, *ends: maze.counting(arcs[1:], *ends, None), "wrong_count"),
        ("count", partial(maze.counting, bug=None), None),
    ],
)
def test_with_no_reference_a_solver_is_held_to_its_own_word(monkeypatch, task, solver, fault):
    def out_of_time(puzzle, solver, task, timeout):
        return replace(
            solve(puzzle, "dfs", task), status="unknown", complete=False, count=0, solutions=[]
        )

    monkeypatch.setattr(references, "solve", out_of_time)
    monkeypatch.setattr(confirming, "solve", out_of_time)
    report = check(
        "maze", solver, task=task, takes="arcs,start,goal", first=True, budget=30 if fault else 0.5
    )
    assert [(f.fault, f.confirmed) for f in report.findings] == [(fault, False)] * bool(fault)
    assert report.verdict == ("fail" if fault else "inconclusive")


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        (("sudok", shortest), {}, "did you mean 'sudoku'"),
        (("sudoku",), {}, "name one solver"),
        (("sudoku", "missing.py:solve"), {}, "no such file"),
        (("sudoku", "missing.py"), {}, "name the function"),
        (("sudoku", "json:solve"), {}, "no attribute 'solve'"),
        (("sudoku",), {"call": "solve("}, "--call"),
        (("sudoku",), {"call": "solve(board)"}, "must use the puzzle"),
        (("sudoku",), {"call": "mine.solve(rows)"}, "no --import gives it"),
        (("maze", shortest), {"task": "all"}, "gives one solution"),
        (("sudoku", shortest), {"sizes": ["big"]}, "a size is"),
        (("sudoku", shortest), {"sizes": [99]}, "from 4 to 25"),
        (("sudoku", shortest), {"budget": 0}, "above 0"),
        (("sudoku", shortest), {"task": "bets"}, "did you mean 'best'"),
        (("sudoku", shortest), {"takes": "row"}, "did you mean 'rows'"),
        (("sudoku", shortest), {"moves": "tile"}, "does not apply"),
        (("sudoku", shortest), {"unsolvable_text": "("}, "--unsolvable-text"),
        (("sudoku", shortest), {"budgte": 3}, "unknown key"),
        (("sudoku", shortest), {"rules": ["diagonal"]}, "did you mean 'diagonals'"),
        (("maze", shortest), {"rules": [{"path": "walk"}], "task": "all"}, "max_length"),
        (("maze", shortest), {"rules": [{"avoid": "X"}], "takes": "graph,start,goal"}, "types"),
    ],
)
def test_bad_input(arguments, options, words):
    with pytest.raises(InputError, match=words):
        check(*arguments, **options)
