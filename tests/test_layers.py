"""Imports go one way between the folders, and the independent checks stay independent."""

import ast

import pytest

from support import ROOT

MAY_IMPORT = {
    "data": set(),
    "models": {"data"},
    "solvers": {"models"},
    "generate": {"models", "solvers"},
    "view": {"models", "solvers"},
    "compare": {"data", "models", "solvers", "generate", "view"},
    "cli": {"data", "models", "solvers", "generate", "view", "compare"},
}


def imported_modules(source, package):
    """Every module that the source names, as a path below `kenzan`."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=names):
                dotted = [alias.name for alias in names]
            case ast.ImportFrom(module=module, names=names, level=level):
                dotted = ["." * level + ".".join(filter(None, (module, a.name))) for a in names]
            case ast.Call(func=ast.Name("import_module"), args=[ast.Constant(str(name)), *_]):
                dotted = [name]
            case _:
                continue
        for name in dotted:
            level = len(name) - len(name.lstrip("."))
            base = ["kenzan", *package][: len(package) + 2 - level] if level else []
            root, *path = base + name.lstrip(".").split(".")
            if root == "kenzan" and path:
                yield path


def breaches(source, package):
    allowed = MAY_IMPORT[package[0]] | {package[0]}
    return [".".join(path) for path in imported_modules(source, package) if path[0] not in allowed]


def sources(folder):
    for path in sorted((ROOT / folder).rglob("*.py")):
        yield path, path.read_text(), path.relative_to(ROOT).parts[:-1]


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_follow_the_layers(folder):
    found = {str(path): breaches(source, package) for path, source, package in sources(folder)}
    assert found
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "line",
    [
        "from ...solvers import solve",
        "from ... import solvers",
        "import kenzan.solvers.run",
        "from kenzan import solvers",
        "def late():\n    from ...solvers.run import Run",
        "import_module('...solvers', __package__)",
    ],
)
def test_a_breach_is_noticed_however_it_is_written(line):
    assert breaches(line, ("models", "maze"))


@pytest.mark.parametrize("kind", ["maze", "sudoku", "sliding"])
def test_specialists_never_read_the_model(kind):
    for path, source, package in sources(f"solvers/{kind}"):
        assert ".stages(" not in source, path
        for module in imported_modules(source, package):
            assert module[:3] not in (["models", "core", "model"], ["models", "core", "lowering"])
