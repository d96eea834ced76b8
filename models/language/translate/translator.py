"""Translates a rule's syntax tree into an expression over a model's variables."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress, count
from typing import Any

from ...core.checkpoints import checkpoint
from ...core.expressions import Expr, Value, all_of, any_of, is_condition, negation
from ...errors import InputError, InputWarning, unknown
from ..parse.definitions import Definition, Names
from ..parse.limits import HEAVY_STEP, TooLarge
from ..parse.memo import Memo
from . import operators, values
from .closures import Closure, apply
from .functions import FUNCTIONS
from .values import Translation, VariableList, Word, by_cases, members, truth

_steps_taken = count()
_ITEM = re.compile(r"(\w+)((?:\[-?\d{1,9}\])+)")


def argument(value: Any, names: Names) -> Any:
    """A rule's value, with each name such as `r1c1` or `q[0]` replaced by what it stands for."""
    if isinstance(value, list):
        return tuple(argument(item, names) for item in value)
    if not isinstance(value, str):
        return value
    item = _ITEM.fullmatch(value)
    name = item[1] if item else value
    found = names.get(name, names.get(name.lower()))
    for index in map(int, re.findall(r"-?\d+", item[2]) if item else ()):
        found = (
            found[index] if isinstance(found, tuple) and -len(found) <= index < len(found) else None
        )
    return Word(value) if found is None or callable(found) else found


