"""The user's own rules: `require`, uses of `define`, and Python functions."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from ..core.completing import complete
from ..core.expressions import Value
from ..core.model import Model, Requirement
from ..errors import InputError, brief, unknown
from ..rules import Rule
from .definitions import expression, read_definitions
from .interpreter import Definition, Interpreter, Names
from .scaled import Scaled
from .stamping import Stamper
from .values import Breaks, TooLarge

__all__ = ["Constant", "Declared", "Names"]

_ITEM = re.compile(r"(\w+)((?:\[-?\d{1,9}\])+)")


class Declared:
    """Posts the rules on a model's variables, and checks them on a solution's numbers."""

    def __init__(
        self, rules: Sequence[Rule], define: Mapping[str, str], built_in: Collection[str]
    ) -> None:
        self.definitions = read_definitions(define, built_in)
        self.rule_names = ["require", *self.definitions]
        own = [(i, r) for i, r in enumerate(rules) if r.function or r.name in self.rule_names]
        self._uses = [self._use(index, rule) for index, rule in own]
        self.rules = tuple(rule for _, rule in own)

    def mentions(self, name: str) -> bool:
        """Whether some rule may read this name."""
        if any(rule.function or name in str(rule.value) for rule in self.rules):
            return True
        return bool(self.rules) and any(name in d.body.names for d in self.definitions.values())

    def try_out(self, model: Model, names: Names) -> None:
        """Raise an `InputError` for whatever is wrong with the rules, before any solver runs."""
        for name, definition in self.definitions.items():
            if name in names:
                raise InputError(f"the name {name!r} is taken; choose another", definition.path)
        self.post(model, names)

    def post(self, model: Model, names: Names, *, stamping: bool = False) -> None:
        """Add the rules. `stamping` is quicker for those that repeat a relation on a few cells."""
        for use in self._uses:
            if use.rule.function:
                model.add(_call(use.rule.function, names), str(use.rule))
            else:
                build = self._stamped if stamping else self._condition
                model.add(build(use, names), str(use.rule))

    def violation(self, names: Names) -> str | None:
        for use in self._uses:
            try:
                function = use.rule.function
                holds = _holds(function, names) if function else self._condition(use, names)
            except TooLarge:
                raise
            except InputError:  # with variables it was fine, so a value is out of range
                holds = False
            if not holds:
                return f"breaks {use.rule}"
        return None

    def _stamped(self, use: _Use, names: Names) -> Requirement:
        arguments = {key: _resolved(value, names) for key, value in use.arguments.items()}
        try:
            return Stamper(names, self.definitions).requirements(use.definition, arguments)
        except (Breaks, InputError):  # perhaps in a part that the whole rule never reaches
            return self._condition(use, names)

    def _condition(self, use: _Use, names: Names) -> Value:
        arguments = {key: _resolved(value, names) for key, value in use.arguments.items()}
        try:
            return Interpreter(names, self.definitions).condition(use.definition, arguments)
        except Breaks:
            return False
        except InputError as error:
            if error.path[:1] == ("rules",):
                raise
            cause = f"{error.cause} (as used in rules[{use.index}])"
            raise type(error)(cause, error.path, error.offset) from None

    def _use(self, index: int, rule: Rule) -> _Use:
        path = ("rules", index, rule.name)
        if rule.function:
            return _Use(index, rule, expression(1), {})
        if rule.name == "require":
            return _Use(index, rule, expression(rule.value, *path), {})
        definition = self.definitions[rule.name]
        try:
            return _Use(index, rule, definition, _arguments(definition.parameters, rule.value))
        except InputError as error:
            raise error.under(*path) from None


@dataclass(frozen=True)
class _Use:
    index: int
    rule: Rule
    definition: Definition
    arguments: Mapping[str, Any]


def _arguments(parameters: tuple[str, ...], value: Any) -> Mapping[str, Any]:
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


def _resolved(value: Any, names: Names) -> Any:
    """A rule's value, with each name such as `r1c1` or `q[0]` replaced by what it stands for."""
    if isinstance(value, list):
        return tuple(_resolved(item, names) for item in value)
    if not isinstance(value, str):
        return value
    item = _ITEM.fullmatch(value)
    name = item[1] if item else value
    found = names.get(name, names.get(name.lower()))
    for index in map(int, re.findall(r"-?\d+", item[2]) if item else ()):
        found = (
            found[index] if isinstance(found, tuple) and -len(found) <= index < len(found) else None
        )
    return value if found is None or callable(found) else found


def _call(function: Callable[..., Any], names: Names) -> Any:
    requirement = function(SimpleNamespace(**names))
    if requirement is None:
        raise InputError(f"the rule {function.__name__!r} must return or yield its constraints")
    return requirement


def _holds(function: Callable[..., Any], names: Names) -> bool:
    """Run a Python rule on one-value variables: on plain numbers `~True` would be true."""
    model = Model()

    def fixed(value: Any) -> Any:
        if isinstance(value, int):
            return model.derived_var(int(value), int(value))
        if isinstance(value, tuple):
            return tuple(map(fixed, value))
        if isinstance(value, Scaled):
            return Scaled(fixed(value.numerator), value.denominator)
        return (lambda *args: fixed(value(*args))) if callable(value) else value

    constants = {name: value for name, value in names.items() if isinstance(value, Constant)}
    model.add(_call(function, {name: fixed(value) for name, value in names.items()} | constants))
    frozen = model.freeze()
    known = {index: domain[0] for index, domain in enumerate(frozen.domains) if len(domain) == 1}
    return complete(frozen, known).broken is None


class Constant(int):
    """A name's value that is the same for every solution, such as a sudoku's `size`."""
