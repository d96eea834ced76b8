import io
from decimal import Decimal

import networkx
import pytest

from kenzan.models import InputError, Maze, load, read
from kenzan.models.errors import InputWarning
from kenzan.models.files.converting import converted
from kenzan.solvers import solve

from support import public_data
from support.files import SAMPLES, entries_in, error_in, lines, puzzle_in, puzzles_in

ENDS = {"start": "a", "goal": "c"}
EDGES = (("a", "b", "A", Decimal("1.5")), ("b", "c", "B", 2))
DRAWN = "S.#\n#..\n#.G\n"
MATRIX = "0 1 0 0\n1 0 2 0\n0 2 0 3\n0 0 3 0\n"


@pytest.mark.parametrize(
    "text",
    [
        DRAWN,
        "S #\n#\n# G",
        "s.#\n#..\n#.e",
        "S . #\n# . .\n# . G",
        "S,.,#\n#,.,.\n#,.,G",
        "S, ., #\n#, ., .\n,,\n#, ., G",
        "Maze,,\nS,,#\n#,,\n#,,G",
        "\tS\t\t#\t\n\t#\t\t\t\n\t#\t\tG\t",
        f"```\n{DRAWN}```\n",
        "# a comment\nMaze 1, easy\n\n  S.█  \n  █..\n\n  █.G\n",
    ],
)
def test_each_way_to_draw_a_maze(text):
    assert puzzle_in(text).grid == DRAWN


def test_several_drawings():
    assert [each.name for each in puzzles_in(f"{DRAWN}\nThe next\n{DRAWN}")] == ["f:1", "f:6"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("#######", "###?###", "f:1: a maze is drawn with '#', '.', 'S' and 'G', not '?'"),
        ("#.#...#", "#.#..#", "f:3: this row has 6 cells, but the first has 7"),
        ("#.#...#", "# key #", "f:3: a maze is drawn with '#', '.', 'S' and 'G', not 'k'"),
        ("G", ".", "f:1: has no goal; mark it with 'G'"),
    ],
)
def test_bad_drawings(old, new, message):
    assert error_in(SAMPLES["ascii"].replace(old, new, 1)) == message


@pytest.mark.parametrize("text", ["S#G\n   \n###", "S#G\n\n# #", "S#G\n   ", "S,#,G\n,,\n#,#,#"])
def test_an_empty_row_may_be_the_only_way_round(text):
    assert error_in(text).startswith("f:2: is this empty row floor?")


def test_a_closed_drawing_with_no_start_is_not_joined_to_the_one_before():
    maze, error = entries_in("####\n#SG#\n####\n\n####\n#.G#\n####\n")
    assert maze.grid == "####\n#SG#\n####\n" and str(error).startswith("f:5: has no start")


@pytest.mark.parametrize(
    "text",
    [
        SAMPLES["walls"],
        "Maze 1\n\n  +-+-+-+\n  |s  | |\n\n  +-+ + +\n  |    e|\n  +-+-+-+",
        "+  +--+--+\n|     |  |\n+--+  +  +\n|\n+--+--+--+",
        "+--+--+--+\nS     |  |\n+--+  +  +\n|        |\n+--+--+ G+",
    ],
)
def test_thin_walls(text):
    maze = puzzle_in(text)
    assert solve(maze, "dfs").solutions[0]["nodes"] == ["r1c1", "r1c2", "r2c2", "r2c3"]
    assert len(maze.edges) == 5 and maze.places["r2c3"] == (1, 2)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("S    |", "S   | ", "f:2: expected ' ' or 'S' or 'G' as sign 6 of this row, not '|'"),
        ("+--+  +  +", "+- +  +  +", "f:3: expected '-' as sign 3"),
        ("+--+  +  +", "+--+ G+  +", "'G' stands between two cells"),
        ("G|\n+--+--+--+", "G|", "f:4: the maze has no bottom wall"),
        ("G", "S", "only one start"),
        ("G", " ", "has no goal"),
    ],
)
def test_bad_thin_walls(old, new, message):
    assert message in error_in(SAMPLES["walls"].replace(old, new))


def test_flags_move_the_marks():
    assert solve(puzzle_in(DRAWN, start="r2c2", goal="r1c1"), "dfs").cost == 2
    assert "unknown node 'r2c1'" in error_in(DRAWN, start="r2c1")


def test_a_drawing_whose_marks_lie_past_the_head():
    assert puzzle_in(".#.\n" * 150 + "S.G\n").graph.names[-1] == "r151c3"


