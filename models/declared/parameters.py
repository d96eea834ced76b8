"""A kind's parameters: what a puzzle of that kind gives, and the checks on it."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, TypeGuard

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainValidator, WithJsonSchema

from ..core.expressions import LARGEST
from ..errors import InputError, KeyPath, brief, validated
from .variables import Bound, Shape, is_free_name, plainly, whole

ANY_LENGTH = "any"
_BLANKS = (".", "-", "_", "?", "·")
_SEPARATOR = re.compile(r"[\s,]+")
_INTEGER = re.compile(r"[-+]?\d{1,30}")


def _choice(value: object) -> int | str:
    if type(value) is int or isinstance(value, str):
        return value
    raise ValueError(f"should be a whole number or a word, not {brief(value)}")


Choice = Annotated[
    int | str, PlainValidator(_choice), WithJsonSchema({"type": ["integer", "string"]})
]


class Parameter(BaseModel):
    """One value or nested lists of them: numbers in a range, `choices`, or both.

    With neither, any whole number or text will do, as for the labels of regions.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    min: Bound | None = None
    max: Bound | None = None
    choices: tuple[Choice, ...] = ()
    shape: Shape = ()
    blank: bool = False
    default: Any = None

    @property
    def has_range(self) -> bool:
        return self.min is not None or self.max is not None

    @property
    def is_required(self) -> bool:
        return self.default is None and not (self.blank and not self.shape)


ParameterField = Annotated[
    Parameter, BeforeValidator(lambda v: validated(Parameter, {} if v is None else v))
]


def entries(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Each innermost item of nested lists, with its indices after `path`."""
    if isinstance(value, tuple | list):
        for index, item in enumerate(value):
            yield from entries(item, (*path, index))
    else:
        yield path, value


def read_values(parameters: Mapping[str, Parameter], given: Mapping[str, Any]) -> dict[str, Any]:
    """Each parameter's value as nested tuples, however it was written."""
    values: dict[str, Any] = {}
    for name, parameter in parameters.items():
        if name not in given and parameter.is_required:
            raise InputError("is missing", (name,))
        written = given.get(name, parameter.default)
        values[name] = _read(written, parameter, len(parameter.shape), (name,))
    return values


def constants_of(parameters: Mapping[str, Parameter], values: Mapping[str, Any]) -> dict[str, Any]:
    """The values, and the lengths that their shapes name. Shapes and ranges are checked here."""
    names, sources = dict(values), {}
    for name, parameter in parameters.items():
        for axis, length in enumerate(parameter.shape):
            if _is_free_length(length, names):
                for path, items in _lists(values[name], axis, (name,)):
                    names[length], sources[length] = len(items), path
                    break
    for parameter in parameters.values():  # a length that only empty lists have
        names |= {n: 0 for n in parameter.shape if _is_free_length(n, names)}
    for name, parameter in parameters.items():
        _check_shape(name, parameter, names, sources)
    for name, parameter in parameters.items():
        _check_entries(name, parameter, names)
    return names


def label(path: KeyPath) -> str:
    """An entry's name as a rule would write it, such as `clues[2][3]`."""
    return f"{path[0]}{''.join(f'[{index}]' for index in path[1:])}"


def _is_free_length(length: int | str, names: Mapping[str, Any]) -> TypeGuard[str]:
    return isinstance(length, str) and is_free_name(length) and length not in names


def _read(value: Any, parameter: Parameter, depth: int, path: KeyPath) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value  # NumPy's arrays and numbers
    if depth == 0:
        return _entry(value, parameter, path)
    is_row = depth == 1 and len(path) > 1
    if isinstance(value, str) or (is_row and type(value) is int):  # YAML reads 1201 as a number
        if depth == 1:
            cells = _cells(str(value), parameter, is_run_together=parameter.shape[-1] != ANY_LENGTH)
            return tuple(_entry(cell, parameter, (*path, i)) for i, cell in enumerate(cells))
        if depth == 2:
            return _read(_rows(str(value), parameter), parameter, depth, path)
    if not isinstance(value, list | tuple | range):
        what = "a list" if depth == 1 else "a list of rows"
        raise InputError(f"should be {what}, not {brief(value)}", path)
    return tuple(_read(item, parameter, depth - 1, (*path, i)) for i, item in enumerate(value))


def _rows(text: str, parameter: Parameter) -> list[list[Any]]:
    """A grid's text: a row to a line, or rows between slashes."""
    lines = [line.strip() for line in text.strip().splitlines()]
    if len(lines) == 1:
        lines = [line.strip() for line in lines[0].split("/")]
    if parameter.shape[-1] == ANY_LENGTH:
        return [_cells(line, parameter, is_run_together=False) for line in lines]
    is_run_together = not any(map(_SEPARATOR.search, lines))
    return [_cells(line, parameter, is_run_together=is_run_together) for line in lines if line]


def _cells(row: str, parameter: Parameter, *, is_run_together: bool) -> list[Any]:
    words = [word for word in _SEPARATOR.split(row) if word]
    if len(words) == 1 and is_run_together and words[0] not in parameter.choices:
        words = list(words[0])
    return [_from_word(word, parameter) for word in words]


def _from_word(word: str, parameter: Parameter) -> Any:
    """What a word in a grid's text stands for. A choice may be cut short, as `w` for `white`."""
    if word in parameter.choices:
        return word
    if parameter.blank and word in _BLANKS:
        return None
    if _INTEGER.fullmatch(word):
        excludes_zero = isinstance(parameter.min, int) and parameter.min > 0
        is_blank = parameter.blank and not int(word) and excludes_zero
        return None if is_blank and 0 not in parameter.choices else int(word)
    begun = [each for each in parameter.choices if str(each).lower().startswith(word.lower())]
    return begun[0] if len(begun) == 1 else word


def _entry(value: Any, parameter: Parameter, path: KeyPath) -> int | str | None:
    if isinstance(value, str) and value:
        value = _from_word(value, parameter) if parameter.has_range or parameter.choices else value
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int) and not isinstance(value, bool):
        return operator.index(value)
    raise InputError(f"should be {_expected(parameter, None, None)}, not {brief(value)}", path)


