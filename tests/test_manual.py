"""Runs the manual's examples, each page in a folder of its own.

A block that starts with a comment such as `# mine.py` is saved under that name, and goes to pytest
if it is a test. Any other Python block is run. In a console block each `$ kenzan` command is run,
and must print the lines below it, in order; `...` stands for anything, and times may differ. It
must exit with 0, unless it ends in a comment such as `# exits 1`.
"""

import re
import shlex
import subprocess
import sys
from itertools import takewhile

import pytest
from typer.main import get_command

from kenzan.cli.app import app

from support import ROOT
from support.command import kenzan, python
from support.manual import BLOCK, PAGE, file_name, rules_page

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TIME = re.compile(r"[\d.,]+ (ms|s)\b")


def blocks(page):
    return BLOCK.findall(page.read_text())


def run_console(text, folder):
    for transcript in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, *expected = transcript.splitlines()
        program, *arguments = shlex.split(command, comments=True)
        assert program == "kenzan", command
        done = kenzan(*arguments, cwd=folder)
        code = re.search(r"#.*\bexits (\d)", command)
        assert done.returncode == (int(code[1]) if code else 0), (command, done.stderr)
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
@pytest.mark.slow
def test_the_examples_work(page, tmp_path):
    for kind, text in blocks(page):
        if name := file_name(text):
            (tmp_path / name).write_text(text)
            if name.startswith("test_"):
                subprocess.run([sys.executable, "-m", "pytest", name], cwd=tmp_path, check=True)
        elif kind == "python":
            (tmp_path / "example.py").write_text(text)
            done = python("example.py", cwd=tmp_path)
            assert done.returncode == 0, done.stderr
        elif kind == "console":
            run_console(text, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text())
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", re.sub(r"`[^`\n]*`", "", prose))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_that_need_more_than_is_here_at_least_parse(page):
    text = "".join(text for _, text in blocks(page)).replace("\\\n", "")
    for line in re.findall(r"^(?:\$ )?kenzan (\w.*)$", text, re.MULTILINE):
        command, words = get_command(app), shlex.split(line, comments=True)
        while words and hasattr(command, "get_command"):
            command = command.get_command(None, words.pop(0))
        flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        own = takewhile("--".__ne__, words)
        assert {word for word in own if word.startswith("--")} <= flags, line


def test_the_excerpts_of_the_three_models_are_true():
    excerpts = [text.splitlines() for kind, text in blocks(ROOT / "README.md") if kind == "py"]
    assert len(excerpts) == 3
    for heading, *lines in excerpts:
        source = (ROOT / heading.removeprefix("# ")).read_text().splitlines()
        assert len(source) < 70
        remaining = map(str.strip, source)
        assert [line for line in lines if line.strip() not in remaining] == []


def test_the_tables_of_rules_are_current():
    assert PAGE.read_text() == rules_page(), "run `make docs`"
