"""The formats that Kenzan only reads give back what the writers here put in them."""

import json
import math
import random
import string
from itertools import combinations, product
from urllib.parse import quote

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenzan.models import Sudoku, read
from kenzan.solvers import solve

from support.files import lines, puzzle_in, puzzles_in

pytestmark = pytest.mark.filterwarnings("ignore::kenzan.models.errors.InputWarning")
quickly = settings(max_examples=20, deadline=None, derandomize=True, database=None)
seeds = st.integers(0, 2**32).map(random.Random)

LINES = {"thermometer": "thermo", "renban": "renban", "whispers": "whisper"}
LINES |= {"palindrome": "palindrome", "betweenline": "between", "zipperline": "zipper"}
OUTSIDE = {"sandwichsum": "sandwich", "xsum": "x_sum", "skyscraper": "skyscraper"}


def name(y, x):
    return f"r{y + 1}c{x + 1}"


def constraints(rng, size):
    """Each as its f-puzzles key and item, and as Kenzan's rule."""
    for key in rng.sample([*LINES, *OUTSIDE, "killercage", "arrow", "ratio", "xv", "clone"], 6):
        y, x, clue = rng.randrange(size), rng.randrange(size - 3), rng.randint(1, size)
        ours = [name(y, x + step) for step in range(4)][:: rng.choice([1, -1])]
        theirs = [cell.upper() for cell in ours]
        if key in LINES:
            yield key, {"lines": [theirs]}, {LINES[key]: ours}
        elif key in OUTSIDE:
            is_row, from_end = rng.random() < 0.5, rng.random() < 0.5
            edge = size + 1 if from_end else 0
            cell = f"R{y + 1}C{edge}" if is_row else f"R{edge}C{y + 1}"
            value = {"line": f"{'r' if is_row else 'c'}{y + 1}", "clue": clue, "from_end": from_end}
            yield key, {"cell": cell, "value": str(clue)}, {OUTSIDE[key]: value}
        else:
            item, rule = {
                "killercage": (
                    {"cells": theirs, "value": "10"},
                    {"cage": {"cells": ours, "sum": 10}},
                ),
                "arrow": ({"cells": theirs[:1], "lines": [theirs]}, {"arrow": ours}),
                "ratio": ({"cells": theirs[:2]}, {"black_dot": ours[:2]}),
                "xv": ({"cells": theirs[:2], "value": "V"}, {"v_pair": ours[:2]}),
                "clone": (
                    {"cells": theirs[:2], "cloneCells": theirs[2:]},
                    {"clone": {"cells": ours[:2], "copy": ours[2:]}},
                ),
            }[key]
            yield key, item, rule


def packed(text):
    """LZString's base64 form of a text of 16-bit characters."""
    codes, unsent, bits, phrase = {}, set(), [], ""
    known = 3  # so many codes have reached the reader

    def put(value, width):
        bits.append(f"{value:0{width}b}"[::-1])

    for sign in f"{text}\0":
        if sign not in codes:
            codes[sign] = len(codes) + 3
            unsent.add(sign)
        if phrase + sign not in codes:
            codes[phrase + sign] = len(codes) + 3
            if is_new := phrase in unsent:
                unsent.remove(phrase)
                put(is_wide := ord(phrase) > 255, known.bit_length())
                put(ord(phrase), 16 if is_wide else 8)
            else:
                put(codes[phrase], known.bit_length())
            known, phrase = known + is_new + (len(bits) > 2), ""
        phrase += sign
    put(2, known.bit_length())
    stream, signs = "".join(bits), string.ascii_uppercase + string.ascii_lowercase + "0123456789+/"
    return "".join(
        signs[int(stream[at : at + 6].ljust(6, "0"), 2)] for at in range(0, len(stream), 6)
    )


@quickly
@given(rng=seeds)
def test_f_puzzles_files_and_links(rng):
    size, title = rng.choice([4, 6, 9, 16]), rng.choice(["Plain", "Köln 数独", 'a "b" & c'])
    grid = [[rng.choice([0, 0, rng.randint(1, size)]) for _ in range(size)] for _ in range(size)]
    squares = [[{"value": d, "given": True} if d else {} for d in row] for row in grid]
    found = list(constraints(rng, size))
    data = {"size": size, "title": title, "grid": squares} | {key: [item] for key, item, _ in found}
    expected = Sudoku(grid=grid, rules=[rule for *_, rule in found])
    payload = rng.choice([str, quote])(packed(json.dumps(data, ensure_ascii=False)))
    links = ["https://f-puzzles.com/?load={}", "fpuz{}", "sudokupad.app/fpuzzles{}?setting-a=1"]
    for text in (json.dumps(data, indent=1), *(link.format(payload) for link in links)):
        again = puzzle_in(text)
        assert (again.name, again.grid) == (title, expected.grid)
        assert sorted(map(str, again.rules)) == sorted(map(str, expected.rules))


