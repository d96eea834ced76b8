"""Puts the items of a list in their places, where variables decide its length or its order."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from ...core import expressions as core
from ...core.expressions import Call, Expr, Op, Value, all_of
from .values import OneOf, Translation, VariableList, collect, masked, members, pick, sequence

# A list of the answer's has room for at least this many items, so that a rule which is tried out on
# so many can index and slice any other in the same way.
LEAST_ROOM = 5


class _Longer(Call):
    """`length > place`, in a form from which `spread` can read the length back."""

    __slots__ = ("length", "place")

    def __init__(self, length: Expr, place: int) -> None:
        super().__init__(Op.AT_MOST, (place + 1 - length,), 0, 1)
        self.length, self.place = length, place


def prefix(length: Value, items: Sequence[Any]) -> tuple[Any, ...] | VariableList:
    """The first `length` items, or none if that is negative. There must be enough of them."""
    if not isinstance(length, Expr):
        return tuple(items[: max(length, 0)])
    kept = enumerate(items[: max(length.high, 0)])
    return collect((place < length.low or _Longer(length, place), item) for place, item in kept)


def padded(length: Value, items: Sequence[Any], room: int) -> Any:
    """Like `prefix`, for some items and a length that may seem to be as much as `room`."""
    return prefix(length, [*items, *[items[-1]] * (room - len(items))])


def spread(value: Any, state: Translation) -> tuple[Value, tuple[Any, ...]]:
    """A list's length, and the item at each place. Those past its end mean nothing."""
    if not isinstance(value, VariableList | OneOf):
        return len(items := sequence(value)), items
    found = list(members(value))
    state.spend(len(found))
    items = tuple(masked(present, item, state) for present, item in found)
    if (length := _prefix_length([present for present, _ in found])) is not None:
        return length, items
    counts = list(accumulate((present for present, _ in found), initial=0))
    return counts[-1], arranged(items, [present for present, _ in found], counts[:-1], state)


def _prefix_length(conditions: list[Value]) -> Value | None:
    last = conditions[-1] if conditions else None
    if not isinstance(last, _Longer):
        return None
    for place, present in enumerate(conditions):
        if isinstance(present, _Longer):
            if present.length is not last.length or present.place != place:
                return None
        elif present is not True or place >= last.length.low:
            return None
    length = last.length if last.length.low >= 0 else core.maximum((last.length, 0))
    return (
        length if last.length.high <= len(conditions) else core.minimum((length, len(conditions)))
    )


def arranged(
    items: Sequence[Any], present: Sequence[Value], places: Sequence[Value], state: Translation
) -> tuple[Any, ...]:
    """The items, with each one that is present moved to its place."""
    state.spend(len(items) ** 3 // 8)  # each place of the result mentions every item's place
    ranges = [core.bounds(place) for place in places]
    result = []
    for wanted in range(len(items)):
        able = [i for i, (low, high) in enumerate(ranges) if low <= wanted <= high] or [0]
        hits = (n * all_of((present[i], places[i] == wanted)) for n, i in enumerate(able))
        result.append(pick([items[i] for i in able], core.maximum(hits)))
    return tuple(result)
