"""The page that goes with a proof's files: what each one shows, and what none of them does."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

from ...models.export.whole import one_line
from ..result import Result

if TYPE_CHECKING:
    from .refuting import Refutation

_VERDICTS = {
    "checked": "Kenzan's checker accepts each refutation that the answer rests on.",
    "trusted": "The answer rests on no refutation, so nothing here proves it.",
    "unfinished": "These files do not prove the answer.",
    "failed": "These files do not prove the answer, and something is wrong with one or the other.",
}
_TRANSLATION = (
    "The translation: that the puzzle was read as you meant it, and that each formula has all the"
    " solutions of its model. That includes implied constraints, and the bounds and dead ends that"
    " were worked out while the model was built."
)


def page(
    result: Result, refutations: Sequence[Refutation], trusted: Sequence[str], listing: str | None
) -> str:
    """Markdown. `listing` names the file of the solutions that the claims speak of."""
    return "\n".join(_lines(result, refutations, trusted, listing)) + "\n"


def _lines(
    result: Result, refutations: Sequence[Refutation], trusted: Sequence[str], listing: str | None
) -> Iterator[str]:
    yield f"# {_escaped(result.name or 'The puzzle')}: {_statement(result)}\n"
    yield f"**Proof: {result.proof}.** {_VERDICTS[result.proof or 'unfinished']}"
    if result.reason:
        yield f"Note: {_escaped(result.reason)}."
    if listing:
        yield f"\n`{listing}` lists the solutions. `verify` accepts each, without using the model."
    if refutations:
        yield "\n## Refutations\n\n| Claim | Formula | Clauses | Proof |\n|---|---|---|---|"
        for each in refutations:
            proof = f"`{each.name}.drat`{' (trivial)' * each.is_trivial}"
            yield f"| {each.claim} | `{each.name}.cnf` | {each.clauses:,} | {proof} |"
        yield "\nTo check one with a program that is not Kenzan's:\n"
        yield f"    drat-trim {refutations[0].name}.cnf {refutations[0].name}.drat"
    yield "\n## Still trusted\n"
    if result.proof in ("unfinished", "failed"):
        yield "- The whole answer."
        return
    if refutations:
        yield f"- {_TRANSLATION}"
    if any(each.is_trivial for each in refutations):
        yield "- All of a trivial claim. The translation settled it, so its proof adds nothing."
    yield from (f"- {note}" for note in trusted)


def _statement(result: Result) -> str:
    if result.status == "unsolvable":
        return "there is no solution"
    if result.count is None:
        return f"the best solution costs {Decimal(result.cost or 0):f}"
    if result.task == "unique":
        return "the solution is unique" if result.count == 1 else "it has two cheapest solutions"
    return f"the number of solutions is {result.count:,}"


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~!#$]", r"\\\g<0>", one_line(text))
