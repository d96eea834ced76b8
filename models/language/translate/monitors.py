"""Turns a condition on a path's lists into a machine that reads one step at a time.

A stage takes its items one by one, and keeps what it must in a slot of the machine's registers.
The searches on the side of `verify` have their own account, in `evaluate/watching.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any

from ..parse.definitions import Definition
from ..parse.flows import ITEMS, SO_FAR, Condition, Flow
from .translator import Translator, argument
from .values import Breaks, Fails, constant, sequence, truth

# The new item of each list that has one.
Letter = tuple[tuple[str, Hashable], ...]
_Sink = Callable[[Any], None]


class _Open(Exception):
    """The verdict rests on a reading that later steps may change."""


class Monitor:
    """States are numbered as they are met, and None is one from which the condition must fail.

    It raises an `InputError` where it cannot tell what Python would do.
    """

    def __init__(
        self, condition: Condition, definitions: Mapping[str, Definition], data: Mapping[str, Any]
    ) -> None:
        self._verdict, self._translator = condition.verdict, Translator({}, definitions)
        self._arguments = {key: argument(each, data) for key, each in condition.arguments.items()}
        self._registers: list[Any] = []
        self._readings = {name: _Reading(self, flow) for name, flow in condition.readings.items()}
        self.lists = {name for each in self._readings.values() for name, _ in each.sources}
        self.states: list[tuple[Any, ...]] = []
        self.transitions: dict[tuple[int, Letter], int | None] = {}
        self._numbers: dict[str, int] = {}

    def start(self, letter: Letter) -> int | None:
        for reading in self._readings.values():
            reading.open()
        return self._read(letter)

    def step(self, state: int, letter: Letter) -> int | None:
        key = state, tuple(pair for pair in letter if pair[0] in self.lists)
        if key not in self.transitions:
            self._registers[:] = self.states[state]
            self.transitions[key] = self._read(letter)
        return self.transitions[key]

    def accepts(self, state: int) -> bool:
        self._registers[:] = self.states[state]
        return self._holds(is_over=True)

    def register(self, value: Any) -> _Register:
        self._registers.append(value)
        return _Register(self._registers, len(self._registers) - 1)

    def work_out(self, code: Definition | None, names: Mapping[str, Any] | None = None) -> Any:
        assert code
        return self._translator.plain(code, {**self._arguments, **(names or {})})

    def _read(self, letter: Letter) -> int | None:
        for reading in self._readings.values():
            reading.read(dict(letter))
        if not self._holds(is_over=False):
            return None
        number = self._numbers.setdefault(repr(self._registers), len(self.states))
        if number == len(self.states):
            self.states.append(tuple(self._registers))
        return number

    def _holds(self, *, is_over: bool) -> bool:
        calls = {name: partial(each.result, is_over) for name, each in self._readings.items()}
        try:
            return bool(truth(self.work_out(self._verdict, calls)))
        except (Breaks, Fails):
            return False
        except _Open:
            return True


class _Register:
    def __init__(self, registers: list[Any], slot: int) -> None:
        self._registers, self._slot = registers, slot

    def get(self) -> Any:
        return self._registers[self._slot]

    def set(self, value: Any) -> None:
        self._registers[self._slot] = value


class _Reading:
    """A chain of stages. Each is a function that takes one item and may call the next."""

    def __init__(self, monitor: Monitor, flow: Flow) -> None:
        self._monitor = monitor
        self.sources: list[tuple[str, _Sink]] = []
        self._openings: list[Callable[[], None]] = []  # they send what comes before any step
        self._has_raised, self._is_final = monitor.register(False), monitor.register(False)
        self._result = monitor.register(())  # empty while there is none
        self._connect(flow.inputs[0], self._collector(flow))

    def open(self) -> None:
        self._attempt(self._openings)

    def read(self, letter: Mapping[str, Any]) -> None:
        self._attempt(
            [partial(sink, letter[name]) for name, sink in self.sources if name in letter]
        )

    def result(self, is_over: bool) -> Any:
        if not (is_over or self._is_final.get() or self._has_raised.get()):
            raise _Open
        if self._has_raised.get() or not self._result.get():
            raise Breaks
        return self._result.get()[0]

    def _attempt(self, actions: list[Callable[[], None]]) -> None:
        try:
            for action in () if self._has_raised.get() else actions:
                action()
        except (Breaks, Fails):
            self._has_raised.set(True)

    def _collector(self, flow: Flow) -> _Sink:
        """The last stage, which keeps the result."""
        monitor, result, stage = self._monitor, self._result, flow.stage
        if stage == "reduce":
            return self._folder(flow, lambda state: result.set((state,)))
        first = {"all": True, "any": False, "distinct": True, "sum": 0, "len": 0}.get(stage, ())
        result.set(() if stage in ("min", "max") else (first,))
        seen = monitor.register(frozenset())
        limits = monitor.work_out(flow.constant) if flow.constant else ()
        ceiling = max(map(constant, limits)) + 1 if limits else None

        def collect(item: Any) -> None:
            if self._is_final.get():
                return
            [value], is_final = result.get() or [item], False
            if stage in ("all", "any"):
                value = monitor.work_out(flow.code, {ITEMS: (item,)})
                is_final = value != first
            elif stage in ("sum", "len"):
                value += constant(item) if stage == "sum" else 1
                if ceiling is not None and value >= ceiling:
                    value, is_final = ceiling, True
            elif stage in ("min", "max"):
                value = (min if stage == "min" else max)(constant(value), constant(item))
            elif stage == "distinct":
                value = not (is_final := item in seen.get())
                seen.set(frozenset() if is_final else seen.get() | {item})
            elif stage == "head":
                value = (*value, item)[: flow.size]
                is_final = len(value) == flow.size
            else:
                value = (*value, item)[-flow.size :]
            result.set((value,))
            self._is_final.set(is_final)

        return collect

    def _folder(self, flow: Flow, sink: _Sink) -> _Sink:
        state = self._monitor.register(())

        def enter(value: Any) -> None:
            state.set((value,))
            sink(value)

        def begin() -> None:
            start = self._monitor.work_out(flow.constant)
            if start is not None or flow.stage == "reduce":
                enter(start)

        def fold(item: Any) -> None:
            if state.get():
                item = self._monitor.work_out(flow.code, {ITEMS: (item,), SO_FAR: state.get()[0]})
            enter(item)

        self._openings += [begin] if flow.constant else []
        return fold

    def _connect(self, flow: Flow, sink: _Sink) -> None:
        """Have the flow's items sent to the sink."""

        def send(code: Definition | None, *items: Any) -> None:
            for each in sequence(self._monitor.work_out(code, {ITEMS: items})):
                sink(each)

        match flow.stage:
            case "source":
                self.sources.append((flow.name, sink))
            case "fixed":
                self._openings.append(partial(send, flow.constant))
            case "join":
                for part in flow.inputs:
                    self._connect(part, sink)
            case "zip":
                self._zip(flow, sink)
            case "each":
                self._connect(flow.inputs[0], partial(send, flow.code))
            case "accumulate":
                self._connect(flow.inputs[0], self._folder(flow, sink))
            case "windows" | "hold back":
                self._connect(flow.inputs[0], self._buffer(flow, sink))
            case _:
                self._connect(flow.inputs[0], self._counter(flow, sink))

    def _zip(self, flow: Flow, sink: _Sink) -> None:
        queues = [self._monitor.register(()) for _ in flow.inputs]

        def enqueue(queue: _Register, item: Any) -> None:
            queue.set((*queue.get(), item))
            if all(each.get() for each in queues):
                row = tuple(each.get()[0] for each in queues)
                for each in queues:
                    each.set(each.get()[1:])
                sink(row)

        for part, queue in zip(flow.inputs, queues, strict=True):
            self._connect(part, partial(enqueue, queue))

    def _buffer(self, flow: Flow, sink: _Sink) -> _Sink:
        held = self._monitor.register(())
        width = constant(self._monitor.work_out(flow.constant)) if flow.constant else flow.size + 1

        def push(item: Any) -> None:
            window = (*held.get(), item)
            held.set(window[len(window) == width :])
            if len(window) == width:
                sink(window if flow.stage == "windows" else window[0])

        return push

    def _counter(self, flow: Flow, sink: _Sink) -> _Sink:
        counts_on = flow.stage == "enumerate"
        count = self._monitor.register(self._monitor.work_out(flow.constant) if counts_on else 0)

        def push(item: Any) -> None:
            place = count.get()
            if counts_on or place < flow.size:
                count.set(place + 1)
            if counts_on or (place < flow.size) == (flow.stage == "take"):
                sink((place, item) if counts_on else item)

        return push