@pytest.mark.parametrize(
    "text",
    [
        "from,to,type,weight\na,b,A,1.5\nb,c,B,2\n",
        "a,b,A,1.5\nb,c,B,2",
        "a b A 1.5\nb c B 2",
        "Roads\n\nSource;Target;Cost;Colour\na;b;1,5;A\n;;;\nb;c;2;B;\n",
        '# node1\tnode2\tlabel\tlength (km)\n"a"\t"b"\tA\t1.50\nb\tc\tB\t2',
        "# from to type weight\na b A 1.5\nb c B 2",
        "to,from,type,weight\nb,a,A,1.5\nto,from,type,weight\nc,b,B,2",
        "```\nweight,type,to,from\n1.5,A,b,a\n2,B,c,b\n```",
        "a b {'weight': 1.5, 'type': 'A'}\nb c {'color': 'red', 'type': 'B', 'weight': 2}",
        SAMPLES["graphml"],
        SAMPLES["graphml"].replace("weight", "Distance"),
    ],
)
def test_each_way_to_list_edges(text):
    maze = puzzle_in(text, **ENDS)
    assert (maze.edges, maze.start, maze.goal, maze.directed) == (EDGES, "a", ("c",), False)


def test_nodes_may_be_called_like_a_header():
    assert len(puzzle_in("start,end\nstart,x\nx,end", start="start", goal="end").edges) == 3


@pytest.mark.parametrize("header", ["", "from,to,type\n"])
def test_a_square_edge_list_is_no_matrix(header):
    maze = puzzle_in(f"{header}1,2,A\n2,3,B\n1,3,C", start=1, goal=3)
    assert [edge.type for edge in maze.edges] == ["A", "B", "C"]


@pytest.mark.parametrize("note", ["# Directed graph: roads.txt", "# directed: true"])
def test_a_note_counts_wherever_it_stands(note):
    text = lines(["from,to", *(f"{n},{n + 1}" for n in range(150)), note])
    assert puzzle_in(text, start=0, goal=1).directed


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("a b\nb a\nb c\nc b", "each edge is listed both ways"),
        ("# blocked: b\na b\nb c", "f:1: 'blocked' is only a comment"),
        ("a b {'km': 2}\nb c {'km': 3}", "every edge has the weight 1; these are not read"),
    ],
)
def test_what_may_not_be_meant_draws_a_warning(text, warning):
    with pytest.warns(InputWarning, match=warning):
        puzzle_in(text, **ENDS)


def test_gephi_keeps_the_direction_under_type():
    maze = puzzle_in("Source,Target,Type\na,c,Directed", **ENDS)
    assert maze.directed and maze.edges == (("a", "c", None, 1),)


@pytest.mark.parametrize(
    ("text", "hints", "message"),
    [
        ("from,to\na,c", {}, "has no start or goal; give --start NODE and --goal NODE"),
        ("from,to\naa,c", {"start": "aaa", "goal": "c"}, "unknown node 'aaa'; did you mean 'aa'?"),
        ("a,b,1\nb,c,2", ENDS, "is the third column a type or a weight?"),
        ("from,to\na,b\nc\nb,c", ENDS, "f:3: an edge has two ends"),
        ("from,to\na,b\nb,c,d", ENDS, "f:3: an edge has two ends and at most 2 columns"),
        ("from,to,cost\na,b,1\nb,c,-2", ENDS, "f:3: a weight is a number from 0"),
        ("from;to;cost\na;c;1,500", ENDS, "f:2: is 1,500 a decimal or thousands?"),
        ("from;to;cost\na;b;1,5\nb;c;1.200", ENDS, "f:3: is 1.200 a decimal or thousands?"),
        ("from,to\na,#1\n#1,c\na,c", ENDS, "f:3: is this a comment or a node?"),
        ("3 3 2\n2 1\n3 2", {"start": 1, "goal": 3}, "f:1: is this an edge, or the numbers"),
        ("a,b,1km\nb,c,2km", ENDS, "is the third column a type or a weight?"),
        ('from,to\na,"b\nb,c', ENDS, "f:2: a quote is not closed"),
        ("a b {}\nb c", ENDS, "f:2: expected an edge such as"),
        (MATRIX, {}, "say --kind sudoku or --kind maze"),
        (MATRIX.replace(" ", ""), {}, "say --kind sudoku or --kind maze"),
        (MATRIX.replace("3", "7"), {"start": 1, "goal": 4}, "f:3: is '7' a type?"),
        ("0 1 0\n0 0 2\n0 0 0", {"start": 1, "goal": 3}, "say --directed or --undirected"),
        (SAMPLES["graphml"].replace('"c">', '"d">', 1), {}, "f:8: there is no node 'c'"),
        (SAMPLES["graphml"].replace('"b">', '"b" directed="true">'), {}, "some are not"),
        (SAMPLES["graphml"].replace("</graph>", ""), {}, "f:10: bad XML: mismatched tag"),
        (SAMPLES["map"], {}, "name its .scen file"),
        (SAMPLES["scen"], {}, "f:2: put the map 'small.map' beside this file"),
    ],
)
def test_doubt_and_faults_are_named(text, hints, message):
    assert message in error_in(text, **hints)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("from,to,toll\na,c,3", "not read: \\['toll'\\]"),
        ("from,to,cost\na,b,3\nb,c,", "f:3: an edge with no weight"),
        ("from,to\na,b\nB,c", "'b' and 'B' are different nodes"),
        ("here,there\na,c", "joins nothing"),
        (",a,b,c\na,0,0,1\nb,0,0,0\nc,1,0,0", "such as 'b', have no edge"),
    ],
)
def test_what_is_left_out_draws_a_warning(text, warning):
    with pytest.warns(InputWarning, match=warning):
        puzzle_in(text, **ENDS)