class Translator:
    """Translates rules that use these names. With `warns`, a likely slip gets a warning."""

    def __init__(
        self, names: Names, definitions: Mapping[str, Definition], *, warns: bool = False
    ) -> None:
        self._names, self._definitions, self._warns = names, definitions, warns
        self._state = Translation()
        self._memo = Memo()
        self._defined: dict[str, Any] = {}  # the values of definitions with no parameters
        self._current: Definition
        self._repeats = 1  # how often the loops around the current node will run it

    def condition(self, rule: Definition, arguments: Names, part: ast.expr | None = None) -> Value:
        """The condition that the rule, or a part of it, holds and that Python would not raise.

        May raise `Breaks`.
        """
        value = self._start(rule, arguments, part)
        if isinstance(value, tuple | VariableList | str | dict) or callable(value):
            hint = "; put it in all(...)" if isinstance(value, tuple | VariableList) else ""
            cause = f"a rule must be true or false, not {values.describe(value)}{hint}"
            raise InputError(cause, rule.path, 0)
        return all_of((*self._state.obligations, truth(value)))

    def parts(self, rule: Definition, arguments: Names) -> list[tuple[ast.expr, Names]]:
        """Split the rule at `and` and `all` into expressions that must hold, with their scopes."""
        self._state, self._current, self._repeats = Translation(), rule, 1
        return self._parts(rule.body.tree, arguments)

    def _parts(self, node: ast.expr, scope: Names) -> list[tuple[ast.expr, Names]]:
        match node:
            case ast.BoolOp(op=ast.And()):
                return [part for operand in node.values for part in self._parts(operand, scope)]
            case ast.Call(func=ast.Name(id="all"), args=[ast.GeneratorExp() as loops]):
                if (scopes := self._unrolled(loops.generators, scope)) is not None:
                    return [(loops.elt, inner) for inner in scopes]
        return [(node, scope)]

    def _unrolled(self, loops: list[ast.comprehension], scope: Names) -> Sequence[Names] | None:
        """List the scope of each iteration, or give None if variables decide which ones run."""
        scopes: Sequence[Names] = [scope]
        for loop in loops:
            lists = [self._value(loop.iter, outer) for outer in scopes]
            if not all(isinstance(items, tuple) for items in lists):
                return None
            turns = zip(scopes, lists, strict=True)
            scopes = [_bound(s, loop.target, item) for s, items in turns for item in items]
            for test in loop.ifs:
                passes = [truth(self._value(test, inner)) for inner in scopes]
                if any(isinstance(verdict, Expr) for verdict in passes):
                    return None
                scopes = list(compress(scopes, passes))
        return None if self._state.obligations else scopes

    def value(self, formula: Definition, arguments: Names) -> tuple[Any, Value]:
        """The formula's value, of any type, and the condition that Python would not raise."""
        return self._start(formula, arguments), all_of(self._state.obligations)

    def number(self, formula: Definition) -> tuple[Value, Value]:
        """The formula's value, and the condition that Python would not raise."""
        value = self._start(formula, {})
        if not isinstance(value, int | Expr):
            raise InputError(f"expected a number, not {values.describe(value)}", formula.path, 0)
        return value, all_of(self._state.obligations)

    def plain(self, formula: Definition, arguments: Names) -> Any:
        """The value where every name is a constant. May raise `Breaks` or `Fails`."""
        self._state, self._current, self._repeats = Translation(), formula, 1
        with self._state.case():
            return self._enter(formula, arguments)

    def _start(self, definition: Definition, arguments: Names, part: ast.expr | None = None) -> Any:
        self._state, self._current, self._repeats = Translation(), definition, 1
        try:
            value = self._value(part, arguments) if part else self._enter(definition, arguments)
        except RecursionError:
            raise TooLarge("this nests too deeply", definition.path) from None
        if self._warns and self._state.slip:
            warnings.warn(
                str(InputError(self._state.slip, definition.path)), InputWarning, stacklevel=2
            )
        return value

    def _enter(self, definition: Definition, arguments: Names) -> Any:
        self._state.spend(HEAVY_STEP if definition.body.names else 1)
        return self._within(definition, definition.body.tree, arguments)

    def _within(self, definition: Definition, node: ast.expr, scope: Names) -> Any:
        checkpoint(next(_steps_taken))
        outer, self._current = self._current, definition
        try:
            return self._value(node, scope)
        finally:
            self._current = outer

    def _value(self, node: ast.expr, scope: Names) -> Any:
        if type(node) is ast.Name and node.id in scope:
            return scope[node.id]
        try:
            return _METHODS[type(node)](self, node, scope)
        except InputError as error:
            if error.offset is not None:
                raise
            offset = self._current.body.offset(node)
            raise type(error)(error.cause, self._current.path, offset) from None

    def _constant(self, node: ast.Constant, scope: Names) -> Any:
        return node.value

    def _name(self, node: ast.Name, scope: Names) -> Any:
        if node.id in self._names:
            return self._names[node.id]
        definition = self._definitions.get(node.id)
        if definition and not definition.parameters:
            return self._defined_value(definition)
        if definition or node.id in FUNCTIONS:
            raise InputError(f"{node.id} needs its arguments in brackets")
        raise InputError(self._unknown("name", node.id, scope))

    def _defined_value(self, definition: Definition) -> Any:
        if definition.name in self._defined:
            return self._defined[definition.name]
        obligations, repeats = len(self._state.obligations), self._repeats
        self._repeats = 1  # it is worked out once, however many loops are around it
        value, self._repeats = self._enter(definition, {}), repeats
        if len(self._state.obligations) == obligations:  # or another branch would need its own
            self._defined[definition.name] = value
        return value

    def _unknown(self, what: str, name: str, scope: Names) -> str:
        message = unknown(what, name, [*scope, *self._definitions, *self._names, *FUNCTIONS])
        return f"{message} (text needs quotes)" if what == "name" and name.isupper() else message

    def _list(self, node: ast.List | ast.Tuple, scope: Names) -> Any:
        return tuple([self._value(item, scope) for item in node.elts])

    def _mapping(self, node: ast.Dict, scope: Names) -> Any:
        keys = tuple(self._value(key, scope) for key in node.keys if key)
        if not values.is_plain(keys, self._state):
            raise InputError("a mapping's keys must be constants")
        return dict(zip(keys, [self._value(item, scope) for item in node.values], strict=True))

    def _lambda(self, node: ast.Lambda, scope: Names) -> Any:
        parameters, home = [each.arg for each in node.args.args], self._current

        def call(*args: Any) -> Any:
            if len(args) != len(parameters):
                cause = f"this lambda is given {len(args)} values, but takes {len(parameters)}"
                raise InputError(cause, home.path, home.body.offset(node))
            self._state.spend(HEAVY_STEP)
            return self._within(
                home, node.body, {**scope, **dict(zip(parameters, args, strict=True))}
            )

        return Closure(call, node, scope, self._names, self._definitions)

    def _binary(self, node: ast.BinOp, scope: Names) -> Any:
        left, right = self._value(node.left, scope), self._value(node.right, scope)
        return operators.arithmetic(node.op, left, right, self._state)

    def _unary(self, node: ast.UnaryOp, scope: Names) -> Any:
        operand = self._value(node.operand, scope)
        if isinstance(node.op, ast.Not):
            return negation(self._state.test(operand))
        sign = ast.Sub() if isinstance(node.op, ast.USub) else ast.Add()
        return operators.arithmetic(sign, 0, operand, self._state)

    def _and_or(self, node: ast.BoolOp, scope: Names) -> Any:
        is_or = isinstance(node.op, ast.Or)
        undecided: list[Any] = []
        with self._state.branch() as guards:
            for operand in node.values[:-1]:
                result = self._value(operand, scope)
                if isinstance(holds := self._state.test(result), Expr):
                    undecided.append(result)
                    guards.append(negation(holds) if is_or else holds)
                elif holds == is_or:
                    break
            else:
                result = self._value(node.values[-1], scope)
        for earlier in reversed(undecided):
            if _is_truth_value(earlier) and _is_truth_value(result):
                result = (any_of if is_or else all_of)((earlier, result))
            else:  # Python gives back an operand, not a truth value
                branches = (earlier, result) if is_or else (result, earlier)
                result = values.choose(truth(earlier), *branches, self._state)
        return result

    def _comparison(self, node: ast.Compare, scope: Names) -> Any:
        left = self._value(node.left, scope)
        if len(node.ops) == 1:
            right = self._value(node.comparators[0], scope)
            return operators.compare(node.ops[0], left, right, self._state)
        links: list[Value] = []
        for op, operand in zip(node.ops, node.comparators, strict=True):
            right = self._where(links, operand, scope)
            links.append(operators.compare(op, left, right, self._state))
            if links[-1] is False:
                break
            if links[-1] is True:
                links.pop()
            left = right
        return all_of(links)

    def _conditional(self, node: ast.IfExp, scope: Names) -> Any:
        test = self._state.test(self._value(node.test, scope))
        if not isinstance(test, Expr):
            return self._value(node.body if test else node.orelse, scope)
        then = self._where([test], node.body, scope)
        otherwise = self._where([negation(test)], node.orelse, scope)
        return values.choose(test, then, otherwise, self._state)

    def _where(self, conditions: list[Value], node: ast.expr, scope: Names) -> Any:
        if not conditions:
            return self._value(node, scope)
        with self._state.branch(*conditions):
            return self._value(node, scope)

    def _subscript(self, node: ast.Subscript, scope: Names) -> Any:
        items = self._value(node.value, scope)
        if isinstance(part := node.slice, ast.Slice):
            ends = [end and self._value(end, scope) for end in (part.lower, part.upper, part.step)]
            return operators.sliced(items, ends[0], ends[1], ends[2], self._state)
        return operators.subscript(items, self._value(part, scope), self._state)

    def _misplaced_slice(self, node: ast.Slice, scope: Names) -> Any:
        raise InputError("give each index its own brackets, as in q[0][1:]")

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp, scope: Names) -> Any:
        return values.collect(self._loop(node.elt, node.generators, scope, []))

    def _loop(
        self, body: ast.expr, loops: list[ast.comprehension], scope: Names, given: list[Value]
    ) -> Iterator[tuple[Value, Any]]:
        """Yield pairs lazily: the condition under which the loops produce an item, and the item."""
        (loop, *inner_loops), outer_repeats = loops, self._repeats
        items = list(members(self._where(given, loop.iter, scope)))
        self._state.spend(len(items), foreseen=outer_repeats * len(items))
        try:
            self._repeats *= len(items)
            for present, item in items:
                inner = _bound(scope, loop.target, item)
                conditions = given if present is True else [*given, present]
                for test in loop.ifs:
                    passes = self._state.test(self._where(conditions, test, inner))
                    if passes is False:
                        break
                    conditions = conditions if passes is True else [*conditions, passes]
                else:
                    if inner_loops:
                        yield from self._loop(body, inner_loops, inner, conditions)
                    elif conditions:
                        yield all_of(conditions), self._where(conditions, body, inner)
                    else:
                        yield True, self._value(body, inner)
        finally:
            self._repeats = outer_repeats

    def _call(self, node: ast.Call, scope: Names) -> Any:
        assert isinstance(node.func, ast.Name)
        name = node.func.id
        match node.args:
            case [ast.GeneratorExp() as lazy] if name in ("all", "any") and not node.keywords:
                return FUNCTIONS[name](
                    self._state, self._loop(lazy.elt, lazy.generators, scope, [])
                )
        if (value := self._memo.recall(node, scope)) is not None:
            return value
        obligations = len(self._state.obligations)
        args = [value for arg in node.args for value in self._arguments(arg, scope)]
        named = {str(each.arg): self._argument(each.value, scope) for each in node.keywords}
        value = self._called(name, scope, *args, **named)
        if len(self._state.obligations) == obligations:  # or another branch would need its own
            self._memo.keep(node, scope, value)
        return value

    def _arguments(self, node: ast.expr, scope: Names) -> tuple[Any, ...]:
        if isinstance(node, ast.Starred):
            return values.sequence(self._value(node.value, scope))
        return (self._argument(node, scope),)

    def _argument(self, node: ast.expr, scope: Names) -> Any:
        """An argument may also be the name of a function, as in `reduce(step, line, 0)`."""
        if isinstance(node, ast.Name) and node.id not in scope and node.id not in self._names:
            definition = self._definitions.get(node.id)
            if definition.parameters if definition else node.id in FUNCTIONS:
                call = partial(self._called, node.id, {})
                return Closure(call, node, {}, self._names, self._definitions)
        return self._value(node, scope)

    def _called(self, name: str, scope: Names, /, *args: Any, **named: Any) -> Any:
        checkpoint(next(_steps_taken))
        self._state.spend(sum([len(arg) for arg in args if isinstance(arg, (tuple, str))]))
        if callable(function := scope.get(name)):
            return apply(name, function, *args, **named)
        if definition := self._definitions.get(name):
            if named or len(args) != len(definition.parameters):
                raise InputError(f"expected {name}({', '.join(definition.parameters)})")
            return self._enter(definition, dict(zip(definition.parameters, args, strict=True)))
        if callable(function := self._names.get(name)):
            return by_cases(partial(apply, name, function, **named), args, self._state)
        if name in FUNCTIONS:
            return apply(name, FUNCTIONS[name], self._state, *args, **named)
        if name in scope or name in self._names:
            raise InputError(f"{name} is not a function")
        raise InputError(self._unknown("function", name, {}))


