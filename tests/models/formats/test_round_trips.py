"""What Kenzan writes it reads back, and a damaged file gives a puzzle or an error."""

import random
import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from kenzan.data import examples
from kenzan.models import InputError, Maze, Sliding, Sudoku, load
from kenzan.models.errors import InputWarning
from kenzan.models.files.converting import converted

from support.files import GRID, SAMPLES, puzzle_in, puzzles_in, survives

pytestmark = pytest.mark.filterwarnings("ignore::kenzan.models.errors.InputWarning")
quickly = settings(max_examples=25, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 2**32).map(random.Random)


def sudoku(rng, size):
    most, density = rng.choice([3, size, size]), rng.choice([0, 0.05, 0.4, 1])
    cells = [rng.randint(1, most) if rng.random() < density else 0 for _ in range(size * size)]
    return Sudoku.from_cells(cells)


def sliding(rng, goal):
    height, width = rng.choice([(1, 4), (3, 1), (2, 2), (2, 3), (3, 3), (4, 4), (5, 3), (9, 9)])
    has_equal_tiles = rng.random() < 0.2
    tiles = [min(tile, 2) if has_equal_tiles else tile for tile in range(height * width)]
    rng.shuffle(tiles)
    return Sliding(board=[tiles[at : at + width] for at in range(0, len(tiles), width)], goal=goal)


def graph(rng, names, types=(None,), weights=(1,), directed=False, simple=False):
    names = rng.sample(names, rng.randint(2, len(names)))
    pairs = [(a, rng.choice(names)) for a in names * 2]
    pairs = {frozenset(pair): pair for pair in pairs}.values() if simple else pairs
    edges = [[a, b, rng.choice(types), rng.choice(weights)] for a, b in pairs]
    return Maze(edges=edges, start=names[0], goal=names[-1], directed=directed)


@pytest.mark.parametrize("to", ["lines", "csv", "grid", "ss", "opensudoku"])
@quickly
@given(rng=seeds)
def test_sudokus(to, rng):
    size = 9 if to == "opensudoku" else rng.choice([4, 6, 8, 9, 9, 12, 16, 25])
    puzzles = [sudoku(rng, size) for _ in range(rng.choice([1, 2, size if size < 20 else 1]))]
    assert [each.grid for each in puzzles_in(converted(puzzles, to))] == [p.grid for p in puzzles]


@pytest.mark.parametrize("to", ["boards", "csv", "rows"])
@quickly
@given(rng=seeds)
def test_boards(to, rng):
    goal = rng.choice(["standard", "blank_first"])
    puzzles = [sliding(rng, goal) for _ in range(rng.randint(1, 4))]
    again = puzzles_in(converted(puzzles, to))
    assert [(each.board, each.goal) for each in again] == [(p.board, goal) for p in puzzles]


@pytest.mark.parametrize("to", ["edges", "graphml", "dimacs", "matrix"])
@quickly
@given(rng=seeds)
def test_graphs(to, rng):
    names = ["1", "2", "3", "17", "5"]
    if to != "dimacs":
        names += ["007", "Köln", 'say "<a>"', "a,b", "from", "to"]
    ways = {"types": ["A", "1", "3"], "directed": rng.random() < 0.5}
    ways |= {"simple": True} if to == "matrix" else {"weights": [1, 0, "2.000001", 10**18]}
    maze = graph(rng, names, **({} if to == "dimacs" else ways))
    again = puzzle_in(converted([maze], to))
    assert (again.start, again.goal, again.directed) == (maze.start, maze.goal, maze.directed)
    ends = tuple if maze.directed else sorted
    before, after = (sorted((ends(e[:2]), *e[2:]) for e in each.edges) for each in (maze, again))
    assert before == after and (to == "matrix" or again.edges == maze.edges)


@quickly
@given(rng=seeds)
def test_drawings_and_maps(rng):
    height, width = rng.randint(1, 6), rng.choice([2, 4, 9, 16])
    cells = ["S", "G", *rng.choices("#..", k=height * width - 2)]
    rng.shuffle(cells)
    maze = Maze(grid=re.findall(f".{{{width}}}", "".join(cells)))
    assert puzzle_in(converted([maze], "ascii")).grid == maze.grid
    land = maze.grid.translate(str.maketrans("#SG", "@.."))
    ends = {"start": maze.graph.names[maze.start_node], "goal": maze.graph.names[0]}
    mapped = puzzle_in(f"type octile\nheight {height}\nwidth {width}\nmap\n{land}", **ends)
    straight = [(edge.tail, edge.head) for edge in mapped.edges if edge.weight == 1]
    names, drawn = maze.graph.names, zip(maze.graph.tails, maze.graph.heads, strict=True)
    assert straight == [(names[a], names[b]) for a, b in drawn]


