"""The user's own rules: `require`, uses of `define`, and Python functions."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..core.model import Model, Requirement
from ..errors import InputError, brief, unknown
from ..rules import Rule
from . import python_rules
from .evaluate import evaluator
from .parse.data import numbered, read_data, with_numbers
from .parse.definitions import Definition, Names, expression, read_definitions
from .parse.flows import Condition, FlowReader
from .parse.mentions import Mentions, argument_names
from .python_rules import Constant
from .translate import translator
from .translate.stamping import Stamper
from .translate.translator import Translator
from .translate.values import Breaks

__all__ = ["Constant", "Declared", "Names"]


class Declared:
    """Posts the rules on a model's variables, and checks them on a solution's numbers."""

    def __init__(
        self,
        rules: Sequence[Rule],
        define: Mapping[str, str],
        built_in: Collection[str],
        data: Names | None = None,
    ) -> None:
        self.data = read_data(data or {})
        self.definitions = read_definitions(define, built_in, self.data)
        self.rule_names = ["require", *(name for name in self.definitions if name not in self.data)]
        own = [(i, r) for i, r in enumerate(rules) if r.function or r.name in self.rule_names]
        self._uses = [self._use(index, rule) for index, rule in own]
        self.rules = tuple(rule for _, rule in own)
        self._use_of = {id(use.rule): use for use in self._uses}

    def mentions(self, name: str) -> bool:
        """Whether some rule may read this name."""
        if any(rule.function or name in str(rule.value) for rule in self.rules):
            return True
        return bool(self.rules) and any(name in d.body.names for d in self.definitions.values())

    @cached_property
    def reads(self) -> frozenset[str]:
        """The names that the rules in the rule language read, other than the user's own."""
        return frozenset[str]().union(*map(self.read_by, self.rules))

    def read_by(self, rule: Rule) -> set[str]:
        use = self._use_of[id(rule)]
        passed = argument_names([*use.arguments.values()]) - set(self.definitions)
        tree = use.definition.body.tree
        return passed | Mentions(self.definitions).of(tree, frozenset(use.arguments))

    def conditions(
        self, rule: Rule, lists: Collection[str], measures: Collection[str]
    ) -> list[Condition | None]:
        """The rule's parts, each as it can be followed along these lists, or else None."""
        use = self._use_of[id(rule)]
        if rule.function:
            return [None]
        reader = FlowReader(use.definition, use.arguments, self.definitions, lists, measures)
        return reader.conditions()

    def read_numerals_as_numbers(self) -> None:
        """Take "7" for 7 in every rule and constant, for a kind in which the two are one name."""
        self.data = numbered(self.data)
        self.definitions = {name: with_numbers(each) for name, each in self.definitions.items()}
        self._uses = [
            _Use(use.index, use.rule, with_numbers(use.definition), numbered(use.arguments))
            for use in self._uses
        ]
        self._use_of = {id(use.rule): use for use in self._uses}

    def try_out(self, model: Model, names: Names) -> None:
        """Raise an `InputError` for whatever is wrong with the rules, before any solver runs."""
        for name, definition in self.definitions.items():
            if name in names:
                raise InputError(f"the name {name!r} is taken; choose another", definition.path)
        for use in self._uses:
            model.add(self._translated(use, names, warns=True), str(use.rule))

    def post(
        self,
        model: Model,
        names: Names,
        *,
        stamping: bool = False,
        only: Sequence[Rule] | None = None,
    ) -> None:
        """Add the rules. `stamping` is quicker for those that repeat a relation on a few cells."""
        for use in self._uses if only is None else [self._use_of[id(rule)] for rule in only]:
            model.add(self._translated(use, names, stamping=stamping), str(use.rule))

    def violation(self, names: Names) -> str | None:
        """The first rule that a solution breaks, given the plain values of its names."""
        for use in self._uses:
            if not self._holds(use, names):
                return f"breaks {use.rule}"
        return None

    def holds(self, rule: Rule, names: Names) -> bool:
        """Whether a solution keeps this one of the `rules`."""
        return self._holds(self._use_of[id(rule)], names)

    def use_of(self, rule: Rule) -> tuple[Definition, Mapping[str, Any]]:
        """The parsed text of this one of the `rules`, and its arguments as they are written."""
        use = self._use_of[id(rule)]
        return use.definition, use.arguments

    def formula(self, rule: Rule) -> Definition | None:
        """The parsed text of this one of the `rules`, unless it takes arguments or is Python."""
        use = self._use_of[id(rule)]
        return None if rule.function or use.arguments else use.definition

    def _holds(self, use: _Use, names: Names) -> bool:
        if use.rule.function:
            return python_rules.holds(use.rule.function, names, self.data)
        known = {**names, **self.data} if self.data and use.arguments else names
        arguments = {key: evaluator.argument(value, known) for key, value in use.arguments.items()}
        return bool(evaluator.evaluate(use.definition, names, self.definitions, arguments))

    def _translated(
        self, use: _Use, names: Names, *, stamping: bool = False, warns: bool = False
    ) -> Requirement:
        if use.rule.function:
            return python_rules.requirements(use.rule.function, {**names, **self.data})
        known = {**names, **self.data} if self.data and use.arguments else names
        arguments = {key: translator.argument(value, known) for key, value in use.arguments.items()}
        if stamping:
            with suppress(Breaks, InputError):  # perhaps in a part that the rule never reaches
                return Stamper(names, self.definitions).requirements(use.definition, arguments)
        try:
            return Translator(names, self.definitions, warns=warns).condition(
                use.definition, arguments
            )
        except Breaks:
            return False
        except InputError as error:
            if error.path[:1] == ("rules",):
                raise
            cause = f"{error.cause} (as used in rules[{use.index}])"
            raise type(error)(cause, error.path, error.offset) from None

    def _use(self, index: int, rule: Rule) -> _Use:
        path = ("rules", index, rule.says or rule.name)
        if rule.function:
            return _Use(index, rule, expression(1), {})
        if rule.name == "require":
            return _Use(index, rule, expression(rule.value, *path), {})
        definition = self.definitions[rule.name]
        try:
            return _Use(
                index, rule, definition, _named_arguments(definition.parameters, rule.value)
            )
        except InputError as error:
            raise error.under(*path) from None


@dataclass(frozen=True)
class _Use:
    index: int
    rule: Rule
    definition: Definition
    arguments: Mapping[str, Any]


def _named_arguments(parameters: tuple[str, ...], value: Any) -> Mapping[str, Any]:
    if not parameters:
        if value is not None:
            raise InputError("takes no value; write its name alone")
        return {}
    if len(parameters) == 1 and value is not None and not isinstance(value, dict):
        value = {parameters[0]: value}
    if not isinstance(value, dict):
        raise InputError(f"needs {' and '.join(parameters)}")
    for key, item in value.items():
        if key not in parameters:
            raise InputError(unknown("key", key, parameters), (key,))
        _check_argument(item, key)
    if missing := [parameter for parameter in parameters if parameter not in value]:
        raise InputError(f"needs {' and '.join(missing)}")
    return value


def _check_argument(value: Any, key: str) -> None:
    if isinstance(value, list):
        for item in value:
            _check_argument(item, key)
    elif not isinstance(value, int | str):
        raise InputError(f"takes whole numbers, names and lists, not {brief(value)}", (key,))
