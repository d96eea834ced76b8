"""The ways to put a question to an outside solver, and what comes back."""

from __future__ import annotations

import ast
import base64
import json
import os
import pickle
import re
import shlex
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...models.errors import InputError, brief
from ..voice import Voice
from . import runner
from .causes import cause_in
from .child import UnusableSolver
from .identity import command_voice, expression_voice, function_voice
from .supervisor import Exchange, Limits, Supervisor

Tick = Callable[[], None] | None

FUNCTION_SPEC = re.compile(r"(.+\.py|.+\.ipynb|[\w.]+):[^\W\d][\w.]*")
_LOADING_SECONDS = 120
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class FileText(str):
    """The form `file`: text that a function gets as the name of a file that holds it."""


class ArrayRows(list[Any]):
    """Rows that a function gets as a NumPy array, made in its own process."""


@dataclass(frozen=True)
class Reply:
    """Records what a solver did when it was called, before any convention is applied."""

    returned: Any = None  # for a program, its output
    argument: Any = None  # a function's first argument, afterwards
    instance: Any = None  # a method's object, afterwards
    printed: str = ""  # a function's standard output, or a program's standard error
    raised: Sequence[str] = ()  # the exception's class and, for a user's own, those above it
    message: str = ""  # the exception's
    is_deliberate: bool = False  # whether a `raise` made the exception, and no accident
    code: int = 0
    error: str | None = None
    limit: str | None = None
    seconds: float = 0.0
    stats: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Signature:
    """The parameters that a function takes in order."""

    names: Sequence[str]
    required: int
    is_open: bool  # whether it takes any number more

    def takes(self, number: int) -> bool:
        return self.required <= number and (self.is_open or number <= len(self.names))


class Caller(ABC):
    """Hands some forms of a puzzle, by name, to a solver in a child process."""

    supervisor: Supervisor
    label: str
    signature: Signature | None = None  # known once it has started
    is_program = False
    keeps_state = True

    def named_forms(self, offered: Collection[str]) -> tuple[str, ...] | None:
        """The forms of the puzzle that the user has asked for by name, if they have."""
        return None

    def voice(self) -> Voice:
        return command_voice(self.supervisor.command)

    def start(self) -> None:  # noqa: B027
        """Load the solver, which is left out of its time."""

    @abstractmethod
    def call(self, values: dict[str, Any], seconds: float, is_watched: bool, tick: Tick) -> Reply:
        """`is_watched` asks for the argument and the printed text too."""


class PythonFunction(Caller):
    """A function in this process, or `file.py:name` or `module:name` under any Python."""

    def __init__(
        self, function: str | Callable[..., Any], python: str | None, limits: Limits | None
    ) -> None:
        self._function = function
        if isinstance(function, str):
            file = function.rpartition(":")[0]
            if file.endswith((".py", ".ipynb")) and not os.path.isfile(file):
                raise InputError(f"{file}: no such file")
            self.label, self.supervisor = function, _python(python, limits, spec=function)
        elif python:
            raise InputError("to run under another Python, name the function as 'file.py:name'")
        else:
            self.label = getattr(function, "__name__", type(function).__name__)
            self.supervisor = Supervisor(lambda: runner.serve(lambda: function), limits)

    def voice(self) -> Voice:
        return function_voice(self._function)

    def start(self) -> None:
        if not self.supervisor.is_running:
            reply = _python_reply(self.supervisor.ask(b"", _LOADING_SECONDS))
            self.signature = Signature(**reply.returned) if reply.returned else None
            if cause := reply.error or reply.limit:
                self.supervisor.stop()
                raise UnusableSolver(f"cannot load {self.label}: {cause}")

    def call(self, values: dict[str, Any], seconds: float, is_watched: bool, tick: Tick) -> Reply:
        self.start()
        if not isinstance(values.get("file"), FileText):
            return self._ask(values, seconds, is_watched, tick)
        with _file_holding(f"{values['file']}\n".encode()) as name:
            return self._ask(values | {"file": name}, seconds, is_watched, tick)

    def _ask(self, values: dict[str, Any], seconds: float, is_watched: bool, tick: Tick) -> Reply:
        arrays = [name for name, value in values.items() if isinstance(value, ArrayRows)]
        values = values | {name: list(values[name]) for name in arrays}
        request = base64.b64encode(pickle.dumps((values, arrays, is_watched), protocol=4))
        return _python_reply(self.supervisor.ask(request, seconds, tick=tick))


class Expression(PythonFunction):
    """A Python expression over the forms of the puzzle."""

    def __init__(
        self, text: str, imports: Sequence[str], python: str | None, limits: Limits | None
    ) -> None:
        try:
            tree = ast.parse(f"({text}\n)", mode="eval")
        except (SyntaxError, ValueError) as error:
            raise InputError(f"--call {brief(text)}: {error.args[0]}") from None
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        names.sort(key=lambda node: (node.lineno, node.col_offset))
        bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        bound |= {Path(each).stem.split()[-1].partition(".")[0] for each in imports if each.strip()}
        bound |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        self._free = [node.id for node in names if node.id not in bound]
        self._launch = lambda names: _python(
            python, limits, text=text, names=names, free=self._free, imports=list(imports)
        )
        self.label, self.supervisor = text, self._launch([])
        self._imports = imports

    def voice(self) -> Voice:
        return expression_voice(self.label, self._imports)

    def named_forms(self, offered: Collection[str]) -> tuple[str, ...]:
        if not (names := tuple(dict.fromkeys(name for name in self._free if name in offered))):
            raise InputError(f"--call must use the puzzle, as one of: {', '.join(offered)}")
        self.supervisor.close()
        self.supervisor = self._launch(names)
        return names


