"""Kenzan's YAML and JSON, `include`, and where errors point."""

import pytest

from kenzan.models import InputError, load
from kenzan.solvers import solve

from support.files import ZEROS, entries_in, error_in, puzzle_in, puzzles_in

BOARD = '{"kind": "sliding", "board": "1 2/0 3"}'


def test_text_is_read_as_typed():
    maze = puzzle_in(
        "kind: maze\nstart: 01\ngoal: no\nedges: [[01, 1.10, on], [1.10, no], [1, 1.1]]"
    )
    assert maze.graph.names == ["01", "1.10", "no", "1", "1.1"] and maze.edges[0].type == "on"
    grid = "00" + ZEROS[2:]
    assert puzzle_in(f"kind: sudoku\ngrid: {grid}").cells == tuple(map(int, grid))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"# two\n- {BOARD}\n\n- {BOARD}", ["f:2", "f:4"]),
        (f"---\n{BOARD}\n---\n---\nkind: sudoku\nsize: 4\nname: 12", ["f:2", "12"]),
        (f"[\n{BOARD},\n\n{BOARD}\n]", ["f:2", "f:4"]),
        (f"[{BOARD}, {BOARD}]", ["f:1", "f:1"]),
        (f"{BOARD}\n\n{BOARD}\n", ["f:1", "f:3"]),
        (f"- &a {BOARD}\n- *a", ["f:1", "f:2"]),
        ("edges:\n" + "- [1, 2]\n" * 200 + "start: 1\ngoal: 2\nkind: maze", ["f:1"]),
    ],
)
def test_several_puzzles_and_their_names(text, names):
    assert [puzzle.name for puzzle in puzzles_in(text)] == names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kind: sudoku\ngird: x", "f:2:1: gird: unknown key 'gird'; did you mean 'grid'?"),
        ("kind: suduko", "f:1:1: kind: unknown kind 'suduko'; did you mean 'sudoku'?"),
        ("kind: sudoku\nsize: 4\nversion: 2", "f:3:1: version: this Kenzan reads version 1, not 2"),
        ("kind: sudoku\nsize: 4\nsize: 9", "f:3:1: the key 'size' is given twice"),
        ('{"kind": "sudoku", "size": 4, "size": 9}', "f:1: the key 'size' is given twice"),
        ("kind: sudoku\ngrid: |\n  12..\n  ..?.\n  ....\n  ....", "f:4:5: grid: '?' is not"),
        ("kind: sudoku\nsize: 4\nrules:\n- diagonals\n- termo: []", "f:5:3: rules[1]: unknown"),
        ('kind: sudoku\nsize: 4\nrules:\n- require: "r1c1 / 2"', "f:4:13: rules[0].require: '/'"),
        ("kind: maze\nstart: 1\ngoal: 2\nedges:\n- [1, 2, A, x]", "f:5:13: edges[0][3]: a weight"),
        ('{\n"kind": "sudoku",\n  "size": 3\n}', "f:3:3: size: should be greater than or equal"),
        ("kind: maze\nedges: [[1, 2]\nstart: 1", "f:3:1: bad YAML"),
        ("kind: !!python/name:os.system x", "f:1:7: the tag"),
        ("kind: *a", "f:1:7: no anchor &a"),
        ("kind: sudoku\n\x07", "f:2: bad YAML: a control character"),
        ("board: 1 2/0 3\nname: x", "a puzzle needs a 'kind'"),
        ("define:\n  f(x): x > 1", "f:1: holds definitions to include, but no puzzle"),
    ],
)
def test_errors_point_at_the_fault(text, message):
    assert message in error_in(text)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (f'{BOARD}\n{{"kind": \n{BOARD}', "f:2:10"),
        (f'{BOARD}\n{{"kind": "x"}}\n{BOARD}', "f:2:2"),
        (f"- {BOARD}\n- 7\n- {BOARD}", "f:2:3"),
    ],
)
def test_a_bad_puzzle_spares_the_others(text, place):
    first, error, last = entries_in(text)
    assert first.board == last.board and str(error.place) == place


