"""The harness: agreement between solvers, fault hunting, explanations and studies."""

from .agreement import Comparison, compare
from .analyse import Analyser, Analysis, analyse
from .check import CheckReport, Finding, check
from .explain import Explanation, explain

__all__ = [
    "Analyser",
    "Analysis",
    "CheckReport",
    "Comparison",
    "Explanation",
    "Finding",
    "analyse",
    "check",
    "compare",
    "explain",
]
