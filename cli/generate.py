"""`kenzan generate`. A kind's `generate` module gives `order`, whose parameters are options."""

from __future__ import annotations

import inspect
import os
import re
import sys
from collections.abc import Callable
from contextlib import closing
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from ..generate import Order, generate
from ..models.errors import InputError, brief
from ..models.kind import kind_names, part
from ..models.problem import Unfinished
from ..models.puzzle import Puzzle
from ..solvers.progress import notice
from ..view.terminal import picture, plain
from . import options
from .groups import lazy_group
from .output import Exit, complain, print_json, show, show_indented

Count = Annotated[
    int, typer.Option("--count", "-n", min=1, help="How many, with those that --out already has.")
]
Size = Annotated[str, typer.Option("--size", metavar="N or ROWSxCOLUMNS")]
Out = Annotated[
    Path | None,
    typer.Option("--out", "-o", metavar="FILE", help="A JSON Lines bank to add to, or continue."),
]
Timeout = Annotated[
    float | None, typer.Option("--timeout", metavar="SECONDS", min=0, help="For the whole run.")
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, help="How many processes. By default, all cores."),
]


def _deliver(
    order: Order,
    count: Count = 1,
    out: Out = None,
    timeout: Timeout = None,
    jobs: Jobs = None,
    seed: options.Seed = 0,
    json: options.Json = False,
) -> None:
    out = None if out == Path("-") else out
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    puzzles = generate(order, count, out=out, seed=seed, timeout=timeout, jobs=jobs or cores or 1)
    made = 0
    try:
        with closing(puzzles):
            for puzzle in puzzles:
                made += 1
                if json or not (out or sys.stdout.isatty()):
                    print_json(puzzle.to_data())
                else:
                    _show(puzzle, in_full=out is None)
    except Unfinished as stop:
        complain(stop)
        raise typer.Exit(Exit.UNSETTLED) from None
    if out:
        notice(f"added {made:,} to {plain(out)}, which now has the {count:,} asked for")


def _add_generators(group: typer.Typer) -> None:
    any_options = {"ignore_unknown_options": True, "allow_extra_args": True}
    for kind in kind_names():
        if own := part(kind, "cli", "generate"):
            for name in getattr(own, "names", lambda kind=kind: [kind])():
                group.command(name)(_command(own.order))
        else:
            group.command(kind, hidden=True, context_settings=any_options)(_refuse)


def _for_a_declared_kind() -> Callable[..., None]:
    own = part("model", "cli", "generate")
    assert own is not None
    return _command(own.order)


def _refuse(context: typer.Context) -> None:
    raise InputError(f"the kind {context.info_name!r} has no generator")


def _command(order: Callable[..., Order]) -> Callable[..., None]:
    """A command whose options are those of `order` and those of `_deliver`."""
    own, shared = (inspect.signature(f, eval_str=True).parameters for f in (order, _deliver))

    @wraps(order)
    def command(**values: Any) -> None:
        _deliver(order(**{name: values.pop(name) for name in own}), **values)

    return options.taking([*own.values(), *list(shared.values())[1:]], command)


def _show(puzzle: Puzzle, *, in_full: bool) -> None:
    graded = [str(puzzle.meta[key]) for key in ("rating", "hardest") if puzzle.meta.get(key)]
    show(plain(f"{puzzle.name}: {', '.join([puzzle.summary(), *graded])}"))
    if in_full:
        show_indented(picture(puzzle, None))


def shape(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,6})(?:[xX](\d{1,6}))?", text.strip())):
        raise InputError(
            f"--size: expected a number such as 4, or a shape such as 3x5, not {brief(text)}"
        )
    return int(match[1]), int(match[2] or match[1])


app = typer.Typer(cls=lazy_group({}, _add_generators, _for_a_declared_kind), no_args_is_help=True)