SMALL = "kind: sudoku\nsize: 4\n"


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        (f"```yaml\n{SMALL}```", "f:1:1", "Markdown fence"),
        (f"~~~yaml\n{SMALL}~~~", "f:1:1", "Markdown fence"),
        (f"Here it is:\n\n```\n{SMALL}```", "f:3:1", "Markdown fence"),
        ("kind:\xa0sudoku\nsize: 4\n", "f:1:1", "no-break space"),
        ("kind: sudoku\nsize:\xa04\n", "f:2:6", "no-break space"),
        ("kind: sudoku\nsize\xa0: 4\n", "f:2:1", "no-break space"),
        (f"{SMALL}rules:\n\xa0\xa0- diagonals\n", "f:4:1", "no-break space"),
        (f"{SMALL}rules:\n- require:\xa0r1c1 == 1", "f:4:3", "no-break space"),
        (f"{SMALL}rules:\n- require: sorted(row(1), key=lambda x: -x)[0]", "f:4:12", "lambda"),
        (f"{SMALL}rules: [require: reduce(lambda a, b: b, row(1), 0)]", "f:3:18", "lambda"),
        (f"{SMALL}define:\n  f: lambda x: x", "f:4:14", "lambda"),
    ],
)
def test_a_common_slip_is_named(text, place, cause):
    message = error_in(text)
    assert message.startswith(f"{place}: ") and cause in message and "bad YAML" not in message


def test_text_that_only_resembles_a_slip_is_kept():
    puzzle = puzzle_in(f"{SMALL}name: a:\xa0b\nrules:\n- The first, lambda, is odd: r1c1 % 2 == 1")
    assert puzzle.name == "a:\xa0b" and len(puzzle.rules) == 1


def test_hints_fill_in_and_are_checked():
    assert puzzle_in("board: 1 2/0 3", kind="sliding").width == 2
    assert puzzle_in("kind: maze\nedges: [[1, 2]]", start=2, goal=1).start == "2"
    assert error_in(BOARD, kind="maze") == "f:1: is a sliding puzzle, not maze"
    assert "--goal does not apply to a sudoku" in error_in(ZEROS, goal="blank_first")


LAUGHS = "kind: maze\na0: &a0 [x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(12)
)
ENTITIES = '<!DOCTYPE graphml [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><graphml>&b;</graphml>'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LAUGHS, "aliases stand for more than 1,000,000 values"),
        ("kind: " + "[" * 100_000, "nest"),
        ('{"kind": ' + "[" * 100_000 + "]" * 100_000 + "}", "nest more than 50 deep"),
        ('{"kind": ' + "9" * 200_000 + "}", "a number is too long"),
        (ENTITIES, "declares entities"),
        ("<graphml>" + "<a>" * 100_000, "nest more than 50 deep"),
    ],
    ids=["aliases", "yaml depth", "json depth", "number", "entities", "xml depth"],
)
def test_limits(text, cause):
    assert cause in error_in(text)


def written(folder, **files):
    for name, text in files.items():
        (path := folder / f"{name.replace('_', '/')}.yaml").parent.mkdir(exist_ok=True)
        path.write_text(text)
    return folder / "main.yaml"


MAIN = "kind: sudoku\nsize: 4\ninclude: [lib/a.yaml]\nrules: [{low: r1c1}]\n"


def test_includes_are_relative_and_become_the_puzzles_own(tmp_path):
    library = "include: [b.yaml, b.yaml]\ndefine:\n  low(x): below(x, 2)"
    puzzle = load(
        written(tmp_path, main=MAIN, lib_a=library, lib_b="define:\n  below(x, n): x < n")
    )
    assert puzzle.to_data()["define"] == {"low(x)": "below(x, 2)", "below(x, n)": "x < n"}
    assert solve(puzzle, "constraint", "count").count == 288 // 4


@pytest.mark.parametrize(
    ("library", "place", "cause"),
    [
        ("define:\n  low(x): x.y", "a.yaml:2:11", "attribute access"),
        ("include: [b.yaml]", "a.yaml:1:11", "no such file"),
        ("include: [a.yaml]", "a.yaml:1:11", "go round in a cycle"),
        ("define: {}\nrules: [diagonals]", "a.yaml:2:1", "unknown key 'rules'"),
        ("[1]", "a.yaml:1:1", "is a mapping"),
        ("define:\n  own: '2'", "a.yaml:2:3", "defined differently"),
    ],
)
def test_errors_point_into_the_included_file(tmp_path, library, place, cause):
    with pytest.raises(InputError, match=cause) as raised:
        load(written(tmp_path, main=MAIN + "define: {own: '1'}", lib_a=library))
    assert str(raised.value.place).endswith(place)
