"""Bare pointers into the engine's memory.

A Numba array is passed as seven words and tests each index for being negative. A pointer is one
word and does not, which makes the engine both faster and quicker to compile.
"""

from typing import Any, TypeAlias

from numba import types
from numba.extending import intrinsic

Words: TypeAlias = Any


def _start_of(_context: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return context.make_array(array)(context, builder, args[0]).data

    return types.CPointer(types.int64)(array), generate


def _words_at(_context: Any, words: Any, _offset: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.gep(args[0], [args[1]])

    return words(words, types.int64), generate


start_of: Any = intrinsic(_start_of)
words_at: Any = intrinsic(_words_at)
