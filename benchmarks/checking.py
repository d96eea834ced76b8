"""`kenzan check`: the planted bugs and their twins, published solvers, and the cost of a puzzle."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from functools import partial

from kenzan.compare import check

from .harness import Figure, Missing, benchmark, peer_module, peer_path
from .planted import SPECIMENS, sudoku

# Twins get a quarter of the default budget, which keeps the run to three minutes.
_TWIN_SECONDS = 5


@benchmark
def check_planted_bugs() -> Iterator[Figure]:
    """Each row has the seconds until the fault first showed, with the default budget and seed."""
    caught = 0
    for specimen in SPECIMENS:
        report = specimen.check(is_buggy=True, first=True)
        for finding in report.findings:
            caught += finding.fault in specimen.faults.split() and finding.confirmed
            detail = f"{finding.fault} at puzzle {finding.checked:,}; shrunk to {finding.size}"
            yield Figure(f"{specimen.name}, s", finding.seconds, at_most=20, detail=detail)
    yield Figure("planted bugs caught", caught, at_least=len(SPECIMENS))


@benchmark
def check_correct_twins() -> Iterator[Figure]:
    twins = {(each.solver, str(each.options)): each for each in SPECIMENS}.values()
    reports = {each.name: each.check(is_buggy=False, budget=_TWIN_SECONDS) for each in twins}
    failed = [f"{name} ({r.summary()})" for name, r in reports.items() if r.verdict != "pass"]
    checked = sum(report.checked for report in reports.values())
    detail = "; ".join(failed) or f"{checked:,} puzzles"
    yield Figure(
        "correct twins passed", len(twins) - len(failed), at_least=len(twins), detail=detail
    )


@benchmark
def check_overhead() -> Iterator[Figure]:
    report = check("sudoku", partial(sudoku.returning, bug=None))
    assert report.verdict == "pass", report
    yield Figure("sudokus checked in the default budget", report.checked, at_least=5000)


@benchmark
def check_slidingpuzzle() -> Iterator[Figure]:
    python = peer_path("KENZAN_SLIDINGPUZZLE", "a Python with slidingpuzzle 0.1.5")
    report = check(
        "sliding",
        call='slidingpuzzle.search(slidingpuzzle.from_rows(*rows), "ida*").solution',
        imports=["slidingpuzzle"],
        python=str(python),
        unsolvable_raises="ValueError",
        task="best",
        sizes=["2x3"],
        first=True,
    )
    [finding] = report.findings
    detail = f"{finding.size}: {finding.detail}"
    yield Figure("slidingpuzzle's IDA* caught, s", finding.seconds, at_most=20, detail=detail)


@benchmark
def check_correct_peers() -> Iterator[Figure]:
    peer_module("networkx")
    if not shutil.which("qqwing"):
        raise Missing("the program qqwing")
    paths = "networkx.all_simple_paths(networkx.Graph(graph), start, goal)"
    for report in (
        check("maze", call=paths, imports=["networkx"], task="all"),
        check("sudoku", ["qqwing", "--solve", "--one-line"]),
    ):
        is_passed = report.verdict == "pass"
        yield Figure(f"{report.solver} passes", is_passed, at_least=1, detail=report.summary())
