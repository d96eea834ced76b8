"""Tells which actions' conditions hold in a state, without evaluating any of them twice.

A condition is split into parts that each read few variables. A part remembers its answers in a
decision tree, which grows as the plain evaluator shows which variable it reads next.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from ...models.declared.partial import PartialAssignment, Test, Undecided
from ...models.plan.puzzle import PlanPuzzle
from ...models.plan.verify import GroundAction, State, ground_actions

_DEEPEST = 8  # a part that reads more variables than this seldom sees the same values again

# An answer, or else a variable's number and the tree for each of its values seen so far.
_Tree: TypeAlias = "bool | tuple[int, dict[int, _Tree]]"


class Conditions:
    def __init__(self, puzzle: PlanPuzzle) -> None:
        self._partial = PartialAssignment(
            puzzle.givens, puzzle.extents, puzzle.declared.definitions
        )
        self._actions: list[tuple[GroundAction, list[tuple[Test, _Tree]]]] = []
        for action in ground_actions(puzzle).values():
            parts = self._partial.conjuncts(action.operator.when, action.arguments)
            trees = [(part, _outcome(part)) for part in parts]
            if not any(tree is False for _, tree in trees):
                self._actions.append((action, [each for each in trees if each[1] is not True]))

    def allowed(self, state: State) -> Iterator[GroundAction]:
        values = list(_flattened(tuple(state.values())))
        for action, parts in self._actions:
            for part, tree in parts:
                node = tree
                while type(node) is tuple:
                    node = node[1].get(values[node[0]])
                if not (self._learn(part, tree, values) if node is None else node):
                    break
            else:
                yield action

    def _learn(self, part: Test, node: _Tree, values: Sequence[int]) -> bool:
        variables, read = self._partial.variables, list[int]()
        try:
            while type(node) is tuple and len(read) < _DEEPEST:
                number, children = node
                read.append(number)
                self._partial.assign(variables[number], values[number])
                if values[number] not in children:
                    children[values[number]] = _outcome(part)
                node = children[values[number]]
            if type(node) is bool:
                return node
            read = list(range(len(values)))
            for variable, value in zip(variables, values, strict=True):
                self._partial.assign(variable, value)
            return part()
        finally:
            for number in read:
                self._partial.unassign(variables[number])


def _outcome(part: Test) -> _Tree:
    try:
        return part()
    except Undecided as stop:
        return stop.variable.number, {}


def _flattened(values: tuple[object, ...]) -> Iterator[int]:
    for value in values:
        if isinstance(value, int):
            yield value
        elif isinstance(value, tuple):
            yield from _flattened(value)
