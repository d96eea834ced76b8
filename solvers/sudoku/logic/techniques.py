"""Every technique, and the order in which they are tried: that of Sudoku Explainer's scale."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ....models.errors import InputError, unknown
from .board import Board
from .chains import forcing_chains, simple_chains
from .exclusion import aligned_exclusions
from .fish import fish
from .locked import direct_locked_candidates, locked_candidates
from .single_digit import strong_links
from .singles import hidden_singles, last_values, naked_singles
from .step import Deduction
from .subsets import direct_hidden_subsets, hidden_subsets, naked_subsets
from .uniqueness import graves, unique_loops
from .wings import large_wings, small_wings


@dataclass(frozen=True)
class Technique:
    """A technique and the ratings of its steps; a chain's grow with its length, without limit."""

    name: str
    lowest: float
    highest: float | None
    meaning: str


_TABLE = (
    ("last_value", 1.0, 1.0, "The last empty cell of a house"),
    ("hidden_single", 1.2, 1.5, "A digit has one place left in a box, or in a line"),
    ("naked_single", 2.3, 2.3, "A cell has one digit left"),
    ("locked_candidates", 1.7, 2.8, "A digit's places in one house all lie in another"),
    ("naked_pair", 3.0, 3.0, "Two cells of a house have two digits between them"),
    ("x_wing", 3.2, 3.2, "A digit's places in two rows lie in two columns, or the reverse"),
    ("hidden_pair", 2.0, 3.4, "Two digits have two places in a house"),
    ("naked_triple", 3.6, 3.6, "Three cells of a house have three digits between them"),
    ("swordfish", 3.8, 3.8, "An X-wing of three lines"),
    ("hidden_triple", 2.5, 4.0, "Three digits have three places in a house"),
    ("skyscraper", 4.0, 4.3, "Two strong links on a digit, in parallel lines"),
    ("two_string_kite", 4.1, 4.3, "Two strong links on a digit, in a row and a column"),
    ("turbot_fish", 4.1, 4.3, "Two strong links on a digit, one of them in a box"),
    ("empty_rectangle", 4.3, 4.3, "A turbot fish whose link in the box has several cells a side"),
    ("xy_wing", 4.2, 4.2, "A cell xy sees cells xz and yz, so one of those is z"),
    ("xyz_wing", 4.4, 4.4, "A cell xyz sees cells xz and yz, so one of the three is z"),
    ("unique_rectangle", 4.5, 5.1, "Four cells cannot be left with two digits that could swap"),
    ("unique_loop", 4.6, 5.6, "A unique rectangle of six cells or more"),
    ("naked_quad", 5.0, 5.0, "Four cells of a house have four digits between them"),
    ("jellyfish", 5.2, 5.2, "An X-wing of four lines"),
    ("hidden_quad", 5.4, 5.4, "Four digits have four places in a house"),
    ("three_strong_links", 5.4, 5.7, "Three strong links on a digit, end to end"),
    ("wxyz_wing", 5.5, 5.6, "Four cells have four digits, of which at most one could repeat"),
    ("bug", 5.6, 6.3, "The whole grid cannot be left with two digits a cell that could swap"),
    ("four_strong_links", 5.8, 6.1, "Four strong links on a digit, end to end"),
    ("vwxyz_wing", 6.2, 6.4, "A wing of five cells"),
    ("aligned_pair", 6.2, 6.2, "With some digit, each filling of two cells empties a third"),
    ("uvwxyz_wing", 6.6, 6.6, "A wing of six cells"),
    ("x_cycle", 6.5, None, "A closed chain on one digit"),
    ("y_cycle", 6.5, None, "A closed chain of cells with two digits each"),
    ("x_chain", 6.6, None, "A chain on one digit, from an assumption to its opposite"),
    ("cycle", 7.0, None, "A closed chain through both cells and houses"),
    ("chain", 7.0, None, "A chain through cells and houses, from an assumption to its opposite"),
    ("tuvwxyz_wing", 7.5, 7.5, "A wing of seven cells"),
    ("aligned_triple", 7.5, 7.5, "An aligned pair of three cells"),
    ("nishio", 7.5, None, "An assumption leaves no way to place the rest of that digit"),
    ("forcing_chain", 8.0, None, "Each digit of a cell, or place of a digit, leads to one result"),
    ("dynamic_chain", 8.5, None, "Forcing chains that remember what they have ruled out"),
    ("dynamic_chain_plus", 9.0, None, "Dynamic chains that use locked candidates, pairs, X-wings"),
    ("nested_chain", 9.5, None, "Dynamic chains that use chains of their own"),
    ("incomplete_rectangle", 4.5, 5.1, "A unique rectangle that has lost marks; only when named"),
)
# These need a rule that says more than that cells differ. Their ratings are Kenzan's own.
_VARIANT_TABLE = (
    ("rule", 2.4, 2.9, "Variants: one clue alone rules a digit out"),
    ("needed_digit", 3.0, 3.0, "Variants: a clue must hold a digit, so cells that see it cannot"),
    ("confined_digit", 3.3, 3.3, "Variants: a digit's places in a house all lie in one clue"),
    ("house_sum", 3.7, 4.4, "Variants: the total of some houses, less the sums of their clues"),
    ("rule_pair", 4.5, 4.5, "Variants: two clues that meet are filled together"),
    ("rules_in_house", 5.5, 5.5, "Variants: a house is filled to suit the clues in it"),
    ("what_if", 6.0, 7.8, "Variants: a digit leads to a contradiction within ten easy steps"),
)
TECHNIQUES = {row[0]: Technique(*row) for row in (*_TABLE, *_VARIANT_TABLE)}

