"""Inlines the styles, scripts and games, under a policy that lets nothing else load or run."""

from __future__ import annotations

import gzip
import hashlib
import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template
from typing import Any

from .. import palette

GENERATOR = '<meta name="generator" content="Kenzan">'

_STYLES = ("page.css", "boards.css")
# They are joined into one module, so each sees the names of those before it.
_SCRIPTS = (
    "dom.js",
    "table.js",
    "conditions.js",
    "sudoku-state.js",
    "sudoku-hints.js",
    "sudoku.js",
    "sliding-state.js",
    "sliding.js",
    "maze-state.js",
    "maze-map.js",
    "maze.js",
    "main.js",
)
_THEMED = ("PAPER", "INK", "MUTED", "FAINT", "SHADE", "FAULT")


def assemble(games: Sequence[Mapping[str, Any]]) -> str:
    style = "\n".join([*map(_asset, _STYLES), *map(_themed, _THEMED)])
    script = "\n".join(map(_asset, _SCRIPTS))
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    # Packing makes a bank's hints small, and leaves no text of the user's in the markup.
    packed = gzip.compress(json.dumps(games, separators=(",", ":")).encode(), mtime=0)
    return Template(_asset("page.html")).substitute(
        generator=GENERATOR,
        policy=policy,
        style=style,
        script=script,
        games=b64encode(packed).decode(),
    )


def _asset(name: str) -> str:
    return next(Path(__file__).parents[1].glob(f"*/assets/{name}")).read_text(encoding="utf-8")


def _themed(name: str) -> str:
    """Makes a colour of the pictures follow the page's theme."""
    colour, variable = getattr(palette, name), f"var(--{name.lower()})"
    return " ".join(f'[{key}="{colour}"] {{ {key}: {variable}; }}' for key in ("fill", "stroke"))


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
