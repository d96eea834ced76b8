"""A report counts only what is right, and keeps users' text as text."""

import csv
import html
import json
import shutil
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from kenzan.cli.app import app
from kenzan.compare.report import runs_frame, write_report
from kenzan.compare.report.sections import sections
from kenzan.compare.report.writing import read_summary
from kenzan.compare.study import run_study
from kenzan.compare.study.folder import for_writing
from kenzan.compare.study.measuring import machine
from kenzan.compare.study.records import Instance, Record, Setup
from kenzan.models import InputError, load
from kenzan.solvers import Result

from support.studies import program, runs_in, write_study

SCRIPT, FORMULA, MARKUP = "<script>alert(1)</script>", "=1+1", r"_[red]$\a{|%$"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A study in which three solvers with awkward names are each wrong on one of three boards."""
    folder = tmp_path_factory.mktemp("study")
    liars = [program("invalid", SCRIPT), program("long", FORMULA), program("denies", MARKUP)]
    boards = {"file": "boards.jsonl", "section": f"../{SCRIPT}"}
    study = write_study(folder, title=SCRIPT, puzzles=[boards], solvers=["bfs", *liars], timeout=10)
    run_study(study, folder / "out")
    printed = CliRunner().invoke(app, ["report", str(folder / "out"), "--json"])
    assert printed.exit_code == 1
    (folder / "out" / "printed.jsonl").write_text(printed.stdout)
    return folder / "out"


def read_csv(folder, pattern):
    [path] = folder.glob(f"tables/{pattern}.csv")
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_a_wrong_answer_never_counts_as_solved(folder):
    runs = list(map(json.loads, (folder / "printed.jsonl").read_text().splitlines()))
    assert [(run["outcome"], run["status"], run["complete"]) for run in runs] == [
        ("solved", "solved", True),
        *[("wrong", "error", False)] * 3,
        *[("solved", "solved", True)] * 8,
    ]
    scores = read_csv(folder, "*-scores")
    assert [(row["Solved"], row["Wrong"]) for row in scores] == [
        ("3", "0"),
        *[("2", "1")] * 3,
        ("3", ""),
    ]
    honest = [run["seconds"] for run in runs if run["solver"] == SCRIPT][1:]
    assert float(scores[1]["PAR2 (s)"]) == pytest.approx((20 + sum(honest)) / 3, abs=1e-5)


def test_names_stay_text_in_tables_plots_and_the_terminal(folder):
    assert (
        read_csv(folder, "*-ratios")[1]["Solver"]
        == read_csv(folder, "runs")[2]["solver"]
        == "'=1+1"
    )
    [markdown], [latex] = (folder.glob(f"tables/*-scores.{end}") for end in ("md", "tex"))
    assert "| &lt;script&gt;alert(1)&lt;/script&gt; |" in markdown.read_text()
    assert r"| \_\[red\]\$\\a{\|%\$ |" in markdown.read_text()
    assert r"{\_[red]\$\textbackslash{}a\{\textbar{}\%\$} &" in latex.read_text()
    [cactus] = folder.glob("plots/*-cactus.svg")
    assert {SCRIPT, FORMULA, MARKUP} <= set(ElementTree.parse(cactus).getroot().itertext())
    assert cactus.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
    again = CliRunner().invoke(
        app, ["bench", str(folder.parent / "study.yaml"), "--out", str(folder)]
    )
    assert (again.exit_code, MARKUP in again.stdout) == (1, True)


def test_the_page_in_a_browser(folder):
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page()
        fetched, complaints = [], []
        page.on("request", lambda request: fetched.append(request.url))
        page.on("console", complaints.append)
        page.goto(address := (folder / "report.html").as_uri())
        assert [url for url in fetched if not url.startswith("data:")] == [address]
        assert (complaints, page.locator("script").count()) == ([], 0)
        assert page.title() == page.inner_text("h1") == SCRIPT
        first = page.locator("main section").first
        assert "3 wrong answers" in first.inner_text()
        assert all(name in first.inner_text() for name in (SCRIPT, FORMULA, MARKUP))
        assert first.locator("img").count() == 3
        widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
        assert (len(widths), min(widths) > 0) == (3 + 2 + 6, True)
        links = page.evaluate("[...document.links].map(link => link.getAttribute('href'))")
        assert all((folder / link).is_file() for link in links if not link.startswith("#"))
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_runs_as_a_frame(folder):
    pytest.importorskip("pandas", reason="pandas is not installed")
    frame = runs_frame(folder)
    solved = frame[frame.outcome == "solved"].groupby("solver").size()
    assert solved.to_dict() == {"bfs": 3, SCRIPT: 2, FORMULA: 2, MARKUP: 2}
    assert frame["stats.nodes"].count() == 3


def filed(folder, counts, repeats=1):
    """A study of one maze with these counts for each solver's repeats; None is a time-out."""
    maze, setups = (
        load("diamond"),
        [Setup(name, {"entry": {"solver": name}, "program": ""}) for name in counts],
    )
    data = json.dumps(maze.to_data())
    settings = {"title": "", "description": "", "timeout": 9, "memory": 2**30, "seed": 0}
    with for_writing(folder, None) as store:
        instance = Instance("diamond", "maze", None, {}, "count", maze.fingerprint(), data)
        store.plan(settings | {"repeats": repeats}, setups, [instance])
        for setup in setups:
            for repeat, count in enumerate(counts[setup.solver], 1):
                said = {"status": "solved" if count else "unknown", "complete": bool(count)}
                result = Result(
                    name="", solver="", task="count", count=count or 0, seconds=repeat, **said
                )
                record = Record(result, repeat, 0.5, 1, None if count else "time", machine())
                store.add(setup, next(store.pending(setup, repeat)).puzzle, record)
        store.commit()
    [section] = sections(read_summary(folder))
    return {name: (*section.tally(name), *times) for name, times in section.times.items()}


