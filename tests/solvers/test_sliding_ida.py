"""`ida` against a breadth-first search written here, and its tables against damage."""

import csv
import json
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest

from kenzan.models.errors import InputError
from kenzan.models.sliding import Sliding
from kenzan.solvers import Run, Unfinished, solve
from kenzan.solvers.sliding.ida import Ida, heuristic, patterns, solver, store
from kenzan.solvers.sliding.ida.heuristic import Heuristic
from kenzan.solvers.sliding.ida.patterns import pattern, views_for
from kenzan.solvers.sliding.ida.position import Position

from support import cases, public_data
from support.sliding import STEPS, all_solutions, rows, slide


@pytest.fixture(params=["plain", "tables", "manhattan", "handed over"])
def engine(request, monkeypatch):
    """Makes `ida` use one of its searches, whatever the board."""
    monkeypatch.setattr(solver, "_ready", {})
    if request.param == "manhattan":
        monkeypatch.setattr(solver, "views_for", lambda *key: ())
    if request.param == "handed over":
        monkeypatch.setattr(solver, "_PLAIN_NODES", 0)
        monkeypatch.setattr("kenzan.solvers.sliding.ida.plain._NODES_PER_TICK", 30)
    elif request.param != "plain":
        monkeypatch.setattr(
            Ida, "prepare", lambda ida, p, task: ida._load(solver._board(p), Run(p, task))
        )


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(patterns, "cache_folder", lambda name: tmp_path)
    monkeypatch.setattr(solver, "_ready", {})
    monkeypatch.setattr(heuristic, "_loaded", {})
    return tmp_path


def no_limit(size):
    pass


