"""Makes plain functions callable from compiled code, and leaves them as they are for Python."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from types import ModuleType, SimpleNamespace
from typing import Any

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.typing.templates import builtin_registry
from numba.extending import intrinsic

from .lowering import StructType

_OPTIONS = {
    "nopython": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}


class _Unoptimised(JITCodeLibrary):
    """Code that waits to be linked into a kernel, where it is optimised once.

    Numba would turn each function into machine code along with all that it calls, and so compile
    the engine over again for each level of calls.
    """

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """Only a kernel asks for this, so each function that it reaches is linked in just once."""
        if self._shared_module is None:
            reached: list[Any] = [self]
            for library in reached:
                if isinstance(library, _Unoptimised):
                    reached += dict.fromkeys(
                        c for c in library._linking_libraries if c not in reached
                    )
            # Numba's own come last, since linking drops whatever of theirs is not yet called.
            for library in sorted(reached[1:], key=lambda each: not isinstance(each, _Unoptimised)):
                is_own = isinstance(library, _Unoptimised)
                module = library._final_module if is_own else library._get_module_for_linking()
                self._final_module.link_in(module, preserve=True)
        return super()._get_module_for_linking()

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        """Numba gives a function an environment for Python objects, and these use none."""
        return SimpleNamespace(set_env=lambda _name, _environment: None)


class _Pipeline(Compiler):
    def compile_extra(self, func: Any) -> Any:
        state: Any = self.state
        state.library = _Unoptimised(state.targetctx.codegen(), func.__qualname__)
        return super().compile_extra(func)


class _Subroutine(CPUDispatcher):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function, targetoptions=_OPTIONS, pipeline_class=_Pipeline)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Numba would compile a copy for each constant that is passed."""
        return super().get_call_template(tuple(map(types.unliteral, args)), kws)


# Numba's types refer to these only weakly.
_compiled: dict[Callable[..., Any], Any] = {}


def substitute(function: Callable[..., Any], definition: Callable[..., Any]) -> None:
    """Have compiled code use a Numba intrinsic, made from `definition`, in the function's place."""
    _compiled[function] = compiled = intrinsic(definition)
    context: Any = cpu_target.typing_context
    context.refresh()
    builtin_registry.register_global(function, context.resolve_value_type(compiled))


def compile_on_demand(modules: Iterable[ModuleType]) -> None:
    for module in modules:
        for function in vars(module).values():
            is_own = inspect.isfunction(function) and function.__module__ == module.__name__
            if is_own and function not in _compiled:
                _compiled[function] = compiled = _Subroutine(function)
                builtin_registry.register_global(function, types.Dispatcher(compiled))


def method_call(name: str, subclasses: Sequence[type], result: Any) -> Callable[..., Any]:
    """Defines `f(struct, argument)` as `struct.name(argument)`, for a struct of any subclass.

    The first word of the struct is the place of its class in `subclasses`.
    """
    methods = [
        (StructType(each), types.Dispatcher(_compiled.setdefault(method, _Subroutine(method))))
        for each in subclasses
        for method in [getattr(each, name)]
    ]

    def define(typing: Any, base: Any, argument: Any) -> Any:
        calls = [
            (method, typing.resolve_function_type(method, (struct, argument), {}))
            for struct, method in methods
        ]

        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            done, unknown = builder.append_basic_block(), builder.append_basic_block()
            switch = builder.switch(builder.load(args[0]), unknown)
            with builder.goto_block(unknown):
                builder.unreachable()
            with builder.goto_block(done):
                returned = builder.phi(context.get_value_type(result))
            for place, (method, signature) in enumerate(calls):
                switch.add_case(place, case := builder.append_basic_block())
                builder.position_at_end(case)
                value = context.get_function(method, signature)(builder, args)
                returned.add_incoming(value, builder.block)
                builder.branch(done)
            builder.position_at_end(done)
            return returned

        return result(base, argument), generate

    return define
