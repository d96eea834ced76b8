"""A study's runs, one to a row."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..study.folder import snapshot
from .verdicts import Trial, trials

if TYPE_CHECKING:
    import pandas  # pyright: ignore[reportMissingImports]

COLUMNS = (
    *("section", "variant", "name", "hash", "task", "solver", "repeat", "outcome", "status"),
    *("count", "cost", "seconds", "cpu_seconds", "peak_bytes", "reason", "host"),
)
NESTED = ("parameters", "stats")
# Later columns go last, so that no earlier one moves.
LATER = ("bound", "added_bytes", "improvements")
HEADER = (*COLUMNS, *NESTED, *LATER)


def csv_rows(trial: Trial) -> Iterator[list[Any]]:
    for run in trial.to_data():
        cells = (run[key] for key in HEADER)
        yield [json.dumps(cell) if isinstance(cell, dict | list) else cell for cell in cells]


def runs_frame(folder: str | os.PathLike[str]) -> pandas.DataFrame:
    """A row for each run, with a column such as `stats.nodes` for each statistic and parameter."""
    try:
        import pandas  # pyright: ignore[reportMissingImports]
    except ImportError:
        raise ImportError(
            "runs_frame needs pandas; install Kenzan with its extra 'frames'"
        ) from None
    with snapshot(folder) as store:
        rows = [_flat(run) for trial in trials(store) for run in trial.to_data()]
    # A count may have any number of digits, and a float column would round it.
    counts = pandas.Series([row.pop("count") for row in rows], dtype=object)
    frame = pandas.DataFrame(rows, columns=None if rows else [c for c in COLUMNS if c != "count"])
    frame.insert(COLUMNS.index("count"), "count", counts)
    return frame


def _flat(run: dict[str, Any]) -> dict[str, Any]:
    nested = {f"{key}.{name}": value for key in NESTED for name, value in run[key].items()}
    return {key: run[key] for key in (*COLUMNS, *LATER)} | nested
