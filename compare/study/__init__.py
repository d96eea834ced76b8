"""Studies: every listed solver on every listed puzzle, measured and kept."""

from .running import run_study

__all__ = ["run_study"]
