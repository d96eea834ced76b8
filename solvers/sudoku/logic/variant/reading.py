"""Cuts a puzzle's model into clues, and finds the cells that see each other through its rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from .....models.core.checkpoints import watching
from .....models.core.constraints import AllDifferent, Constraint, Linear
from .....models.rules import Rule
from .....models.sudoku import Sudoku
from .....models.sudoku.rules.posted import posted
from ....run import Run
from ..layout import Cells, Layout
from ..sets import as_bits, members
from .clue import Clue, Setting, Summary
from .naming import clue_name
from .packing import Packing

# A rule, or a connected stretch of one, on more cells than this is only taken a piece at a time.
_MOST_CELLS = 12


def read(puzzle: Sudoku, run: Run) -> tuple[Layout, list[Clue], Setting]:
    with watching(run.tick):
        domains, by_rule = posted(puzzle)
    size = puzzle.size
    setting = Setting(domains, size, Packing(size), run.tick)
    groups = [cells for _, own in by_rule for each in own if (cells := _differing(each, size))]
    layout, clues = Layout.of(puzzle, groups), []
    for rule, own in by_rule:
        # The layout says all that there is to say of a house, or of two cells that differ.
        rest = [each for each in own if len(_differing(each, size)) not in (2, size)]
        clues += _clues(rule, rest, layout, setting)
    groups += [pair for clue in clues for pair in _never_equal(clue, layout)]
    return Layout.of(puzzle, groups), clues, setting


def _differing(constraint: Constraint, size: int) -> Cells:
    """Its cells, if all that it says is that they differ."""
    match constraint:
        case AllDifferent() | Linear(weights=(1, -1) | (-1, 1), relation="!=", bound=0, guard=None):
            cells = tuple(constraint.scope)
            return cells if len({c for c in cells if c < size * size}) == len(cells) else ()
    return ()


def _clues(
    rule: Rule, constraints: list[Constraint], layout: Layout, setting: Setting
) -> Iterator[Clue]:
    """Each connected stretch of the rule as a whole, and a large one in pieces too."""
    whole = as_bits(v for each in constraints for v in each.scope) & layout.everywhere
    blank = setting.packing.within(layout.everywhere)

    def clue(own: Sequence[Constraint], kind: type[Clue] = Clue) -> Clue:
        cells = as_bits(v for each in own for v in each.scope) & layout.everywhere
        made = kind(clue_name(rule, cells, cells == whole, layout), own, setting)
        if len(made.cells) <= _MOST_CELLS:
            made.focus(blank, layout.peers)
        return made

    for stretch in _connected(constraints):
        pieces: dict[int, list[Constraint]] = {}
        for constraint in stretch:
            pieces.setdefault(as_bits(constraint.scope), []).append(constraint)
        variables = as_bits(v for scope in pieces for v in members(scope))
        if len(pieces) == 1 or variables & ~layout.everywhere:
            yield clue(stretch)
            continue
        entire = clue(stretch, Summary) if variables.bit_count() <= _MOST_CELLS else None
        if entire is None or not entire.is_quick:
            yield from map(clue, pieces.values())
        if entire is not None:
            yield entire


def _connected(constraints: Iterable[Constraint]) -> Iterable[list[Constraint]]:
    """The constraints in their order, in groups that share no variable."""
    constraints, stretches = list(constraints), []
    for constraint in constraints:
        joined = as_bits(constraint.scope)
        apart = [each for each in stretches if not each & joined]
        stretches = [*apart, joined | sum(each for each in stretches if each & joined)]
    stretch_of = {variable: each for each in stretches for variable in members(each)}
    groups: dict[int, list[Constraint]] = {}
    for constraint in constraints:
        key = stretch_of[constraint.scope[0]] if constraint.scope else 0
        groups.setdefault(key, []).append(constraint)
    return groups.values()


def _never_equal(clue: Clue, layout: Layout) -> Iterator[Cells]:
    """Cells that differ in every filling of an empty grid, as those of a thermometer do."""
    if clue.fillings and clue.fillings.all:
        for (a, ours), (b, theirs) in combinations(
            zip(clue.cells, clue.fillings.holding, strict=True), 2
        ):
            if not layout.peers[a] >> b & 1 and not any(map(int.__and__, ours, theirs)):
                yield a, b