def _lists(value: Any, axis: int, path: KeyPath) -> Iterator[tuple[KeyPath, tuple[Any, ...]]]:
    if axis == 0:
        yield path, value
    else:
        for index, item in enumerate(value):
            yield from _lists(item, axis - 1, (*path, index))


def _check_shape(
    name: str, parameter: Parameter, names: Mapping[str, Any], sources: Mapping[str, KeyPath]
) -> None:
    for axis, written in enumerate(parameter.shape):
        if written == ANY_LENGTH:
            continue
        length = whole(written, plainly(names), "parameters", name, "shape", axis)
        for path, items in _lists(names[name], axis, (name,)):
            if len(items) != length:
                cause = f"has length {len(items)}, but should have {length}"
                if written in sources:
                    cause += f", as {label(sources[str(written)])} has"
                elif isinstance(written, str):
                    cause += f", which is {written}"
                raise InputError(cause, path)


def _check_entries(name: str, parameter: Parameter, names: Mapping[str, Any]) -> None:
    low, high = limits(name, parameter, names)
    takes_numbers = parameter.has_range or not parameter.choices
    for path, entry in entries(names[name], (name,)):
        if entry is None:
            fits = parameter.blank
        elif entry in parameter.choices:
            fits = True
        elif isinstance(entry, str):
            fits = not (parameter.has_range or parameter.choices)
        elif takes_numbers and abs(entry) > LARGEST:
            raise InputError(f"{brief(entry)} is too large; the limit is {LARGEST:,}", path)
        else:
            fits = takes_numbers and (low is None or low <= entry)
            fits = fits and (high is None or entry <= high)
        if not fits:
            shown = "blank" if entry is None else brief(entry)
            raise InputError(f"should be {_expected(parameter, low, high)}, not {shown}", path)


def limits(
    name: str, parameter: Parameter, names: Mapping[str, Any]
) -> tuple[int | None, int | None]:
    """The parameter's `min` and `max` as numbers, given the puzzle's constants."""
    low, high = (
        None if written is None else whole(written, plainly(names), "parameters", name, key)
        for key, written in (("min", parameter.min), ("max", parameter.max))
    )
    return low, high


def _expected(parameter: Parameter, low: int | None, high: int | None) -> str:
    options = [str(each) for each in parameter.choices]
    if low is not None and high is not None:
        options.insert(0, f"a whole number from {low} to {high}")
    elif low is not None or high is not None:
        bound = f"at least {low}" if high is None else f"at most {high}"
        options.insert(0, f"a whole number of {bound}")
    elif parameter.has_range:
        options.insert(0, "a whole number")
    options = (options or ["a whole number", "text"]) + ["blank"] * parameter.blank
    return " or ".join(filter(None, (", ".join(options[:-1]), options[-1])))