@pytest.mark.parametrize(
    "text",
    [
        MATRIX,
        "The roads of the town\n" + MATRIX.replace(" ", ","),
        "[[0, 1, 0, 0],\n [1, 0, 2, 0],\n [0, 2, 0, 3],\n [0, 0, 3, 0]]",
        "  1 2 3 4\n" + lines(f"{n} {row}" for n, row in enumerate(MATRIX.splitlines(), 1)),
        ",1,2,3,4\n1,,1,,\n2,1,,2,\n3,,2,,3\n4,,,3,\n",
    ],
)
def test_each_way_to_write_a_matrix(text):
    maze = puzzle_in(text, start=1, goal=4)
    assert maze.edges == (("1", "2", "1", 1), ("2", "3", "2", 1), ("3", "4", "3", 1))
    assert not maze.directed


def test_a_lopsided_matrix_is_directed():
    maze = puzzle_in("0 1 0\n0 0 2\n3 0 0", start=2, goal=1)
    assert maze.directed and solve(maze, "dfs").solutions[0]["nodes"] == ["2", "3", "1"]


def test_a_matrix_longer_than_the_head():
    rows = (" ".join(str(int(abs(r - c) == 1)) for c in range(144)) for r in range(144))
    assert len(puzzle_in(lines(rows), start=1, goal=144).edges) == 143


def test_graphml_to_and_from_networkx():
    graph = networkx.DiGraph()
    graph.add_edges_from((a, b, {"type": t, "weight": float(w)}) for a, b, t, w in EDGES)
    networkx.write_graphml(graph, written := io.BytesIO())
    maze = puzzle_in(written.getvalue(), **ENDS)
    assert maze.edges == EDGES and maze.directed
    again = networkx.parse_graphml(converted([maze], "graphml"))
    assert list(again.edges(data=True)) == list(graph.edges(data=True))


def test_from_networkx():
    graph = networkx.grid_2d_graph(3, 3)
    maze = Maze.from_networkx(graph, (0, 0), (2, 2), blocked=[(0, 1)], rules=[{"min_length": 5}])
    graph.remove_node((0, 1))
    paths = [path for path in networkx.all_simple_paths(graph, (0, 0), (2, 2)) if len(path) > 5]
    assert solve(maze, "dfs", "count").count == len(paths) > 0
    with pytest.raises(InputError, match="both written '1'"):
        Maze.from_networkx(networkx.Graph([(1, "1")]), 1, 1)


@pytest.mark.parametrize("example", ["abc", "wolves", "diamond-loop"])
def test_through_networkx_and_back(example):
    maze = load(example)
    again = Maze.from_networkx(maze.to_networkx())
    keys = {"edges", "version", "kind"}
    assert again.model_dump(exclude=keys) == maze.model_dump(exclude=keys)
    assert solve(again, "dfs", "all").solutions == solve(maze, "dfs", "all").solutions


def test_scenarios_find_their_map_and_share_its_graph(tmp_path):
    (tmp_path / "small.map").write_text(SAMPLES["map"])
    (path := tmp_path / "routes").write_text(SAMPLES["scen"] + "0 small.map 4 3 0 1 1 0 2\n" * 2)
    first, second, third = read(path)
    assert (first.start, first.goal, first.meta["optimal"]) == ("r1c1", ("r3c4",), "4.41421")
    assert solve(first, "dfs").cost == Decimal("4.414214")
    assert solve(third, "dfs").cost == 2  # no cutting the tree's corner
    assert second.graph is third.graph and third == third.replace()


def test_a_map_alone_takes_a_start_and_goal():
    assert solve(puzzle_in(SAMPLES["map"], start="r1c3", goal="r2c4"), "dfs").cost < 2
    [error] = entries_in(SAMPLES["map"].replace("height 3", "height 4"), start="r1c1")
    assert "has 3 rows, but the height is 4" in error.cause


def test_moving_ai_lengths_match():
    mazes = list(read(public_data("maze/arena.map.scen")))
    assert len(mazes) == 160
    for maze in mazes[::8]:
        assert abs(solve(maze).cost - Decimal(maze.meta["optimal"])) < 0.001
