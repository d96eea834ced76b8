"""`kenzan compare`."""

from __future__ import annotations

from collections import Counter
from functools import partial

from rich.text import Text

from ..compare.agreement import Comparison, compare
from ..compare.warming import compile_ahead
from ..data import examples
from ..models import load
from ..models.files.hints import NO_HINTS, Hints
from ..models.puzzle import Puzzle
from ..solvers.registry import get_solver
from ..view.terminal import picture, plain
from ..view.terminal.results import answer, duration
from . import options
from .expecting import read_expectation, warn_about_known_answers, with_expectation
from .inputs import each_answer, read_entries, read_rules
from .output import Exit, Outcome, print_json, show, show_indented

_EXITS = {"agree": Exit.SETTLED, "disagree": Exit.FAULT, "inconclusive": Exit.UNSETTLED}
_STYLES = {"agree": "green", "disagree": "bold red", "inconclusive": "yellow"}


@options.with_hints
def command(
    files: options.OptionalFiles = None,
    task: options.TaskOption = None,
    solver: options.Solvers = None,
    rule: options.Rules = None,
    expect: options.Expect = None,
    timeout: options.Timeout = 60,
    jobs: options.Jobs = 1,
    seed: options.Seed = 0,
    json: options.Json = False,
    hints: Hints = NO_HINTS,
) -> None:
    """With no FILE, it runs on the bundled examples."""
    for spec in solver or ():
        get_solver(spec)
    if not (files or solver):
        compile_ahead(map(load, examples().values()))
    outcome, verdicts = Outcome(), Counter[str]()
    work = partial(compare, solvers=solver, task=task, timeout=timeout, seed=seed)
    found = read_entries(files or map(str, examples().values()), read_rules(rule), hints)
    found = with_expectation(found, read_expectation(expect))
    for puzzle, comparison in each_answer(work, found, outcome, "Comparing", jobs):
        outcome.note(_EXITS[comparison.verdict])
        verdicts[comparison.verdict] += 1
        if json:
            print_json(comparison.to_data())
        else:
            _show(puzzle, comparison)
        standing = [each for each in comparison.results if each.solver not in comparison.blame]
        warn_about_known_answers(puzzle, standing, is_changed=bool(rule or hints.start))
    if verdicts.total() > 1 and not json:
        tally = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.items())
        show(Text(f"\n{verdicts.total():,} puzzles: {tally}", "bold"))
    outcome.exit()


def _show(puzzle: Puzzle, comparison: Comparison) -> None:
    results, verdict = comparison.results, comparison.verdict
    title = Text.assemble(
        plain(puzzle.name, "bold"), f" ({puzzle.kind_name}, {puzzle.summary()}): "
    )
    title.append(verdict, _STYLES[verdict])
    answers = {answer(result) for result in results}
    if verdict == "agree" and len(answers) == 1:
        show(title.append(f": {answers.pop()}"))
        times = ", ".join(f"{result.solver} {duration(result.seconds)}" for result in results)
        show_indented(plain(times, "dim"))
        _show_doubt(comparison)
        return
    show(title)
    width = max(len(result.solver) for result in results)
    for result in results:
        row = f"{result.solver:{width}}  {duration(result.seconds):>8}  {answer(result)}"
        show_indented(plain(row, "red" if result.solver in comparison.blame else ""))
    _show_doubt(comparison)
    for evidence in comparison.evidence:
        charge = f"{evidence.solver} is wrong: " if evidence.solver else ""
        show_indented(plain(charge + evidence.detail, "red"))
        if evidence.witness is not None:
            show_indented(picture(puzzle, evidence.witness))


def _show_doubt(comparison: Comparison) -> None:
    """Say why the verdict falls short of an independent agreement, if it does."""
    if comparison.verdict == "inconclusive":
        is_one = sum(result.complete for result in comparison.results) > 1
        why = "Those that finished are one program. " if is_one else ""
        show_indented(Text(f"{why}It takes two finished solvers to agree.", "dim"))
    elif comparison.verdict == "agree" and not comparison.independent:
        how = "ran one model" if comparison.shared == {"model"} else "may share code for the rules"
        doubt = (
            f"Not independent: the solvers that finished {how}, so a mistake there would not show."
        )
        show_indented(Text(doubt, "yellow"))
