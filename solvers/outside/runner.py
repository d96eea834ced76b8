"""Calls the user's Python function, in the child process.

It may run under any Python from 3.8 on, with no Kenzan installed, so it uses only the standard
library. Requests are pickles in base 64, which keep tuples as tuples. Replies are lines of JSON.
"""

from __future__ import annotations

import base64
import dis
import enum
import faulthandler
import importlib
import inspect
import io
import json
import numbers
import os
import pickle
import runpy
import sys
import time
import traceback
import types
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, SupportsFloat

_PRINTED_KEPT = 1 << 22
_LONGEST_CHAIN = 10**6


class _Echo(io.TextIOWrapper):
    """Stands in for standard output, and keeps a copy where that may be the answer."""

    kept: io.StringIO | None = None

    def write(self, text: str) -> int:
        if self.kept is not None and self.kept.tell() < _PRINTED_KEPT:
            self.kept.write(text)
        return super().write(text)


def serve(load: Callable[[], Callable[..., Any]]) -> None:
    """Answer requests on private copies of the standard streams, which the solver cannot touch."""
    requests, replies, me = open(os.dup(0), "rb"), open(os.dup(1), "wb"), os.getpid()  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.disable()
    echo, errors = (_Echo(io.FileIO(n, "w", False), "utf-8", "replace") for n in (1, 2))
    sys.stdin, sys.stdout, sys.stderr = open(0, closefd=False), echo, errors  # noqa: SIM115

    def reply(news: dict[str, Any]) -> None:
        if os.getpid() != me:  # the solver forked, and both halves came back
            os._exit(0)
        replies.write(json.dumps(news).encode() + b"\n")
        replies.flush()

    try:
        function = _in_order(load())
    except BaseException as error:
        reply(_failure(error))
        return
    reply({"returned": _signature(function)})
    for line in requests:
        reply(_call(function, echo, *pickle.loads(base64.b64decode(line))))


def _call(
    function: Callable[..., Any],
    echo: _Echo,
    values: dict[str, Any],
    arrays: list[str],
    is_watched: bool,
) -> dict[str, Any]:
    kept = echo.kept = io.StringIO() if is_watched else None
    try:
        for name in arrays:
            values[name] = importlib.import_module("numpy").array(values[name])
        started = _cpu_seconds()
        returned = function(*values.values())
        if isinstance(returned, types.CoroutineType):
            returned = importlib.import_module("asyncio").run(returned)
        news = {"returned": _plain(returned)}
        news["cpu_seconds"] = _cpu_seconds() - started
    except BaseException as error:
        news = _failure(error)
    if kept is not None:
        argument, instance = next(iter(values.values()), None), getattr(function, "instance", None)
        news.update(argument=_plain(argument), instance=_plain(instance), printed=kept.getvalue())
    return news


def _in_order(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function whose parameters are keyword-only, made to take them in order."""
    signature = _signature(function)
    if signature is None or signature["names"] or signature["is_open"]:
        return function
    parameters = inspect.signature(function).parameters.values()
    named = [p.replace(kind=p.POSITIONAL_ONLY) for p in parameters if p.kind == p.KEYWORD_ONLY]
    named.sort(key=lambda each: each.default is not each.empty)

    def call(*values: Any) -> Any:
        return function(**{named[at].name: value for at, value in enumerate(values)})

    vars(call)["__signature__"] = inspect.Signature(named)
    return call if named else function


def _signature(function: Callable[..., Any]) -> dict[str, Any] | None:
    """The names of the parameters that can be given in order, and how many must be."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return None
    listed = [each for each in parameters if each.kind < each.VAR_POSITIONAL]
    return {
        "names": [each.name for each in listed],
        "required": sum(each.default is each.empty for each in listed),
        "is_open": any(each.kind == each.VAR_POSITIONAL for each in parameters),
    }


def _cpu_seconds() -> float:
    """With that of the processes that the solver has started and waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def _plain(value: Any, depth: int = 2) -> Any:
    """The value as JSON can hold it. Generators are run to their end.

    An object gives its attributes, down to `depth` objects deep. A search node with a `parent`
    gives the whole chain of nodes, from the root.
    """
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "tolist"):
        return _plain(value.tolist(), depth)
    if isinstance(value, numbers.Number) and isinstance(value, SupportsFloat):
        return _plain(float(value))
    if isinstance(value, Mapping):
        return {str(key): _plain(item, depth) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [_plain(item, depth) for item in value]
    if not depth or callable(value) or not hasattr(value, "__dict__"):
        return repr(value)
    if depth < 2 or not hasattr(value, "parent"):
        return _attributes(value, depth)
    chain = []
    while hasattr(value, "__dict__") and len(chain) < _LONGEST_CHAIN:
        chain.append(_attributes(value, 1))
        value = getattr(value, "parent", None)
    return chain[::-1]


def _attributes(value: Any, depth: int) -> dict[str, Any]:
    shown = ((name, item) for name, item in vars(value).items() if name != "parent")
    # An iterator may be endless, and a set is the search's own bookkeeping.
    return {
        n: _plain(item, depth - 1) for n, item in shown if not isinstance(item, (Iterator, set))
    }


def _failure(error: BaseException) -> dict[str, Any]:
    text = traceback.format_exception_only(type(error), error)[-1].strip()[:500]
    frames = [
        f" ({os.path.basename(frame.f_code.co_filename)}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if os.path.dirname(frame.f_code.co_filename) != os.path.dirname(__file__)
        and frame.f_code.co_filename[:1] != "<"
    ]
    if isinstance(error, SyntaxError):
        frames = [f" ({error.filename}, line {error.lineno})"]
    # Python's own classes stand for themselves alone: an IndexError is not "an Exception".
    own, *above = type(error).__mro__
    bases = [] if own.__module__ == "builtins" else above[: -len(Exception.__mro__)]
    return {
        "raised": [each.__name__ for each in (own, *bases)],
        "error": text + "".join(frames[-1:]),
        "message": text.partition(": ")[2],
        "is_deliberate": _was_raised_on_purpose(error),
    }


def _was_raised_on_purpose(error: BaseException) -> bool:
    """Whether a `raise` or an `assert` made it, and no accident such as a bad index."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if trace is None or isinstance(error, SystemExit):
        return True
    return dis.opname[trace.tb_frame.f_code.co_code[trace.tb_lasti]] == "RAISE_VARARGS"


def main() -> None:
    order, here = json.loads(sys.argv.pop()), os.path.dirname(__file__)
    sys.path[:] = [os.getcwd(), *(p for p in sys.path if p != here)]
    # By its file, so that the user may have a module of the same name.
    loading = runpy.run_path(os.path.join(here, "loading.py"))
    serve(lambda: loading["function" if "spec" in order else "expression"](**order))


if __name__ == "__main__":
    main()
