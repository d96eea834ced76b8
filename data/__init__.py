"""Bundled examples, rule libraries and studies."""

from pathlib import Path

FOLDER = Path(__file__).parent


def examples() -> dict[str, Path]:
    """Each bundled example's file, by the name that commands take."""
    return {path.stem: path for path in sorted((FOLDER / "examples").glob("*.yaml"))}


def studies() -> dict[str, Path]:
    """Each bundled study's file, by the name that `kenzan bench` takes."""
    return {path.stem: path for path in sorted((FOLDER / "studies").glob("*.yaml"))}
