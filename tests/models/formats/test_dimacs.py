import pytest

from kenzan.models.errors import InputError
from kenzan.models.files.reading import load
from kenzan.models.maze.rules import terms_of
from kenzan.solvers import solve

from support import public_data

SQUARE = "c a square: with a diagonal\np edge 4 5\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 2 4\nl 2\nt 1 3\n"


def loaded(tmp_path, text):
    (path := tmp_path / "graph.col").write_text(text)
    return load(path)


def test_a_graph_becomes_a_maze_to_count(tmp_path):
    maze = loaded(tmp_path, SQUARE)
    assert (maze.start, maze.goal, terms_of(maze).max_length) == ("1", ("3",), 2)
    assert maze.name.endswith("graph.col:2")
    assert solve(maze, "frontier").count == 2


@pytest.mark.parametrize(
    ("old", "new", "paths"),
    [
        ("l 2\n", "", 4),
        ("l 2", "l 0", 0),
        ("\n", " \r\n\r\n", 2),
        ("e 1 2", "e\t01  2", 2),
        ("c a", "c\n" * 200 + "c a", 2),
        ("e 2 4", "e 2 1", 3),
    ],
    ids=["no limit", "no room", "blank lines", "spacing", "long comments", "parallel edges"],
)
def test_variations(tmp_path, old, new, paths):
    assert solve(loaded(tmp_path, SQUARE.replace(old, new)), "frontier").count == paths


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("e 2 3", "e 2 5", 4, "no node 5"),
        ("e 2 3", "e 2", 4, "expected 'e FROM TO'"),
        ("e 2 3", "e 2 3 7", 4, "expected 'e FROM TO'"),
        ("e 2 3", "x 2 3", 4, "starts with"),
        ("e 2 3\n", "", 2, "promises 5 edges, but the file has 4"),
        ("l 2", "l -2", 8, "expected 'l LENGTH'"),
        ("l 2", "t 1 2", 9, "the first is line 8"),
        ("t 1 3", "t 0 3", 9, "no node 0"),
        ("t 1 3", "", None, "no line 't START GOAL'"),
        ("p edge 4 5\n", "", 2, "must come first"),
        ("p edge 4 5", "p edge four 5", 2, "expected 'p edge NODES EDGES'"),
    ],
)
def test_errors_name_the_line(tmp_path, old, new, line, cause):
    with pytest.raises(InputError, match=cause) as raised:
        loaded(tmp_path, SQUARE.replace(old, new))
    assert raised.value.place.line == line


@pytest.mark.parametrize("name", ["000", "002", "080", "090", "096"])
def test_contest_graphs_have_the_published_counts(name):
    lines = public_data("maze/icgca/counts.txt").read_text().splitlines()
    published = dict(map(str.split, lines))
    maze = load(public_data(f"maze/icgca/{name}.col"))
    assert solve(maze, "frontier").count == int(published[name])
