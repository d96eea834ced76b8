"""The techniques on variant rules, against brute force on small boards."""

import itertools
import json
import random
from collections import Counter

import pytest

from kenzan.models import Sudoku
from kenzan.models.core.constraints import Linear
from kenzan.solvers import Run, solve
from kenzan.solvers.sudoku.logic import TECHNIQUES, rate
from kenzan.solvers.sudoku.logic.sets import as_bits, members
from kenzan.solvers.sudoku.logic.variant import clue
from kenzan.solvers.sudoku.logic.variant.board import VariantBoard
from kenzan.solvers.sudoku.logic.variant.ladder import VARIANT_RUNGS
from kenzan.solvers.sudoku.logic.variant.totals import Totals
from kenzan.solvers.sudoku.logic.variant.what_if import LONGEST, Follower
from kenzan.solvers.sudoku.logic.walk import is_variant

from support.command import kenzan
from support.sudoku import JIGSAWS, all_solutions, keeps_rules, random_rule, rules_for

NEW = {name for name, each in TECHNIQUES.items() if each.meaning.startswith("Variants")}
NEW_RUNGS = [rung for rung in VARIANT_RUNGS if rung.techniques <= NEW]
# Each with its meaning in plain Python, on the sixteen digits.
OWN_RULES = {
    "distinct(r1c1, r2c3, r3c2) and 3 * r3c2 + r2c3 + r1c1 == 8": lambda g: (
        len({g[0], g[6], g[9]}) == 3 and 3 * g[9] + g[6] + g[0] == 8
    ),
    "r1c1 * r2c3 + r3c2 * r4c4 * r2c2 == 14": lambda g: g[0] * g[6] + g[9] * g[15] * g[5] == 14,
    "r1c2 // (r2c3 - r3c4) >= 1": lambda g: g[6] != g[11] and g[1] // (g[6] - g[11]) >= 1,
    "row(3)[r1c1] == r2c2": lambda g: g[0] < 4 and g[8 + g[0]] == g[5],
    "sum(a > b for a, b in pairs(1, 1)) == 3": lambda g: (
        sum(g[i] > g[i + 5] for i in range(11) if i % 4 < 3) == 3
    ),
    "reduce(lambda s, d: (2 * s + d) % 5, row(1) + col(2), 0) == 1": lambda g: (
        sum(d << i for i, d in enumerate([*g[:4], *g[1::4]][::-1])) % 5 == 1
    ),
    "r1c1 + 2 * r2c3 - r3c1 - r4c4 + r3c3 == 7": lambda g: (
        g[0] + 2 * g[6] - g[8] - g[15] + g[10] == 7
    ),
}
KILLER = {
    "size": 4,
    "rules": [
        {"cage": {"cells": ["r1c1", "r1c2"], "sum": 3}},
        {"thermo": ["r3c1", "r3c2", "r2c2"]},
        {"greater": ["r1c3", "r1c4"]},
        {"greater": ["r4c3", "r3c3"]},
        {"greater": ["r2c3", "r2c4"]},
    ],
}


def flat(solution):
    return [digit for row in solution["grid"] for digit in row]


def deductions_of(puzzle):
    """What every new technique finds, at each point of a random path."""
    rng, board = random.Random(0), VariantBoard(puzzle, Run(puzzle, "one"))
    assert not board.contradiction()
    while found := [d for rung in NEW_RUNGS for d in itertools.islice(rung.deductions(board), 4)]:
        for deduction in found:
            technique = TECHNIQUES[deduction.technique]
            assert technique.lowest <= deduction.tenths / 10 <= technique.highest
            assert deduction.eliminations, deduction.text
            assert all(board.marks[cell] >> d & 1 for cell, d in deduction.eliminations)
        yield from found
        for deduction in rng.sample(found, min(len(found), 3)):
            board.apply(deduction)
        assert not board.contradiction()


def assert_all_survive(puzzle, solutions):
    possible = {candidate for grid in solutions for candidate in enumerate(grid)}
    used = Counter()
    for deduction in deductions_of(puzzle):
        assert not possible & set(deduction.eliminations), (puzzle.to_data(), deduction.text)
        used[deduction.technique] += 1
    return used


