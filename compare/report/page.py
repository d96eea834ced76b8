"""Fills in the report's page."""

from __future__ import annotations

import base64
import shlex
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import jinja2

from ...models.words import counted
from .chapters import Chapter
from .drawing import COLOURS
from .faults import faulty_puzzle
from .statistics import RESAMPLES
from .summary import Summary

_HERE = Path(__file__).parent
_MOST_ROWS = 100  # of a table by puzzle; its files have them all


def page(summary: Summary, chapters: Sequence[Chapter]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"image": _image, "counted": counted, "size": _size, "how": _how}
    environment.filters["number"] = "{:,}".format
    environment.filters["first_rows"] = lambda rows: islice(rows, _MOST_ROWS)
    solvers = [setup.solver for setup in summary.setups]
    return environment.get_template("page.html").render(
        summary=summary,
        study=summary.settings,
        chapters=chapters,
        faults=[faulty_puzzle(trial) for trial in (*summary.disagreements, *summary.failures)],
        colours={solver: COLOURS[n % len(COLOURS)] for n, solver in enumerate(solvers)},
        clock=summary.clock,
        most_rows=_MOST_ROWS,
        resamples=RESAMPLES,
    )


def _image(svg: str) -> str:
    """As an image, an SVG can run no script and shares no names with the page."""
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode(errors='replace')).decode()}"


def _size(size: int) -> str:
    return f"{size / 2**30:.3g} GiB" if size >= 2**30 else f"{size / 2**20:.0f} MiB"


def _how(entry: dict[str, Any]) -> str:
    named = entry.get("solver") or entry.get("function") or entry.get("call")
    how = named or shlex.join(entry["run"])
    return f"{how} on {entry['model']}" if "model" in entry else how
