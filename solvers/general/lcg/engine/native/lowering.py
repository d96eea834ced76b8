"""Teaches Numba to read and write structs and lists.

With `NUMBA_BOUNDSCHECK=1` every index is checked, and a negative one is out of range.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, get_args

from llvmlite import ir
from numba import types
from numba.core import cgutils, config, imputils
from numba.core.typing import templates
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from .layout import CAPACITY, ITEMS, LENGTH, LIST_WORDS, Int8, Int32, fields_of, is_list, item_bits

WORD: Any = ir.IntType(64)
ADDRESS: Any = WORD.as_pointer()


class StructType(types.Type):
    def __init__(self, struct: type) -> None:
        self.struct = struct
        super().__init__(f"{struct.__module__}.{struct.__name__}")


class VectorType(types.IterableType):
    def __init__(self, item: Any, bits: int) -> None:
        self.item, self.bits = item, bits
        super().__init__(f"vector({item}, {bits})")

    @property
    def iterator_type(self) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        return CursorType(self)


class CursorType(types.SimpleIteratorType):
    def __init__(self, vector: VectorType) -> None:
        self.vector = vector
        super().__init__(f"cursor({vector})", vector.item)


@register_model(StructType)
@register_model(VectorType)
@register_model(CursorType)
class _Pointer(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, ADDRESS)


def numba_type(annotation: Any) -> Any:
    if is_list(annotation):
        return VectorType(numba_type(get_args(annotation)[0]), item_bits(annotation))
    if annotation in (int, bool, Int8, Int32):
        return types.int64
    return types.float64 if annotation is float else StructType(annotation)


def _tagged(builder: Any, access: Any, tag: str) -> Any:
    """Tell LLVM that words with different tags never overlap, so that it need not reload them."""
    node = builder.module.add_metadata
    kind = node([tag, node(["kenzan"]), WORD(0)])
    access.set_metadata("tbaa", node([kind, kind, WORD(0)]))
    return access


def _read(context: Any, builder: Any, place: Any, kind: Any, tag: str) -> Any:
    if isinstance(kind, VectorType):
        return place
    typed = builder.bitcast(place, context.get_value_type(kind).as_pointer())
    return _tagged(builder, builder.load(typed), tag)


def _write(builder: Any, place: Any, value: Any, tag: str) -> None:
    _tagged(builder, builder.store(value, builder.bitcast(place, value.type.as_pointer())), tag)


def _header(builder: Any, vector: Any, word: int) -> Any:
    return _tagged(builder, builder.load(builder.gep(vector, [WORD(word)])), f"header {word}")


def _set_header(builder: Any, vector: Any, word: int, value: Any) -> None:
    _write(builder, builder.gep(vector, [WORD(word)]), value, f"header {word}")


def _raise_if(context: Any, builder: Any, condition: Any, error: type[Exception]) -> None:
    with builder.if_then(condition, likely=False):
        context.call_conv.return_user_exc(builder, error, ())


def _place(context: Any, builder: Any, kind: VectorType, vector: Any, index: Any) -> Any:
    if vars(config)["BOUNDSCHECK"]:
        is_outside = builder.icmp_unsigned(">=", index, _header(builder, vector, LENGTH))
        _raise_if(context, builder, is_outside, IndexError)
    items = builder.load(builder.bitcast(vector, ADDRESS.as_pointer()))
    _tagged(builder, items, f"header {ITEMS}")
    if kind.bits < WORD.width:
        return builder.gep(builder.bitcast(items, ir.IntType(kind.bits).as_pointer()), [index])
    return builder.gep(items, [builder.mul(index, WORD(kind.bits // WORD.width))])


def _item(context: Any, builder: Any, kind: VectorType, vector: Any, index: Any) -> Any:
    place = _place(context, builder, kind, vector, index)
    if kind.bits < WORD.width:
        return builder.sext(_tagged(builder, builder.load(place), kind.name), WORD)
    return _read(context, builder, place, kind.item, kind.name)


def _write_item(builder: Any, kind: VectorType, place: Any, value: Any) -> None:
    if kind.bits < WORD.width:
        value = builder.trunc(value, ir.IntType(kind.bits))
    _write(builder, place, value, kind.name)


def _lengthen(context: Any, builder: Any, kind: VectorType, vector: Any) -> Any:
    """Add one item, not yet written, and give its place."""
    length, capacity = _header(builder, vector, LENGTH), _header(builder, vector, CAPACITY)
    with builder.if_then(builder.icmp_signed(">=", length, capacity), likely=False):
        has_grown = builder.call(_grow(builder.module), [vector, WORD(kind.bits // 8)])
        _raise_if(context, builder, builder.not_(has_grown), MemoryError)
    _set_header(builder, vector, LENGTH, builder.add(length, WORD(1)))
    return _place(context, builder, kind, vector, length)


def _grow(module: Any) -> Any:
    """The function that doubles a list's room, given the bytes in an item. False if it cannot."""
    signature = ir.FunctionType(ir.IntType(1), [ADDRESS, WORD])
    function = cgutils.get_or_insert_function(module, signature, "kenzan_grow_vector")
    if function.is_declaration:
        function.linkage = "linkonce_odr"
        function.attributes.add("noinline")
        builder: Any = ir.IRBuilder(function.append_basic_block())
        vector, item_bytes = function.args
        capacity = _header(builder, vector, CAPACITY)
        with builder.if_then(builder.icmp_signed("<", capacity, WORD(0))):
            builder.ret(cgutils.false_bit)
        capacity = builder.add(builder.add(capacity, capacity), WORD(4))
        arguments = [_header(builder, vector, ITEMS), builder.mul(capacity, item_bytes)]
        items = builder.call(_c_function(module, "PyMem_RawRealloc", WORD, 2), arguments)
        with builder.if_then(builder.icmp_signed("==", items, WORD(0))):
            builder.ret(cgutils.false_bit)
        _set_header(builder, vector, ITEMS, items)
        _set_header(builder, vector, CAPACITY, capacity)
        builder.ret(cgutils.true_bit)
    return function