@pytest.fixture(params=["listed", "too many to list"])
def listing(request, monkeypatch):
    """On a small board every clue can be listed, so the other way needs forcing."""
    if request.param != "listed":
        monkeypatch.setattr(clue, "list_fillings", lambda *_: None)
    return request.param


def test_no_step_removes_a_digit_of_any_solution(listing):
    rng, used, several = random.Random(1), Counter(), 0
    for name in rules_for(4):
        names = [name, rng.choice(["cage", "arrow", "little_killer", "thermo"])]
        regions = rng.choice([None, None, None, *JIGSAWS])
        puzzle = Sudoku(size=4, regions=regions, rules=[random_rule(rng, n, 4) for n in names])
        if is_variant(puzzle) and (solutions := [flat(each) for each, _ in all_solutions(puzzle)]):
            used += assert_all_survive(puzzle, solutions)
            several += len(solutions) > 1
    assert several >= 15
    assert used.keys() >= (NEW if listing == "listed" else {"rule", "house_sum", "what_if"})


@pytest.mark.parametrize("seed", range(3))
def test_no_step_removes_a_digit_of_any_solution_of_a_6x6(seed):
    rng = random.Random(seed)
    rows = solve(Sudoku(size=6), "backtrack", "one").solutions[0]["grid"]
    rules = []
    for name in ["cage", "cage", "arrow", "renban", "whisper", "entropic", "sandwich", "zipper"]:
        offers = (random_rule(rng, name, 6) for _ in itertools.count())
        rules.append(next(r for r in offers if keeps_rules(Sudoku(size=6, rules=[r]), rows)))
    givens = [digit * (rng.random() < 0.15) for row in rows for digit in row]
    puzzle = Sudoku.from_cells(givens, rules=rules[seed:][:5])
    solutions = [flat(each) for each in solve(puzzle, "backtrack", "all").solutions]
    assert assert_all_survive(puzzle, solutions)


@pytest.mark.parametrize("rule", OWN_RULES)
def test_a_users_own_rule_is_a_technique(rule, listing):
    grids = [flat(each) for each, _ in all_solutions(Sudoku(size=4))]
    kept = list(filter(OWN_RULES[rule], grids))
    assert 1 < len(kept) < len(grids)
    assert_all_survive(Sudoku(size=4, rules=[{"require": rule}]), kept)
    for grid in (kept[0], next(each for each in grids if each not in kept)):
        for blanks in (0, 3):
            puzzle = Sudoku.from_cells([0] * blanks + grid[blanks:], rules=[{"require": rule}])
            assert rate(puzzle).status == ("rated" if grid in kept else "unsolvable")


def test_a_rule_too_deep_for_one_expression_is_kept():
    def deep(names):
        value = names.r1c1
        for _ in range(301):
            value = abs(5 - value)
        return value == names.r2c3

    grids = [flat(each) for each, _ in all_solutions(Sudoku(size=4))][::23]
    statuses = [rate(Sudoku.from_cells(grid, rules=[deep])).status for grid in grids]
    assert statuses == ["rated" if g[0] + g[6] == 5 else "unsolvable" for g in grids]
    assert len(set(statuses)) == 2


def test_a_long_sum_keeps_just_the_digits_that_can_make_it():
    rng = random.Random(0)
    peers = [0b110, 0b101, 0b011, 0b10000, 0b01000]
    for _ in range(100):
        weights = (*[rng.choice([1, -1, 2])] * 3, *[rng.choice([1, -3])] * 2)
        marks = [as_bits(rng.sample(range(1, 7), rng.randint(1, 4))) for _ in peers]
        total = sum(w * rng.randint(1, 6) for w in weights)
        ways = [
            way
            for way in itertools.product(*map(members, marks))
            if len(set(way[:3])) == 3 and way[3] != way[4]
            if sum(map(int.__mul__, weights, way)) == total
        ]
        unused = [m & ~as_bits(way[i] for way in ways) for i, m in enumerate(marks)]
        totals = Totals(Linear(weights, tuple(range(5)), "==", total), peers, 6)
        assert totals.unused(dict(enumerate(marks))) == (unused if ways else None)


