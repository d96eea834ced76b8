"""Runs the manual's examples, each page in a folder of its own.

A block that starts with a comment such as `# mine.py` is saved under that name. Any other Python
block is run. In a console block each `$ kenzan` command is run, and must print the lines below it,
in order; `...` stands for anything, and times may differ. `<!-- not run: why -->` exempts a block.
"""

import re
import shlex
import subprocess
import sys

import pytest

from support import ROOT
from support.command import kenzan
from support.manual import PAGE, rules_page

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- not run: [^>]+ -->\n+)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
TIME = re.compile(r"[\d.,]+ (ms|s)\b")


def blocks(page):
    return [(kind, text) for exempt, kind, text in BLOCK.findall(page.read_text()) if not exempt]


def run_console(text, folder):
    for transcript in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, *expected = transcript.splitlines()
        program, *arguments = shlex.split(command, comments=True)
        assert program == "kenzan", command
        done = kenzan(*arguments, cwd=folder)
        assert done.returncode == 0 or expected, (command, done.stderr)
        printed = (
            " ".join(TIME.sub("T", line).split())
            for line in (done.stdout + done.stderr).splitlines()
        )
        for line in (" ".join(TIME.sub("T", line).split()) for line in expected):
            pattern = ".*".join(re.escape(part.strip()) for part in line.split("..."))
            is_filler = line in ("", "...")
            assert is_filler or any(re.fullmatch(pattern, each) for each in printed), (line, done)


RUNNABLE = [page for page in PAGES if {"python", "console"} & {kind for kind, _ in blocks(page)}]


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_the_examples_work(page, tmp_path):
    for kind, text in blocks(page):
        if named := re.match(r"# ([\w-]+\.\w+)\n", text):
            (tmp_path / named[1]).write_text(text)
        elif kind == "python":
            (tmp_path / "example.py").write_text(text)
            subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)
        elif kind == "console":
            run_console(text, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text())
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", re.sub(r"`[^`\n]*`", "", prose))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_tables_of_rules_are_current():
    assert PAGE.read_text() == rules_page(), "run `make docs`"
