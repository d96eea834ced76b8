"""Runs the named benchmarks, or all of them, and prints a Markdown table."""

import importlib
import pkgutil
import sys
from pathlib import Path

from .harness import BENCHMARKS, Figure, Missing


def row(name: str, figure: Figure) -> str:
    target = verdict = ""
    if figure.at_most is not None:
        target = f"at most {figure.at_most:,g}"
        verdict = "met" if figure.value <= figure.at_most else "MISSED"
    elif figure.at_least is not None:
        target = f"at least {figure.at_least:,g}"
        verdict = "met" if figure.value >= figure.at_least else "MISSED"
    value = f"{figure.value:,.0f}" if abs(figure.value) >= 100 else f"{figure.value:.3g}"
    return f"| {name} | {figure.what} | {value} | {target} | {verdict} | {figure.detail} |"


def main(names: list[str]) -> int:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if not module.name.startswith("_"):
            importlib.import_module(f".{module.name}", __package__)
    if strange := [name for name in names if name not in BENCHMARKS]:
        print(f"no benchmark {strange[0]}; there are: {' '.join(BENCHMARKS)}", file=sys.stderr)
        return 2
    print("| Benchmark | Figure | Measured | Target | | Detail |\n|---|---|---|---|---|---|")
    for name in names or BENCHMARKS:
        try:
            for figure in BENCHMARKS[name]():
                print(row(name, figure), flush=True)
        except Missing as missing:
            print(f"| {name} | skipped | | | | needs {missing} |", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