@pytest.mark.parametrize("to", ["yaml", "json", "jsonl"])
@quickly
@given(
    words=st.lists(
        st.text("a1 .:#-'\"\\\n\t\x85\u2028\ufeff\uff11é😀", min_size=1)
        | st.sampled_from(["010", "1.10", "no", "null", "~", "a\n", "1e3"]),
        min_size=2,
        max_size=2,
    ),
    number=st.integers() | st.floats(allow_nan=False, allow_infinity=False),
)
def test_own_files_keep_any_text(to, words, number):
    a, b = words
    maze = Maze(name=a, edges=[[a, b, b]], start=a, goal=b, meta={"kept": [number, a, None]})
    assert puzzle_in(text := converted([maze], to)) == maze
    assert to != "yaml" or yaml.safe_load(text) == maze.to_data()


@pytest.mark.parametrize("to", ["yaml", "json", "jsonl"])
def test_own_files_keep_every_example(to):
    puzzles = [*map(load, examples()), *puzzles_in(SAMPLES["yaml"]), puzzle_in(SAMPLES["marks"])]
    assert puzzles_in(converted(puzzles, to)) == puzzles


@pytest.mark.parametrize(
    ("puzzle", "to", "cause"),
    [
        (Sudoku(grid=GRID, rules=["anti_king"]), "sdm", "would lose its rule 'anti_king'"),
        (Sudoku(size=6, box=(3, 2)), "grid", "would not keep its box"),
        (Sudoku(size=4, regions="AAAB CABB CCDB CDDD"), "lines", "would not keep its regions"),
        (Sudoku(size=4), "opensudoku", "only 9x9"),
        (Sudoku(size=4), "dimacs", "cannot hold sudoku puzzles; try opensudoku"),
        (Sudoku(size=4), "nested", "only read"),
        (Sliding(board="1 2/0 3", rules=["torus"]), "rows", "would lose its rule 'torus'"),
        (load("abc"), "graphml", "would lose its rule 'cycle"),
        (load("wolves"), "edges", "would not keep its blocked nodes"),
        (load("diamond"), "dimacs", "would not keep its direction"),
        (Maze(edges=[[1, 2, "A"], [1, 2, "B"]], start=1, goal=2), "matrix", "not keep its edges"),
    ],
)
def test_nothing_that_decides_the_answer_is_dropped(puzzle, to, cause):
    with pytest.raises(InputError, match=cause):
        converted([puzzle], to)


def test_lost_labels_draw_a_warning():
    with pytest.warns(InputWarning, match="sdm does not keep: name, task$"):
        assert converted([Sudoku(grid=GRID, name="mine", task="all")], "sdm") == f"{GRID}\n"


def test_a_name_is_no_formula_in_a_spreadsheet():
    assert converted([Sudoku(grid=GRID, name="=1+1")], "csv") == f"name,puzzle\n'=1+1,{GRID}\n"


def mutated(rng, content):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(content) + 1)
        stop = start + rng.choice([0, 1, 1, 4, 30, 1000])
        sign = rng.choice([*"\n\t ,;/#\"'[]{}<>:&*-.0129SGx²٣", "", "9" * 5000]).encode()
        patch = rng.choice([sign, sign, sign, content[start:stop] * 2, rng.randbytes(1)])
        content = content[:start] + patch + content[stop:]
    return content


@pytest.mark.parametrize("content", ["1\n\n1 2\n0 3", "a\n\x1d\n"])
def test_what_fuzzing_found(content):
    survives(content)


@pytest.mark.parametrize("sample", SAMPLES)
def test_mutations(sample):
    rng = random.Random(sample)
    for _ in range(60):
        hints = rng.choice([{}, {}, {"start": "r1c1" if sample == "map" else "a", "goal": "c"}])
        survives(mutated(rng, SAMPLES[sample].encode()), **hints)
