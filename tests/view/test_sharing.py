"""Links hold the puzzle that they were written for, and say what a site will not check."""

import json
import random
import warnings

import pytest

from kenzan.models import InputError, Sudoku, load, read, verify
from kenzan.models.errors import InputWarning
from kenzan.models.sudoku.formats.fpuzzles import share
from kenzan.models.sudoku.formats.fpuzzles.links import unpacked
from kenzan.models.sudoku.formats.fpuzzles.lzstring import compress, decompress
from kenzan.view.sharing import link

from support import public_data
from support import sudoku as sudokus

pytestmark = pytest.mark.filterwarnings("error::kenzan.models.errors.InputWarning")

ZIGZAG = Sudoku(
    name="zigzag",
    grid="1... .4.2 ..4. 4..1",
    define={"zigzag(line)": "all((b - a) * (c - b) < 0 for a, b, c in windows(line, 3))"},
    rules=[{"zigzag": ["r1c1", "r2c1", "r3c1", "r4c1"]}, {"thermo": ["r1c2", "r1c3"]}],
)


def relinked(data):
    return f"https://f-puzzles.com/?load={compress(json.dumps(data))}"


def test_packing_is_that_of_lzstring():
    assert compress("Hello, world") == "BIUwNmD2A0AEDukBOYAmQ==="
    rng = random.Random(0)
    for length in range(200):
        text = "".join(rng.choices("aaab é算🌸"[: 1 + length % 8], k=length))
        assert decompress(compress(text)) == text


def test_published_variants_come_back_with_their_hash_and_words():
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        for puzzle in read(public_data("sudoku/fpuzzles_variants.jsonl")):
            url, unchecked = share("sudokupad", puzzle, None)
            again = load(url)
            assert (unchecked, again.meta) == ((), puzzle.meta)
            assert again.fingerprint() == puzzle.fingerprint()


def test_every_built_in_rule_comes_back_with_the_same_solutions():
    rng, names = random.Random(0), sudokus.rules_for(4)
    for name in names:
        rules = [sudokus.random_rule(rng, each, 4) for each in (name, rng.choice(names))]
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            puzzle = Sudoku(size=4, regions=rng.choice([None, *sudokus.JIGSAWS]), rules=rules)
            again = load(share("fpuzzles", puzzle, None).url)
        assert sudokus.all_solutions(again) == sudokus.all_solutions(puzzle), puzzle


@pytest.mark.parametrize(
    ("rules", "unchecked"),
    [
        (["non_consecutive", "all_black_dots"], ()),
        (["non_consecutive", {"white_dot": "r1c1 r1c2"}], ("'non_consecutive'",)),
        (["all_white_dots", {"require": "abs(r1c1 - r1c2) == 2"}], ("'all_white_dots'",)),
        ([{"minimum": ["r1c1"]}, {"minimum": ["r3c3"]}], ()),
        ([{"minimum": ["r1c1"]}, {"minimum": ["r1c2"]}], ("'minimum'",)),
        ([{"x_pair": "r1c1 r2c2"}], ("'x_pair'",)),
        ([{"little_killer": {"cells": "r1c2 r2c1", "sum": 5}}], ()),
        ([{"little_killer": {"cells": "r1c1 r2c2", "sum": 5}}], ("'little_killer'",)),
        ([{"cage": {"cells": "r1c1 r1c2", "sum": 0}}], ("'cage'",)),
        ([{"require": "1 * r1c2 + 10 * r1c1 == r2c3 + r3c3 + r3c4 + r4c4"}], ()),
        ([{"require": "r1c1 in [1, 2]"}, {"require": "r1c1 in [2]"}], ("'require: r1c1 in [2]'",)),
    ],
)
def test_a_constraint_is_used_only_where_it_means_the_same(rules, unchecked):
    url, found = share("fpuzzles", Sudoku(size=4, rules=rules), None)
    assert found == unchecked
    assert ("kenzan" in unpacked(url)) == bool(unchecked)
    assert len(load(url).rules) in (1, len(rules))


@pytest.mark.parametrize("box", [(3, 2), (6, 1), "none"])
def test_other_boxes_go_as_regions(box):
    puzzle = Sudoku(size=6, box=box, rules=["disjoint_groups"])
    assert load(share("fpuzzles", puzzle, None).url).houses == puzzle.houses


def test_an_own_rule_goes_as_drawing_and_words_with_the_solution():
    url, [warning] = link(ZIGZAG, "sudokupad")
    assert "cannot enforce 'zigzag'" in warning
    data = unpacked(url)
    assert data["line"][0]["lines"] == [["R1C1", "R2C1", "R3C1", "R4C1"]]
    assert "Red line, zigzag: [r1c1, r2c1, r3c1, r4c1]" in data["ruleset"]
    assert verify(ZIGZAG, {"grid": [data["solution"][top : top + 4] for top in (0, 4, 8, 12)]})
    again = load(url)
    assert (again.rules[::-1], again.define, again.meta) == (ZIGZAG.rules, ZIGZAG.define, {})


def test_players_read_what_a_layer_says_in_place_of_the_definition():
    puzzle = ZIGZAG.replace(draw=[{"lines": "zigzag", "says": "Up and down in turn"}])
    url = share("fpuzzles", puzzle, None).url
    assert unpacked(url)["ruleset"].endswith("r4c1]. Up and down in turn")
    assert load(url).draw == puzzle.draw


def test_one_of_several_solutions_is_not_attached():
    url, [warning] = link(Sudoku(size=4, rules=["diagonals"]), "fpuzzles")
    assert "more than one" in warning
    assert "solution" not in unpacked(url)


def test_a_link_that_was_changed_is_not_read_as_another_puzzle_silently():
    data = unpacked(share("fpuzzles", ZIGZAG, None).url)
    with pytest.raises(InputError, match="only in words"):
        load(relinked(data | {"kenzan": None}))
    with pytest.raises(InputError, match="taken out of the words"):
        load(relinked(data | {"ruleset": "Normal rules."}))
    with pytest.raises(InputError, match="include"):
        load(relinked(data | {"kenzan": data["kenzan"] | {"include": ["rules.yaml"]}}))
    for change in ({"ruleset": data["ruleset"] + "\nCorners are odd."}, {"thermometer": []}):
        with pytest.warns(InputWarning, match="not the free-text rules"):
            load(relinked(data | change))


@pytest.mark.parametrize(("name", "cause"), [("abc", "hold maze"), ("zero-to-eight", "digits")])
def test_what_no_link_can_hold_is_refused(name, cause):
    with pytest.raises(InputError, match=f"cannot write sudokupad: {name}: .*{cause}"):
        link(load(name), "sudokupad")
