"""The manual lists exactly the names that each public module exports."""

import re
from importlib import import_module

from support import ROOT


def test_the_list_of_public_names_is_true():
    section = (ROOT / "docs" / "python.md").read_text().partition("## Public names")[2]
    rows = re.findall(r"^\| `(kenzan[\w.]*)` \| (.*) \|$", section, re.MULTILINE)
    listed = {module: sorted(re.findall(r"`(\w+)`", names)) for module, names in rows}
    assert "kenzan.models" in listed
    assert listed == {module: sorted(import_module(module).__all__) for module in listed}
