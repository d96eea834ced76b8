"""Follows conditions along a path or a plan, for the searches on the side of `verify`.

Each stage is a function from what it remembers and the new items to what it remembers next and
the items that it passes on. The model has its own account, in `translate/monitors.py`.
"""

from __future__ import annotations

import ast
import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

from ..parse.definitions import Definition
from ..parse.flows import ITEMS, SO_FAR, Condition, Flow
from ..parse.limits import MOST_WATCHED, TooLarge
from .evaluator import argument, evaluate

# The new item of each list. A list that has none, as most do at the start, is left out.
News = tuple[tuple[str, Hashable], ...]
_Items = tuple[Any, ...]
_NO_VALUE = "no value"


class _Unsettled(Exception):
    """A reading may yet change."""


class Watcher:
    """Numbers the states of some conditions. None stands for one that no way of going on mends."""

    def __init__(
        self,
        conditions: Sequence[Condition],
        definitions: Mapping[str, Definition],
        data: Mapping[str, Any],
        first: News,
    ) -> None:
        self._conditions = [_Watched(each, definitions, data) for each in conditions]
        self._states: list[tuple[int, ...]] = []
        self._numbers: dict[tuple[int, ...], int] = {}
        self.start = self._step([None] * len(conditions), first)

    def after(self, state: int, news: News) -> int | None:
        return self._step(self._states[state], news)

    def may_end(self, state: int) -> bool:
        pairs = zip(self._conditions, self._states[state], strict=True)
        return all(each.may_end(own) for each, own in pairs)

    def _step(self, before: Sequence[int | None], news: News) -> int | None:
        found = []
        for condition, own in zip(self._conditions, before, strict=True):
            if (after := condition.after(own, news)) is None:
                return None
            found.append(after)
        if (state := tuple(found)) not in self._numbers:
            if len(self._states) == MOST_WATCHED:
                widest = max(self._conditions, key=lambda each: len(each.states))
                raise TooLarge(f"this reaches more than {MOST_WATCHED:,} states", widest.path)
            self._numbers[state] = len(self._states)
            self._states.append(state)
        return self._numbers[state]


