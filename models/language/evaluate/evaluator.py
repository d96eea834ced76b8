"""Evaluates a rule's syntax tree on plain values: whole numbers, fractions, text and tuples."""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from ...core.checkpoints import checkpoint
from ...errors import InputError
from ..parse.definitions import Definition, Names
from ..parse.limits import HEAVY_STEP, StepCounter, TooLarge
from ..parse.memo import Memo
from .functions import FUNCTIONS
from .operators import OPERATORS, arithmetic, compare

_REFERENCE = re.compile(r"\w+(\[-?\d{1,9}\])*")
_steps_taken = itertools.count()


def evaluate(
    formula: Definition,
    names: Names,
    definitions: Mapping[str, Definition],
    arguments: Names | None = None,
) -> Any:
    """The formula's value, or None where Python would raise, as on dividing by zero."""
    try:
        return _Evaluator(names, definitions).enter(formula, arguments or {})
    except TooLarge as error:
        raise TooLarge(error.cause, formula.path) from None
    except RecursionError:
        raise TooLarge("this nests too deeply", formula.path) from None
    except NameError as error:
        raise InputError(str(error), formula.path) from None
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return None


def argument(written: Any, names: Names) -> Any:
    """The value of a rule's argument. Text such as `r1c1` or `q[0]` stands for what it names."""
    if isinstance(written, list):
        return tuple(argument(item, names) for item in written)
    if not isinstance(written, str):
        return written
    name, *indices = (
        written.replace("]", "").split("[") if _REFERENCE.fullmatch(written) else [written]
    )
    try:
        value = names[name if name in names else name.lower()]
        for index in indices:
            value = value[int(index)]
    except (LookupError, TypeError):
        return written
    return written if callable(value) else value


