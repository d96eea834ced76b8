"""`kenzan generate sudoku`."""

from __future__ import annotations

import re
from typing import Annotated, Literal

import typer

from ...generate import Order
from ...models import Sudoku, load
from ...models.errors import InputError, brief
from .. import options
from ..generate import shape
from ..inputs import read_rules
from .rate import technique_names


def order(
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
    from ...generate.sudoku import SudokuOrder

    rows, columns = shape(size or "9")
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


def _range(text: str) -> tuple[float, float]:
    if not (match := re.fullmatch(r"(\d+(?:\.\d+)?)(?: *- *(\d+(?:\.\d+)?))?", text.strip())):
        raise InputError(
            f"--rating: expected a rating such as 4.2, or a range such as 7-9, not {brief(text)}"
        )
    return float(match[1]), float(match[2] or match[1])
