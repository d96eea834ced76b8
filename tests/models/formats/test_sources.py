"""Encodings, folders, standard input, and writing files."""

import io
import os
import sys
from types import SimpleNamespace

import pytest

from kenzan.models import InputError, load, read
from kenzan.models.errors import InputWarning
from kenzan.models.files import sources
from kenzan.models.files.reading import entries
from kenzan.models.files.writing import replacing

from support.files import FIFTEEN, GRID, SAMPLES, error_in, puzzle_in, puzzles_in

WIDE = {digit: digit + 0xFEE0 for digit in b"0123456789"}
SAVED = {
    "marked": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.encode("utf-16"),
    "unmarked utf-16": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "no last break": str.rstrip,
    "empty rows": lambda text: f"\n\n{text}\n \n",
}
TYPED = {
    "full width": lambda text: text.translate(WIDE),
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "title": lambda text: f"My puzzles\n\n{text}",
}
TABLES = ["lines", "csv", "grid", "csv grid", "marks", "ascii", "edges", "matrix", "boards", "rows"]


def boards(text):
    return [puzzle.fingerprint() for puzzle in puzzles_in(text)]


@pytest.mark.parametrize("sample", sorted(SAMPLES.keys() - {"map", "scen"}))
def test_however_it_was_saved_or_typed(sample):
    text = SAMPLES[sample]
    for way, change in (SAVED | TYPED if sample in [*TABLES, "dimacs"] else SAVED).items():
        if (sample, way) != ("dimacs", "title"):
            assert boards(change(text)) == boards(text), way


def test_full_width_digits_in_a_puzzle_file():
    assert boards(f"kind: sudoku\ngrid: {GRID.translate(WIDE)}") == boards(GRID)


def test_bytes_that_fit_no_encoding_keep_names_apart():
    with pytest.warns(InputWarning) as caught:
        maze = puzzle_in(b"from,to\ns,K\xf6ln\nK\xe4ln,\x81\n\x8d,g", start="s", goal="g")
    assert maze.graph.names == ["s", "Köln", "Käln", "\\x81", "\\x8d", "g"]
    assert all("--encoding" in str(each.message) for each in caught)


@pytest.mark.parametrize("roads", [0, 5000])
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("shift_jis", "東京 名古屋 大阪"),
        ("euc_jp", "東京 名古屋 大阪"),
        ("cp1252", "München Zürich Genève"),
    ],
)
def test_older_encodings_however_late_the_names_come(encoding, names, roads):
    a, b, c = names.split()
    text = "from,to\n" + "1,2\n" * roads + f"{a},{b}\n{b},{c}\n"
    with pytest.warns(InputWarning, match="f: this is not UTF-8"):
        assert puzzle_in(text.encode(encoding), start=a, goal=c).graph.names[-3:] == [a, b, c]


def test_the_encoding_can_be_named():
    text = "from,to\nŁódź,Gdańsk".encode("cp1250")
    assert puzzle_in(text, start="Łódź", goal="Gdańsk", encoding="cp1250").goal == ("Gdańsk",)
    with pytest.raises(InputError, match="unknown encoding 'hex'"):
        load("wolves", encoding="hex")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "f: holds no puzzle"),
        (b"# only this\n\n", "f: holds no puzzle"),
        (b"\x89PNG\r\n\x1a\n\0\0", "f: this is not a text file"),
        ((GRID * 30).encode("utf-16") + b"\x00\xd8a\x00", "f: this is not valid UTF-16"),
        (b"Dear reader\n", "f: this is in no format"),
    ],
)
def test_files_with_no_puzzle(content, message):
    assert error_in(content).replace("f:1:", "f:").startswith(message)


def test_the_limit_of_size(monkeypatch):
    monkeypatch.setattr(sources, "MOST_CHARACTERS", 100)
    assert "more than 100 characters" in error_in(GRID * 2)
    assert "more than 100 characters" in error_in(SAMPLES["yaml"])
    assert len(puzzles_in(f"{GRID}\n" * 3)) == 3


