"""The constraints, one a file. Every general solver posts the five primitives among them."""

from .all_different import AllDifferent
from .automaton import Automaton
from .base import Constraint, Domain, Relation, Rewriter, is_true, variable_of
from .circuit import Circuit
from .clause import Clause
from .element import Element
from .exactly_one import ExactlyOne
from .formula import Formula
from .globals import GlobalConstraint, GlobalFunction
from .linear import RELATIONS, Linear
from .maximum import Maximum
from .product import Product
from .connected import Connected
from .cumulative import Cumulative
from .groups import Groups, GroupSums, Measure
from .inverse import Inverse
from .lex_less import LexLess
from .loop import Loop
from .no_overlap import NoOverlap
from .runs import Runs, Streaks
from .tour import Tour
from .globals import Bundle, Item, ListFunction, parts
from .table import Table

__all__ = [
    "PRIMITIVES",
    "RELATIONS",
    "AllDifferent",
    "Automaton",
    "Circuit",
    "Clause",
    "Constraint",
    "Domain",
    "Element",
    "ExactlyOne",
    "Formula",
    "GlobalConstraint",
    "GlobalFunction",
    "Linear",
    "Maximum",
    "Product",
    "Relation",
    "Rewriter",
    "Table",
    "Connected",
    "Cumulative",
    "Groups",
    "GroupSums",
    "Measure",
    "Inverse",
    "LexLess",
    "Loop",
    "NoOverlap",
    "Runs",
    "Streaks",
    "Tour",
    "Bundle",
    "Item",
    "ListFunction",
    "parts",
    "is_true",
    "variable_of",
]

PRIMITIVES = frozenset({AllDifferent, Linear, Table, Clause, Element})
