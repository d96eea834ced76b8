"""Writes CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any


def csv_line(cells: Iterable[Any]) -> str:
    """A spreadsheet would run text that starts like a formula, so that gets an apostrophe."""
    line = io.StringIO()
    risky = re.compile(r"\s*[=+\-@]|[\t\r]")
    csv.writer(line).writerow(
        f"'{c}" if isinstance(c, str) and risky.match(c) else c for c in cells
    )
    return line.getvalue()
