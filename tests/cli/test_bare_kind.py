"""A kind with only a schema, a model and `verify` gets a default or a refusal from each command."""

from typing import Literal

import pytest
from typer.testing import CliRunner

from kenzan.cli.app import app
from kenzan.compare import explain
from kenzan.models import InputError, Model, Puzzle, kind
from kenzan.solvers import solve
from kenzan.view import page, svg


class Split(Puzzle):
    """Two numbers from 1 to 3, in rising order, that make the total."""

    kind: Literal["split"] = "split"
    total: int


def model(puzzle):
    m = Model()
    low, high = m.int_array(1, 3, shape=(2,), name="pair")
    m.add(low <= high, label="in order")
    m.add(low + high == puzzle.total, label="the total")
    return m


def verify(puzzle, solution):
    low, high = solution["values"]["pair"]
    return None if 1 <= low <= high <= 3 and low + high == puzzle.total else "no split"


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    split = kind.Kind(puzzle=Split, model=model, verify=verify)
    monkeypatch.setitem(kind._registered, "split", split)


def run(*words):
    return CliRunner().invoke(app, words, "{kind: split, total: 5}", catch_exceptions=False)


def test_it_is_shown_by_its_keys_and_values():
    assert "pair = [2, 3]" in run("solve", "-").stdout
    puzzle = Split(total=5, rules=[{"require": "pair[0] != 1"}])
    assert "total = 5" in svg(puzzle)
    drawn = svg(puzzle, solve(puzzle).solutions[0])
    assert "pair = [2, 3]" in drawn
    assert "require: pair[0] != 1" in drawn


def test_it_is_explained_by_its_labels_and_values():
    assert explain(Split(total=4)).differences == ["pair[0]", "pair[1]"]
    assert explain(Split(total=7)).conflict == ["the total"]
    told = explain(Split(total=4, rules=[{"require": "pair[0] == 3"}]))
    assert told.conflict == ["in order", "the total", "require: pair[0] == 3"]


def test_what_it_cannot_do_is_refused_by_name():
    with pytest.raises(InputError, match="not a split"):
        page.game(Split(total=5), 1)
    with pytest.raises(InputError, match="the kind 'split' has no generator"):
        run("generate", "split", "--size", "4")
    with pytest.raises(InputError, match=r"these kinds only: .*sudoku.*; not split"):
        run("check", "split", "cpsat")
