"""The built-in rules in a player's words, with no name from a puzzle file in them."""

from __future__ import annotations

from collections.abc import Iterable

from ..grids import cell_name
from .clues import Clue

# Any other rule is called by its own name, with spaces.
_NOUNS = {
    **{name: f"{name.replace('_', '-')} rule" for name in ("anti_knight", "anti_king")},
    **{name: f"{name} line" for name in ("renban", "whisper", "zipper", "between")},
    **{name: f"{name} line" for name in ("entropic", "modular")},
    **{name: f"{name} cells" for name in ("even", "odd", "minimum", "maximum")},
    "non_consecutive": "non-consecutive rule",
    "distinct": "extra region",
    "thermo": "thermometer",
    "slow_thermo": "slow thermometer",
    "region_sum": "region sum line",
    "x_pair": "X",
    "v_pair": "V",
    "greater": "inequality",
    "all_white_dots": "rule that all white dots are given",
    "all_black_dots": "rule that all black dots are given",
    "all_xv": "rule that every X and V is given",
    "x_sum": "X-sum",
}


def noun(rule_name: str) -> str:
    """What players call the rule, to follow "the"."""
    return _NOUNS.get(rule_name, rule_name.replace("_", " "))


def in_words(clue: Clue, size: int) -> str:
    """One use of a rule, with its cells and numbers: a phrase to follow "the"."""
    given, means = clue.arguments, clue.entry.means
    about = noun(clue.rule.name)
    if "line" in given:
        first, *_, last = given["line"]
        about += f" from {cell_name(first, size)} to {cell_name(last, size)}"
    elif "cells" in given:
        about += f" at {listed(given['cells'], size)}"
    if "copy" in given:
        about += f" and at {listed(given['copy'], size)}"
    if given.get("has_total") is False:
        means = "The digits differ"
    number = given.get("total", given.get("clue"))
    means = means.replace("have this sum", f"sum to {number}")
    means = means.replace("This many digits", f"Exactly {number} of the digits")
    means = means.replace("these digits", ", ".join(map(str, given.get("digits", ()))))
    return f"{about}: {means[0].lower()}{means[1:]}"


def listed(cells: Iterable[int], size: int) -> str:
    return ", ".join(cell_name(cell, size) for cell in cells)
