"""The engine, compiled. Importing this loads Numba."""

import sys
from typing import Any

from numba import types

from ....compiled.jit import kernel
from . import analysis, lists, propagation, search
from .native import lowering
from .native.compiler import compile_on_demand, method_call, substitute
from .propagators import PROPAGATORS
from .state import Engine

substitute(lists.truncate, lowering.truncate)
substitute(lists.append_empty, lowering.append_empty)
substitute(propagation.run_propagator, method_call("propagate", PROPAGATORS, types.boolean))
substitute(analysis.ask_to_explain, method_call("explain", PROPAGATORS, types.none))
compile_on_demand(
    module
    for name, module in list(sys.modules.items())
    if name.startswith(f"{__package__}.") and ".native" not in name
)

_engine_at: Any = lowering.pointer_to(Engine)
_lists_at: Any = lowering.pointer_to(list[list[int]])
_free: Any = lowering.free


@kernel
def resume(address: int, work: int) -> int:
    return search.resume(_engine_at(address), work)


@kernel
def free_list(address: int, is_nested: bool) -> None:
    outer = _lists_at(address)
    if is_nested:
        for inner in outer:
            _free(inner)
    _free(outer)
