"""`kenzan generate sliding`."""

from __future__ import annotations

from typing import Annotated

import typer

from ...generate import Order
from ...generate.sliding import SlidingOrder, solved_board
from ...models.errors import InputError
from ...models.sliding.boards import NamedGoal
from .. import options
from ..generate import Size, shape
from ..inputs import read_rules


def order(
    size: Size = "3",
    unsolvable: Annotated[bool, typer.Option("--unsolvable", help="Boards with no plan.")] = False,
    distance: Annotated[
        int | None, typer.Option(min=0, help="Boards whose cheapest plan costs exactly this.")
    ] = None,
    goal: Annotated[NamedGoal, typer.Option()] = "standard",
    rule: options.Rules = None,
) -> Order:
    """Uniformly random solvable boards, unsolvable ones, or ones at an exact distance."""
    if unsolvable and distance is not None:
        raise InputError("an unsolvable board has no --distance")
    template = solved_board(*shape(size), goal=goal, rules=read_rules(rule))
    return SlidingOrder(template, unsolvable, distance)