def test_each_step_of_a_what_if_follows_from_the_steps_that_are_told():
    puzzle = Sudoku(**KILLER)
    board, lengths = VariantBoard(puzzle, Run(puzzle, "one")), set()
    packing, follower = board.packing, Follower(board)
    for cell, digit in packing.candidates(board.state):
        proof, state = follower.refute(cell, digit, LONGEST) or [], board.state
        lengths.add(sum(link.is_step for link in proof))
        for index, (source, (kind, lost, digits, cells), _) in enumerate(proof):
            if source is None and kind == "unused":
                assert index == 0 and not lost & ~packing.within(1 << cell)
            elif source is None:
                assert packing.marks(state, members(cells)) == [digits]
            else:
                marks = map(members, packing.marks(state, source.cells))
                ways = [dict(zip(source.cells, w, strict=True)) for w in itertools.product(*marks)]
                ways = [way for way in ways if fits(way, source, board.layout)]
                for victim, gone in packing.candidates(lost):
                    assert not any(fits(way | {victim: gone}, source, board.layout)
                                   for way in ways if way.get(victim, gone) == gone)  # fmt: skip
                assert kind != "broken" or not ways
            state &= ~lost
    assert max(lengths) >= 4


def fits(way, source, layout):
    pairs = itertools.combinations(way, 2)
    differ = all(way[a] != way[b] for a, b in pairs if layout.peers[a] >> b & 1)
    return differ and all(each.holds(way) for each in getattr(source, "constraints", ()))


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        (
            {"rules": [{"cage": {"cells": "r1c1 r1c2 r1c3", "sum": 7}}]},
            "The 7 cage at r1c1 can only hold {1, 2, 4}, so r1c1, r1c2 and r1c3 must be 1, 2 or 4.",
        ),
        (
            {"rules": [{"cage": {"cells": "r1c1 r1c2 r1c3", "sum": 8}}]},
            "The 8 cage at r1c1 needs 1 in r1c1, r1c2 or r1c3, so r1c4",
        ),
        (
            {"rules": [{"cage": {"cells": "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8", "sum": 40}}]},
            "Row 1 adds up to 45. With the 40 cage at r1c1, that leaves r1c9 = 5, so r1c9 must",
        ),
        (
            {
                "define": {"square(a, b)": "a * a == b"},
                "rules": [{"square": {"a": "r1c1", "b": "r1c2"}}],
            },
            "The square rule on r1c1 and r1c2 leaves only 2-4 or 3-9 for r1c1-r1c2, so",
        ),
        (
            {"rules": [{"The corner is large": "r1c1 > 7"}]},
            'The rule "The corner is large" means that r1c1 must be 8 or 9.',
        ),
    ],
)
def test_a_step_says_why(keys, sentence):
    puzzle = Sudoku(size=9, **keys)
    board = VariantBoard(puzzle, Run(puzzle, "one"))
    texts = [each.text for rung in NEW_RUNGS[:4] for each in rung.deductions(board)]
    assert any(text.startswith(sentence) for text in texts), texts


def test_cells_see_each_other_through_a_rule():
    puzzle = Sudoku(size=9, rules=[{"thermo": "r3c3 r4c4 r5c5"}, {"whisper": "r1c3 r2c4 r3c7"}])
    peers = VariantBoard(puzzle, Run(puzzle, "one")).layout.peers
    assert peers[20] >> 40 & 1 and peers[2] >> 12 & 1 and not peers[2] >> 24 & 1


def test_the_commands_name_the_scale(tmp_path):
    path, puzzle = tmp_path / "killer.json", Sudoku(**KILLER)
    [(solution, _)] = all_solutions(puzzle)
    path.write_text(json.dumps(puzzle.to_data()))
    assert solve(puzzle, "logic").solutions == [solution]
    [record] = kenzan("rate", path, "--json").records
    assert (record["status"], record["scale"]) == ("rated", "kenzan_variant")
    assert "Kenzan's own scale for variants" in kenzan("rate", path).stdout
    told = kenzan("explain", path).stdout
    assert "Kenzan's own scale for variants" in told and "The 3 cage on r1c1 and r1c2" in told
    assert rate(Sudoku(size=4, rules=["anti_knight"])).scale == "sudoku_explainer"


def test_an_order_and_a_time_limit_hold_on_a_variant():
    puzzle = Sudoku(**KILLER)
    assert rate(puzzle, ["what_if"]).hardest == "what_if"
    assert rate(puzzle, ["naked_single", "unique_rectangle"], only=True).status == "unknown"
    assert rate(puzzle, timeout=0).status == "unknown"
