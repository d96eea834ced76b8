import json
import random
from functools import cache
from itertools import combinations, permutations

import pytest

from kenzan.data import FOLDER
from kenzan.models import InputError, Maze, Sudoku, read
from kenzan.solvers import Run, solve
from kenzan.solvers.sudoku.logic import TECHNIQUES, rate
from kenzan.solvers.sudoku.logic.board import Board
from kenzan.solvers.sudoku.logic.chains.search import length_tenths
from kenzan.solvers.sudoku.logic.layout import Layout
from kenzan.solvers.sudoku.logic.placements import may_lose_a_spot
from kenzan.solvers.sudoku.logic.techniques import UNIQUENESS, usual_ladder

from support import public_data
from support.command import kenzan
from support.sudoku import all_solutions, random_puzzle

EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


@cache
def bank():
    return list(read(FOLDER / "bank.jsonl"))


def needing(technique):
    return next(puzzle for puzzle in bank() if puzzle.meta["hardest"] == technique)


def flat(solution):
    return [digit for row in solution["grid"] for digit in row]


def assert_sound(step, solution):
    assert step.placements or step.eliminations
    assert all(solution[cell] == digit for cell, digit in step.placements), step.text
    assert all(solution[cell] != digit for cell, digit in step.eliminations), step.text


def test_the_bank_is_what_the_grader_says_and_no_step_is_wrong():
    for puzzle in bank()[::3]:
        rating, solution = rate(puzzle), flat(solve(puzzle, "bitboard").solutions[0])
        assert (rating.rating, rating.techniques) == (
            puzzle.meta["rating"],
            puzzle.meta["techniques"],
        )
        assert list(rating.solution) == solution == list(map(int, puzzle.meta["solution"]))
        for step in rating.steps:
            assert_sound(step, solution)
            marks, technique = step.pencil_marks, TECHNIQUES[step.technique]
            assert all(d in marks[cell] for cell, d in step.eliminations + step.placements)
            assert technique.lowest <= step.rating <= (technique.highest or 20)


def test_ratings_follow_sukaku_explainers():
    rows = [line.split() for line in public_data("sudoku/se_rated.txt").read_text().splitlines()]
    errors = [abs(rate(Sudoku(grid=grid)).rating - float(label)) for _, grid, label in rows[5::50]]
    assert sum(error < 0.15 for error in errors) >= 0.85 * len(errors)


def every_deduction(puzzle, marks, techniques):
    board = Board(Layout.of(puzzle), puzzle.cells, Run(puzzle, "one"))
    for cell in range(len(marks)):
        for digit in set(board.layout.digits) - set(marks[cell]):
            board.eliminate(cell, digit)
    for rung in usual_ladder(techniques):
        yield from (
            deduction for deduction, _ in zip(rung.deductions(board), range(25), strict=False)
        )


@pytest.mark.parametrize("seed", range(4))
def test_findings_that_are_not_the_easiest_are_sound_too(seed):
    rng = random.Random(seed)
    puzzle = rng.choice([each for each in bank() if each.meta["rating"] >= 7])
    rating = rate(puzzle)
    late = [step for step in rating.steps if step.rating > 4][-1]
    for deduction in every_deduction(Sudoku.from_cells(late.grid), late.pencil_marks, TECHNIQUES):
        assert_sound(deduction, rating.solution)


@pytest.mark.parametrize(
    ("rules", "density"), [([], 0.35), (["diagonals"], 0.25), (["anti_king"], 0.25)]
)
def test_without_uniqueness_techniques_every_solution_survives(rules, density):
    rng = random.Random(0)
    full = flat(solve(Sudoku(size=6, rules=rules), "backtrack", "one").solutions[0])
    seen = set()
    for _ in range(6):
        puzzle = Sudoku.from_cells([d * (rng.random() < density) for d in full], rules=rules)
        solutions = [flat(each) for each in solve(puzzle, "backtrack", "all").solutions]
        marks = [range(1, puzzle.size + 1)] * len(full)
        for deduction in every_deduction(puzzle, marks, TECHNIQUES.keys() - UNIQUENESS):
            seen.add(deduction.technique)
            for solution in solutions:
                assert_sound(deduction, solution)
    assert {"chain", "nested_chain"} <= seen


