"""Writes one claim as a formula, has the SAT solver refute it, and checks the files."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from ...models.export.whole import WholeModel
from ...models.files.writing import replacing
from ..general.sat.cadical import Cadical
from ..general.sat.dimacs import Dimacs
from ..run import Run
from .claims import Claim, Contradicted
from .drat import drat_fault


@dataclass(frozen=True)
class Refutation:
    """A claim whose two files the checker has accepted.

    It `is_trivial` if translating the model already gave an empty clause.
    """

    claim: str
    name: str
    clauses: int
    is_trivial: bool


class Rejected(Exception):
    """The checker does not accept the proof."""


def refute(claim: Claim, folder: Path, name: str, run: Run) -> Refutation:
    formula, proof = folder / f"{name}.cnf", folder / f"{name}.drat"
    notes = (f"This formula has no solution if the claim holds. {claim.text}.",)
    whole = WholeModel(replace(claim.model, objective=None), notes)
    with replacing(proof) as draft, draft.open("w+b") as file:
        solver = Cadical(run, file)
        try:
            dimacs = Dimacs(whole, run, excluded=claim.excluded, add=solver.add)
            with replacing(formula) as text, text.open("w", encoding="utf-8", newline="") as out:
                out.writelines(dimacs.text)
            if solver.is_satisfiable():
                raise Contradicted(
                    f"{formula.name} has a solution, against the claim: {claim.text}"
                )
        finally:
            solver.close()
    # The checker holds both files as numbers, with a few copies while it reads them.
    run.reserve(4 * (formula.stat().st_size + proof.stat().st_size))
    if fault := drat_fault(formula, proof, run.tick):
        raise Rejected(f"{proof.name}: {fault}")
    return Refutation(claim.text, name, dimacs.cnf.clauses, dimacs.cnf.is_contradictory)