SINGLES = ("last_value", "hidden_single", "naked_single")
UNIQUENESS = frozenset({"unique_rectangle", "unique_loop", "bug", "incomplete_rectangle"})
# The scale knows nothing of these, so using them unasked would make ratings too low.
_ONLY_WHEN_NAMED = frozenset({"incomplete_rectangle"})


class Rung(NamedTuple):
    """A search, which yields its easiest deductions first, and the techniques to take from it."""

    search: Callable[[Board], Iterator[Deduction]]
    techniques: frozenset[str]

    def deductions(self, board: Board) -> Iterator[Deduction]:
        return (each for each in self.search(board) if each.technique in self.techniques)


def rung(techniques: str, search: Callable[..., Iterator[Deduction]], **options: object) -> Rung:
    return Rung(partial(search, **options), frozenset(techniques.split()))


RUNGS = (
    rung("last_value", last_values),
    rung("hidden_single", hidden_singles),
    rung("locked_candidates", direct_locked_candidates),
    rung("hidden_pair", direct_hidden_subsets, size=2),
    rung("naked_single", naked_singles),
    rung("hidden_triple", direct_hidden_subsets, size=3),
    rung("locked_candidates", locked_candidates),
    rung("naked_pair", naked_subsets, size=2),
    rung("x_wing", fish, size=2),
    rung("hidden_pair", hidden_subsets, size=2),
    rung("naked_triple", naked_subsets, size=3),
    rung("swordfish", fish, size=3),
    rung("hidden_triple", hidden_subsets, size=3),
    rung("skyscraper two_string_kite turbot_fish empty_rectangle", strong_links, length=2),
    rung("xy_wing", small_wings, pivot_marks=2),
    rung("xyz_wing", small_wings, pivot_marks=3),
    rung("unique_rectangle unique_loop", unique_loops),
    rung("incomplete_rectangle", unique_loops, intact=False),
    rung("naked_quad", naked_subsets, size=4),
    rung("jellyfish", fish, size=4),
    rung("hidden_quad", hidden_subsets, size=4),
    rung("three_strong_links", strong_links, length=3),
    rung("wxyz_wing", large_wings, size=4),
    rung("bug", graves),
    rung("four_strong_links", strong_links, length=4),
    rung("vwxyz_wing", large_wings, size=5),
    rung("aligned_pair", aligned_exclusions, size=2),
    rung("uvwxyz_wing", large_wings, size=6),
    rung("x_cycle y_cycle x_chain cycle chain", simple_chains),
    rung("tuvwxyz_wing", large_wings, size=7),
    rung("aligned_triple", aligned_exclusions, size=3),
    rung("nishio", forcing_chains, level="nishio"),
    rung("forcing_chain", forcing_chains, level="static"),
    rung("dynamic_chain", forcing_chains, level="dynamic"),
    rung("dynamic_chain_plus", forcing_chains, level="plus"),
    rung("nested_chain", forcing_chains, level="inner chains"),
    rung("nested_chain", forcing_chains, level="inner forcing chains"),
    rung("nested_chain", forcing_chains, level="inner dynamic chains"),
)

Ladder = tuple[Rung, ...]
USUAL = tuple(name for name, *_ in _TABLE if name not in _ONLY_WHEN_NAMED)
# Nested chains would take hours on a variant's open board.
USUAL_ON_VARIANTS = tuple(n for n in TECHNIQUES if n not in UNIQUENESS and n != "nested_chain")


def usual_ladder(techniques: Iterable[str] = USUAL, rungs: Ladder = RUNGS) -> Ladder:
    """These techniques, in the order of the scale."""
    allowed = frozenset(techniques)
    return tuple(Rung(search, names & allowed) for search, names in rungs if names & allowed)


def own_ladder(
    order: Sequence[str], *, only: bool, usual: Sequence[str] = USUAL, rungs: Ladder = RUNGS
) -> Ladder:
    """The user's order. Singles that it leaves out come before it, and the rest after."""
    for index, name in enumerate(order):
        if check_technique(name) in order[:index]:
            raise InputError(f"the order names {name!r} twice")
    named = [each for name in order for each in usual_ladder([name], rungs)]
    if only:
        return tuple(named)
    before = usual_ladder((name for name in SINGLES if name not in order), rungs)
    after = usual_ladder((name for name in usual if name not in (*SINGLES, *order)), rungs)
    return (*before, *named, *after)


def check_technique(name: str) -> str:
    if name not in TECHNIQUES:
        raise InputError(unknown("technique", name, TECHNIQUES))
    return name
