"""Answers that come with a proof, which another program can check."""

from .drat import drat_fault
from .proving import prove

__all__ = ["drat_fault", "prove"]
