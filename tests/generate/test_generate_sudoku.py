import random
from itertools import product

import numpy as np
import pytest

from kenzan.data import FOLDER
from kenzan.generate.bank import generate
from kenzan.generate.sudoku import SudokuOrder
from kenzan.generate.sudoku.classic import Classic, hardest_basics
from kenzan.generate.sudoku.likeness import likenesses
from kenzan.generate.sudoku.screening.kernels import BASICS
from kenzan.generate.sudoku.screening.rehearsal import falls_to_chains_below
from kenzan.models import InputError, Sudoku, read, verify
from kenzan.solvers import Run, Unfinished, solve
from kenzan.solvers.sudoku.logic import rate

from support.sudoku import JIGSAWS

CLASSIC = Sudoku(size=9)
IMAGES = {
    "point": lambda given: given[::-1, ::-1],
    "mirror": lambda given: given[:, ::-1],
    "diagonal": lambda given: given.T,
}


def made(template=CLASSIC, count=1, **request):
    puzzles = list(generate(SudokuOrder(template, **request), count))
    for puzzle in puzzles:
        result = solve(puzzle, "cpsat", "unique")
        assert (result.count, result.complete) == (1, True)
        assert Sudoku(grid=result.solutions[0]["grid"]) == Sudoku(grid=puzzle.meta["solution"])
    return puzzles


def unpaired_givens(puzzle, symmetry):
    given = np.array(puzzle.grid) > 0
    return (given & ~IMAGES[symmetry](given)).sum()


def is_enough(puzzle, techniques):
    return rate(puzzle, ["hidden_single", *techniques], only=True).status == "rated"


@pytest.mark.parametrize("technique", ["locked_candidates", "hidden_pair", "x_wing", "xy_wing"])
def test_easier_techniques_get_stuck_and_the_needed_one_finishes(technique):
    [puzzle] = made(needs=(technique,), symmetry="point")
    ladder = [*BASICS, "skyscraper", "two_string_kite", "turbot_fish", "empty_rectangle", "xy_wing"]
    easier = ladder[: ladder.index(technique)]
    assert not is_enough(puzzle, easier)
    assert is_enough(puzzle, [*easier, technique])
    assert puzzle.meta["hardest"] == rate(puzzle).hardest == technique


@pytest.mark.parametrize(("symmetry", "unpaired"), list(product(IMAGES, (0, 2))))
def test_symmetry(symmetry, unpaired):
    puzzles = made(count=3, symmetry=symmetry, unpaired=unpaired, rating=(1, 3))
    assert max(unpaired_givens(puzzle, symmetry) for puzzle in puzzles) == unpaired


@pytest.mark.parametrize("span", [(2.6, 2.8), (4.5, 5), (8, 8.5), (9, 12)])
def test_rating(span):
    [puzzle] = made(rating=span, symmetry="point", unpaired=2)
    assert span[0] <= rate(puzzle).rating == puzzle.meta["rating"] <= span[1]
    assert unpaired_givens(puzzle, "point") <= 2


@pytest.mark.parametrize(
    "template",
    [
        Sudoku(size=6, rules=["diagonals"]),
        Sudoku(size=6, rules=[{"thermo": ["r1c1", "r2c2", "r3c3"]}, {"require": "r6c6 > r6c5"}]),
        Sudoku(size=4, regions=JIGSAWS[0]),
        Sudoku(size=10),
    ],
    ids=["diagonals", "thermo", "jigsaw", "10x10"],
)
def test_variants_and_other_sizes(template):
    [puzzle] = made(template)
    assert (puzzle.rules, puzzle.houses) == (template.rules, template.houses)
    assert verify(puzzle, {"grid": list(map(list, Sudoku(grid=puzzle.meta["solution"]).grid))})
    assert puzzle.cells.count(0) > len(puzzle.cells) / 2


@pytest.mark.parametrize(
    "request_", [{"rating": (0, 0.5)}, {"rating": (8, 9), "needs": ("x_wing",)}]
)
def test_a_request_that_is_off_the_scale_ends_at_once(request_):
    with pytest.raises(Unfinished, match="rated"):
        next(generate(SudokuOrder(Sudoku(size=9), **request_)))


def test_the_easiest_rating_can_be_had():
    puzzle = next(generate(SudokuOrder(Sudoku(size=9), needs=("last_value",)), timeout=60))
    assert list(rate(puzzle).techniques) == ["last_value"]


def test_rules_that_no_grid_keeps():
    with pytest.raises(Unfinished, match="no grid keeps"):
        made(Sudoku(size=4, rules=["anti_king"]))


@pytest.mark.parametrize(
    ("template", "request_", "words"),
    [
        (CLASSIC, {"needs": ("xwing",)}, "did you mean"),
        (CLASSIC, {"rating": (9, 7)}, "low to high"),
        (CLASSIC, {"unpaired": 1}, "symmetry"),
        (CLASSIC.with_rules("diagonals"), {"needs": ("bug",)}, "variant"),
        (CLASSIC.with_rules("non_consecutive"), {"rating": (1, 2)}, "cannot be graded"),
    ],
)
def test_bad_orders(template, request_, words):
    with pytest.raises(InputError, match=words):
        SudokuOrder(template, **request_)


def test_the_screen_and_the_grader_agree_on_the_basics():
    puzzles = Classic(np.random.default_rng(0), "point", 0, Run(Sudoku(size=9), "unique")).dug(3000)
    levels = hardest_basics(puzzles)
    for level in np.unique(levels):
        puzzle = Sudoku.from_cells(puzzles[levels == level][0])
        assert level == 0 or not is_enough(puzzle, BASICS[:level])
        assert level == len(BASICS) or is_enough(puzzle, BASICS[: level + 1])


def test_the_rehearsal_tells_the_banks_hardest_puzzles_from_the_rest():
    run = Run(Sudoku(size=9), "unique")
    for puzzle in read(FOLDER / "bank.jsonl"):
        if 8 <= (rating := puzzle.meta["rating"]) < 8.9 or rating >= 9:
            assert falls_to_chains_below(9, puzzle.cells, run) == (rating < 9), puzzle.name


def test_likeness_sees_through_disguises_and_tells_the_bank_apart():
    rng, bank = random.Random(0), [each.replace(meta={}) for each in read(FOLDER / "bank.jsonl")]
    assert len(set().union(*map(likenesses, bank))) == len(bank) >= 190

    def lines():
        return [3 * band + i for band in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)]

    for puzzle in bank[::20]:
        digits = np.array([0, *rng.sample(range(1, 10), 9)])
        disguised = digits[np.array(puzzle.grid)[lines()][:, lines()].T]
        assert likenesses(Sudoku(grid=disguised.tolist())) == likenesses(puzzle)
