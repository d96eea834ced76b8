"""The constraints, one a file. Every general solver posts the five primitives among them."""

from .all_different import AllDifferent
from .automaton import Automaton
from .base import Constraint, Domain, Relation, Rewriter, is_true, variable_of
from .circuit import Circuit
from .clause import Clause
from .connected import Connected
from .cumulative import Cumulative
from .element import Element
from .exactly_one import ExactlyOne
from .formula import Formula
from .globals import Bundle, GlobalConstraint, GlobalFunction, Item, ListFunction, parts
from .groups import Groups, GroupSums, Measure
from .inverse import Inverse
from .lex_less import LexLess
from .linear import RELATIONS, Linear
from .loop import Loop
from .maximum import Maximum
from .no_overlap import NoOverlap
from .product import Product
from .runs import Runs, Streaks
from .table import Table
from .tour import Tour

__all__ = [
    "PRIMITIVES",
    "RELATIONS",
    "AllDifferent",
    "Automaton",
    "Bundle",
    "Circuit",
    "Clause",
    "Connected",
    "Constraint",
    "Cumulative",
    "Domain",
    "Element",
    "ExactlyOne",
    "Formula",
    "GlobalConstraint",
    "GlobalFunction",
    "GroupSums",
    "Groups",
    "Inverse",
    "Item",
    "LexLess",
    "Linear",
    "ListFunction",
    "Loop",
    "Maximum",
    "Measure",
    "NoOverlap",
    "Product",
    "Relation",
    "Rewriter",
    "Runs",
    "Streaks",
    "Table",
    "Tour",
    "is_true",
    "parts",
    "variable_of",
]

PRIMITIVES = frozenset({AllDifferent, Linear, Table, Clause, Element})
