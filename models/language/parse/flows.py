"""Finds the parts of a rule that can be followed a step at a time, along a path or a plan.

In `not any(a == b for a, b in windows(types, 2))`, the list `types` flows through `windows` into
`any`, whose result is a *reading*; the *verdict* is `not` that reading. This module finds that
shape and no more. Each side says for itself what the stages do and what they must remember.
"""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from .definitions import Definition
from .mentions import (
    Mentions,
    argument_names,
    bound_names,
    free_names,
    substituted,
    with_children,
)
from .syntax import ParsedText

# What a stage's code calls the items that have just come in, and its result so far.
ITEMS, SO_FAR = "$items", "$so_far"


@dataclass(frozen=True)
class Flow:
    """One stage, such as "windows", with those that feed it.

    `code` is the rule's own expression for the stage, and `constant` the one for its width, its
    start or the numbers that a count is compared with. `size` is how many items a slice takes.
    """

    stage: str
    inputs: tuple[Flow, ...] = ()
    code: Definition | None = None
    constant: Definition | None = None
    size: int = 0
    name: str = ""


@dataclass(frozen=True)
class Condition:
    """A part of a rule that must hold. `verdict` calls each reading by its name."""

    verdict: Definition
    readings: Mapping[str, Flow]
    arguments: Mapping[str, Any]


class _Opaque(Exception):
    """The expression needs a whole list at once, or some other measure of the answer."""