@cache
def truth(height, width, blank_home, deepest=None):
    """Each board's distance and number of shortest plans. Tiles are named after their homes."""
    cells = range(height * width)
    apart = lambda a, b: abs(a // width - b // width) + abs(a % width - b % width)  # noqa: E731
    beside = [[other for other in cells if apart(cell, other) == 1] for cell in cells]
    known, level, distance = {}, {tuple(cells): 1}, 0
    while level and distance != deepest:
        known |= {board: (distance, plans) for board, plans in level.items()}
        following = Counter()
        for board, plans in level.items():
            blank = board.index(blank_home)
            for cell in beside[blank]:
                after = list(board)
                after[blank], after[cell] = after[cell], after[blank]
                if (after := tuple(after)) not in known:
                    following[after] += plans
        level, distance = following, distance + 1
    return known


def disguised(tiles, width, blank_home, rng, **keys):
    """The board as a puzzle whose goal has the other tiles in any order."""
    names = rng.sample(range(1, len(tiles)), len(tiles) - 1)
    names.insert(blank_home, 0)
    return Sliding(board=rows([names[t] for t in tiles], width), goal=rows(names, width), **keys)


def scrambled(height, width, steps, rng, target=None):
    walk = [target or (*range(1, height * width), 0)]
    while len(walk) <= steps:
        moves = filter(None, (slide(walk[-1], height, width, letter, {}) for letter in STEPS))
        walk.append(rng.choice([after for after, _ in moves if after not in walk[-2:]]))
    return Sliding(board=rows(walk[-1], width), goal=rows(walk[0], width))


@pytest.mark.parametrize(
    ("height", "width", "blank_home"), [(2, 3, 5), (2, 3, 1), (3, 2, 2), (2, 4, 7), (3, 3, 8)]
)
def test_no_estimate_exceeds_the_distance(height, width, blank_home):
    # These shapes fit in one exact table. Halves, as larger shapes have, give the second view.
    tiles = [tile for tile in range(height * width) if tile != blank_home]
    halves = tuple(pattern(height, width, blank_home, tiles[odd::2]) for odd in (0, 1))
    estimator = Heuristic([views_for(height, width, blank_home, "standard")[0], halves], no_limit)
    boards = list(truth(height, width, blank_home).items())
    for tiles, (distance, _) in boards[:: 1 + len(boards) // 25_000]:
        board = Position(height, width, tiles, blank_home)
        whole, added = estimator.assess(board)[1]
        assert board.manhattan <= added <= whole == distance
        assert added % 2 == distance % 2


@pytest.mark.parametrize("size", ["standard", "large"])
def test_every_view_holds_each_tile_once_in_a_frame_that_keeps_distances(size):
    shapes = [(h, w) for h in range(2, 13) for w in range(2, 13) if h * w <= 25]
    for height, width in shapes:
        cells = range(height * width)
        for blank_home in random.Random(0).sample(cells, 4):
            board = Position(height, width, tuple(cells), blank_home)
            first, second = views_for(height, width, blank_home, size)
            for view in (first, second):
                assert sorted([blank_home, *(t for each in view for t in each.tiles)]) == [*cells]
            for each in first + second:
                turned = Position(each.table.height, each.table.width, (), 0)
                for cell in cells:
                    beside = sorted(each.frame[other] for other in board.neighbours(cell))
                    assert beside == turned.neighbours(each.frame[cell])


@pytest.mark.parametrize(("side", "tables"), [(4, 3), (5, 2)])
def test_all_corner_goals_and_both_views_share_their_tables(side, tables):
    corners = (0, side - 1, side * (side - 1), side * side - 1)
    views = [view for home in corners for view in views_for(side, side, home, "standard")]
    assert len({each.table for view in views for each in view}) == tables


@pytest.mark.parametrize(
    ("height", "width", "blank_home", "deepest"),
    [(2, 2, 1, None), (3, 2, 3, None), (4, 2, 2, None), (3, 3, 8, None), (4, 4, 15, 15)],
)
def test_lengths_and_counts_match_breadth_first_search(engine, height, width, blank_home, deepest):
    rng = random.Random(1)
    known = list(truth(height, width, blank_home, *filter(None, [deepest])).items())
    for tiles, expected in [*rng.sample(known, 10), known[0], known[-1]]:
        puzzle = disguised(tiles, width, blank_home, rng)
        result = solve(puzzle, "ida", "all")
        assert (result.complete, result.cost, result.count) == (True, *expected)
        assert len({each["moves"] for each in result.solutions}) == result.count


def test_every_task_matches_brute_force_under_max_moves(engine):
    rng = random.Random(2)
    for height, width in [(1, 2), (1, 5), (4, 1), (2, 2), (2, 3), (3, 2)] * 6:
        board = rows(rng.sample(range(height * width), height * width), width)
        puzzle = Sliding(board=board, rules=[{"max_moves": rng.randint(0, 8)}])
        if min(height, width) > 1 and rng.random() < 0.8:
            puzzle = scrambled(height, width, rng.randint(0, 8), rng).with_rules(*puzzle.rules)
        plans = sorted(solution["moves"] for solution, _ in all_solutions(puzzle))
        results = {task: solve(puzzle, "ida", task) for task in Ida.tasks}
        for result in results.values():
            assert (result.status, result.complete) == ("solved" if plans else "unsolvable", True)
        assert sorted(each["moves"] for each in results["all"].solutions) == plans
        assert (results["count"].count, results["unique"].count) == (len(plans), min(len(plans), 2))
        assert results["best"].cost == (len(plans[0]) if plans else None)


def test_known_cases(engine):
    for case in cases("sliding"):
        result = solve(Sliding.from_data(case["puzzle"]), "ida", "all")
        assert (result.count, result.cost) == tuple(map(case["expect"].get, ("count", "best_cost")))


@pytest.mark.parametrize(("height", "width", "blank_home"), [(4, 4, 6), (4, 3, 4), (6, 6, 35)])
def test_the_compiled_search_lists_the_plain_one_s_plans(height, width, blank_home, monkeypatch):
    rng = random.Random(3)
    target = list(range(1, height * width))
    target.insert(blank_home, 0)
    puzzles = [scrambled(height, width, 28, rng, tuple(target)) for _ in range(8)]
    monkeypatch.setattr(solver, "_ready", {})
    monkeypatch.setattr(solver, "_SHALLOW", 100)
    plain = [solve(puzzle, "ida", "all").solutions for puzzle in puzzles]
    assert not solver._ready and all(plain)
    Ida()._load(solver._board(puzzles[0]), Run(puzzles[0], "all"))
    assert [solve(puzzle, "ida", "all").solutions for puzzle in puzzles] == plain


def test_korf_s_hundred():
    lines = public_data("sliding/korf100.tsv").read_text().splitlines()
    for row in csv.DictReader(lines, delimiter="\t"):
        puzzle = Sliding(board=rows([*map(int, row["tiles"].split())], 4), goal="blank_first")
        result = solve(puzzle, "ida")
        assert (result.complete, result.cost) == (True, int(row["optimal"]))


def test_max_moves_just_short_of_a_deep_optimum_is_a_proof():
    puzzle = scrambled(4, 4, 300, random.Random(4))
    best = solve(puzzle, "ida").cost
    assert solve(puzzle.with_rules({"max_moves": best}), "ida").cost == best
    assert solve(puzzle.with_rules({"max_moves": best - 1}), "ida").status == "unsolvable"


@pytest.mark.parametrize("side", [6, 40])
def test_a_limit_that_runs_out_is_no_answer(side):
    puzzle = scrambled(side, side, 3000, random.Random(5))
    assert Ida().impractical(puzzle, "best")
    result = solve(puzzle, "ida", timeout=0.5)
    assert (result.status, result.complete) == ("unknown", False)
    assert result.stats["lower_bound"] >= solver._board(puzzle).manhattan


@pytest.mark.parametrize(
    "keys",
    [
        {"board": "1 1/2 0"},
        {"rules": ["torus"]},
        {"rules": ["multi_tile"]},
        {"rules": [{"fixed": [1]}]},
        {"rules": [{"weights": {1: 2}}]},
        {"rules": [{"max_moves": 5}, {"require": "length > 2"}]},
    ],
)
def test_it_refuses_what_it_cannot_enforce(keys):
    assert solve(Sliding(**{"board": "1 2/0 3"} | keys), "ida").status == "unsupported"


def test_an_unknown_size_of_tables_is_bad_input():
    with pytest.raises(InputError, match="large"):
        solve(Sliding(board="1 2/0 3"), "ida,tables=huge")


def test_small_and_shallow_boards_load_no_compiler():
    boards = ["8 6 7/2 5 4/3 0 1", scrambled(5, 5, 24, random.Random(6)).board]
    script = f"""
import sys
from kenzan.models.sliding import Sliding
from kenzan.solvers import solve
for board in {json.dumps(boards)}:
    assert solve(Sliding(board=board), "ida", "count").complete
assert not {{"numba", "numpy"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def small_table():
    return pattern(2, 3, 5, [0, 1]).table


def test_any_damage_to_a_table_is_noticed_and_mended(empty_cache, capsys):
    table = small_table()
    expected = store.fetch(table, no_limit).copy()
    sound = table.path.read_bytes()
    other = pattern(2, 3, 5, [0, 4]).table
    store.fetch(other, no_limit)
    flipped = [sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :] for at in range(len(sound))]
    for damaged in [*flipped, b"", sound[:-1], sound + b"\0", other.path.read_bytes()]:
        table.path.write_bytes(damaged)
        assert np.array_equal(store.fetch(table, no_limit), expected)
        assert table.path.read_bytes() == sound
        assert "damaged" in capsys.readouterr().err
    store.fetch(table, no_limit)
    assert not capsys.readouterr().err


@pytest.mark.parametrize("step", ["sliding.ida.store.build", "cache._checksum"])
def test_an_interrupted_build_leaves_nothing(empty_cache, monkeypatch, step):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(f"kenzan.solvers.{step}", interrupt)
    with pytest.raises(KeyboardInterrupt):
        store.fetch(small_table(), no_limit)
    assert not list(empty_cache.iterdir())


def test_builders_that_race_all_get_the_table(empty_cache):
    table = pattern(3, 3, 8, [0, 1, 2, 3, 4, 5]).table
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: store.fetch(table, no_limit), range(4))
    assert first.any() and all(np.array_equal(first, other) for other in others)
    assert list(empty_cache.iterdir()) == [table.path]


def test_a_table_that_cannot_be_saved_still_serves(empty_cache, capsys):
    table = small_table()
    table.path.mkdir()
    assert store.fetch(table, no_limit).any()
    assert "cannot save" in capsys.readouterr().err


def test_a_build_asks_for_its_memory_first(empty_cache):
    def refuse(size):
        raise Unfinished

    with pytest.raises(Unfinished):
        store.fetch(small_table(), refuse)
    assert not list(empty_cache.iterdir())
