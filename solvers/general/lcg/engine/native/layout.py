"""Where a dataclass keeps each of its fields, as words of memory."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

# A list is three words: the address of its items, their number, and the room for them.
ITEMS, LENGTH, CAPACITY = range(3)
LIST_WORDS = 3
# The capacity of a list that does not own its items, and so cannot grow.
BORROWED = -1

# A list's items are words, unless it says that fewer bits will do: more then fit in the cache.
Int8 = Annotated[int, 8]
Int32 = Annotated[int, 32]


class Field(NamedTuple):
    offset: int
    annotation: Any


def is_list(annotation: Any) -> bool:
    return get_origin(annotation) is list


def item_bits(annotation: Any) -> int:
    """The width of a list's items."""
    [item] = get_args(annotation)
    if get_origin(item) is Annotated:
        return get_args(item)[1]
    return 64 * (LIST_WORDS if is_list(item) else 1)


@cache
def fields_of(struct: type) -> dict[str, Field]:
    """The fields, in order. They start at word 1, since word 0 tells subclasses apart."""
    fields, offset = {}, 1
    for name, annotation in get_type_hints(struct, include_extras=True).items():
        fields[name] = Field(offset, annotation)
        offset += LIST_WORDS if is_list(annotation) else 1
    return fields
