"""What a study file expands to, and how a bad one is refused."""

import pytest

from kenzan.compare.study import run_study
from kenzan.compare.study.entrants import entrants
from kenzan.compare.study.generators import generator
from kenzan.compare.study.instances import instances
from kenzan.compare.study.schema import combinations, read_study
from kenzan.data import studies
from kenzan.models import InputError

from support.studies import write_study


def listed(path):
    return list(instances(read_study(path), lambda recipe, make: make()))


def test_options_are_swept(tmp_path):
    swept = {"solver": "cpsat", "options": {"encoding": ["tuned", "textbook"], "presolve": False}}
    named = {"name": "two", "solver": "cpsat", "options": {"workers": 2}}
    assert list(entrants(read_study(write_study(tmp_path, solvers=[swept, named])))) == [
        "cpsat,encoding=tuned,presolve=false",
        "cpsat,encoding=textbook,presolve=false",
        "two",
    ]


def test_a_longer_sweep_keeps_the_earlier_puzzles_and_a_new_seed_does_not(tmp_path):
    def hashes(densities, count, seed=0):
        entry = {"generate": "hard_maze", "parameters": {"size": 8, "density": densities}}
        path = write_study(tmp_path, puzzles=[entry | {"count": count}], seed=seed)
        return {instance.name: instance.hash for instance in listed(path)}

    few = hashes([0.5], 2)
    assert list(few) == ["hard_maze size=8 density=0.5 #1", "hard_maze size=8 density=0.5 #2"]
    assert few.items() < hashes([0.4, "0.50"], 3).items()
    assert len({*few.values(), *hashes([0.5], 2, seed=1).values()}) == 4


def test_variants_are_an_axis(tmp_path):
    entry = {"file": "boards.jsonl", "count": 2}
    found = listed(
        write_study(tmp_path, puzzles=[entry], variants={"flat": [], "round": ["torus"]})
    )
    assert [(each.name, each.variant, "torus" in each.data) for each in found] == [
        ("target", "flat", False),
        ("target", "round", True),
        ("boards.jsonl:2", "flat", False),
        ("boards.jsonl:2", "round", True),
    ]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("timout: 3", "did you mean 'timeout'"),
        ("timeout: 0", "greater than 0"),
        ("memory: 512", "with a unit"),
        ("repeats: 0", "repeats"),
        ("version: 2", "version"),
        ("variants: {odd: [torsu]}", "unknown maze rule"),
        ("solvers: []", "at least 1"),
        ("solvers: [cpsatt]", "did you mean 'cpsat'"),
        ("solvers: [dfs, dfs]", "already a solver"),
        ("solvers: [{solver: cpsat, options: {wokers: 2}}]", "did you mean 'workers'"),
        ("solvers: [{solver: dfs, run: [cat]}]", "exactly one of"),
        ("solvers: [{run: [./absent]}]", "cannot find a program"),
        ("solvers: [absent.py:solve]", "no such file"),
        ('solvers: [{name: "a\\nb", solver: dfs}]', "printable"),
        ("puzzles: [absent.yaml]", "no such file"),
        ("puzzles: [{generate: hard_maz}]", "did you mean 'hard_maze'"),
        ("puzzles: [{generate: sliding, parameters: {size: 3, depth: 2}}]", "unknown key 'depth'"),
        ("puzzles: [{generate: sliding, parameters: {size: 2, distance: 9}}]", "distance 9"),
    ],
)
def test_a_bad_study_names_its_line(tmp_path, line, complaint):
    rest = [each for each in ("puzzles: [abc]", "solvers: [dfs]") if each[:7] != line[:7]]
    (tmp_path / "study.yaml").write_text("\n".join([line, *rest]))
    with pytest.raises(InputError, match=complaint) as caught:
        run_study(tmp_path / "study.yaml", tmp_path / "out")
    assert (caught.value.place.file, caught.value.place.line) == (str(tmp_path / "study.yaml"), 1)


@pytest.mark.parametrize("name", ["specialists", "encodings", "density", "heuristics"])
def test_the_bundled_studies_are_sound(name):
    source = read_study(name)
    assert source.path == studies()[name]
    assert len(entrants(source)) > 1
    for entry in source.study.puzzles:
        if entry.file:
            assert (source.folder / entry.file).is_file()
        else:
            assert all(generator(entry.generate, each) for each in combinations(entry.parameters))


def test_a_file_takes_the_reading_options(tmp_path):
    (tmp_path / "boards.txt").write_text("1 0 2/3 4 5\n")
    entry = {"file": "boards.txt", "goal": "blank_first"}
    [instance] = listed(write_study(tmp_path, puzzles=[entry]))
    assert '"goal": "blank_first"' in instance.data