def test_names_and_keywords():
    with pytest.raises(InputError, match="did you mean 'wolves'"):
        load("wolfes")
    with pytest.raises(InputError, match="unknown format 'matrx'; did you mean 'matrix'"):
        load("wolves", format="matrx")
    with pytest.raises(InputError, match="the format sdk holds no maze puzzles"):
        load("wolves", format="sdk", kind="maze")
    assert load("wolves", goal="5, 9").goal == ("5", "9")


def test_a_folder_names_what_it_skips(tmp_path):
    others = {
        "README.md": SAMPLES["yaml"],
        "notes.txt": "Todo: more\nand more: [",
        "counts.txt": "000 490\n002 46\n",
        "photo.bmp": "BM\0\0",
        "rules.yaml": "define:\n  f(x): x > 1",
        "study.yaml": "puzzles: [a.sdm]\nsolvers: [cpsat]",
        "small.map": SAMPLES["map"],
        ".hidden.sdm": GRID,
    }
    puzzles = {
        "_a.sdm": GRID,
        "deep/b": f"# goal: standard\n{FIFTEEN}",
        "small.map.scen": SAMPLES["scen"],
    }
    (tmp_path / "deep").mkdir()
    for name, text in (others | puzzles).items():
        (tmp_path / name).write_text(text)
    with pytest.warns(InputWarning) as caught:
        assert [puzzle.kind for puzzle in read(tmp_path)] == ["sudoku", "sliding", "maze"]
    skipped = [os.path.basename(str(each.message).partition(": skipped")[0]) for each in caught]
    assert sorted(skipped) == sorted(others)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", GRID[:80]),
        ("a.yaml", "knd: sudoku\ngrid: x"),
        ("a.csv", "from,to\na,b"),
        ("a.sdk", "nothing"),
        ("a.txt", "8 6 7\n2 5 5\n3 0 1"),
        ("a.txt", "0 1 0 0\n1 0 2 0\n0 2 0 3\n0 0 3 0"),
    ],
)
def test_a_bad_puzzle_in_a_folder_is_an_error(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    (tmp_path / "b.txt").write_text(GRID)
    error, puzzle = entries(tmp_path)
    assert name in str(error) and isinstance(error, InputError) and puzzle.kind == "sudoku"


class Keyboard(io.RawIOBase):
    """Gives a line a read, and counts them."""

    def __init__(self, lines):
        self.lines, self.typed = lines, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        line = "".join(self.lines[self.typed : self.typed + 1]).encode()
        buffer[: len(line)] = line
        self.typed += 1
        return len(line)


@pytest.mark.parametrize(
    ("line", "hints"),
    [
        (GRID, {}),
        (FIFTEEN, {}),
        ("1 2/0 3", {}),
        ("8 6 7 2 5 4 3 0 1", {"kind": "sliding"}),
        ('{"kind": "sudoku", "size": 4}', {}),
    ],
)
def test_standard_input_is_answered_line_by_line(monkeypatch, line, hints):
    keyboard = Keyboard(["# first\n", *[f"{line}\n"] * 3])
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BufferedReader(keyboard)))
    assert [keyboard.typed for _ in read("-", **hints)] == [2, 3, 4]


def test_a_failed_write_leaves_the_file_as_it_was(tmp_path):
    (path := tmp_path / "a.txt").write_text("old")
    with (
        pytest.raises(InputError, match="txt: cannot be written: full"),
        replacing(path) as draft,
    ):
        draft.write_text("half")
        raise OSError(28, "Full")
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_a_write_keeps_the_mode_and_follows_links(tmp_path):
    (path := tmp_path / "a.txt").touch(0o600)
    (link := tmp_path / "link").symlink_to(path)
    with replacing(link) as draft:
        draft.write_text("new")
    assert link.is_symlink() and path.read_text() == "new" and path.stat().st_mode & 0o777 == 0o600
