"""`kenzan solve`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.text import Text

from ..models.errors import InputError
from ..models.files.hints import NO_HINTS, Hints
from ..models.puzzle import Puzzle
from ..solvers import Result, prove, solve
from ..solvers.bulk import entries_or_records
from ..solvers.proofs.proving import require_prover
from ..solvers.registry import get_solver
from ..view.terminal import picture, plain
from ..view.terminal.results import answer, duration
from . import options
from .advice import advise
from .expecting import read_expectation, warn_about_known_answers, with_expectation
from .inputs import each_answer, read_entries, read_rules
from .output import Exit, Outcome, complain, print_json, show, show_indented

_MOST_PICTURES = 20

Moves = Annotated[
    Literal["blank", "tile"],
    typer.Option("--moves", help="Whose direction a plan's letters name. JSON keeps the blank's."),
]
Proof = Annotated[
    Path | None,
    typer.Option(
        "--proof",
        metavar="DIR",
        file_okay=False,
        help="Write a proof of each answer here, in DIMACS and DRAT, and check it.",
    ),
]


@options.with_hints
def command(
    files: options.Files,
    task: options.TaskOption = None,
    solver: options.Solvers = None,
    rule: options.Rules = None,
    expect: options.Expect = None,
    timeout: options.Timeout = None,
    jobs: options.Jobs = 1,
    seed: options.Seed = 0,
    moves: Moves = "blank",
    proof: Proof = None,
    json: options.Json = False,
    hints: Hints = NO_HINTS,
) -> None:
    spec, *others = solver or ["auto"]
    if others:
        raise InputError("solve takes one solver; `kenzan compare` runs several")
    get_solver(spec)
    outcome, known = Outcome(), read_expectation(expect)
    if proof:
        require_prover()
    method = partial(prove, folder=proof) if proof else solve
    work = partial(method, solver=spec, task=task, timeout=timeout, seed=seed)
    if json and not (rule or proof) and not (known and known.model_fields_set - {"count"}):
        how = (spec, task, timeout, jobs, hints, known and known.count)
        found = (entry for file in files for entry in entries_or_records(file, *how))
    else:
        found = read_entries(files, read_rules(rule), hints)
    found = with_expectation(found, known)
    for puzzle, result in each_answer(work, found, outcome, "Solving", jobs):
        outcome.note(exit_code(result))
        if json:
            print_json(result.to_data())
        else:
            _show(puzzle, result, moves)
        if result.unexpected:
            complain(f"{result.name}: {result.unexpected}")
        warn_about_known_answers(puzzle, [result], is_changed=bool(rule or hints.start))
        advise(puzzle, result)
    outcome.exit()


def exit_code(result: Result) -> Exit:
    if result.status == "error" or result.unexpected or result.proof == "failed":
        return Exit.FAULT
    return Exit.SETTLED if result.complete and result.proof != "unfinished" else Exit.UNSETTLED


def _show(puzzle: Puzzle, result: Result, moves: str) -> None:
    style = {Exit.SETTLED: "green", Exit.FAULT: "red"}.get(exit_code(result), "yellow")
    how = f"  ({result.stats.get('by', result.solver)}, {duration(result.seconds)})"
    show(
        Text.assemble(
            plain(result.name, "bold"), ": ", plain(answer(result), style), plain(how, "dim")
        )
    )
    for index, solution in enumerate(result.solutions[:_MOST_PICTURES]):
        if index:
            show("")
        show_indented(picture(puzzle, solution, by_tile=moves == "tile"))
    if (hidden := len(result.solutions) - _MOST_PICTURES) > 0:
        show(f"  ... and {hidden:,} more; --json has them all")
    if result.proof:
        why = f" ({result.reason})" if result.complete and result.reason else ""
        where = f": {result.proof_page}" if result.proof_page else ""
        show(plain(f"  proof {result.proof}{why}{where}", style))
