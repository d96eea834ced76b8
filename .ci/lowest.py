"""Prints Kenzan's dependencies, each pinned to the lowest version that it declares."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
for dependency in project["dependencies"]:
    name, lowest = dependency.split(">=")
    print(f"{name}=={lowest}")
