"""The generated part of the manual. `make docs` runs this file to write it."""

from itertools import groupby
from pathlib import Path

from kenzan.cli.listing import rules

PAGE = Path(__file__).resolve().parents[2] / "docs" / "rules.md"
MARK = "<!-- `make docs` writes everything below this line. -->\n"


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