def _bound(scope: Names, target: ast.expr, item: Any) -> Names:
    """The scope of one turn of a loop."""
    checkpoint(next(_steps_taken))
    if isinstance(target, ast.Name):
        return {**scope, target.id: item}
    assert isinstance(target, (ast.Tuple, ast.List))
    if len(item := values.sequence(item)) != len(target.elts):
        raise InputError(f"cannot unpack {len(item)} values into {len(target.elts)} names")
    for part, value in zip(target.elts, item, strict=True):
        scope = _bound(scope, part, value)
    return scope


def _is_truth_value(value: Any) -> bool:
    return isinstance(value, (int, Expr)) and is_condition(value)


_METHODS: dict[type, Callable[[Translator, Any, Names], Any]] = {
    ast.Constant: Translator._constant,
    ast.Name: Translator._name,
    ast.List: Translator._list,
    ast.Tuple: Translator._list,
    ast.Dict: Translator._mapping,
    ast.Lambda: Translator._lambda,
    ast.BinOp: Translator._binary,
    ast.UnaryOp: Translator._unary,
    ast.BoolOp: Translator._and_or,
    ast.Compare: Translator._comparison,
    ast.IfExp: Translator._conditional,
    ast.Subscript: Translator._subscript,
    ast.Slice: Translator._misplaced_slice,
    ast.ListComp: Translator._comprehension,
    ast.GeneratorExp: Translator._comprehension,
    ast.Call: Translator._call,
}
