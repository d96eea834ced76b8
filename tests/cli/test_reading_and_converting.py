"""The options for reading FILE, the hints, and `kenzan convert`."""

import subprocess

from typer.main import get_group

from kenzan.cli.app import app
from kenzan.models import load

from support.command import KENZAN, kenzan
from support.files import GRID, lines


def test_every_command_that_reads_puzzles_takes_the_same_options():
    group = get_group(app)
    commands = {name: group.get_command(None, name) for name in group.list_commands(None)}
    taken = {name: [each.name for each in command.params] for name, command in commands.items()}
    readers = {name: set(keys) for name, keys in taken.items() if {"file", "files"} & set(keys)}
    assert {"solve", "compare", "convert"} <= readers.keys()
    wanted = {"kind", "format", "start", "goal", "directed"}
    assert [name for name, keys in readers.items() if not wanted <= keys] == []


def test_the_hint_leads_to_the_other_goal_and_moves_can_be_the_tiles(tmp_path):
    (path := tmp_path / "board.txt").write_text("1 3\n2 0\n")
    done = kenzan("solve", str(path), "-s", "bfs", "--json")
    assert done.records[0]["status"] == "unsolvable" and done.returncode == 0
    assert "try --goal blank_first" in done.stderr
    how = ("solve", str(path), "-s", "bfs", "--goal", "blank_first", "--moves", "tile")
    assert "the tiles go DR" in kenzan(*how).stdout
    assert kenzan(*how, "--json").records[0]["solutions"] == [{"moves": "UL"}]


def test_a_cycle_of_types_that_no_edge_has_draws_a_hint(tmp_path):
    (path := tmp_path / "roads.txt").write_text("0 1 0\n1 0 2\n0 2 0\n")
    how = ("solve", str(path), "-s", "dfs", "--start", "1", "--goal", "3", "--rule")
    assert "the edges' types are 1, 2" in kenzan(*how, "cycle: [A, B]").stderr


def test_a_line_on_standard_input_is_answered_before_the_next_comes():
    command = [*KENZAN, "solve", "-", "-s", "backtrack", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        print(GRID, file=run.stdin, flush=True)
        assert '"name": "<stdin>:1"' in run.stdout.readline()
    assert run.returncode == 0


def test_convert_takes_the_format_from_the_suffix(tmp_path):
    assert kenzan("convert", "wolves", "--out", str(tmp_path / "w.graphml")).returncode == 0
    assert load(tmp_path / "w.graphml").edges == load("wolves").edges


def test_a_failed_conversion_leaves_the_file_alone(tmp_path):
    (path := tmp_path / "list.sdm").write_text(text := lines([GRID, GRID[:80]]))
    (good := tmp_path / "good.sdm").write_text(GRID)
    for how, cause in [([path], "80 cells"), ([good, "--rule", "anti_king"], "lose its rule")]:
        done = kenzan("convert", *map(str, how), "--out", str(path))
        assert done.returncode == 2 and cause in done.stderr and path.read_text() == text
