"""What the tests share. `support.<kind>` has that kind's random puzzles and brute force."""

import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def public_data(name):
    """A file of the public sets, which are not part of Kenzan; skips the test without them."""
    path = Path(os.environ.get("KENZAN_DATA", ROOT.parent / "shared" / "data")) / name
    if not path.exists():
        pytest.skip(f"the public data set {name} is not here; see KENZAN_DATA")
    return path


def cases(kind=None):
    """Small puzzles, as data, with the answers that brute force found."""
    lines = (ROOT / "tests" / "cases.jsonl").read_text().splitlines()
    return [case for case in map(json.loads, lines) if kind in (None, case["puzzle"]["kind"])]
