"""Bundled examples, rule libraries and studies."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


def bundled() -> dict[str, Path]:
    """The files that commands take by name: the examples, and the bank of graded sudokus."""
    return examples() | {"bank": FOLDER / "bank.jsonl"}


def examples() -> dict[str, Path]:
    """Each bundled example's file, by the name that commands take."""
    return {path.stem: path for path in sorted((FOLDER / "examples").glob("*.yaml"))}


@cache
def kinds() -> dict[str, Path]:
    """Each bundled kind's file, by the name that a puzzle gives as its `kind`."""
    return {path.stem: path for path in sorted((FOLDER / "kinds").glob("*.yaml"))}


def studies() -> dict[str, Path]:
    """Each bundled study's file, by the name that `kenzan bench` takes."""
    return {path.stem: path for path in sorted((FOLDER / "studies").glob("*.yaml"))}
