"""The bundled kinds: published answers, both sides on small puzzles, conflicts and generating."""

import json
import random

import pytest

from kenzan.compare import explain
from kenzan.data import kinds
from kenzan.generate import generate
from kenzan.generate.declared import DeclaredOrder
from kenzan.models import InputError, load_kind, verify
from kenzan.models.declared.clues import removable_clues, without
from kenzan.models.problem import solution_key
from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve

from support import public_data
from support.command import kenzan

PENCIL = sorted(kinds().keys() - {"knapsack", "n_queens", "tsp"})


@pytest.mark.parametrize("name", kinds())
def test_a_declaration_is_short_and_says_each_rule_in_words(name):
    assert len(kinds()[name].read_text().splitlines()) <= 25
    assert all("require" not in rule for rule in load_kind(name).keys["rules"])


@pytest.mark.parametrize("name", PENCIL)
def test_published_solutions_are_accepted_and_damaged_ones_are_not(name):
    rng = random.Random(name)
    for line in public_data(f"pencil/{name}.jsonl").read_text().splitlines()[:6:2]:
        puzzle = puzzle_from(json.loads(line))
        solution = puzzle.meta["solution"]
        assert verify(puzzle, solution) and puzzle.to_data()["kind"] == name
        row = rng.choice(rng.choice(list(solution["values"].values())))
        place = rng.randrange(len(row))
        row[place] = row[place] + 1 if name == "fillomino" else 1 - row[place]
        assert not verify(puzzle, solution)


@pytest.mark.parametrize(
    ("name", "values", "count"),
    [
        ("slitherlink", {"clues": "../.."}, 13),  # the cycles of a 3x3 grid: OEIS A140517
        ("masyu", {"pearls": ".../.../..."}, 13),
        ("masyu", {"pearls": "b../.../.w."}, 1),
        ("nurikabe", {"clues": "1../.../..1"}, 0),
        ("nurikabe", {"clues": "../.2"}, 2),
        ("hitori", {"numbers": "11/23"}, 2),
        ("yin_yang", {"stones": "../.."}, 12),
        ("fillomino", {"clues": "../.."}, 5),
        ("nonogram", {"rows": "1/1/1", "columns": "1/1/1"}, 6),
        ("star_battle", {"regions": "AAAA/BBBB/CCCC/DDDD"}, 2),
        ("n_queens", {"n": 5}, 10),
        ("knapsack", {"weights": [1, 2, 3], "worth": [1, 1, 1], "capacity": 3}, 5),
        ("tsp", {"distances": [[1] * 4] * 4}, 6),
    ],
)
def test_both_sides_give_the_known_solutions(name, values, count):
    puzzle = load_kind(name)(**values)
    model, plain = (solve(puzzle, each, "all").solutions for each in ("cpsat", "exhaustive"))
    assert len(model) == count
    assert sorted(map(solution_key, model)) == sorted(map(solution_key, plain))


@pytest.mark.parametrize(
    ("name", "values", "conflict"),
    [
        (
            "slitherlink",
            {"clues": "03../.2../..3./...."},
            ["clues[0][0] = 0", "clues[0][1] = 3", '"The lines form one closed loop"'],
        ),
        ("nurikabe", {"clues": "1..1/..../.23./...."}, ["clues[2][1] = 2", "clues[2][2] = 3"]),
        ("nonogram", {"rows": "2/1", "columns": "2/0"}, ["rows[0] = [2]", "columns[1] = [0]"]),
    ],
)
def test_a_conflict_names_its_clues(name, values, conflict):
    assert explain(load_kind(name)(**values)).conflict == conflict


@pytest.mark.parametrize("name", ["slitherlink", "nurikabe"])
def test_a_generated_puzzle_has_its_planted_solution_and_no_other(name):
    order = DeclaredOrder.of_size(load_kind(name), (3, 3))
    [puzzle], [again] = (generate(order, seed=1) for _ in range(2))
    assert puzzle == again
    assert solve(puzzle, "exhaustive", "all").solutions == [puzzle.meta["solution"]]
    for clue in removable_clues(puzzle):
        assert solve(without(puzzle, [clue]), "cpsat", "unique").solutions != [
            puzzle.meta["solution"]
        ]


def test_a_kind_with_no_blank_clues_has_no_generator():
    with pytest.raises(InputError, match="no generator"):
        DeclaredOrder.of_size(load_kind("hitori"), (3, 3))


def test_the_commands_take_a_users_own_kind(tmp_path):
    (tmp_path / "latin.yaml").write_text(
        """
        kind: model
        parameters: {given: {min: 1, max: n, shape: [n, n], blank: true}}
        variables: {digit: {min: 1, max: n, shape: [n, n]}}
        rules:
          - require: all(distinct(line) for line in digit + zip(*digit))
          - require: all(given[r][c] in (None, digit[r][c]) for r in range(n) for c in range(n))
        """
    )
    [made] = kenzan("generate", tmp_path / "latin.yaml", "--size", 3, "-j", 1).records
    assert solve(puzzle_from(made), "exhaustive", "count").count == 1
    listed = {row["name"]: row for row in kenzan("list", "kinds", "--json").records}
    assert listed["knapsack"]["keys"] == ["weights", "worth", "capacity"] and "plan" in listed


def test_a_definition_is_not_charged_for_each_turn_of_the_loop_that_reads_it():
    rule = "all(x >= table[r][c] for r in range(50) for c in range(50))"
    table = "[[(r + c) % 3 for c in range(50)] for r in range(50)]"
    data = {"kind": "model", "variables": {"x": {"min": 0, "max": 2}}, "define": {"table": table}}
    assert solve(puzzle_from(data | {"rules": [{"require": rule}]}), "cpsat", "count").count == 1
