"""Files that other programs write come back as what went in, and doubt is named."""

import json
import random
import re
from decimal import Decimal

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenzan.models import Sudoku
from kenzan.models.errors import InputWarning

from support.files import GRID, ROWS, SAMPLES, SOLVED, ZEROS, error_in, lines, puzzle_in, puzzles_in

pytestmark = pytest.mark.filterwarnings("ignore::kenzan.models.errors.InputWarning")
quickly = settings(max_examples=10, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 2**32).map(random.Random)
NESTED = [[int(digit) for digit in row] for row in re.findall(".{9}", ZEROS)]


def drawing(rng):
    height, width = rng.randint(5, 9), rng.randint(5, 9)
    inside = ["S", "G", *("#.." * 30)[: height * width - 2]]
    rng.shuffle(inside)
    rows = re.findall(f".{{{width}}}", "".join(inside))
    return lines(["#" * (width + 2), *(f"#{row}#" for row in rows), "#" * (width + 2)])


@pytest.mark.parametrize(
    ("signs", "gaps", "hints"),
    [
        ("# AB", [""], {}),
        ("XOAB", ["", ","], {}),
        ("*.SF", ["", " "], {}),
        ("% P.", [""], {}),
        ("#.mc", [""], {"start": "m", "goal": "c"}),
        ("10SF", ["", " ", ",", "\t"], {"wall": "1"}),
        ("01SG", ["", " ", ";"], {"wall": 0}),
        ("1023", ["", ", "], {"wall": "1", "start": "2", "goal": "3"}),
    ],
)
@quickly
@given(rng=seeds)
def test_grids_in_other_signs(signs, gaps, hints, rng):
    grid = drawing(rng)
    rows = grid.translate(str.maketrans("#.SG", signs)).splitlines()
    assert puzzle_in(lines(map(rng.choice(gaps).join, rows)), **hints).grid == grid


@quickly
@given(rng=seeds)
def test_the_ends_of_a_grid_of_figures_say_which_is_floor(rng):
    grid, (wall, floor) = drawing(rng), rng.sample(range(2), 2)
    cells = {s: f"r{y}c{x}" for y, row in enumerate(grid.split(), 1) for x, s in enumerate(row, 1)}
    rows = [[wall if sign == "#" else floor for sign in row] for row in grid.split()]
    for text in (lines(" ".join(map(str, row)) for row in rows), json.dumps({"maze": rows})):
        maze = puzzle_in(text, start=cells["S"], goal=cells["G"])
        assert (maze.grid, maze.start) == (re.sub("[SG]", ".", grid), cells["S"])


def each(pattern, edges):
    return lines(pattern.format(*edge) for edge in edges)


WRITERS = {
    "gr": lambda g, edges: f"p sp {len(g)} {len(edges)}\n" + each("a {} {} {}", edges),
    "counts": lambda g, edges: f"{len(g)} {len(edges)}\n" + each("{} {} {}", edges),
    "a count a line": lambda g, edges: f"{len(g)}\n{len(edges)}\n" + each("{} {} {}", edges),
    "comment": lambda g, edges: "# FromNodeId\tToNodeId\tWeight\n" + each("{}\t{}\t{}", edges),
    "arrows": lambda g, edges: each("{} -> {}: {}", edges),
    "hyphens": lambda g, edges: each("{}-{} {}", edges),
    "dot": lambda g, edges: "digraph {\n" + each('{} -> "{}" [label={}];', edges) + "}",
    "nodelink": lambda g, edges: json.dumps(networkx.node_link_data(g, edges="links"), indent=1),
}


@pytest.mark.parametrize("writer", WRITERS)
@quickly
@given(rng=seeds)
def test_graphs(writer, rng):
    graph = networkx.path_graph(range(1, rng.randint(4, 9)), networkx.DiGraph)
    graph.add_edges_from(rng.sample(list(graph), 2) for _ in range(4))
    for *_, data in graph.edges(data=True):
        data["weight"] = rng.randint(1, 50)
    edges = list(graph.edges(data="weight"))
    maze = puzzle_in(WRITERS[writer](graph, edges), start=1, goal=len(graph))
    assert list(maze.edges) == [(str(a), str(b), None, weight) for a, b, weight in edges]
    assert maze.directed == (writer in ("gr", "arrows", "dot", "nodelink"))


