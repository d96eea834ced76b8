"""`kenzan list` and `kenzan schema`."""

from __future__ import annotations

import json as json_module
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.table import Table

from ..data import examples as example_files
from ..data import kinds as kind_files
from ..models import load, load_kind
from ..models.errors import InputError, unknown
from ..models.kind import kind_named, kind_names, parts
from ..models.puzzle import Puzzle
from ..models.rules import packaged_rules
from ..models.schema import json_schema
from ..solvers.registry import kinds_taken, option_names, solver_class, solver_names
from ..view.terminal import plain
from . import options
from .output import print_json, show

Row = dict[str, object]


def solvers() -> Iterator[Row]:
    for name in solver_names():
        try:
            solver = solver_class(name)
        except Exception as error:  # somebody else's plugin
            about = f"cannot be loaded: {error}"
            yield {"name": name, "kind": None, "tasks": [], "options": [], "about": about}
            continue
        for kind in kinds_taken(solver) or ["any"]:
            yield {
                "name": name,
                "kind": kind,
                "tasks": list(solver.tasks),
                "options": option_names(solver),
                "about": (solver.__doc__ or "").partition("\n")[0],
            }


def rules() -> Iterator[Row]:
    for kind in kind_names():
        for rule in kind_named(kind).puzzle.built_in_rules().values():
            yield {"kind": kind, "name": rule.name, "takes": rule.takes, "meaning": rule.meaning}
        for name, added in packaged_rules(kind).items():
            takes = ", ".join(added.parameters) or "nothing"
            yield {"kind": kind, "name": name, "takes": takes, "meaning": added.meaning}
    yield {"kind": "any", "name": "require", "takes": "an expression", "meaning": "It is true"}


def examples() -> Iterator[Row]:
    for name, path in example_files().items():
        puzzle = load(path)
        yield {"name": name, "kind": puzzle.kind, "size": puzzle.summary(), "about": _title(path)}


def kinds() -> Iterator[Row]:
    for name in kind_names():
        schema = kind_named(name).puzzle
        shared = {*Puzzle.model_fields, "genre", "parameter_values"}
        keys = [key for key in schema.model_fields if key not in shared]
        about = (schema.__doc__ or "").partition("\n")[0]
        yield {"name": name, "keys": keys, "answer": [], "about": about}
    for name, path in kind_files().items():
        kind = load_kind(name)
        answer = [key for key, each in kind.keys["variables"].items() if each.get("answer", True)]
        yield {"name": name, "keys": list(kind.parameters), "answer": answer, "about": _title(path)}


def _title(path: Path) -> str:
    return path.read_text().partition("\n")[0].removeprefix("# ")


def command(
    what: Annotated[str, typer.Argument(help="solvers, kinds, rules, techniques or examples.")],
    json: options.Json = False,
) -> None:
    lists = {each.__name__: each for each in (solvers, kinds, rules, examples)}
    for own in parts("cli", "commands").values():
        lists = getattr(own, "LISTS", {}) | lists
    if what not in lists:
        raise InputError(unknown("list", what, lists))
    rows = list(lists[what]())
    if json:
        for row in rows:
            print_json(row)
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for key in rows[0]:
        table.add_column(key.capitalize(), no_wrap=key in ("name", "kind"))
    for row in rows:
        table.add_row(*(plain(" ".join(v) if isinstance(v, list) else v) for v in row.values()))
    show(table)


def schema(json: options.Json = False) -> None:
    print(json_module.dumps(json_schema(), indent=None if json else 2))