class _Watched:
    """One condition. A stage's memory is None at first, and then its own and its inputs'."""

    def __init__(
        self, condition: Condition, definitions: Mapping[str, Definition], data: Mapping[str, Any]
    ) -> None:
        self._condition, self._definitions = condition, definitions
        self._arguments = {key: argument(each, data) for key, each in condition.arguments.items()}
        self._lists = {name for flow in condition.readings.values() for name in _sources(flow)}
        self.path = condition.verdict.path
        self.states: list[tuple[Any, ...]] = []  # each the memory of every reading
        self._numbers: dict[str, int | None] = {}
        self._steps: dict[tuple[int | None, News], int | None] = {}
        self.may_end = cache(lambda state: self._verdict(self.states[state], has_ended=True))

    def after(self, state: int | None, news: News) -> int | None:
        """`state` is None before the start."""
        key = state, tuple([pair for pair in news if pair[0] in self._lists])
        if key not in self._steps:
            readings = self._condition.readings.values()
            before = [None] * len(readings) if state is None else self.states[state]
            pairs = zip(readings, before, strict=True)
            self._steps[key] = self._number(tuple(self._read(*p, dict(news)) for p in pairs))
        return self._steps[key]

    def _number(self, memories: tuple[Any, ...]) -> int | None:
        if (text := repr(memories)) not in self._numbers:  # a mapping among the items has no hash
            is_alive = self._verdict(memories, has_ended=False)
            self._numbers[text] = len(self.states) if is_alive else None
            self.states += [memories] * is_alive
        return self._numbers[text]

    def _verdict(self, memories: Sequence[Any], has_ended: bool) -> bool:
        """Whether it holds or, before the end, whether it still may."""
        pairs = zip(self._condition.readings.items(), memories, strict=True)
        calls = {name: partial(self._result, flow, m, has_ended) for (name, flow), m in pairs}
        try:
            return bool(self._value(self._condition.verdict, **calls))
        except ValueError:
            return False
        except _Unsettled:
            return True

    def _value(self, code: Definition | None, **names: Any) -> Any:
        assert code
        if (box := evaluate(_boxed(code), {}, self._definitions, self._arguments | names)) is None:
            raise ValueError("Python would raise here")
        return box[0]

    def _read(self, flow: Flow, memory: Any, news: Mapping[str, Any]) -> Any:
        try:
            return memory if memory == _NO_VALUE else self._feed(flow, memory, news)[0]
        except (ValueError, TypeError):
            return _NO_VALUE

    def _result(self, flow: Flow, memory: Any, has_ended: bool) -> Any:
        if memory == _NO_VALUE:
            raise ValueError("Python would raise here")
        own = memory[0]
        if not (has_ended or self._is_settled(flow, own)):
            raise _Unsettled
        if flow.stage in ("reduce", "min", "max"):
            return own[0]  # or an IndexError, for an empty list
        return own is not False if flow.stage == "distinct" else own

    def _is_settled(self, flow: Flow, own: Any) -> bool:
        if flow.stage in ("sum", "len") and flow.constant:
            return own == self._ceiling(flow)
        if flow.stage == "head":
            return len(own) == flow.size
        return own is True if flow.stage == "any" else own is False and flow.stage != "sum"

    def _ceiling(self, flow: Flow) -> float:
        """A count at or past this compares with the rule's constants as any larger one does."""
        limits: Any = self._value(flow.constant) if flow.constant else (None,)
        return max(limits) + 1 if all(isinstance(each, int) for each in limits) else math.inf

    def _feed(self, flow: Flow, memory: Any, news: Mapping[str, Any]) -> tuple[Any, _Items]:
        own, *below = memory or (self._blank(flow), *[None] * len(flow.inputs))
        fed = [self._feed(*pair, news) for pair in zip(flow.inputs, below, strict=True)]
        if flow.stage == "source":
            out = (news[flow.name],) if flow.name in news else ()
        elif flow.stage == "fixed":
            out = () if memory else tuple(self._value(flow.constant))
        else:
            opening = own if flow.stage == "accumulate" and not memory else ()
            own, out = self._work(flow, own, *(items for _, items in fed))
            out = opening + out
        return (own, *(inner for inner, _ in fed)), out

    def _blank(self, flow: Flow) -> Any:
        match flow.stage:
            case "reduce" | "accumulate" if flow.constant:
                start = self._value(flow.constant)
                return () if start is None and flow.stage == "accumulate" else (start,)
            case "enumerate":
                return self._value(flow.constant)
            case "zip":
                return ((),) * len(flow.inputs)
        return {"all": True, "any": False, "sum": 0, "len": 0, "skip": 0, "take": 0}.get(
            flow.stage, ()
        )

    def _work(self, flow: Flow, own: Any, new: _Items, *others: _Items) -> tuple[Any, _Items]:
        run: Callable[..., Any] = partial(self._value, flow.code)
        match flow.stage:
            case "each":
                return own, run(**{ITEMS: new})
            case "join":
                return own, new + others[0]
            case "zip":
                queues = [a + b for a, b in zip(own, (new, *others), strict=True)]
                rows = tuple(zip(*queues, strict=False))
                return tuple(queue[len(rows) :] for queue in queues), rows
            case "windows":
                held, width = own + new, self._value(flow.constant)
                ends = range(width, len(held) + 1)
                return held[len(ends) :], tuple(held[end - width : end] for end in ends)
            case "enumerate":
                return own + len(new), tuple(enumerate(new, own))
            case "skip" | "take":
                room = flow.size - own
                kept = new[room:] if flow.stage == "skip" else new[:room]
                return min(own + len(new), flow.size), kept
            case "hold back":
                return (own + new)[-flow.size :], (own + new)[: -flow.size]
            case "reduce" | "accumulate":
                results = []
                for item in new:
                    own = (run(**{ITEMS: (item,), SO_FAR: own[0]}) if own else item,)
                    results.append(own[0])
                return own, tuple(results)
        return self._total(flow, own, new), ()

    def _total(self, flow: Flow, own: Any, new: _Items) -> Any:
        match flow.stage:
            case "all":
                return own and self._value(flow.code, **{ITEMS: new})
            case "any":
                return own or self._value(flow.code, **{ITEMS: new})
            case "sum" | "len":
                total = own + (sum(new) if flow.stage == "sum" else len(new))
                return min(total, self._ceiling(flow))
            case "min" | "max":
                ranked = sorted(0 + item for item in own + new)
                return tuple(ranked[:1] if flow.stage == "min" else ranked[-1:])
            case "distinct":
                if own is False or len({*own, *new}) < len(own + new):
                    return False
                return tuple(sorted(own + new, key=repr))
            case "head":
                return (own + new)[: flow.size]
        return (own + new)[-flow.size :]


def _sources(flow: Flow) -> set[str]:
    return {flow.name}.union(*map(_sources, flow.inputs))


@lru_cache(maxsize=256)
def _boxed(code: Definition) -> Definition:
    """The code for a list of its one value, so that the value None differs from having none."""
    return replace(code, body=replace(code.body, tree=ast.Tuple([code.body.tree])))
