"""Any measure is tabled as time is, from runs whose figures are known beforehand."""

import csv
import json

import pytest

from kenzan.compare.report import write_report
from kenzan.compare.report.sections import sections
from kenzan.compare.report.summary import Summary
from kenzan.compare.report.tables import by_puzzle, quality, tables
from kenzan.compare.report.verdicts import trials
from kenzan.compare.study.folder import for_writing, snapshot
from kenzan.compare.study.measuring import machine
from kenzan.compare.study.records import Instance, Record, Setup
from kenzan.models import InputError
from kenzan.models.schema import puzzle_from
from kenzan.solvers import Result

# Any x from 0 to 10 is a solution, and the highest is best.
PUZZLE = puzzle_from({"kind": "model", "variables": {"x": {"min": 0, "max": 10}}, "maximize": "x"})


def run(cost=10, seconds=1.0, cpu=0.5, limit=None, bound=None, improvements=(), **stats):
    found = [] if cost is None else [{"values": {"x": cost}}]
    said = {"status": "solved" if found else "unknown", "complete": not limit, "solutions": found}
    figures = {"cost": cost, "bound": bound, "seconds": seconds, "stats": stats}
    result = Result(name="", solver="", task="best", **said, **figures)
    return Record(result, 1, cpu, 2**20, limit, machine(), 0, list(improvements))


def file(folder, runs, **changes):
    """For each solver, its runs: on each puzzle in turn, and then again for each repeat."""
    settings = {"title": "", "description": "", "timeout": 10, "memory": 2**30, "seed": 0}
    settings |= {"repeats": 1} | changes
    setups = [Setup(name, {"entry": {"solver": name}, "program": ""}) for name in runs]
    size, data = len(next(iter(runs.values()))) // settings["repeats"], PUZZLE.to_data()
    listed = [Instance(f"p{n}", "s", None, {}, "best", "", json.dumps(data)) for n in range(size)]
    with for_writing(folder, None) as store:
        store.plan(settings, setups, listed)
        for setup in setups:
            for number, record in enumerate(runs[setup.solver]):
                repeat = 1 + number // size
                puzzle = next(store.pending(setup, repeat)).puzzle
                store.add(setup, puzzle, Record(**vars(record) | {"repeat": repeat}))
        store.commit()


def section_of(folder, clock=None, metrics=()):
    with snapshot(folder) as store:
        summary = Summary.of(store, clock, metrics, is_for_report=True)
        for trial in trials(store):
            summary.add(trial)
    return sections(summary)[0]


def texts(standings):
    return {table.name: list(table.texts()) for table in (*tables(standings), by_puzzle(standings))}


def test_fewer_nodes_show_beside_a_longer_time(tmp_path):
    plain = [run(seconds=n, nodes=300 * n) for n in range(1, 7)]
    sharp = [run(seconds=1.6 * n, nodes=200 * n) for n in range(1, 7)]
    file(tmp_path, {"plain": plain, "sharp": sharp, "mute": [run()] * 6})
    write_report(tmp_path, metrics=["nodes"])

    def rows(name):
        return list(csv.DictReader((tmp_path / "tables" / name).read_text().splitlines()))

    assert rows("1-s-ratios.csv")[0]["Ratio where both solved"] == "1.6"
    assert rows("1-s-nodes-ratios.csv")[0]["Ratio"] == "0.6667"
    # Six differences of one sign: 2 of the 64 ways to sign them are as one-sided.
    [test] = rows("1-s-nodes-significance.csv")
    assert (test["p"], test["Adjusted p"], test["Better"]) == ("0.031", "0.031", "sharp")
    assert rows("1-s-significance.csv")[0]["Better"] == "not shown"  # it is one of three
    assert rows("1-s-nodes-puzzles.csv")[2] == {"Puzzle": "p2", "plain": "900", "sharp": "600"}
    assert "no figure for nodes: mute" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert (tmp_path / "plots" / "1-s-nodes-cactus.svg").is_file()
    with pytest.raises(InputError, match="did you mean 'nodes'"):
        write_report(tmp_path, metrics=["node"])


def test_unfinished_optimisation_is_compared_by_its_answers(tmp_path):
    stopped = {"limit": "time", "seconds": 10.3}
    early = run(8, bound=10, improvements=[[1, 1, 5], [5, 5, 8]], **stopped)
    late = run(10, improvements=[[5, 5, 4], [10.2, 10.2, 10]], **stopped)  # past the limit
    file(tmp_path, {"early": [early], "late": [late], "none": [run(None, **stopped)]})
    section = section_of(tmp_path, metrics=["cost", "gap"])
    _, cost, gap = map(texts, section.standings)
    assert (cost["puzzles"], gap["puzzles"]) == (
        [["p0", "8", "4", "-"]],
        [["p0", "20.0", "-", "-"]],
    )
    assert cost["ratios"][0] == ["late", "0", "1", "1", "0.50"]
    assert [row[5:] for row in quality(section).texts()] == [
        ["0", "20.0", "25.0"],  # 1 s with nothing, then 4 s at 3/8 from the best
        ["50.0", "-", "75.0"],
        ["100", "-", "100"],
    ]


@pytest.mark.parametrize(
    ("clock", "cpu_limit", "limit", "par2"),
    [
        ("cpu", None, "time", "-"),
        ("cpu", 2, "cpu", "2.25"),
        (None, 2, "cpu", "2.25"),
        ("wall", 2, "cpu", "-"),
        ("wall", None, "time", "10.5"),
    ],
)
def test_a_limit_on_one_clock_is_no_time_on_the_other(tmp_path, clock, cpu_limit, limit, par2):
    file(tmp_path, {"a": [run(), run(None, 5, 2, limit)]}, cpu_limit=cpu_limit)
    [time] = section_of(tmp_path, clock).standings
    assert texts(time)["scores"][0][4] == par2
    assert bool(time.caveats()) == (par2 == "-")


def test_a_wall_clock_time_never_stands_in_for_a_cpu_time(tmp_path):
    file(tmp_path, {"known": [run()], "unknown": [run(cpu=None)]})
    assert list(section_of(tmp_path, "cpu").times) == ["known"]


def test_noise_is_flagged_and_seeds_are_spread(tmp_path):
    times = [0.000012, 1, 0.000012, 3]
    file(tmp_path, {"a": [run(seconds=each) for each in times]}, repeats=2)
    shown = texts(section_of(tmp_path).standings[0])
    assert shown["puzzles"] == [["p0", "0.000012†"], ["p1", "3.00"]]
    assert shown["spread"] == [["a", "2", "0", "50.0", "100"]]
