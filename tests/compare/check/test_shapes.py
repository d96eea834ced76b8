"""Solvers as people write them get a true verdict, with no glue."""

import csv
import heapq
import json
import sys
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest

from kenzan.compare import check, compare
from kenzan.models import InputError, load_kind
from kenzan.solvers import solve
from kenzan.solvers.outside.causes import cause_in

from support import ROOT
from support.command import kenzan
from support.planted import declared, sliding, sudoku

SHAPES = Path(__file__).with_name("shapes")
quick = partial(check, budget=120, max_puzzles=22)
SMALL = {"sizes": "2x3"}


@pytest.mark.parametrize(
    ("kind", "solver", "options", "learnt"),
    [
        ("sudoku", "minus.py:solve", {"assume": "legal"}, {"blank": "-1"}),
        ("sudoku", "toplevel.py:solve", {"assume": "legal"}, {}),
        ("sudoku", "leet.py:Solution.solveSudoku", {"assume": "solvable"}, {"answer": "argument"}),
        ("maze", "grid.py:corners", {"task": "best"}, {"takes": "grid", "assume": "corners"}),
        ("maze", "grid.py:good_cs50", {"unsolvable_text": "no solution"}, {}),
        ("maze", "grid.py:length", {}, {"returns": "cost"}),
        ("maze", "grid.py:marked", {}, {"path": "marked", "trail": "1"}),
        ("maze", "grid.py:eight", {"task": "best"}, {"steps": "eight"}),
        ("sliding", "slide.py:count", SMALL, {"returns": "cost"}),
        ("sliding", "slide.py:solvable", SMALL, {"returns": "solvable"}),
        ("sliding", "slide.py:manhattan", SMALL | {"returns": "bound"}, {}),
        ("sliding", "slide.py:snail", SMALL, {"goal": "snail"}),
        ("sliding", "slide.py:snail", {"goal": "1 2 3/0 5 4"}, {}),
    ],
)
def test_a_correct_solver_passes(kind, solver, options, learnt):
    report = quick(kind, f"{SHAPES}/{solver}", **options)
    report.raise_for_faults()
    assert learnt.items() <= report.conventions.to_data().items()


def test_an_illegal_grid_does_not_hide_a_real_fault():
    [excusable] = quick("sudoku", f"{SHAPES}/mask.py:good").findings
    assert (excusable.input, "--assume legal" in excusable.hint) == ("illegal", True)
    findings = quick("sudoku", f"{SHAPES}/mask.py:bad", budget=10, max_puzzles=30).findings
    assert (findings[0].input, findings[-1].input) == ("proper", "illegal")


def test_exception_means_that_very_class():
    report = quick("maze", f"{SHAPES}/grid.py:bad_cs50", unsolvable_raises="Exception")
    assert (report.verdict, "IndexError" in report.findings[0].detail) == ("fail", True)


def test_a_solver_that_is_not_understood_is_not_blamed():
    report = quick("sudoku", lambda rows: "see the window")
    assert (report.verdict, report.findings) == ("inconclusive", [])
    assert all(words in str(report) for words in ("[[1, 2, ", "see the window", "--takes"))


def plan_length(rows):
    return -1 if (plan := sliding.letters(rows, None)) is None else len(plan)


@pytest.mark.parametrize(
    ("solver", "returns", "fault", "size"),
    [
        (lambda rows: min(plan_length(rows), 6), None, "wrong_cost", "7 moves"),
        (lambda rows: True, "solvable", "false_solvable", "out of place"),
        (lambda rows: 2 * max(plan_length(rows), 0), "bound", "overestimates", "1 move"),
    ],
)
def test_a_bare_answer_is_held_to_the_truth(solver, returns, fault, size):
    options = {"returns": returns, "first": True, "max_puzzles": 120 if returns is None else 10}
    [finding] = quick("sliding", solver, **SMALL, **options).findings
    assert (finding.fault, finding.confirmed, size in finding.size) == (fault, True, True)


def test_a_plan_that_is_not_said_to_be_the_best_is_still_verified():
    def modest(rows, slip=""):
        if (plan := sliding.letters(rows, None)) is None:
            return None
        return {"complete": False, "solutions": [{"moves": plan + slip * (len(plan) == 1)}]}

    assert not quick("sliding", modest, task="best", **SMALL).findings
    [finding] = quick("sliding", partial(modest, slip="U"), task="best", **SMALL).findings
    assert finding.fault == "invalid"


def test_raising_on_several_solutions_can_be_declared():
    def strict(rows, most=1):
        if len(found := sudoku.listing(rows, None)) > most:
            raise ValueError("ambiguous")
        return found[0] if found else None

    assert quick("sudoku", strict, sizes=4, max_puzzles=60).verdict == "inconclusive"
    quick("sudoku", strict, sizes=4, max_puzzles=60, several_raises=ValueError).raise_for_faults()


def test_boards_among_chatter():
    def chatty(rows):
        print("Start:", *rows, "Goal:", [1, 2, 3], [4, 5, 0], sep="\n")
        for number, board in enumerate(boards := sliding.boards(rows, None)):
            print(
                f"Step {number}\n{board[0]} {board[1]} {board[2]}\n{board[3]} {board[4]} {board[5]}"
            )
        print(f"Done after {len(boards)} boards" if boards else "Sorry, no luck")

    quick("sliding", chatty, **SMALL).raise_for_faults()


