"""Python's side of the structs that compiled code works on."""

from __future__ import annotations

import ctypes
from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from .layout import BORROWED, Int8, Int32, fields_of, is_list

_realloc = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)(
    ("PyMem_RawRealloc", ctypes.pythonapi)
)


class NativeList(ctypes.Structure):
    """A list of whole numbers that compiled code shares."""

    typecode = "q"
    _fields_ = (
        ("items", ctypes.c_void_p),
        ("length", ctypes.c_int64),
        ("capacity", ctypes.c_int64),
    )

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: Any) -> Any:
        return self.view()[index].tolist()

    def view(self) -> np.ndarray:
        """An array, which lasts only until compiled code next runs."""
        if not self.length:
            return np.empty(0, self.typecode)
        return np.frombuffer(_ALL_MEMORY.from_address(self.items), self.typecode, self.length)

    def clear(self) -> None:
        self.length = 0

    def extend(self, numbers: Iterable[int]) -> None:
        added = array(self.typecode, numbers)
        length, size = self.length + len(added), added.itemsize
        if length > self.capacity:
            if not (items := _realloc(self.items, size * length)):
                raise MemoryError
            self.items, self.capacity = items, length
        if added:
            end = self.items + size * self.length
            ctypes.memmove(end, added.buffer_info()[0], size * len(added))
        self.length = length


class _NativeList8(NativeList):
    typecode = "b"


class _NativeList32(NativeList):
    typecode = "i"


# One type serves for every length, since ctypes would keep a new one for each.
_ALL_MEMORY: Any = ctypes.c_char * 2**48


def native_copy(struct: object) -> Any:
    """A struct with the same fields, whose lists may grow. Compiled code must free them."""
    copy = _structure(type(struct))()
    for name, value in vars(struct).items():
        if not isinstance(value, list):
            setattr(copy, name, value)
        elif value:
            getattr(copy, name).extend(value)
    return copy


@cache
def _structure(struct: type) -> Any:
    known = {int: ctypes.c_int64, bool: ctypes.c_int64, float: ctypes.c_double}
    known |= {list[Int8]: _NativeList8, list[Int32]: _NativeList32}
    fields = [(n, known.get(f.annotation, NativeList)) for n, f in fields_of(struct).items()]
    return type(struct.__name__, (ctypes.Structure,), {"_fields_": [("_", known[int]), *fields]})


def pack(structs: Iterable[object], classes: Sequence[type]) -> tuple[np.ndarray, list[int]]:
    """One block of memory that holds the structs, and the address of each.

    Their fields are whole numbers, and lists of those that never grow. A list that several structs
    share stays shared.
    """
    shapes = {
        each: (place, [(name, is_list(f.annotation)) for name, f in fields_of(each).items()])
        for place, each in enumerate(classes)
    }
    words, items = array("q"), array("q")
    starts: list[int] = []
    pointers: list[int] = []
    stored: dict[int, int] = {}
    for struct in structs:
        tag, fields = shapes[type(struct)]
        starts.append(len(words))
        words.append(tag)
        for name, holds_list in fields:
            value = getattr(struct, name)
            if not holds_list:
                words.append(value)
                continue
            if id(value) not in stored:
                stored[id(value)] = len(items)
                items.fromlist(value)
            pointers.append(len(words))
            words.fromlist([8 * stored[id(value)], len(value), BORROWED])
    block = np.concatenate([np.asarray(words), np.asarray(items)])
    address = block.ctypes.data
    block[pointers] += address + 8 * len(words)
    return block, [address + 8 * start for start in starts]
