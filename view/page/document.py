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

from ...models.kind import part
from .. import palette

GENERATOR = '<meta name="generator" content="Kenzan">'

_OWN = Path(__file__).parent / "assets"
# The scripts are joined into one module, so each sees the names of those before it.
_FIRST = (
    *("page.css", "dom.js", "table.js", "conditions.js"),
    *("formula-values.js", "formula-functions.js", "formulas.js"),
)
_THEMED = ("PAPER", "INK", "MUTED", "FAINT", "SHADE", "FAULT")


def assemble(games: Sequence[Mapping[str, Any]]) -> str:
    assets = [_OWN / name for name in _FIRST]
    for kind in sorted({game["kind"] for game in games}):
        assets += getattr(part(kind, "view", "page"), "ASSETS", ())
    assets.append(_OWN / "main.js")
    style = "\n".join([*_texts(assets, ".css"), *map(_themed, _THEMED)])
    script = "\n".join(_texts(assets, ".js"))
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    # Packing makes a bank's hints small, and leaves no text of the user's in the markup.
    packed = gzip.compress(json.dumps(games, separators=(",", ":")).encode(), mtime=0)
    return Template((_OWN / "page.html").read_text(encoding="utf-8")).substitute(
        generator=GENERATOR,
        policy=policy,
        style=style,
        script=script,
        games=b64encode(packed).decode(),
    )


def _texts(assets: Sequence[Path], suffix: str) -> list[str]:
    return [path.read_text(encoding="utf-8") for path in assets if path.suffix == suffix]


def _themed(name: str) -> str:
    """Makes a colour of the pictures follow the page's theme."""
    colour, variable = getattr(palette, name), f"var(--{name.lower()})"
    return " ".join(f'[{key}="{colour}"] {{ {key}: {variable}; }}' for key in ("fill", "stroke"))


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
