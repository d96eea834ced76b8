"""`kenzan generate maze`."""

from __future__ import annotations

from typing import Annotated

import typer

from ...generate import Order
from ...generate.maze import HardMazeOrder, MazeOrder
from ...models.errors import InputError
from .. import options
from ..generate import Size, shape
from ..inputs import read_rules


def order(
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
    (rows, columns), rules = shape(size), tuple(read_rules(rule))
    if hard and rows != columns:
        raise InputError(f"--size: a hard maze is square, not {rows}x{columns}")
    if density is not None and not hard:
        raise InputError("--density goes with --hard")
    return HardMazeOrder(rows, density, rules) if hard else MazeOrder(rows, columns, rules)