class FlowReader:
    """Reads one use of a rule. `measures` are all the names that depend on the answer."""

    def __init__(
        self,
        rule: Definition,
        arguments: Mapping[str, Any],
        definitions: Mapping[str, Definition],
        lists: Collection[str],
        measures: Collection[str],
    ) -> None:
        self._rule, self._definitions, self._mentions = rule, definitions, Mentions(definitions)
        self._lists, self._measures = set(lists) - set(definitions), {*lists, *measures}
        self._given = {k: v for k, v in arguments.items() if v in [*self._lists]}
        self._arguments = {k: v for k, v in arguments.items() if k not in self._given}
        self._readings: dict[str, Flow] = {}

    def conditions(self) -> list[Condition | None]:
        """The parts between its `and`s, with None for each that cannot be followed."""
        passed = argument_names([*self._arguments.values()]) - set(self._definitions)
        lists = {key: ast.Name(name) for key, name in self._given.items()}
        tree = self._substituted(self._rule.body.tree, lists)
        if tree is None or passed & self._measures or self._lists & set(self._arguments):
            return [None]
        return [self._condition(part) for part in self._parts(tree)]

    def _parts(self, node: ast.expr) -> Iterator[ast.expr]:
        node = self._expanded(node)
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
            for operand in node.values:
                yield from self._parts(operand)
        else:
            yield node

    def _condition(self, node: ast.expr) -> Condition | None:
        self._readings = {}
        try:
            return Condition(self._code(self._verdict(node)), self._readings, self._arguments)
        except _Opaque:
            return None

    def _verdict(self, node: Any) -> Any:
        """The expression, with a call in place of each reading."""
        if not self._varies(node):
            return node
        node = self._expanded(node)
        try:
            return self._reading(node)
        except _Opaque:
            pass
        match node:
            case ast.Name() | ast.Lambda():
                raise _Opaque
            case ast.GeneratorExp() | ast.ListComp():
                self._code(self._looping(node, ast.Name(ITEMS)))
                return self._looping(node, self._verdict(node.generators[0].iter))
        return with_children(node, self._verdict)

    def _reading(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Compare(ops=[ast.In() | ast.NotIn() as op], comparators=[items]):
                test = self._code(ast.Compare(node.left, [ast.In()], [ast.Name(ITEMS)]))
                found = self._named(Flow("any", (self._flow(items),), test))
                return found if isinstance(op, ast.In) else ast.UnaryOp(ast.Not(), found)
            case ast.Compare():
                return self._compared_count(node)
            case ast.Subscript(value=items, slice=part):
                return ast.Subscript(self._named(self._end(self._flow(items), part)), part)
        return self._named(self._total(node))

    def _compared_count(self, node: ast.Compare) -> ast.expr:
        """A count that only rises, and is only compared with constants, can stop past them."""
        sides = [node.left, *node.comparators]
        place = next(i for i, side in enumerate(sides) if self._varies(side))
        count = self._total(self._expanded(sides[place]))
        rises = count.stage == "len" or (count.stage == "sum" and _is_unsigned(count.inputs[0]))
        if not rises or any(isinstance(op, ast.In | ast.NotIn) for op in node.ops):
            raise _Opaque
        limits = self._code(ast.Tuple(sides[:place] + sides[place + 1 :]))
        sides[place] = self._named(Flow(count.stage, count.inputs, constant=limits))
        return ast.Compare(sides[0], node.ops, sides[1:])

    def _total(self, node: ast.expr) -> Flow:
        match self._built_in(node):
            case ("all" | "any" as name, [ast.GeneratorExp() as loop], {}):
                lazy = _call(name, self._looping(loop, ast.Name(ITEMS)))
                return Flow(name, (self._flow(loop.generators[0].iter),), self._code(lazy))
            case ("all" | "any" as name, [items], {}):
                return Flow(name, (self._flow(items),), self._code(_call(name, ast.Name(ITEMS))))
            case ("sum" | "len" | "min" | "max" | "distinct" as name, [items], named) if not named:
                return Flow(name, (self._flow(items),))
            case ("reduce", [step, items, *start], named) if not named:
                return self._folding("reduce", items, step, *start)
        raise _Opaque

    def _end(self, flow: Flow, part: ast.expr) -> Flow:
        """The few items at one end of a list among which an index or a slice chooses."""
        if not isinstance(part, ast.Slice):
            index = _literal(part)
            return Flow("head", (flow,), size=index + 1) if index >= 0 else _tail(flow, index)
        start = _literal(part.lower, 0)
        if part.step is None and start >= 0 and (stop := _literal(part.upper)) >= 0:
            return Flow("head", (flow,), size=stop)
        if part.step is None and start < 0 and _literal(part.upper, -1) < 0:
            return _tail(flow, start)
        raise _Opaque

    def _flow(self, node: ast.expr) -> Flow:
        if not self._varies(node):
            return Flow("fixed", constant=self._code(node))
        match node := self._expanded(node):
            case ast.Name(id=name) if name in self._lists:
                return Flow("source", name=name)
            case ast.GeneratorExp() | ast.ListComp():
                code = self._code(self._looping(node, ast.Name(ITEMS)))
                return Flow("each", (self._flow(node.generators[0].iter),), code)
            case ast.BinOp(op=ast.Add()) if not self._varies(node.left):
                return Flow("join", (self._flow(node.left), self._flow(node.right)))
            case ast.Subscript(value=items, slice=ast.Slice(step=None) as part):
                return _sliced(self._flow(items), part)
        match self._built_in(node):
            case ("windows", [items, width], _):
                return Flow("windows", (self._flow(items),), constant=self._code(width))
            case ("zip", lists, _):
                return Flow("zip", tuple(map(self._flow, lists)))
            case ("enumerate", [items, *start], named):
                first = [*start, *named.values(), ast.Constant(0)][0]
                return Flow("enumerate", (self._flow(items),), constant=self._code(first))
            case ("accumulate", [items, *step], named):
                return self._folding("accumulate", items, [*step, None][0], *named.values())
        raise _Opaque

    def _folding(self, stage: str, items: ast.expr, step: ast.expr | None, *start: Any) -> Flow:
        if "reduce" in self._definitions or "reduce" in self._arguments:
            raise _Opaque
        new, old = ast.Name(ITEMS), ast.Name(SO_FAR)
        added = ast.BinOp(old, ast.Add(), ast.Subscript(new, ast.Constant(0)))
        code = self._code(added if step is None else _call("reduce", step, new, old))
        first = self._code(start[0]) if start else None
        return Flow(stage, (self._flow(items),), code, first)

    def _built_in(self, node: ast.expr) -> tuple[str, list[ast.expr], dict[Any, ast.expr]] | None:
        if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Name):
            return None
        if node.func.id in self._definitions:
            return None
        return node.func.id, node.args, {each.arg: each.value for each in node.keywords}

    def _expanded(self, node: Any) -> Any:
        """A definition's body in place of its use, where its arguments are names or literals."""
        head, args = (node.func, node.args) if isinstance(node, ast.Call) else (node, [])
        if not isinstance(head, ast.Name) or head.id in self._arguments or not self._varies(node):
            return node
        definition = self._definitions.get(head.id)
        if not definition or len(args) != len(definition.parameters):
            return node
        if not all(self._is_atom(arg) for arg in args):
            return node
        body, parameters = definition.body.tree, definition.parameters
        if free_names(body, frozenset(parameters)) & set(self._arguments):
            return node
        inner = self._substituted(body, dict(zip(parameters, args, strict=True)))
        return node if inner is None else self._expanded(inner)

    def _is_atom(self, node: ast.expr) -> bool:
        """Whether working it out cannot raise, so that it does not matter if that is skipped."""
        if isinstance(node, ast.List | ast.Tuple):
            return all(map(self._is_atom, node.elts))
        if isinstance(node, ast.Name) and (definition := self._definitions.get(node.id)):
            return isinstance(definition.body.tree, ast.Constant)
        return isinstance(node, ast.Name | ast.Constant)

    def _substituted(self, body: ast.expr, values: Mapping[str, ast.expr]) -> ast.expr | None:
        called = {getattr(n.func, "id", "") for n in ast.walk(body) if isinstance(n, ast.Call)}
        involved = set(values).union(*map(free_names, values.values()))
        return None if involved & (bound_names(body) | called) else substituted(body, values)

    def _varies(self, node: ast.AST) -> bool:
        return not self._measures.isdisjoint(self._mentions.of(node, frozenset(self._arguments)))

    def _looping(self, node: ast.GeneratorExp | ast.ListComp, items: ast.expr) -> ast.expr:
        first, *inner = node.generators
        return type(node)(node.elt, [ast.comprehension(first.target, items, first.ifs, 0), *inner])

    def _named(self, reading: Flow) -> ast.expr:
        self._readings[name := f"${len(self._readings)}"] = reading
        return _call(name)

    def _code(self, node: ast.expr) -> Definition:
        if self._varies(node):
            raise _Opaque
        tree = ast.fix_missing_locations(node)
        return Definition("", (), ParsedText("", tree, frozenset()), self._rule.path)


