"""What a kind of puzzle is, and the registry through which every layer finds one.

A package adds a kind under the entry point `kenzan.kinds`, and so does Kenzan itself.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, distribution, entry_points
from types import ModuleType
from typing import Any, Generic, TypeVar

from ..data import kinds as bundled_kinds
from .core.arrays import Array, value_of
from .core.expressions import Var
from .core.model import FrozenModel, Model
from .errors import InputError, unknown
from .problem import Cost, Solution, Task
from .rules import Rule, RuleInfo

P = TypeVar("P")

ENTRY_POINT_GROUP = "kenzan.kinds"
DECLARATIVE = "declarative"


@dataclass(frozen=True)
class Draft:
    """One bounded model of a puzzle, before `Puzzle.stages` adds the user's own rules to it.

    `names` gives what those rules may mention, and is called only if there are any. `decode` and
    `beyond` are as for a `Stage`. With `stamping`, a relation that a rule repeats on a few small
    variables is compiled once. `freeze` may add constraints that follow from the finished model.
    """

    model: Model
    names: Callable[[], Mapping[str, Any]]
    decode: Callable[[Sequence[int]], Solution]
    beyond: int | None = None
    stamping: bool = False
    freeze: Callable[[Model], FrozenModel] = Model.freeze
    # The user's rules that are left to add, where the model already keeps some of them.
    unposted: Sequence[Rule] | None = None

    @classmethod
    def of(cls, model: Model) -> Draft:
        """The draft whose solutions, and whose rules, see the model's named answer variables."""
        answer = set(model.freeze().answer)

        def is_shown(part: Any) -> bool:
            if isinstance(part, Array):
                return all(map(is_shown, part))
            return not isinstance(part, Var) or part.index in answer

        shown = {name: part for name, part in model.named.items() if is_shown(part)}
        return cls(model, lambda: shown, lambda values: {"values": value_of(shown, values)})


def frozen(value: Any) -> Any:
    """The value with tuples for its lists, as rules see it."""
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def named_values(puzzle: object, solution: Solution) -> Mapping[str, Any]:
    """The names of a solution that is `{"values": ...}`, with tuples for its lists."""
    return {name: frozen(value) for name, value in solution["values"].items()}


@dataclass(frozen=True, kw_only=True)
class Kind(Generic[P]):
    """A kind of puzzle: its schema, its model and its `verify`. Everything else has a default."""

    puzzle: type[P]
    # The built-in rules, and a function that raises an `InputError` if a puzzle misuses one.
    rules: Callable[[], Mapping[str, RuleInfo]] = dict
    check: Callable[[P], object] = lambda puzzle: None
    # Whether `best` seeks the highest cost, and why a task has no answer at all, if so.
    maximizes: Callable[[P], bool] = lambda puzzle: False
    ill_posed: Callable[[P, Task], str | None] = lambda puzzle, task: None

    # The model's side. A kind gives one `model`, or else `encodings`, of which the first is the
    # default. `free_names` are the rule language's names over unconstrained variables: trying the
    # user's rules out on those is quicker than building a whole model for the purpose.
    model: Callable[[P], Model] | None = None
    encodings: Mapping[str, Callable[[P, Task], Iterator[Draft]]] = field(default_factory=dict)
    free_names: Callable[[P, Model], Mapping[str, Any]] | None = None

    # The side of `verify`, which gives the first fault of any JSON as a solution, leaving out the
    # user's own rules. `values` and `cost` are asked only about a solution with no fault.
    verify: Callable[[P, Solution], str | None]
    values: Callable[[P, Solution], Mapping[str, Any]] = named_values
    cost: Callable[[P, Solution], Cost | None] = lambda puzzle, solution: None

    # The package that holds the kind's part of each layer, such as "my_puzzle.{layer}".
    parts: str | None = None

    def __post_init__(self) -> None:
        if (self.model is None) == (not self.encodings):
            raise TypeError("a kind needs a model or encodings, and not both")

    @property
    def encoding_names(self) -> tuple[str, ...]:
        return tuple(self.encodings) or (DECLARATIVE,)

    def drafts(self, puzzle: P, task: Task, encoding: str) -> Iterator[Draft]:
        if self.model:
            yield Draft.of(self.model(puzzle))
        else:
            name = self.encoding_names[0] if encoding == "default" else encoding
            yield from self.encodings[name](puzzle, task)


_registered: dict[str, Kind[Any]] = {}


def register_kind(name: str, kind: Kind[Any]) -> None:
    """Add a kind to this process alone, as a script or a notebook may want to."""
    if name in _points(own_only=True):
        raise InputError(f"the kind {name!r} is built in; choose another name")
    _registered[name] = kind


def kind_names() -> list[str]:
    return list(_points(own_only=True) | _points(own_only=False) | _registered)


def find_kind(name: str) -> Kind[Any] | None:
    if name not in _registered:
        # Reading every package's entry points would slow each start.
        point = _points(own_only=True).get(name) or _points(own_only=False).get(name)
        if point is None:
            return None
        try:
            _registered[name] = point.load()
        except Exception as error:
            raise InputError(f"the kind {name!r} ({point.value}) cannot load: {error}") from error
    return _registered[name]


def kind_named(name: object) -> Kind[Any]:
    """The kind of this name. For a bundled declaration, it is the kind that runs it."""
    if isinstance(name, str) and (kind := find_kind(name)):
        return kind
    if isinstance(name, str) and name in bundled_kinds():
        return kind_named("model")
    raise InputError(unknown("kind", name, [*kind_names(), *bundled_kinds()]))


def part(kind: str, layer: str, module: str) -> ModuleType | None:
    """A kind's own module in a layer, or None if it has none: `part("maze", "view", "page")`."""
    found = find_kind(kind)
    if found is None or found.parts is None:
        return None
    return _optional_module(f"{found.parts.format(layer=layer)}.{module}")


def parts(layer: str, module: str) -> dict[str, ModuleType]:
    """That module of each kind that has one. A package that cannot load harms only its own kind."""
    found: dict[str, ModuleType] = {}
    for kind in kind_names():
        with suppress(InputError):
            if own := part(kind, layer, module):
                found[kind] = own
    return found


@cache
def _optional_module(name: str) -> ModuleType | None:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise  # the module is there, but something that it imports is not
        return None


@cache
def _points(*, own_only: bool) -> dict[str, EntryPoint]:
    found = distribution("kenzan").entry_points if own_only else entry_points()
    return {point.name: point for point in found.select(group=ENTRY_POINT_GROUP)}