@pytest.mark.parametrize(
    ("text", "arcs"),
    [
        ("digraph { a:n -> {b -> c} -> d }", "bc ab ac bd cd"),
        (
            "digraph { a -> b [dir=both]; subgraph s { edge [dir=back]; c -> b } c -> d }",
            "ab ba bc cd",
        ),
        ("strict digraph { a -> d; a -> d }", "ad"),
        ("a -> b\nb <-> d", "ab bd db"),
    ],
)
def test_which_way_edges_go(text, arcs):
    maze = puzzle_in(text, start="a", goal="d")
    assert maze.directed and [edge.tail + edge.head for edge in maze.edges] == arcs.split()


def test_measured_weights_are_rounded_with_a_warning():
    with pytest.warns(InputWarning, match="rounded to 6"):
        maze = puzzle_in("a b 0.123456789\nb c 2", start="a", goal="c")
    assert maze.edges[0].weight == Decimal("0.123457")


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(NESTED, indent=1),
        "// from the paper\n" + json.dumps({"puzzle": NESTED, "solution": SOLVED}, indent=1),
        json.dumps({"games": [{"rows": ROWS, "anti_king": False}]}),
        json.dumps({"grid": [[digit or None for digit in row] for row in NESTED]}),
        "board = np.array([\n" + each("    {},", zip(NESTED)) + "])",
        f"const grid = {[list(row) for row in ROWS]};",
        "// mine\n" + json.dumps({"kind": "sudoku", "grid": GRID}, indent="\t"),
        json.dumps({"grid": NESTED, "meta": {"notes": [0] * 99}, "kind": "sudoku"}, indent=1),
        GRID.replace(".", "?"),
        SAMPLES["hodoku"],
        f'puzzle,notes\n{GRID},"two\nlines"\n',
    ],
)
def test_each_way_to_wrap_a_sudoku(text):
    assert puzzle_in(text).grid == Sudoku(grid=GRID).grid


@pytest.mark.parametrize("version", [4, 5])
def test_a_saved_game_keeps_its_givens_alone(version):
    cells = "".join(f"{d}|6|0|{int(g == '.')}|" for g, d in zip(GRID, SOLVED, strict=True))
    text = f"<opensudoku><game data='version: {version}&#10;{cells}'/></opensudoku>"
    assert puzzle_in(text).grid == Sudoku(grid=GRID).grid


def test_a_board_in_json_keeps_its_goal():
    [board] = puzzles_in('{"start": [[1, 2], [0, 3]], "goal": [[3, 1], [2, 0]]}')
    assert (board.start, board.target) == ((1, 2, 0, 3), (3, 1, 2, 0))


def test_a_line_break_in_a_quoted_name():
    maze = puzzle_in('from,to\na,"old\nmill"\n"old\nmill",c', start="a", goal="c")
    assert maze.graph.names == ["a", "old mill", "c"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S0100\n11010\n0000G\n", "Say --wall 1 or --wall 0"),
        ("######\n#m..c#\n######\n", "'m' and 'c' beside its walls and floor"),
        ("%%%%%\n%P..%\n%%%%%\n", "2 dots of food"),
        (json.dumps({"grid": NESTED, "cages": [[1, 2]]}), "'cages' sets no rule"),
        (each("{} {}", ((n, n * 7 % 50) for n in range(5000))), "give --start NODE"),
        (each("M0{}\tM0{}\t7348.0", ((10 + n % 9, 20 + n % 7) for n in range(200))), "--start"),
        (lines([GRID[:80]] * 3), "3 of the first 3 entries fail in the nearest format; --format"),
        ("graph [\n node [\n id 1\n ]\n]", "this is GML"),
        ("digraph {\na -> ;\n}", "bad DOT"),
        ("graph " + "{" * 20, "braces"),
        ("p sp 2 2\na 1 2 3", "promises 2 edges"),
        ("https://sudokupad.app/psxczr0jpr", "copy the long one"),
        ("https://sudokupad.app/sclN4IgzglgXgpiBcBOANCALhNAbO8QGEsI", "SudokuPad's own format"),
    ],
    ids=lambda value: value[:30],
)
def test_one_message_names_the_cause(text, message):
    assert message in error_in(text)
