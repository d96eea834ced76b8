"""Loads the user's function from a module, a script or a notebook, in the child process.

Of a file, only what the function needs is run: a script's own reading, solving and printing are
left out. Like `runner.py`, this uses only the standard library of Python 3.8.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import functools
import importlib
import importlib.util
import inspect
import json
import os
import re
import sys
import tokenize
import types
from collections.abc import Callable, Iterable
from typing import Any

_SUFFIXES = (".py", ".ipynb")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_TALKING = {"input", "stdin", "argv", "parse_args", "exit", "quit", "mainloop", "sleep"}
_SETTING = {"setrecursionlimit", "set_int_max_str_digits", "seed", "environ"}
# Online judges import these, and everything in them, before they run a solution.
_PRELUDE = "typing collections heapq bisect itertools functools math copy string operator sys re"


class Method:
    """A method that gets a new instance for each call. The class takes the first arguments."""

    def __init__(self, owner: type, function: Callable[..., Any]) -> None:
        self._owner, self._function, self.instance = owner, function, None
        first = [p for p in inspect.signature(owner).parameters.values() if _is_required(p)]
        rest = list(inspect.signature(function).parameters.values())[1:]
        self._split, self.__signature__ = len(first), inspect.Signature(_distinct(first + rest))

    def __call__(self, *arguments: Any) -> Any:
        self.instance = self._owner(*arguments[: self._split])
        return self._function(self.instance, *arguments[self._split :])


def function(spec: str) -> Callable[..., Any]:
    where, _, dotted = spec.rpartition(":")
    *path, name = dotted.split(".")
    owner = functools.reduce(getattr, path, _module(where, {*path, name}))
    found = getattr(owner, name)
    if not callable(found):
        raise TypeError(f"{dotted} is not a function")
    if isinstance(owner, type) and isinstance(
        inspect.getattr_static(owner, name), types.FunctionType
    ):
        return Method(owner, found)
    return found


def expression(
    text: str, names: list[str], free: list[str], imports: list[str]
) -> Callable[..., Any]:
    scope: dict[str, Any] = {}
    for each in imports:
        if each.endswith(_SUFFIXES):
            stem = os.path.splitext(os.path.basename(each))[0]
            scope[stem] = _module(each, set(re.findall(r"\w+", text)) - set(names))
        else:
            exec(f"import {each}", scope)
    for name in free:
        if name not in (*names, *scope, *vars(builtins)):
            raise NameError(f"{name!r} is no form of the puzzle, and no --import gives it")
    return eval(f"lambda {', '.join(names)}: ({text}\n)", scope)


def _is_required(parameter: inspect.Parameter) -> bool:
    return parameter.default is parameter.empty and parameter.kind < parameter.VAR_POSITIONAL


def _distinct(parameters: list[inspect.Parameter]) -> list[inspect.Parameter]:
    names = [each.name for each in parameters]
    return [
        each.replace(name=f"{each.name}_") if each.name in names[:at] else each
        for at, each in enumerate(parameters)
    ]


def _module(name: str, wanted: set[str]) -> types.ModuleType:
    """A module by its name or its file. A file finds its neighbours and its package."""
    if not name.endswith(_SUFFIXES):
        return importlib.import_module(name)
    path = os.path.abspath(name)
    folder, dotted = os.path.split(os.path.splitext(path)[0])
    sys.path.insert(0, folder)
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        dotted = f"{package}.{dotted}"
    sys.path.insert(0, folder)
    spec = importlib.util.spec_from_file_location(dotted, path)
    module = importlib.util.module_from_spec(spec) if spec else types.ModuleType(dotted)
    module.__file__, sys.modules[dotted] = path, module
    _run(_Script([*_with_single_imports(_statements(path))], wanted), module)
    return module


def _statements(path: str) -> list[ast.stmt]:
    if path.endswith(".py"):
        with tokenize.open(path) as stream:
            return ast.parse(stream.read(), path).body
    with open(path, encoding="utf-8-sig") as stream:
        cells = [cell for cell in json.load(stream)["cells"] if cell["cell_type"] == "code"]
    statements = []
    for cell in cells:
        with contextlib.suppress(SyntaxError):  # a cell in another language, or left unfinished
            source = re.sub(r"(?m)^(\s*)[%!][%a-zA-Z].*$", r"\1pass", "".join(cell["source"]))
            statements += ast.parse(source, path).body
    return statements


def _with_single_imports(statements: list[ast.stmt]) -> Iterable[ast.stmt]:
    """In `import a, b`, one that is missing and not needed must not keep the other out."""
    for each in statements:
        if isinstance(each, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), each) for name in each.names)
        else:
            yield each


def _run(script: _Script, module: types.ModuleType) -> None:
    scope, flags = vars(module), 0
    for library in map(importlib.import_module, reversed(_PRELUDE.split())):
        offered = {**vars(library), library.__name__: library}
        scope.update({name: offered[name] for name in script.unbound & offered.keys()})
    for statement in script.kept:
        code = compile(ast.Module([statement], []), scope["__file__"], "exec", flags, True)
        try:
            exec(code, scope)
        except (Exception, SystemExit):
            if script.is_needed(statement):
                raise
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            flags |= sum(scope[each.asname or each.name].compiler_flag for each in statement.names)


class _Script:
    """A file's top-level statements, and which of them the wanted names depend on."""

    def __init__(self, statements: list[ast.stmt], wanted: set[str]) -> None:
        self._bodies: dict[str, set[str]] = {}
        for each in statements:
            for name in _bound(each) if isinstance(each, _DEFINITIONS) else ():
                self._bodies.setdefault(name, set()).update(_mentioned(each))
        defined = {name for each in statements for name in _bound(each)}
        used = {name for each in statements for name in _mentioned(each)}
        self.unbound = {n for n in used - defined - vars(builtins).keys() if n[:1] != "_"}
        self._wanted, self._needed = wanted, self._reach(wanted)
        self._data = (defined | _globals_set(statements)) - self._bodies.keys()
        chosen: set[ast.stmt] = set()
        while more := [s for s in statements if s not in chosen and self._prepares(s)]:
            chosen.update(more)
            self._needed |= self._reach(name for each in more for name in _mentioned(each))
        self.kept = [s for s in statements if s in chosen or _is_harmless(s)]

    def is_needed(self, statement: ast.stmt) -> bool:
        return bool(_bound(statement) & {"*", *self._needed})

    def _prepares(self, statement: ast.stmt) -> bool:
        """Whether it may set up something that is needed, and does not run the script."""
        if isinstance(statement, _DEFINITIONS):
            # A decorator or a base class may enter it in a registry that the function reads.
            hooks = [*getattr(statement, "decorator_list", ()), *getattr(statement, "bases", ())]
            names = {name for hook in hooks for name in _mentioned(hook)}
            return bool(self._reach(names) & self._needed & self._data)
        mentioned, binds = _mentioned(statement), _bound(statement)
        if "__name__" in mentioned and isinstance(statement, ast.If):
            return False
        if binds & self._wanted - self._data or (binds & self._wanted and not mentioned & _TALKING):
            return True
        reached = self._reach(mentioned)
        if reached & _TALKING or reached & self._wanted & self._bodies.keys() - binds:
            return False
        is_setting = mentioned & _SETTING or {"sys", "path"} <= mentioned
        is_printing = isinstance(statement, ast.Expr) and "print" in mentioned
        changes = (binds | (reached & self._data)) & self._needed
        return bool(is_setting or changes) and not is_printing

    def _reach(self, names: Iterable[str]) -> set[str]:
        """These names, and those that the file's functions and classes among them mention."""
        reached, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached.add(name)
                waiting += self._bodies.get(name, ())
        return reached


