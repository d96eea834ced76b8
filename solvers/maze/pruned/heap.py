"""A binary heap in an array: each row is a key, a tie-break and an item."""

from typing import Any

from numba import types

from ...compiled.jit import subroutine

# Numba compiles a function anew for each literal that it is given, unless that is cast first.
int64: Any = types.int64


@subroutine
def push(heap: Any, size: int, key: int, tie: int, item: int) -> int:
    """Gives the new size."""
    hole = size
    while hole and _precedes(key, tie, heap, (hole - 1) >> 1):
        parent = (hole - 1) >> 1
        _put(heap, hole, heap[parent, 0], heap[parent, 1], heap[parent, 2])
        hole = parent
    _put(heap, hole, key, tie, item)
    return size + 1


@subroutine
def pop(heap: Any, size: int) -> int:
    """Drops row 0, which is the least, and gives the new size."""
    size -= 1
    key, tie, hole = heap[size, 0], heap[size, 1], int64(0)
    while 2 * hole + 1 < size:
        child = 2 * hole + 1
        if child + 1 < size and _precedes(heap[child + 1, 0], heap[child + 1, 1], heap, child):
            child += 1
        if _precedes(key, tie, heap, child):
            break
        _put(heap, hole, heap[child, 0], heap[child, 1], heap[child, 2])
        hole = child
    _put(heap, hole, key, tie, heap[size, 2])
    return size


@subroutine
def _precedes(key: int, tie: int, heap: Any, row: int) -> bool:
    return key < heap[row, 0] or (key == heap[row, 0] and tie < heap[row, 1])


@subroutine
def _put(heap: Any, row: int, key: int, tie: int, item: int) -> None:
    heap[row, 0] = key
    heap[row, 1] = tie
    heap[row, 2] = item
