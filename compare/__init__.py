"""The harness: agreement between solvers, fault hunting, explanations and studies."""

from .agreement import Comparison, compare

__all__ = ["Comparison", "compare"]
