"""A value for kernels that holds 32 lanes of 32 bits, and works on all of them at once.

`& | ^ + - << >> ~` act lane by lane, and a plain integer stands for itself in every lane. Each
operation is one instruction of LLVM's portable vector language, which LLVM turns into whatever the
processor has: two AVX-512 registers, four of AVX2, eight of NEON or SSE, or plain words.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 32

_WORD: Any = ir.IntType(32)
_WORDS = ir.VectorType(_WORD, LANES)


class _Vector(types.Type):
    def __init__(self) -> None:
        super().__init__("SudokuVector")


_VECTOR = _Vector()


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _WORDS)


def _shuffled(builder: Any, vector: Any, sources: Iterable[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(_WORDS, list(sources)))


def _as_vector(context: Any, builder: Any, value: Any, numba_type: Any) -> Any:
    if numba_type == _VECTOR:
        return value
    word = context.cast(builder, value, numba_type, types.uint32)
    first_lane = builder.insert_element(ir.Constant(_WORDS, None), word, _WORD(0))
    return _shuffled(builder, first_lane, [0] * LANES)


def _define_operator(instruction: str, *operators: Any) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return _VECTOR if left == _VECTOR else None

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        right = _as_vector(context, builder, args[1], signature.args[1])
        return getattr(builder, instruction)(args[0], right)

    for each in operators:
        type_callable(each)(lambda _context: result_type)
        lower_builtin(each, _Vector, _Vector)(generate)
        lower_builtin(each, _Vector, types.Integer)(generate)


_define_operator("and_", operator.and_, operator.iand)
_define_operator("or_", operator.or_, operator.ior)
_define_operator("xor", operator.xor, operator.ixor)
_define_operator("add", operator.add, operator.iadd)
_define_operator("sub", operator.sub, operator.isub)
_define_operator("shl", operator.lshift)
_define_operator("lshr", operator.rshift)
type_callable(operator.invert)(lambda _context: lambda value: value if value == _VECTOR else None)
lower_builtin(operator.invert, _Vector)(lambda _context, builder, _, args: builder.not_(args[0]))


def _instruction(result: Any, emit: Callable[..., Any]) -> Any:
    """A function of one vector, whose code `emit(builder, vector)` writes."""

    def define(_context: Any, vector: Any) -> Any:
        return result(_VECTOR), lambda _context, builder, _, args: emit(builder, args[0])

    return intrinsic(define)


def shuffle(source: Callable[[int], int]) -> Any:
    """Make the function that fills each lane from the lane `source(lane)`."""
    sources = [source(lane) for lane in range(LANES)]
    return _instruction(_VECTOR, lambda builder, vector: _shuffled(builder, vector, sources))


def _call(builder: Any, name: str, result: Any, vector: Any) -> Any:
    signature = ir.FunctionType(result, [_WORDS])
    function = cgutils.get_or_insert_function(builder.module, signature, f"{name}.v{LANES}i32")
    return builder.call(function, [vector])


def _nonzero(builder: Any, vector: Any) -> Any:
    return builder.icmp_unsigned("!=", vector, ir.Constant(_WORDS, None))


# Each lane's number of set bits.
bit_counts = _instruction(_VECTOR, lambda b, vector: _call(b, "llvm.ctpop", _WORDS, vector))
# All ones in the lanes that are not zero.
where_nonzero = _instruction(_VECTOR, lambda b, vector: b.sext(_nonzero(b, vector), _WORDS))
# An integer with a bit for each lane that is not zero.
nonzero_lanes = _instruction(types.uint32, lambda b, vector: b.bitcast(_nonzero(b, vector), _WORD))
lane_max = _instruction(
    types.uint32, lambda b, vector: _call(b, "llvm.vector.reduce.umax", _WORD, vector)
)

_TABLE = types.Array(types.uint32, 2, "C", readonly=True)


def _row_address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    table = context.make_array(signature.args[0])(context, builder, args[0])
    return builder.gep(builder.bitcast(table.data, _WORDS.as_pointer()), [args[1]])


def _load(_context: Any, table: Any, row: Any) -> Any:
    """`load(table, row)` reads a row of a contiguous uint32 array that is `LANES` wide."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row_address(context, builder, signature, args), align=4)

    return _VECTOR(_TABLE, types.intp), generate


def _store(_context: Any, table: Any, row: Any, vector: Any) -> Any:
    """`store(table, row, vector)` writes one."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _row_address(context, builder, signature, args), align=4)
        return context.get_dummy_value()

    return types.void(_TABLE.copy(readonly=False), types.intp, _VECTOR), generate


load: Any = intrinsic(_load)
store: Any = intrinsic(_store)