def test_a_dearer_diagonal_and_cells_as_x_and_y_are_learnt():
    def octile(grid, start, goal):
        queue, seen = [(0, [start])], set()
        while queue:
            cost, path = heapq.heappop(queue)
            if (here := path[-1]) == goal:
                return path
            around = [(here[0] + x, here[1] + y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
            for x, y in around if here not in seen else ():
                if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and not grid[y][x]:
                    step = abs(complex(x - here[0], y - here[1]))
                    heapq.heappush(queue, (cost + step, [*path, (x, y)]))
            seen.add(here)
        return None

    report = quick("maze", octile, task="best")
    report.raise_for_faults()
    assert (report.conventions.axes, report.conventions.diagonal) == ("x_y", 1.414214)


def test_only_what_the_function_needs_is_run(tmp_path):
    cells = [
        f"%matplotlib inline\nimport missing_package, sys\nsys.path.append({str(SHAPES)!r})",
        "from slide import plan\nWORDS = {}\nfor word in 'up down left right'.split():\n"
        "    WORDS[word[0].upper()] = word",
        "def solve(rows: List[List[int]]):\n"
        "    return None if plan(rows) is None else deque(WORDS[m] for m in plan(rows))",
        f"open({str(tmp_path / 'ran')!r}, 'w')\nprint(solve(eval(input())))",
    ]
    notebook = {"cells": [{"cell_type": "code", "source": [cell]} for cell in cells]}
    (tmp_path / "mine.ipynb").write_text(json.dumps(notebook))
    quick("sliding", f"{tmp_path}/mine.ipynb:solve", sizes="2x2").raise_for_faults()
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("stderr", "cause"),
    [
        (
            'a.js:1\nthrow new Error("few");\n^\n\nError: few\n    at x (a.js:1)\n\nNode.js v20',
            "Error: few",
        ),
        (
            'Exception in thread "main" java.lang.OutOfMemoryError: heap\n\tat A.main',
            "java.lang.OutOfMemoryError: heap",
        ),
        (
            "thread 'main' panicked at a.rs:2:5:\nbad digit\nnote: run with",
            "panicked at a.rs:2:5: bad digit",
        ),
        ("thinking\nno such board", "no such board"),
    ],
)
def test_a_crash_shows_its_cause(stderr, cause):
    assert cause_in(stderr) == cause


def test_a_plan_in_the_users_own_file():
    def hanoi(discs, start=0, end=2, spare=1):
        if not discs:
            return []
        rest = partial(hanoi, discs - 1)
        return [*rest(start, spare, end), (discs - 1, end), *rest(spare, end, start)]

    file = str(ROOT / "data" / "examples" / "hanoi.yaml")
    quick(file, hanoi, task="best", sizes=[1, 2, 3]).raise_for_faults()
    detour = quick(file, lambda discs: [(0, 1), (0, 0), *hanoi(discs)], task="best", first=True)
    assert detour.findings[0].puzzle.givens["discs"] == 1


def test_outside_solvers_take_declared_kinds_in_solve_and_compare():
    puzzle = load_kind("knapsack")(weights=[3, 2, 2], worth=[7, 4, 4], capacity=4)
    assert solve(puzzle, partial(declared.knapsack, bug=None)).cost == 8

    def greedy(*, capacity, weights, worth):
        return declared.knapsack(weights, worth, capacity, "greedy by worth for weight")

    assert compare(puzzle, [greedy, "cpsat"]).blame == ["greedy"]


def test_a_solver_that_is_not_told_the_clues_is_not_checked_on_them():
    with pytest.raises(InputError, match="not told the clues"):
        quick("sudoku", partial(sudoku.returning, bug=None), rules=["cage"], sizes=4)


def test_a_whole_class(tmp_path):
    (tmp_path / "class").mkdir()
    head = f"import sys\nsys.path.append({str(SHAPES)!r})\nfrom grid import length\n"
    for name, body in {
        "ada": "solve = length",
        "bob": "def solve(g, s, t): return length(g, s, t) if s != t else -1",
        "=cy": "def solve(:",
    }.items():
        (tmp_path / "class" / f"{name}.py").write_text(head + body)
    flags = ["--max-puzzles", "22", "--budget", "120", "--csv", "a.csv", "--junit", "a.xml"]
    done = kenzan("check", "maze", "class/*.py:solve", *flags, cwd=tmp_path)
    assert done.returncode == 1, done.stderr
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert [row["verdict"] for row in rows] == ["inconclusive", "pass", "fail"]
    assert [line.split()[1] for line in done.stdout.splitlines()[-3:]] == [
        r["verdict"] for r in rows
    ]
    cases = ElementTree.parse(tmp_path / "a.xml").iter("testcase")
    assert [[each.tag for each in case] for case in cases] == [["error"], [], ["failure"]]


def test_a_judges_program_with_a_size_line_and_its_own_letters(tmp_path):
    (tmp_path / "judge.py").write_text(
        f"import sys\nsys.path.append({str(SHAPES)!r})\nfrom grid import length\n"
        "h, w = map(int, input().split())\nrows = [input() for _ in range(h)]\n"
        "a, b = (divmod(''.join(rows).index(mark), w) for mark in 'AB')\n"
        "steps = length([[mark == '#' for mark in row] for row in rows], a, b)\n"
        "print('NO' if steps < 0 else f'YES\\n{steps}')\n"
    )
    report = quick("maze", [sys.executable, "-SB", tmp_path / "judge.py"])
    report.raise_for_faults()
    assert (report.conventions.takes, report.conventions.marks) == ("shape,text", "#.AB")
