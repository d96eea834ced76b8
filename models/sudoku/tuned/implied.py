"""Sums that follow from a sudoku's own sums. They change no answer, but shorten every search.

The digits of a house have a known total, and so do those of neighbouring rows, columns or boxes.
Taking away the cages that lie mostly inside leaves a sum over a few cells: the innies, which no
cage covers, less the outies, which stick out.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_

from ...core.constraints import AllDifferent, Formula, Linear
from ...core.expressions import Call, Op, Sum, Var
from ...core.model import FrozenModel
from ..grids import Cells
from .joint_sums import Area, joint_sums

IMPLIED = "implied"
# A longer sum costs more than it prunes, unless it comes from a single house.
_MOST_CELLS = 5


def with_implied_sums(model: FrozenModel, houses: tuple[Cells, ...], digits: range) -> FrozenModel:
    """The model and what its sums imply. Whoever drops a rule must drop all that is `IMPLIED`."""
    if len(digits) > len(houses[0]):  # a house then has no known total
        return model
    known = [(_bits(c), total) for c, total in _known_sums(model) if len(set(c)) == len(c)]
    if not known:
        return model
    sums = (*_implied_sums(houses, sum(digits), known), *_joined(model, known, houses, digits))
    labels = model.labels + (IMPLIED,) * len(sums)
    return replace(model, constraints=model.constraints + sums, labels=labels)


def _joined(
    model: FrozenModel, known: list[Area], houses: tuple[Cells, ...], digits: range
) -> Iterator[Linear]:
    """A cage's digits differ already, so only sums of the grid's cells that may repeat gain."""
    cages = {_bits(each.variables) for each in model.constraints if type(each) is AllDifferent}
    loose = [
        (cells, total)
        for cells, total in known
        if cells.bit_count() > 3 and cells not in cages and cells < 1 << len(houses[0]) ** 2
    ]
    for cells, total in joint_sums(loose, houses, digits) if len(loose) > 1 else ():
        yield Linear((1,) * cells.bit_count(), _cells(cells), "==", total)


def _known_sums(model: FrozenModel) -> Iterator[tuple[Cells, int]]:
    """The cells that some rule, built in or not, gives a fixed total."""
    for constraint in model.constraints:
        if type(constraint) is Linear:
            is_equation = constraint.relation == "==" and constraint.guard is None
            if is_equation and (signs := set(constraint.weights)) in ({1}, {-1}):
                yield constraint.variables, constraint.bound * signs.pop()
        elif type(constraint) is Formula:
            whole = constraint.condition
            for part in whole.args if isinstance(whole, Call) and whole.op is Op.AND else (whole,):
                match part:
                    case Call(op=Op.EQUAL, args=(Sum(terms=terms, weights=weights) as side,)):
                        cells = tuple(term.index for term in terms if isinstance(term, Var))
                        if len(cells) == len(terms) and set(weights) in ({1}, {-1}):
                            yield cells, -side.constant * weights[0]


def _implied_sums(
    houses: tuple[Cells, ...], house_total: int, cages: Sequence[Area]
) -> Iterator[Linear]:
    """What follows from these cells having these totals. A cell is its variable's index."""
    size, seen = len(houses[0]), {(cells, 0) for cells, _ in cages}
    covered = reduce(or_, (cells for cells, _ in cages))
    for area in _areas(houses, house_total):
        most = size if area[0].bit_count() == size else _MOST_CELLS
        if (area[0] & ~covered).bit_count() > most or not area[0] & covered:
            continue
        innies, outies, total = _leftovers(area, cages)
        is_new = innies != area[0] and (innies, outies) not in seen
        if is_new and 0 < (innies | outies).bit_count() <= most:
            seen.add((innies, outies))
            inside, outside = _cells(innies), _cells(outies)
            yield Linear((1,) * len(inside) + (-1,) * len(outside), inside + outside, "==", total)


def _leftovers(area: Area, cages: Sequence[Area]) -> tuple[int, int, int]:
    """The innies, the outies, and how much more the innies add up to."""
    (innies, total), outies = area, 0
    for cells, cage_total in cages:
        inside = cells & innies
        if inside and 2 * inside.bit_count() > cells.bit_count() and not cells & outies:
            if cells & area[0] != inside:
                continue  # it overlaps a cage that is already taken
            innies, outies, total = innies ^ inside, outies | cells ^ inside, total - cage_total
    return innies, outies, total


@lru_cache(maxsize=16)
def _areas(houses: tuple[Cells, ...], house_total: int) -> list[Area]:
    """Each house, each run of rows or of columns, and each two boxes that touch."""
    size = len(houses[0])
    masks = [_bits(house) for house in houses]
    areas = list(masks)
    for lines in (masks[:size], masks[size : 2 * size]):
        areas += [sum(lines[i:j]) for i, j in combinations(range(size + 1), 2) if j - i > 1]
    for first, second in combinations(masks[2 * size :], 2):
        if (first << 1 | first >> 1 | first << size | first >> size) & second:
            areas.append(first | second)
    return [(area, area.bit_count() // size * house_total) for area in dict.fromkeys(areas)]


def _bits(cells: Iterable[int]) -> int:
    return sum([1 << cell for cell in cells])


def _cells(bits: int) -> Cells:
    cells = []
    while bits:
        cells.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return tuple(cells)
