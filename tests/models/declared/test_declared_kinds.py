"""Parameters, puzzles that name their kind, and variables outside the answer."""

import json
import pickle
import re
from itertools import product

import pytest

from kenzan.models import InputError, load, load_kind, read, verify
from kenzan.models.declared.variables import Witnessed
from kenzan.models.schema import puzzle_from
from kenzan.solvers import solve

SUBSET = """\
kind: model
parameters:
  sizes: {min: 1, shape: [n]}
  target: {min: 0, max: sum(sizes)}
variables:
  take: {min: 0, max: 1, shape: [n]}
rules:
  - The sizes taken make the target: sum(s * t for s, t in zip(sizes, take)) == target
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "subset.yaml").write_text(SUBSET)
    (tmp_path / "puzzles").mkdir()
    return tmp_path


def written(folder, text):
    (path := folder / "puzzles" / "one.yaml").write_text(text)
    return path


def test_a_puzzle_finds_its_kind_beside_itself_and_may_add_rules(folder):
    head = "kind: ../subset.yaml\nsizes: [1, 2, 3, 4]\ntarget: 5\n"
    assert solve(load(written(folder, head)), "cpsat", "count").count == 2
    puzzle = load(written(folder, head + "rules: [require: 'take[0]']"))
    assert solve(puzzle, "cpsat", "all").solutions == [{"values": {"take": [1, 0, 0, 1]}}]
    reason = verify(puzzle, {"values": {"take": [1, 1, 0, 0]}}).reason
    assert reason == 'breaks "The sizes taken make the target"'
    with pytest.warns(UserWarning, match="subset.yaml: skipped: declares a kind"):
        assert [each.kind_name for each in read(folder)] == ["subset"]


def test_a_puzzle_stands_alone_and_its_hash_covers_the_declaration(folder):
    puzzle = load_kind("subset.yaml", folder)(sizes=(1, 2), target=3)
    (folder / "subset.yaml").write_text(SUBSET.replace("== target", "<= target"))
    looser = load_kind(folder / "subset.yaml")(sizes=(1, 2), target=3)
    again = puzzle_from(json.loads(json.dumps(puzzle.to_data())))
    assert again == puzzle == pickle.loads(pickle.dumps(puzzle))
    assert puzzle.replace(draw=[{"text": "sizes"}], name="x").fingerprint() == again.fingerprint()
    others = (puzzle, looser, puzzle.replace(target=2))
    assert len({each.fingerprint() for each in others}) == 3


def test_a_bundled_kind_is_written_by_name_only_while_its_rules_are_kept():
    puzzle = load_kind("n_queens")(n=4, rules=[{"require": "q[0] == 2"}])
    data = {"kind": "n_queens", "version": 1, "n": 4, "rules": [{"require": "q[0] == 2"}]}
    assert puzzle.to_data() == data
    loose = puzzle_from(puzzle.replace(rules=puzzle.rules[:1]).to_data())
    assert solve(loose, "cpsat", "count").count == 24


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "sizes: [1, 0]\ntarget: 1",
            "one.yaml:2:12: sizes[1]: should be a whole number of at least",
        ),
        ("sizes: [1]\ntarget: 2", "one.yaml:3:1: target: should be a whole number from 0 to 1"),
        ("sizes: [1, null]\ntarget: 1", "not blank"),
        ("sizes: [1.5]\ntarget: 1", "sizes[0]: should be a whole number, not 1.5"),
        ("sizes: 3\ntarget: 1", "sizes: should be a list, not 3"),
        ("sizes: [1]", "target: is missing"),
        ("size: [1]\ntarget: 1", "did you mean 'sizes'"),
        ("sizes: [1]\ntarget: 1\nrules: [require: nope]", "one.yaml:4:18: rules[0].require"),
        ("sizes: [1]\ntarget: 1\nvariables: {take: {min: 0, max: 1}}", "has this already"),
    ],
)
def test_a_bad_puzzle_is_refused_at_its_place(folder, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(written(folder, f"kind: ../subset.yaml\n{text}"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("== target", "== targt", "subset.yaml:8:81: rules[0]"),
        ("max: 1, shape: [n]", "max: 1, shape: [m]", "subset.yaml:6:34: variables.take.shape[0]"),
        ("min: 1,", "minimum: 1,", "subset.yaml:3:11: parameters.sizes.minimum: unknown key"),
        ("  take:", "  n:", "the name 'n' is taken by a parameter"),
        ("kind: model", "kind: sudoku", "subset.yaml:1:1: kind: a kind's file has"),
    ],
)
def test_a_fault_of_the_kind_is_placed_in_its_own_file(folder, old, new, message):
    (folder / "subset.yaml").write_text(SUBSET.replace(old, new))
    with pytest.raises(InputError, match=re.escape(message)):
        load(written(folder, "kind: ../subset.yaml\nsizes: [1]\ntarget: 1"))


@pytest.mark.parametrize(
    ("kind", "message"), [("gone.yaml", "no such file"), ("masu", "did you mean 'masyu'")]
)
def test_an_unknown_kind(kind, message):
    with pytest.raises(InputError, match=message):
        puzzle_from({"kind": kind})


@pytest.mark.parametrize(
    ("kind", "key", "text", "value"),
    [
        ("slitherlink", "clues", "3./.0", ((3, None), (None, 0))),
        ("slitherlink", "clues", "3 -\r\n\r\n_ 0\r\n", ((3, None), (None, 0))),
        ("slitherlink", "clues", [31, ".0"], ((3, 1), (None, 0))),
        ("nurikabe", "clues", "12 0\n. 1", ((12, None), (None, 1))),
        ("masyu", "pearls", "W.\nbw", (("white", None), ("black", "white"))),
        ("masyu", "pearls", "white, .\n., black", (("white", None), (None, "black"))),
        ("star_battle", "regions", "AB/AA", (("A", "B"), ("A", "A"))),
    ],
)
def test_a_grid_may_be_text(kind, key, text, value):
    assert load_kind(kind)(**{key: text}).parameter_values[key] == value


def test_shapes_are_checked_against_each_other():
    with pytest.raises(InputError, match=re.escape("clues[1]: has length 1, but should have 2")):
        load_kind("slitherlink")(clues="../.")
    lines = load_kind("nonogram")(rows=[10, "2 1", []], columns="1/2 1").parameter_values
    assert lines == {"rows": ((10,), (2, 1), ()), "columns": ((1,), (2, 1))}


def products(**changes):
    """The numbers that are a product of two factors from 2 to 4."""
    variables = {
        "x": {"min": 0, "max": 12},
        "f": {"min": 2, "max": 4, "shape": [2], "answer": False},
    }
    rules = [{"x is a product": "f[0] * f[1] == x"}, {"x is not nine": "x != 9"}]
    return puzzle_from({"kind": "model", "variables": variables, "rules": rules} | changes)


@pytest.mark.parametrize("solver", ["cpsat", "constraint", "exhaustive"])
def test_hidden_variables_only_have_to_exist(solver):
    found = solve(products(), solver, "all").solutions
    expected = {a * b for a, b in product(range(2, 5), repeat=2)} - {9, 16}
    assert sorted(each["values"]["x"] for each in found) == sorted(expected)
    assert solve(products(maximize="x + 3 * f[0]"), solver).cost == 24


def test_verify_finds_hidden_values_itself_and_trusts_no_witness():
    assert verify(products(), {"values": {"x": 6}})
    assert verify(products(), {"values": {"x": 9}}).reason == 'breaks "x is not nine"'
    assert verify(products(minimize="f[0]"), {"values": {"x": 12}}).cost == 3
    for witness in ([2, 2], [1, 5]):
        false = Witnessed({"values": {"x": 5}}, {"f": witness})
        assert verify(products(), false).reason == 'breaks "x is a product"'


@pytest.mark.parametrize("solver", ["cpsat", "exhaustive"])
def test_regions_and_columns(solver):
    puzzle = puzzle_from(
        {
            "kind": "model",
            "data": {"labels": [["a", "a", None], ["b", "a", "b"]]},
            "variables": {"g": {"min": 0, "max": 1, "shape": [2, 3]}},
            "define": {"room": "by_label(labels, g)"},
            "rules": [
                {"require": "all(sum(room[label]) == 1 for label in room)"},
                {"require": "all(max(*column) == 1 for column in zip(*g))"},
            ],
        }
    )
    found = sorted(each["values"]["g"] for each in solve(puzzle, solver, "all").solutions)
    assert found == [[[0, 0, 1], [1, 1, 0]], [[0, 1, 1], [1, 0, 0]]]
