import pickle
from functools import partial

import pytest

from kenzan.compare import compare
from kenzan.models import InputError, Maze, Sliding, Sudoku, load
from kenzan.solvers import solve
from kenzan.solvers.outside import OutsideSolver
from kenzan.solvers.outside.callers import Reply
from kenzan.solvers.outside.claims import read_claim
from kenzan.solvers.outside.conventions import Conventions

from support.planted import maze, sliding, sudoku

FULL = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
GRID = Sudoku(grid=".23434122143432.")
BOARD = Sliding(board="1 2 3/4 0 6/7 5 8")
LINE = Maze(start="a", goal="c", edges=[["a", "b"], ["b", "c"]])
SOLUTIONS = {
    "sudoku": {"grid": FULL},
    "sliding": {"moves": "DR"},
    "maze": {"nodes": ["a", "b", "c"], "edges": [0, 1]},
}


@pytest.mark.parametrize(
    ("puzzle", "said", "conventions"),
    [
        (GRID, "Solution: 1234341221434321 in 3 ms", {}),
        (GRID, ".23434122143432.\n1 2|3 4\n3 4|1 2\n---+---\n2 1|4 3\n4 3|2 1", {}),
        (GRID, "[[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]", {}),
        (GRID, ["1234", "3412", "2143", "4321"], {}),
        (GRID, {f"{'ABCD'[i // 4]}{i % 4}": d for i, d in enumerate("1234341221434321")}, {}),
        (GRID, {"status": "solved", "solutions": [{"grid": FULL}]}, {}),
        (BOARD, "down, right", {"moves": "blank"}),
        (BOARD, ["u", "l"], {"moves": "tile"}),
        (BOARD, "5 8", {"moves": "tiles"}),
        (BOARD, [4, 7, 8], {"moves": "indices"}),
        (BOARD, "(2, 1) (2, 2)", {"moves": "cells"}),
        (BOARD, [[1, 0], [0, 1]], {"moves": "offsets"}),
        (BOARD, ["123456708", "123456780"], {"moves": "boards"}),
        (BOARD, "south east", {"moves": "blank"}),
        (BOARD, "↑←", {"moves": "tile"}),
        (BOARD, "2\nDR\n", {"moves": "blank", "part": "1"}),
        (BOARD, "Solved!\nMoves: D R\nTime: 2 ms", {"moves": "blank", "part": "Moves"}),
        (GRID, {str(i): d for i, d in enumerate("1234341221434321")}, {}),
        (GRID, {"solved": True, "board": FULL}, {"part": "board"}),
        (LINE, [2, ["a", "b", "c"]], {"path": "nodes", "part": "1"}),
        (GRID, "Enter a grid: 1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1", {}),
        (LINE, "2\na\nb\nc\n", {"path": "nodes", "part": "1:"}),
        (LINE, "a -> b -> c", {"path": "nodes"}),
        (LINE, ["b", "c"], {"path": "no_start"}),
        (LINE, ["a", "b"], {"path": "no_goal"}),
        (LINE, [["a", "b", None], ["b", "c", None]], {"path": "arcs"}),
        (LINE, {"edges": [0, 1]}, {"path": "edges"}),
    ],
)
def test_answers_are_read_in_each_convention(puzzle, said, conventions):
    claim = read_claim(puzzle, "one", Reply(said), Conventions(**conventions))
    assert claim.solutions == [SOLUTIONS[puzzle.kind]]


@pytest.mark.parametrize("task", ["one", "all", "count", "unique"])
@pytest.mark.parametrize(
    "said",
    [
        True,
        -1,
        2.5,
        "?",
        "²",
        [None],
        [[[]]],
        [{}],
        ["x", 1],
        {"a": 1},
        {"count": "x"},
        {"solutions": 2.5},
    ],
)
def test_nonsense_is_never_a_solution_or_an_exception(task, said):
    for puzzle, key, wordings in (
        (GRID, "answer", ["returned"]),
        (BOARD, "moves", ["blank", "tiles", "cells", "boards"]),
        (LINE, "path", ["nodes", "arcs", "edges"]),
    ):
        for wording in wordings:
            claim = read_claim(puzzle, task, Reply(said), Conventions(**{key: wording}))
            assert claim.trouble or claim.solutions
            assert all(map(puzzle.violation, claim.solutions))


def test_chatter_on_standard_error_does_not_overrule_an_answer():
    conventions = Conventions(moves="blank", unsolvable_text="no solution")
    answered, silent = (Reply(said, printed="no solution at depth 1") for said in ("DR", ""))
    assert read_claim(BOARD, "one", answered, conventions).solutions == [{"moves": "DR"}]
    assert read_claim(BOARD, "one", silent, conventions).count == 0