def _c_function(module: Any, name: str, result: Any, arguments: int) -> Any:
    return cgutils.get_or_insert_function(module, ir.FunctionType(result, [WORD] * arguments), name)


@templates.infer_getattr
class _StructFields(templates.AttributeTemplate):
    key = StructType

    def generic_resolve(self, kind: StructType, name: str) -> Any:
        return numba_type(fields_of(kind.struct)[name].annotation)


@lower_getattr_generic(StructType)
def get_field(context: Any, builder: Any, kind: StructType, struct: Any, name: str) -> Any:
    offset, annotation = fields_of(kind.struct)[name]
    return _read(
        context, builder, builder.gep(struct, [WORD(offset)]), numba_type(annotation), name
    )


@lower_setattr_generic(StructType)
def set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    offset, annotation = fields_of(signature.args[0].struct)[name]
    value = context.cast(builder, args[1], signature.args[1], numba_type(annotation))
    _write(builder, builder.gep(args[0], [WORD(offset)]), value, name)


@templates.infer_getattr
class _ListMethods(templates.AttributeTemplate):
    key = VectorType

    @templates.bound_function("vector.append")
    def resolve_append(self, kind: VectorType, _args: Any, _keywords: Any) -> Any:
        return types.none(kind.item)

    @templates.bound_function("vector.pop")
    def resolve_pop(self, kind: VectorType, _args: Any, _keywords: Any) -> Any:
        return kind.item()

    @templates.bound_function("vector.clear")
    def resolve_clear(self, _kind: VectorType, _args: Any, _keywords: Any) -> Any:
        return types.none()


def _on_lists(function: Any, signature: Callable[[VectorType], Any], arity: int) -> Any:
    """Give one of Python's own functions a signature on lists. The result registers its code."""

    def typer(_self: Any, args: Any, _keywords: Any) -> Any:
        return signature(args[0]) if isinstance(args[0], VectorType) else None

    template = type("OnLists", (templates.AbstractTemplate,), {"generic": typer})
    register: Any = templates.infer_global(function)
    register(template)
    return lower_builtin(function, VectorType, *[types.Any] * (arity - 1))


@_on_lists(len, lambda kind: types.int64(kind), 1)
def length_of(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return _header(builder, args[0], LENGTH)


@_on_lists(operator.getitem, lambda kind: kind.item(kind, types.int64), 2)
def get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _item(context, builder, signature.args[0], *args)


@_on_lists(operator.setitem, lambda kind: types.none(kind, types.int64, kind.item), 3)
def set_item(context: Any, builder: Any, signature: Any, args: Any) -> None:
    kind = signature.args[0]
    _write_item(builder, kind, _place(context, builder, kind, *args[:2]), args[2])


@lower_builtin("vector.append", VectorType, types.Any)
def append(context: Any, builder: Any, signature: Any, args: Any) -> None:
    kind = signature.args[0]
    _write_item(builder, kind, _lengthen(context, builder, kind, args[0]), args[1])


@lower_builtin("vector.pop", VectorType)
def pop(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    last = builder.sub(_header(builder, args[0], LENGTH), WORD(1))
    item = _item(context, builder, signature.args[0], args[0], last)
    _set_header(builder, args[0], LENGTH, last)
    return item


@lower_builtin("vector.clear", VectorType)
def clear(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
    _set_header(builder, args[0], LENGTH, WORD(0))


@lower_builtin("getiter", VectorType)
def start_loop(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    """A cursor is two words on the stack: the list, and the next index."""
    cursor = cgutils.alloca_once(builder, WORD, size=2)
    builder.store(args[0], builder.bitcast(cursor, ADDRESS.as_pointer()))
    builder.store(WORD(0), builder.gep(cursor, [WORD(1)]))
    return cursor


@lower_builtin("iternext", CursorType)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def advance_loop(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    vector = builder.load(builder.bitcast(args[0], ADDRESS.as_pointer()))
    index = builder.load(counter := builder.gep(args[0], [WORD(1)]))
    result.set_valid(is_inside := builder.icmp_signed("<", index, _header(builder, vector, LENGTH)))
    with builder.if_then(is_inside):
        result.yield_(_item(context, builder, signature.args[0].vector, vector, index))
        builder.store(builder.add(index, WORD(1)), counter)


def truncate(_context: Any, kind: VectorType, _length: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        _set_header(builder, args[0], LENGTH, args[1])

    return types.none(kind, types.int64), generate


def append_empty(_context: Any, kind: VectorType) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        inner = _lengthen(context, builder, kind, args[0])
        for word in range(LIST_WORDS):
            _set_header(builder, inner, word, WORD(0))

    return types.none(kind), generate


@intrinsic
def free(_context: Any, kind: VectorType) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        c_free = _c_function(builder.module, "PyMem_RawFree", ir.VoidType(), 1)
        builder.call(c_free, [_header(builder, args[0], ITEMS)])

    return types.none(kind), generate


def pointer_to(annotation: Any) -> Any:
    """A compiled function that takes an address, and gives the struct or list that is there."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], ADDRESS)

    return intrinsic(lambda _context, _address: (numba_type(annotation)(types.int64), generate))
