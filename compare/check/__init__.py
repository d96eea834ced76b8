"""Hunts for faults in the user's own solver, and shrinks the puzzles that show them."""

from .checking import check
from .report import CheckReport, Finding

__all__ = ["CheckReport", "Finding", "check"]