def _call(name: str, *args: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name), list(args), [])


def _literal(node: ast.expr | None, default: int | None = None) -> int:
    match node:
        case ast.Constant(value=int(number)):
            return number
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
            return -number
        case None if default is not None:
            return default
    raise _Opaque


def _tail(flow: Flow, index: int) -> Flow:
    return Flow("tail", (flow,), size=-index)


def _sliced(flow: Flow, part: ast.Slice) -> Flow:
    if (start := _literal(part.lower, 0)) < 0:
        raise _Opaque
    if part.upper:
        stop = _literal(part.upper)
        flow = Flow("take" if stop >= 0 else "hold back", (flow,), size=abs(stop))
    return Flow("skip", (flow,), size=start) if start else flow


def _is_unsigned(flow: Flow) -> bool:
    """Whether the items are written as comparisons, or as a number with no minus sign."""
    loop = flow.code.body.tree if flow.stage == "each" and flow.code else None
    return isinstance(loop, ast.GeneratorExp | ast.ListComp) and _is_truth_or_literal(loop.elt)


def _is_truth_or_literal(node: ast.expr) -> bool:
    if isinstance(node, ast.BoolOp):
        return all(map(_is_truth_or_literal, node.values))
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    return is_negation or isinstance(node, ast.Compare | ast.Constant)