@quickly
@given(rng=seeds)
def test_scenarios(tmp_path_factory, rng):
    height, width = rng.randint(2, 5), rng.randint(2, 6)
    cells = list(product(range(height), range(width)))
    ground = set(rng.sample(cells, max(2, len(cells) * 3 // 4)))
    land = networkx.empty_graph(ground)
    for (y, x), (v, u) in combinations(ground, 2):
        if max(abs(y - v), abs(x - u)) == 1 and {(y, u), (v, x)} <= ground:
            land.add_edge((y, x), (v, u), weight=math.dist((y, x), (v, u)))
    lengths = dict(networkx.all_pairs_dijkstra_path_length(land))
    routes = [(a, rng.choice(sorted(lengths[a]))) for a in rng.choices(sorted(ground), k=3)]
    rows = (
        "".join(rng.choice(".G" if (y, x) in ground else "@T") for x in range(width))
        for y in range(height)
    )
    folder = tmp_path_factory.mktemp("scenario")
    (folder / "a b.map").write_text(
        f"type octile\nheight {height}\nwidth {width}\nmap\n{lines(rows)}"
    )
    listed = (
        (0, "maps/a b.map", width, height, *a[::-1], *b[::-1], lengths[a][b]) for a, b in routes
    )
    (folder / "a.scen").write_text(
        "version 1\n" + lines("\t".join(map(str, row)) for row in listed)
    )
    for maze, (a, b) in zip(read(folder / "a.scen"), routes, strict=True):
        assert (maze.start, maze.goal) == (name(*a), (name(*b),))
        assert {frozenset(edge[:2]) for edge in maze.edges} == {
            frozenset((name(*p), name(*q))) for p, q in land.edges
        }
        assert float(solve(maze).cost) == pytest.approx(float(maze.meta["optimal"]), abs=1e-4)


@quickly
@given(rng=seeds)
def test_thin_walls(rng):
    height, width, pitch = rng.randint(1, 5), rng.randint(2, 5), rng.randint(1, 3)
    joined = {edge for edge in networkx.grid_2d_graph(height, width).edges if rng.random() < 0.7}
    start, goal = rng.sample(list(product(range(height), range(width))), 2)
    rows = ["+" + ("-" * pitch + "+") * width]
    for y in range(height):
        rows += ["|", "+"]
        for x in range(width):
            rows[-2] += {start: "S", goal: "G"}.get((y, x), " ").center(pitch)
            rows[-2] += " " if ((y, x), (y, x + 1)) in joined else "|"
            rows[-1] += (" " if ((y, x), (y + 1, x)) in joined else "-") * pitch + "+"
    maze = puzzle_in(lines(rows))
    assert (maze.start, maze.goal) == (name(*start), (name(*goal),))
    assert [edge[:2] for edge in maze.edges] == [(name(*a), name(*b)) for a, b in sorted(joined)]


@quickly
@given(rng=seeds)
def test_networkx_edge_lists(rng):
    graph = networkx.path_graph(rng.sample(["1", "007", "Köln", "from", "to"], 4))
    for _, _, data in graph.edges(data=True):
        data |= {"type": rng.choice(["A", "b, c"]), "weight": rng.choice([0, 1, 2.5])}
    maze = puzzle_in(lines(networkx.generate_edgelist(graph)), start=min(graph), goal=max(graph))
    assert list(maze.edges) == [(a, b, *data.values()) for a, b, data in graph.edges(data=True)]


@quickly
@given(rng=seeds)
def test_labelled_boards(rng):
    boards = [tuple(rng.sample(range(9), 9)) for _ in range(2 * rng.randint(1, 3))]
    text = lines(f"{('Start', 'Goal')[at % 2]}: {board}" for at, board in enumerate(boards))
    assert [board for each in puzzles_in(text) for board in (each.start, each.target)] == boards
