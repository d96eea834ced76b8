"""Studies of the user's own kinds, generators, models and encodings."""

import json

import pytest

from kenzan.compare.report.writing import read_summary
from kenzan.compare.study import run_study
from kenzan.compare.study.instances import instances
from kenzan.compare.study.schema import read_study
from kenzan.models import InputError

from support.studies import runs_in, write_study

PAIRWISE = """
kind: model
parameters: {n: {min: 1}}
variables: {q: {min: 1, max: n, shape: [n]}}
rules:
  - require: all(q[a] != q[b] and abs(q[a] - q[b]) != a - b for a in range(n) for b in range(a))
"""
TOO_STRICT = PAIRWISE + "  - require: q[0] != 1 and q[0] != n\n"
TOO_LOOSE = PAIRWISE.replace("range(a))", "range(1, a))")
PYTHON = """
from kenzan.models import Model, all_different, total

def queens(n):
    model = Model()
    q = model.int_array(1, n, shape=n, name="q")
    for slope in (-1, 0, 1):
        model.add(all_different(q[row] + slope * row for row in range(n)))
    return model

def far_right(n):
    model = queens(n)
    model.maximize(model["q"][0])
    return model

def items(rng, size):
    weights = [rng.randint(1, 9) for _ in range(size)]
    return {"kind": "knapsack", "weights": weights, "worth": weights, "capacity": 10}

def broken(n):
    return 1 / 0
"""


@pytest.fixture
def folder(tmp_path):
    files = {"pairwise.yaml": PAIRWISE, "strict.yaml": TOO_STRICT, "loose.yaml": TOO_LOOSE}
    for name, text in (files | {"mine.py": PYTHON}).items():
        (tmp_path / name).write_text(text)
    return tmp_path


def listed(folder, *puzzles):
    study = read_study(write_study(folder, puzzles=list(puzzles)))
    return list(instances(study, lambda recipe, make: make()))


def test_a_wrong_encoding_is_caught(folder):
    eight = {"kind": "n_queens", "parameters": {"n": 8}, "task": "count"}
    puzzles = [
        eight,
        eight | {"expect": {"count": 92}},
        eight | {"task": "all"},
        eight | {"rules": [{"require": "q[0] == 4"}]},
    ]
    models = ["pairwise.yaml", "mine.py:queens", "strict.yaml"]
    study = write_study(folder, puzzles=puzzles, solvers=[{"solver": "search", "model": models}])
    run_study(study, folder)
    runs = runs_in(folder)
    assert [run["solver"] for run in runs[:3]] == [
        f"search on {name}" for name in ("pairwise", "queens", "strict")
    ]
    assert "strict counts 84" in runs[0]["reason"]
    assert [run["outcome"] for run in runs] == [
        *["disputed"] * 3,  # bare counts do not show who is right
        *["solved", "solved", "disputed"],
        *["solved", "solved", "wrong"],
        *["solved"] * 3,
    ]
    assert [run["count"] for run in runs[-3:]] == [18] * 3  # the puzzle's own rule is kept

    (folder / "strict.yaml").write_text(PAIRWISE)
    assert run_study(study, folder) == 4
    assert read_summary(folder).outcomes == {"solved": 12}


def test_an_encodings_solutions_are_held_to_the_puzzle_and_entrants_to_their_kinds(folder):
    puzzles = [{"kind": "n_queens", "parameters": {"n": 3}}, "diamond"]
    loose = {"solver": "constraint", "model": "loose.yaml"}
    solvers = [loose, {"solver": "exhaustive", "kinds": "maze"}]
    run_study(write_study(folder, puzzles=puzzles, solvers=solvers), folder)
    outcomes = [run["outcome"] for run in runs_in(folder)]
    assert outcomes == ["wrong", "unsupported", "unsupported", "solved"]


def test_models_built_in_python_are_solved_and_reported_without_their_file(folder):
    counted = {"generate": "mine.py:queens", "parameters": {"n": [3, 6]}, "task": "count"}
    best = {"generate": "mine.py:far_right", "parameters": {"n": 6}, "expect": {"cost": 5}}
    run_study(write_study(folder, puzzles=[counted, best], solvers=["constraint"]), folder)
    (folder / "mine.py").unlink()
    assert [(r["name"], r["outcome"], r["count"], r["cost"]) for r in runs_in(folder)] == [
        ("queens n=3", "solved", 0, None),
        ("queens n=6", "solved", 4, None),
        ("far_right n=6", "solved", None, 5),
    ]


def test_time_may_run_out_while_an_encoding_is_built(folder):
    endless = "def endless(n):\n    model = Model()\n    while True:\n        model.bool_var()\n"
    (folder / "mine.py").write_text(PYTHON + endless)
    puzzles = [{"kind": "n_queens", "parameters": {"n": 4}}]
    solvers = [{"solver": "constraint", "model": "mine.py:endless"}]
    run_study(write_study(folder, puzzles=puzzles, solvers=solvers, timeout=0.1), folder)
    assert runs_in(folder)[0]["outcome"] == "timeout"


def test_a_generator_in_python_has_a_seed_for_each_puzzle(folder):
    entry = {"generate": "mine.py:items", "parameters": {"size": [6, 7]}, "count": 2}
    few, more = listed(folder, entry), listed(folder, entry | {"count": 3})
    assert [each.name for each in few[1:3]] == ["items size=6 #2", "items size=7 #1"]
    assert {each.section for each in few} == {"knapsack"}
    assert len({each.hash for each in few}) == 4
    assert {each.hash for each in few} < {each.hash for each in more}


def test_a_list_of_a_parameters_own_shape_is_not_swept(folder):
    given = {"weights": [3, 4], "worth": [[1, 2], [2, 1]], "capacity": [4, 7]}
    found = listed(folder, {"kind": "knapsack", "parameters": given})
    assert [each.name for each in found] == [
        f"knapsack worth=#{worth} capacity={capacity}" for worth in (1, 2) for capacity in (4, 7)
    ]
    (folder / "one.json").write_text(found[0].data)
    [again] = listed(folder, {"file": "one.json", "parameters": {"capacity": 7}})
    assert (again.hash, json.loads(again.data)["weights"]) == (found[1].hash, [3, 4])


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"puzzles": [{"kind": "n_queens", "parameters": {"m": 4}}]}, "unknown parameter 'm'"),
        ({"puzzles": [{"kind": "n_queens", "parameters": {"n": 0}}]}, "at least 1"),
        ({"puzzles": [{"generate": "mine.py:queen"}]}, "did you mean 'queens'"),
        ({"puzzles": [{"generate": "mine.py:queens"}]}, "missing 1 required"),
        ({"puzzles": [{"generate": "mine.py:broken", "parameters": {"n": 1}}]}, r"py:21: Zero"),
        ({"solvers": [{"solver": "cpsat", "model": "absent.yaml"}]}, "no such file"),
        ({"solvers": [{"solver": "bfs", "model": "mine.py:queens"}]}, "general solver"),
        ({"solvers": [{"solver": "bfs", "kinds": "slidng"}]}, "did you mean 'sliding'"),
    ],
)
def test_a_mistake_is_named(folder, keys, complaint):
    with pytest.raises(InputError, match=complaint):
        run_study(write_study(folder, **keys), folder)
