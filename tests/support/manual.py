"""The generated parts of the manual. `make docs` runs this file to write them."""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from itertools import groupby
from pathlib import Path

from kenzan.cli.listing import rules

PAGE = Path(__file__).resolve().parents[2] / "docs" / "rules.md"
MARK = "<!-- `make docs` writes everything below this line. -->\n"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
DRAWING = re.compile(r"^(?:\$ )?kenzan (draw .* --out (\S+))$", re.MULTILINE)


def file_name(block):
    """The name in a block's first line, if that is a comment such as `# mine.py`."""
    named = re.match(r"# ([\w-]+\.\w+)\n", block)
    return named and named[1]


def draw_pictures(page):
    """Runs each `kenzan draw` of the page whose picture the page shows."""
    text = page.read_text()
    with tempfile.TemporaryDirectory() as folder:
        for _, block in BLOCK.findall(text):
            if name := file_name(block):
                Path(folder, name).write_text(block)
            for command, out in DRAWING.findall(block):
                if f"](images/{out})" in text:
                    kenzan = [sys.executable, "-P", "-m", "kenzan.cli"]
                    subprocess.run([*kenzan, *shlex.split(command)], cwd=folder, check=True)
                    shutil.copyfile(Path(folder, out), page.parent / "images" / out)


def rules_page():
    lines = []
    for kind, rows in groupby((r for r in rules() if r["kind"] != "any"), lambda r: r["kind"]):
        lines += ["", f"### {kind.capitalize()}", "", "| Rule | Takes | Meaning |", "|---|---|---|"]
        for row in rows:
            cells = (f"`{row['name']}`", row["takes"], row["meaning"])
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return PAGE.read_text().partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(rules_page())
    for each in sorted(PAGE.parent.glob("*.md")):
        draw_pictures(each)
