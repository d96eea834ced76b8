"""The harness: agreement between solvers, fault hunting, explanations and studies."""

from .agreement import Comparison, compare
from .check import CheckReport, Finding, check

__all__ = ["CheckReport", "Comparison", "Finding", "check", "compare"]