class Program(Caller):
    """One process a puzzle, which it gets on standard input, or in `{file}` or `{form}`."""

    is_program = True
    keeps_state = False

    def __init__(self, command: Sequence[str], limits: Limits | None) -> None:
        self.label, self.supervisor = shlex.join(command), Supervisor(command, limits)
        self._placeholders = _PLACEHOLDER.findall(" ".join(command))

    def named_forms(self, offered: Collection[str]) -> tuple[str, ...] | None:
        names = (name for name in self._placeholders if name in offered and name != "file")
        return tuple(dict.fromkeys(names)) or None

    def call(self, values: dict[str, Any], seconds: float, is_watched: bool, tick: Tick) -> Reply:
        texts = {name: v if isinstance(v, str) else json.dumps(v) for name, v in values.items()}
        stdin = "".join(f"{text}\n" for text in texts.values()).encode()
        if "file" not in self._placeholders:
            return self._run(stdin, texts, seconds, tick)
        with _file_holding(stdin) as name:
            return self._run(b"", texts | {"file": name}, seconds, tick)

    def _run(self, stdin: bytes, texts: dict[str, str], seconds: float, tick: Tick) -> Reply:
        command = [
            _PLACEHOLDER.sub(lambda found: texts.get(found[1], found[0]), word)
            for word in self.supervisor.command
        ]
        return _program_reply(self.supervisor.run(stdin, seconds, command=command, tick=tick))


class Server(Caller):
    """A program that is kept alive: a line of JSON in, and one out. Other lines are ignored."""

    is_program = True

    def __init__(self, command: Sequence[str], limits: Limits | None) -> None:
        self.label, self.supervisor = shlex.join(command), Supervisor(command, limits)

    def named_forms(self, offered: Collection[str]) -> tuple[str, ...]:
        return ("puzzle",)

    def call(self, values: dict[str, Any], seconds: float, is_watched: bool, tick: Tick) -> Reply:
        request = json.dumps(values["puzzle"]).encode()
        exchange = self.supervisor.ask(request, seconds, is_answer=_is_json, tick=tick)
        return _program_reply(exchange) if exchange.ending == "answered" else _ended(exchange)


def caller_for(
    solver: str | Sequence[str] | Callable[..., Any] | None,
    *,
    call: str | None = None,
    imports: Sequence[str] = (),
    python: str | None = None,
    keep_alive: bool = False,
    limits: Limits | None = None,
) -> Caller:
    """Text names a function if it looks like one, and otherwise a program. A list is a command."""
    if bool(call) == (callable(solver) or bool(solver)):
        raise InputError("name one solver: file.py:function, --call EXPRESSION or -- PROGRAM")
    if imports and not call:
        raise InputError("--import goes with --call")
    if call or callable(solver) or (isinstance(solver, str) and FUNCTION_SPEC.fullmatch(solver)):
        if keep_alive:
            raise InputError("--keep-alive is for programs; a function is always kept alive")
        if isinstance(solver, str) or callable(solver):
            return PythonFunction(solver, python, limits)
        return Expression(call or "", imports, python, limits)
    command = [solver] if isinstance(solver, str) else [os.fspath(word) for word in solver or ()]
    if len(command) == 1 and command[0].endswith(".py") and not os.access(command[0], os.X_OK):
        raise InputError(f"name the function too, as in {command[0]}:solve")
    if python:
        raise InputError("--python is for functions; a program's command names its own interpreter")
    return (Server if keep_alive else Program)(command, limits)


@contextmanager
def _file_holding(content: bytes) -> Iterator[str]:
    with tempfile.NamedTemporaryFile(prefix="kenzan-", suffix=".txt", buffering=0) as file:
        file.write(content)
        yield file.name


def _python(python: str | None, limits: Limits | None, **order: Any) -> Supervisor:
    command = [python or sys.executable, "-B", runner.__file__, json.dumps(order)]
    # With the order of sets fixed, a finding comes back when it is replayed.
    seed = {"PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED", "0")}
    return Supervisor(command, limits, environment=seed)


def _python_reply(exchange: Exchange) -> Reply:
    if exchange.ending != "answered":
        return _ended(exchange)
    try:
        news = json.loads(exchange.stdout)
    except (ValueError, RecursionError):
        return Reply(brief(exchange.stdout.decode(errors="replace")), seconds=exchange.seconds)
    if "MemoryError" in news.get("raised", ()):
        return Reply(limit="ran out of memory", seconds=exchange.seconds)
    stats = {"cpu_seconds": news.pop("cpu_seconds")} if "cpu_seconds" in news else {}
    return Reply(**news, seconds=exchange.seconds, stats=stats)


def _program_reply(exchange: Exchange) -> Reply:
    if exchange.ending not in ("answered", "exited") or (exchange.code or 0) < 0:
        return _ended(exchange)
    return Reply(
        returned=exchange.stdout.decode(errors="replace"),
        printed=exchange.stderr.decode(errors="replace").strip(),
        code=exchange.code or 0,
        error=_ended(exchange).error if exchange.code else None,
        seconds=exchange.seconds,
        stats=dict(vars(exchange.usage)) if exchange.usage else {},
    )


def _ended(exchange: Exchange) -> Reply:
    if exchange.ending != "exited":
        return Reply(limit=exchange.describe(), seconds=exchange.seconds)
    cause = cause_in(exchange.stderr.decode(errors="replace"))
    error = ": ".join(filter(None, (exchange.describe(), cause)))
    return Reply(error=error, seconds=exchange.seconds)


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True
