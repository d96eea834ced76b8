"""Imports go one way, shared files know no kind, and the two sides stay apart."""

import ast
import graphlib
import re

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
KINDS = {"maze", "sudoku", "sliding"}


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
    allowed = MAY_IMPORT[package[0]] | {package[0], "display"}  # which imports nothing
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


def all_sources():
    return [each for folder in MAY_IMPORT for each in sources(folder)]


def circle(modules):
    """Some modules that import each other in a ring. `modules` maps a path to its source."""
    graph = {}
    for module, source in modules.items():
        graph[module] = set()
        for path in map(tuple, imported_modules(source, module[:-1])):
            owners = (path, (*path, "__init__"), path[:-1], (*path[:-1], "__init__"))
            graph[module] |= {next((each for each in owners if each in modules), module)} - {module}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return ["/".join(module) for module in reversed(error.args[1])]
    return None


def test_there_is_no_import_circle():
    assert circle({(*package, path.stem): text for path, text, package in all_sources()}) is None


@pytest.mark.parametrize(
    "back",
    [
        "from .a import x",
        "from . import a",
        "def late():\n    from kenzan.models.a import x",
        "if TYPE_CHECKING:\n    from .a import X",
        "import_module('.a', __package__)",
    ],
)
def test_a_circle_is_noticed_however_it_is_written(back):
    modules = {("models", "a"): "from .b import y", ("models", "b"): ""}
    assert circle(modules) is None
    assert circle(modules | {("models", "b"): back})


def kinds_named(source):
    """The code's words that name a kind. Prose may, and so may a list of names to export."""
    tree = ast.parse(source)
    if all(isinstance(node, ast.ImportFrom | ast.Expr) or is_all(node) for node in tree.body):
        return []
    fields = (value for node in ast.walk(tree) for _, value in ast.iter_fields(node))
    words = (word for word in fields if isinstance(word, str) and " " not in word)
    return [word for word in words if re.search("|".join(KINDS), word, re.IGNORECASE)]


def is_all(node):
    return isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__"


def test_no_shared_file_names_a_kind():
    shared = [(path, text) for path, text, package in all_sources() if not KINDS & set(package)]
    assert {str(path): words for path, text in shared if (words := kinds_named(text))} == {}


@pytest.mark.parametrize(
    "line",
    [
        "if puzzle.kind == 'maze': pass",
        "fits = isinstance(puzzle, Sudoku)",
        "from .sliding import goal\nx = goal",
        "def draw_maze(): pass",
    ],
)
def test_a_kind_is_noticed_however_it_is_named(line):
    assert kinds_named(line)


@pytest.mark.parametrize("kind", sorted(KINDS))
def test_specialists_never_read_the_model(kind):
    for path, source, package in sources(f"solvers/{kind}"):
        assert ".stages(" not in source, path
        for module in imported_modules(source, package):
            assert module[:3] not in (["models", "core", "model"], ["models", "core", "lowering"])