def _is_harmless(statement: ast.stmt) -> bool:
    """Whether it only defines a name."""
    has_calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
    is_constant = isinstance(statement, (ast.Assign, ast.AnnAssign)) and not has_calls
    return is_constant or isinstance(statement, _DEFINITIONS)


def _mentioned(statement: ast.AST) -> set[str]:
    """The global names and the attributes in a statement."""
    names: set[str] = set()

    def visit(node: ast.AST, local: set[str]) -> None:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
            inside = list(ast.walk(node))
            stored = {n.id for n in inside if isinstance(n, ast.Name) and _is_stored(n)}
            arguments = {n.arg for n in ast.walk(node.args) if isinstance(n, ast.arg)}
            defaults = {n.id for n in ast.walk(node.args) if isinstance(n, ast.Name)}
            local = (local | stored | arguments) - defaults - _globals_set([node])
        if isinstance(node, ast.Name) and node.id not in local:
            names.add(node.id)
        elif isinstance(node, ast.Attribute) and node.attr in {*_TALKING, *_SETTING, "path"}:
            names.add(node.attr)
        for child in ast.iter_child_nodes(node):
            visit(child, local)

    visit(statement, set())
    return names


def _bound(node: ast.AST) -> set[str]:
    """The global names that a statement binds, or whose items or attributes it sets."""
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return {(each.asname or each.name).partition(".")[0] for each in node.names}
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        return {node.name}
    if isinstance(node, ast.comprehension):
        return set()
    if _is_stored(node):
        while isinstance(node, (ast.Subscript, ast.Attribute)):
            node = node.value
        if isinstance(node, ast.Name):
            return {node.id}
    return {name for child in ast.iter_child_nodes(node) for name in _bound(child)}


def _is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def _globals_set(trees: Iterable[ast.AST]) -> set[str]:
    nodes = (node for tree in trees for node in ast.walk(tree))
    return {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