@pytest.mark.parametrize("rules", [[], ["diagonals"], ["anti_knight"]])
def test_a_digit_may_lose_a_spot_exactly_when_one_is_in_no_placement(rules):
    layout, rng = Layout.of(Sudoku(size=6, rules=rules)), random.Random(0)
    one_a_line = ([6 * r + c for r, c in enumerate(order)] for order in permutations(range(6)))
    placements = [
        set(cells)
        for cells in one_a_line
        if not any(layout.peers[a] >> b & 1 for a, b in combinations(cells, 2))
        and all(set(house.cells) & set(cells) for house in layout.houses)
    ]
    verdicts = set()
    for _ in range(100):
        spots = set().union(*rng.sample(placements, 2), rng.sample(range(36), rng.randrange(2)))
        is_covered = spots == set().union(*(each for each in placements if each <= spots))
        assert may_lose_a_spot(layout, sum(1 << cell for cell in spots)) != is_covered
        verdicts.add(is_covered)
    assert verdicts == {True, False}


def test_the_solver_agrees_with_brute_force_or_says_that_it_cannot():
    rng, statuses = random.Random(1), set()
    for _ in range(150):
        puzzle = random_puzzle(rng)
        result = solve(puzzle, "logic", "all")
        statuses.add(result.status)
        if result.complete:
            assert result.solutions == [solution for solution, _ in all_solutions(puzzle)]
    assert statuses >= {"unsolvable", "unknown", "solved"}


def test_the_solver_needs_no_uniqueness_technique():
    result = solve(needing("unique_rectangle"), "logic")
    assert (result.status, result.complete, result.count) == ("solved", True, 1)


def test_a_puzzle_with_several_solutions_is_never_finished():
    puzzle = needing("unique_rectangle")
    for cell in [cell for cell, digit in enumerate(puzzle.cells) if digit][:6]:
        fewer = Sudoku.from_cells([*puzzle.cells[:cell], 0, *puzzle.cells[cell + 1 :]])
        if solve(fewer, "bitboard").count == 2:
            assert solve(fewer, "logic").status == "unknown"
            assert (rate(fewer).status, rate(fewer).rating) == ("multiple", None)
            return
    pytest.fail("every given could be spared")


@pytest.mark.parametrize(
    ("puzzle", "status", "words"),
    [
        (Sudoku(grid="55" + "." * 79), "unsolvable", "r1c1 and r1c2 both hold 5"),
        (Sudoku(grid="531" + EASY[3:]), "unsolvable", "no solution"),
        (Sudoku(size=9), "multiple", "more than one"),
        (Sudoku(grid=EASY, rules=["non_consecutive"]), "unsolvable", "non-consecutive"),
        (Sudoku(size=4, digits={"min": 0, "max": 3}), "unsupported", "'digits'"),
        (Sudoku(size=4, variables={"x": {"min": 0, "max": 1}}), "unsupported", "'variables'"),
        (Maze(grid="SG"), "unsupported", "only sudoku"),
    ],
)
def test_what_has_no_rating_says_why(puzzle, status, words):
    rating = rate(puzzle)
    assert (rating.status, rating.rating, rating.hardest) == (status, None, None)
    assert words in rating.reason


def test_a_time_limit_is_not_a_rating():
    assert rate(needing("chain"), timeout=0).status == "unknown"


def test_the_users_order_decides_what_is_used():
    puzzle = needing("naked_pair")
    reordered = rate(puzzle, ["locked_candidates", "chain"])
    assert (reordered.hardest, "naked_pair" in reordered.techniques) == ("chain", False)
    assert rate(puzzle, ["naked_single", "hidden_single"], only=True).status == "unknown"
    with pytest.raises(InputError, match="did you mean 'x_wing'"):
        rate(puzzle, ["xwing"])
    with pytest.raises(InputError, match="twice"):
        rate(puzzle, ["x_wing", "x_wing"])


def test_a_chain_gains_a_tenth_for_each_length_that_it_passes():
    for tenths, length in enumerate((4, 6, 8, 12, 16, 24, 32, 48)):
        assert (length_tenths(length + 2), length_tenths(length + 3)) == (tenths, tenths + 1)


def test_the_command_reports_every_puzzle(tmp_path):
    path = tmp_path / "three.jsonl"
    puzzles = [Sudoku(grid=EASY), Sudoku(size=4), Sudoku(size=4, digits={"min": 0, "max": 3})]
    path.write_text("".join(json.dumps(each.to_data()) + "\n" for each in puzzles))
    done = kenzan("rate", path, "--json")
    assert done.returncode == 3
    assert [each["status"] for each in done.records] == ["rated", "multiple", "unsupported"]
    easy = done.records[0]
    assert (easy["rating"], easy["hardest"]) == (1.2, "hidden_single")
    assert sum(easy["techniques"].values()) == EASY.count(".")
