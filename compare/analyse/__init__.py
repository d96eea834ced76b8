"""Answers a setter's questions: what is still possible, what can go, and what is missing.

A kind's `analysis` module may give its `clues` and the other parts that `defaults` describes.
"""

from .analyser import Analyser, analyse, warm_up
from .analysis import Analysis, Change

__all__ = ["Analyser", "Analysis", "Change", "analyse", "warm_up"]
