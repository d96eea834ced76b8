"""The file gets every sound change, and never loses one that came from elsewhere."""

import os

import pytest

from kenzan.compare.workbench.disk import MOST_BYTES, TextFile
from kenzan.compare.workbench.session import Session
from kenzan.models import InputError
from kenzan.models.files.hints import NO_HINTS

TEXT = "# déjà vu\nkind: sudoku\ngrid: 1... .... .... ....\n"
GIVEN = TEXT.replace("1...", "12..")
THEIRS = TEXT + "rules: [diagonals]\n"
BROKEN = TEXT + "rules: [termo]\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "p.yaml").write_text(TEXT, encoding="utf-8")
    return tmp_path / "p.yaml"


def opened(path):
    return Session(TextFile(path), NO_HINTS)


@pytest.mark.filterwarnings("ignore:.*not UTF-8")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_keeps_its_encoding_and_line_ends(path, encoding, line_end):
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    opened(path).use("2", ["r1c2"], {})
    assert path.read_bytes() == GIVEN.replace("\n", line_end).encode(encoding)


def test_a_link_stays_a_link_and_nothing_else_is_written(path):
    (link := path.with_name("link.yaml")).symlink_to(path)
    path.chmod(0o640)
    opened(link).use("2", ["r1c2"], {})
    assert link.is_symlink() and path.read_text() == GIVEN
    assert path.stat().st_mode & 0o777 == 0o640
    assert sorted(os.listdir(path.parent)) == ["link.yaml", "p.yaml"]


def test_a_new_file_is_made_only_once_it_holds_a_puzzle(tmp_path):
    session = opened(path := tmp_path / "new.yaml")
    session.type("kind: sud", "")
    assert not path.exists()
    session.type(TEXT, "kind: sud")
    assert path.read_text() == TEXT


def test_a_text_with_an_error_is_saved_only_on_request(path):
    session = opened(path)
    session.type(BROKEN, TEXT)
    error = session.to_data()["error"]
    assert error["line"] == 4 and "did you mean 'thermo'" in error["message"]
    assert path.read_text() == TEXT and not session.to_data()["isSaved"]
    session.save()
    assert path.read_text() == BROKEN


def test_a_click_that_would_spoil_the_puzzle_is_refused(path):
    session = opened(path)
    with pytest.raises(InputError, match="at least two cells"):
        session.use("arrow", ["r1c1"], {})
    assert session.text == path.read_text() == TEXT


def test_a_change_on_disk_is_followed_and_can_be_undone(path):
    session = opened(path)
    assert not session.follow_disk()
    path.write_text(THEIRS)
    assert session.follow_disk() and session.text == THEIRS
    session.undo()
    assert path.read_text() == TEXT
    session.redo()
    assert path.read_text() == THEIRS


@pytest.mark.parametrize("keeps_own", [False, True])
@pytest.mark.parametrize("race", ["an error", "typing unawares", "saving unawares"])
def test_a_change_on_disk_is_never_overwritten_unasked(path, race, keeps_own):
    session = opened(path)
    if race == "an error":
        session.type(BROKEN, TEXT)
    path.write_text(THEIRS)
    if race != "saving unawares":
        session.follow_disk()
    session.type(GIVEN, BROKEN if race == "an error" else TEXT)
    session.follow_disk()
    session.save()
    assert path.read_text() == THEIRS and session.to_data()["hasRival"]
    session.choose(keeps_own)
    assert path.read_text() == (GIVEN if keeps_own else THEIRS)
    session.undo()
    assert session.text == (THEIRS if keeps_own else GIVEN)


def test_an_included_file_is_followed_too(path):
    (library := path.with_name("mine.yaml")).write_text("define: {low: r1c1 <}\n")
    path.write_text(TEXT + "include: [mine.yaml]\nrules: [low]\n")
    session = opened(path)
    assert "mine.yaml:1" in session.to_data()["error"]["message"]
    library.write_text("define: {low: r1c1 < 2}\n")
    os.utime(library, (1, 1))
    assert session.follow_disk() and session.reading.puzzle.define == {"low": "r1c1 < 2"}


def test_what_cannot_be_edited_is_refused_and_left_alone(path):
    session = opened(path)
    path.write_bytes(b"#" * (MOST_BYTES + 1))
    assert session.follow_disk() and "up to 1,000,000 bytes" in session.trouble
    session.use("2", ["r1c2"], {})
    assert path.stat().st_size == MOST_BYTES + 1
    with pytest.raises(InputError, match="is not a file"):
        TextFile(path.parent)
