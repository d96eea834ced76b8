"""The harness: agreement between solvers, fault hunting, explanations and studies."""

from .agreement import Comparison, compare
from .check import CheckReport, Finding, check
from .explain import Explanation, explain

__all__ = ["CheckReport", "Comparison", "Explanation", "Finding", "check", "compare", "explain"]
