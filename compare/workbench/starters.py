"""The texts from which a new file can begin."""

from __future__ import annotations

from collections.abc import Iterator

from ...data import examples, kinds
from ...models.declared.parameterised import bundled_document
from ...models.kind import parts

_BLANK_GRID = "  . . . . . .\n" * 6


def blank_boards() -> dict[str, str]:
    modules = parts("view", "workbench").values()
    own = {name: text for each in modules for name, text in getattr(each, "STARTERS", {}).items()}
    return own | dict(_of_bundled_kinds())


def example_texts() -> dict[str, str]:
    return {name: path.read_text(encoding="utf-8") for name, path in examples().items()}


def _of_bundled_kinds() -> Iterator[tuple[str, str]]:
    """Those that need no more than one grid, which may be blank."""
    for kind in kinds():
        (name, parameter), *others = bundled_document(kind).data["parameters"].items()
        if parameter.get("blank") and not others:
            yield kind.replace("_", " ").capitalize(), f"kind: {kind}\n{name}: |\n{_BLANK_GRID}"
