"""`kenzan rate`."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.text import Text

from ...models.errors import InputError
from ...models.files.hints import NO_HINTS, Hints
from ...view.terminal import plain
from .. import options
from ..inputs import each_answer, read_entries, read_rules
from ..output import Exit, Outcome, print_json, show

if TYPE_CHECKING:
    from ...solvers.sudoku.logic import Rating

Order = Annotated[
    list[str] | None,
    typer.Option(
        "--order",
        metavar="TECHNIQUE,...",
        help="Try these first, in this order, after the singles. See `kenzan list techniques`.",
    ),
]
Only = Annotated[bool, typer.Option("--only", help="Use no techniques but those of --order.")]


@options.with_hints
def command(
    files: options.Files,
    order: Order = None,
    only: Only = False,
    rule: options.Rules = None,
    timeout: options.Timeout = None,
    jobs: options.Jobs = 1,
    json: options.Json = False,
    hints: Hints = NO_HINTS,
) -> None:
    """Grade each sudoku by the techniques that it needs, a classic on Sudoku Explainer's scale."""
    from ...solvers.sudoku.logic.techniques import own_ladder

    names = technique_names(order)
    if only and not names:
        raise InputError("--only needs an --order")
    own_ladder(names, only=only)
    outcome = Outcome()
    work = partial(_summary, order=names, only=only, timeout=timeout)
    found = read_entries(files, read_rules(rule), hints)
    for _, (rating, data) in each_answer(work, found, outcome, "Rating", jobs):
        outcome.note(
            Exit.UNSETTLED if rating.status in ("unknown", "unsupported") else Exit.SETTLED
        )
        if json:
            print_json(data)
        else:
            _show(rating, data["techniques"])
    outcome.exit()


def technique_names(options: list[str] | None) -> list[str]:
    """The names in a repeatable option, each use of which may list several."""
    return [name for each in options or () for name in each.replace(",", " ").split()]


def _summary(puzzle: Any, **how: Any) -> tuple[Rating, dict[str, Any]]:
    """The rating without its steps, which are slow to send between processes."""
    from ...solvers.sudoku.logic import rate

    rating = rate(puzzle, **how)
    return replace(rating, steps=()), rating.to_data()


def _show(rating: Rating, techniques: dict[str, int]) -> None:
    if rating.status == "rated":
        verdict = plain(
            f"{rating.rating} {rating.hardest or 'already full'}{rating.scale_note}", "green"
        )
        used = ", ".join(f"{name} {count}" for name, count in techniques.items())
        verdict = Text.assemble(verdict, plain(f"  ({used})" if used else "", "dim"))
    else:
        verdict = plain(f"not rated: {rating.reason}", "yellow")
    show(Text.assemble(plain(rating.name, "bold"), ": ", verdict))
