"""`kenzan generate`."""

from __future__ import annotations

import inspect
import os
import re
import sys
from collections.abc import Callable
from contextlib import closing
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from ..models.errors import InputError, brief
from ..models.problem import Unfinished
from ..models.puzzle import Puzzle
from ..solvers.progress import notice
from ..view.terminal import picture, plain
from . import options
from .inputs import read_rules
from .output import Exit, complain, print_json, show, show_indented
from .sudoku.rate import technique_names

if TYPE_CHECKING:
    from ..generate.order import Order

app = typer.Typer(no_args_is_help=True, help="Make puzzles to order, one JSON object a line.")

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
    from ..generate.bank import generate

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


def _generator(make_order: Callable[..., Order]) -> None:
    """Adds a command, whose options are those of `make_order` and those of `_deliver`."""
    own, shared = (
        inspect.signature(each, eval_str=True, locals={"Order": object}).parameters
        for each in (make_order, _deliver)
    )

    @wraps(make_order)
    def command(**values: Any) -> None:
        _deliver(make_order(**{name: values.pop(name) for name in own}), **values)

    app.command()(options.taking([*own.values(), *list(shared.values())[1:]], command))


@_generator
def sudoku(
    needs: Annotated[
        list[str] | None,
        typer.Option(metavar="TECHNIQUE", help="Easier ones get stuck, and this one finishes it."),
    ] = None,
    rating: Annotated[
        str | None, typer.Option(metavar="LOW-HIGH", help="On the Sudoku Explainer scale.")
    ] = None,
    symmetry: Annotated[
        Literal["none", "point", "mirror", "diagonal"], typer.Option(help="Of the givens.")
    ] = "none",
    unpaired: Annotated[int, typer.Option(min=0, help="How many givens may break it.")] = 0,
    size: Annotated[str | None, typer.Option(metavar="N", help="9 by default.")] = None,
    like: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Take the size, regions and rules of this sudoku."),
    ] = None,
    rule: options.Rules = None,
) -> Order:
    """Sudoku with one solution, by the techniques that they need or by their rating."""
    from ..generate.sudoku import SudokuOrder
    from ..models import Sudoku, load

    rows, columns = _shape(size or "9")
    if rows != columns:
        raise InputError(f"--size: a sudoku is square, not {rows}x{columns}")
    if like and size:
        raise InputError("--like sets the size, so leave out --size")
    template = load(like) if like else Sudoku(size=rows)
    if not isinstance(template, Sudoku):
        raise InputError(f"--like: {like} is not a sudoku")
    return SudokuOrder(
        template.with_rules(*read_rules(rule)),
        needs=tuple(technique_names(needs)),
        rating=None if rating is None else _range(rating),
        symmetry=symmetry,
        unpaired=unpaired,
    )


@_generator
def maze(
    size: Size = "6",
    hard: Annotated[
        bool, typer.Option("--hard", help="The hard family, which may have any number of paths.")
    ] = False,
    density: Annotated[
        float | None, typer.Option(help="With --hard, the chance that a road has each type.")
    ] = None,
    rule: options.Rules = None,
) -> Order:
    """Mazes of typed roads with exactly one solution, or mazes that are hard to decide."""
    from ..generate.order import HardMazeOrder, MazeOrder

    (rows, columns), rules = _shape(size), tuple(read_rules(rule))
    if hard and rows != columns:
        raise InputError(f"--size: a hard maze is square, not {rows}x{columns}")
    if density is not None and not hard:
        raise InputError("--density goes with --hard")
    return HardMazeOrder(rows, density, rules) if hard else MazeOrder(rows, columns, rules)


@_generator
def sliding(
    size: Size = "3",
    unsolvable: Annotated[bool, typer.Option("--unsolvable", help="Boards with no plan.")] = False,
    distance: Annotated[
        int | None, typer.Option(min=0, help="Boards whose cheapest plan costs exactly this.")
    ] = None,
    goal: Annotated[Literal["standard", "blank_first"], typer.Option()] = "standard",
    rule: options.Rules = None,
) -> Order:
    """Uniformly random solvable boards, unsolvable ones, or ones at an exact distance."""
    from ..generate.order import SlidingOrder
    from ..generate.sliding.generator import solved_board

    if unsolvable and distance is not None:
        raise InputError("an unsolvable board has no --distance")
    template = solved_board(*_shape(size), goal=goal, rules=read_rules(rule))
    return SlidingOrder(template, unsolvable, distance)


def _show(puzzle: Puzzle, *, in_full: bool) -> None:
    graded = [str(puzzle.meta[key]) for key in ("rating", "hardest") if puzzle.meta.get(key)]
    show(plain(f"{puzzle.name}: {', '.join([puzzle.summary(), *graded])}"))
    if in_full:
        show_indented(picture(puzzle, None))


def _shape(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,6})(?:[xX](\d{1,6}))?", text.strip())):
        raise InputError(
            f"--size: expected a number such as 4, or a shape such as 3x5, not {brief(text)}"
        )
    return int(match[1]), int(match[2] or match[1])


def _range(text: str) -> tuple[float, float]:
    if not (match := re.fullmatch(r"(\d+(?:\.\d+)?)(?: *- *(\d+(?:\.\d+)?))?", text.strip())):
        raise InputError(
            f"--rating: expected a rating such as 4.2, or a range such as 7-9, not {brief(text)}"
        )
    return float(match[1]), float(match[2] or match[1])
