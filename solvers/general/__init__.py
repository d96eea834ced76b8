"""Solvers that run any model, and all that it takes to write another."""

from ...models.core.constraints import (
    AllDifferent,
    Automaton,
    Circuit,
    Clause,
    Constraint,
    Element,
    ExactlyOne,
    Linear,
    Maximum,
    Product,
    Table,
    is_true,
    variable_of,
)
from ...models.core.lowering import lower
from ...models.core.model import FrozenModel, Objective
from .conformance import check_conformance
from .driver import GeneralSolver

__all__ = [
    "AllDifferent",
    "Automaton",
    "Circuit",
    "Clause",
    "Constraint",
    "Element",
    "ExactlyOne",
    "FrozenModel",
    "GeneralSolver",
    "Linear",
    "Maximum",
    "Objective",
    "Product",
    "Table",
    "check_conformance",
    "is_true",
    "lower",
    "variable_of",
]
