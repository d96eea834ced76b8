"""Calls the user's Python function, in the child process.

It may run under any Python from 3.8 on, with no Kenzan installed, so it uses only the standard
library. Requests are pickles in base 64, which keep tuples as tuples. Replies are lines of JSON.
"""

from __future__ import annotations

import base64
import builtins
import enum
import faulthandler
import functools
import importlib
import importlib.util
import io
import json
import os
import pickle
import sys
import time
import traceback
import types
from collections.abc import Callable, Iterable, Mapping
from typing import Any

_PRINTED_KEPT = 1 << 22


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
        function = load()
    except BaseException as error:
        reply(_failure(error))
        return
    reply({})
    for line in requests:
        reply(_call(function, echo, *pickle.loads(base64.b64decode(line))))


def _call(
    function: Callable[..., Any], echo: _Echo, values: dict[str, Any], is_watched: bool
) -> dict[str, Any]:
    kept = echo.kept = io.StringIO() if is_watched else None
    try:
        if "array" in values:
            values["array"] = importlib.import_module("numpy").array(values["array"])
        started = _cpu_seconds()
        returned = function(*values.values())
        if isinstance(returned, types.CoroutineType):
            returned = importlib.import_module("asyncio").run(returned)
        news = {"returned": _plain(returned)}
        news["cpu_seconds"] = _cpu_seconds() - started
    except BaseException as error:
        news = _failure(error)
    if kept is not None:
        news.update(argument=_plain(next(iter(values.values()))), printed=kept.getvalue())
    return news


def _cpu_seconds() -> float:
    """With that of the processes that the solver has started and waited for."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def _plain(value: Any) -> Any:
    """The value as JSON can hold it. Generators are run to their end."""
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, Iterable) else repr(value)


def _failure(error: BaseException) -> dict[str, Any]:
    text = traceback.format_exception_only(type(error), error)[-1].strip()[:500]
    frames = [
        f" ({os.path.basename(frame.f_code.co_filename)}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename != __file__ and frame.f_code.co_filename[:1] != "<"
    ]
    if isinstance(error, SyntaxError):
        frames = [f" ({error.filename}, line {error.lineno})"]
    return {
        "raised": [each.__name__ for each in type(error).__mro__],
        "error": text + "".join(frames[-1:]),
    }


def _module(name: str) -> types.ModuleType:
    """A module by its name or its file. A file finds its neighbours and its package."""
    if not name.endswith(".py"):
        return importlib.import_module(name)
    path = os.path.abspath(name)
    folder, dotted = os.path.split(path[: -len(".py")])
    sys.path.insert(0, folder)
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        dotted = f"{package}.{dotted}"
    sys.path.insert(0, folder)
    spec = importlib.util.spec_from_file_location(dotted, path)
    assert spec
    assert spec.loader
    module = sys.modules[dotted] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _function(spec: str) -> Callable[..., Any]:
    where, _, dotted = spec.rpartition(":")
    *path, name = dotted.split(".")
    owner = functools.reduce(getattr, path, _module(where))
    found = getattr(owner, name)
    if not callable(found):
        raise TypeError(f"{dotted} is not a function")
    if isinstance(owner, type) and isinstance(vars(owner).get(name), types.FunctionType):
        return lambda *arguments: found(owner(), *arguments)
    return found


def _expression(
    text: str, names: list[str], free: list[str], imports: list[str]
) -> Callable[..., Any]:
    scope: dict[str, Any] = {}
    for each in imports:
        if each.endswith(".py"):
            scope[os.path.basename(each)[: -len(".py")]] = _module(each)
        else:
            exec(f"import {each}", scope)
    for name in free:
        if name not in (*names, *scope, *vars(builtins)):
            raise NameError(f"{name!r} is no form of the puzzle, and no --import gives it")
    return eval(f"lambda {', '.join(names)}: ({text}\n)", scope)


def main() -> None:
    order = json.loads(sys.argv.pop())
    sys.path[:] = [os.getcwd(), *(p for p in sys.path if p != os.path.dirname(__file__))]
    serve(lambda: _function(order["function"]) if "function" in order else _expression(**order))


if __name__ == "__main__":
    main()