class _Evaluator:
    """One evaluation of one rule. A scope holds the parameters and loop variables in force."""

    def __init__(self, names: Names, definitions: Mapping[str, Definition]) -> None:
        self._names, self._definitions = names, definitions
        self._steps, self._memo = StepCounter(), Memo()
        self._defined: dict[str, Any] = {}  # the values of definitions with no parameters

    def enter(self, definition: Definition, arguments: Names) -> Any:
        self._steps.spend(HEAVY_STEP if definition.body.names else 1)
        return self._value(definition.body.tree, arguments)

    def _value(self, node: ast.expr, scope: Names) -> Any:
        if type(node) is ast.Name and node.id in scope:
            return scope[node.id]
        return _METHODS[type(node)](self, node, scope)

    def _constant(self, node: ast.Constant, scope: Names) -> Any:
        return node.value

    def _name(self, node: ast.Name, scope: Names) -> Any:
        if node.id in self._names:
            return self._names[node.id]
        if node.id in self._definitions:
            if node.id not in self._defined:
                self._defined[node.id] = self.enter(self._definitions[node.id], {})
            return self._defined[node.id]
        raise NameError(f"unknown name {node.id!r}")

    def _list(self, node: ast.List | ast.Tuple, scope: Names) -> Any:
        return tuple([self._value(item, scope) for item in node.elts])

    def _mapping(self, node: ast.Dict, scope: Names) -> Any:
        pairs = zip(node.keys, node.values, strict=True)
        return {self._value(key, scope): self._value(item, scope) for key, item in pairs if key}

    def _lambda(self, node: ast.Lambda, scope: Names) -> Any:
        outer, parameters = dict(scope), [each.arg for each in node.args.args]

        def call(*args: Any) -> Any:
            checkpoint(next(_steps_taken))
            self._steps.spend(HEAVY_STEP)
            return self._value(node.body, outer | dict(zip(parameters, args, strict=True)))

        return call

    def _unary(self, node: ast.UnaryOp, scope: Names) -> Any:
        return OPERATORS[type(node.op)](self._value(node.operand, scope))

    def _binary(self, node: ast.BinOp, scope: Names) -> Any:
        left, right = self._value(node.left, scope), self._value(node.right, scope)
        return arithmetic(node.op, left, right, self._steps)

    def _and_or(self, node: ast.BoolOp, scope: Names) -> Any:
        for operand in node.values[:-1]:
            value = self._value(operand, scope)
            if bool(value) == isinstance(node.op, ast.Or):
                return value
        return self._value(node.values[-1], scope)

    def _comparison(self, node: ast.Compare, scope: Names) -> Any:
        left = self._value(node.left, scope)
        for place, op in enumerate(node.ops):
            right = self._value(node.comparators[place], scope)
            if not compare(op, left, right, self._steps):
                return False
            left = right
        return True

    def _conditional(self, node: ast.IfExp, scope: Names) -> Any:
        return self._value(node.body if self._value(node.test, scope) else node.orelse, scope)

    def _subscript(self, node: ast.Subscript, scope: Names) -> Any:
        items, index = self._value(node.value, scope), self._value(node.slice, scope)
        if type(index) is slice:
            self._steps.spend(len(items))
        return items[index]

    def _slice(self, node: ast.Slice, scope: Names) -> Any:
        ends = (node.lower, node.upper, node.step)
        return slice(*[None if end is None else self._value(end, scope) for end in ends])

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp, scope: Names) -> Any:
        return tuple(self._loop(node.elt, node.generators, scope))

    def _loop(
        self, body: ast.expr, loops: Sequence[ast.comprehension], scope: Names
    ) -> Iterator[Any]:
        loop, *inner_loops = loops
        items = self._value(loop.iter, scope)
        self._steps.spend(len(items))
        inner = dict(scope)
        for item in items:
            checkpoint(next(_steps_taken))
            _assign(loop.target, item, inner)
            for test in loop.ifs:
                if not self._value(test, inner):
                    break
            else:
                if inner_loops:
                    yield from self._loop(body, inner_loops, inner)
                else:
                    yield self._value(body, inner)

    def _call(self, node: ast.Call, scope: Names) -> Any:
        assert isinstance(node.func, ast.Name)
        name, first = node.func.id, node.args[0] if node.args else None
        if name in ("all", "any") and isinstance(first, ast.GeneratorExp):
            lazy = self._loop(first.elt, first.generators, scope)  # so that they can stop early
            return FUNCTIONS[name](self._steps, lazy)
        if (value := self._memo.recall(node, scope)) is not None:
            return value
        args: list[Any] = []
        for arg in node.args:
            if isinstance(arg, ast.Starred):
                args += self._value(arg.value, scope)
            else:
                args.append(self._argument(arg, scope))
        named = {str(each.arg): self._argument(each.value, scope) for each in node.keywords}
        value = self._called(name, scope, *args, **named)
        self._memo.keep(node, scope, value)
        return value

    def _argument(self, node: ast.expr, scope: Names) -> Any:
        if isinstance(node, ast.Name) and node.id not in scope and node.id not in self._names:
            definition = self._definitions.get(node.id)
            if definition.parameters if definition else node.id in FUNCTIONS:
                return partial(self._called, node.id, {})
        return self._value(node, scope)

    def _called(self, name: str, scope: Names, /, *args: Any, **named: Any) -> Any:
        checkpoint(next(_steps_taken))
        self._steps.spend(sum([len(arg) for arg in args if isinstance(arg, (tuple, str))]))
        if callable(function := scope.get(name)):
            return function(*args, **named)
        if definition := self._definitions.get(name):
            return self.enter(definition, dict(zip(definition.parameters, args, strict=True)))
        if callable(function := self._names.get(name)):
            return function(*args, **named)
        if name in FUNCTIONS:
            return FUNCTIONS[name](self._steps, *args, **named)
        raise NameError(f"unknown function {name!r}")


def _assign(target: ast.expr, value: Any, scope: dict[str, Any]) -> None:
    if isinstance(target, ast.Name):
        scope[target.id] = value
    else:
        assert isinstance(target, (ast.Tuple, ast.List))
        for part, item in zip(target.elts, value, strict=True):
            _assign(part, item, scope)


_METHODS: dict[type, Callable[[_Evaluator, Any, Names], Any]] = {
    ast.Constant: _Evaluator._constant,
    ast.Name: _Evaluator._name,
    ast.List: _Evaluator._list,
    ast.Tuple: _Evaluator._list,
    ast.Dict: _Evaluator._mapping,
    ast.Lambda: _Evaluator._lambda,
    ast.UnaryOp: _Evaluator._unary,
    ast.BinOp: _Evaluator._binary,
    ast.BoolOp: _Evaluator._and_or,
    ast.Compare: _Evaluator._comparison,
    ast.IfExp: _Evaluator._conditional,
    ast.Subscript: _Evaluator._subscript,
    ast.Slice: _Evaluator._slice,
    ast.ListComp: _Evaluator._comprehension,
    ast.GeneratorExp: _Evaluator._comprehension,
    ast.Call: _Evaluator._call,
}