def test_a_time_is_the_median_of_the_repeats(tmp_path):
    scores = filed(tmp_path, {"a": [2, 2, 2], "b": [None, 2, 2], "c": [2, None, None]}, repeats=3)
    assert scores == {"a": ("solved", 2), "b": ("solved", 3), "c": ("timeout", float("inf"))}


def test_counts_that_clash_are_not_put_to_a_vote(tmp_path):
    scores = filed(tmp_path, {"a": [2], "b": [2], "c": [3], "d": [None]})
    assert [outcome for outcome, _ in scores.values()] == [*["disputed"] * 3, "timeout"]


def test_a_huge_count_keeps_its_digits(tmp_path):
    filed(tmp_path, {"a": [10**40 + 1]})
    assert runs_in(tmp_path)[0]["count"] == 10**40 + 1


def test_an_unfinished_study_in_which_nothing_is_solved(tmp_path):
    filed(tmp_path, {"a": [None], "b": [None], "c": []})
    (tmp_path / "plots").mkdir()
    for name in ("2-gone-cactus.svg", "mine.svg"):
        (tmp_path / "plots" / name).touch()
    assert write_report(tmp_path).missing_runs == 1
    assert "This study is unfinished" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert [path.name for path in tmp_path.glob("plots/[2m]*")] == ["mine.svg"]


def test_a_folder_with_no_study_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="holds no study"):
        write_report(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_study_that_no_solver_supports_says_why_and_is_unsettled(tmp_path):
    study = write_study(tmp_path, solvers=["cpsat,encoding=tund"])
    done = CliRunner().invoke(app, ["bench", str(study), "--out", str(tmp_path)])
    [reason] = {run["reason"] for run in runs_in(tmp_path)}
    assert (done.exit_code, reason in done.stdout) == (3, True)
    write_report(tmp_path)
    assert reason in html.unescape((tmp_path / "report.html").read_text(encoding="utf-8"))


def test_tables_and_plots_of_cpu_time_say_so(tmp_path):
    filed(tmp_path, {"a": [2]})
    write_report(tmp_path, "cpu")
    assert read_csv(tmp_path, "*-scores")[0]["PAR2 (s)"] == "0.5"
    for name in ("tables/1-maze-scores.tex", "plots/1-maze-cactus.svg"):
        assert "CPU time" in (tmp_path / name).read_text(encoding="utf-8")
