"""The order of the techniques on a variant: the classic order, with the new ones slotted in."""

from __future__ import annotations

from ..techniques import RUNGS, UNIQUENESS, Ladder, rung
from . import deductions
from .what_if import what_ifs

# Each new rung follows the rung of a classic technique.
_AFTER = {
    "naked_single": rung("rule", deductions.lone_rules),
    "naked_pair": rung("needed_digit", deductions.needed_digits),
    "x_wing": rung("confined_digit", deductions.confined_digits),
    "naked_triple": rung("house_sum", deductions.house_sums),
    "xyz_wing": rung("rule_pair", deductions.rule_pairs),
    "hidden_quad": rung("rules_in_house", deductions.rules_in_houses),
    "three_strong_links": rung("what_if", what_ifs),
}

# A rule can break the symmetry that a uniqueness argument rests on.
VARIANT_RUNGS: Ladder = tuple(
    each
    for classic in RUNGS
    if not classic.techniques & UNIQUENESS
    for each in (classic, *(_AFTER[name] for name in classic.techniques if name in _AFTER))
)
