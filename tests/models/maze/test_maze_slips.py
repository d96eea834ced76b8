"""Slips of the pen that leave a maze valid, but not the one that was meant."""

import warnings

import pytest

from kenzan.models import Maze, load
from kenzan.models.errors import InputWarning


def remarks(types, *rules, name=None):
    edges = [(node, node + 1, *rest) for node, rest in enumerate(types)]
    with warnings.catch_warnings(record=True, action="always") as caught:
        Maze(name=name, start=0, goal=len(edges), edges=edges, rules=rules)
    return "\n".join(str(each.message) for each in caught)


@pytest.mark.parametrize("meant", ["Toll", "tolls", "toll "])
@pytest.mark.parametrize("rule", [{"avoid": ["toll"]}, {"cycle": ["toll"]}, {"order": "toll*"}])
def test_a_misspelt_type_gets_a_warning(rule, meant):
    assert f"'toll'; did you mean {meant!r}" in remarks([[meant]], rule)


def test_a_type_like_no_other_gets_a_warning_in_a_named_maze():
    assert "'highway'" in remarks([["A1"], ["lane"]], {"avoid": "highway"}, name="roads")
    assert "'A'" in remarks([[], []], {"cycle": ["A"]}, name="untyped")
    assert not remarks([["A"], ["C"]], {"cycle": ["A", "B"]})
    assert not remarks([["A"], ["B"]], {"cycle": ["A", "B", "C"]}, name="short")


def test_a_misspelt_type_on_an_edge_gets_a_warning():
    assert "'bleu'" in remarks([["blue"], ["bleu"]], {"cycle": ["blue"]})
    assert not remarks([["rail"], ["trail"], ["AB"], ["BA"]], {"avoid": ["rail", "AB"]})


@pytest.mark.parametrize("types", [[[1.5], [2]], [[3]], [["road", 2], [4]]])
def test_weights_in_the_place_of_types_get_a_warning(types):
    assert "read as types" in remarks(types, {"max_length": 3})


def test_numbers_that_are_meant_as_types_get_none():
    assert not remarks([[1], [2]], {"cycle": [1, 2]})
    assert not remarks([[1], [2]], {"require": "uses(1) > 0"})
    assert not remarks([["1"], [2, 5]])


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("edges: [[a, b, 1.5], [b, c, 1.5]]", r"read as types.*\[a, b, null, 1.5\]"),
        ("edges: [[a, b, red], [b, c, blue]]\nrules: [cycle: [red, bleu]]", "'bleu'.*'blue'"),
    ],
)
def test_a_file_gets_the_warning_too(tmp_path, rest, words):
    (path := tmp_path / "slip.yaml").write_text(f"kind: maze\nstart: a\ngoal: c\n{rest}\n")
    with pytest.warns(InputWarning, match=words):
        load(path)
