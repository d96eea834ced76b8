"""Checks many solvers of one kind, and tables the results."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from ...models.errors import InputError
from ...solvers.outside.callers import FUNCTION_SPEC
from ...solvers.outside.child import UnusableSolver
from ...solvers.outside.conventions import Conventions
from ..spreadsheets import csv_line
from .checking import Checker
from .report import CheckReport

Named = str | list[str]

COLUMNS = ("solver", "verdict", "faults", "checked", "timeouts", "seconds", "detail")
_NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def solvers_in(words: Sequence[str]) -> list[Named]:
    """The solvers that a command line names: functions, or a command, with any `*` filled in."""
    if all(map(FUNCTION_SPEC.fullmatch, words)):
        places = (word.rpartition(":") for word in words)
        named = (f"{file}:{name}" for where, _, name in places for file in _matches(where, True))
        return [*dict.fromkeys(named)]
    for at, word in enumerate(words):
        if (files := _matches(word, is_required=False)) != [word]:
            return [[*words[:at], file, *words[at + 1 :]] for file in files]
    return [words[0] if len(words) == 1 else list(words)]


def check_each(checker: Checker, solvers: Sequence[Named]) -> list[CheckReport]:
    """Each solver gets the same seeded puzzles, and then those on which the others failed."""
    own = [_with_own_folder(checker, solver) for solver in solvers]
    reports = [_report(each, solver) for each, solver in zip(own, solvers, strict=True)]
    findings = [finding for report in reports for finding in report.findings]
    telling = list({finding.puzzle.fingerprint(): finding.puzzle for finding in findings}.values())
    for each, solver, report in zip(own, solvers, reports, strict=True):
        if telling and report.verdict != "fail" and report.checked:
            each.retry(solver, report, telling)
    return reports


def row(report: CheckReport) -> tuple[str | int | float, ...]:
    """The report's entries under `COLUMNS`."""
    findings = [each for each in report.findings if each.certain]
    faults = ", ".join(f"{each.fault} ({each.input})" for each in findings)
    detail = findings[0].detail if findings else report.reason or ""
    counts = report.checked, len(report.timeouts), round(report.seconds, 1)
    return report.solver, report.verdict, faults, *counts, detail


def as_csv(reports: Sequence[CheckReport]) -> str:
    return "".join(map(csv_line, [COLUMNS, *map(row, reports)]))


def as_junit(reports: Sequence[CheckReport]) -> str:
    """A test case for each solver. An inconclusive check is an error, so that no CI passes it."""
    verdicts = [report.verdict for report in reports]
    counts = {"tests": len(reports), "failures": verdicts.count("fail")}
    counts["errors"] = verdicts.count("inconclusive")
    totals = {name: str(count) for name, count in counts.items()}
    totals["time"] = f"{sum(report.seconds for report in reports):.3f}"
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals, name="kenzan check", skipped="0")
    for report in reports:
        names = {"classname": f"kenzan.check.{report.kind}", "name": report.solver}
        case = ElementTree.SubElement(suite, "testcase", names, time=f"{report.seconds:.3f}")
        if tag := {"fail": "failure", "inconclusive": "error"}.get(report.verdict):
            outcome = ElementTree.SubElement(
                case, tag, message=report.summary(), type=report.verdict
            )
            outcome.text = str(report)
    ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding="unicode")
    return _NOT_XML.sub("\ufffd", f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n')


def _matches(pattern: str, is_required: bool) -> list[str]:
    is_pattern = bool(re.search(r"[*?]", pattern)) and bool(re.search(r"[/.]", pattern))
    files = sorted(glob.glob(pattern, recursive=True)) if is_pattern else []
    if is_pattern and is_required and not files:
        raise InputError(f"{pattern}: no such files")
    return files if files and not os.path.exists(pattern) else [pattern]


def _with_own_folder(checker: Checker, solver: Named) -> Checker:
    if (save := checker.allowance.save) is None:
        return checker
    name = re.sub(r"[^\w.-]+", "_", _label(solver)).strip("._")[-100:]
    return replace(checker, allowance=replace(checker.allowance, save=Path(save, name)))


def _report(checker: Checker, solver: Named) -> CheckReport:
    """One solver that cannot even be started does not stop the others."""
    try:
        return checker.check(solver)
    except UnusableSolver as error:
        task, seed = checker.scope.task, checker.scope.seed
        about = {"solver": _label(solver), "kind": checker.kind, "reason": str(error)}
        return CheckReport(**about, task=task, seed=seed, conventions=Conventions())  # pyright: ignore[reportArgumentType]


def _label(solver: Named) -> str:
    return solver if isinstance(solver, str) else " ".join(solver)
