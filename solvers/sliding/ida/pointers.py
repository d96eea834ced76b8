"""Reading arrays by their address.

Each table is a mapped file of its own. Numba can pick one array out of several only by a branch,
which the search would mispredict at most moves. Whoever takes an address keeps its array alive.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _reader(item: Any) -> Any:
    def define(_context: Any, _address: Any, _index: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            array = builder.inttoptr(args[0], context.get_value_type(item).as_pointer())
            return context.cast(
                builder, builder.load(builder.gep(array, args[1:])), item, types.int64
            )

        return types.int64(types.int64, types.int64), generate

    return intrinsic(define)


uint16_at = _reader(types.uint16)
int32_at = _reader(types.int32)
int64_at = _reader(types.int64)


def _prefetch(_context: Any, _address: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        pointer, flag = cgutils.voidptr_t, cgutils.int32_t
        signature = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        to_read, keep_close, as_data = flag(0), flag(3), flag(1)
        builder.call(function, [builder.inttoptr(args[0], pointer), to_read, keep_close, as_data])

    return types.void(types.int64), generate


prefetch: Any = intrinsic(_prefetch)
