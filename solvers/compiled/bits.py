"""Single machine instructions on the bits of a 32- or 64-bit integer. Each gives an int64."""

from typing import Any

from numba import types
from numba.extending import intrinsic


def _counting(instruction: str) -> Any:
    def define(_context: Any, word: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            zero_is_defined = (
                [] if instruction == "ctpop" else [context.get_constant(types.boolean, 0)]
            )
            count = getattr(builder, instruction)(args[0], *zero_is_defined)
            return context.cast(builder, count, word, types.int64)

        return types.int64(word), generate

    return intrinsic(define)


popcount = _counting("ctpop")
trailing_zeros = _counting("cttz")
leading_zeros = _counting("ctlz")