def test_a_function_is_a_solver_in_compare():
    solvers = [partial(maze.all_in_order, bug=None), "dfs"]
    assert compare(load("abc"), solvers, "all").verdict == "agree"
    assert compare(load("abc"), solvers, "best").verdict == "agree"

    def greedy(rows):
        return sliding.letters(rows, "the blank counted in inversions")

    assert compare(Sliding(board="1 2 3/4 5 6/7 0 8"), [greedy, "bfs"]).blame == ["greedy"]


def test_one_grid_does_not_prove_uniqueness():
    def on_one_line(rows):
        return (full := sudoku.returning(rows, None)) and "".join(map(str, sum(full, [])))  # noqa: RUF017

    for solver in (partial(sudoku.returning, bug=None), on_one_line):
        result = solve(Sudoku(size=4), solver, "unique")
        assert (result.status, result.complete) == ("solved", False)
    assert solve(Sudoku(size=4), partial(sudoku.counting, bug=None), "count").count == 288


def test_one_solution_is_not_taken_for_a_list_or_a_count():
    def plan(rows):
        return sliding.letters(rows, None)

    def path(arcs, start, goal):
        return " ".join(maze.on_arcs(arcs, start, goal, None) or "") or None

    def in_place(rows):
        return int(sudoku.in_place(rows, None))

    def with_steps(rows):
        return sudoku.returning(rows, None), 17

    for puzzle, solver, task in (
        (Sliding(board="0 3/2 1"), plan, "all"),
        (load("diamond"), path, "all"),
        (Sudoku(size=4), in_place, "unique"),
        (Sudoku(size=4), with_steps, "count"),
    ):
        result = solve(puzzle, solver, task)
        assert (result.status, result.complete) == ("solved", False)


@pytest.mark.parametrize(
    ("puzzle", "count", "verdict", "blame"),
    [
        (GRID, 1, "agree", []),
        (GRID, 2, "disagree", []),
        (Sudoku(size=4), 288, "agree", []),
        (Sudoku(size=4), 1, "disagree", ["counter"]),
        (GRID.replace(grid="1134" + "." * 12), 1, "disagree", []),
    ],
)
def test_a_bare_count_answers_unique(puzzle, count, verdict, blame):
    comparison = compare(puzzle, ["backtrack", OutsideSolver(lambda rows: count, name="counter")])
    assert (comparison.verdict, comparison.blame) == (verdict, blame)


def test_an_untouched_argument_is_no_count():
    assert solve(BOARD, lambda digits: None, "count").status != "solved"


def test_the_first_of_a_list_is_not_taken_for_the_best():
    def longest_first(arcs, start, goal):
        return (
            [[start, "2", goal], [start, goal]] if len(arcs) == 6 and goal == "3" else chain(goal)
        )

    def chain(goal):
        return [list(map(str, range(1, int(goal) + 1)))]

    triangle = Maze(start=1, goal=3, edges=[[1, 2], [2, 3], [1, 3]])
    assert solve(triangle, longest_first, "best").cost == 1


def test_a_blank_line_lists_the_plan_of_a_solved_board():
    for board, plans in ((Sliding(board="1 2/3 0"), [{"moves": ""}]), (BOARD, [])):
        assert read_claim(board, "all", Reply("\n"), Conventions(moves="blank")).solutions == plans


def test_a_flag_for_success_is_believed():
    for said, count in (([True, FULL], 1), ([False, FULL], 0), ([], 0), (None, 0)):
        claim = read_claim(GRID, "one", Reply(said), Conventions(part="1"))
        assert (claim.count, claim.trouble) == (count, None)


def test_what_a_signature_cannot_say_is_refused():
    weighted = Maze(start=1, goal=2, edges=[[1, 2, None, 5]])
    assert solve(weighted, partial(maze.on_arcs, bug=None)).status == "unsupported"
    assert solve(weighted, partial(maze.dijkstra, bug=None)).cost == 5
    upside_down = BOARD.replace(goal="blank_first")
    assert solve(upside_down, partial(sliding.letters, bug=None)).status == "unsupported"


def test_a_spec_names_a_function_or_a_program(tmp_path):
    (file := tmp_path / "mine.py").write_text("def solve(rows):\n    return 'UL'\n")
    assert solve(BOARD, f"{file}:solve,moves=tile").solutions == [{"moves": "DR"}]
    assert solve(BOARD, "run=echo D R").cost == 2
    assert solve(BOARD, "run=echo U").status == "error"
    with pytest.raises(InputError, match="did you mean 'moves'"):
        solve(BOARD, f"{file}:solve,move=tile")


def test_a_copy_runs_its_own_process_and_a_limit_is_no_answer():
    script = 'case "$(cat)" in *"4 0 6"*"7 5 8") sleep 600;; *) echo;; esac'
    solver = pickle.loads(
        pickle.dumps(OutsideSolver(["sh", "-c", script], name="slow", takes="text"))
    )
    result = solve(BOARD, solver, "one", timeout=0.1)
    assert (result.solver, result.status, result.complete) == ("slow", "unknown", False)
