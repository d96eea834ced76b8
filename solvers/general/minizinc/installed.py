"""Finds the MiniZinc solvers that this machine has."""

from __future__ import annotations

import json
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ....models.errors import unknown

PROGRAM = "minizinc"
# Globals that MiniZinc has looked for as `fzn_NAME` since 2.3, with their parameters.
_RENAMED = {
    "all_different_int": {"x": "array[int] of var int"},
    "table_int": {"x": "array[int] of var int", "t": "array[int, int] of int"},
}


@dataclass(frozen=True)
class Backend:
    """One installed solver. `flags` are the standard ones that it takes, such as `-a`."""

    id: str
    version: str
    flags: frozenset[str]
    library: Path | None  # the folder of the global constraints that it has

    def bridges(self) -> Iterator[tuple[str, str]]:
        """Files, and their text, that give an old library's globals their present names.

        Debian's Gecode has such a library, and without them MiniZinc silently decomposes.
        """
        has = {path.stem for path in self.library.glob("*.mzn")} if self.library else set[str]()
        for name, parameters in _RENAMED.items():
            if name in has and f"fzn_{name}" not in has:
                head = ", ".join(f"{kind}: {each}" for each, kind in parameters.items())
                body = f"predicate fzn_{name}({head}) = {name}({', '.join(parameters)});"
                yield f"fzn_{name}.mzn", f'include "{name}.mzn";\n{body}\n'


def absence(name: str) -> str | None:
    """Why this solver cannot be run here, if so."""
    if not shutil.which(PROGRAM):
        return f"{PROGRAM} is not on PATH"
    return None if name.lower() in _backends() else unknown("MiniZinc solver", name, _backends())


def backend(name: str) -> Backend:
    return _backends()[name.lower()]


@cache
def _backends() -> dict[str, Backend]:
    """Each under its id, and under the last part of that, as `minizinc --solver` takes them."""
    compiler, found = _ask("--version").partition("\n")[0].rpartition(" ")[2], {}
    for config in json.loads(_ask("--solvers-json")):
        if not config.get("isGUIApplication"):
            version = f"{config['name']} {config['version']}, MiniZinc {compiler}"
            flags = frozenset(config.get("stdFlags", ()))
            each = Backend(config["id"], version, flags, _library(config))
            for name in (each.id.rpartition(".")[2], each.id):
                found.setdefault(name.lower(), each)
    return found


def _library(config: dict[str, Any]) -> Path | None:
    library = config.get("extraInfo", {}).get("mznlib", "")
    if library.startswith("-G"):
        return Path(json.loads(_ask("--config-dirs"))["mznStdlibDir"], library.removeprefix("-G"))
    return Path(library) if library else None


@cache
def _ask(flag: str) -> str:
    return subprocess.run([PROGRAM, flag], capture_output=True, text=True, check=True).stdout
