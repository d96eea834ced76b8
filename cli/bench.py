"""`kenzan bench`."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ..models.words import counted
from ..view.terminal import plain
from . import options
from .expecting import read_expectation
from .output import show
from .report import exit_code, show_summary


def command(
    study: Annotated[str, typer.Argument(help="A study file, or the name of a bundled study.")],
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder for the results.")],
    jobs: options.Jobs = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster at this address.")
    ] = None,
    shard: Annotated[
        str | None, typer.Option(metavar="I/N", help="Run only this share of the puzzles.")
    ] = None,
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="In place of the study's time limit.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="In place of the study's seed.")] = None,
    expect: options.Expect = None,
) -> None:
    from ..compare.report.writing import read_summary
    from ..compare.study import run_study

    known = read_expectation(expect)
    changes = {"timeout": timeout, "seed": seed, "expect": known and known.model_dump()}
    made = run_study(study, out, jobs=jobs, scheduler=scheduler, shard=shard, **changes)
    show(plain(f"Made {counted(made, 'new run')}."))
    if shard is not None:
        show(plain(f"When all shards are done: kenzan report {shlex.quote(str(out))}", "dim"))
        return
    show_summary(summary := read_summary(out))
    show(plain(f"For tables and plots: kenzan report {shlex.quote(str(out))}", "dim"))
    raise typer.Exit(exit_code(summary))
